"""Mustering, marching and disbanding, which the court sees to."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from math import ceil
from typing import Annotated, Self

from msgspec import Meta

from demesne.engine import Attempt, FigureTable, Game, Quote, Section
from demesne.engine.effects import ActiveEffect
from demesne.engine.money import amounts, plain, total
from demesne.engine.params import Amount, Number
from demesne.engine.troops import Troops
from demesne.model import Amounts, Order, Refusal, Unit
from demesne.routes import StepCost
from demesne.rules.common.land.paths import path_cost
from demesne.rules.common.land.random_events import start_trouble
from demesne.rules.common.vocabulary import SEASONS, RegentRef, own_units_of
from demesne.rules.common.war import castles, levies, troops
from demesne.rules.common.war.war_marches import March, in_wartime
from demesne.rules.d20.checks import dc
from demesne.rules.d20.court.decrees import MusterBan
from demesne.rules.d20.sequence import InSequence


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


class Allowance(ActiveEffect, frozen=True, kw_only=True):
    """The movement points, or berths, that a regent's orders have used in one round."""

    kind = "allowance"
    name = "Movement paid for"
    personal = True
    is_addable = False
    reads = "Moving troops in round {round} has used {used}"

    regent: RegentRef
    deed: str
    round: Annotated[int, Number("Round")]
    used: Annotated[Decimal, Amount("Used")] = Decimal()

    def concerns(self, game: Game) -> set[int]:
        return set()


class Shared(InSequence, frozen=True):
    """All such orders of a round take one court action, and each uses what the others' gold left over."""

    kind = "court"

    def per_gold(self, game: Game) -> int:
        raise NotImplementedError

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return True

    def allowance(self, game: Game, order: Order) -> Allowance:
        own = Allowance.all(game, regent=order.regent)
        unused = Allowance(regent=order.regent, deed=self.id, round=order.round, until=game.turn)
        return next((one for one in own if (one.deed, one.round) == (self.id, order.round)), unused)

    def shared_cost(self, game: Game, order: Order, needed: Decimal) -> Amounts:
        used, per_gold = self.allowance(game, order).used, self.per_gold(game)
        gold = ceil((used + needed) / per_gold) - ceil(used / per_gold)
        return total(game.terms(self).cost, amounts(gold=gold))

    def use(self, game: Game, order: Order, needed: Decimal) -> None:
        allowance = self.allowance(game, order)
        allowance.save(game, used=allowance.used + needed)


class MoveTroops(Shared, March, frozen=True):
    help = "March through friendly land or, at war, into an enemy's. Each GB buys 10 points for the round."

    def per_gold(self, game: Game) -> int:
        return game.figures[MOVEMENT].points_per_gold

    def price(self, game: Game, units: int, points: Decimal) -> Decimal:
        """As if no other march shared it."""
        return Decimal(ceil(units * points / self.per_gold(game)))

    def points(self, game: Game, regent: int, path: Sequence[int]) -> Decimal:
        return len(set(self.units)) * path_cost(game, path, by_season(game, regent))

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        points, per_gold = self.points(game, order.regent, quote.path), self.per_gold(game)
        used = self.allowance(game, order).used + points
        notes = [
            f"This round's marches use {plain(used)} of the {ceil(used / per_gold) * per_gold} points bought."
        ]
        if (factor := _season_factor(game)) != 1:
            notes.append(f"Each step costs {factor:g} times as much in {season_of(game)}.")
        return replace(quote, cost=self.shared_cost(game, order, points), notes=(*quote.notes, *notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.use(game, attempt.order, self.points(game, attempt.regent, attempt.quote.path))
        return super().apply(game, attempt)


class Muster(troops.Muster, frozen=True, kw_only=True):
    name = "Muster Armies"
    kind = "court"

    def require_site(self, game: Game, regent: int) -> None:
        super().require_site(game, regent)
        for ban in MusterBan.all(game, province=self.province):
            if regent != ban.regent == game.world.provinces[self.province].ruler:
                raise Refusal(f"{ban.describe(game)}, by decree.")

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return True


class Garrison(InSequence, castles.Garrison, frozen=True):
    pass


class RaiseLevy(levies.RaiseLevy, frozen=True):
    kind = "court"


class Unlevy(levies.Unlevy, frozen=True):
    kind = "court"


class Disband(InSequence, troops.Disband, frozen=True):
    help = "Dismiss troops or ships. Mercenaries may turn brigand."
    wordings = (*troops.Disband.wordings, "Scuttle {units}")
    units: Annotated[tuple[int, ...], Troops("Units", among=own_units_of, with_ships=True)]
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
