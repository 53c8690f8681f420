import pytest

from table import NAMES, Table


@pytest.fixture
def table():
    """Duke rules the top two rows and Bensien the last. Wirt has guilds everywhere."""
    table = Table()
    for index, name in enumerate(NAMES):
        table.province(name, ruler="Duke" if index < 6 else "Bensien", level=7)
        table.hold("Wirt", "guild", name, 1)
    table.hold("Wirt", "law", "Alder", 1)
    return table


def rounds(table, *orders):
    return [table.order("Wirt", f"{order}, as a realm action").round for order in orders]


def test_a_regent_has_three_actions_and_any_number_of_free_ones(table):
    table.order("Wirt", *(f"Rule guild in {name}" for name in NAMES[:3]), *["Grant 1 GB to Duke"] * 5)
    assert "No domain action is left" in table.refusal("Wirt", "Rule guild in Elm")
    assert "No domain action is left" in table.refusal("Wirt", "Adventure: a quest")


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        (["guild in Alder", "guild in Birch", "guild in Fir"], [1, 1, 1]),
        (["guild in Alder", "law in Alder"], [1, 1]),
        (["guild in Alder", "guild in Ivy"], [1, 2]),
        (["guild in Birch", "law in Alder"], [1, 2]),
        (["guild in Alder", "law in Alder", "guild in Birch"], [1, 1, 2]),
        (["guild in Alder", "guild in Alder"], [1, 2]),
    ],
)
def test_a_realm_action_covers_one_type_in_one_realm_or_one_province(table, targets, expected):
    assert rounds(table, *(f"Rule {target}" for target in targets)) == expected


@pytest.fixture
def roads(table):
    for index, name in enumerate(NAMES):
        table.province(name, race=name)
        if index < 6:
            table.border(name, NAMES[index + 3], road=True)
    return table


def test_a_realm_action_opens_four_routes_from_one_realm(roads):
    routes = [f"Trade route from {NAMES[index]} to {NAMES[index + 3]}" for index in range(5)]
    assert rounds(roads, *routes, "Trade route from Ivy to Fir") == [1, 1, 1, 1, 2, 3]


def test_a_realm_action_takes_one_smuggling_route_and_one_kind(roads):
    roads.unit("Wirt", "cog", "Hazel")
    smuggling = "Smuggling route from Gorse to Damson", "Smuggling route from Ivy to Fir"
    assert rounds(roads, *smuggling, "Sea trade route from Hazel to Ivy") == [1, 2, 3]


@pytest.fixture
def staff(table):
    for name in ("Dan", "Eve"):
        table.lieutenant("Wirt", name)
    return table


def test_lieutenants_share_one_domain_action_a_turn(staff):
    assert staff.order("Wirt", "Rule guild in Alder", "Rule guild in Birch, by Dan").round == 1
    assert not staff.quote("Wirt", "Rule guild in Cedar, by Eve").ok


def test_each_lieutenant_has_a_character_action_in_every_round_not_spent_on_the_domain(staff):
    staff.order("Wirt", "Rule guild in Birch, by Dan")
    assert [staff.order("Wirt", "Adventure: a quest, by Dan").round for _ in range(2)] == [2, 3]
    assert [staff.order("Wirt", "Adventure: a quest, by Eve").round for _ in range(3)] == [1, 2, 3]


def test_a_character_action_that_costs_regency_uses_the_lieutenants_domain_action(staff):
    staff.order("Wirt", "Adventure: a quest, costing 1 RP, by Dan")
    assert not staff.quote("Wirt", "Rule guild in Cedar, by Eve").ok


@pytest.mark.parametrize(
    ("regent", "order", "reason"),
    [
        ("Wirt", "Rule guild in Alder, by Dan, bid 1 RP", "No regency"),
        ("Wirt", "Rule guild in Alder, by Dan, as a realm action", "cannot take a realm action"),
        ("Wirt", "Seek lieutenant named Orla, by Dan", "regent alone"),
        ("Wirt", "Train Law, by Dan", "regent alone"),
        ("Wirt", "Declare war on Duke, as a realm action", "cannot be a realm action"),
        ("Duke", "Create law holding in Birch, by Dan", "nor one of their lieutenants"),
    ],
)
def test_the_limits_on_lieutenants_and_realm_actions(staff, regent, order, reason):
    assert reason in staff.refusal(regent, order)
