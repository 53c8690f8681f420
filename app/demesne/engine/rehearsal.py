"""Trying a regent's orders one after another, to quote each in the light of those before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace as amend
from typing import NamedTuple

from demesne.engine.action import Attempt
from demesne.engine.checks import Outcome
from demesne.engine.conditions import condition_of, lead_of
from demesne.engine.execution import mustered, quote_order, settled, shortfalls
from demesne.engine.game import Game
from demesne.engine.money import greater, times, total
from demesne.engine.phases import precedence
from demesne.engine.quote import Quote
from demesne.model import Amounts, Order

_DOUBTFUL = "As things stand it could not be done. It is checked again if its moment comes."


class Quoted(NamedTuple):
    order: Order
    """With its round and slots, if it has found any."""
    quote: Quote


class Rehearsal:
    def __init__(self, game: Game, announcements: list[Order]) -> None:
        self._game, self._announcements = game, announcements
        self._covered: dict[int, Amounts] = {}
        """What has been set aside for each conditional order, and serves its Otherwise too."""

    def reach(self, round: int) -> None:
        """The other regents make their announcements up to that round; with 0, all of them."""
        while self._announcements and self._announcements[0].round <= (round or self._announcements[0].round):
            order, quote = self.quote(self._announcements.pop(0))
            if quote.ok:
                self._game.pay(order.regent, quote.cost, "")
                self._carry_out(order, quote, hopeful=False)

    def quote(self, order: Order, reserved: Amounts | None = None, afresh: bool = False) -> Quoted:
        """A conditional order is quoted as if its condition held. `afresh` works out its way again."""
        game = self._game
        available = game.world.regents[order.regent].treasury
        if reserved or order.branch:
            available = total(available, times(reserved or {}, -1), self._spare(order))
        source = order  # What follows a success depends on the condition of the order that succeeded.
        while not source.condition and source.branch == "if_succeeds" and (lead := lead_of(game, source)):
            source = lead
        if (condition := condition_of(game, source)) is None:
            return self._quoted(order, available, afresh)
        with game.world.trial():
            before = game.world.regents[order.regent].treasury
            is_supposed = bool(source.condition.get("unless")) or condition.suppose(game, order.regent)
            gained = total(game.world.regents[order.regent].treasury, times(before, -1))
            order, quote = self._quoted(order, total(available, gained), afresh)
        if quote.ok or is_supposed or quote.price:
            return Quoted(order, quote)
        return Quoted(order, amend(quote, refusals=(), notes=(_DOUBTFUL, *quote.refusals), odds=0))

    def play(self, order: Order, hopeful: bool) -> Quote:
        """Charge for the order, and apply it if it is certain or if we hope for the best."""
        self.reach(order.round)
        order, quote = self.quote(order)
        if quote.ok:
            spare = self._spare(order)
            self._covered[order.id] = most = greater(spare, quote.committed)
            self._game.pay(order.regent, total(most, times(spare, -1)), "")
            if not order.is_conditional or (hopeful and quote_order(self._game, order).ok):
                self._carry_out(order, quote, hopeful)
        return quote

    def _spare(self, order: Order) -> Amounts:
        return self._covered.get(order.follows, {}) if order.branch == "otherwise" else {}

    def _quoted(self, order: Order, available: Amounts, afresh: bool) -> Quoted:
        game = self._game
        quote = quote_order(game, order := (settled if afresh else mustered)(game, order))
        short = shortfalls(game, quote.committed, available)
        return Quoted(order, quote.refused(*short))

    def _carry_out(self, order: Order, quote: Quote, hopeful: bool) -> None:
        action, attempt = self._game.action_of(order), Attempt(order, quote, Outcome())
        if hopeful:
            action.apply(self._game, attempt)
        elif quote.chance == 1:
            action.succeed(self._game, attempt)


@contextmanager
def rehearsal_for(game: Game, regent: int) -> Iterator[Rehearsal]:
    """All that is done in it is taken back."""
    waiting = [
        order
        for action in game.actions.values()
        for order in (game.world.orders.by("action", action.id) if action.announces else ())
        if order.regent != regent and order.status == "queued" and not order.is_conditional
    ]
    waiting.sort(key=lambda order: (order.round, precedence(game, order), order.regent, order.position))
    with game.rehearsal():
        for spender in sorted({regent, *(order.regent for order in waiting if order.bid or order.slots)}):
            game.ruleset.foresee(game, spender)
        yield Rehearsal(game, waiting)
