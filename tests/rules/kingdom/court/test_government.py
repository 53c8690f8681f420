import pytest

from demesne.engine.accounts import outlook
from demesne.model import Answer
from demesne.rules.kingdom.land.works import Improvement

OTHER_HEXES = ("Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy")


def test_a_kingdom_starts_at_0(table):
    assert (table.attributes(), table.unrest()) == ([0, 0, 0], 0)


def test_the_control_dc_is_10_plus_hexes_and_districts(table):
    table.settle("Alder", districts=3)
    assert table.quote("Wirt", "Check stability").check.base == 10 + 2 + 3
    assert table.sheet()["Control DC"] == "15"


@pytest.mark.parametrize(
    ("role", "attributes"),
    [
        ("treasurer", [5, 0, 0]),
        ("magister", [7, 0, 0]),
        ("marshal", [5, 0, 0]),
        ("councillor", [0, 7, 0]),
        ("enforcer", [0, 2, 0]),
        ("consort", [0, 3, 0]),
        ("general", [0, 0, 7]),
        ("diplomat", [0, 0, 7]),
        ("high priest", [0, 0, 7]),
        ("warden", [0, 0, 3]),
        ("ruler", [0, 7, 0]),
        ("ruler for economy", [7, 0, 0]),
        ("spymaster for stability", [0, 0, 4]),
    ],
)
def test_a_role_adds_its_holders_best_ability_to_one_attribute(table, role, attributes):
    table.lieutenant(
        "Wirt", "Dan", strength=1, dexterity=2, constitution=3, intelligence=4, wisdom=5, charisma=7
    )
    table.order("Wirt", f"Appoint Dan as {role}")
    table.play()
    assert table.attributes() == attributes


def test_a_role_has_one_holder_and_most_cannot_choose(table):
    table.lieutenant("Wirt", "Dan", role="treasurer", wisdom=4)
    table.lieutenant("Wirt", "Eve", intelligence=1)
    assert "cannot serve Loyalty" in table.refusal("Wirt", "Appoint Eve as treasurer for loyalty")
    assert "does not serve Duke" in table.refusal("Duke", "Appoint Eve as treasurer")
    table.order("Wirt", "Appoint Eve as treasurer")
    table.play()
    assert table.sheet("Economy") == {"Eve as treasurer": "+1"}
    table.order("Wirt", "Dismiss Eve")
    table.play()
    assert table.sheet("Leaders")["Treasurer"] == "Vacant"


def test_vacancies_and_no_holidays_count_once_there_is_a_settlement(table):
    table.settle("Alder")
    assert table.attributes() == [-4 - 2 - 2 - 2, -4 - 2 - 2 - 1, -2 * 4]


@pytest.mark.parametrize(
    ("count", "cost", "bonus"), [(0, 0, -1), (1, 1, 1), (6, 2, 2), (12, 4, 3), (24, 8, 4)]
)
@pytest.mark.parametrize("aim", ["loyalty", "stability"])
def test_holidays_cost_each_month_and_raise_the_chosen_attribute(table, count, cost, bonus, aim):
    table.settle("Alder")
    table.order("Wirt", f"Hold {count} holidays a year for {aim}")
    table.play()
    assert table.points("Holidays") == 0
    table.play()
    assert table.points("Holidays") == -cost
    assert table.attributes()[1:] == [-8 + bonus * (aim == "loyalty"), -8 + bonus * (aim == "stability")]


@pytest.mark.parametrize(
    ("improvements", "districts", "overhead"),
    [((), 0, 0), (("watchtower",), 0, 1), (("watchtower",), 2, 3), (("farm",), 2, 2), (("farm",) * 3, 0, 0)],
)
def test_overhead_is_a_tenth_of_hexes_and_improvements_plus_districts(
    table, improvements, districts, overhead
):
    table.rule(*OTHER_HEXES)
    table.improve("Birch", *improvements)
    if districts:
        table.settle("Alder", districts=districts)
    table.play()
    assert table.points("Overhead") == -overhead


def test_edicts_cannot_spend_what_the_upkeep_will_take(table):
    table.settle("Alder", districts=2)
    table.regent("Wirt", build_points=3)
    assert "with 1 BP to spend" in table.refusal("Wirt", "Build farm in Birch")
    table.play("step")
    assert table.cost("Clear Birch") == 1


def test_unpaid_upkeep_adds_unrest(table):
    table.settle("Alder", districts=2)
    table.regent("Wirt", build_points=1)
    table.play(stability=1)
    assert (table.points("Overhead"), table.unrest()) == (-1, 2 + 1)


