from decimal import Decimal

import pytest

from demesne.engine import View
from demesne.engine.accounts import outlook
from table import Table


@pytest.fixture
def table():
    table = Table("ruins")
    table.regent("Wirt", bloodline=10, regency=0)
    return table


def earned(table):
    return tuple(table.ledger("Wirt", "holdings", resource) for resource in ("gold", "regency"))


@pytest.mark.parametrize(
    ("calling", "type", "gold", "regency"),
    [
        ("oracle", "trade", "0.2", "0"),
        ("cleric", "trade", "0.2", "0"),
        ("oracle", "temple", "0.2", "1"),
        ("cleric", "temple", "0.2", "1"),
        ("magus", "law", "0", "0.5"),
        ("wizard", "law", "0", "0.5"),
        ("rogue", "guild", "0.25", "1"),
        ("fighter/wizard", "law", "0", "1"),
    ],
)
def test_one_level_in_a_level_1_province_yields_by_class(table, calling, type, gold, regency):
    table.province("Alder", level=1)
    table.regent("Wirt", character_class=calling)
    table.hold("Wirt", type, "Alder", 1)
    table.play()
    assert earned(table) == (Decimal(gold), Decimal(regency))


@pytest.mark.parametrize(("prosperity", "gold"), [(0, "1.5"), (2, "1.8"), (-5, "0.75")])
def test_prosperity_adjusts_gold_but_not_regency(table, prosperity, gold):
    table.province("Alder", prosperity=prosperity)
    table.regent("Wirt", character_class="cleric")
    table.hold("Wirt", "temple", "Alder", 3)
    table.play()
    assert earned(table) == (Decimal(gold), 3)


def test_the_forecast_is_what_the_season_brings(table):
    table.regent("Wirt", bloodline=1)
    table.province("Alder", ruler="Wirt", prosperity=1)
    table.hold("Wirt", "manor", "Alder", 4)
    table.unit("Wirt", "infantry", "Alder")
    forecast = outlook(table.game, table.regent("Wirt"))
    table.play()
    change = 2 * Decimal("2.2") - Decimal("0.5") - 5 - 1
    assert table.regent("Wirt").treasury == {"gold": 100 + change, "regency": 5}
    assert [sum(e.amount for e in forecast if e.resource == r) for r in ("gold", "regency")] == [change, 5]


@pytest.mark.parametrize(("court", "gold"), list(enumerate([0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15])))
def test_court_upkeep(table, court, gold):
    table.regent("Wirt", court=court)
    table.play()
    assert table.ledger("Wirt", "Court") == -gold


@pytest.mark.parametrize(("levels", "gold"), [(5, 0), (6, 0.5), (10, 0.5), (11, 1), (20, 2), (39, 3)])
def test_domain_upkeep_counts_levels(table, levels, gold):
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", levels - 4)
    table.play()
    assert table.ledger("Wirt", "Domain upkeep") == -gold


@pytest.mark.parametrize(("points", "gold"), [(5, "1"), (1, "0.2"), (12, "2.4")])
def test_regency_converts_at_5_to_1(table, points, gold):
    table.order("Duke", f"Convert {points} RP")
    table.play("round")
    assert table.regent("Duke").treasury == {"gold": 100 + Decimal(gold), "regency": 100 - points}


@pytest.mark.parametrize(("roll", "growth"), [(18, 0), (19, 1)])
def test_ruling_a_province_adds_1_to_its_growth(table, roll, growth):
    table.province("Alder", ruler="Wirt")
    table.order("Wirt", "Rule province Alder")
    table.play(check=roll)
    assert (table.province("Alder").level, table.province("Alder").traits.get("growth", 0)) == (4, growth)


@pytest.mark.parametrize(
    ("prosperity", "growth", "level", "left"),
    [(2, 9, 4, 9), (3, 9, 5, 0), (0, 11, 5, 1), (-2, -7, 4, -7), (-3, -7, 3, 0)],
)
def test_growth_of_twice_the_level_changes_it(table, prosperity, growth, level, left):
    table.province("Alder", prosperity=prosperity, growth=growth)
    table.hold("Wirt", "law", "Alder", 4)
    table.play()
    assert (table.province("Alder").level, table.province("Alder").traits.get("growth", 0)) == (level, left)
    assert table.holding("Wirt", "law", "Alder").level == min(level, 4)


def test_players_see_a_provinces_growth(table):
    alder = table.province("Alder", growth=3)
    assert View(table.game, None).world.provinces[alder.id].traits == {"growth": 3}


def test_terrain_limits_growth(table):
    table.province("Alder", terrain="desert", level=3, ruler="Wirt", growth=50)
    assert "above level 3" in table.refusal("Wirt", "Rule province Alder")
    table.play()
    assert table.province("Alder").level == 3


def test_roads_bridges_and_troops_are_on_the_classic_figures(table):
    table.border("Alder", "Birch", river="moderate")
    table.hold("Wirt", "law", "Alder", 1)
    table.order(
        "Wirt",
        "Build road from Alder to Cedar",
        "Build bridge from Alder to Birch",
        "Muster 2 infantry in Alder",
    )
    table.play(building=6)
    assert [table.ledger("Wirt", what) for what in ("Road", "Bridge", "Muster", "Troops")] == [-6, -3, -4, -2]
    assert table.quote("Wirt", "Move unit 1 to Cedar").cost == {"gold": Decimal("0.1")}


def test_roads_that_a_house_rule_makes_free_still_find_their_way():
    table = Table("ruins", actions={"build_road": {"figures": {"gold_per_move_point": 0}}})
    ends = ("Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy")
    paths = [table.quote("Wirt", f"Build road from Alder to {end}").path for end in ends]
    assert [len(path) for path in paths] == [2, 3, 2, 3, 4, 3, 4, 5]
