"""Who acts first."""

from demesne.engine import Dice, Game
from demesne.rules.common.court.succession import is_dead

_INITIATIVE_DIE = Dice(1, 10)
_TIE_DIE = Dice(1, 10_000)


def roll_initiative(game: Game) -> None:
    living = (regent for regent in game.world.regents if not is_dead(regent))
    scores = {r.id: game.roll(_INITIATIVE_DIE, "initiative", r.id) + r.level for r in living}
    order = sorted(scores, key=lambda regent: (-scores[regent], game.roll(_TIE_DIE, "tie", regent)))
    game.world.update(game.world.clock, initiative=tuple(order))
    if order:
        details = [f"{scores[regent]} {game.regent_name(regent)}" for regent in order]
        game.tell(
            "initiative", f"{game.regent_name(order[0])} has the initiative.", details=details, public=True
        )
