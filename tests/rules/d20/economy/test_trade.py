from decimal import Decimal

import pytest

from demesne.engine import View
from demesne.rules.common.land.holdings import destroy_holding
from table import Table


@pytest.fixture(autouse=True)
def markets(table):
    for place, goods in {
        "Alder": "grain",
        "Cedar": "iron",
        "Fir": "wool",
        "Gorse": "salt",
        "Ivy": "wine",
    }.items():
        table.province(place, goods=goods)
    for pair in (("Alder", "Birch"), ("Birch", "Cedar"), ("Cedar", "Fir")):
        table.border(*pair, road=True)
    for place, level in (("Cedar", 4), ("Fir", 2), ("Gorse", 4), ("Ivy", 4)):
        table.hold("Wirt", "guild", place, level)


def test_a_route_earns_the_average_of_its_guilds_and_gives_a_rogue_1_power(table, terms):
    table.regent("Wirt", character_class="rogue")
    assert terms("Wirt", "Trade route from Alder to Cedar") == (1, 1, 7)  # 10 - 3.5, on a die
    table.order("Wirt", "Trade route from Alder to Cedar")
    table.play(check=7)
    assert table.ledger("Wirt", "Trade routes, Alder to Cedar") == Decimal("3.5")
    assert table.ledger("Wirt", "collected", "regency") == 3 + 4 + 2 + 4 + 4 + 1


def test_a_route_needs_two_guilds_different_goods_a_road_and_room(table):
    assert "no guild holding in Birch" in table.refusal("Wirt", "Trade route from Alder to Birch")
    assert "No road" in table.refusal("Wirt", "Trade route from Alder to Gorse")
    table.province("Cedar", goods="Grain")
    assert "both produce grain" in table.refusal("Wirt", "Trade route from Alder to Cedar")
    table.world.update(table.holding("Wirt", "guild", "Cedar"), traits={"speciality": "glass"})
    assert table.quote("Wirt", "Trade route from Alder to Cedar").ok
    table.route("Wirt", "Fir", "Alder")
    assert "only 1 trade route" in table.refusal("Wirt", "Trade route from Alder to Cedar")


def test_a_rival_at_both_ends_opposes_with_both_guilds_and_bids_once(table, terms):
    table.hold("Bensien", "guild", "Cedar", 1)
    table.order("Bensien", "Oppose Wirt's trade route, bid 4 RP")
    assert terms("Wirt", "Trade route from Alder to Cedar")[2] == 7 + 2 + 1 + 4


def test_a_joint_route_takes_an_action_from_each_and_is_shared_as_agreed(table, terms):
    assert "need a partner: Wirt" in table.refusal("Bensien", "Trade route from Alder to Cedar")
    assert terms("Bensien", "Trade route from Alder to Cedar with Wirt")[2] == 8
    assert terms("Wirt", "Trade route from Cedar to Alder with Bensien")[2] == 6
    table.order("Bensien", "Trade route from Alder to Cedar with Wirt, keeping 25%")
    table.play(check=8)
    assert len(table.world.routes) == 0
    assert "do not agree" in table.refusal(
        "Wirt", "Trade route from Cedar to Alder with Bensien, keeping 80%"
    )
    table.order("Wirt", "Trade route from Cedar to Alder with Bensien")
    table.play(check=6)
    assert (table.ledger("Bensien", "Trade route"), table.ledger("Wirt", "Trade route")) == (0.75, 2.25 - 0.5)


def test_others_see_a_joint_sea_route_working_but_not_its_shares(table):
    table.hold("Bensien", "guild", "Hazel", 2)
    table.route("Wirt", "Gorse", "Hazel", kind="sea", partner="Bensien", share=70)
    table.order("Wirt", f"Assign ship {table.unit('Wirt', 'cog', 'Gorse').id} to route 1")
    table.play()
    views = {name: View(table.game, table.regent(name).id) for name in ("Bensien", "Duke")}
    assert [view.world.routes[1].traits.get("share") for view in views.values()] == [70, None]
    assert not any(view.ruleset.trace_route(view, view.world.routes[1]).problem for view in views.values())


def test_a_route_entered_without_a_guild_at_its_end_is_warned_of(table):
    table.route("Wirt", "Alder", "Birch")
    assert "Wirt has no guild in Birch" in " ".join(table.game.ruleset.breaches(table.game))


