"""The phases that a turn is made of, and the order in which a round's orders come up."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from demesne.engine.action import Action
from demesne.engine.branches import by_its_lead, judge
from demesne.engine.conditions import followers, is_reaction, lead_of
from demesne.engine.execution import carry_out
from demesne.engine.game import Game
from demesne.engine.ruleset import Phase, Step
from demesne.engine.rulings import RulingNeeded
from demesne.model import Order, Regent


@dataclass(frozen=True)
class Once:
    id: str
    name: str
    run: Callable[[Game], None]

    def steps(self, game: Game) -> Iterator[Step]:
        yield self.id, partial(self.run, game)


@dataclass(frozen=True)
class EachRegent:
    id: str
    name: str
    run: Callable[[Game, Regent], None]

    def steps(self, game: Game) -> Iterator[Step]:
        done = dict.fromkeys(game.world.clock.done)
        for regent in game.world.regents:
            if regent.id not in done and regent.id in game.world.regents:
                yield f"{self.id}/{regent.id}", partial(self._run_for, game, regent.id, done)
                done[regent.id] = None

    def _run_for(self, game: Game, regent: int, done: Iterable[int]) -> None:
        try:
            self.run(game, game.world.regents[regent])
        except RulingNeeded as need:
            need.done = tuple(done)
            raise


@dataclass(frozen=True)
class ActionRound:
    """Everyone's orders by their `precedence`, and then by initiative."""

    number: int
    name: str

    @property
    def id(self) -> str:
        return f"round-{self.number}"

    def steps(self, game: Game) -> Iterator[Step]:
        yield from self.given(game)
        yield from self.reactions(game, is_last_call=True)

    def given(self, game: Game) -> Iterator[Step]:
        for order in self.waiting(game):
            if not is_reaction(game, order):
                yield from order_step(game, order)

    def reactions(self, game: Game, is_last_call: bool) -> Iterator[Step]:
        """Each as soon as its condition holds. At the last call, those that can wait no longer give way."""
        while waiting := [order for order in self.waiting(game) if is_reaction(game, order)]:
            ready = [order for order in waiting if not _is_behind(game, order)]
            due = next((order for order in ready if _is_due(game, order)), None)
            if not due and is_last_call:
                due = next((order for order in ready if _deadline(game, order) <= self.number), None)
            if not due:
                return
            yield from order_step(game, due)

    def waiting(self, game: Game) -> list[Order]:
        rank = {regent: place for place, regent in enumerate(game.world.clock.initiative)}
        orders = [o for o in game.world.orders.by("status", "queued") if o.round <= self.number]
        return sorted(
            orders, key=lambda o: (precedence(game, o), rank.get(o.regent, len(rank)), o.regent, o.position)
        )


def order_step(game: Game, order: Order) -> Iterator[Step]:
    if (current := game.world.orders.get(order.id)) and current.status == "queued":
        yield f"order/{order.regent}/{order.position}", partial(carry_out, game, current)


def _is_behind(game: Game, order: Order) -> bool:
    """Whether the order that it follows, or an earlier one of the same kind and round, has yet to come."""
    return any(
        other.status == "queued"
        and (
            other == lead_of(game, order)
            or (
                other.position < order.position
                and (other.round, other.slots) == (order.round, order.slots)
                and not is_reaction(game, other)
            )
        )
        for other in game.world.orders.by("regent", order.regent)
    )


def _is_due(game: Game, order: Order) -> bool:
    """That something has not happened is known only at the end."""
    if not (order.condition and by_its_lead(game, order).is_taken):
        return True
    return not order.condition.get("unless") and judge(game, order).is_taken


def _deadline(game: Game, order: Order) -> int:
    """A free order waits all turn, unless an action is held for its Otherwise."""
    held = [
        one.round
        for one in (order, *followers(game, order))
        if one.slots and (one is order or one.branch == "otherwise")
    ]
    return min(held, default=rounds_left(game)[-1].number)


def precedence(game: Game, order: Order) -> int:
    """Within a round: free announcements and defences, other free actions, other defences, the rest.

    Reactions come last, and no branch comes before the order that it follows.
    """
    action = game.actions.get(order.action, Action)
    is_early = action.defends or (action.announces and not order.slots)
    own = 2 * bool(order.slots) + (not is_early)
    if not order.is_conditional:
        return own
    lead = lead_of(game, order)
    return (
        4
        if is_reaction(game, order)
        else max(own, precedence(game, lead) if lead and lead.round == order.round else 0)
    )


def phases_left(game: Game) -> tuple[Phase, ...]:
    ids = [phase.id for phase in game.ruleset.phases]
    current = game.world.clock.phase
    return game.ruleset.phases[ids.index(current) if current in ids else 0 :]


def rounds_left(game: Game) -> list[ActionRound]:
    return [phase for phase in phases_left(game) if isinstance(phase, ActionRound)]
