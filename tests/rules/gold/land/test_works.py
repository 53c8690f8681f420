from decimal import Decimal

import pytest


def test_a_lighthouse_of_13_gold_takes_d6_a_turn_after_a_75_percent_start(rivals, effects):
    rivals.regent("Wirt", gold=Decimal(9))
    quote = rivals.quote("Wirt", "Build a lighthouse in Alder, costing 13 gold")
    assert (quote.ok, quote.chance, quote.cost, quote.price) == (True, 0.75, {"gold": 1}, {"gold": 14})
    rivals.order("Wirt", "Build a lighthouse in Alder, costing 13 gold")
    rivals.game.accepts_proposals, paid = True, []
    for _ in range(3):
        rivals.play(check=75, building=6, collection=4)
        paid.append(rivals.ledger("Wirt", "Lighthouse"))
    assert paid == [-6, -6, -1]
    assert effects(rivals, "building") == ["Lighthouse in Alder"]


def test_a_failed_start_costs_only_the_base(rivals, effects):
    rivals.order("Wirt", "Build a hall in Alder, costing 13 gold")
    rivals.play(check=76)
    assert rivals.ledger("Wirt", "all in Alder") == -1
    assert not effects(rivals, "building_works")


def test_a_road_costs_a_gold_a_province_on_any_terrain(bare):
    bare.province("Birch", terrain="mountains")
    quote = bare.quote("Wirt", "Build road from Alder to Cedar")
    assert (quote.cost, quote.later, quote.chance, len(quote.path)) == ({"gold": 1}, {"gold": 3}, 0.75, 3)


@pytest.mark.parametrize(
    ("material", "river", "average"),
    [("", "moderate", "2.5"), ("stone", "moderate", "3.5"), ("wooden", "large", "6.25")],
)
def test_bridges_cost_d4_or_d4_plus_1_and_two_or_three_times_that(bare, material, river, average):
    bare.border("Alder", "Birch", river=river)
    assert bare.quote("Wirt", f"Build {material} bridge from Alder to Birch").later == {
        "gold": Decimal(average)
    }


def test_both_banks_may_oppose_a_bridge_and_each_bids_once(rivals):
    rivals.border("Alder", "Birch", river="moderate")
    rivals.hold("Bensien", "temple", "Birch", 1)
    rivals.hold("Duke", "law", "Birch", 3)
    rivals.order("Bensien", "Oppose Wirt's bridge, bid 2 gold")
    rivals.order("Duke", "Oppose Wirt in Birch")
    assert rivals.quote("Wirt", "Build bridge from Alder to Birch").chance == pytest.approx(
        0.75 - 0.25 - 0.15
    )


@pytest.mark.parametrize(("material", "stands"), [("wooden", False), ("stone", True)])
def test_a_flood_spares_a_stone_bridge(rivals, material, stands):
    rivals.border("Alder", "Birch", river="moderate")
    rivals.order("Wirt", f"Build a {material} bridge from Alder to Birch")
    rivals.play(check=1, building=6)
    rivals.play(event=[10], flood=1)
    assert rivals.border("Alder", "Birch").bridge == stands


def test_a_palace_costs_5d6_and_then_a_gold_a_turn(rivals):
    assert rivals.quote("Duke", "Build a palace in Alder").later == {"gold": Decimal("17.5")}
    rivals.order("Duke", "Build a palace in Alder")
    rivals.play(check=1, price=5, building=6)
    rivals.play()
    assert rivals.ledger("Duke", "Palaces") == -1


@pytest.mark.parametrize(
    ("regent", "order", "first", "whole"),
    [
        ("Wirt", "Fortify guild to level 3 in Alder", 4, 12),
        ("Wirt", "Fortify guild to level 3 in Alder at double speed", 5, 15),
        ("Duke", "Fortify castle to level 5 in Alder", 8, 40),
        ("Duke", "Fortify castle to level 7 in Alder", 8, 64),
    ],
)
def test_fortifying_pays_for_a_whole_level_at_once(rivals, regent, order, first, whole):
    quote = rivals.quote(regent, order)
    assert (quote.chance, quote.price) == (0.9, {"gold": whole})
    rivals.order(regent, order)
    rivals.play(check=90, building=1)
    assert rivals.ledger(regent, "in Alder") == -first
    rivals.play(building=2)
    assert rivals.ledger(regent, "in Alder") == (-4 if "double" in order else -2)


def test_fortifying_needs_the_first_level_in_hand_and_a_failure_costs_nothing(rivals):
    rivals.regent("Duke", gold=Decimal(4))  # The sure tax is 3.
    assert "8 gold" in rivals.refusal("Duke", "Fortify castle in Alder")
    rivals.order("Wirt", "Fortify guild in Alder")
    rivals.play(check=91)
    assert rivals.ledger("Wirt", "in Alder") == 0
