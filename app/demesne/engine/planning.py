"""The queue: quoting an order in the light of those before it, and adding, moving and removing orders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace as amend
from functools import partial

from msgspec.structs import replace

from demesne.engine.action import Action
from demesne.engine.conditions import alternatives, followers
from demesne.engine.execution import relieved
from demesne.engine.game import Game
from demesne.engine.money import greater, times, total
from demesne.engine.phases import precedence
from demesne.engine.quote import Quote
from demesne.engine.rehearsal import Quoted, rehearsal_for
from demesne.engine.slots import Slots
from demesne.engine.view import UNSEEN_OBSTACLE, View, outside
from demesne.engine.wording import write_order
from demesne.model import Amounts, Order, Refusal

_HOPEFUL_NOTE = "This depends on an earlier order succeeding."


def sequence(game: Game, order: Order) -> tuple[int, int, int]:
    return order.round, precedence(game, order), order.position


def queued(game: Game, regent: int) -> list[Order]:
    """The regent's waiting orders, in the order in which they will be carried out."""
    return sorted(
        (o for o in game.world.orders.by("regent", regent) if o.status == "queued"),
        key=partial(sequence, game),
    )


def has_ordered(game: Game, regent: int) -> bool:
    """This turn, leaving aside their standing orders."""
    return any(not order.is_carried for order in game.world.orders.by("regent", regent))


def quote_queue(game: Game, regent: int) -> list[Quoted]:
    """Each waiting order as it stands now, after those before it."""
    orders = queued(game, regent)
    quotes = _quote_in_turn(game, orders, hopeful=False)
    if not all(quote.ok for quote in quotes):
        hopes = _quote_in_turn(game, orders, hopeful=True)
        for index, order in enumerate(orders):
            if not (quotes[index].ok or hopes[index].ok) and (rivals := alternatives(game, order)):
                path = [one for one in orders[: index + 1] if one not in rivals]
                hopes[index] = _quote_in_turn(game, path, hopeful=True)[-1]
        quotes = [_better(quote, hope) for quote, hope in zip(quotes, hopes, strict=True)]
    return [Quoted(order, quote) for order, quote in zip(orders, quotes, strict=True)]


def committed(game: Game, regent: int) -> Amounts:
    return worst_case(quote_queue(game, regent))


def worst_case(queue: Iterable[Quoted]) -> Amounts:
    """The most that the orders can take. Of an order and its Otherwise, only one is paid for."""
    return total(*_dues((order, quote) for order, quote in queue if quote.ok))


def _dues(queue: Iterable[tuple[Order, Quote]]) -> Iterator[Amounts]:
    """What each adds to the worst case."""
    covered: dict[int, Amounts] = {}
    for order, quote in queue:
        before = covered.pop(order.follows, {}) if order.branch == "otherwise" else {}
        covered[order.id] = most = greater(before, quote.committed)
        yield total(most, times(before, -1))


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

    latest = max(
        (order for order in others if not order.is_carried), key=lambda order: order.position, default=None
    )
    drafts = [_following(game, draft, latest) for draft in drafts]
    placed = [slots.try_place(replace(draft, position=draft.position or position)) for draft in drafts]
    by_count_before = defaultdict(list)
    for index, (order, _) in enumerate(placed):
        before = (
            sum(sequence(game, other) < sequence(game, order) for other in waiting)
            if order.round
            else len(waiting)
        )
        by_count_before[before, order.round].append(index)

    results: dict[int, Quoted] = {}
    for (count, _), indexes in by_count_before.items():
        orders = [placed[index][0] for index in indexes]
        quoted = _quote_after(game, waiting[:count], orders, _reserved(game, waiting, count))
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
    if draft.repeats and not draft.id:  # Given again, a standing order does not double.
        alike = (one for one in queued(game, draft.regent) if one.is_carried and one.repeats)
        if same := next((one for one in alike if write_order(game, one) == write_order(game, draft)), None):
            draft = replace(same, is_carried=False, mail=draft.mail)
    order, quote = quote_draft(game, draft)
    if quote.ok:
        game.action_of(order := game.world.put(order)).on_queued(game, order)
    return Quoted(order, quote)


def enqueue_all(game: Game, drafts: Sequence[Order]) -> Iterator[Quoted]:
    """As `enqueue` for each of one regent's drafts. Free orders that follow each other share a rehearsal."""
    while drafts:
        if len(run := _free_run(game, drafts)) < 2:
            yield enqueue(game, drafts[0])
        else:
            yield from _enqueue_run(game, run)
        drafts = drafts[len(run) or 1 :]


