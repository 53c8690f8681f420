"""Rulings, offers and View as, at the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from demesne.rules.common.diplomacy.clauses import Tribute
from gm import LEFT
from table import Table

Key = Qt.Key


def rule(gm, option):
    """Click that option of the waiting ruling, and return its panel."""
    panel = gm.window.turn_menu.ruling
    (item,) = panel.options.findItems(option, Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(panel.options.viewport(), LEFT, pos=panel.options.visualItemRect(item).center())
    gm.settle()
    return panel


def answer(gm, panel, *values):
    for editor, value in zip(panel.form.editors.values(), values, strict=True):
        gm.set(editor.widget, value)
    gm.press(panel.ok)


def test_a_buildings_reward_is_asked_in_the_same_form_and_paid_once_it_stands(gm):
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.order("Wirt", "Construct mint in Alder for 1 GB")
    gm.open(table)
    gm.key(Key.Key_F9)
    assert not gm.window.turn_menu.ruling.form.editors
    answer(gm, rule(gm, "Allowed, and gives an income each turn"), "Gold", 3)
    assert (gm.world.clock.turn, gm.world.clock.ruling) == (2, None)
    gm.act_for("Wirt")
    assert any(row.startswith("Mint | +3") for row in gm.rows(gm.window.treasury))


def battle():
    table = Table()
    table.province("Birch", ruler="Duke")
    table.unit("Wirt", "infantry", "Birch")
    table.unit("Duke", "knights", "Birch")
    table.order("Wirt", "Declare war on Duke", "Attack in Birch")
    return table


def test_a_battle_is_entered_from_the_table_unit_by_unit(gm):
    gm.open(battle())
    gm.key(Key.Key_F9)
    answer(gm, rule(gm, "The attacker won at the table"), "Loses half", "Destroyed")
    assert [unit.type for unit in gm.world.units] == ["infantry"]
    assert gm.world.units[1].strength == 50
    assert any("victory for Wirt" in row for row in gm.rows(gm.window.log))


def test_an_offer_is_accepted_from_the_order_menu(gm):
    table = Table()
    table.regent("Duke", player="Kim")
    table.regent("Wirt", court=2)
    table.order("Wirt", "Demand tribute of 2 GB from Duke")
    table.play()
    gm.open(table)
    gm.act_for("Duke")
    gm.menu("Orders", "Give an order", "Diplomacy", "Accept")
    assert "Duke pays Wirt 2 GB a turn" in gm.panel.details.text()
    gm.press("Queue order")
    gm.key(Key.Key_F9)
    (tribute,) = Tribute.all(gm.window.session.game)
    assert (tribute.regent, tribute.amount) == (gm.id("Duke", "regents"), {"gold": 2})


@pytest.mark.parametrize(
    ("ruleset", "action", "is_offered"),
    [
        ("classic", "rule_holding", True),
        ("d20", "rule_holding", True),
        ("d20", "move_troops", False),
        ("gold", "move_troops", False),
    ],
)
def test_only_a_realm_action_is_offered_as_one(gm, ruleset, action, is_offered):
    table = Table(ruleset)
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", 2)
    gm.open(table)
    gm.act_for("Wirt")
    kind = table.game.actions[action]
    gm.menu("Orders", "Give an order", kind.group, kind.name)
    if not gm.panel:
        gm.click("Alder")
    assert ("realm" in gm.panel.extras.editors) == is_offered


def worked_out(gm):
    dialog = gm.dialog
    gm.qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=60_000)
    assert not dialog.problem.text()
    return dialog


def test_view_as_covers_the_stewards_the_forecast_and_the_charts(gm):
    table = Table()
    for regent, province in (("Wirt", "Elm"), ("Duke", "Alder")):
        table.province(province, ruler=regent)
        table.regent(regent, steward="builder")
    table.play()
    gm.open(table)
    gm.act_for("Wirt")
    gm.key(Key.Key_F4)

    gm.key(Key.Key_F5)
    tree = worked_out(gm).tree
    assert [tree.topLevelItem(at).text(0) for at in range(tree.topLevelItemCount())] == ["Wirt"]
    gm.press("Close", gm.dialog)

    gm.key(Key.Key_F6)
    assert [row.cells[0] for row in worked_out(gm).table.source.rows] == ["Wirt"]
    gm.press("Close", gm.dialog)

    gm.menu("Turn", "Charts")
    assert list(worked_out(gm).chart.lines) == ["Wirt"]
    gm.key(Key.Key_Escape)

    gm.key(Key.Key_F4)
    gm.menu("Turn", "Charts")
    assert {"Wirt", "Duke"} <= set(worked_out(gm).chart.lines)
