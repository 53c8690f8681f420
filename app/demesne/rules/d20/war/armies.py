"""Mustering, marching and disbanding, which the court sees to."""

from dataclasses import replace
from decimal import Decimal
from math import ceil
from typing import Annotated

from msgspec import Meta

from demesne.engine import Attempt, FigureTable, Game, Quote, Section
from demesne.engine.money import plain
from demesne.model import Order, Unit
from demesne.routes import StepCost
from demesne.rules.common.land.paths import path_cost
from demesne.rules.common.land.random_events import start_trouble
from demesne.rules.common.vocabulary import SEASONS
from demesne.rules.common.war import levies, troops
from demesne.rules.common.war.war_marches import March, in_wartime
from demesne.rules.d20.checks import dc


class Movement(FigureTable, frozen=True):
    points_per_gold: Annotated[int, Meta(ge=1)]
    embarked_per_gold: Annotated[int, Meta(ge=1)]
    by_season: dict[str, Annotated[float, Meta(gt=0, le=100)]]
    """What each step's cost is multiplied by."""


MOVEMENT = Section("movement", "Move Troops", Movement)


def season_of(game: Game) -> str:
    return SEASONS[(game.turn - 1) % len(SEASONS)].lower()


def _season_factor(game: Game) -> float:
    return game.figures[MOVEMENT].by_season.get(season_of(game), 1)


def by_season(game: Game, regent: int | None) -> StepCost:
    step, factor = in_wartime(game, regent), _season_factor(game)
    return lambda start, end: None if (points := step(start, end)) is None else points * factor


class MoveTroops(March, frozen=True):
    help = "March through friendly land or, at war, into an enemy's. Each GB buys 10 movement points."
    kind = "court"

    def price(self, game: Game, units: int, points: Decimal) -> Decimal:
        return Decimal(ceil(units * points / game.figures[MOVEMENT].points_per_gold))

    def quote(self, game: Game, order: Order) -> Quote:
        quote, units = super().quote(game, order), len(set(self.units))
        points = path_cost(game, quote.path, by_season(game, order.regent))
        bought = self.price(game, units, points) * game.figures[MOVEMENT].points_per_gold
        notes = [f"Uses {plain(units * points)} of the {bought} points bought."]
        if (factor := _season_factor(game)) != 1:
            notes.append(f"Each step costs {factor:g} times as much in {season_of(game)}.")
        return replace(quote, notes=(*quote.notes, *notes))


class Muster(troops.Muster, frozen=True, kw_only=True):
    name = "Muster Armies"
    kind = "court"


class RaiseLevy(levies.RaiseLevy, frozen=True):
    kind = "court"


class Unlevy(levies.Unlevy, frozen=True):
    kind = "court"


class Disband(troops.Disband, frozen=True):
    help = "Dismiss troops or ships. Mercenaries may turn brigand."
    kind = "court"

    def mercenaries(self, game: Game, regent: int) -> list[Unit]:
        units = troops.own_units(game, regent, self.units)
        return [unit for unit in units if "mercenary" in troops.unit_type(game, unit).tags]

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        if not self.mercenaries(game, order.regent):
            return quote
        note = "They go either way, but on a failure the mercenaries turn brigand."
        return replace(quote, check=dc(game.terms(self).target), notes=(*quote.notes, note))

    def fail(self, game: Game, attempt: Attempt) -> str:
        for id in sorted({unit.province for unit in self.mercenaries(game, attempt.regent)}):
            start_trouble(game, game.world.provinces[id].ruler or attempt.regent, id, "brigands")
        self.apply(game, attempt)
        return "The mercenaries turn brigand."
