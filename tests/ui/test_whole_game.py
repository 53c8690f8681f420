from PySide6.QtCore import Qt

from demesne.model import Regent
from gm import CTRL, RIGHT, SHIFT
from table import Table


def resolve_until(gm, done):
    for _ in range(12):
        gm.press("Resolve turn")
        if done():
            return
    raise AssertionError("it never happened")


def test_a_game_from_two_new_regents_to_reopening(gm):
    table = Table()
    for regent in table.world.regents:
        table.world.remove(regent)
    table.province("Cedar", terrain="hills")
    table.border("Alder", "Birch", river="moderate")
    gm.open(table)

    for name in ("Osric", "Maud"):
        gm.press("New regent")
        gm.save(name=name, gold=80, regency=60)
    for province, ruler in (("Alder", "Osric"), ("Birch", "Osric"), ("Cedar", "Maud")):
        gm.order(province, "Edit province")
        gm.save(ruler=ruler)
    gm.click("Alder")
    for regent, type, level in (("Osric", "Guild", 2), ("Osric", "Law", 2), ("Maud", "Guild", 1)):
        gm.menu("Edit", "New holding")
        gm.save(regent=regent, type=type, level=level)
    assert "Guild | Free | 1 | " in gm.rows(gm.window.holdings)

    gm.act_for("Osric")
    gm.order("Alder", "Trade", "Trade Route")
    gm.click("Cedar")
    assert "No bridge crosses the river between Alder and Birch" in gm.panel.problem.text()
    assert not gm.panel.ok.isEnabled()
    gm.press("Queue it", gm.panel)
    gm.press("Cancel", gm.panel)
    gm.order(("Alder", "Birch"), "Build bridge")
    gm.press("Queue order")
    assert any("Build road from Alder to Cedar | 8 GB" in row for row in gm.rows(gm.window.queue))
    alder, birch, cedar = map(gm.id, ("Alder", "Birch", "Cedar"))
    resolve_until(
        gm, lambda: gm.world.border(alder, birch).has_open_road and gm.world.border(birch, cedar).road
    )

    gm.order("Alder", "Trade", "Trade Route")
    gm.click("Cedar")
    assert "Earns 4 GB a turn" in gm.panel.details.text()
    assert "65%" in gm.panel.summary.text()
    gm.fill(gm.panel.extras, bid_regency=3, die=5)
    assert "1 GB, 4 RP · 80%" in gm.panel.summary.text()
    gm.key(Qt.Key.Key_Return)
    gm.order("Alder", "Holdings", "Contest guild of Maud")
    gm.fill(gm.panel.extras, die=7)
    gm.press("Queue order")
    gm.order("Alder", "Armies", "Muster Troops", "Muster infantry")
    gm.press("Queue order")
    gm.press("Resolve turn")
    assert any("Rolled 5 (typed by the GM), needed 5+" in row for row in gm.rows(gm.window.log))

    gm.click(gm.army(1))
    gm.hover("Cedar")
    assert "Maud holds it" in gm.view.tool.card.text()
    gm.click("Damson", keys=SHIFT)
    gm.hover("Elm")
    assert "2 movement points: Alder – Damson – Elm" in gm.view.tool.card.text()
    gm.click("Elm")
    gm.press("Queue order")
    gm.press("Resolve turn")

    before = {name: list(rows) for name, rows in gm.world.tables.items()}
    gm.menu("File", "Close campaign")
    recent = gm.window.recent
    gm.qtbot.mouseClick(
        recent.viewport(), Qt.MouseButton.LeftButton, pos=recent.visualItemRect(recent.item(0)).center()
    )
    gm.look()
    assert {name: list(rows) for name, rows in gm.world.tables.items()} == before
    assert [(route.start, route.end) for route in gm.world.routes] == [(alder, cedar)]
    assert [h.contested for h in gm.world.holdings.by("regent", gm.id("Maud", Regent.table))] == [True]
    assert gm.world.units[1].province == gm.id("Elm")


def guilded():
    table = Table()
    table.province("Alder", level=6, ruler="Duke")
    table.hold("Wirt", "guild", "Alder", 3)
    table.hold("Wirt", "guild", "Elm", 1)
    return table


def test_a_refused_action_stays_in_the_menu_with_its_reason(gm):
    gm.open(guilded())
    gm.click("Alder", RIGHT)
    _, entry = gm.entry("Province", "Rule province")
    assert not entry.isEnabled()
    assert "Wirt does not rule Alder" in entry.text()


def test_choosing_an_action_first_tints_its_legal_targets(gm):
    gm.open(guilded())
    gm.menu("Orders", "Give an order", "Holdings", "Rule Holding")
    gm.qtbot.waitUntil(lambda: gm.view.scene.colouring.title == "Rule Holding")
    captions = {id: text for id, text in gm.view.scene.colouring.captions.items() if text}
    assert captions == {gm.id("Alder"): "35%", gm.id("Elm"): "45%"}
    gm.key(Qt.Key.Key_Escape)
    assert gm.view.scene.colouring.title == "Realms"


def test_orders_are_edited_reordered_and_removed_in_the_queue(gm):
    table = guilded()
    table.order("Wirt", "Rule guild in Alder", "Rule guild in Elm")
    gm.open(table)
    queue = gm.window.queue
    gm.pick(queue, "in Elm")
    gm.press("Do it earlier")
    gm.pick(queue, "in Alder", twice=True)
    gm.fill(gm.panel.extras, bid_regency=2)
    gm.press("Save order")
    assert gm.rows(queue)[2:] == [
        "1 | Rule guild in Elm | 1 GB, 2 RP | 45%",
        "2 | Rule guild in Alder, bid 2 RP | 1 GB, 6 RP | 45%",
    ]
    assert "Committed by queued orders | -2 | -8" in gm.rows(gm.window.treasury)
    gm.pick(queue, "in Elm")
    gm.press("Remove the order")
    assert len(gm.world.orders) == 1


def test_a_ruling_pauses_the_turn_and_undo_takes_the_turn_back(gm):
    table = guilded()
    table.order("Wirt", "Other: hold a <b>tourney</b>, costing 2 GB")
    gm.open(table)
    start = {name: list(rows) for name, rows in gm.world.tables.items()}
    gm.key(Qt.Key.Key_F9)
    ruling = gm.window.turn_menu.ruling
    assert ruling.question.text() == "Wirt attempts: hold a <b>tourney</b>"
    gm.set(ruling.note, "A fine day")
    gm.press(ruling.ok)
    assert gm.world.clock.turn == 2
    assert any("It succeeds. A fine day" in row for row in gm.rows(gm.window.log))
    gm.view.setFocus()
    gm.key(Qt.Key.Key_Z, CTRL)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert {name: list(rows) for name, rows in gm.world.tables.items()} == start


def test_the_finder_goes_to_a_misspelt_province(gm):
    gm.open(guilded())
    gm.key(Qt.Key.Key_K, CTRL)
    gm.set(gm.dialog.query, "damsen")
    gm.qtbot.keyClick(gm.dialog.query, Qt.Key.Key_Return)
    assert gm.window.session.province == gm.id("Damson")


def test_dragging_pans_and_does_not_select(gm):
    gm.open(guilded())
    start, end = gm.at("Alder"), gm.at("Elm")
    gm.drag(start, end)
    assert (gm.at("Alder") - end).manhattanLength() <= 2
    assert gm.window.session.provinces == ()
