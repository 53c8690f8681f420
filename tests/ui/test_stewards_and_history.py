import pytest
from PySide6.QtCore import Qt

from demesne.campaign import Campaign
from demesne.campaign.corrections import correct
from demesne.campaign.forecasting import forecast
from demesne.engine.wording import write_order
from demesne.store.archives import pack_campaign
from demesne.ui.map.table_window import TableWindow
from gm import CTRL, SHIFT
from table import Table

Key = Qt.Key
PATIENCE_MS = 60_000


def realm():
    table = Table()
    table.province("Elm", ruler="Wirt")
    table.hold("Wirt", "law", "Elm", 2)
    return table


def finished(gm):
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=PATIENCE_MS)
    assert not dialog.problem.text()
    return dialog


def test_only_the_ticked_proposals_of_a_steward_are_queued(gm):
    gm.open(realm())
    gm.key(Key.Key_F5)
    wirt = gm.dialog.regents[gm.id("Wirt", "regents")]
    wirt.setSelected(True)
    gm.press("Appoint to the selected", gm.dialog)
    dialog = finished(gm)
    proposed = [wirt.child(index).text(0) for index in range(wirt.childCount())]
    wirt.child(0).setCheckState(0, Qt.CheckState.Unchecked)
    gm.press(dialog.ok)
    queue = "\n".join(gm.rows(gm.window.queue))
    assert len(proposed) > 1
    assert [text in queue for text in proposed] == [False] + [True] * (len(proposed) - 1)


def test_a_proposal_that_is_unticked_stays_rejected_when_the_dialog_is_closed(gm):
    table = realm()
    table.regent("Wirt", steward="builder")
    gm.open(table)
    gm.key(Key.Key_F5)
    wirt = finished(gm).regents[gm.id("Wirt", "regents")]
    proposed = [wirt.child(index).text(0) for index in range(wirt.childCount())]
    wirt.child(0).setCheckState(0, Qt.CheckState.Unchecked)
    gm.press("Close", gm.dialog)
    assert [write_order(table.game, order) for order in gm.world.orders] == proposed[1:] != []


def test_the_forecast_and_the_notices_allow_for_what_stewards_will_order(gm):
    table = realm()
    table.regent("Wirt", steward="builder")
    gm.open(table)
    wirt, session = gm.id("Wirt", "regents"), gm.window.session
    idle, busy = (forecast(session.game, 20, None, some)[0][wirt] for some in ((), session.stewarded()))
    assert busy.treasury["gold"].high < idle.treasury["gold"].low and not len(gm.world.orders)
    gm.menu("Orders", "Write notices")
    assert {order.regent for order in gm.world.orders} == {wirt}


def test_the_forecast_puts_a_regent_who_cannot_pay_troops_first(gm):
    table = Table()
    table.regent("Duke", gold=0)
    table.unit("Duke", "knights", "Elm")
    gm.open(table)
    gm.key(Key.Key_F6)
    first, *others = finished(gm).table.source.rows
    assert first.cells[0] == "Duke"
    assert first.tone == "problem"
    assert [row.cells[-1] for row in others] == ["0%", "0%"]


def test_an_earlier_turn_can_be_seen_charted_and_played_again(gm):
    gm.open(realm())
    for _ in range(3):
        gm.key(Key.Key_F9)
    gm.menu("Turn", "Charts")
    assert list(finished(gm).chart.lines["Wirt"]) == [1, 2, 3]
    gm.key(Key.Key_Escape)

    gm.key(Key.Key_H, CTRL | SHIFT)
    gm.key(Key.Key_Left)
    gm.key(Key.Key_Left)
    assert gm.window.turn_menu.date.text() == "End of turn 2"
    gm.key(Key.Key_F9)
    assert "read-only" in gm.said()
    gm.press("Go back to its start")
    assert gm.world.clock.turn == 2

    gm.menu("File", "Restore a backup")
    (abandoned,) = gm.dialog.list.findItems("abandoned at turn 4", Qt.MatchFlag.MatchContains)
    gm.dialog.list.setCurrentItem(abandoned)
    gm.press("Restore", gm.dialog)
    assert gm.world.clock.turn == 4


def test_a_secret_holding_is_kept_from_a_regents_view_and_the_public_window(gm):
    table = realm()
    table.hold("Duke", "guild", "Elm", 1, secret=True)
    gm.open(table)
    gm.click("Elm")
    assert "Guild | Duke | 1 | secret" in gm.rows(gm.window.holdings)
    gm.menu("View", "Players' screen")
    public = gm.window.findChild(TableWindow).map
    public.grab()
    assert [holding.type for holding in public.scene.game.world.holdings] == ["law"]
    gm.key(Key.Key_F4)
    assert not any("Duke" in row for row in gm.rows(gm.window.holdings))
    assert gm.window.turn_menu.date.text().startswith("As they see it")


def test_enter_after_resolving_does_not_play_another_turn(gm):
    gm.open(realm())
    gm.press("Resolve turn")
    gm.key(Key.Key_Return)
    gm.key(Key.Key_Space)
    assert gm.world.clock.turn == 2


def test_a_ruling_found_waiting_does_not_run_the_turn_to_its_end(gm):
    table = Table(house_actions={"house_feast": {"name": "Feast", "ruling": True}})
    table.order("Wirt", "Feast")
    gm.open(table)
    while not gm.world.clock.ruling:
        gm.key(Key.Key_F8)
    gm.desk.show_start()
    gm.desk.show_campaign(Campaign.open(gm.folder))
    gm.look()
    gm.press("Rule and go on")
    assert (gm.world.clock.turn, gm.world.clock.ruling) == (1, None)


def test_an_exported_campaign_opens_as_a_copy_and_says_where(gm, tmp_path):
    gm.open(realm())
    (tmp_path / "Sent.demesne").write_bytes(pack_campaign(gm.world))
    gm.desk.open_path(tmp_path / "Sent.demesne")
    gm.look()
    folder = gm.window.session.campaign.folder.path
    assert folder.name == "Sent"
    assert gm.said() == f"You are working on a copy of Sent.demesne, kept in {folder}."


def test_the_provinces_that_a_turn_changed_are_outlined_until_the_present_returns(gm):
    table = Table()
    table.province("Elm", ruler="Wirt", tax="severe")
    gm.open(table)
    gm.key(Key.Key_F9)
    gm.key(Key.Key_H, CTRL | SHIFT)
    gm.key(Key.Key_Left)
    assert gm.id("Elm") in gm.view.scene.outlined
    gm.key(Key.Key_Escape)
    assert not gm.view.scene.outlined


@pytest.mark.parametrize("gets_a_player", [False, True])
def test_a_steward_acts_unasked_until_the_regent_gets_a_player(gm, gets_a_player):
    table = realm()
    wirt = table.regent("Wirt", steward="builder")
    correct(table.game, wirt, {"player": "Ann" * gets_a_player}, "")
    gm.open(table)
    gm.key(Key.Key_F8)
    assert bool(gm.world.orders.by("regent", wirt.id)) != gets_a_player
