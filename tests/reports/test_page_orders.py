"""Every order that a page offers is read back as itself, at the price and odds that the page was given."""

import pytest

from demesne.campaign.ordering import queue_written
from demesne.engine.wording import write_order
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from demesne.reports.page_orders import is_blind, page_orders
from demesne.rules import RULESET_IDS
from random_play import generated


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
