import pytest

from demesne.engine import View
from demesne.engine.accounts import outlook
from demesne.engine.records import known_value


def test_the_rival_guilds_contest_at_55_and_45_percent_for_a_gold_a_level(rivals):
    wirt = rivals.quote("Wirt", "Contest guild of Bensien in Alder")
    bensien = rivals.quote("Bensien", "Contest guild of Wirt in Alder")
    assert (wirt.chance, wirt.cost, wirt.check.target) == (0.55, {"gold": 2}, None)
    assert (bensien.chance, bensien.cost) == (0.45, {"gold": 3})


def test_each_gold_is_worth_five_percent_either_way(rivals):
    rivals.order("Bensien", "Oppose Wirt's contest in Alder, bid 1 gold")
    quote = rivals.quote("Wirt", "Contest guild of Bensien in Alder, bid 2 GB")
    assert (quote.chance, quote.cost) == (0.60, {"gold": 4})


def levels_seen(table, viewer):
    view = View(table.game, viewer)
    return [known_value(view, holding, "level") for holding in view.world.holdings]


def test_an_unknown_level_costs_ten_until_it_is_spied_on(rivals):
    rivals.province("Alder", ruler=None)
    assert rivals.quote("Duke", "Contest guild of Wirt in Alder").cost == {"gold": 10}
    assert levels_seen(rivals, 3) == [None, None]
    rivals.order("Duke", "Spy on Alder")
    rivals.play(check=50)
    assert rivals.quote("Duke", "Contest guild of Wirt in Alder").cost == {"gold": 3}
    assert levels_seen(rivals, 3) == [3, 2]
    assert levels_seen(rivals, None) == [None, None]


def test_a_contested_holding_earns_nothing_and_a_second_contest_destroys_it(rivals):
    rivals.order("Wirt", "Contest guild of Bensien in Alder")
    rivals.play(check=55)
    assert rivals.holding("Bensien", "guild", "Alder").contested
    rivals.order("Wirt", "Contest guild of Bensien in Alder")
    rivals.play(check=55)
    assert rivals.ledger("Bensien", "Guilds") == 0
    assert rivals.holding("Bensien", "guild", "Alder") is None


@pytest.mark.parametrize("guarded", [False, True])
def test_level_one_falls_to_one_contest_unless_its_owner_has_troops(rivals, guarded):
    rivals.hold("Duke", "guild", "Alder", 1)
    if guarded:
        rivals.unit("Duke", "infantry", "Alder")
    rivals.order("Wirt", "Contest guild of Duke in Alder")
    rivals.play(check=1)
    assert (rivals.holding("Duke", "guild", "Alder") is not None) == guarded


@pytest.mark.parametrize(
    ("regent", "order"),
    [
        ("Bensien", "Rule guild in Alder"),
        ("Wirt", "Relent on guild of Bensien in Alder"),
        ("Wirt", "Disband guild in Alder"),
    ],
)
def test_three_ways_for_a_contest_to_end(rivals, regent, order):
    rivals.order("Wirt", "Contest guild of Bensien in Alder")
    rivals.play(check=1)
    rivals.order(regent, order)
    rivals.play(check=1)
    guild = rivals.holding("Bensien", "guild", "Alder")
    assert (guild.contested, guild.level) == (False, 2)


@pytest.mark.parametrize(("roll", "level"), [(50, 4), (51, 3)])
def test_ruling_a_guild_from_3_to_4_costs_5_gold_at_50_percent(rivals, roll, level):
    rivals.order("Wirt", "Rule guild in Alder")
    rivals.play(check=roll)
    assert rivals.holding("Wirt", "guild", "Alder").level == level
    assert rivals.ledger("Wirt", "Rule guild") == -5


def test_other_holdings_count_five_percent_a_level_once_they_take_a_side(rivals):
    rivals.hold("Duke", "law", "Alder", 4)
    assert rivals.quote("Wirt", "Rule guild in Alder").chance == 0.5
    rivals.order("Bensien", "Oppose Wirt's rule guild in Alder")
    assert rivals.quote("Wirt", "Rule guild in Alder").chance == 0.4
    rivals.order("Duke", "Support Wirt in Alder, standing")
    assert rivals.quote("Wirt", "Rule guild in Alder").chance == 0.6
    assert "cannot support" in rivals.refusal("Wirt", "Rule guild in Alder, supported by my guild")


