"""The layers panel, the handout dialog, arms, and the tiles that the map is drawn in."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from demesne.campaign import Campaign
from demesne.campaign.founding import found
from demesne.geo.hexes import hex_grid
from demesne.render.arms import blazon
from demesne.ui.map.tiles import tiles_of
from gm import CTRL, LEFT, SHIFT
from table import Table


def tick(gm, layers, name):
    (item,) = layers.findItems(name, Qt.MatchFlag.MatchExactly)
    layers.scrollToItem(item)
    QTest.mouseClick(layers.viewport(), LEFT, pos=QPoint(9, layers.visualItemRect(item).center().y()))
    gm.settle()


def ruled():
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.unit("Wirt", "infantry", "Alder")
    return table


def test_the_panel_switches_layers_and_styles_and_explains_each_symbol(gm):
    gm.open(ruled())
    gm.key(Qt.Key.Key_L, CTRL | SHIFT)
    panel = gm.window.view_menu.layers
    assert panel.isVisible() and panel.layers.findItems(
        "Troops", Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive
    )
    assert gm.view.armies
    tick(gm, panel.layers, "Armies and fleets")
    assert not gm.view.armies
    gm.set(panel.styles, "Print")
    assert QColor(gm.view.picture.latest.ground.pixel(gm.at("Alder"))).saturation() == 0
    gm.press("Reset", panel)
    assert gm.view.armies
    gm.press("Close", panel)
    assert not gm.window.view_menu.layers_shown.isChecked()


def test_a_handout_is_previewed_as_it_is_chosen_and_then_written(gm, tmp_path):
    gm.open(ruled())
    gm.key(Qt.Key.Key_P, CTRL)
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: not dialog.preview.image.isNull())
    assert not dialog.preview.image.isGrayscale()
    gm.set(dialog.styles, "Print")
    gm.set(dialog.title, "The Marches")
    gm.set(dialog.format, "SVG drawing")
    tick(gm, dialog.layers, "Towns and names")
    gm.qtbot.waitUntil(lambda: dialog.preview.image.isGrayscale())
    gm.press(dialog.ok)
    gm.set(gm.dialog.findChild(QLineEdit, "fileNameEdit"), tmp_path / "marches")
    gm.press("&Save", gm.dialog)
    drawing = (tmp_path / "marches.svg").read_text("utf-8")
    assert "THE MARCHES" in drawing and "Birch" not in drawing


def test_arms_are_chosen_in_the_regents_form(gm):
    gm.open(ruled())
    gm.rows(gm.window.regent)
    gm.press(gm.window.regent.edit_button)
    device, metal = gm.dialog.form.editors["arms"].widget.findChildren(QComboBox)
    gm.set(device, "Tower")
    gm.set(metal, "Black")
    gm.save()
    assert blazon(gm.world.regents[1], "#aa0000") == ("black", "tower")


def test_tiles_come_by_themselves_and_an_edit_redraws_only_those_nearby(gm):
    game = found("Test", "kingdom", 1, hex_grid(24, 16))[0]
    gm.desk.show_campaign(Campaign.create(gm.folder, game))
    gm.look()
    picture = gm.view.picture
    before, corner = dict(picture.tiles.fresh), game.world.provinces[1]
    gm.window.session.edit("Paint", lambda game: game.world.update(corner, terrain="mountains"))
    gm.qtbot.waitUntil(lambda: picture.is_finished, timeout=30_000)
    wanted = tiles_of(gm.view.viewport, 1)
    redrawn = [tile for tile in wanted if picture.tiles.fresh[tile] is not before[tile]]
    assert 0 < len(redrawn) < len(wanted)
    patched = picture.latest.pixmap.toImage()
    picture.tiles.fresh.clear()
    gm.view.redraw()
    assert picture.latest.pixmap.toImage() == patched
