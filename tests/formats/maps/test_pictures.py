import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont
from shapely import Point
from xlsxwriter import Workbook

from demesne.formats.maps import picture as picture_reader
from demesne.geo.atlas import Crossing
from demesne.model import Refusal

SHAPES = [
    [(0, 0), (130, 0), (110, 90), (0, 110)],
    [(130, 0), (300, 0), (300, 70), (190, 100), (110, 90)],
    [(0, 110), (110, 90), (190, 100), (170, 200), (0, 200)],
    [(190, 100), (300, 70), (300, 200), (170, 200)],
]
PAIRS = {(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)}
CROSSED = [
    [(0, 0), (230, 10), (200, 190), (10, 170)],
    [(230, 10), (420, 0), (430, 160), (200, 190)],
    [(10, 170), (200, 190), (240, 380), (0, 390)],
    [(200, 190), (430, 160), (420, 390), (240, 380)],
]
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
        "1.0;2E+02;30.0;30.0;Élan\n2.0;30.0;1.6E+02;30.0;Birch\n3.0;1.0;2.0;3.0;Gone",
        "n/a;1;2;3;Gone\n1;200;30;30;Élan\n2;30;160;30;Birch",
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


def with_line(image, points, colour, width=3):
    ImageDraw.Draw(image).line(points, colour, width)
    return image


def rivers(found):
    return [(crossing.one, crossing.other) for crossing in found.atlas.crossings if crossing.river]


@pytest.mark.parametrize(("name", "blue"), [("m.png", "blue"), ("m.png", "navy"), ("m.jpg", "#3c78dc")])
@pytest.mark.parametrize(("fills", "line"), [(("white",) * 4, "black"), (COLOURS, "black"), (COLOURS, None)])
def test_a_blue_line_is_a_border_and_a_river(read, name, blue, fills, line):
    found = read(name, with_line(drawn(fills, line), [(130, 0), (110, 90)], blue, 4))
    assert (len(found.names), len(found.pairs)) == (4, len(PAIRS))
    assert rivers(found) == [(0, 1)]


def grid(columns):
    image = Image.new("RGB", (400, 300), "white")
    with_line(image, [(40, 40), (360, 40), (360, 260), (40, 260), (40, 40)], "black", 2)
    for x in columns:
        with_line(image, [(x, 40), (x, 260)], "black", 1)
    return with_line(image, [(40, 150), (360, 150)], "black", 1)


@pytest.mark.parametrize(("colour", "count"), [("blue", 2), ("red", 0), ("#00c000", 0)])
def test_a_coloured_line_between_whole_provinces_is_a_border(read, colour, count):
    found = read("m.png", with_line(grid([120, 280]), [(200, 40), (200, 260)], colour, 2))
    assert (len(found.names), len(found.seas), len(rivers(found))) == (9, 1, count)


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_a_river_or_road_across_provinces_neither_splits_nor_merges_them(read, colour):
    found = read("m.png", with_line(grid([120, 200, 280]), [(150, 40), (170, 260)], colour))
    assert (len(found.names), len(found.pairs), rivers(found)) == (9, 18, [])
    assert "Joined 2 pairs" in found.notes


@pytest.mark.parametrize("seed", range(3))
def test_a_winding_river_leaves_irregular_provinces_whole(read, seed):
    middles = np.mgrid[55:660:110, 55:440:110].reshape(2, -1).T
    seeds = shapely.multipoints(middles + np.random.default_rng(seed).uniform(-40, 40, middles.shape))
    image = Image.new("RGB", (660, 440), "white")
    for edge in shapely.get_parts(shapely.voronoi_polygons(seeds, only_edges=True)):
        with_line(image, list(edge.coords), "black", 2)
    dry = read("m.png", image)
    wet = read("m.png", with_line(image, [(x, 200 + 80 * np.sin(x / 90)) for x in range(0, 661, 10)], "blue"))
    assert len(wet.names) == len(dry.names) == 24
    assert shapely.area(wet.outlines) == pytest.approx(shapely.area(dry.outlines), rel=0.05)


def test_a_map_drawn_with_a_blue_pen_has_no_rivers(read):
    found = read("m.png", drawn(line="blue", smooth=True))
    assert (len(found.names), rivers(found)) == (4, [])


def test_a_fjord_is_sea(read):
    image = grid([120, 200, 280])
    ImageDraw.Draw(image).rectangle((150, 41, 158, 140), "#3c78dc", "black")
    ImageDraw.Draw(image).rectangle((151, 38, 157, 42), "#3c78dc")
    ImageDraw.floodfill(image, (0, 0), (60, 120, 220))
    found = read("m.png", image)
    assert len(found.names) == 9
    assert found[found.seas[0]].outline.contains(Point(154, 100))


DEFINITIONS = "0;0;0;0;x;x\n" + "".join(
    f"{number};{red};{green};{blue};{name};x\n"
    for number, (name, (red, green, blue)) in enumerate(zip("ABCD", COLOURS, strict=True), 1)
)