def test_a_holding_is_ruled_once_a_turn(rivals):
    rivals.lieutenant("Wirt", "Dan")
    rivals.order("Wirt", "Rule guild in Alder")
    assert "only once a turn" in rivals.refusal("Wirt", "Rule guild in Alder, by Dan")


def test_each_type_can_total_ten_levels_whatever_the_province(rivals):
    rivals.province("Alder", level=1)
    rivals.hold("Duke", "guild", "Alder", 4)
    rivals.order("Wirt", "Rule guild in Alder")
    rivals.play(check=1)
    assert "no vacant guild level" in rivals.refusal("Wirt", "Rule guild in Alder")


def test_a_new_holding_costs_one_gold_and_starts_at_level_one(rivals):
    rivals.order("Bensien", "Oppose Duke in Alder, bid 1 gold")
    quote = rivals.quote("Duke", "Create law holding in Alder")
    assert (quote.cost, quote.chance) == ({"gold": 1}, 0.35)
    rivals.order("Duke", "Create law holding in Alder")
    rivals.play(check=35)
    assert rivals.holding("Duke", "law", "Alder").level == 1
    assert rivals.ledger("Bensien", "Bid") == -1


def test_agitation_costs_one_gold_and_moves_loyalty_one_step_at_any_margin(rivals):
    quote = rivals.quote("Wirt", "Agitate in Alder against the ruler")
    assert (quote.cost, quote.chance) == ({"gold": 1}, 0.5)
    rivals.order("Wirt", "Agitate in Alder against the ruler")
    rivals.play(check=1)
    assert rivals.province("Alder").loyalty == 1


def test_a_holding_above_its_province_earns_on_its_own_row(bare):
    bare.province("Birch", level=1)
    bare.hold("Wirt", "guild", "Birch", 6)
    forecast = {line.source: line.amount for line in outlook(bare.game, bare.regent("Wirt"))}
    assert forecast["Guilds"] == pytest.approx(6)  # 2d4+1


class TestPeacefulContest:
    @pytest.fixture
    def table(self, rivals):
        rivals.hold("Duke", "law", "Alder", 1)
        rivals.order("Wirt", "Contest province Alder")
        rivals.play(check=60)
        return rivals

    def test_two_successes_change_the_ruler(self, table):
        assert table.province("Alder").ruler == table.regent("Duke").id
        table.order("Wirt", "Contest province Alder")
        table.play(check=60)
        assert table.ledger("Duke", "Taxes") == 0
        assert table.province("Alder").ruler == table.regent("Wirt").id

    def test_troops_that_arrive_later_in_the_turn_defeat_it(self, table):
        unit = table.unit("Duke", "infantry", "Birch")
        table.order("Wirt", "Contest province Alder")
        table.order("Duke", f"Move unit {unit.id} to Alder")
        table.play(check=1, initiative=[10, 5, 1])
        assert table.province("Alder").ruler == table.regent("Duke").id
        assert "contest for Alder fails" in table.log()

    def test_a_second_holding_of_the_rulers_bars_it(self, table):
        table.hold("Duke", "temple", "Alder", 1)
        assert "single holding of level 1" in table.refusal("Wirt", "Contest province Alder")


def test_a_stranger_does_not_read_the_levels_that_opposed_them(rivals):
    rivals.province("Alder", ruler=None)
    rivals.order("Bensien", "Oppose Duke in Alder")
    rivals.order("Duke", "Contest guild of Wirt in Alder")
    rivals.play(check=100)
    entry = next(entry for entry in rivals.records().log if entry.text.startswith("Contest"))
    assert entry.secrets == ("-15 the defending guild", "-10 Bensien's guild opposes")


def test_loyalty_drifts_each_season_and_a_rebellious_province_pays_no_tax(bare):
    bare.province("Birch", ruler="Duke", tax="severe", loyalty="poor")
    taxes = []
    for _ in range(4):
        bare.play(tax=5)
        taxes.append(bare.ledger("Duke", "Taxes"))
    assert taxes == [5, 5, 5, 0]
