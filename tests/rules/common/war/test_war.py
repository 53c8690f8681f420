from decimal import Decimal
from itertools import product

import pytest

from demesne.rules.common.war.battle import Battle, rating, strength_after
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.war_marches import count_marches
from table import Table

ROLL, ATTACKER_WINS, DEFENDER_WINS, WITHDRAW = range(4)


@pytest.fixture
def table():
    """Duke rules Alder; Bensien rules Birch (2), Cedar and Fir."""
    table = Table()
    table.province("Alder", ruler="Duke")
    table.province("Birch", ruler="Bensien", level=2)
    for name in ("Cedar", "Fir"):
        table.province(name, ruler="Bensien")
    return table


def army(table, regent, province, *types):
    return [table.unit(regent, type, province) for type in types]


def place_of(table, unit):
    return table.game.province_name(table.world.units[unit.id].province)


def test_enemy_land_is_closed_until_war_is_declared(table):
    (unit,) = army(table, "Duke", "Alder", "infantry")
    assert "barred at Birch" in table.refusal("Duke", "Move unit 1 to Birch")
    table.order("Duke", "Create law holding in Alder", "Declare war on Bensien")
    assert table.order("Duke", "Move unit 1 to Birch").round == 2
    table.play()
    assert place_of(table, unit) == "Birch"
    assert table.ledger("Duke", "Move unit") == Decimal("-0.1")
    assert "declare war first" in table.refusal("Duke", "Move unit 1 to Cedar")
    assert table.quote("Duke", "Move unit 1 to Alder").ok


@pytest.mark.parametrize(("type", "move"), [("infantry", 3), ("archers", 2), ("cavalry", 1)])
def test_a_war_move_goes_as_far_as_the_units_move(table, type, move):
    army(table, "Duke", "Alder", type)
    table.order("Duke", "Declare war on Bensien")
    assert f"Arrives in war move {move} of 4." in table.quote("Duke", "Move unit 1 to Fir via Cedar").notes


def test_there_are_four_war_moves_and_each_goes_at_least_one_province(table):
    army(table, "Duke", "Alder", "infantry")
    table.province("Birch", terrain="high mountains")
    table.order("Duke", "Declare war on Bensien")
    table.order("Duke", *(f"Move unit 1 to {name}" for name in ("Birch", "Cedar", "Birch", "Alder")))
    assert "war move 5" in table.refusal("Duke", "Move unit 1 to Birch")


def test_troops_cannot_march_past_an_enemy_army(table):
    army(table, "Duke", "Alder", "cavalry")
    army(table, "Bensien", "Birch", "infantry")
    table.order("Duke", "Declare war on Bensien")
    assert table.quote("Duke", "Move unit 1 to Cedar").path == (1, 4, 5, 6, 3)
    assert "hold the way at Birch" in table.refusal("Duke", "Move unit 1 to Cedar via Birch")


@pytest.mark.parametrize(
    ("strength", "result", "left"),
    [(100, 0, 0), (100, 1, 50), (50, 1, 0), (100, 2, 75), (100, 5, 75), (25, 3, 0), (100, 6, 100)],
)
def test_what_a_roll_does_to_a_unit(strength, result, left):
    assert strength_after(strength, result) == left


@pytest.mark.parametrize(
    ("attack", "defence", "castle", "bonuses"),
    [
        ("infantry", "infantry", 0, (0, 1)),
        ("infantry infantry infantry", "infantry", 0, (1, 0)),
        ("knights knights knights", "pikemen", 0, (3, -2)),
        ("infantry", "archers", 0, (-1, 1)),
        ("cavalry", "archers", 0, (1, -1)),
        ("infantry", "infantry", 1, (0, 2)),
        ("artillerists", "infantry", 1, (0, 1)),
    ],
)
def test_the_modifiers_of_a_battle(table, attack, defence, castle, bonuses):
    sides = army(table, "Duke", "Birch", *attack.split()), army(table, "Bensien", "Birch", *defence.split())
    battle = Battle.between(table.game, table.province("Birch", castle=castle), *sides)
    assert (battle.attacker.bonus, battle.defender.bonus) == bonuses


def test_a_lieutenant_or_the_regent_on_the_spot_commands(table):
    army(table, "Duke", "Birch", "infantry")
    army(table, "Bensien", "Birch", "infantry")
    table.order("Duke", "Declare war on Bensien")
    assert "commander" not in table.quote("Duke", "Attack in Birch").notes[0]
    table.order("Duke", "Travel to Birch")
    assert "+1 with a commander" in table.quote("Duke", "Attack in Birch").notes[0]


def test_the_odds_are_those_of_every_fall_of_the_dice(table):
    army(table, "Duke", "Birch", "infantry", "infantry")
    army(table, "Bensien", "Birch", "heavy infantry")
    table.order("Duke", "Declare war on Bensien")
    left = {1: 2, 2: 3, 3: 3, 4: 3, 5: 3, 6: 4, 7: 4}  # Quarters, by the modified roll.
    wins = sum(left[a] + left[b] > 1.5 * left[c + 1] for a, b, c in product(range(1, 7), repeat=3))
    assert table.quote("Duke", "Attack in Birch").chance == pytest.approx(wins / 216)


