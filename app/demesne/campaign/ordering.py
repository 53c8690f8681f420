"""Queueing a text of written orders."""

from dataclasses import dataclass

from demesne.engine import Game, Quote
from demesne.engine.planning import enqueue, quote_queue
from demesne.formats.orders import WrittenOrder, read_orders
from demesne.model import Order


@dataclass(frozen=True)
class Reviewed:
    written: WrittenOrder
    order: Order | None
    quote: Quote


def queue_written(game: Game, text: str) -> list[Reviewed]:
    """Queue the orders that are valid. Their quotes allow for the whole text, later lines included."""
    reviewed = []
    for written in list(read_orders(game, text)):
        if written.draft is None:
            reviewed.append(Reviewed(written, None, Quote(refusals=(written.problem,))))
        else:
            reviewed.append(Reviewed(written, *enqueue(game, written.draft)))
    regents = {line.order.regent for line in reviewed if line.order and line.quote.ok}
    final = {order.id: quote for regent in regents for order, quote in quote_queue(game, regent) if quote.ok}
    return [
        Reviewed(line.written, line.order, final.get(line.order.id, line.quote)) if line.order else line
        for line in reviewed
    ]
