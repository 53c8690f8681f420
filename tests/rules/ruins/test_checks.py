import pytest

from table import Table


@pytest.fixture
def table():
    table = Table("ruins")
    table.province("Alder", level=6, ruler="Duke")
    table.hold("Wirt", "guild", "Alder", 3)
    table.hold("Bensien", "guild", "Alder", 2)
    return table


def target(table, regent, order):
    quote = table.quote(regent, order)
    assert quote.ok, quote.refusals
    return quote.check.target


@pytest.mark.parametrize(
    ("regent", "order", "gold", "dc"),
    [
        ("Duke", "Rule province Alder", 1, 15 + 6),
        ("Wirt", "Rule guild in Alder", 4, 10 + 6 + 4),
        ("Wirt", "Contest guild of Bensien in Alder", 1, 10 + 6 + 2),
        ("Wirt", "Create manor holding in Alder", 1, 10 + 6),
        ("Wirt", "Agitate in Alder against the ruler", 1, 10 + 6),
    ],
)
def test_cost_and_dc(table, regent, order, gold, dc):
    quote = table.quote(regent, order)
    assert (quote.cost, quote.check.target) == ({"gold": gold}, dc)


@pytest.mark.parametrize(
    ("order", "bonus"),
    [
        ("Rule province Alder", 2 + 1),
        ("Rule law in Alder", 2 + 1),
        ("Create manor holding in Alder", 2 + 1),
        ("Contest guild of Bensien in Alder", 1),
        ("Agitate in Alder for the ruler", -2 + 1),
        ("Agitate in Alder against the ruler", -2 + 1),
    ],
)
def test_stability_always_helps_and_prosperity_depends_on_the_action(table, order, bonus):
    table.hold("Duke", "law", "Alder", 1)
    table.province("Alder", prosperity=2)
    table.regent("Duke", stability=1)
    assert table.quote("Duke", order).check.bonus == bonus


@pytest.mark.parametrize(("roll", "level"), [(14, 3), (15, 4)])
def test_the_published_example_needs_15_and_is_paid_win_or_lose(table, roll, level):
    table.province("Alder", prosperity=2)
    table.regent("Wirt", stability=1)
    table.hold("Duke", "law", "Alder", 3)
    table.order("Duke", "Support Wirt's rule guild in Alder")
    table.order("Wirt", "Rule guild in Alder")
    table.play("round", check=roll)
    assert table.holding("Wirt", "guild", "Alder").level == level
    assert table.funds("Wirt") == 96


@pytest.mark.parametrize(("law", "worth"), [(0, 0), (2, 0), (3, 2), (5, 2), (6, 4)])
def test_law_counts_by_its_share_and_only_once_declared(table, law, worth):
    table.hold("Duke", "law", "Alder", law)
    assert target(table, "Wirt", "Rule guild in Alder") == 20
    table.order("Duke", "Oppose Wirt in Alder")
    assert target(table, "Wirt", "Rule guild in Alder") == 20 + worth


@pytest.mark.parametrize(
    ("order", "worths"),
    [
        ("Rule province Alder", {"manor": 3, "guild": 3}),
        ("Agitate in Alder for the ruler", {"manor": 3, "temple": 3}),
        ("Create temple holding in Alder", {"law": 2, "temple": 3}),
        ("Create law holding in Alder", {"law": 3}),
        ("Create trade holding in Alder", {"law": 2, "guild": 2, "trade": 3}),
        ("Rule trade in Birch", {}),
        ("Contest guild of Bensien in Alder", {"law": 2, "guild": 3}),
    ],
)
@pytest.mark.parametrize("type", ["law", "manor", "temple", "guild", "trade", "source"])
def test_each_action_has_its_own_holdings_that_may_help(table, order, worths, type):
    table.world.remove(table.holding("Wirt", "guild", "Alder"))
    table.hold("Duke", "trade", "Birch", 1)
    table.hold("Wirt", type, "Alder", 3)
    table.order("Wirt", "Support Duke, standing")
    assert table.quote("Duke", order).check.bonus == worths.get(type, 0)