@pytest.fixture
def field(table):
    """Two of Duke's infantry march on two of Bensien's in Birch."""
    army(table, "Duke", "Alder", "infantry", "infantry")
    army(table, "Bensien", "Birch", "infantry", "infantry")
    table.order("Duke", "Declare war on Bensien", "Move units 1 and 2 to Birch", "Attack in Birch")
    return table


def state(table):
    return [(unit.id, place_of(table, unit), unit.strength) for unit in table.world.units]


def test_the_gm_sees_the_odds_and_then_the_loser_retreats(field):
    field.play("round")
    assert "% of the time" in field.world.clock.ruling.question
    field.play("round", answers=[ROLL], battle=[6, 2, 1, 4])
    assert state(field) == [(1, "Birch", 100), (2, "Birch", 75), (3, "Cedar", 75), (4, "Cedar", 75)]


def test_the_defender_wins_a_tie(field):
    field.play("round", answers=[ROLL], battle=3)
    assert state(field) == [(1, "Alder", 75), (2, "Alder", 75), (3, "Birch", 75), (4, "Birch", 75)]
    assert [order.status for order in field.world.orders][-1] == "failed"


def test_the_gm_can_enter_a_result_from_the_table(field):
    field.play("round", answers=[ATTACKER_WINS, 2, 0, 3, 1])
    assert state(field) == [(1, "Birch", 50), (2, "Birch", 100), (4, "Cedar", 75)]


def test_defenders_hide_in_their_castle_as_far_as_it_has_room(field):
    field.province("Birch", castle=1)
    field.play("round", answers=[WITHDRAW])
    assert state(field)[2:] == [(3, "Birch", 100), (4, "Cedar", 100)]
    field.order("Duke", "Declare war on Bensien")
    assert "takes 4 units, not 2" in field.refusal("Duke", "Occupy Birch")
    assert "artillerists" in field.refusal("Duke", "Capture castle in Birch")


def test_troops_with_no_retreat_surrender(field):
    for name in ("Cedar", "Elm"):
        field.province(name, ruler="Wirt")
    field.unit("Duke", "infantry", "Alder")
    field.play("round", answers=[WITHDRAW])
    assert not field.world.units.by("regent", field.regent("Bensien").id)


def test_a_major_victory_raises_loyalty(table):
    table.province("Alder", tax="light")
    army(table, "Duke", "Birch", "knights", "knights")
    army(table, "Bensien", "Birch", "knights")
    table.order("Duke", "Declare war on Bensien", "Attack in Birch")
    table.play(answers=[ROLL])
    assert table.province("Alder").loyalty == 3


def test_a_war_from_declaration_to_investiture(table):
    table.regent("Wirt", character_class="priest")
    table.province("Birch", castle=3, loyalty="good")
    army(table, "Duke", "Alder", "knights", "artillerists")
    army(table, "Bensien", "Birch", "infantry")
    table.order("Bensien", "Garrison unit 3")
    table.play()
    table.order("Wirt", "Officiate for Duke")
    table.order("Duke", "Declare war on Bensien", "Move units 1 and 2 to Birch", "Capture castle in Birch")
    table.order("Duke", "Occupy Birch", "Invest province Birch")
    table.play("round", answers=[ROLL], damage=2)
    birch = table.province("Birch")
    assert (birch.castle, birch.occupier, birch.loyalty, 3 in table.world.units) == (1, 3, 1, False)
    table.play(check=12)
    birch = table.province("Birch")
    assert (birch.ruler, birch.occupier, birch.castle) == (3, None, 1)


def test_a_castle_that_holds_out_bars_investiture_and_a_released_one_is_unharmed(table):
    table.regent("Duke", character_class="priest")
    table.province("Birch", castle=1)
    army(table, "Duke", "Birch", "infantry", "infantry", "artillerists")
    table.order("Duke", "Declare war on Bensien", "Occupy Birch")
    assert "must be captured first" in table.refusal("Duke", "Invest province Birch")
    table.order("Duke", "Capture castle in Birch")
    table.play(damage=0)
    assert table.quote("Duke", "Invest province Birch").ok
    table.order("Duke", "Release castle in Birch")
    assert "must be captured first" in table.refusal("Duke", "Invest province Birch")
    table.play()
    assert table.province("Birch").castle == 1


@pytest.fixture
def occupied(table):
    """Duke is about to occupy Birch and its holdings."""
    table.province("Birch", tax="light")
    table.hold("Bensien", "guild", "Birch", 2)
    table.hold("Bensien", "temple", "Birch", 2, fortified=1)
    table.hold("Bensien", "source", "Birch", 2)
    table.hold("Wirt", "law", "Birch", 1)
    army(table, "Duke", "Birch", "infantry", "artillerists")
    table.order("Duke", "Declare war on Bensien", "Occupy Birch, and its holdings")
    return table


def shut(table):
    return [holding.type for holding in table.world.holdings if holding.contested]


