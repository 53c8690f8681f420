import pytest

from table import Table


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", level=6, ruler="Duke")
    table.hold("Wirt", "guild", "Alder", 3)
    table.hold("Bensien", "guild", "Alder", 2)
    return table


def test_ruling_a_guild_from_3_to_4_needs_14_and_costs_1_gb_and_4_rp(table):
    quote = table.quote("Wirt", "Rule guild in Alder")
    assert (quote.cost, quote.check.target, quote.chance) == ({"gold": 1, "regency": 4}, 14, 0.35)


@pytest.mark.parametrize(("roll", "level"), [(10, 3), (11, 4)])
def test_a_bid_lowers_the_target_and_is_paid_win_or_lose(table, roll, level):
    table.order("Wirt", "Rule guild in Alder, bid 3 RP")
    table.play("round", check=roll)
    assert table.holding("Wirt", "guild", "Alder").level == level
    assert (table.funds("Wirt"), table.funds("Wirt", "regency")) == (99, 93)


def test_a_full_province_refuses_another_level(table):
    table.province("Alder", level=5)
    assert "no free guild level" in table.refusal("Wirt", "Rule guild in Alder")


def test_rivals_count_only_once_they_take_a_side(table):
    table.order("Bensien", "Oppose Wirt's rule guild in Alder, bid 5 RP")
    assert table.quote("Wirt", "Rule guild in Alder").check.target == 14 + 2 + 5
    table.order("Duke", "Support Wirt in Alder, standing")
    table.order("Wirt", "Rule guild in Alder")
    table.play(check=15)
    assert "needed 15+" in table.log()
    assert table.ledger("Bensien", "Bid", "regency") == -5
    table.province("Alder", level=8)
    assert table.quote("Wirt", "Rule guild in Alder").check.target == 15 - 8


def test_a_bid_against_an_action_that_never_comes_is_kept(table):
    table.order("Bensien", "Oppose Wirt's rule guild in Alder, bid 5 RP")
    table.play()
    assert table.ledger("Bensien", "Bid", "regency") == 0


def test_the_rulers_province_helps_only_when_the_order_names_it(table):
    assert table.quote("Duke", "Create law holding in Alder").check.target == 10
    assert table.quote("Duke", "Create law holding in Alder, supported by my province").check.target == 4
    assert "cannot support" in table.refusal("Wirt", "Rule guild in Alder, supported by my guild")


def test_a_secret_holding_needs_20_and_costs_double(table):
    quote = table.quote("Wirt", "Create secret guild holding in Birch")
    assert (quote.cost, quote.check.target) == ({"gold": 2}, 20)
    table.order("Wirt", "Create secret guild holding in Birch")
    table.play(check=20)
    quote = table.quote("Wirt", "Rule guild in Birch")
    assert (quote.cost, quote.check.target, quote.chance) == ({"gold": 2, "regency": 2}, 21, 0.05)


@pytest.mark.parametrize(
    ("attacker", "owner", "target"), [("Wirt", "Bensien", 9), ("Bensien", "Wirt", 11), ("Duke", "Wirt", 7)]
)
def test_a_contest_sets_level_against_level(table, attacker, owner, target):
    quote = table.quote(attacker, f"Contest guild of {owner} in Alder")
    assert (quote.cost, quote.check.target) == ({"regency": 1}, target)


def test_a_contested_holding_earns_nothing_and_falls_to_a_second_contest(table):
    table.order("Wirt", "Contest guild of Bensien in Alder")
    table.play(check=9)
    assert table.holding("Bensien", "guild", "Alder").contested
    assert table.ledger("Bensien", "Guilds") == 0
    table.order("Wirt", "Contest guild of Bensien in Alder")
    table.play(check=9)
    assert table.holding("Bensien", "guild", "Alder") is None


@pytest.mark.parametrize(
    ("regent", "order"), [("Bensien", "Rule guild in Alder"), ("Wirt", "Relent on guild of Bensien in Alder")]
)
def test_a_contest_ends_by_ruling_or_relenting(table, regent, order):
    table.order("Wirt", "Contest guild of Bensien in Alder")
    table.play(check=19)
    table.order(regent, order)
    table.play(check=19)
    holding = table.holding("Bensien", "guild", "Alder")
    assert (holding.contested, holding.level) == (False, 2)


@pytest.mark.parametrize(
    ("bid", "roll", "change", "level"),
    [(0, 1, -1, 3), (4, 1, 0, 3), (20, 1, 0, 3), (4, 20, 1, 4), (3, 20, 0, 4)],
)
def test_naturals_are_automatic_and_critical_at_a_margin_of_10(table, bid, roll, change, level):
    table.order("Wirt", f"Rule guild in Alder, bid {bid} RP")
    table.play("round", check=roll)
    assert table.ledger("Wirt", "Critical", "regency") == change
    assert table.holding("Wirt", "guild", "Alder").level == level


def test_standing_support_waits_for_a_stake_in_the_province(table):
    table.hold("Duke", "guild", "Birch", 1)
    assert "neither rules Birch" in table.refusal("Wirt", "Support Duke in Birch")
    table.order("Wirt", "Support Duke in Birch, standing")
    table.play()
    assert table.quote("Duke", "Rule guild in Birch").check.target == 12
    table.hold("Wirt", "guild", "Birch", 2)
    assert table.quote("Duke", "Rule guild in Birch").check.target == 10
