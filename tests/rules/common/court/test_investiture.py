import pytest

from demesne.engine import Spot
from table import Table


@pytest.fixture
def table():
    """Wirt is a priest who will officiate for Duke. Bensien rules Birch, with a guild and a unit there."""
    table = Table()
    table.regent("Wirt", character_class="priest", player="Lee")
    table.regent("Bensien", player="Kim", capital="Birch")
    table.province("Birch", ruler="Bensien", tax="light")
    table.hold("Bensien", "guild", "Birch", 3)
    table.unit("Bensien", "infantry", "Birch")
    table.order("Wirt", "Officiate for Duke")
    return table


def test_an_investiture_needs_a_priest_who_agrees(table):
    table.order("Bensien", "Agree to Duke's invest province in Birch")
    table.play()
    assert "Name the priest" in table.refusal("Duke", "Invest province Birch")
    assert "not a living priest" in table.refusal("Duke", "Invest province Birch, with Bensien officiating")
    table.order("Bensien", "Agree to Duke's invest province in Birch")
    table.order("Duke", "Invest province Birch, with Wirt officiating")
    table.play(check=20)
    assert "Offered to Wirt" in table.log()
    assert table.province("Birch").ruler == 2
    table.order("Wirt", "Accept Duke's offer")
    table.play()
    assert table.province("Birch").ruler == 3


@pytest.mark.parametrize(("agreed", "ruler"), [("Birch", 3), ("Cedar", 2)])
def test_a_province_is_given_only_by_agreement_and_costs_the_priest_nothing(table, agreed, ruler):
    table.order("Bensien", f"Agree to Duke's invest province in {agreed}")
    table.order("Duke", "Invest province Birch")
    table.play(check=2)
    assert (table.province("Birch").ruler, table.funds("Wirt"), table.funds("Wirt", "regency")) == (
        ruler,
        100,
        100,
    )


def test_a_willing_holding_needs_2_and_joins_the_new_owners(table):
    table.hold("Duke", "guild", "Birch", 1)
    table.order("Bensien", "Agree to Duke's invest holding in Birch")
    quote = table.quote("Duke", "Invest guild of Bensien in Birch")
    assert (quote.check.target, quote.chance) == (2, 0.95)
    table.order("Duke", "Invest guild of Bensien in Birch")
    table.play(check=2)
    assert [(holding.regent, holding.level) for holding in table.world.holdings] == [(3, 4)]


def test_an_unwilling_holding_must_be_contested_and_needs_10_plus_its_level(table):
    order = "Invest guild of Bensien in Birch"
    assert "It is an offer" in table.quote("Duke", order).notes[0]
    table.world.update(table.holding("Bensien", "guild", "Birch"), contested=True, contested_by=3)
    quote = table.quote("Duke", order)
    assert (quote.cost, quote.check.target) == ({"gold": 1, "regency": 3}, 13)
    table.order("Bensien", "Oppose Duke's invest guild in Birch, bid 4 RP")
    table.order("Duke", f"{order}, bid 1 RP")
    table.play(check=16)
    assert "needed 16+" in table.log()
    assert not table.holding("Duke", "guild", "Birch").contested


def test_unruled_land_is_claimed_by_one_who_is_there(table):
    assert "troops or a holding" in table.refusal("Duke", "Invest province Elm")
    table.unit("Duke", "infantry", "Elm")
    assert table.quote("Duke", "Invest province Elm").check.target == 14


def owners(table):
    world = table.world
    return {table.province("Birch").ruler, *(row.regent for row in (*world.holdings, *world.units))}


def test_a_coronation_passes_the_whole_domain_and_its_gold(table):
    table.order("Bensien", "Agree to Duke's coronation")
    table.order("Duke", "Coronation as successor to Bensien")
    table.play("round", check=2)
    assert (owners(table), table.funds("Duke"), table.funds("Bensien")) == ({3}, 199, 0)


def test_a_blooded_lieutenant_given_land_becomes_a_vassal_regent(table):
    table.province("Alder", ruler="Duke")
    table.lieutenant("Duke", "Eve")
    table.lieutenant("Duke", "Dan", bloodline=9, character_class="ranger")
    assert "not blooded" in table.refusal("Duke", "Invest Eve with Alder")
    table.order("Duke", "Name Dan as heir", "Invest Dan with Alder")
    table.play(check=2)
    dan = table.regent("Dan")
    assert (dan.bloodline, dan.character_class, dan.liege, table.province("Alder").ruler) == (
        9,
        "ranger",
        3,
        dan.id,
    )
    assert (len(table.world.characters), [effect.kind for effect in table.world.effects]) == (1, ["fealty"])


def die(table, heir=""):
    if heir:
        table.order("Bensien", f"Name {heir} as heir")
    table.play()
    table.regent("Bensien", dead=True)
    why = (
        "with nothing to spend" if heir == "Dan" else "is dead"
    )  # An heir gives orders, without the regency.
    assert why in table.refusal("Bensien", "Rule guild in Birch")
    table.play("round")


def test_a_lieutenant_heir_takes_the_regents_place_but_not_the_regency(table):
    table.lieutenant("Bensien", "Dan", level=4)
    die(table, "Dan")
    dan = table.regent("Dan")
    assert (dan.id, dan.level, table.funds("Dan", "regency"), owners(table)) == (2, 4, 0, {2})
    assert table.quote("Dan", "Set court to 1").ok


def test_a_regent_heir_gains_the_domain(table):
    die(table, "Duke")
    assert owners(table) == {3}


def test_without_an_heir_the_domain_decays_for_four_turns_and_falls_apart(table):
    die(table)
    assert table.province("Birch").loyalty == 1
    for _ in range(4):
        assert owners(table) == {2}
        table.play()
    table.play("round")
    assert (owners(table), len(table.world.effects)) == ({None}, 0)


def test_a_vacant_domain_can_be_claimed_by_coronation(table):
    die(table)
    table.order("Wirt", "Coronation as successor to Bensien")
    table.play(check=11)
    assert (owners(table), len(table.world.effects)) == ({1}, 0)


def test_the_map_offers_an_investiture_with_a_priest_already_chosen(table):
    (args,) = table.game.actions["invest_province"].offers(table.game, 3, Spot(2))
    assert args == {"province": 2, "priest": 1}
