from decimal import Decimal
from itertools import pairwise

import pytest

from demesne.engine import Spot
from demesne.rules.gold.economy.trade_routes import Reroute
from demesne.rules.gold.land.structures import Palace

NORTH = ("Alder", "Birch", "Cedar")
ROUND = ("Alder", "Damson", "Elm", "Fir", "Cedar")


def pave(table, way):
    for pair in pairwise(way):
        table.border(*pair, road=True)


@pytest.fixture
def table(bare):
    bare.hold("Wirt", "guild", "Alder", 2)
    bare.hold("Bensien", "guild", "Cedar", 6)
    bare.province("Birch", ruler="Duke")
    bare.hold("Duke", "law", "Birch", 2)
    pave(bare, NORTH)
    return bare


@pytest.fixture
def running(table):
    table.order("Bensien", "Agree to Wirt's trade route")
    table.order("Wirt", "Trade route from Alder to Cedar")
    table.play()
    return table


def test_each_domain_pays_a_gold_and_they_share_the_average_of_the_guilds(running):
    assert [running.ledger(name, "rade route") for name in ("Wirt", "Bensien")] == [-1, -1]
    running.play()
    assert [running.ledger(name, "Trade routes") for name in ("Wirt", "Bensien")] == [2, 2]


def test_a_route_between_ones_own_guilds_costs_one_gold_and_needs_nobody(table):
    table.hold("Wirt", "guild", "Cedar", 3)
    table.order("Wirt", "Trade route from Alder to Cedar")
    table.play()
    assert table.ledger("Wirt", "rade route") == -1
    table.play()
    assert table.ledger("Wirt", "Trade routes") == Decimal("2.5")


def test_a_player_must_agree_and_the_gm_answers_for_anyone_else(table):
    table.order("Wirt", "Trade route from Alder to Cedar")
    table.play(answers=[1])
    table.regent("Bensien", player="Kim")
    assert "It is an offer" in table.quote("Wirt", "Trade route from Alder to Cedar").notes[-1]
    assert not table.world.routes


def test_ordering_it_from_both_ends_opens_one_route(table):
    table.order("Wirt", "Trade route from Alder to Cedar")
    table.order("Bensien", "Trade route from Cedar to Alder")
    table.play()
    assert len(table.world.routes) == 1
    assert [table.ledger(name, "rade route") for name in ("Wirt", "Bensien")] == [-1, -1]


def test_a_missing_bridge_is_named_and_offered(table):
    table.border("Birch", "Cedar", river="large")
    quote = table.quote("Wirt", "Trade route from Alder to Cedar")
    assert "No bridge" in quote.refusals[0]
    assert [action.id for action in quote.suggestions] == ["build_bridge"]


def test_a_guild_carries_as_many_routes_as_its_level(running):
    pave(running, ROUND)
    for province in ("Damson", "Elm"):
        running.hold("Wirt", "guild", province, 1)
    running.lieutenant("Wirt", "Dan")
    running.order("Wirt", "Trade route from Alder to Damson")
    assert "only 2 trade routes" in running.refusal("Wirt", "Trade route from Alder to Elm")


def test_a_palace_adds_a_gold_for_its_owner_alone(running):
    Palace(regent=1, province=running.province("Alder").id).save(running.game)
    running.play()
    assert [running.ledger(name, ", Alder to Cedar") for name in ("Wirt", "Bensien")] == [3, 2]


def test_law_on_the_way_taxes_up_to_five_a_domain_but_never_more_than_it_earns(running):
    assert "at most 10 gold" in running.refusal("Duke", "Tax route 1 in Birch for 11 gold")
    assert "law holding" in running.refusal("Bensien", "Tax route 1 in Birch for 1 gold")
    for tax, taken in ((3, 3), (10, 4)):
        running.order("Duke", f"Tax route 1 in Birch for {tax} gold")
        running.play()
        assert running.ledger("Duke", "Tax route") == -1
        running.play()
        assert running.ledger("Duke", "others' trade") == taken
        assert running.ledger("Wirt", ", Alder to Cedar") == 2 - Decimal(taken) / 2


def test_contesting_the_law_ends_its_tax(running):
    running.order("Duke", "Tax route 1 in Birch for 2 gold")
    running.order("Wirt", "Contest law of Duke in Birch")
    running.play(check=1, initiative=[1, 1, 10])
    running.play()
    assert running.ledger("Wirt", ", Alder to Cedar") == 2


def test_suppression_needs_law_equal_to_the_guild_and_the_route_resumes_after(running):
    running.world.update(running.holding("Duke", "law", "Birch"), level=1)
    assert "at least the level" in running.refusal("Duke", "Suppress route 1 in Birch")
    running.world.update(running.holding("Duke", "law", "Birch"), level=2)
    running.order("Duke", "Suppress route 1 in Birch")
    running.play()
    running.order("Duke", "Repeal decree on route 1 in Birch")
    running.play()
    assert running.ledger("Wirt", ", Alder to Cedar") == 0
    running.play()
    assert running.ledger("Wirt", ", Alder to Cedar") == 2


