"""A starting position: the usual realms, with goods, courts and the first trade routes."""

from contextlib import suppress
from itertools import combinations
from random import Random

from demesne.engine import Game
from demesne.engine.records import revise
from demesne.model import Holding, Refusal, Regent, Route, Unit
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.economy.trade import LAND, Stop
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.land.roads import joined_by_road
from demesne.rules.common.land.waterways import is_coastal
from demesne.rules.common.magic.spells import SPELLS
from demesne.rules.common.populate import balance_books, endow_court, populate_realms
from demesne.rules.d20.economy.trade import TRADE
from demesne.rules.d20.economy.trade_routes import quote_leg

_GUILDS_TRIED = 8


def populate(game: Game, random: Random) -> None:
    populate_realms(game, random)
    for province in game.world.provinces:
        if not province.sea:
            goods = game.figures[TRADE].goods.get(province.terrain) or ("",)
            game.world.update(province, goods=random.choice(goods), loyalty=random.randint(8, 13))
    for regent in game.world.regents:
        _give_talents(game, random, regent)
        _open_first_route(game, regent)
    for regent in game.world.regents:
        balance_books(game, regent)
    for regent in game.world.regents:
        _launch_ship(game, regent)
        endow_court(game, regent)


def _give_talents(game: Game, random: Random, regent: Regent) -> None:
    level, spells = random.randint(3, 7), game.figures[SPELLS].values()
    known = [s.name for s in spells if s.caster in casts_as(game, regent) and s.caster_level <= level]
    skills = {name: random.randint(0, level) for name in ("engineering", "gather_information")}
    revise(
        game,
        regent,
        {"level": level, "bloodline": random.randint(15, 40), "spells": ", ".join(known), **skills},
    )


def _launch_ship(game: Game, regent: Regent) -> None:
    ports = [guild.province for guild in _best_guilds(game, regent) if is_coastal(game, guild.province)]
    if ports and surplus(game, regent) >= 1:
        game.world.put(Unit(regent=regent.id, province=ports[0], type="cog", ship=True))


def _best_guilds(game: Game, regent: Regent) -> list[Holding]:
    guilds = [holding for holding in game.world.holdings.by("regent", regent.id) if holding.type == "guild"]
    return sorted(guilds, key=lambda guild: -guild.level)[:_GUILDS_TRIED]


def _open_first_route(game: Game, regent: Regent) -> None:
    for one, other in combinations(_best_guilds(game, regent), 2):
        if joined_by_road(game, one.province, other.province):
            stops = [Stop(regent.id, one.province), Stop(regent.id, other.province)]
            with suppress(Refusal):
                quote_leg(game, LAND, stops, stops)
                game.world.put(Route(regent=regent.id, start=one.province, end=other.province))
                return
