import pytest

from demesne.engine import ActiveEffect, View
from demesne.model import UNKNOWN
from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Duke")
    table.hold("Bensien", "temple", "Alder", 2)
    table.hold("Wirt", "guild", "Alder", 3, secret=True)
    table.route("Bensien", "Cedar", "Alder")
    table.route("Wirt", "Alder", "Ivy", secret=True)
    return table


def view(table, regent):
    return View(table.game, regent and table.regent(regent).id)


def reports(table, regent):
    known = view(table, regent)
    return " ".join(effect.describe(known) for effect in ActiveEffect.all(known))


@pytest.mark.parametrize(
    ("roll", "bid", "depth"),
    [(9, "", 1), (10, "", 2), (19, "", 2), (20, "", 3), (15, ", bid 3 GB and 2 RP", 3)],
)
def test_spies_always_find_holdings_routes_on_10_and_secrets_on_20(table, roll, bid, depth):
    assert table.quote("Duke", "Spy on province Alder").cost == {"gold": 1}
    table.order("Duke", f"Spy on province Alder{bid}")
    table.play(check=roll)
    found = [
        fact in reports(table, "Duke")
        for fact in ("temple 2", "trade route Cedar to Alder", "secret guild", "smuggling")
    ]
    assert found == [True, depth >= 2, depth >= 3, depth >= 3]
    assert not reports(table, "Bensien")


def test_spies_count_a_provinces_troops_under_the_flag_that_they_show(table):
    table.game.set_traits(table.unit("Wirt", "archers", "Alder"), flag=table.regent("Bensien").id)
    table.order("Duke", "Spy on province Alder")
    table.play(check=2)
    assert "Bensien has 1 archers there" in reports(table, "Duke")


def test_a_discovery_gives_a_holdings_owner_but_not_its_level_nor_a_smugglers_name(table):
    assert "no known guild" in table.refusal("Duke", "Contest guild of Wirt in Alder")
    table.order("Duke", "Spy on province Alder")
    table.play(check=20)
    known = view(table, "Duke").world
    assert [(h.regent, h.level) for h in known.holdings if h.secret] == [(1, 0)]
    assert [route.id for route in known.routes] == [1]
    assert table.quote("Duke", "Contest guild of Wirt in Alder").ok
    assert not [holding for holding in view(table, "Bensien").world.holdings if holding.secret]


def test_espionage_needs_20_costs_1_gb_and_takes_gold_or_regency(table):
    quote = table.quote("Wirt", "Spy on Duke, bid 2 GB and 3 RP")
    assert (quote.cost, quote.check.target) == ({"gold": 3, "regency": 3}, 15)
    table.order("Wirt", "Spy on Duke")
    table.play(check=20)
    assert "treasury holds 100 GB" in reports(table, "Wirt")


def test_intrigue_troubles_its_victim_without_naming_the_spy(table):
    table.order("Wirt", "Espionage against Duke for intrigue")
    table.play("round", check=20)
    assert reports(table, "Duke") == "Intrigue in Alder"
    assert not [entry for entry in view(table, "Duke").world.log if "Espionage" in entry.text]


def test_any_other_plot_is_put_to_the_gm(table):
    table.order("Wirt", "Espionage against Duke: forge a will")
    table.play(check=20)
    assert "forge a will" in table.world.clock.ruling.question


def test_a_false_flag_fools_all_but_its_owner_and_leaves_the_other_regent_guessing(table):
    table.unit("Wirt", "infantry", "Alder")
    table.order("Wirt", "Flag unit 1 as Bensien")
    table.play()
    seen = [view(table, who).world.units[1].regent for who in ("Wirt", "Bensien", "Duke", None)]
    assert seen == [1, UNKNOWN, 2, 2]
    table.order("Wirt", "Flag unit 1 as Wirt")
    table.play()
    assert view(table, None).world.units[1].regent == 1


def test_an_observant_ruler_can_tell_that_a_slot_is_taken(table):
    known = view(table, "Duke")
    (sheet,) = known.ruleset.province_sheets(known, known.world.provinces[1])
    assert (len(known.world.routes), sheet.rows) == (1, [("Free route slots", "0 of 2")])


def test_relenting_cannot_be_used_to_find_a_secret_holding(table):
    hidden, absent = (
        table.refusal("Duke", f"Relent on {type} of Wirt in Alder") for type in ("guild", "law")
    )
    assert hidden == absent == "Duke is not contesting that holding."


def test_spies_learn_only_that_there_is_smuggling_which_is_enough_to_suppress_it(table):
    table.hold("Duke", "law", "Alder", 4)
    table.order("Duke", "Spy on province Alder")
    assert "knows of no smuggling" in table.refusal("Bensien", "Suppress smuggling in Alder")
    table.play(check=20)
    assert "smuggling route" in reports(table, "Duke")
    assert "route 2" not in reports(table, "Duke")
    table.order("Duke", "Suppress smuggling in Alder")
    table.play("round")
    assert [route.secret for route in table.world.routes] == [False]
    heard = {who: " ".join(entry.text for entry in view(table, who).world.log) for who in ("Duke", "Wirt")}
    assert "Ivy" not in heard["Duke"]
    assert "Alder to Ivy is lost: Duke has closed it" in heard["Wirt"]