@pytest.mark.parametrize("cause", ["contested", "occupied", "besieged", "is gone"])
def test_what_stops_a_route(running, cause):
    if cause == "contested":
        running.world.update(running.holding("Bensien", "guild", "Cedar"), contested=True)
    elif cause == "occupied":
        running.province("Cedar", occupier="Duke")
    elif cause == "besieged":
        running.unit("Duke", "infantry", "Cedar")
        running.order("Duke", "Declare war on Bensien")
        running.play()
    else:
        running.border("Birch", "Cedar", road=False)
    running.play()
    assert running.ledger("Wirt", ", Alder to Cedar") == 0
    assert cause in running.log()


def test_the_way_round_a_tax_is_previewed_even_where_no_road_runs(running):
    birch = running.province("Birch").id
    assert list(Reroute.offers(running.game, 1, Spot(birch))) == [{"route": 1, "avoid": [birch]}]
    quote = running.quote("Wirt", "Reroute route 1 around Birch")
    assert (quote.ok, len(quote.path), quote.suggestions[0].id) == (False, 5, "build_road")


def test_an_imported_route_finds_its_partner_and_can_be_closed(table):
    table.route("Wirt", "Alder", "Cedar")
    table.order("Bensien", "Close route 1")
    table.play()
    assert table.ledger("Bensien", "Trade routes") == 2
    assert not table.world.routes
    assert not table.world.effects


def test_a_decree_needs_law_and_is_the_gms_to_judge(table):
    assert "law holding" in table.refusal("Wirt", "Decree: a tariff on salt")
    table.order("Duke", "Decree: a tariff on salt")
    table.play(answers=[1, 3])
    assert (table.ledger("Duke", "salt"), table.ledger("Duke", "Raised by decree")) == (-1, 3)


def test_seizing_assets_trades_loyalty_for_gold(table):
    table.order("Duke", "Seize assets in Birch")
    table.play(seizure=3)
    assert (table.ledger("Duke", "Seized"), table.province("Birch").loyalty) == (3, 1)


class TestLabourDispute:
    def test_37_closes_the_trade_of_the_province_at_once(self, running):
        running.play(event=[37])
        assert running.ledger("Bensien", ", Alder to Cedar") == 0
        assert "Labour dispute in Alder, halting trade" in running.log()

    def test_it_halts_building_until_it_is_answered(self, table):
        table.order("Duke", "Fortify castle to level 3 in Birch")
        table.play(check=1)
        table.play(event=[50, 50, 37])
        assert table.ledger("Duke", "Castle (3)") == 0
        assert "halts all building" in table.refusal("Duke", "Build a hall in Birch")
        table.order("Duke", "Answer labour dispute in Birch with a decree")
        table.play(check=50)
        table.play(building=5)
        assert table.ledger("Duke", "Castle (3)") == -5

    @pytest.mark.parametrize(("orders", "strikes"), [((), 2), (("Answer strike in Birch",), 1)])
    def test_it_spreads_only_if_ignored(self, table, effects, orders, strikes):
        table.province("Elm", ruler="Duke")
        table.play(event=[50, 50, 37], spread=1, event_place=1)
        assert len(effects(table, "trouble")) == 1
        for order in orders:
            table.order("Duke", order)
        table.play(spread=1, check=100)
        assert len(effects(table, "trouble")) == strikes

    @pytest.mark.parametrize(
        ("order", "answers"),
        [
            ("Agitate in Birch for the ruler", ()),
            ("Grant 1 gold in Birch for higher wages", ()),
            ("Decree in Birch: back to work", (0,)),
            ("Answer labor dispute in Birch by diplomacy", ()),
            ("Answer labour dispute in Birch by force", (0,)),
        ],
    )
    def test_what_settles_it(self, table, effects, order, answers):
        table.unit("Duke", "infantry", "Birch")
        table.play(event=[50, 50, 37])
        table.order("Duke", order)
        table.play(check=1, answers=answers)
        assert (table.game.turn, effects(table, "trouble")) == (3, [])


def test_brigands_stop_a_route_only_once_they_have_been_ignored(running):
    earned = []
    for event in ([20], [], []):
        running.play(event=event)
        earned.append(running.ledger("Bensien", ", Alder to Cedar"))
    assert earned == [2, 2, 0]


def test_a_second_route_between_two_guilds_is_refused_without_the_firsts_number(running):
    assert (
        running.refusal("Wirt", "Trade route from Alder to Cedar")
        == "A route links these two guilds already."
    )
