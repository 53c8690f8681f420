"""Every order that a page offers is read back as itself, at the price and odds that the page was given."""

import pytest

from demesne.campaign.ordering import queue_written
from demesne.engine import Spot
from demesne.engine.drafts import missing
from demesne.engine.planning import quote_drafts
from demesne.engine.stewards import TEMPERAMENTS
from demesne.engine.wording import write_order
from demesne.model import Order
from demesne.reports import readership
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from demesne.reports.page_orders import is_blind, page_orders
from demesne.reports.surroundings import surroundings
from demesne.rules import RULESET_IDS
from demesne.rules.common.land.random_events import start_trouble
from random_play import generated, play_at_random
from table import Table


def offered(game, regent):
    report = regent_report(Period.of(game), regent)
    return report.game, page_orders(report, game.world.provinces.ids, {})


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_legal_order_on_the_page_is_accepted_as_quoted(ruleset):
    game = generated(ruleset, 8)
    ruler = game.world.regents[min(one.ruler for one in game.world.provinces if one.ruler)]
    game.world.update(ruler, player="Ann")
    view, orders = offered(game, ruler.id)
    legal = [entry for entry in orders.entries if entry.quote.ok]
    assert len({entry.order.action for entry in legal}) > 8
    wrong = []
    for entry in legal:
        lines = [write_order(view, order) for order in (entry.first, entry.order) if order]
        with game.world.trial():
            taken = queue_written(game, "\n".join([orders.data["heading"], *lines]))
        quote, shown = taken[-1].quote, entry.quote
        is_whole = len(taken) == len(lines) and all(one.order and one.quote.ok for one in taken)
        odds_hold = quote.chance == shown.chance or is_blind(view, entry)
        if not (is_whole and odds_hold and quote.price == shown.price):
            wrong.append((lines, quote.refusals, quote.price, shown.price, quote.chance, shown.chance))
    assert not wrong


def test_an_invasion_is_offered_with_its_declaration(table):
    view, orders = offered(table.game, 1)
    invasions = {write_order(view, e.order): e for e in orders.entries if e.order.action == "invade"}
    entry = invasions["Invade Birch with everything in Alder"]
    assert entry.quote.ok
    assert write_order(view, entry.first) == "Declare war on Bensien"


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_legal_order_that_a_click_settles_in_or_beside_the_domain_is_quoted(ruleset):
    game = generated(ruleset, 12)
    play_at_random(game, 1)
    regent = min(one.ruler for one in game.world.provinces if one.ruler)
    view, orders = offered(game, regent)
    home, abroad, _ = surroundings(view, regent)
    drafts = [
        Order(regent=regent, action=action.id, args=args)
        for action in view.actions.values()
        for id in (*home, *abroad)
        for args in (action.offers(view, regent, Spot(id)) if action.on == "province" else ())
        if not missing(action, args)
    ]
    legal = {
        write_order(view, draft)
        for draft, one in zip(drafts, quote_drafts(view, drafts), strict=True)
        if one.quote.ok
    }
    assert legal and not legal - {write_order(view, entry.order) for entry in orders.entries}


def test_a_march_is_quoted_to_every_neighbour_though_the_first_and_last_are_refused_alike(table):
    table.unit("Wirt", "infantry", "Elm")
    view, orders = offered(table.game, 1)
    marches = (
        one
        for one in orders.entries
        if one.order.action == "move_troops" and one.place == table.province("Elm").id
    )
    assert set(view.world.neighbours(table.province("Elm").id)) <= {one.order.args["to"] for one in marches}


def test_a_stewards_page_in_a_large_campaign_quotes_only_its_answers(table, monkeypatch):
    monkeypatch.setattr(readership, "FEW_REPORTS", 0)
    table.regent("Wirt", steward=next(iter(TEMPERAMENTS)))
    start_trouble(table.game, 1, 1, "brigands")
    view, orders = offered(table.game, 1)
    assert [write_order(view, entry.order) for entry in orders.entries] == ["Answer brigands in Alder"]
    assert orders.data["topics"] == [[0]]


def test_a_report_that_is_asked_for_by_name_is_fully_quoted(monkeypatch):
    monkeypatch.setattr(readership, "FEW_REPORTS", 1)
    period = Period.of(Table("classic").game)
    assert [regent_report(period, 1, among).readership for among in (None, 1)] == ["unknown", "player"]


def test_an_offer_to_a_player_is_quoted_as_one_without_telling_who_they_are(table):
    table.regent("Wirt", court=6)
    duke = table.regent("Duke", player="Cy")
    view, orders = offered(table.game, 1)
    quote = next(e.quote for e in orders.entries if write_order(view, e.order) == "Trade agreement with Duke")
    assert quote.chance == 1 and "It is an offer" in " ".join(quote.notes)
    assert view.world.regents[duke.id].player != "Cy"