def test_a_route_sleeps_while_a_guild_is_contested_and_is_lost_with_it(table):
    table.route("Wirt", "Cedar", "Alder")
    table.order("Bensien", "Contest guild of Wirt in Alder")
    table.play(check=20)
    assert (table.ledger("Wirt", "Trade route"), len(table.world.routes)) == (0, 1)
    table.order("Bensien", "Contest guild of Wirt in Alder")
    table.play("round", check=20)
    assert len(table.world.routes) == 0


@pytest.mark.parametrize(("roll", "left"), [(25, 0), (26, 1)])
def test_an_unanswered_event_can_destroy_a_route(table, roll, left):
    table.route("Wirt", "Alder", "Cedar")
    table.play(event=15, event_place=1, ruin=1)
    table.play(ruin=roll)
    assert len(table.world.routes) == left


@pytest.mark.parametrize(("lost", "income"), [(None, 4), ("Fir", 3.5), ("Cedar", 0)])
def test_a_chain_adds_1_a_guild_and_falls_back_to_its_route(table, terms, lost, income):
    table.route("Wirt", "Alder", "Cedar")
    assert terms("Wirt", "Extend route 1 to Fir") == (2, 2, 7)
    table.order("Wirt", "Extend route 1 to Fir")
    table.play(check=7)
    if lost:
        destroy_holding(table.game, table.holding("Wirt", "guild", lost))
    table.play()
    assert table.ledger("Wirt", "Trade route") == income
    assert len(table.world.effects.by("kind", "trade_chain")) == (not lost)


def test_a_sea_route_earns_only_what_its_ships_carry(table, terms):
    assert terms("Wirt", "Sea trade route from Gorse to Ivy") == (1, 1, 6)
    table.route("Wirt", "Gorse", "Ivy", kind="sea")
    for earned in (0, 3, 4):
        table.play()
        assert table.ledger("Wirt", "Trade route") == earned
        table.order("Wirt", f"Assign ship {table.unit('Wirt', 'cog', 'Ivy').id} to route 1")


def test_a_sea_route_needs_ports_of_level_4_on_coast_or_river(table):
    assert "neither coast nor river" in table.refusal("Wirt", "Sea trade route from Gorse to Fir")
    table.border("Fir", "Ivy", river="moderate")
    assert table.quote("Wirt", "Sea trade route from Gorse to Fir").ok
    table.province("Gorse", level=3)
    assert "needs level 4" in table.refusal("Wirt", "Sea trade route from Gorse to Fir")


@pytest.mark.parametrize(("areas", "allowed"), [(30, True), (31, False)])
def test_a_sea_route_crosses_at_most_30_sea_areas(areas, allowed):
    table = Table("d20")
    world, last = table.world, table.province("Alder", goods="grain").id
    table.border("Alder", "Birch", blocked=True)
    for number in range(areas):
        sea = world.put(world.provinces.kind(name=f"Deep {number}", sea=True))
        world.set_border(last, sea.id, link=True)
        last = sea.id
    world.set_border(last, table.province("Cedar").id, link=True)
    for place in ("Alder", "Cedar"):
        table.hold("Wirt", "guild", place, 1)
    refusal = table.refusal("Wirt", "Sea trade route from Alder to Cedar")
    assert refusal == ("" if allowed else "It crosses 31 sea areas, and 30 is the most: use a chain.")


def test_a_trade_service_shares_the_average_of_two_levels(table, terms):
    assert terms("Wirt", "Trade service of guild with Bensien's guild in Alder") == (0, 2, 10)
    assert terms("Wirt", "Trade service of guild with Duke's province in Alder") == (0, 1, 10)
    table.order("Wirt", "Trade service of guild with Duke's province in Alder, keeping 40%")
    table.order("Duke", "Agree to Wirt's trade service")
    table.play(check=10)
    assert [table.ledger(name, "services") for name in ("Wirt", "Duke")] == [Decimal("1.8"), Decimal("2.7")]
    assert "only 1 trade service" in table.refusal(
        "Bensien", "Trade service of guild with Wirt's guild in Alder"
    )
    second = "Trade service of guild with Duke's province in Alder"
    assert table.quote("Bensien", second).ok
    table.province("Alder", level=1)
    assert "Duke's province can take part in only 1" in table.refusal("Bensien", second)
    table.order("Duke", "End trade service with Wirt in Alder")
    table.play()
    assert table.ledger("Wirt", "services") == 0


def test_a_liege_and_a_vassal_cannot_share_a_service(table):
    table.regent("Wirt", liege="Duke")
    assert "liege and a vassal" in table.refusal(
        "Duke", "Trade service of province with Wirt's guild in Alder"
    )


