"""What a steward might decree."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.engine.ruleset import Idea
from demesne.model import Regent
from demesne.model.names import listed
from demesne.rules.kingdom.court.attributes import kingdom_check
from demesne.rules.kingdom.land.works import BUILDINGS, IMPROVEMENTS, BuildingType, Settlement, Work
from demesne.rules.kingdom.vocabulary import ATTRIBUTES

_TYPICAL_PRICE = 6
_STEADY = 0.6
"""The chance of a Stability check below which the kingdom stops expanding."""


def ideas(game: Game, regent: Regent) -> Iterator[Idea]:
    world = game.world
    own = [hex.id for hex in world.provinces.by("ruler", regent.id)]
    is_steady = kingdom_check(game, regent.id, "stability").chance >= _STEADY
    weights = dict.fromkeys(ATTRIBUTES, 0.4) | {"economy": 0.8, "stability": 0.6 if is_steady else 1.6}
    frontier = sorted({id for hex in own for id in world.neighbours(hex)} - set(own))
    for id in frontier or filter(None, [regent.capital]):
        yield Idea("explore", {"province": id}, "growth", 0.3, "It lies on our frontier.", most=2)
        if is_steady:
            yield Idea("claim_hex", {"province": id}, "growth", 0.6, "We are stable enough to grow.", most=1)
    towns = [town.province for town in Settlement.all(game) if town.province in own]
    for id in own if not towns else ():
        yield Idea("found_settlement", {"province": id}, "growth", 2, "Buildings need a settlement.", most=1)
    for type, building in game.figures[BUILDINGS].items():
        yield from _works("add_building", type, building, towns, weights)
    for type, improvement in game.figures[IMPROVEMENTS].items():
        sites = [id for id in own if world.provinces[id].terrain in improvement.price]
        yield from _works("build_improvement", type, improvement, sites[-2:], weights)


def _works(action: str, type: str, work: Work, sites: list[int], weights: dict[str, float]) -> Iterator[Idea]:
    if gains := {name: getattr(work, name) for name in ATTRIBUTES if getattr(work, name) > 0}:
        price = work.price if isinstance(work, BuildingType) else _TYPICAL_PRICE
        worth = (sum(weights[name] * gain for name, gain in gains.items()) + work.income) * 8 / (8 + price)
        aim = "trade" if "economy" in gains else "growth"
        reason = f"It adds to {listed(map(str.title, gains))}."
        yield from (Idea(action, {"province": id, "type": type}, aim, worth, reason, most=2) for id in sites)