@pytest.mark.parametrize(("before", "roll", "after"), [(3, 12, 2), (3, 11, 4), (0, 20, 0)])
def test_the_stability_check_moves_unrest_by_1(table, before, roll, after):
    table.regent("Wirt", unrest=before)
    table.play(stability=roll)
    assert table.unrest() == after


@pytest.mark.parametrize(
    ("unrest", "penalty"), [(0, 0), (1, 0), (5, 0), (6, -1), (10, -1), (11, -2), (15, -2), (16, -4), (19, -4)]
)
def test_unrest_weighs_on_all_checks(table, unrest, penalty):
    table.regent("Wirt", unrest=unrest)
    assert table.attributes() == [penalty] * 3


@pytest.mark.parametrize(("unrest", "roll", "asks"), [(8, 1, False), (9, 1, True), (15, 20, False)])
def test_a_hex_is_at_stake_when_a_failure_leaves_unrest_at_10(table, unrest, roll, asks):
    table.regent("Wirt", unrest=unrest)
    table.play(stability=roll)
    assert (table.world.clock.ruling is not None) == asks


def test_the_gm_chooses_the_lost_hex_and_its_works_stay_there(table):
    table.settle("Alder")
    table.improve("Alder", "farm")
    table.regent("Wirt", unrest=9, capital="Alder")
    table.play(stability=1)
    ruling = table.world.clock.ruling
    assert (ruling.options, ruling.proposed) == (("Birch", "Alder (Alderton)"), 0)
    table.play(stability=1, answers=[1])
    assert (table.province("Alder").ruler, table.regent("Wirt").capital) == (None, None)
    assert (table.sheet()["Districts"], len(Improvement.all(table.game))) == ("0", 1)
    assert table.cost("Claim Alder") == 1


def test_at_20_unrest_the_leaders_are_deposed_and_government_stops_until_it_falls(table):
    table.rule("Cedar")
    table.lieutenant("Wirt", "Dan", role="ruler")
    table.regent("Wirt", unrest=19)
    table.play(stability=1, answers=[0, Answer(0, "A mob storms the hall.")])
    assert "deposed. A mob storms the hall." in table.log()
    assert (table.sheet("Leaders")["Ruler"], table.sheet()["Unrest"]) == ("Vacant", "20: anarchy")
    assert table.points("Taxes") == 0
    assert "anarchy" in table.refusal("Wirt", "Clear Birch")
    table.play(stability=20)
    assert table.unrest() == 19
    assert "anarchy in Wirt is over" in table.log()


def test_the_gm_may_end_anarchy_with_a_new_start(table):
    table.regent("Wirt", unrest=25)
    table.play(stability=20, answers=[1])
    assert table.unrest() == 10 - 1


@pytest.mark.parametrize(
    ("economy", "unrest", "roll", "tax"),
    [(0, 0, 4, 0), (0, 0, 5, 1), (6, 0, 18, 4), (6, 0, 19, 5), (6, 8, 19, 4), (-12, 0, 1, 0)],
)
def test_tax_is_a_fifth_of_the_economy_check(table, economy, unrest, roll, tax):
    table.regent("Wirt", economy=economy, unrest=unrest)
    table.play(stability=20, tax=roll)
    assert table.points("Taxes") == tax


def test_the_forecast_gives_the_mean_tax(table):
    table.improve("Birch", "quarry")
    table.regent("Wirt", holidays=6)
    forecast = {e.source: float(e.amount) for e in outlook(table.game, table.regent("Wirt"))}
    assert forecast == {"Taxes": (5 + 10 + 15 + 4) / 20, "Improvements and buildings": 1, "Holidays": -2}


def test_an_item_fetches_1_bp_for_each_1000_gp_once_the_edicts_are_over(table):
    table.regent("Wirt", build_points=0)
    table.order("Wirt", "Sell the Rod of Storms for 4500 gp")
    assert "with nothing to spend" in table.refusal("Wirt", "Clear Birch")
    table.play()
    assert (table.world.clock.phase, table.world.clock.ruling.proposed) == ("income", 4)
    table.play(answers=[4])
    assert table.points("Sale of the Rod of Storms") == 4
    table.play()
    assert table.points("Sale") == 0


def test_the_four_phases_run_in_order(table):
    table.order("Wirt", "Clear Birch")
    table.play()
    phases = [entry.phase for entry in table.records().log]
    assert phases == ["Upkeep", "Edicts", "Income", "Events"]


@pytest.mark.parametrize("value", ["12000 gp", "12,000gp", "12.000 gold pieces", "12 000 GP"])
def test_an_items_value_may_have_its_thousands_marked(table, value):
    assert table.order("Wirt", f"Sell +1 sword for {value}").args == {"item": "+1 sword", "value": 12000}
