import pytest

from demesne.engine import View
from table import Table


@pytest.fixture
def table():
    """Wirt is a priest with a temple (3) in Alder (7); Bensien a wizard with a source (3) in Cedar."""
    table = Table(battle={"ask_gm": False})
    table.regent("Wirt", character_class="priest", level=3, spells="Population Growth, Maintain Armies")
    table.regent("Bensien", character_class="wizard", level=6, spells="ward; gold rush; detect ley lines")
    table.province("Alder", level=7, ruler="Duke", loyalty="very good")
    table.province("Cedar", level=1, ruler="Bensien")
    table.hold("Wirt", "temple", "Alder", 3)
    table.hold("Bensien", "source", "Cedar", 3)
    return table


def growth_paid(table):
    return [-table.ledger("Wirt", "Population Growth", resource) for resource in ("gold", "regency")]


def test_janinas_first_roll_of_12_makes_15_and_fails(table):
    table.order("Wirt", "Cast population growth in Alder")
    table.play(growth=12)
    assert "12+3 makes 15" in table.log()
    assert (table.province("Alder").level, growth_paid(table)) == (7, [1, 1])


@pytest.mark.parametrize(("percentile", "temple"), [(54, 3), (30, 3), (29, 4)])
def test_janinas_second_roll_of_15_with_3_rp_and_3_gb_makes_24_and_costs_8_more(table, percentile, temple):
    table.order("Wirt", "Cast population growth in Alder, bid 3 RP and 3 GB")
    table.play(growth=15, temple=percentile)
    assert "15+9 makes 24" in table.log()
    assert (table.province("Alder").level, growth_paid(table)) == (8, [1 + 3 + 8] * 2)
    assert table.holding("Wirt", "temple", "Alder").level == temple


@pytest.mark.parametrize(
    ("level", "rolls", "reached"),
    [(4, [17] * 3, 6), (8, [17] * 2, 9), (4, [16, 16, 16, 17], 5), (4, [16, 16, 16, 16, 20], 4)],
)
def test_growth_lasts_four_turns_and_stops_at_two_levels_or_level_9(table, level, rolls, reached):
    table.province("Alder", level=level)
    table.order("Wirt", "Cast population growth in Alder")
    assert "already lies" in table.refusal("Wirt", "Cast population growth in Alder")
    for roll in rolls:
        table.play(growth=roll, temple=100)
    assert table.province("Alder").level == reached


def test_growth_does_nothing_in_a_turn_when_the_province_is_ruled(table):
    table.order("Wirt", "Cast population growth in Alder")
    table.order("Duke", "Rule province Alder")
    table.play(check=20, growth=20)
    assert (table.province("Alder").level, growth_paid(table)) == (8, [0, 0])


def test_a_bid_shrinks_to_what_the_priest_has(table):
    table.regent("Wirt", gold=3)
    table.order("Wirt", "Cast population growth in Alder, bid 5 GB")
    table.play(growth=2)
    assert "2+5 makes 7" in table.log()


@pytest.mark.parametrize(
    ("regent", "order"), [("Duke", "Contest temple of Wirt in Alder"), ("Wirt", "Stop population growth")]
)
def test_growth_ends_with_its_temple_or_at_the_priests_word(table, regent, order):
    table.order("Wirt", "Cast population growth in Alder")
    table.play(growth=1)
    table.order(regent, order)
    table.play(check=20, growth=20)
    assert (table.province("Alder").level, len(table.world.effects)) == (7, 0)


def test_five_units_are_maintained_for_2_rp_and_2_gb_through_the_next_turn(table):
    for _ in range(5):
        table.unit("Wirt", "infantry", "Alder")
    assert "round 3" in table.refusal("Wirt", "Cast maintain armies in Alder, in round 2")
    assert table.quote("Wirt", "Cast maintain armies in Alder").cost == {"gold": 2, "regency": 2}
    assert table.order("Wirt", "Cast maintain armies in Alder").round == 3
    paid = []
    for place in ("Damson", "Elm", "Fir"):
        table.play()
        paid.append(table.ledger("Wirt", "Troops"))
        table.order("Wirt", f"Move unit 1 to {place}")
    assert paid == [-5, 0, -5]


def test_a_spell_needs_its_class_level_learning_and_holding(table):
    assert "priest's spell" in table.refusal("Bensien", "Cast population growth in Alder")
    assert "temple of level 3" in table.refusal("Wirt", "Cast population growth in Birch")
    assert "has not learned" in table.refusal("Wirt", "Cast bless land in Alder")
    table.regent("Wirt", level=2)
    assert "caster of level 3" in table.refusal("Wirt", "Cast population growth in Alder")