def test_an_occupier_takes_the_tax_and_pays_1_gb_while_loyalty_sinks(occupied):
    occupied.play(tax=3)
    assert (occupied.ledger("Duke", "Taxes"), occupied.ledger("Duke", "Occupation")) == (6, -1)
    assert (shut(occupied), occupied.province("Birch").loyalty) == (["guild"], 1)
    assert "occupied" in occupied.refusal("Bensien", "Rule guild in Birch")
    assert "occupied by Duke" in occupied.refusal("Bensien", "Set tax to none in Birch")
    occupied.play()
    assert occupied.province("Birch").loyalty == 0


def test_walled_holdings_are_conquered_and_the_rest_occupied_or_released(occupied):
    assert "must be conquered" in occupied.refusal("Duke", "Occupy temple of Bensien in Birch")
    assert "artillerists" in occupied.refusal("Duke", "Conquer temple of Bensien in Birch with unit 1")
    occupied.order("Duke", "Conquer temple of Bensien in Birch", "Occupy law of Wirt in Birch")
    occupied.order("Duke", "Release guild of Bensien in Birch")
    occupied.play(answers=[ROLL])
    assert shut(occupied) == ["temple", "law"]


@pytest.mark.parametrize(
    "order", ["Clear occupation of Birch", "Move units 1 and 2 to Alder", "Disband units 1 and 2"]
)
def test_an_occupation_ends_by_order_or_for_want_of_troops(occupied, order):
    occupied.play()
    occupied.order("Duke", order)
    occupied.play()
    assert (occupied.province("Birch").occupier, shut(occupied)) == (None, [])


def test_destroying_and_razing_wait_a_turn_and_go_by_steps(occupied):
    orders = "Destroy guild of Bensien in Birch", "Raze source of Bensien in Birch"
    for levels in ([0, 2, 1, 1], [2, 0, 1]):
        assert not any(occupied.quote("Duke", order).ok for order in orders if occupied.game.turn == 1)
        if occupied.game.turn == 1:
            occupied.play()
        occupied.order("Duke", *orders)
        assert not any(occupied.quote("Duke", order).ok for order in orders)
        occupied.play()
        assert [holding.level for holding in occupied.world.holdings] == levels


def test_pillage_trades_a_level_for_gold(occupied):
    occupied.order("Duke", "Pillage Birch")
    assert "already" in occupied.refusal("Duke", "Pillage Birch")
    occupied.play()
    assert (occupied.ledger("Duke", "Plunder"), occupied.province("Birch").level) == (4, 1)


def test_war_ends_passage_and_peace_needs_both(table):
    table.regent("Bensien", player="Kim")
    army(table, "Duke", "Alder", "infantry")
    table.order("Bensien", "Grant passage to Duke")
    table.order("Duke", "Set court to 6", "Declare war on Bensien", "Make peace with Bensien")
    table.play()
    assert enemies(table.game, 3) == {2}
    table.order("Bensien", "Agree to Duke's peace")
    table.play()
    assert enemies(table.game, 3) == set()
    assert "barred at Birch" in table.refusal("Duke", "Move unit 1 to Birch")


@pytest.fixture
def levied(table):
    table.province("Alder", tax="light")
    table.hold("Duke", "law", "Alder", 1)
    table.order("Duke", "Raise levy in Alder")
    table.play()
    return table


def test_a_levy_raises_the_level_in_units_for_a_level_and_a_step_of_loyalty(levied):
    alder = levied.province("Alder")
    assert (len(levied.world.units), alder.level, alder.loyalty) == (4, 3, 1)


@pytest.mark.parametrize(
    ("orders", "refusal"),
    [
        (["Move units 1 and 2 to Damson"], ""),
        (["Disband unit 1"], ""),
        (["Move units 1, 2 and 3 to Damson"], "At least half"),
        (["Move unit 1 to Damson", "Disband unit 1"], "lost outside"),
    ],
)
def test_a_levy_goes_home_if_half_is_there_and_none_fell_abroad(levied, orders, refusal):
    levied.order("Duke", *orders)
    if refusal:
        assert refusal in levied.refusal("Duke", "Unlevy Alder")
    else:
        levied.order("Duke", "Unlevy Alder")
        levied.play()
        assert (len(levied.world.units), levied.province("Alder").level) == (0, 4)


@pytest.mark.parametrize(
    ("type", "worth", "move"),
    [
        ("levy", "0.25", 1),
        ("irregulars", "0.5", 2),
        ("scouts", "0.5", 3),
        ("infantry", 1, 1),
        ("pikemen", 1, 1),
        ("archers", 1, 2),
        ("heavy infantry", "1.5", 1),
        ("elite infantry", 2, 1),
        ("cavalry", 3, 3),
        ("artillerists", 1, 1),
        ("knights", 4, 2),
    ],
)
def test_each_units_rating_and_move(table, type, worth, move):
    units = army(table, "Duke", "Alder", type)
    assert rating(table.game, units) == Decimal(worth)
    assert count_marches(table.game, units, (1, 2, 3, 6, 5, 4, 7)) == 6 / move
