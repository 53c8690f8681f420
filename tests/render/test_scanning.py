import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from demesne.campaign.founding import found
from demesne.campaign.map_editing import delete, merge
from demesne.geo.atlas import Atlas, Region
from demesne.geo.generate import generate_world
from demesne.render.layout import Layout
from demesne.render.qt.scanning import ColourScan
from demesne.render.qt.viewport import Viewport

pytestmark = pytest.mark.usefixtures("qapp")

OPAQUE = 0xFF000000


def assert_each_pixel_has_the_colour_of_its_province(layout, view):
    colours = np.zeros(layout.ids.max() + 1, np.uint32)
    colours[layout.ids] = OPAQUE + layout.ids % 7
    image = QImage(view.width, view.height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        ColourScan(layout, colours).paint(painter, view)
    wrong = [
        (x, y)
        for x, y in np.ndindex(view.width, view.height)
        if image.pixel(x, y) != colours[layout.province_at(view.to_map(QPointF(x + 0.5, y + 0.5))) or 0]
    ]
    assert not wrong


@pytest.mark.parametrize(("zoom", "pan"), [(1, 0), (4, 17), (300, 3), (1, 500)])
def test_a_map_is_scanned_whole_or_in_part_or_out_of_sight(zoom, pan):
    game = found("Test", "classic", 2, generate_world(60, 2))[0]
    layout = Layout(game.world)
    merge(game, [1, game.world.shapes[1].touching[0]])
    delete(game, [30])
    layout.follow(game.world)
    view = Viewport.fitting(layout.extent(), 90, 70)
    view = view.zoomed(view.scale * zoom, view.rect.center()).panned(QPointF(pan, pan))
    assert_each_pixel_has_the_colour_of_its_province(layout, view)


def test_lakes_enclaves_and_islands_are_scanned():
    lake, enclave = shapely.box(10, 10, 30, 30), shapely.box(50, 40, 80, 70)
    islands = shapely.box(120, 0, 140, 20) | shapely.box(120, 50, 150, 90)
    outlines = {"Main": shapely.box(0, 0, 100, 100) - lake - enclave, "Enclave": enclave, "Isles": islands}
    layout = Layout(found("Test", "classic", 2, Atlas([Region(*item) for item in outlines.items()]))[0].world)
    assert_each_pixel_has_the_colour_of_its_province(layout, Viewport.fitting(layout.extent(), 83, 61))
