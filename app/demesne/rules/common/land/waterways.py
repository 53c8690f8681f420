"""Coasts, rivers and the ways that a ship can take."""

from collections.abc import Sequence

from demesne.engine import Game
from demesne.routes import StepCost
from demesne.rules.common.land.paths import finder, through


def on_river(game: Game, province: int) -> bool:
    return any(border.river for border in game.world.borders_of(province))


def is_coastal(game: Game, province: int) -> bool:
    return any(game.world.provinces[id].sea for id in game.world.neighbours(province))


def is_port(game: Game, province: int) -> bool:
    return not game.world.provinces[province].sea and (is_coastal(game, province) or on_river(game, province))


def by_water(game: Game, origin: int) -> StepCost:
    """One point a step: over sea, into a port, or along a river from bank to bank.

    A ship leaves only the port that it starts from or one on a river, so it never crosses an isthmus.
    """
    provinces = game.world.provinces

    def step(start: int, end: int) -> float | None:
        if provinces[start].sea:
            return 1
        if provinces[end].sea:
            return 1 if start == origin or on_river(game, start) else None
        return 1 if game.world.border(start, end).river else None

    return step


def water_between(game: Game, stops: Sequence[int]) -> tuple[int, ...]:
    """The shortest way by sea and river; empty if there is none."""
    return through(stops, finder(game, ("by water", stops[0]), lambda: by_water(game, stops[0])))
