from decimal import Decimal

import pytest

from table import Table

OPEN = "Trade route from Alder to Cedar"


@pytest.fixture
def table():
    table = Table()
    table.regent("Wirt", character_class="thief")
    table.province("Alder", ruler="Duke")
    table.province("Cedar", ruler="Bensien", terrain="forest", level=3)
    table.hold("Wirt", "guild", "Alder", 3)
    table.border("Alder", "Birch", road=True, river="moderate", bridge=True)
    table.border("Birch", "Cedar", road=True)
    return table


def test_the_guild_eases_the_roll_and_guilds_and_law_can_oppose(table):
    quote = table.quote("Wirt", OPEN)
    assert (quote.cost, quote.check.target) == ({"gold": 1, "regency": 1}, 7)
    table.hold("Duke", "law", "Alder", 2)
    table.order("Duke", "Oppose Wirt in Alder")
    assert table.quote("Wirt", OPEN).check.target == 9


def test_a_route_earns_the_average_level_pays_each_ruler_1_gb_and_gives_a_thief_regency(table):
    table.order("Wirt", OPEN)
    table.play(check=7, collection=0)
    assert table.funds("Wirt") == 100 - 1 + Decimal("3.5") - 2
    assert table.ledger("Duke", "Toll") == table.ledger("Bensien", "Toll") == 1
    assert table.ledger("Wirt", "Regency collected", "regency") == 3 + Decimal("3.5")


def test_the_ends_must_differ_in_terrain_or_race(table):
    table.province("Cedar", terrain="plains")
    assert "same terrain and race" in table.refusal("Wirt", OPEN)
    table.province("Cedar", race="Elf")
    assert table.quote("Wirt", OPEN).ok


@pytest.mark.parametrize(("level", "slots"), [(0, 0), (1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3)])
def test_slots_by_level(table, level, slots):
    table.province("Cedar", level=level)
    for _ in range(slots):
        assert table.quote("Wirt", OPEN).ok
        table.route("Duke", "Ivy", "Cedar")
    assert "no free slot" in table.refusal("Wirt", OPEN)


def test_a_missing_bridge_is_named_and_offered(table):
    table.border("Alder", "Birch", bridge=False)
    quote = table.quote("Wirt", OPEN)
    assert quote.refusals == ("No bridge crosses the river between Alder and Birch.",)
    assert [action.id for action in quote.suggestions] == ["build_bridge"]


@pytest.mark.parametrize("loss", ["bridge", "road", "guild"])
def test_a_route_stops_with_what_it_needs_and_resumes_with_it(table, loss):
    table.route("Wirt", "Alder", "Cedar")
    for working, gold in [(False, 0), (True, Decimal("3.5"))]:
        if loss == "guild":
            table.world.update(table.holding("Wirt", "guild", "Alder"), contested=not working)
        else:
            table.border("Alder", "Birch", **{loss: working})
        table.play()
        assert table.ledger("Wirt", "Trade route") == gold


def test_smuggling_costs_double_pays_no_toll_and_takes_a_slot(table):
    assert table.quote("Wirt", "Smuggling route from Alder to Cedar").cost == {"gold": 2, "regency": 2}
    table.order("Wirt", "Smuggling route from Alder to Cedar")
    table.play(check=7)
    assert (table.ledger("Wirt", "Trade route"), table.ledger("Wirt", "Toll")) == (Decimal("3.5"), 0)
    assert "no free slot" in table.refusal("Wirt", OPEN)
    table.hold("Duke", "law", "Alder", 4)
    [route] = table.world.routes
    assert f"no route {route.id}" in table.refusal("Duke", f"Suppress route {route.id}")


def test_a_route_by_water_earns_what_its_ships_can_carry(table):
    order = "Sea trade route from Alder to Cedar"
    assert "No sea or river" in table.refusal("Wirt", order)
    table.border("Birch", "Cedar", river="large")
    assert "idle ship" in table.refusal("Wirt", order)
    table.unit("Wirt", "caravel", "Alder")
    table.order("Wirt", order)
    table.play(check=7)
    assert table.ledger("Wirt", "Trade route") == 2
    table.unit("Wirt", "cog", "Cedar")
    table.order("Wirt", "Assign ship 2 to route 1")
    table.play()
    assert table.ledger("Wirt", "Trade route") == Decimal("3.5")
    table.order("Wirt", "Sail ship 1 to Birch")
    table.play()
    assert table.ledger("Wirt", "Trade route") == 3


def test_a_decree_needs_law_above_the_guild_and_no_trade_agreement(table):
    table.route("Wirt", "Alder", "Cedar")
    law = table.hold("Duke", "law", "Alder", 3)
    assert "above the level" in table.refusal("Duke", "Suppress trade route 1 by decree")
    table.world.update(law, level=4)
    with table.world.trial():
        table.order("Duke", "Suppress trade route 1 by decree")
        table.play()
        assert not table.world.routes
    table.order("Wirt", "Set court to 3", "Trade agreement with Duke")
    table.play(answers=[0])
    assert "protects it" in table.refusal("Duke", "Suppress trade route 1 by decree")
