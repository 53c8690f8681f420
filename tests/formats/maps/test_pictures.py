import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from demesne.formats.maps import picture as picture_reader
from demesne.model import Refusal

SHAPES = [
    [(0, 0), (130, 0), (110, 90), (0, 110)],
    [(130, 0), (300, 0), (300, 70), (190, 100), (110, 90)],
    [(0, 110), (110, 90), (190, 100), (170, 200), (0, 200)],
    [(190, 100), (300, 70), (300, 200), (170, 200)],
]
PAIRS = {(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)}
COLOURS = [(200, 30, 30), (30, 160, 30), (230, 220, 60), (120, 40, 140)]


def drawn(fills=("white",) * 4, line=None, width=2, smooth=False):
    scale = 3 if smooth else 1
    image = Image.new("RGB", (300 * scale, 200 * scale), "white")
    pen = ImageDraw.Draw(image)
    for shape, fill in zip(SHAPES, fills, strict=True):
        pen.polygon([(x * scale, y * scale) for x, y in shape], fill)
    for shape in SHAPES if line else ():
        pen.line([(x * scale, y * scale) for x, y in [*shape, shape[0]]], line, width * scale)
    return image.resize((300, 200), Image.Resampling.LANCZOS)


def scanned(image):
    light = np.linspace(0.55, 0.95, 300)[None, :, None] * (1, 0.95, 0.8)
    grain = np.random.default_rng(1).normal(0, 10, (200, 300, 1))
    return Image.fromarray((np.asarray(image) * light + grain).clip(0, 255).astype(np.uint8))


def lettered(image):
    for middle in ((55, 50), (210, 40), (80, 150), (240, 150)):
        ImageDraw.Draw(image).text(middle, "Odo", "black", ImageFont.load_default(22), anchor="mm")
    return image


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("colours.bmp", lambda: drawn(COLOURS)),
        ("smooth.png", lambda: drawn(COLOURS, smooth=True)),
        ("lossy.jpg", lambda: drawn(COLOURS, smooth=True)),
        ("both.png", lambda: drawn(COLOURS, "black")),
        ("hairline.gif", lambda: drawn(line="black", width=1)),
        ("bold.png", lambda: drawn(line="black", width=14)),
        ("red.png", lambda: drawn(line="red", smooth=True)),
        ("scan.jpg", lambda: scanned(drawn(line="#333", smooth=True))),
        ("lettered.png", lambda: lettered(drawn(line="black", smooth=True))),
    ],
)
def test_every_style_gives_the_same_provinces(read, name, make):
    found = read(name, make())
    assert len(found.names) == 4
    assert len(found.pairs) == len(PAIRS)
    assert sum(outline.area for outline in found.outlines) == pytest.approx(300 * 200, rel=0.001)


def test_the_tolerance_closes_a_break_in_a_line(read):
    image = drawn(line="black")
    ImageDraw.Draw(image).rectangle((110, 40, 130, 44), "white")
    assert len(read("m.png", image).names) == 3
    assert len(read("m.png", image, tolerance=0.06).names) == 4


def test_a_large_picture_keeps_its_thin_lines_and_its_size(read, monkeypatch):
    monkeypatch.setattr(picture_reader, "_MOST_PIXELS", 10_000)
    found = read("m.png", drawn(line="black", width=1))
    assert len(found.names) == 4
    assert max(outline.bounds[2] for outline in found.outlines) == pytest.approx(300)


def test_reused_colours_are_separate_provinces(read):
    board = np.kron(np.indices((3, 3)).sum(axis=0) % 2, np.ones((40, 40), dtype=int))
    found = read("m.png", Image.fromarray(np.array(COLOURS, dtype=np.uint8)[board]))
    assert (len(found.names), len(found.pairs)) == (9, 12)


def test_blue_round_the_edge_is_sea(read):
    assert len(read("m.png", drawn([(20, 60, 200), (30, 90, 220), *COLOURS[2:]])).seas) == 2


@pytest.mark.parametrize(
    "table",
    [
        b"province;red;green;blue;x;x\n1;200;30;30;\xc9lan;x\nstray\n2;30;160;30;Birch;x\n3;1;2;3;Gone;x\n",
        "My colours\n\nName,R,G,B\nÉlan,200,30,30\nBirch,30,160,30\nGone,1,2,3",
        "Province\tColour\nÉlan\t#C81E1E\nBirch\t#1ea01e\nGone\t#010203",
        "1;200;30;30;Élan\n2;30;160;30;Birch\n300;1;2;3;Gone",
    ],
)
def test_a_table_names_the_colours(read, save, table):
    found = read("m.png", drawn(COLOURS), names=save("names.csv", table))
    assert found.names == ["Élan", "Birch", "Province 3", "Province 4"]
    assert "#78288c" in found.notes
    assert "lacks 1 colour" in found.notes


def test_a_table_beside_the_picture_gives_seas_terrain_and_single_pixels(read, save):
    image = drawn(COLOURS)
    image.putpixel((50, 50), (1, 2, 3))
    rows = ["id;province_type;R;G;B;province_terrain", "A;ocean;200;30;30;", "B;land;30;160;30;mountain"]
    save("definition.csv", "\n".join([*rows, "C;land;230;220;60;", "Rock;land;1;2;3;"]))
    found = read("m.png", image)
    assert (found.names[:4], found.seas) == (["A", "B", "C", "Rock"], ["A"])
    assert found["B"].values == {"terrain": "mountains"}


def test_refusals(read, save):
    with pytest.raises(Refusal, match="16,384 pixels"):
        read("m.png", Image.new("1", (16_385, 2)))
    with pytest.raises(Refusal, match="no provinces"):
        read("m.png", Image.new("RGB", (50, 50), "white"))
    with pytest.raises(Refusal, match=r"none of the colours that t\.csv lists"):
        read("m.png", drawn(COLOURS), names=save("t.csv", "name,r,g,b\nAsh,1,2,3"))
    with pytest.raises(Refusal, match=r"t\.csv lists no colours"):
        read("m.png", drawn(COLOURS), names=save("t.csv", "name,level\nAsh,1"))