def test_gold_rush_adds_half_to_the_next_turn_once_in_three_turns(table):
    table.order("Bensien", "Cast gold rush on Duke from Cedar")
    gains = []
    for _ in range(3):
        assert "until turn 4" in table.refusal("Bensien", "Cast gold rush in Cedar")
        table.play(tax=6)
        gains.append(table.ledger("Duke", "Gold Rush"))
    assert gains == [0, 3, 0]
    assert table.quote("Bensien", "Cast gold rush in Cedar").ok


def test_a_ward_keeps_out_all_but_friends_until_it_is_stopped(table):
    table.unit("Duke", "infantry", "Birch")
    table.unit("Bensien", "infantry", "Fir")
    table.order("Bensien", "Cast ward on Cedar")
    table.play()
    table.order("Duke", "Declare war on Bensien")
    assert "warded" in table.refusal("Duke", "Move unit 1 to Cedar")
    assert table.quote("Bensien", "Move unit 2 to Cedar").ok
    table.order("Bensien", "Stop ward on Cedar")
    table.play("round")
    table.order("Duke", "Declare war on Bensien")
    assert table.quote("Duke", "Move unit 1 to Cedar").ok


def test_a_ley_line_carries_a_source_for_1_rp_a_turn(table):
    quote = table.quote("Bensien", "Forge ley line from Cedar to Alder")
    assert (quote.cost, quote.check.target, quote.path) == ({"gold": 3, "regency": 3}, 5, (3, 2, 1))
    assert "source of level 3" in table.refusal("Bensien", "Cast ward on Alder")
    table.order("Bensien", "Forge ley line from Cedar to Alder")
    table.play(check=5)
    assert table.quote("Bensien", "Cast ward on Alder").ok
    assert table.ledger("Bensien", "Ley lines", "regency") == -1
    table.regent("Bensien", regency=0, bloodline=0)
    table.play()
    assert not table.world.routes


def test_a_ley_line_is_hidden_until_it_is_detected_along_its_way(table):
    table.route("Duke", "Alder", "Cedar", kind="ley", secret=True)
    table.hold("Bensien", "source", "Birch", 0)
    for province, found in [("Ivy", 0), ("Birch", 1)]:
        table.order("Bensien", f"Detect ley lines in {province}")
        table.play()
        assert len(View(table.game, 2).world.routes) == found


@pytest.mark.parametrize(("intelligence", "bid", "chance"), [(9, 1, 0.4), (12, 2, 0.6), (18, 1, 0.9)])
def test_a_realm_spell_is_learned_by_intelligence_and_5_percent_a_gb(table, intelligence, bid, chance):
    table.regent("Bensien", intelligence=intelligence)
    assert table.quote("Bensien", f"Research alchemy, bid {bid} GB").chance == chance


def test_a_lieutenant_who_researches_learns_it_and_must_be_blooded(table):
    table.lieutenant("Bensien", "Dan", character_class="wizard")
    table.lieutenant("Bensien", "Eve", character_class="wizard", bloodline=5)
    assert "not blooded" in table.refusal("Bensien", "Research alchemy, by Dan")
    table.order("Bensien", "Research alchemy, by Eve")
    table.play(check=50)
    assert not table.quote("Bensien", "Cast alchemy in Cedar").ok
    assert table.quote("Bensien", "Cast alchemy in Cedar, by Eve").ok


def test_battle_magic_needs_20_less_one_for_three_levels(table):
    order = "Research battle spell Rolling Fire, bid 1 GB and 1 RP"
    assert table.quote("Bensien", order).check.target == 20 - 2 - 2
    table.order("Bensien", order)
    table.play(check=16, answers=[0])
    assert "knows it already" in table.refusal("Bensien", order)


def test_the_gm_can_define_a_spell_in_the_house_rules():
    spell = {"name": "Wild Hunt", "cost": {"regency": 4}, "loyalty": -1, "gold": "2", "damage": 50}
    table = Table(spells={"hunt": {**spell, "summons": ["scouts"], "ruling": True}})
    table.regent("Wirt", character_class="wizard", spells="Wild Hunt")
    table.hold("Wirt", "source", "Elm", 1)
    table.unit("Duke", "knights", "Elm")
    table.order("Wirt", "Declare war on Duke", "Cast wild hunt in Elm")
    table.play(answers=[0])
    assert [(unit.type, unit.strength) for unit in table.world.units] == [("knights", 50), ("scouts", 100)]
    assert (table.province("Elm").loyalty, table.ledger("Wirt", "Wild Hunt")) == (1, 2)
    assert table.ledger("Wirt", "Cast", "regency") == -4