def test_a_sole_guilds_embargo_lowers_the_tax_a_grade_and_shuts_out_claims(table, terms):
    table.province("Cedar", ruler="Duke")
    table.hold("Duke", "law", "Cedar", 3)
    assert terms("Wirt", "Embargo Cedar") == (0, 0, 18)
    table.order("Duke", "Oppose Wirt's embargo, bid 1 RP")
    table.order("Wirt", "Embargo Cedar, bid 5 RP")
    table.play(check=14, claim=1)
    assert "Taxes in Cedar (d4)" in table.log()
    assert table.ledger("Wirt", "Claimed") == 0
    table.world.update(table.holding("Wirt", "guild", "Cedar"), contested=True)
    table.play()
    assert "Taxes in Cedar (d4+1)" in table.log()
    assert table.world.effects.by("kind", "embargo") == []


@pytest.mark.parametrize("first", [[20, 1, 1], [1, 20, 1]])
def test_a_joint_embargo_needs_every_guild_and_drops_when_one_leaves(table, first):
    table.order("Wirt", "Embargo Alder")
    table.play(check=15)
    assert "Taxes in Alder (d8+1)" in table.log()
    table.order("Wirt", "Embargo Alder")
    table.order("Bensien", "Join embargo in Alder")
    table.play(check=15, initiative=list(first))
    assert "Taxes in Alder (d6+1)" in table.log()
    table.order("Bensien", "Lift embargo in Alder")
    table.play()
    assert "Taxes in Alder (d8+1)" in table.log()


def voyage(table, *types, clause=""):
    ships = " and ".join(str(table.unit("Wirt", type, "Gorse").id) for type in types)
    return f"Exploratory trade to the far south with ships {ships} carrying 10 GB{clause}"


@pytest.mark.parametrize(
    ("fleet", "culture", "clause", "target"),
    [
        (["cog"] * 2, "Anuirean", "", 20),
        (["cog"], "", "", 21),
        (["cog"] * 3, "Brecht", "", 18),
        (["cog"] * 5, "Vos", "", 20),
        (["cog"] * 6, "Rjurik", "", 19),
        (["roundship"] * 2, "", "", 18),
        (["galleon"] * 2, "", "", 19),
        (["galleon", "roundship"], "", ", in person", 18),
    ],
)
def test_every_modifier_of_exploratory_trade(table, terms, fleet, culture, clause, target):
    order = voyage(table, *fleet, clause=clause)
    table.regent("Wirt", culture=culture)
    assert terms("Wirt", order) == (15, 1, target + 2)
    table.regent("Wirt", has_explored=True)
    assert terms("Wirt", order)[2] == target


def test_a_voyage_can_be_a_lieutenants_character_action(table):
    dan = table.lieutenant("Wirt", "Dan")
    assert table.order("Wirt", voyage(table, "cog", clause=", by Dan")).slots == (f"lieutenant-{dan.id}",)


def test_only_an_owner_aboard_bids_and_a_natural_1_still_sinks_the_fleet(table):
    order = voyage(table, "cog", "cog", clause=", bid 30 RP")
    assert "sails with the fleet can bid" in table.refusal("Wirt", order)
    assert table.quote("Wirt", f"{order}, in person").chance == 0.95
    table.order("Wirt", f"{order}, in person")
    table.play("round", answers=[0], check=1)
    assert (len(table.world.units), table.funds("Wirt")) == (0, 85)


@pytest.mark.parametrize(
    ("roll", "pirates", "rulings", "gold"),
    [(20, 31, [], 95 + 15), (2, 31, [], 95), (20, 30, [1], 85 + 5 + 7.5), (2, 30, [2], 85)],
)
def test_cargo_returns_and_profit_is_rolled_after_the_pirates(table, roll, pirates, rulings, gold):
    table.order("Wirt", voyage(table, "cog", "cog", clause=", in person"))
    table.play("round", answers=rulings, check=roll, pirates=pirates, profit=15)
    assert table.funds("Wirt") == gold


def test_a_guild_sends_one_voyage_in_four_turns_from_a_coast_of_level_4(table):
    order = voyage(table, "cog")
    table.order("Wirt", order)
    for _ in range(3):
        table.play(pirates=100)
        assert "must wait" in table.refusal("Wirt", order)
    table.play()
    assert table.quote("Wirt", order).check.target == 21
    table.province("Gorse", level=3)
    assert "level 4 or more" in table.refusal("Wirt", order)
