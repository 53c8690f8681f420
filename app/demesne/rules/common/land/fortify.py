"""Castles and fortified holdings."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Self

from msgspec import Meta

from demesne.engine import (
    HOLDING_TYPES,
    Attempt,
    Choice,
    Game,
    Named,
    Number,
    Quote,
    Section,
    amounts,
)
from demesne.engine.params import Args
from demesne.model import Entity, Order, Refusal
from demesne.rules.common.land.holdings import find_holding, holding_of, is_occupied, ruled_by
from demesne.rules.common.land.projects import Project, StartWorks, later_gold
from demesne.rules.common.vocabulary import ProvinceRef, own_types_here, spellings
from demesne.rules.common.war.territory import castellan, holder

CASTLE = "castle"


class Speed(Named, frozen=True, kw_only=True):
    dice: Annotated[int, Meta(ge=1, le=9)]
    """How many times the building pace is rolled each turn."""
    castle: Decimal
    holding: Decimal


SPEEDS = Section("speeds", "Fortifying: price per level", dict[str, Speed])


def _strongholds(game: Game) -> dict[str, Sequence[str]]:
    return {CASTLE: ("Castle",), **spellings(game.figures[HOLDING_TYPES])}


def _own_strongholds(game: Game, regent: int, args: Args) -> list[str]:
    return [CASTLE, *own_types_here(game, regent, args)]


Stronghold = Annotated[str, Choice("Fortify", _strongholds, among=_own_strongholds, spread=True)]


class Fortification(Project, frozen=True, kw_only=True):
    kind = "fortification"
    name = "Fortification"

    type: Stronghold
    level: Annotated[int, Number("To level", 1, 99)]
    adds: Annotated[int, Number("Levels that it adds", 1, 99)] = 99

    def subject(self, game: Game) -> str:
        what = "Castle" if self.type == CASTLE else f"Fortified {self.type}"
        return f"{what} ({self.level}) in {game.province_name(self.province)}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        holding = find_holding(game, self.regent, self.province, self.type)
        return viewer == self.regent or not (holding and holding.secret)

    def rests_on(self, game: Game) -> Entity | None:
        if self.type == CASTLE:
            return super().rests_on(game)
        return find_holding(game, self.regent, self.province, self.type)

    def lapse(self, game: Game) -> str:
        return "" if self.rests_on(game) else "its holding is gone"

    def stoppage(self, game: Game) -> str:
        holding = find_holding(game, self.regent, self.province, self.type)
        return "Troops occupy the holding." if holding and is_occupied(holding) else super().stoppage(game)

    def finish(self, game: Game) -> None:
        if self.type == CASTLE:
            province = game.world.provinces[self.province]
            game.world.update(province, castle=self._raised(province.castle))
        elif holding := find_holding(game, self.regent, self.province, self.type):
            game.world.update(holding, fortified=min(self._raised(holding.fortified), holding.level))

    def _raised(self, standing: int) -> int:
        """The work does not rebuild levels that have fallen meanwhile."""
        return max(min(self.level, standing + self.adds), standing)


class Fortify(StartWorks, frozen=True, kw_only=True):
    id = "fortify"
    name = "Fortify"
    help = "Start a castle or wall a holding. One action starts any number; each is paid for by instalments."
    wordings = (
        "Fortify|Build {type} [holding] [to level {level}] in|at {province}",
        "Fortify|Build {type} [holding] in|at {province} to level {level}",
    )
    clauses = ("[at] {speed} speed",)
    example = "Fortify castle to level 5 in Alder"
    kind = "domain"
    icon = "castle"

    type: Stronghold
    province: ProvinceRef
    level: Annotated[int | None, Number("To level", 1, 99)] = None
    speed: Annotated[str, Choice.rows("Speed", SPEEDS)] = "standard"

    def levels(self, game: Game, regent: int) -> range:
        """The levels to be built: the next one, unless the order names another."""
        if self.type == CASTLE:
            province = ruled_by(game, regent, self.province)
            if holder(province) != regent or castellan(game, province) not in (None, regent):
                raise Refusal(f"{province.name} or its castle is in another's hands.")
            built, most = province.castle, None
        else:
            holding = holding_of(game, regent, self.province, self.type)
            if is_occupied(holding):
                raise Refusal("The holding is occupied.")
            built, most = holding.fortified, holding.level
        goal = self.level or built + 1
        if goal <= built:
            raise Refusal(f"It is at level {built} already.")
        if most is not None and goal > most:
            raise Refusal(f"A holding of level {most} cannot be fortified to level {goal}.")
        return range(built + 1, goal + 1)

    def quote(self, game: Game, order: Order) -> Quote:
        levels, speed = self.levels(game, order.regent), game.figures[SPEEDS][self.speed]
        if any(
            w.type == self.type for w in Fortification.all(game, regent=order.regent, province=self.province)
        ):
            raise Refusal("Work on it has already begun.")
        price = speed.holding * len(levels)
        if self.type == CASTLE:
            above = sum(level > game.world.provinces[self.province].level for level in levels)
            price = speed.castle * (
                len(levels) + above * (game.terms(self).figures["above_province_factor"] - 1)
            )
        return Quote(game.terms(self).cost, later=amounts(gold=price), notes=(f"Builds level {levels[-1]}.",))

    def project(self, game: Game, attempt: Attempt) -> Fortification:
        return Fortification(
            regent=attempt.regent,
            province=self.province,
            type=self.type,
            level=self.levels(game, attempt.regent)[-1],
            adds=len(self.levels(game, attempt.regent)),
            price=later_gold(attempt.quote),
            crews=game.figures[SPEEDS][self.speed].dice,
        )

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return order.agent is None
