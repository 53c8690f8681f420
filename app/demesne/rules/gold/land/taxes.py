"""Tax rates, which are collected each month and felt in loyalty each season."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from demesne.engine.action import Attempt
from demesne.engine.checks import Modifier
from demesne.engine.effects import ActiveEffect
from demesne.engine.figures import FigureTable, Section
from demesne.engine.game import Game
from demesne.engine.params import Choice
from demesne.model import Province
from demesne.rules.common.economy.income import TAX
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.loyalty import loyalty_causes
from demesne.rules.common.vocabulary import ProvinceRef


class Loyalty(FigureTable, frozen=True):
    months: Annotated[int, Meta(ge=1)]
    """How often taxes and war move it."""
    taxed_from: int
    """The lowest step, counted from 0, at which a province pays tax."""


LOYALTY_RULES = Section("loyalty", "Loyalty", Loyalty)


def months_to_go(game: Game) -> int:
    """Until loyalty next moves."""
    return -game.turn % game.figures[LOYALTY_RULES].months


class FormerTax(ActiveEffect, frozen=True, kw_only=True):
    kind = "former_tax"
    name = "Tax earlier this season"
    reads = "Tax in {province} was {rate} earlier this season"
    public = True

    province: ProvinceRef
    rate: Annotated[str, Choice.rows("Rate", TAX, open=True)]


def season_causes(game: Game, province: Province) -> list[Modifier]:
    """The people remember the hardest rate of the season."""
    rates = [province.tax, *(former.rate for former in FormerTax.all(game, province=province.id))]
    causes = (loyalty_causes(game, replace(province, tax=rate)) for rate in rates)
    return min(causes, key=lambda found: sum(cause.value for cause in found))


class SetTax(domain_actions.SetTax, frozen=True):
    def apply(self, game: Game, attempt: Attempt) -> str:
        former = game.world.provinces[self.province].tax
        if former not in (self.rate, *(one.rate for one in FormerTax.all(game, province=self.province))):
            FormerTax(province=self.province, rate=former, until=game.turn + months_to_go(game)).save(game)
        return super().apply(game, attempt)
