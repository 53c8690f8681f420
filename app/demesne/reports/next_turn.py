"""What a player needs to write orders: the actions left, those already queued, and examples."""

from collections.abc import Iterator
from itertools import islice

from demesne.engine import Action, ActiveEffect, Game, Quote, Spot
from demesne.engine.planning import quote_drafts, quote_queue
from demesne.engine.rehearsal import rehearsal_for
from demesne.engine.slots import Slots
from demesne.engine.wording import write_order
from demesne.model import Amounts, Order
from demesne.reports.document import Block, Row, Weight
from demesne.reports.possessions import domain_of
from demesne.reports.readership import Readership

_EXAMPLES = 5
_SPOTS = 2
_TRIED = 2
"""Drafts of each action."""


def quote_words(game: Game, quote: Quote) -> str:
    price = f"Costs {game.money(quote.price)}" + (f", {quote.chance:.0%}" if quote.chance < 1 else "")
    return f"{price} ({quote.check.describe_need()})" if quote.check else price


def to_spend(game: Game, regent: int) -> Amounts:
    """The treasury as orders will find it, where income or upkeep comes before them."""
    with rehearsal_for(game, regent):
        return game.world.regents[regent].treasury


def order_blocks(game: Game, regent: int, readership: Readership) -> Iterator[Block]:
    slots = Slots(game, regent, game.world.orders.by("regent", regent))
    left = [Row([pool.name, str(slots.left_this_turn(pool))]) for pool in slots.pools.values() if pool.shown]
    yield Block("Actions left", left, weight=Weight.HEADLINE)
    queue = [
        Row([write_order(game, order)], " ".join(quote.refusals) or quote_words(game, quote))
        for order, quote in quote_queue(game, regent)
    ]
    yield Block("Orders received", queue)
    heading = Row(
        [f"Regent: {game.regent_name(regent)}"], "Start with this, then one order a line.", tone="order"
    )
    examples = () if readership == "steward" else _examples(game, regent)
    yield Block("Orders that you could give", [heading, *examples])
    wordings = [Row([a.example], a.help, tone="order", label=a.name) for a in game.actions.values()]
    yield Block("How to write every order", wordings, folded=True)


def _examples(game: Game, regent: int) -> Iterator[Row]:
    """Legal orders in the regent's own lands. Those that cost nothing tend to give something up."""
    spots, found = _spots(game, regent), 0
    for action in game.actions.values():
        is_simple = action.on == "province" and "path" not in action.params()
        quoted = quote_drafts(game, _drafts(game, regent, action, spots)) if is_simple else []
        if worthwhile := [one for one in quoted if one.quote.ok and one.quote.price and one.quote.chance]:
            order, quote = max(worthwhile, key=lambda one: one.quote.chance)
            yield Row([write_order(game, order)], quote_words(game, quote), tone="order")
            if (found := found + 1) == _EXAMPLES:
                return


def _spots(game: Game, regent: int) -> list[Spot]:
    """Where something is afoot, the greatest provinces of the domain, and one just outside it."""
    world, domain = game.world, domain_of(game, regent)
    marks = (effect.mark(game) for effect in ActiveEffect.all(game, regent=regent) if not effect.public)
    afoot = [mark.provinces[0] for mark in marks if mark and mark.provinces]
    greatest = sorted(
        domain, key=lambda id: (world.provinces[id].ruler != regent, -world.provinces[id].level, id)
    )
    beyond = (
        n for id in greatest for n in world.neighbours(id) if n not in domain and not world.provinces[n].sea
    )
    chosen = [*afoot[:1], *greatest[:_SPOTS], next(beyond, None)]
    return [Spot(id) for id in dict.fromkeys(chosen) if id]


def _drafts(game: Game, regent: int, action: type[Action], spots: list[Spot]) -> list[Order]:
    required = action.params().keys() - action.defaults().keys()
    offers = (args for spot in spots for args in action.offers(game, regent, spot))
    whole = (args for args in offers if required <= args.keys())
    return [Order(regent=regent, action=action.id, args=args) for args in islice(whole, _TRIED)]
