"""Named armies, invasions, sieges and war at sea. Each waits for the court's orders that it relies on."""

from collections.abc import Sequence
from typing import Self

from demesne.engine import Action, Attempt, Game, Quote
from demesne.model import Order
from demesne.rules.common.war import armies, fleets, invading, sieges
from demesne.rules.common.war.declarations import DeclareWar, WarMoves
from demesne.rules.common.war.ships import MoveShips
from demesne.rules.d20.sequence import InSequence, brings_troops
from demesne.rules.d20.slots import DOMAIN


class FormArmy(InSequence, armies.FormArmy, frozen=True, kw_only=True):
    pass


class SetStance(InSequence, armies.SetStance, frozen=True):
    defends = False  # As a free action it precedes any attack anyway, and it must not overtake a muster.


class Invade(InSequence, invading.Invade, frozen=True, kw_only=True):
    """A conditional one cannot know its enemy beforehand. It takes the declaration's action itself."""

    def prelude(self, game: Game, order: Order, earlier: Sequence[Order]) -> Action | None:
        return None if order.is_conditional else super().prelude(game, order, earlier)

    def settle(self, game: Game, order: Order) -> Self:
        with game.world.trial():
            self._gain_war_moves(game, order)
            return super().settle(game, order)

    def quote(self, game: Game, order: Order) -> Quote:
        with game.world.trial():
            self._gain_war_moves(game, order)
            return super().quote(game, order)

    def before_roll(self, game: Game, order: Order) -> str:
        self._gain_war_moves(game, order)
        return super().before_roll(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self._gain_war_moves(game, attempt.order)
        return super().apply(game, attempt)

    def _gain_war_moves(self, game: Game, order: Order) -> None:
        """It only presses on a war, and never begins one."""
        if order.slots == DOMAIN and not WarMoves.all(game, regent=order.regent):
            moves = game.terms(DeclareWar).whole("war_moves")
            WarMoves(regent=order.regent, moves=moves, until=game.turn).save(game)


class Besiege(InSequence, sieges.Besiege, frozen=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return brings_troops(earlier, self.province)


class AttackShips(InSequence, fleets.AttackShips, frozen=True, kw_only=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, MoveShips) and earlier.to == self.province


class LayBlockade(InSequence, fleets.LayBlockade, frozen=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, MoveShips) and earlier.to in game.world.neighbours(self.province)
