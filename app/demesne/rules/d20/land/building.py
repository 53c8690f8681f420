"""Building. Work advances only when a court action is spent on it, except on castles and walls."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from math import ceil
from typing import Annotated, ClassVar

from msgspec import Meta

from demesne.engine import (
    Attempt,
    Check,
    Choice,
    Dice,
    FigureTable,
    Flag,
    Game,
    Modifier,
    Quote,
    Section,
)
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court.lieutenants import actor
from demesne.rules.common.land import fortify, giving_up, roads
from demesne.rules.common.land.holdings import holdings_in, working_holding
from demesne.rules.common.land.projects import Project, StartWorks, later_gold
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.land.works_orders import is_of_kind, kinds_of_work, own_kinds_of_work, works_in
from demesne.rules.common.vocabulary import ProvinceRef
from demesne.rules.d20.checks import dc, skill
from demesne.rules.d20.slots import RealmAction

Factor = Annotated[float, Meta(gt=0, le=1000)]


class Works(FigureTable, frozen=True):
    target: int
    pace: Dice
    """The gold's worth of work that one action does."""
    supervised_pace: int
    factor_by_level: dict[Band, Factor]
    harsh_terrain: tuple[str, ...]
    harsh_factor: Factor


WORKS = Section("works", "Build action", Works)

Supervised = Annotated[bool, Flag("Supervised in person", "supervised|supervising")]


def site_factor(game: Game, province: Province) -> Decimal:
    figures = game.figures[WORKS]
    harsh = figures.harsh_factor if province.terrain in figures.harsh_terrain else 1
    return Decimal(f"{(banded(figures.factor_by_level, province.level) or 1) * harsh:g}")


def _engineering(game: Game, order: Order, price: Decimal) -> Check:
    return dc(ceil(price), [Modifier("Engineering", skill(actor(game, order), "engineering"))])


class Build(StartWorks, frozen=True):
    """The Build action. Each subclass declares `supervised`, as only one base of a struct may have fields."""

    kind = "court"
    clauses: ClassVar[tuple[str, ...]] = ("{supervised}",)

    @property
    def is_supervised(self) -> bool:
        return bool(getattr(self, "supervised", False))

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("character",) if self.is_supervised else ("court",)

    def with_check(self, game: Game, order: Order, quote: Quote, price: Decimal | None = None) -> Quote:
        """The quote with the action's check, and a word on how fast the work will go."""
        figures, site = game.figures[WORKS], self.where(game)
        note = f"Each Build action does {figures.pace} GB of the work."
        if self.is_supervised:
            check = _engineering(game, order, later_gold(quote) if price is None else price)
            note += f" Supervision makes it {figures.supervised_pace} GB on {check.describe_need()}."
        modifiers = interventions(game, order, self, site, bidders=()) if site else []
        return replace(quote, check=dc(figures.target, modifiers), notes=(*quote.notes, note))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return self.advance(game, attempt.order, self.project(game, attempt).save(game))

    def advance(self, game: Game, order: Order, project: Project) -> str:
        """One action's work on a project, new or old."""
        figures = game.figures[WORKS]
        if self.is_supervised:
            check = _engineering(game, order, project.price)
            roll = game.roll_check(order.regent, check, "Engineering", "engineering")
            if check.judge(roll).success:
                return f"Well supervised (rolled {roll}): {project.work(game, figures.supervised_pace)}"
        return project.work(game, game.roll(figures.pace, "building"))


class BuildRoad(Build, roads.BuildRoad, frozen=True):
    help = "Start a road along the cheapest way. Thinly settled and harsh provinces cost more."
    clauses = (*roads.BuildRoad.clauses, "{supervised}")

    supervised: Supervised = False

    @classmethod
    def province_price(cls, game: Game, province: Province) -> Decimal:
        return super().province_price(game, province) * site_factor(game, province)

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        begun = [
            road for road in roads.RoadWorks.all(game, regent=order.regent) if road.province in quote.path
        ]
        if begun and not quote.ok:
            return replace(quote, suggestions=(ContinueBuilding(begun[0].province, begun[0].kind),))
        return self.with_check(game, order, quote)


class BuildBridge(Build, roads.BuildBridge, frozen=True):
    help = "Start a bridge, so that a road can cross a river. The first bank named sets the price."

    supervised: Supervised = False

    def price(self, game: Game) -> Decimal:
        return super().price(game) * site_factor(game, game.world.provinces[self.start])

    def quote(self, game: Game, order: Order) -> Quote:
        return self.with_check(game, order, super().quote(game, order))


def works_by_actions(game: Game) -> dict[str, Sequence[str]]:
    return {kind: names for kind, names in kinds_of_work(game).items() if kind != fortify.Fortification.kind}


def _own_works(game: Game, regent: int, args: Args) -> list[str]:
    return [kind for kind in own_kinds_of_work(game, regent, args) if kind in works_by_actions(game)]


class ContinueBuilding(Build, frozen=True):
    id = "continue_building"
    name = "Continue Building"
    help = (
        "Do another action's work on something that you have begun. Of several alike, the oldest goes first."
    )
    wordings = ("Continue [building|work] [on] [the] {work} in|at {province}",)
    example = "Continue road in Alder, supervised"
    icon = "hammer"

    province: ProvinceRef
    work: Annotated[str, Choice("Work", works_by_actions, among=_own_works, spread=True)]
    supervised: Supervised = False

    def begun(self, game: Game, regent: int) -> Project:
        for project in works_in(game, self.province, regent):
            if is_of_kind(game, project, self.work):
                return project
        raise Refusal(f"{game.regent_name(regent)} has no such work in {game.province_name(self.province)}.")

    def quote(self, game: Game, order: Order) -> Quote:
        project = self.begun(game, order.regent)
        if stoppage := project.stoppage(game):
            raise Refusal(stoppage)
        if game.funds(order.regent, "gold") <= 0 < project.price - project.paid:
            raise Refusal("There is no gold to pay the workers.")
        left = {"gold": project.price - project.paid}
        quote = Quote(game.terms(self).cost, later=left, notes=(f"{project.describe(game)}.",))
        return self.with_check(game, order, quote, project.price)

    def project(self, game: Game, attempt: Attempt) -> Project:
        return self.begun(game, attempt.regent)


class Fortify(RealmAction, fortify.Fortify, frozen=True, kw_only=True):
    help = "Start a castle, or wall every level of a holding. The work goes on by itself, paid each season."
    called = ("Fortify",)

    def levels(self, game: Game, regent: int) -> range:
        """A holding is safe only when all its levels are walled, so that is what an order means."""
        if self.type != fortify.CASTLE:
            holding = working_holding(game, regent, self.province, self.type)
            if self.level is None and holding.level > holding.fortified:
                return range(holding.fortified + 1, holding.level + 1)
        return super().levels(game, regent)

    def quote(self, game: Game, order: Order) -> Quote:
        quote, holders = super().quote(game, order), {h.regent for h in holdings_in(game, self.province)}
        modifiers = interventions(game, order, self, self.province, (), holders)
        return replace(quote, check=dc(game.terms(self).target, modifiers))


class RazeCastle(giving_up.RazeCastle, frozen=True):
    kind = "court"


class RazeWalls(giving_up.RazeWalls, frozen=True):
    kind = "court"


class RazeRoad(giving_up.RazeRoad, frozen=True):
    kind = "court"
