"""A legal starting position for a generated world of holdings."""

from itertools import pairwise
from random import Random

import numpy as np

from demesne.engine import Game, amounts
from demesne.engine.records import create
from demesne.model import Holding, Province, Regent, Unit
from demesne.routes import cheapest_path
from demesne.rules.common.diplomacy.clauses import Tribute
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.land.holdings import free_levels

_POWERS = (
    ("temple", "priest", "Temple of {}"),
    ("guild", "thief", "{} Company"),
    ("source", "wizard", "Sage of {}"),
)
_REALMS_PER_POWER = 3
_RIVAL_CHANCE = 0.3
_STIPEND = 2
GRANDEST_COURT = 6


def populate_realms(game: Game, random: Random) -> None:
    """Rulers get law, a castle, roads and troops; temples, guilds and sources each span a few realms."""
    world = game.world
    rulers = [regent for regent in world.regents if regent.capital]
    for ruler in rulers:
        provinces = world.provinces.by("ruler", ruler.id)
        for province in provinces:
            grant_holding(game, ruler.id, province, "law", max(province.level - random.randint(0, 2), 1))
        _furnish_capital(game, random, ruler, provinces)
    centres = {shape.id: complex(*shape.outline.centroid.coords[0]) for shape in world.shapes}
    for type, character_class, title in _POWERS:
        seats = random.sample(rulers, -(-len(rulers) // _REALMS_PER_POWER))
        capitals = [world.provinces[seat.capital] for seat in seats if seat.capital]
        powers = [
            create(
                game,
                Regent,
                {"name": title.format(p.name), "character_class": character_class, "capital": p.id},
            )
            for p in capitals
        ]
        seats_at = np.array([centres[capital.id] for capital in capitals])
        for province in world.provinces:
            if province.ruler and powers:
                first, *rivals = (powers[at] for at in np.abs(seats_at - centres[province.id]).argsort()[:2])
                most = free_levels(game, province, type)
                grant_holding(game, first.id, province, type, random.randint(most // 2, most))
                if rivals and random.random() < _RIVAL_CHANCE:
                    grant_holding(game, rivals[0].id, province, type, random.randint(1, 2))


def grant_holding(game: Game, regent: int, province: Province, type: str, level: int) -> None:
    if (level := min(level, free_levels(game, province, type), province.level + 2)) > 0:
        game.world.put(Holding(province=province.id, regent=regent, type=type, level=level))


def lay_road(game: Game, start: int, end: int) -> None:
    """A road and its bridges along the easiest march."""
    for pair in pairwise(cheapest_path(game.world, start, end, game.ruleset.marching(game, None))):
        border = game.world.border(*pair)
        game.world.set_border(*pair, road=not border.link, bridge=bool(border.river))


def balance_books(game: Game, regent: Regent) -> None:
    """For rules with tribute. Sources earn no gold, so a wizard gets a patron. What cannot be kept goes."""
    world = game.world
    seat = world.provinces.get(regent.capital)
    patron = world.regents.get(seat.ruler) if seat and seat.ruler != regent.id else None
    if patron and surplus(game, regent) < 0 and surplus(game, patron) >= 2 * _STIPEND:
        Tribute(regent=patron.id, partner=regent.id, amount=amounts(gold=_STIPEND)).save(game)
    sources = [holding for holding in world.holdings.by("regent", regent.id) if holding.type == "source"]
    for burden in (*world.units.by("regent", regent.id), *sorted(sources, key=lambda source: source.level)):
        if surplus(game, regent) >= 0:
            return
        world.remove(burden)
    if seat and seat.ruler == regent.id and surplus(game, regent) < 0:
        world.update(seat, castle=0)


def endow_court(game: Game, regent: Regent) -> None:
    """With a third of the surplus."""
    game.world.update(regent, court=min(max(int(surplus(game, regent) / 3), 0), GRANDEST_COURT))


def _furnish_capital(game: Game, random: Random, ruler: Regent, provinces: list[Province]) -> None:
    capital = game.world.provinces[ruler.capital or provinces[0].id]
    game.world.update(capital, castle=random.randint(1, max(capital.level // 2, 1)))
    for type in random.choices(("infantry", "archers"), k=1 + len(provinces) // 4):
        game.world.put(Unit(regent=ruler.id, province=capital.id, type=type))
    for town in sorted(provinces, key=lambda province: -province.level)[: 2 + len(provinces) // 4]:
        lay_road(game, capital.id, town.id)
