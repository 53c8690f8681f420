"""A starting position: the usual realms, with goods, courts and the first trade routes."""

from contextlib import suppress
from itertools import combinations
from random import Random

from demesne.engine import Game
from demesne.engine.records import revise
from demesne.model import Refusal, Regent, Route
from demesne.rules.common.populate import populate_realms
from demesne.rules.common.regency import casts_as
from demesne.rules.common.roads import joined_by_road
from demesne.rules.common.spells import SPELLS, learn_spell
from demesne.rules.d20.economy import forecast
from demesne.rules.d20.trade import TRADE, Stop
from demesne.rules.d20.trade_routes import quote_leg

_GRANDEST_COURT = 6
_GUILDS_TRIED = 6


def populate(game: Game, random: Random) -> None:
    populate_realms(game, random)
    for province in game.world.provinces:
        if not province.sea:
            goods = game.figures[TRADE].goods.get(province.terrain) or ("",)
            game.world.update(province, goods=random.choice(goods), loyalty=random.randint(8, 13))
    for regent in game.world.regents:
        _open_first_route(game, regent)
    for regent in game.world.regents:
        surplus = sum(estimate.amount for estimate in forecast(game, regent) if estimate.resource == "gold")
        values = {
            "court": min(max(int(surplus) // 3, 0), _GRANDEST_COURT),
            "engineering": random.randint(0, 6),
        }
        revise(game, regent, values)
        for spell in game.figures[SPELLS].values():
            if spell.caster in casts_as(game, regent) and spell.caster_level <= regent.level:
                learn_spell(game, game.world.regents[regent.id], spell.name)


def _open_first_route(game: Game, regent: Regent) -> None:
    guilds = [holding for holding in game.world.holdings.by("regent", regent.id) if holding.type == "guild"]
    guilds = sorted(guilds, key=lambda guild: -guild.level)[:_GUILDS_TRIED]
    for one, other in combinations(guilds, 2):
        if joined_by_road(game, one.province, other.province):
            stops = [Stop(regent.id, one.province), Stop(regent.id, other.province)]
            with suppress(Refusal):
                quote_leg(game, "land", stops, stops)
                game.world.put(Route(regent=regent.id, start=one.province, end=other.province))
                return
