import io
import re
from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image

from demesne.campaign.exporting import PUBLIC, Audience, export_file, lay_out
from demesne.model import Background, Blob, Refusal
from demesne.render.background import background_image
from demesne.render.handout import Handout
from table import Table

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def export(tmp_path):
    def write(game, format, audience=PUBLIC, **choices):
        export_file(game, path := tmp_path / f"map.{format}", audience, Handout(**{"width": 800, **choices}))
        return np.asarray(Image.open(path).convert("RGB"), int) if format == "png" else path.read_bytes()

    return write


def words(svg):
    return {node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")}


def picture(colour):
    Image.new("RGB", (300, 400), colour).save(content := io.BytesIO(), "png")
    return Blob.of(content.getvalue())


def test_a_picture_is_north_up_and_names_stay_text(export):
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.province("Elm", name="<b>&Elm")
    table.regent("Wirt", colour="#ff0000")
    pixels = export(table.game, "png", style="plain", legend=False, title="", compass=False)
    rows, columns = np.nonzero(pixels[..., 0] > 1.7 * pixels[..., 1])
    assert pixels.shape[1] == 800 and np.median(rows) < len(pixels) / 3 and np.median(columns) < 800 / 3
    assert {"<b>&Elm (4)", "<B>&TITLE"} <= words(export(table.game, "svg", title="<b>&title"))
    assert b"@font-face" in export(table.game, "svg")


def test_print_has_no_colour_and_an_unknown_style_is_refused(export, game):
    for mode in ("political", "loyalty"):
        assert np.ptp(export(game, "png", style="Print", mode=mode, width=1400), axis=2).max() <= 2
    with pytest.raises(Refusal, match="atlas, plain or print"):
        export(game, "png", style="gothic")


def test_a_poster_has_its_sheets_on_that_paper(export, game):
    pdf = export(game, "pdf", paper="A4", sheets=(3, 2), style="plain")
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [sorted(round(float(side)) for side in size) for size in sizes] == [[595, 842]] * 6


def test_furniture_is_as_chosen_and_covers_no_land(export, game):
    page = lay_out(game, PUBLIC, Handout(province_width=30, unit="leagues"))
    boxes = [
        shapely.box(left, top, left + plate.width, top + plate.height) for plate, left, top in page.plates
    ]
    land = shapely.union_all(
        [shape.outline for shape in game.world.shapes if not game.world.provinces[shape.id].sea]
    )
    assert len(boxes) == 4 and not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert not shapely.intersects(boxes, shapely.transform(land, page.sight.places)).any()
    full, bare = (
        words(export(game, "svg", **it))
        for it in ({"province_width": 30}, {"title": "", "legend": False, "compass": False})
    )
    assert {"TEST", "Key", "N"} <= full - bare and any(text.endswith(" miles") for text in full)


@pytest.mark.parametrize("is_map", [False, True])
def test_the_gms_picture_reaches_the_players_only_as_the_map(export, is_map):
    table = Table()
    table.world.update(
        table.world.settings, background=Background(picture("magenta"), (0, 0), 300, is_map=is_map)
    )

    def magenta(pixels):
        return ((pixels[..., 0] - pixels[..., 1] > 40) & (pixels[..., 2] - pixels[..., 1] > 40)).mean() > 0.3

    assert (
        magenta(export(table.game, "png")),
        magenta(export(table.game, "png", Audience(secrets=True))),
    ) == (is_map, True)


def test_unexplored_land_is_painted_out_of_the_picture_itself(export):
    table = Table("kingdom")
    table.province("Alder", ruler="Wirt")
    table.world.update(
        table.world.settings, background=Background(picture("magenta"), (0, 0), 300, is_map=True)
    )
    (embedded,) = re.findall(rb"data:image/\w+;base64,([^\"]+)", export(table.game, "svg", Audience(1)))
    image = Image.open(io.BytesIO(b64decode(embedded)))
    assert [image.getpixel(at)[1] < 50 for at in ((50, 50), (250, 250))] == [True, False]


def test_a_background_of_16000_pixels_a_side_opens():
    Image.new("1", (16_000, 16_000)).save(content := io.BytesIO(), "png")
    assert background_image(Blob.of(content.getvalue())).width > 4000