@pytest.mark.parametrize("order", ["Rule trade in Alder", "Contest trade of Bensien in Alder"])
def test_guilds_bear_on_ruling_and_contesting_trade(table, order):
    table.hold("Duke", "trade", "Alder", 1)
    table.hold("Bensien", "trade", "Alder", 1)
    table.order("Wirt", "Oppose Duke in Alder")
    assert table.quote("Duke", order).check.bonus == -2


def test_own_holdings_count_when_named_but_none_supports_itself(table):
    table.hold("Wirt", "law", "Alder", 6)
    assert target(table, "Wirt", "Rule guild in Alder") == 20
    assert target(table, "Wirt", "Rule guild in Alder, supported by my law, bid 3 RP") == 20 - 4 - 3
    assert "cannot support" in table.refusal("Wirt", "Rule guild in Alder, supported by my guild")


@pytest.mark.parametrize(("court", "dc"), [(0, 21), (5, 16), (10, 11)])
def test_the_court_adds_its_level_less_5(table, court, dc):
    table.order("Wirt", f"Set court to {court}")
    assert target(table, "Wirt", "Create law holding in Alder") == dc


def test_no_roll_is_automatic(table):
    assert table.quote("Duke", "Rule province Alder").chance == 0
    assert table.quote("Wirt", "Create law holding in Birch, bid 13 RP").chance == 1


@pytest.mark.parametrize("type", ["law", "manor", "temple", "guild", "trade"])
def test_a_types_levels_cannot_pass_the_provinces(table, type):
    table.hold("Wirt", type, "Birch", 3)
    assert table.quote("Wirt", f"Rule {type} in Birch").ok
    table.hold("Duke", type, "Birch", 1)
    assert "no free" in table.refusal("Wirt", f"Rule {type} in Birch")


def test_sources_are_capped_by_magic(table):
    table.hold("Wirt", "source", "Birch", 1)
    assert "no free" in table.refusal("Wirt", "Rule source in Birch")
    table.province("Birch", magic=2)
    assert table.quote("Wirt", "Rule source in Birch").ok


def test_a_new_holding_has_level_0(table):
    table.order("Wirt", "Create trade holding in Birch")
    table.play(check=14)
    assert table.holding("Wirt", "trade", "Birch").level == 0
    assert "already has" in table.refusal("Wirt", "Create trade holding in Birch")


def test_each_contest_takes_a_level_and_then_the_holding(table):
    table.order("Wirt", *["Contest guild of Bensien in Alder"] * 3)
    for level in (1, 0):
        table.play("round", check=20)
        assert table.holding("Bensien", "guild", "Alder").level == level
    table.play(check=16)
    assert table.holding("Bensien", "guild", "Alder") is None


@pytest.mark.parametrize(("margin", "steps"), [(-1, 0), (0, 1), (9, 1), (10, 2), (19, 2), (20, 3)])
@pytest.mark.parametrize(("side", "sign"), [("for", 1), ("against", -1)])
def test_agitation_moves_prosperity_by_its_margin(table, margin, steps, side, sign):
    bid = 16 if margin > 4 else 0
    table.order("Wirt", f"Agitate in Alder {side} the ruler" + ", bid 16 RP" * bool(bid))
    table.play(check=16 - bid + margin)
    assert table.province("Alder").prosperity == sign * steps


def test_prosperity_stops_at_the_end_of_its_scale(table):
    table.province("Alder", prosperity=4)
    table.order("Wirt", "Agitate in Alder for the ruler, bid 30 RP")
    table.play(check=20)
    assert table.province("Alder").prosperity == 5
    assert "no higher" in table.refusal("Wirt", "Agitate in Alder for the ruler")


def test_a_season_has_three_actions_or_one_ruling_of_a_province(table):
    table.order("Wirt", *(f"Create {type} holding in Birch" for type in ("law", "manor", "trade")))
    assert "No domain action" in table.refusal("Wirt", "Create guild holding in Birch")
    table.order("Duke", "Rule province Alder")
    assert "No domain action" in table.refusal("Duke", "Create law holding in Birch")
    assert table.quote("Duke", "Increase regency").ok
    table.province("Birch", ruler="Wirt")
    assert "3 rounds" in table.refusal("Wirt", "Rule province Birch")
