"""The provinces and regents that one regent is likeliest to give orders about."""

from typing import NamedTuple

from demesne.engine import ActiveEffect, Game
from demesne.reports.possessions import domain_of


class Surroundings(NamedTuple):
    """Each list has the likeliest first."""

    home: list[int]
    """Where they rule, hold, have troops or have something afoot."""
    abroad: list[int]
    """The provinces next to those."""
    regents: list[int]
    """The others that they deal with or meet there."""


def surroundings(game: Game, regent: int) -> Surroundings:
    world, effects = game.world, ActiveEffect.all(game, regent=regent)
    busy = {unit.province for unit in world.units.by("regent", regent)}
    busy.update(getattr(effect, "province", 0) or 0 for effect in effects)
    home = sorted(
        (id for id in domain_of(game, regent) | busy if id in world.provinces),
        key=lambda id: (id not in busy, world.provinces[id].ruler != regent, -world.provinces[id].level, id),
    )
    abroad = bordering(game, home)
    met = [
        *(id for effect in effects for id in sorted(effect.mentions("regents"))),
        world.regents[regent].liege,
        *(vassal.id for vassal in world.regents.by("liege", regent)),
        *(world.provinces[id].ruler for id in (*home, *abroad)),
        *(holding.regent for id in home for holding in world.holdings.by("province", id)),
    ]
    return Surroundings(
        home, abroad, [id for id in dict.fromkeys(met) if id and id != regent and id in world.regents]
    )


def bordering(game: Game, provinces: list[int]) -> list[int]:
    near, inside = (other for id in provinces for other in game.world.neighbours(id)), set(provinces)
    return [id for id in dict.fromkeys(near) if id not in inside]
