import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFrame

from demesne.engine.wording import write_order
from demesne.rules.kingdom.land.works import Building, Settlement
from demesne.ui.dialogs.house_rules import HouseRulesPage
from demesne.ui.dialogs.new_campaign import NewCampaignDialog
from demesne.ui.dialogs.records import FormDialog
from demesne.ui.screens.board import BoardScreen
from demesne.ui.screens.plots import lay_out
from demesne.ui.screens.site import SiteScreen
from gm import LEFT
from table import Table


@pytest.fixture
def table():
    table = Table("kingdom")
    for hex, ruler in (("Elm", "Wirt"), ("Ivy", "Duke")):
        id = table.province(hex, ruler=ruler).id
        Settlement(province=id, title=f"{hex}ton").save(table.game)
        Building(province=id, type="smithy").save(table.game)
    table.regent("Wirt", holidays=6, holidays_for="stability", unrest=7)
    return table


def shown(gm, kind):
    found = next(one for one in gm.window.findChildren(kind) if one.isVisible())
    if kind in (BoardScreen, SiteScreen):
        found.resize(1120, 680)  # The off-screen display is smaller than any real one.
        gm.settle()
    return found


def click(gm, widget, point, twice=False):
    QTest.mouseClick(widget, LEFT, pos=point)
    if twice:
        QTest.mouseDClick(widget, LEFT, pos=point)
        QTest.mouseRelease(widget, LEFT, pos=point)
    gm.settle()


def open_line(gm, board, title, text):
    view = next(one.view for one in board.listings if one.title.text() == title)
    at = view.source.index(next(at for at, row in enumerate(view.source.rows) if text in row.cells), 0)
    view.scrollTo(at)
    click(gm, view.viewport(), view.visualRect(at).center(), twice=True)


def pick(gm, site, name, twice=False):
    item = next(item for item in site.items() if item.text(0) == name)
    site.catalogue.scrollToItem(item)
    click(gm, site.catalogue.viewport(), site.catalogue.visualItemRect(item).center(), twice)


def orders(gm):
    return [write_order(gm.window.session.game, order) for order in gm.world.orders]


def gauges(board):
    return {frame.accessibleName() for frame in board.findChildren(QFrame) if frame.isVisible()}


def test_the_sheet_follows_the_acting_kingdom_and_a_vacant_seat_takes_a_new_leader(gm, table):
    gm.open(table)
    gm.menu("View", "Kingdom sheet")
    board = shown(gm, BoardScreen)
    # A smithy, no treasurer, magister, marshal or spymaster, and unrest.
    assert {"Economy -10", "Control DC 12", "Unrest 7", "Treasury 100 BP"} <= gauges(board)
    open_line(gm, board, "Leaders", "Treasurer")
    form = shown(gm, FormDialog)
    gm.fill(form.form, name="Dan", wisdom=3)
    gm.press(form.ok)
    assert "Economy -3" in gauges(board)
    gm.act_for("Duke")
    assert "Unrest 0" in gauges(board)


def test_a_vacant_seat_is_offered_to_the_best_of_those_without_one(gm, table):
    table.lieutenant("Wirt", "Ann", wisdom=1)
    table.lieutenant("Wirt", "Dan", wisdom=3)
    gm.open(table)
    gm.menu("View", "Kingdom sheet")
    open_line(gm, shown(gm, BoardScreen), "Leaders", "Treasurer")
    gm.press("Queue order")
    assert orders(gm) == ["Appoint Dan as treasurer"]


def test_the_catalogue_sorts_quotes_and_queues_and_the_picture_takes_it_back(gm, table):
    gm.open(table)
    click(gm, gm.view, gm.at("Elm"), twice=True)
    site = shown(gm, SiteScreen)
    assert [item.text(1) for item in site.items()[:: len(site.items()) - 1]] == ["3", "100"]
    header = site.catalogue.header()
    click(gm, header.viewport(), QPoint(header.sectionViewportPosition(5) + 12, 8))
    assert site.items()[0].text(0) == "Citadel"
    pick(gm, site, "Citadel")
    assert "needs its barracks first" in site.quoted.text()
    assert not site.ok.isEnabled()
    pick(gm, site, "Barracks", twice=True)
    assert orders(gm) == ["Build barracks in Elm"]
    pick(gm, site, "Well")
    assert "6 BP" in site.quoted.text()
    QTest.keyClick(site.catalogue, Qt.Key.Key_Return)
    gm.settle()
    assert len(orders(gm)) == 2
    area = next(area for tile, area in site.plots[0].areas if tile.name == "Barracks" and tile.order)
    click(gm, site.plots[0], area.center().toPoint())
    gm.press("Withdraw the order")
    assert orders(gm) == ["Build well in Elm"]


