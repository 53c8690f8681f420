"""Named armies, invasions, sieges and war at sea. Each waits for the court's orders that it relies on."""

from demesne.engine import Action, Game
from demesne.rules.common.war import armies, fleets, invading, sieges
from demesne.rules.common.war.ships import MoveShips
from demesne.rules.d20.sequence import InSequence, brings_troops


class FormArmy(InSequence, armies.FormArmy, frozen=True, kw_only=True):
    pass


class SetStance(InSequence, armies.SetStance, frozen=True):
    defends = False  # As a free action it precedes any attack anyway, and it must not overtake a muster.


class Invade(InSequence, invading.Invade, frozen=True, kw_only=True):
    pass


class Besiege(InSequence, sieges.Besiege, frozen=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return brings_troops(earlier, self.province)


class AttackShips(InSequence, fleets.AttackShips, frozen=True, kw_only=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, MoveShips) and earlier.to == self.province


class LayBlockade(InSequence, fleets.LayBlockade, frozen=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, MoveShips) and earlier.to in game.world.neighbours(self.province)
