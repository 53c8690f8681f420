"""Queueing a text of written orders."""

from collections.abc import Sequence
from dataclasses import dataclass

from demesne.engine import Game, Quote
from demesne.engine.planning import enqueue, known_quote, queued, quote_queue
from demesne.formats.orders import WrittenOrder, read_orders
from demesne.model import Order, Regent


@dataclass(frozen=True)
class Reviewed:
    written: WrittenOrder
    order: Order | None
    quote: Quote
    """A line that was passed over has an empty one."""


def queue_written(game: Game, text: str) -> list[Reviewed]:
    return queue_read(game, list(read_orders(game, text)))


def queue_read(
    game: Game, lines: Sequence[WrittenOrder], replacing: bool = False, as_known: bool = False
) -> list[Reviewed]:
    """Queue the orders that are valid. Their quotes allow for all the lines, later ones included.

    `replacing` first removes the waiting orders of each regent who has one here that can be read.
    `as_known` gives only the reasons for a refusal that its regent may be told.
    """
    for regent in {line.draft.regent for line in lines if line.draft and replacing}:
        for order in queued(game, regent):
            game.world.remove(order)
    reviewed = [
        _queue(game, line, line.draft, as_known)
        if line.draft
        else Reviewed(line, None, Quote(refusals=() if line.passed else (line.problem,)))
        for line in lines
    ]
    regents = {line.order.regent for line in reviewed if line.order and line.quote.ok}
    final = {order.id: quote for regent in regents for order, quote in quote_queue(game, regent) if quote.ok}
    return [
        Reviewed(line.written, line.order, final.get(line.order.id, line.quote)) if line.order else line
        for line in reviewed
    ]


def _queue(game: Game, line: WrittenOrder, draft: Order, as_known: bool) -> Reviewed:
    order, quote = enqueue(game, draft)
    return Reviewed(line, order, known_quote(game, draft) if as_known and not quote.ok else quote)


def players(game: Game) -> list[Regent]:
    """The regents who have a player's name or address."""
    return [regent for regent in game.world.regents if regent.player or regent.email]


def without_orders(game: Game, regents: Sequence[Regent]) -> list[Regent]:
    return [regent for regent in regents if not game.world.orders.by("regent", regent.id)]