def test_viewed_as_another_a_settlement_shows_no_orders_or_treasury(gm, table):
    table.order("Duke", "Build well in Ivy")
    gm.open(table)
    gm.order("Ivy", "Open Ivyton")
    site = shown(gm, SiteScreen)
    assert [tile.name for tile in site.plots[0].plot.tiles] == ["Smithy", "Well"]
    gm.window.session.look(True, None)
    gm.settle()
    pick(gm, site, "Shrine", twice=True)
    assert [tile.name for tile in site.plots[0].plot.tiles] == ["Smithy"]
    assert (site.funds.text(), len(orders(gm))) == ("", 1)


@pytest.mark.parametrize("sizes", [[1, 4, 2, 0, 1], [4] * 9, [3] * 12, [7, 5, 1, 23], [4] * 10])
def test_every_building_gets_its_lots_and_no_lot_is_shared(sizes):
    _, placed = lay_out(sizes, 36)
    assert [sum(spot.width() * spot.height() for spot in its) for its in placed] == sizes
    spots = [spot for its in placed for spot in its]
    assert not any(one.intersects(other) for at, one in enumerate(spots) for other in spots[:at])


def test_the_holiday_edict_opens_on_the_holidays_in_force(gm, table):
    gm.open(table)
    gm.menu("Orders", "Give an order", "Court", "Holiday Edict")
    assert gm.panel.form.values() == {"holidays": 6, "aim": "stability"}


def test_a_house_action_is_given_a_kingdom_check_and_edited_again(gm, table):
    gm.open(table)
    gm.menu("Rules", "House rules")
    page = shown(gm, HouseRulesPage)
    gm.press("Add an action…", page)
    form = shown(gm, FormDialog)
    gm.fill(form.form, name="Parade", aimed_at="Own province", check="Loyalty against the Control DC")
    gm.fill(form.form, failure_changes="Unrest (the regent's own)", failure_by=2, most_a_turn=1)
    assert not any(form.form.editors[name].widget.isVisible() for name in ("target", "takes_bids"))
    gm.press(form.ok)
    before = gm.world.settings.house_rules
    page.tree.setCurrentItem(page.items["house_actions", "house_parade"])
    gm.press("Edit the action…", page)
    gm.press(shown(gm, FormDialog).ok)
    assert gm.world.settings.house_rules == before
    page.window().close()
    gm.order("Elm", "House rules", "Parade")
    assert "DC 12" in gm.panel.details.text()
    assert "On a failure: Unrest (the regent's own) +2." in gm.panel.details.text()
    assert list(gm.panel.extras.editors) == ["die"]


def test_choosing_these_rules_starts_on_hexes(gm, table, qtbot):
    gm.open(table)
    dialog = NewCampaignDialog(gm.window, print)
    gm.set(dialog.rules, "Kingdom building")
    qtbot.waitUntil(lambda: dialog.map.atlas is not None, timeout=60_000)
    regions = dialog.map.atlas.regions
    assert {len(region.outline.exterior.coords) for region in regions} == {7}
    assert sum(not region.sea for region in regions) == 60


def test_a_building_goes_up_at_once_when_orders_are_carried_out_as_given(gm, table):
    table.world.update(table.world.settings, orders_at_once=True)
    gm.open(table)
    gm.act_for("Wirt")
    gm.menu("View", "Settlement")
    screen = shown(gm, SiteScreen)
    screen.catalogue.setCurrentItem(next(item for item in screen.items() if item.quote.ok))
    gm.press(screen.ok)
    assert [order.status for order in gm.world.orders] == ["succeeded"]


def test_a_new_building_moves_none_that_stands():
    assert lay_out([1, 1, 4], 36)[1][:2] == lay_out([1, 1], 36)[1]
