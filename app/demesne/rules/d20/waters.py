"""Coasts, rivers and the ways that ships can take."""

from demesne.engine import Game
from demesne.rules.common.paths import finder


def is_coastal(game: Game, province: int) -> bool:
    return any(game.world.provinces[id].sea for id in game.world.neighbours(province))


def is_port(game: Game, province: int) -> bool:
    rivers = (game.world.border(province, id).river for id in game.world.neighbours(province))
    return is_coastal(game, province) or any(rivers)


def sea_lane(game: Game, start: int, end: int) -> tuple[int, ...]:
    def step(a: int, b: int) -> float | None:
        provinces = game.world.provinces
        return 1 if provinces[a].sea or provinces[b].sea or game.world.border(a, b).river else None

    return finder(game, "sea lane", step)(start, end)
