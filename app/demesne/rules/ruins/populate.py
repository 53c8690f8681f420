"""A starting position for a generated world."""

from random import Random

from demesne.engine import Game
from demesne.engine.records import revise
from demesne.model import Regent
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.populate import grant_holding, populate_realms
from demesne.rules.ruins.proposals import affordable_court, score_holding, season_of_regency


def populate(game: Game, random: Random) -> None:
    """To the common holdings it adds the rulers' manors and the guilds' trade."""
    populate_realms(game, random)
    world = game.world
    for province in world.provinces:
        if province.ruler:
            world.update(province, castle=0, prosperity=random.choice((-2, -1, 0, 0, 0, 1, 1, 2)))
            manor = random.randint(province.level // 2, province.level)
            grant_holding(game, province.ruler, province, "manor", manor)
    for holding in world.holdings:
        province = world.provinces[holding.province]
        if holding.type == "guild":
            grant_holding(game, holding.regent, province, "trade", random.randint(0, holding.level))
    for regent in world.regents:
        _settle_means(game, random, regent)


def _settle_means(game: Game, random: Random, regent: Regent) -> None:
    """A score that holds a season's regency, and no more troops and court than the domain can pay for."""
    regency = season_of_regency(game, regent)
    score = score_holding(game, regency)
    regent = revise(game, regent, {"bloodline": score, "court": 0, "stability": random.choice((0, 0, 1))})
    units = game.world.units.by("regent", regent.id)
    while units and surplus(game, regent) < 1:
        game.world.remove(units.pop())
    court = affordable_court(game, regent)
    revise(game, regent, {"court": court, "regency": regency // 2}, "Starting treasury")
