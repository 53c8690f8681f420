"""Damaged units regaining their strength."""

from typing import Annotated

from msgspec import Meta

from demesne.engine.figures import FigureTable, Section
from demesne.engine.game import Game
from demesne.model import Refusal, Regent, Unit
from demesne.rules.common.land.holdings import present_in
from demesne.rules.common.war.sieges import Siege
from demesne.rules.common.war.troops import UNITS, Muster


class Recovery(FigureTable, frozen=True):
    strength: Annotated[int, Meta(ge=0, le=100)]
    """What a paid unit regains in a season without a fight, where its regent could muster it."""
    turns: Annotated[int, Meta(ge=1)]
    """In a season."""


RECOVERY = Section("recovery", "Recovery of units", Recovery)


def recover_units(game: Game, regent: Regent) -> None:
    figures = game.figures[RECOVERY]
    for unit in game.world.units.by("regent", regent.id) if game.turn % figures.turns == 0 else ():
        has_rested = int(unit.traits.get("fought_in", 0)) <= game.turn - figures.turns
        if (
            unit.strength < 100
            and figures.strength
            and has_rested
            and not unit.unpaid
            and _is_at_home(game, unit)
        ):
            strength = game.world.update(unit, strength=min(unit.strength + figures.strength, 100)).strength
            text = f"Unit {game.title('units', unit.id)} recovers to {strength}%."
            game.tell("unit_recovered", text, regent=regent.id, province=unit.province)


def _is_at_home(game: Game, unit: Unit) -> bool:
    """Ships mend in a friendly port, unless the rules charge for that."""
    if unit.traits.get("garrison") and Siege.all(game, province=unit.province):
        return False
    try:
        if unit.ship:
            port = present_in(game, unit.regent, unit.province)
            return "repair_ships" not in game.actions and port.occupier in (None, unit.regent)
        muster = next(action for action in game.ruleset.actions if issubclass(action, Muster))
        type = unit.type if unit.type in game.figures[UNITS] else "infantry"
        muster(type=type, province=unit.province).require_site(game, unit.regent)
    except Refusal:
        return False
    return True
