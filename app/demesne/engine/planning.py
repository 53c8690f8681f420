"""The queue: quoting an order in the light of those before it, and adding, moving and removing orders."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace as amend
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from demesne.engine.action import Action, Attempt
from demesne.engine.checks import Outcome
from demesne.engine.execution import quote_order, settled, shortfalls
from demesne.engine.game import Game
from demesne.engine.money import times, total
from demesne.engine.quote import Quote
from demesne.engine.slots import Slots
from demesne.engine.turn import precedence
from demesne.engine.view import UNSEEN_OBSTACLE, View, outside
from demesne.model import Amounts, Order, Refusal

_HOPEFUL_NOTE = "This depends on an earlier order succeeding."


class Quoted(NamedTuple):
    order: Order
    """With its round and slots, if it has found any."""
    quote: Quote


def sequence(game: Game, order: Order) -> tuple[int, int, int]:
    return order.round, precedence(game, order), order.position


def queued(game: Game, regent: int) -> list[Order]:
    """The regent's waiting orders, in the order in which they will be carried out."""
    return sorted(
        (o for o in game.world.orders.by("regent", regent) if o.status == "queued"),
        key=partial(sequence, game),
    )


def quote_queue(game: Game, regent: int) -> list[Quoted]:
    """Each waiting order as it stands now, after those before it."""
    orders = queued(game, regent)
    quotes = _quote_in_turn(game, orders, hopeful=False)
    if not all(quote.ok for quote in quotes):
        hopes = _quote_in_turn(game, orders, hopeful=True)
        quotes = [_better(quote, hope) for quote, hope in zip(quotes, hopes, strict=True)]
    return [Quoted(order, quote) for order, quote in zip(orders, quotes, strict=True)]


def committed(game: Game, regent: int) -> Amounts:
    return total(*(quote.committed for _, quote in quote_queue(game, regent) if quote.ok))


def quote_drafts(game: Game, drafts: Sequence[Order]) -> list[Quoted]:
    """What each of one regent's drafts would get if it alone were queued.

    A draft with an id stands in for the queued order with that id.
    """
    if not drafts:
        return []
    drafts = [_as_meant(game, draft) for draft in drafts]
    regent, replaced = drafts[0].regent, {draft.id for draft in drafts}
    others = [order for order in game.world.orders.by("regent", regent) if order.id not in replaced]
    waiting = [order for order in queued(game, regent) if order.id not in replaced]
    slots = Slots(game, regent, others)
    position = 1 + max((order.position for order in others), default=0)

    placed = [slots.try_place(replace(draft, position=draft.position or position)) for draft in drafts]
    by_count_before = defaultdict(list)
    for index, (order, _) in enumerate(placed):
        before = (
            sum(sequence(game, other) < sequence(game, order) for other in waiting)
            if order.round
            else len(waiting)
        )
        by_count_before[before, order.round].append(index)

    due = game.world.memo(
        ("due", *(order.id for order in waiting)),
        list(game.world.tables.values()),
        lambda: [quote.committed for quote in _quote_in_turn(game, waiting, hopeful=False)],
    )
    results: dict[int, Quoted] = {}
    for (count, _), indexes in by_count_before.items():
        orders = [placed[index][0] for index in indexes]
        quoted = _quote_after(game, waiting[:count], orders, reserved=total(*due[count:]))
        for index, (order, quote) in zip(indexes, quoted, strict=True):
            results[index] = Quoted(order, quote.refused(*placed[index][1]) if quote.ok else quote)
    return [results[index] for index in range(len(drafts))]


def quote_draft(game: Game, draft: Order) -> Quoted:
    return quote_drafts(game, [draft])[0]


def known_quote(game: Game, draft: Order) -> Quote:
    """For an order that is refused: its quote as far as its regent can know it."""
    quote = quote_draft(View(game, draft.regent), draft).quote
    return quote.refused(UNSEEN_OBSTACLE) if quote.ok else quote


def enqueue(game: Game, draft: Order) -> Quoted:
    """Queue the draft, or replace the order with its id, if its quote allows."""
    order, quote = quote_draft(game, draft)
    return Quoted(game.world.put(order) if quote.ok else order, quote)


