import io
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter

from demesne.campaign.founding import found
from demesne.campaign.map_editing import delete, merge
from demesne.geo.generate import generate_world
from demesne.model import Blob
from demesne.render import labels
from demesne.render.ground import background_image
from demesne.render.layout import Layout
from demesne.render.lettering import Room
from demesne.render.modes import find_mode, map_modes
from demesne.render.pictures import draw_picture
from demesne.render.scene import Scene
from demesne.render.style import LIGHT, regent_colours
from demesne.render.viewport import Viewport
from demesne.rules import RULESET_IDS
from table import Table

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def atlas():
    return generate_world(60, 2)


@pytest.fixture
def game(atlas):
    return found("Test", "classic", 2, atlas, populated=True)[0]


def painted(game, width, monkeypatch):
    """The words that were drawn, with their places, and the armies that take clicks."""
    words, armies, layout = [], [], Layout(game.world)
    monkeypatch.setattr(labels, "draw_text", lambda _, rect, text, *__: words.append((rect, text)))
    scene = Scene(game, layout, find_mode(game, "political").colour(game, None), LIGHT)
    image = QImage(width, width, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        list(scene.painting(painter, Viewport.fitting(layout.extent(), width, width), False, Room(), armies))
    return words, armies


@pytest.mark.parametrize("width", [200, 600, 1400])
def test_labels_and_markers_never_overlap(game, width, monkeypatch):
    words, armies = painted(game, width, monkeypatch)
    rects = [rect.adjusted(0, 1, 0, -1) for rect, _ in (*words, *armies)]
    assert not any(one.intersects(other) for one, other in combinations(rects, 2))


def test_names_go_from_realms_to_provinces_and_hidden_armies_take_no_clicks(game, monkeypatch):
    realm, province = game.world.regents[1], game.world.provinces[game.world.regents[1].capital]
    (_, hidden), (far, _), (near, armies) = (painted(game, width, monkeypatch) for width in (200, 600, 1800))
    assert {realm.name.upper(), province.name} & {text for _, text in far} == {realm.name.upper()}
    assert {realm.name.upper(), province.name} & {text for _, text in near} == {province.name}
    assert (hidden, bool(armies)) == ([], True)


def test_neighbouring_realms_differ_in_colour(game):
    world, colours = game.world, regent_colours(game.world)
    pairs = {
        (p.ruler, world.provinces[other].ruler)
        for p in world.provinces
        for other in world.shapes[p.id].touching
    }
    assert all(colours[one] != colours[other] for one, other in pairs if one and other and one != other)


def test_the_layout_follows_edits_as_if_built_afresh(game):
    def borders(layout):
        lengths = {}
        for line, *sides in zip(layout.borders.geometries, layout.one, layout.other, strict=True):
            lengths[frozenset(sides)] = lengths.get(frozenset(sides), 0) + line.length
        return lengths

    layout = Layout(game.world)
    merge(game, [20, next(id for id in game.world.neighbours(20) if id <= 60)])
    delete(game, [45])
    layout.follow(game.world)
    assert borders(layout) == pytest.approx(borders(Layout(game.world)))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_mode_has_a_legend_for_its_colours(atlas, ruleset):
    game, _ = found("Test", ruleset, 2, atlas, populated=True)
    for mode in map_modes(game):
        colouring = mode.colour(game, 1)
        assert colouring.legend, mode.id
        assert {colour for colour, _ in colouring.legend if colour} <= {
            *colouring.fills.values()
        } or mode.id == "loyalty"


def test_pictures_show_the_map_north_up_in_each_format():
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.province("Elm", name="<b>&Elm")
    table.regent("Wirt", colour="#ff0000")
    mode = find_mode(table.game, "political")
    png = Image.open(io.BytesIO(draw_picture(table.game, mode, "png", 600))).convert("RGB")
    red, green, _ = png.getpixel((160, 50))
    assert (png.width, red > 2 * green) == (600, True)
    assert "<b>&Elm" in {
        node.text.strip()
        for node in ElementTree.fromstring(draw_picture(table.game, mode, "svg", 600)).iter()
        if node.text
    }
    assert draw_picture(table.game, mode, "pdf", 600).startswith(b"%PDF")


def test_a_background_of_16000_pixels_a_side_opens():
    Image.new("1", (16_000, 16_000)).save(content := io.BytesIO(), "png")
    assert not background_image(Blob.of(content.getvalue())).isNull()
