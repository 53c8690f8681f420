from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QSpinBox

from demesne.engine.agreements import agreements
from demesne.rules.common.war.enemies import War
from gm import RIGHT
from table import Table


def at_war():
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.province("Birch", ruler="Bensien", level=2)
    table.province("Cedar", ruler="Bensien")
    table.hold("Wirt", "law", "Alder", 2)
    for type in ("knights", "knights", "archers"):
        table.unit("Wirt", type, "Alder")
    table.unit("Bensien", "infantry", "Birch")
    War(regent=2, enemy=1).save(table.game)
    return table


def queue(gm):
    return gm.rows(gm.window.queue)


def test_an_army_is_sent_into_battle_and_the_result_entered_from_the_table(gm):
    gm.open(at_war())
    gm.click(gm.army(1))
    gm.hover("Birch")
    assert "wins the quick battle" in gm.view.tool.card.text()
    gm.click("Birch")
    gm.press("Queue order")
    assert any("Invade Birch with everything in Alder" in row for row in queue(gm))
    assert any("Declare war on Bensien" in row for row in queue(gm))
    gm.press("Resolve turn")
    ruling = gm.window.turn_menu.ruling
    shown = [one.text() for one in ruling.findChildren(QLabel) if one.isVisible()]
    assert {"Battle in Birch", "Attacking, rated 9", "Defending, rated 1"} <= set(shown)
    assert sum(text.startswith("Knights ×") for text in shown) == 1
    QTest.keyClick(ruling.options, Qt.Key.Key_Down)
    gm.settle()
    gm.set(ruling.form.editors["unit 4"].widget, "Loses half")
    gm.press("Rule and go on")
    aftermath = gm.window.turn_menu.aftermath
    assert "victory for Wirt" in aftermath.outcome.text()
    assert (aftermath.ways, gm.world.provinces[2].occupier) == ([(2, 3)], 1)


def test_part_of_a_stack_is_named_and_then_has_a_marker_of_its_own(gm):
    gm.open(at_war())
    gm.click(gm.army(1), RIGHT)
    gm.choose("Form, Split")
    archers = next(box for box in gm.panel.findChildren(QSpinBox) if box.accessibleName() == "Archers")
    gm.set(archers, 0)
    gm.fill(gm.panel.form, title="the Lances")
    gm.press("Queue order")
    assert sorted(spot.units for _, spot in gm.view.armies) == [(1, 2), (3,), (4,)]


def test_a_condition_and_its_otherwise_are_given_by_clicking(gm):
    gm.open(at_war())
    gm.order("Alder", "Armies", "Muster Troops", "Muster infantry")
    gm.fill(gm.panel.plan.form, condition="If troops enter my land")
    gm.fill(gm.panel.plan.details, owner="Bensien")
    gm.press("Queue order")
    gm.order("Alder", "Holdings", "Rule law")
    gm.fill(gm.panel.plan.form, branch="Instead of: Muster infantry in Alder")
    gm.press("Queue order")
    rows = "\n".join(queue(gm))
    assert "If Bensien's troops enter my land: Muster infantry in Alder | 2 GB" in rows
    assert "Otherwise: Rule law in Alder" in rows
    assert "At worst it costs 2 GB, 3 RP" in rows
    gm.pick(gm.window.queue, "Muster")
    gm.key(Qt.Key.Key_Delete)
    assert not len(gm.world.orders)


def test_an_offer_is_built_term_by_term(gm):
    table = at_war()
    table.regent("Wirt", court=1)
    table.regent("Bensien", player="Bo")
    gm.open(table)
    gm.order("Cedar", "Diplomacy", "Make an Offer")
    for term in ("Peace", "They pay each turn"):
        gm.choose_from(gm.panel.adding, term)
    gm.set(gm.panel.form.editors["asks_for"].widget.findChildren(QAbstractSpinBox)[0], 2)
    gm.press("Queue order")
    gm.press("Resolve turn")
    (offer,) = agreements(gm.window.session.game)
    assert offer.describe(gm.window.session.game).endswith("keep the peace; Bensien pays Wirt 2 GB a turn")
