"""What stewards make of small set positions."""

import pytest
from tests.table import Table

from demesne.engine.stewards import give_orders, propose
from demesne.rules.common.diplomacy.clauses import Alliance
from demesne.rules.common.war.enemies import War, enemies

WIRT, BENSIEN, DUKE = 1, 2, 3


@pytest.fixture(params=["classic", "gold"])
def table(request):
    """Wirt has a steward and six infantry in Alder, beside Bensien's land."""
    table = Table(request.param)
    for name, lands in (("Wirt", "Alder Damson"), ("Bensien", "Birch Cedar"), ("Duke", "Ivy")):
        for land in lands.split():
            table.province(land, ruler=name, level=5 if name == "Wirt" else 2)
        table.regent(name, gold=20, **{"court": 1} if request.param == "classic" else {})
    table.regent("Wirt", steward="builder")
    raise_troops(table, "Wirt", "Alder", 6)
    table.game.accepts_proposals = True
    return table


def raise_troops(table, regent, province, count, type="infantry"):
    for _ in range(count):
        table.unit(regent, type, province)


def go_to_war(table, regent, enemy):
    table.order(regent, f"Declare war on {enemy}")
    table.play()
    assert War.all(table.game)


def rule(table, turns=None):
    """Gold's armies need a month each for the notice, the march and the battle."""
    for _ in range(turns or (3 if table.game.ruleset.id == "gold" else 1)):
        give_orders(table.game, [WIRT])
        table.play(battle=6)


def has_taken(table, name):
    return WIRT in (table.province(name).occupier, table.province(name).ruler)


def test_it_drives_out_an_invader(table):
    go_to_war(table, "Bensien", "Wirt")
    invader = table.unit("Bensien", "infantry", "Damson")
    rule(table)
    assert table.world.units[invader.id].province != table.province("Damson").id


def test_it_retakes_an_occupied_province(table):
    go_to_war(table, "Bensien", "Wirt")
    raise_troops(table, "Bensien", "Damson", 2)
    table.province("Damson", occupier="Bensien")
    rule(table)
    assert table.province("Damson").occupier is None


def test_it_does_not_throw_its_army_at_a_far_stronger_one(table):
    go_to_war(table, "Bensien", "Wirt")
    raise_troops(table, "Bensien", "Damson", 8, "knights")
    assert "invade" not in {one.order.action for one in propose(table.game, WIRT)}


def test_it_goes_to_war_for_an_ally(table):
    Alliance(regent=WIRT, partner=DUKE).save(table.game)
    go_to_war(table, "Bensien", "Duke")
    rule(table)
    assert enemies(table.game, WIRT) == {BENSIEN}
    assert has_taken(table, "Birch")


@pytest.mark.parametrize(
    ("terms", "answer", "reason"),
    [
        ("I pay 2 GB a turn", "accept", "It pays well."),
        ("they cede Damson", "decline", "No part of the domain is given up for so little."),
    ],
)
def test_it_answers_an_offer_with_a_reason(table, terms, answer, reason):
    table.regent("Wirt", player="Ann")
    table.order("Duke", f"Offer Wirt, {terms}")
    table.play()
    answers = [one for one in propose(table.game, WIRT) if one.order.action.startswith(("accept", "decline"))]
    assert [(one.text.split()[0].lower(), one.reason) for one in answers] == [(answer, reason)]


def test_it_buys_peace_when_it_is_losing(table):
    go_to_war(table, "Bensien", "Wirt")
    table.regent("Bensien", steward="warlord", gold=500)
    raise_troops(table, "Bensien", "Damson", 5, "knights")
    table.province("Damson", occupier="Bensien")
    rule(table, turns=1)
    assert not enemies(table.game, WIRT)
    assert table.province("Damson").ruler == BENSIEN


@pytest.mark.parametrize(
    ("temperament", "knights", "is_war"), [("warlord", 0, True), ("warlord", 4, False), ("builder", 0, False)]
)
def test_only_a_warlord_starts_a_war_and_only_one_that_can_be_won(table, temperament, knights, is_war):
    table.regent("Wirt", steward=temperament)
    table.regent("Bensien", gold=100)
    raise_troops(table, "Bensien", "Cedar", knights, "knights")
    rule(table)
    assert bool(enemies(table.game, WIRT)) == has_taken(table, "Birch") == is_war


def test_a_poor_sage_turns_regency_into_gold_and_blood():
    table = Table()
    table.regent(
        "Wirt", character_class="wizard", level=3, bloodline=20, gold=0, regency=400, spells="Alchemy"
    )
    table.hold("Wirt", "source", "Alder", 2)
    assert {"cast_spell", "raise_bloodline"} <= {one.order.action for one in propose(table.game, WIRT)}
