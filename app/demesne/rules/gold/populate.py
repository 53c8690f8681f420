"""A starting position with lieutenants, spellcasters and some trade already running."""

from math import ceil
from random import Random

from demesne.engine import Game
from demesne.engine.records import create, revise
from demesne.model import Character, Regent, Route, Unit
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.land.holdings import find_holding, holdings_in
from demesne.rules.common.land.roads import joined_by_road
from demesne.rules.common.magic.spells import learn_spell
from demesne.rules.common.populate import grant_holding, populate_realms
from demesne.rules.gold.economy.trade import charter_of
from demesne.rules.gold.magic.realm_spells import SPELLS

GIVEN_NAMES = "Ansel Bryn Corwen Della Edda Falk Gerrit Hesper Isaut Joren Maud".split()
_PURSE = 20
_LEAST_SURPLUS = 3
_SMALL_GUILD = 3


def populate(game: Game, random: Random) -> None:
    populate_realms(game, random)
    for holding in game.world.holdings:
        # Under a cap of ten, even a hamlet would start with great holdings and no room for more.
        most = max(game.world.provinces[holding.province].level - 1, 1)
        game.world.update(holding, level=min(holding.level, most))
    for regent in game.world.regents:
        _staff(game, random, regent)
        if regent.capital and game.world.provinces[regent.capital].ruler == regent.id:
            game.world.put(Unit(regent=regent.id, province=regent.capital, type="scouts"))
            _open_trade(game, regent.id, regent.capital)
        revise(game, regent, {"gold": _PURSE}, "Opening treasury")
    for regent in game.world.regents:
        _make_ends_meet(game, regent)


def _make_ends_meet(game: Game, regent: Regent) -> None:
    """Sources and poor land earn nothing, so their holders get small guilds in their richest provinces."""
    world = game.world
    places = {holding.province for holding in world.holdings.by("regent", regent.id)}
    places |= {province.id for province in world.provinces.by("ruler", regent.id)}
    untried = [world.provinces[id] for id in sorted(places) if not find_holding(game, regent.id, id, "guild")]
    untried.sort(key=lambda province: province.level)
    while untried and (lacking := _LEAST_SURPLUS - surplus(game, regent)) > 0:
        for _ in range(min(ceil(lacking), len(untried))):
            grant_holding(game, regent.id, untried.pop(), "guild", _SMALL_GUILD)


def _staff(game: Game, random: Random, regent: Regent) -> None:
    home = f" of {game.province_name(regent.capital)}" if regent.capital else ""
    for name in random.sample(GIVEN_NAMES, random.randint(1, 2)):
        create(game, Character, {"regent": regent.id, "name": name + home})
    own = [spell for spell in game.figures[SPELLS].values() if spell.caster in classes_of(game, regent)]
    if own:
        learn_spell(game, regent, min(own, key=lambda spell: spell.holding_level).name)


def _open_trade(game: Game, ruler: int, capital: int) -> None:
    """One route from the capital's guild to the largest town that a road reaches."""
    towns = sorted(game.world.provinces.by("ruler", ruler), key=lambda province: -province.level)
    for start in holdings_in(game, capital, "guild")[:1]:
        for town in towns:
            if (
                town.id != capital
                and holdings_in(game, town.id, "guild")
                and joined_by_road(game, capital, town.id)
            ):
                charter_of(game, game.world.put(Route(regent=start.regent, start=capital, end=town.id))).save(
                    game
                )
                return