def _enqueue_run(game: Game, run: list[Order]) -> Iterator[Quoted]:
    waiting, position = queued(game, run[0].regent), run[0].position
    count = sum(sequence(game, order) < sequence(game, run[0]) for order in waiting)
    for order, quote in _quote_after(game, waiting[:count], run, _reserved(game, waiting, count), True):
        order = replace(order, position=position)
        yield Quoted(game.world.put(order) if quote.ok else order, quote)
        position += quote.ok


def _free_run(game: Game, drafts: Sequence[Order]) -> list[Order]:
    """The first drafts, placed, for as long as they take no action and would be carried out in a row."""
    others, run = game.world.orders.by("regent", drafts[0].regent), list[Order]()
    slots = Slots(game, drafts[0].regent, others)
    for position, draft in enumerate(drafts, 1 + max((order.position for order in others), default=0)):
        action = game.actions.get((draft := _as_meant(game, draft)).action)
        if not action or action.on_queued is not Action.on_queued or draft.id or draft.repeats:
            break
        order, refusals = slots.try_place(replace(draft, position=position))
        is_apart = run and sequence(game, order)[:2] != sequence(game, run[0])[:2]
        if refusals or order.slots or order.is_conditional or is_apart:
            break
        run.append(order)
    return run


def withdraw(game: Game, order: Order) -> None:
    """Take it out of the queue, with its branches."""
    for one in (order, *followers(game, order)):
        game.world.remove(one)


def shift(game: Game, order: Order, by: int) -> None:
    """Swap the order with the next (1) or previous (-1) one that draws on the same pools."""
    peers = [other for other in queued(game, order.regent) if other.slots == order.slots]
    index = peers.index(order) + by
    if not 0 <= index < len(peers):
        raise Refusal(f"It is already the {'last' if by > 0 else 'first'} order of its kind.")
    other = peers[index]
    if any(one.branch or followers(game, one) for one in (order, other)):
        raise Refusal("An order and its branches stay together. Edit it to choose its round.")
    game.world.update(order, round=other.round, position=other.position)
    game.world.update(other, round=order.round, position=order.position)
    for moved in (order, other):
        rest = [o for o in game.world.orders.by("regent", order.regent) if o.id != moved.id]
        Slots(game, order.regent, rest).place(game.world.orders[moved.id])


def _following(game: Game, draft: Order, latest: Order | None) -> Order:
    """A branch repeats if the order that it follows does."""
    if not draft.branch or not (lead := game.world.orders.get(draft.follows) if draft.follows else latest):
        return draft
    return replace(draft, follows=lead.id, repeats=lead.repeats)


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


def _reserved(game: Game, waiting: list[Order], count: int) -> Amounts:
    """What the orders after the first `count` will need."""

    def dues() -> list[Amounts]:
        return list(_dues(zip(waiting, _quote_in_turn(game, waiting, hopeful=False), strict=True)))

    if count == len(waiting):
        return {}
    return total(*game.world.memo(("dues", *(order.id for order in waiting)), dues)[count:])


def _quote_after(
    game: Game, earlier: list[Order], drafts: list[Order], reserved: Amounts, in_a_row: bool = False
) -> list[Quoted]:
    """Each draft alone or, `in_a_row`, after those of the others before it that would be queued."""

    def attempt(orders: list[Order], hopeful: bool) -> list[Quoted]:
        with rehearsal_for(game, drafts[0].regent) as rehearsal:
            for order in earlier:
                rehearsal.play(relieved(game, order, drafts if len(drafts) == 1 else ()), hopeful)
            rehearsal.reach(drafts[0].round)
            quoted = []
            for order in orders:
                quoted.append(last := rehearsal.quote(order, reserved, afresh=True))
                if in_a_row and last.quote.ok:
                    rehearsal.play(game.world.put(last.order), hopeful)
            return quoted

    results = attempt(drafts, hopeful=False)
    refused = [index for index, (_, quote) in enumerate(results) if not quote.ok]
    if refused and (earlier or in_a_row):
        if len(drafts) == 1:  # Nothing is to be hoped of a branch that rules this one out.
            rivals = alternatives(game, drafts[0])
            earlier = [order for order in earlier if order not in rivals]
        again = range(len(drafts)) if in_a_row else refused
        for index, hope in zip(again, attempt([drafts[i] for i in again], hopeful=True), strict=True):
            if hope.quote.ok and not results[index].quote.ok:
                results[index] = Quoted(hope.order, _better(results[index].quote, hope.quote))
    return results


def _quote_in_turn(game: Game, orders: list[Order], hopeful: bool) -> list[Quote]:
    if not orders:
        return []
    with rehearsal_for(game, orders[0].regent) as rehearsal:
        return [rehearsal.play(order, hopeful) for order in orders]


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
