"""An action round in which rivals' war orders are played war move by war move."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from demesne.engine import Action, ActionRound, Game
from demesne.engine.conditions import is_reaction
from demesne.engine.execution import mustered
from demesne.engine.phases import order_step
from demesne.engine.ruleset import Step
from demesne.model import Order, Refusal
from demesne.rules.common.war.declarations import WAR, WarAction, WarMoves, army_in, war_moves
from demesne.rules.common.war.embarking import Disembark
from demesne.rules.common.war.invading import Invade
from demesne.rules.common.war.seizures import ConquerHolding
from demesne.rules.common.war.troops import own_units
from demesne.rules.common.war.war_marches import March, count_marches


class WarRound(ActionRound):
    """War orders follow everyone's other actions. Each regent's keep the order in which they were given."""

    def steps(self, game: Game) -> Iterator[Step]:
        campaigns: dict[int, deque[Order]] = {}
        for order in self.waiting(game):
            if is_reaction(game, order):
                continue
            if WAR in order.slots or order.regent in campaigns:
                campaigns.setdefault(order.regent, deque()).append(order)
            else:
                yield from order_step(game, order)
        # They are listed by initiative, and `min` takes the first of equals.
        while under_way := [orders for orders in campaigns.values() if orders]:
            yield from self.reactions(game, is_last_call=False)
            yield from order_step(game, min(under_way, key=lambda orders: _due(game, orders[0])).popleft())
        yield from self.reactions(game, is_last_call=True)
        yield f"{self.id}/end", partial(_end_war_moves, game)


def _due(game: Game, order: Order) -> int:
    """The half of a war move in which the order is complete. One that takes no time is due at once."""
    if WAR not in order.slots:
        return -1
    with suppress(Refusal):
        action = game.action_of(mustered(game, order))
        action.check(game)
        return _halves_after(game, order.regent, action)
    return 0


def _halves_after(game: Game, regent: int, action: Action) -> int:
    moves = war_moves(game, regent)
    if isinstance(action, March | Invade):
        army = own_units(game, regent, action.units)
        return moves.after(army, count_marches(game, army, action.path))
    if isinstance(action, Disembark):
        return moves.after(own_units(game, regent, action.units), marches=1)
    if isinstance(action, WarAction | ConquerHolding):
        return moves.after(army_in(game, regent, action.province, action.units))
    return 0


def _end_war_moves(game: Game) -> None:
    for moves in WarMoves.all(game):
        moves.end(game)
