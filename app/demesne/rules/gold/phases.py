"""How far the month has gone for a regent."""

from demesne.engine import Game
from demesne.engine.phases import phases_left


def phases_ahead(game: Game, regent: int) -> set[str]:
    ahead = {phase.id for phase in phases_left(game)}
    return ahead - {game.world.clock.phase} if regent in game.world.clock.done else ahead
