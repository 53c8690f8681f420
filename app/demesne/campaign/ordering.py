"""Queueing a text of written orders."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from msgspec.structs import replace as revised

from demesne.engine import Game, Quote
from demesne.engine.action import Action
from demesne.engine.conditions import followers
from demesne.engine.planning import (
    enqueue_all,
    has_ordered,
    known_quote,
    queued,
    quote_queue,
    withdraw,
)
from demesne.formats.mail.messages import Mail
from demesne.formats.orders import read_orders
from demesne.formats.written_order import STRUCK, WrittenOrder
from demesne.model import Order, Refusal, Regent

_ORPHANED = "It depends on the line above, which is not queued."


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
    lines = _without_repeats(game, _with_replacements(lines) if replacing else lines, replacing)
    for regent in {line.draft.regent for line in lines if line.draft and replacing}:
        for order in queued(game, regent):
            if not order.is_carried:
                game.world.remove(order)
    lines = _with_preludes(game, lines)
    entered = _queue_by_regent(game, lines, as_known)
    reviewed = [
        entered.get(index) or Reviewed(line, None, Quote(refusals=() if line.passed else (line.problem,)))
        for index, line in enumerate(lines)
    ]
    return _as_queued(game, reviewed, as_known)


def _as_queued(game: Game, reviewed: list[Reviewed], as_known: bool) -> list[Reviewed]:
    """With their last quotes. An order that a later line forestalls is refused, as if that had come first."""
    taken = {line.order.id: line.order for line in reviewed if line.order and line.quote.ok}
    final: dict[int, Quote] = {}
    for regent in sorted({order.regent for order in taken.values()}):
        while True:
            quotes = {order.id: quote for order, quote in quote_queue(game, regent) if order.id in taken}
            final |= quotes
            if not (lost := next((taken[id] for id, quote in quotes.items() if not quote.ok), None)):
                break
            for branch in followers(game, lost):
                final[branch.id] = Quote(refusals=(_ORPHANED,))
            withdraw(game, lost)
            if as_known:
                final[lost.id] = known_quote(game, lost)
    return [
        replace(line, quote=final[line.order.id]) if line.order and line.quote.ok else line
        for line in reviewed
    ]


def _with_replacements(lines: Sequence[WrittenOrder]) -> list[WrittenOrder]:
    """A mail that says to ignore the last one is no longer in doubt, unless that one is here too."""
    ordering = {line.regent for line in lines if line.draft}
    latest = {line.regent: line.mail for line in lines if line.replacement}
    return [
        replace(line, draft=line.replacement, problem="", held_by=None)
        if line.replacement and line.regent not in ordering and line.mail is latest[line.regent]
        else line
        for line in lines
    ]


def _without_repeats(game: Game, lines: Sequence[WrittenOrder], replacing: bool) -> list[WrittenOrder]:
    """Hold back the orders of a mail that was taken in earlier this turn, or is here twice."""
    taken = set() if replacing else {(order.regent, order.mail) for order in game.world.orders}
    originals: dict[tuple[int | None, str], Mail] = {}
    starts: dict[Mail, int] = {}
    checked = []
    for line in lines:
        if mail := line.mail:
            key, start = (line.regent, mail.fingerprint), starts.setdefault(mail, line.line)
            if not mail.resumed and key in taken:
                line = line.held(start, "this mail has already been taken in this turn")
            elif not mail.resumed and originals.setdefault(key, mail) is not mail:
                line = line.held(start, "this is a second copy of the mail")
        checked.append(line)
    return checked


def _queue_by_regent(game: Game, lines: Sequence[WrittenOrder], as_known: bool) -> dict[int, Reviewed]:
    """By line. Each regent's are judged after everyone else's announcements, wherever those stand."""
    drafts: defaultdict[int, dict[int, Order]] = defaultdict(dict)
    for index, line in enumerate(lines):
        if draft := line.draft:
            drafts[draft.regent][index] = revised(draft, mail=line.mail.fingerprint) if line.mail else draft
    regents, entered = sorted(drafts), dict[int, Reviewed]()

    def enter(some: dict[int, Order]) -> None:
        for index, (order, quote) in zip(some, enqueue_all(game, [*some.values()]), strict=True):
            known = known_quote(game, some[index]) if as_known and not quote.ok else quote
            entered[index] = Reviewed(lines[index], order, known)

    ahead = {regent: _announce(game, [*drafts[regent].values()]) for regent in regents[1:]}
    for regent in regents:
        for order in ahead.get(regent, ()):
            game.world.remove(order)
        for is_branch, group in groupby(drafts[regent].items(), key=lambda pair: bool(pair[1].branch)):
            if not is_branch:
                enter(dict(group))
            for index, draft in group if is_branch else ():
                if lead := _line_above(lines, entered, index):
                    enter({index: revised(draft, follows=lead.id)})
                else:
                    entered[index] = Reviewed(lines[index], None, Quote(refusals=(_ORPHANED,)))
    return entered


def _line_above(lines: Sequence[WrittenOrder], entered: Mapping[int, Reviewed], index: int) -> Order | None:
    """The order before this one on its line, or the last of the regent's line before, if that was queued."""
    own = lines[index]
    for at in reversed(range(index)):
        line = lines[at]
        if (line.regent, line.source, line.mail) != (own.regent, own.source, own.mail):
            break
        if line.passed in ("", STRUCK):
            return entered[at].order if at in entered and entered[at].quote.ok else None
    return None


def _with_preludes(game: Game, lines: Sequence[WrittenOrder]) -> list[WrittenOrder]:
    """A line may stand for another order too, which then comes before it."""
    whole, earlier = [], dict[int, list[Order]]()
    for line in lines:
        if draft := line.draft:
            own = earlier[draft.regent] = earlier.get(draft.regent) or queued(game, draft.regent)
            with suppress(Refusal):
                if prelude := game.action_of(draft).prelude(game, draft, own):
                    first = revised(draft, action=prelude.id, args=prelude.to_args(), troops=None, bid={})
                    whole.append(replace(line, draft=first, action=prelude.id))
                    own.append(first)
            own.append(draft)
        whole.append(line)
    return whole


def _announce(game: Game, drafts: list[Order]) -> list[Order]:
    """Queue for the moment only the announcements among one regent's drafts, as the rest would leave them."""

    def announces(order: Order) -> bool:
        return game.actions.get(order.action, Action).announces and not order.is_conditional

    count = max((index + 1 for index, draft in enumerate(drafts) if announces(draft)), default=0)
    with game.world.trial():
        quoted = list(enqueue_all(game, drafts[:count]))
    return [game.world.put(revised(order, id=0)) for order, quote in quoted if quote.ok and announces(order)]


def players(game: Game) -> list[Regent]:
    """The regents who have a player's name or address."""
    return [regent for regent in game.world.regents if regent.player or regent.email]


def without_orders(game: Game, regents: Sequence[Regent]) -> list[Regent]:
    return [regent for regent in regents if not has_ordered(game, regent.id)]
