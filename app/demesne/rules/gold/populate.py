"""A starting position with lieutenants, spellcasters and some trade already running."""

from decimal import Decimal
from random import Random

from demesne.engine import Game
from demesne.engine.records import create, revise
from demesne.model import Character, Regent, Route, Unit
from demesne.rules.common.holdings import holdings_in
from demesne.rules.common.populate import populate_realms
from demesne.rules.common.regency import classes_of
from demesne.rules.common.roads import joined_by_road
from demesne.rules.common.spells import learn_spell
from demesne.rules.gold.magic import SPELLS
from demesne.rules.gold.month import forecast
from demesne.rules.gold.routes import review

_GIVEN_NAMES = (
    "Ansel",
    "Bryn",
    "Corwen",
    "Della",
    "Edda",
    "Falk",
    "Gerrit",
    "Hesper",
    "Isaut",
    "Joren",
    "Maud",
)
_PURSE = 20
_MONTHS_IN_HAND = 6


def populate(game: Game, random: Random) -> None:
    populate_realms(game, random)
    for holding in game.world.holdings:
        # The cap of ten leaves room to grow only if nobody starts above their province.
        game.world.update(
            holding, level=min(holding.level, max(game.world.provinces[holding.province].level, 1))
        )
    for regent in game.world.regents:
        _staff(game, random, regent)
        if regent.capital and game.world.provinces[regent.capital].ruler == regent.id:
            game.world.put(Unit(regent=regent.id, province=regent.capital, type="scouts"))
            _open_trade(game, regent.id, regent.capital)
    for regent in game.world.regents:
        deficit = max(-sum(estimate.amount for estimate in forecast(game, regent)), Decimal())
        revise(game, regent, {"gold": _PURSE + round(_MONTHS_IN_HAND * deficit)}, "Opening treasury")


def _staff(game: Game, random: Random, regent: Regent) -> None:
    home = f" of {game.province_name(regent.capital)}" if regent.capital else ""
    for name in random.sample(_GIVEN_NAMES, random.randint(1, 2)):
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
                review(game, game.world.put(Route(regent=start.regent, start=capital, end=town.id)))
                return
