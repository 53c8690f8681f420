"""A war that nobody wages dies down, so that regents too poor for diplomacy are not enemies for ever."""

from demesne.engine.action import Action
from demesne.engine.game import Game
from demesne.model.names import counted
from demesne.rules.common.war.declarations import DeclareWar
from demesne.rules.common.war.enemies import War


def _presses(game: Game, regent: int, enemy: int) -> bool:
    """Whether the regent has declared war on the enemy this turn, or has troops in their land."""
    world = game.world
    places = (world.provinces[unit.province] for unit in world.units.by("regent", regent))
    return any(enemy in (place.ruler, place.occupier) for place in places) or any(
        enemy in game.action_of(order).named("regents")
        for order in world.orders.by("regent", regent)
        if order.status == "succeeded" and issubclass(game.actions.get(order.action, Action), DeclareWar)
    )


def end_idle_wars(game: Game) -> None:
    limit = game.terms(DeclareWar).whole("idle_turns")
    for war in War.all(game) if limit else ():
        is_waged = _presses(game, war.regent, war.enemy) or _presses(game, war.enemy, war.regent)
        if war.save(game, quiet=0 if is_waged else war.quiet + 1).quiet >= limit:
            war.end_because(game, f"nobody has waged it for {counted(limit, 'turn')}")
