from decimal import Decimal

import pytest

from demesne.campaign.founding import found
from demesne.geo.generate import generate_world
from demesne.rules.common.economy.income import LAW_CLAIMS, collection_dice, tax_dice
from demesne.rules.common.economy.upkeep import domain_charges, surplus
from table import NAMES, Table

TAXES = {
    "light": "0 d3-2 d3-1 d3 d4 d4+1 d6+1 d8+1 d10+1 d12+1 2d8",
    "moderate": "0 d3-1 d3 d4 d4+1 d6+1 d8+1 d10+1 d12+1 2d8 2d8+2",
    "severe": "d3-2 d3 d4 d4+1 d6+1 d8+1 d10+1 d12+1 2d8 2d8+2 2d10+2",
}
COLLECTIONS = {
    1: "d3-2",
    2: "d2-1 d2",
    3: "d2-1 d3 d4",
    4: "d2 d3 d4 d6",
    5: "d2 d3 d4 d6 d6",
    6: "d2 d3 2d2 2d3 2d3 2d4+1",
    8: "d3 d2+1 d4+1 d6+1 d6+1 2d4+2 2d4+2 2d4+2",
}


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("rate", TAXES)
def test_the_tax_table(table, rate):
    found = [str(tax_dice(table.game, table.province("Alder", level=n, tax=rate))) for n in range(11)]
    assert found == TAXES[rate].split()


@pytest.mark.parametrize("level", COLLECTIONS)
def test_the_table_of_guild_and_temple_income(table, level):
    found = [str(collection_dice(table.game.figures, level, held)) for held in range(1, level + 1)]
    assert found == COLLECTIONS[level].split()
    assert collection_dice(table.game.figures, level, 0) is None


def test_the_table_of_law_claims(table):
    found = {row: " ".join(map(str, cells.values())) for row, cells in table.game.figures[LAW_CLAIMS].items()}
    assert found == {
        "lower": "0 d4-3 d3-2 d2-1 d2-1",
        "equal": "0 d3-2 d2-1 d3-1 d4-1",
        "higher": "d4-3 d2-1 d3-1 d4-1 d3",
    }


def test_the_law_claims_from_what_others_collected_and_sources_earn_nothing(table):
    table.province("Alder", ruler="Duke")
    table.hold("Duke", "law", "Alder", 3)
    table.hold("Wirt", "guild", "Alder", 2)
    table.hold("Bensien", "source", "Alder", 1)
    table.play(tax=5, collection=3, claim=2)
    assert (table.ledger("Duke", "Taxes"), table.ledger("Duke", "Law claims")) == (5, 2)
    assert (table.funds("Wirt"), table.funds("Bensien")) == (101, 100)


def test_tax_never_falls_below_nothing(table):
    table.province("Alder", ruler="Duke", level=1, tax="light")
    table.play(tax=-1)
    assert table.funds("Duke") == 100


@pytest.mark.parametrize(
    ("calling", "regency"),
    [("fighter", 8), ("priest", 8), ("thief", 9), ("wizard", 5), ("ranger", "9.5"), ("paladin", 7)],
)
def test_regency_counts_provinces_and_the_holdings_of_the_class(table, calling, regency):
    table.regent("Duke", character_class=calling)
    table.province("Alder", ruler="Duke")
    for type, level in {"law": 4, "temple": 2, "guild": 3, "source": 1}.items():
        table.hold("Duke", type, "Alder", level)
    table.play()
    assert table.ledger("Duke", "Regency", "regency") == Decimal(regency)


def test_regency_stops_at_the_bloodline(table):
    table.regent("Duke", bloodline=3)
    table.province("Alder", ruler="Duke")
    table.play()
    assert table.funds("Duke", "regency") == 103


def test_the_published_domain_costs_15_gb_before_its_court(table):
    for name in NAMES[:7]:
        table.province(name, ruler="Duke")
        table.hold("Duke", "law", name, 2)
    table.province("Alder", castle=3)
    for type in [*["archers", "pikemen"] * 3, "infantry", "artillerists", "knights"]:
        table.unit("Duke", type, "Alder")
    table.play(tax=0)
    assert table.funds("Duke") == 85
    table.order("Duke", "Set court to 6")
    table.play(tax=0)
    assert table.funds("Duke") == 85 - 21


@pytest.mark.parametrize(
    ("count", "gold"), [(2, 0), (3, 1), (6, 1), (7, 2), (13, 3), (19, 4), (25, 5), (31, 7), (36, 7)]
)
def test_upkeep_by_the_count_of_holdings(table, count, gold):
    for type, name in [(t, n) for t in ("law", "guild", "temple", "source") for n in NAMES][:count]:
        table.hold("Duke", type, name, 0)
    table.play()
    assert table.ledger("Duke", "Domain upkeep") == -gold


def test_a_unit_that_goes_unpaid_twice_disbands(table):
    table.regent("Duke", gold=1)
    table.unit("Duke", "infantry", "Alder")
    table.unit("Duke", "knights", "Alder")
    table.play()
    assert [unit.unpaid for unit in table.world.units] == [False, True]
    table.play()
    assert [(unit.type, unit.unpaid) for unit in table.world.units] == [("infantry", True)]


@pytest.mark.parametrize(
    ("count", "gold"), [(41, 10), (50, 10), (51, 20), (76, 30), (100, 30), (101, 33), (120, 40)]
)
def test_upkeep_of_a_great_domain(table, count, gold):
    assert [charge.price for charge in domain_charges(table.game, table.regent("Duke"), count)] == [
        {"gold": gold}
    ]


def test_every_regent_of_a_generated_world_is_solvent():
    game, _ = found("Generated", "classic", 1, generate_world(60, 1), populated=True)
    assert min(surplus(game, regent) for regent in game.world.regents) >= 0
