"""Keeping a regent's orders for the same troops or ships in the order in which they were written.

Each type of action fills its own rounds, so without this an army might leave before it has been raised.
"""

from demesne.engine import Action, Game
from demesne.engine.conditions import relied_on
from demesne.model import Order, Refusal
from demesne.rules.common.war.armies import FormArmy
from demesne.rules.common.war.embarking import Disembark
from demesne.rules.common.war.invading import Invade
from demesne.rules.common.war.levies import RaiseLevy
from demesne.rules.common.war.marching import MoveTroops
from demesne.rules.common.war.ships import MoveShips
from demesne.rules.common.war.troops import Muster


def brings_troops(action: Action, province: int | None = None) -> bool:
    """Whether it raises or moves troops: to that province, if one is given."""
    if isinstance(action, MoveTroops | Invade):
        return province in (None, action.to)
    if isinstance(action, Muster | RaiseLevy):
        return province in (None, action.province)
    return isinstance(action, Disembark)


class InSequence(Action, frozen=True):
    """An order that hangs on where its units are. It is never played before an earlier one for them."""

    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, InSequence) and bool({*self.named("units")} & {*earlier.named("units")})

    def follows(self, game: Game, order: Order) -> list[Order]:
        return [
            one
            for one in relied_on(game, order)
            if self.waits_for(game, game.action_of(one)) or _shapes_troops(game, one, order)
        ]

    def first_round(self, game: Game, order: Order) -> int:
        return max([super().first_round(game, order), *(one.round for one in self.follows(game, order))])

    def require_arrival(self, game: Game, order: Order) -> None:
        """No voyage is certain, and an order that follows one must be quoted from where it ends."""
        own = {game.world.units[id].aboard or id for id in self.named("units")}
        earlier = (game.action_of(one) for one in self.follows(game, order) if one.round <= order.round)
        ports = {id: one.to for one in earlier if isinstance(one, MoveShips) for id in own & {*one.ships}}
        for id, port in ports.items():
            if game.world.units[id].province != port:
                raise Refusal(f"Ship {id} has yet to reach {game.province_name(port)}.")


def _shapes_troops(game: Game, earlier: Order, order: Order) -> bool:
    """Whether it changes which units are meant by troops that are named by type, place or army."""
    if order.troops is None or (earlier.is_conditional and not order.is_conditional):
        return False
    action = game.action_of(earlier)
    if order.troops.army:
        return isinstance(action, FormArmy)
    return brings_troops(action, order.troops.province)