def shift(game: Game, order: Order, by: int) -> None:
    """Swap the order with the next (1) or previous (-1) one that draws on the same pools."""
    peers = [other for other in queued(game, order.regent) if other.slots == order.slots]
    index = peers.index(order) + by
    if not 0 <= index < len(peers):
        raise Refusal(f"It is already the {'last' if by > 0 else 'first'} order of its kind.")
    other = peers[index]
    game.world.update(order, round=other.round, position=other.position)
    game.world.update(other, round=order.round, position=order.position)
    for moved in (order, other):
        rest = [o for o in game.world.orders.by("regent", order.regent) if o.id != moved.id]
        Slots(game, order.regent, rest).place(game.world.orders[moved.id])


def _as_meant(game: Game, draft: Order) -> Order:
    if (kind := game.actions.get(draft.action)) is None or kind.stands_for is Action.stands_for:
        return draft
    try:
        action = game.action_of(draft)
        action.check(game)
        meant = action.stands_for(game, draft)
    except Refusal:
        return draft  # Its quote gives the reason.
    return replace(draft, action=meant.id, args=meant.to_args())


def _quote_after(game: Game, earlier: list[Order], drafts: list[Order], reserved: Amounts) -> list[Quoted]:
    def attempt(orders: list[Order], hopeful: bool) -> list[Quoted]:
        with _rehearsal(game, drafts[0].regent) as reach:
            for order in earlier:
                reach(order.round)
                _rehearse(game, order, hopeful)
            reach(drafts[0].round)
            available = total(game.world.regents[drafts[0].regent].treasury, times(reserved, -1))
            orders = [settled(game, order) for order in orders]
            return [Quoted(order, _funded(game, quote_order(game, order), available)) for order in orders]

    results = attempt(drafts, hopeful=False)
    refused = [index for index, (_, quote) in enumerate(results) if not quote.ok]
    if earlier and refused:
        for index, hope in zip(refused, attempt([drafts[i] for i in refused], hopeful=True), strict=True):
            if hope.quote.ok:
                results[index] = Quoted(hope.order, _better(results[index].quote, hope.quote))
    return results


def _quote_in_turn(game: Game, orders: list[Order], hopeful: bool) -> list[Quote]:
    if not orders:
        return []
    quotes = []
    with _rehearsal(game, orders[0].regent) as reach:
        for order in orders:
            reach(order.round)
            quotes.append(_rehearse(game, order, hopeful))
    return quotes


@contextmanager
def _rehearsal(game: Game, regent: int) -> Iterator[Callable[[int], None]]:
    """A trial, and a function by which the other regents make their announcements up to a round (0: all)."""
    waiting = [
        order
        for action in game.actions.values()
        for order in (game.world.orders.by("action", action.id) if action.announces else ())
        if order.regent != regent and order.status == "queued"
    ]
    waiting.sort(key=lambda order: (order.round, precedence(game, order), order.regent, order.position))

    def reach(round: int) -> None:
        while waiting and waiting[0].round <= (round or waiting[0].round):
            _rehearse(game, waiting.pop(0), hopeful=False, sets_aside=False)

    with game.rehearsal():
        for spender in sorted({regent, *(order.regent for order in waiting if order.bid or order.slots)}):
            game.ruleset.foresee(game, spender)
        yield reach


def _rehearse(game: Game, order: Order, hopeful: bool, sets_aside: bool = True) -> Quote:
    """Charge for the order, and apply it if it is certain or if we hope for the best."""
    quote = _funded(game, quote_order(game, order), game.world.regents[order.regent].treasury)
    if quote.ok:
        game.pay(order.regent, quote.committed if sets_aside else quote.cost, "")
        action, attempt = game.action_of(order), Attempt(order, quote, Outcome())
        if hopeful:
            action.apply(game, attempt)
        elif quote.chance == 1:
            action.succeed(game, attempt)
    return quote


def _funded(game: Game, quote: Quote, available: Amounts) -> Quote:
    return quote.refused(*shortfalls(game, quote.committed, available))


def _better(quote: Quote, hope: Quote) -> Quote:
    return amend(hope, notes=(*hope.notes, _HOPEFUL_NOTE)) if hope.ok and not quote.ok else quote


def open_orders(game: Game, round: int) -> list[Order]:
    """That round's orders which others may support or oppose, without their bids, backing or agents."""
    waiting = [order for order in game.world.orders.by("status", "queued") if order.round == round]
    waiting.sort(key=lambda order: (order.regent, order.position))
    return [outside(game, order) for order in waiting if _is_open(game, order)]


def _is_open(game: Game, order: Order) -> bool:
    try:
        action = game.action_of(order)
        action.check(game)
        return bool(action.called) and action.is_public(game, order)
    except Refusal:
        return False
