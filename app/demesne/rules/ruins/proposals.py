"""A regency score and a court that fit a domain."""

from decimal import Decimal
from math import ceil

from demesne.engine import Game
from demesne.model import Regent
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.populate import GRANDEST_COURT
from demesne.rules.ruins.economy.accounts import court_upkeep, yields
from demesne.rules.ruins.economy.regency import HIGHEST_SCORE, REGENCY_RULES

_COURT_SHARE = Decimal("0.6")
"""The most of its surplus that a domain starts out spending on its court."""


def season_of_regency(game: Game, regent: Regent) -> Decimal:
    return Decimal(sum(one.income.get("regency", 0) for one in yields(game, regent)))


def score_holding(game: Game, regency: Decimal) -> int:
    return min(max(ceil(regency / max(game.figures[REGENCY_RULES].cap_per_score, 1)), 1), HIGHEST_SCORE)


def fitting_score(game: Game, regent: Regent) -> int:
    """One that holds what the regent has, and what the season will bring."""
    return score_holding(game, game.funds(regent.id, "regency") + season_of_regency(game, regent))


def affordable_court(game: Game, regent: Regent) -> int:
    """For a regent whose court is at level 0."""
    budget = surplus(game, regent) * _COURT_SHARE
    levels = range(GRANDEST_COURT + 1)
    return max((level for level in levels if court_upkeep(game, level) <= budget), default=0)
