import pytest


@pytest.mark.parametrize(
    ("regent", "order", "expected"),
    [
        ("Wirt", "Create law holding in Birch", (1, 0, 10)),
        ("Duke", "Create law holding in Alder, supported by my province, bid 1 RP", (1, 1, 3)),
        ("Wirt", "Rule guild in Alder", (1, 4, 14)),
        ("Wirt", "Rule guild in Alder, bid 2 GB and 3 RP", (3, 7, 9)),
        ("Wirt", "Contest guild of Bensien in Alder", (0, 1, 9)),
        ("Bensien", "Contest guild of Wirt in Alder, bid 2 RP", (0, 3, 9)),
        ("Duke", "Rule province Alder", (7, 7, 17)),
        ("Duke", "Create province Birch", (1, 0, 10)),
        ("Duke", "Create province Ivy, bid 4 RP", (3, 4, 6)),
        ("Wirt", "Agitate in Alder against the ruler", (1, 1, 13)),
        ("Duke", "Agitate in Alder for the ruler, bid 2 GB", (3, 1, 14)),
        ("Wirt", "Disband guild in Alder", (0, 0, 20)),
        ("Wirt", "Relocate capital to Alder", (1, 0, None)),
    ],
)
def test_prices_and_difficulties(terms, regent, order, expected):
    assert terms(regent, order) == expected


def test_naturals_are_not_automatic(table):
    assert table.quote("Wirt", "Rule guild in Alder, bid 13 RP").chance == 1
    table.order("Bensien", "Oppose Wirt's rule guild in Alder, bid 5 RP")
    assert table.quote("Wirt", "Rule guild in Alder").chance == 0


def test_a_contest_takes_only_regency_and_a_working_holding_of_the_type(table):
    assert "Only RP" in table.refusal("Wirt", "Contest guild of Bensien in Alder, bid 2 gold")
    assert "no guild holding" in table.refusal("Duke", "Contest guild of Bensien in Alder")


def test_a_contested_holding_neither_acts_sways_nor_earns_and_falls_to_a_second_contest(table, terms):
    table.order("Bensien", "Oppose Wirt in Alder, standing")
    table.order("Wirt", "Contest guild of Bensien in Alder")
    table.play(check=9)
    assert table.ledger("Bensien", "Guilds") == 0
    assert terms("Wirt", "Rule guild in Alder")[2] == 14
    assert "is contested" in table.refusal("Bensien", "Contest guild of Wirt in Alder")
    table.order("Wirt", "Contest guild of Bensien in Alder")
    table.play(check=9)
    assert table.holding("Bensien", "guild", "Alder") is None


@pytest.mark.parametrize(("roll", "next_target"), [(13, 14), (14, 15)])
def test_a_holding_is_ruled_once_a_turn(table, roll, next_target):
    table.province("Alder", level=9)
    table.order("Wirt", "Rule guild in Alder")
    assert "once a turn" in table.refusal("Wirt", "Rule guild in Alder, specialising in glass")
    table.play("round", check=roll)
    assert "once a turn" in table.refusal("Wirt", "Rule guild in Alder")
    table.play()
    assert table.quote("Wirt", "Rule guild in Alder").check.target == next_target


def test_other_holdings_sway_agitation_but_sources_do_not(table, terms):
    table.hold("Duke", "law", "Alder", 4)
    table.hold("Duke", "source", "Alder", 1)
    table.hold("Wirt", "temple", "Alder", 2)
    table.order("Duke", "Oppose Wirt in Alder")
    assert terms("Wirt", "Agitate in Alder against the ruler, supported by my temple")[2] == 13 + 4 - 2


def test_loyalty_moves_a_point_a_season_under_severe_tax(table):
    table.province("Alder", tax="severe")
    table.play()
    assert "Loyalty in Alder is now 9, owing to severe tax." in table.log()


def test_a_province_is_contested_only_when_disloyal_and_lawless(table, terms):
    assert "above 5" in table.refusal("Wirt", "Contest province Alder")
    table.province("Alder", loyalty=5)
    law = table.hold("Duke", "law", "Alder", 0)
    assert terms("Wirt", "Contest province Alder") == (0, 1, 13)
    table.world.update(law, level=1)
    assert "law holding of level 1" in table.refusal("Wirt", "Contest province Alder")


@pytest.fixture
def contested(table):
    table.province("Alder", loyalty=5, tax="light")
    table.order("Wirt", "Contest province Alder")
    table.play(check=13)
    return table


def test_a_contested_province_yields_nothing_and_its_contester_can_invest_it(contested):
    assert (contested.ledger("Duke", "Taxes"), contested.ledger("Duke", "collected", "regency")) == (0, 0)
    contested.regent("Duke", player="Ann")
    contested.regent("Wirt", character_class="paladin")
    contested.order("Wirt", "Invest province Alder")
    contested.play(check=16)
    assert contested.province("Alder").ruler == contested.regent("Wirt").id
    assert contested.ledger("Wirt", "Taxes") > 0


@pytest.mark.parametrize(
    "relief",
    [
        lambda table: table.order("Wirt", "Relent on province Alder"),
        lambda table: table.province("Alder", loyalty=6),
        lambda table: table.hold("Duke", "law", "Alder", 1),
    ],
)
def test_three_ways_end_the_contest_of_a_province(contested, relief):
    relief(contested)
    contested.play(tax=3)
    assert (contested.ledger("Duke", "Taxes"), contested.world.effects.by("kind", "province_contest")) == (
        3,
        [],
    )


@pytest.mark.parametrize(("court", "price"), [(0, 1), (4, 0.5), (8, 0)])
def test_a_decree_is_cheaper_at_a_grander_court(table, terms, court, price):
    table.regent("Duke", court=court)
    for order in ("Set tax to light in Alder", "Set court to 2", "Decree: be merry", "Seize assets in Alder"):
        assert terms("Duke", order) == (price, 0, None)


def test_a_decree_that_the_gm_has_ignored_counts_as_failed(table):
    table.order("Duke", "Decree: be merry")
    table.play(answers=[1])
    assert [order.status for order in table.records().orders] == ["failed"]


def test_an_event_is_answered_against_a_dc(table):
    table.order("Duke", "Decree: new tolls, causing trade matter for Wirt in Alder")
    table.play(answers=[0])
    assert table.quote("Wirt", "Answer trade matter in Alder").check.describe_base() == "DC 8"