@pytest.mark.parametrize(
    ("default", "seas"),
    [
        ("sea_starts = {\n\t2 # not 3, caf\xe9\n}\nlakes={ 4 }\nonly_used_for_random = { 1 }", "BD"),
        ("sea_zones = { 2 4 }\nocean_region = { sea_zones = { 1 2 } }", "BCD"),
        ("major_rivers = { 1 3 }", "AC"),
        ("sea_zones = LIST { 2 4 }\n#lakes = LIST { 1 }", "BD"),
        ("sea_zones = RANGE { 3 999999999 } river_provinces = list{1}", "ACD"),
        ('sea_starts = { x1EA01E } lakes = { "x78288c" }', "BD"),
    ],
    ids=["EU4 and Victoria 2", "CK2", "CK2 rivers", "CK3 list", "CK3 range", "Victoria 3"],
)
def test_paradox_default_map_gives_the_water(read, save, default, seas):
    save("ids.csv", DEFINITIONS)
    save("Default.map", f'definitions = "ids.csv"\n{default}'.encode("cp1252"))
    assert read("provinces.bmp", drawn(COLOURS)).seas == list(seas)


def test_victoria_3_needs_no_table(read, save):
    save("default.map", "sea_starts = { xC81E1E }")
    assert read("provinces.png", drawn(COLOURS)).seas == ["Sea 1"]


def test_hearts_of_iron_with_its_straits_and_barriers(read, save):
    kinds = ["land;false;hills", "sea;true;ocean", "land;false;urban", "lake;false;lakes"]
    rows = [f"{7 + at};{';'.join(map(str, COLOURS[at]))};{kind};1" for at, kind in enumerate(kinds)]
    save("definition.csv", "\n".join(["0;0;0;0;land;false;unknown;0", *rows]))
    save("adjacencies.csv", "From;To;Type;Through\n7;10;sea;8\n7;9;impassable;-1\n-1;-1;;-1")
    save("rivers.bmp", "")
    save("default.map", 'adjacencies = "adjacencies.csv"\nrivers = "rivers.bmp"')
    found = read("provinces.bmp", drawn(COLOURS))
    assert found.names == ["Province 7", "Sea 8", "Province 9", "Sea 10"]
    assert found.atlas.crossings == [Crossing(0, 3, link=True), Crossing(0, 2, blocked=True)]
    assert "no counterpart: urban." in found.notes
    assert "Not read: rivers.bmp" in found.notes


def test_every_table_row_and_column_is_read_or_named(read, save):
    save("M.CSV", "name,colour,motto\nAsh,#c81e1e\nGrey Sea,#1ea01e\nCedar,#e6dc3\nAgain,#c81e1e")
    save("old definitions.csv", "name,level\nAsh,1")
    found = read("m.png", drawn(COLOURS))
    assert (found.names[:2], found.seas) == (["Ash", "Grey Sea"], ["Grey Sea"])
    for note in ("table M.CSV", "over old definitions.csv", "a colour: 4", "a colour: 5", "not read: motto"):
        assert note in found.notes


def test_a_colour_table_may_be_a_workbook(read, tmp_path):
    with Workbook(tmp_path / "m.xlsx") as book:
        book.add_worksheet("About").write(0, 0, "My map")
        sheet = book.add_worksheet()
        for at, row in enumerate([("Name", "R", "G", "B"), ("Ash", *COLOURS[1]), ("Birch", *COLOURS[0])]):
            sheet.write_row(at, 0, row)
    assert read("m.png", drawn(COLOURS)).names[:2] == ["Ash", "Birch"]


def test_refusals(read, save):
    with pytest.raises(Refusal, match="16,384 pixels"):
        read("m.png", Image.new("1", (16_385, 2)))
    with pytest.raises(Refusal, match="no provinces"):
        read("m.png", Image.new("RGB", (50, 50), "white"))
    with pytest.raises(Refusal, match=r"none of the colours that t\.csv lists"):
        read("m.png", drawn(COLOURS), names=save("t.csv", "name,r,g,b\nAsh,1,2,3"))
    with pytest.raises(Refusal, match=r"t\.csv lists no colours"):
        read("m.png", drawn(COLOURS), names=save("t.csv", "name,level\nAsh,1"))


@pytest.mark.parametrize("width", [2, 3, 6])
@pytest.mark.parametrize("coloured", [True, False])
def test_lettering_spares_an_island_and_a_corner_makes_no_neighbours(read, width, coloured):
    image = Image.new("RGB", (800, 500), "#87aade" if coloured else "white")
    pen = ImageDraw.Draw(image)
    shapes = [[(x + 200, y + 50) for x, y in shape] for shape in CROSSED]
    shapes.append([(40, 300), (130, 290), (140, 360), (50, 370)])
    for shape, fill in zip(shapes, [*COLOURS, (170, 170, 136)], strict=True):
        pen.polygon(shape, fill if coloured else "white")
    for shape in shapes:
        pen.line([*shape, shape[0]], "black", width)
        pen.text(np.mean(shape, axis=0).tolist(), "Odo", "black", ImageFont.load_default(22), anchor="mm")
    found = read("m.png", image)
    land = {at for at, region in enumerate(found.atlas.regions) if not region.sea}
    assert (len(land), sum(land.issuperset(pair) for pair in found.pairs)) == (5, 4)
    assert "Found 5 provinces and 1 sea zone" in found.notes
