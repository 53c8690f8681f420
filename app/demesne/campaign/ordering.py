"""Queueing a text of written orders."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from msgspec.structs import replace as revised

from demesne.engine import Game, Quote
from demesne.engine.action import Action
from demesne.engine.conditions import followers
from demesne.engine.phases import rounds_left
from demesne.engine.planning import (
    enqueue_all,
    has_ordered,
    known_quote,
    queued,
    quote_queue,
    withdraw,
)
from demesne.formats.mail.messages import LEAD_IN, Mail
from demesne.formats.orders import read_orders
from demesne.formats.written_order import STRUCK, WrittenOrder
from demesne.model import Order, Refusal, Regent

_ORPHANED = "It depends on the line above, which is not queued."
_Drafts = dict[int, Order]
"""By the index of their lines."""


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

    def is_freed(line: WrittenOrder) -> bool:
        return bool(line.replacement) and line.regent not in ordering and line.mail is latest[line.regent]

    def revise(line: WrittenOrder) -> WrittenOrder:
        if is_freed(line):
            return replace(line, draft=line.replacement, problem="", held_by=None)
        return replace(line, passed=LEAD_IN, problem="") if (line.mail, line.line) in obeyed else line

    obeyed = {(line.mail, line.held_by) for line in lines if is_freed(line)}
    return [revise(line) for line in lines]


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
                line = replace(
                    line.held(start, "this mail has already been taken in this turn"), is_copy=True
                )
            elif not mail.resumed and originals.setdefault(key, mail) is not mail:
                line = replace(line.held(start, "this is a second copy of the mail"), is_copy=True)
        checked.append(line)
    return checked


def _queue_by_regent(game: Game, lines: Sequence[WrittenOrder], as_known: bool) -> dict[int, Reviewed]:
    """By line. Each regent's are judged after everyone else's announcements, wherever those stand."""
    drafts: defaultdict[int, _Drafts] = defaultdict(dict)
    for index, line in enumerate(lines):
        if draft := line.draft:
            drafts[draft.regent][index] = revised(draft, mail=line.mail.fingerprint) if line.mail else draft
    regents, clerk = sorted(drafts), _Clerk(game, lines, as_known)
    ahead = {regent: _announce(game, [*drafts[regent].values()]) for regent in regents[1:]}
    for regent in regents:
        for order in ahead.get(regent, ()):
            game.world.remove(order)
        clerk.enter_all(drafts[regent])
    return clerk.entered


class _Clerk:
    def __init__(self, game: Game, lines: Sequence[WrittenOrder], as_known: bool) -> None:
        self._game, self._lines, self._as_known = game, lines, as_known
        self.entered: dict[int, Reviewed] = {}

    def enter_all(self, drafts: _Drafts) -> None:
        """One regent's. A plan is an order with its branches."""
        plain: _Drafts = {}
        for is_branch, group in groupby(drafts.items(), key=lambda pair: bool(pair[1].branch)):
            run = dict(group)
            if is_branch:
                plan = dict([plain.popitem()] if plain else []) | run
                self._enter(plain)
                self._enter_plan(self._with_room(plan))
            plain = {} if is_branch else run
        self._enter(plain)

    def _enter(self, drafts: _Drafts) -> None:
        for index, (order, quote) in zip(drafts, enqueue_all(self._game, [*drafts.values()]), strict=True):
            known = known_quote(self._game, drafts[index]) if self._as_known and not quote.ok else quote
            self.entered[index] = Reviewed(self._lines[index], order, known)

    def _enter_plan(self, plan: _Drafts) -> None:
        for index, draft in plan.items():
            if not draft.branch:
                self._enter({index: draft})
            elif lead := self._line_above(index):
                self._enter({index: revised(draft, follows=lead.id)})
            else:
                self.entered[index] = Reviewed(self._lines[index], None, Quote(refusals=(_ORPHANED,)))

    def _with_room(self, plan: _Drafts) -> _Drafts:
        """An order that waits on others takes the last round, unless what follows it needs a later one."""

        def refused(tried: _Drafts) -> int:
            with self._game.world.trial():
                self._enter_plan(tried)
            return sum(not self.entered[index].quote.ok for index in tried)

        choices = list(takewhile(lambda index: plan[index].branch in ("", "otherwise"), plan))
        if len(choices) == len(plan) or not refused(plan):
            return plan
        placed = (self.entered[index].order for index in choices)
        movable = [
            i for i, order in zip(choices, placed, strict=True) if order and order.slots and not plan[i].round
        ]
        earlier = (
            plan | {index: revised(plan[index], round=round.number) for index in movable}
            for round in reversed(rounds_left(self._game))
        )
        return min([plan, *earlier], key=refused)

    def _line_above(self, index: int) -> Order | None:
        """The order before this one on its line, or the last of the line before, if that was queued."""
        own, entered = self._lines[index], self.entered
        for at in reversed(range(index)):
            line = self._lines[at]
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
