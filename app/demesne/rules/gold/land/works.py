"""Buildings, palaces, roads, bridges and walls, all paid for by instalments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as amend
from decimal import Decimal
from math import ceil, prod
from typing import Annotated, Any, Self

from msgspec.structs import replace

from demesne.engine import (
    Action,
    Attempt,
    Choice,
    Dice,
    Game,
    Number,
    Quote,
    Spot,
    Text,
    amounts,
)
from demesne.engine.boons import ask_reward
from demesne.engine.money import times, total
from demesne.model import Order, Province, Refusal
from demesne.model.names import fold
from demesne.rules.common.land import buildings, fortify, roads
from demesne.rules.common.land.buildings import PalaceWorks
from demesne.rules.common.land.holdings import holding_of, present_in
from demesne.rules.common.land.projects import Project, later_gold
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.vocabulary import ProvinceRef, in_gold
from demesne.rules.gold.checks import percent, sway
from demesne.rules.gold.land.random_events import Trouble, settle_troubles
from demesne.rules.gold.land.structures import PRICES, Palace, StoneBridge

_OTHER_ACTIONS = {"castle", "fort", "fortress", "fortification", "road", "bridge"}


def _with_check(game: Game, order: Order, action: Action, quote: Quote, sites: Sequence[int]) -> Quote:
    for trouble in (one for site in quote.path or sites for one in Trouble.all(game, province=site)):
        if strike := trouble.stops_work(game):
            raise Refusal(strike)
    return amend(quote, check=percent(game, action, sway(game, order, action, sites)))


def _rolled(price: str) -> str:
    return f"The price is {price} gold, rolled when work begins; its average is shown."


class BuildingWorks(buildings.BuildingWorks, frozen=True, kw_only=True):
    def finish(self, game: Game) -> None:
        question = f"{self.subject(game)} is finished. What does it give {game.regent_name(self.regent)}?"
        reward = ask_reward(game, question, self.province, "It stands", has_term=False)
        buildings.BuildingWorks.finish(replace(self, reward=reward), game)
        settle_troubles(game, self.regent, self.province, "build")


class StoneBridgeWorks(roads.BridgeWorks, frozen=True, kw_only=True):
    kind = "stone_bridge_works"
    name = "Stone bridge works"

    def finish(self, game: Game) -> None:
        super().finish(game)
        StoneBridge(province=self.province, across=self.across).save(game)


class Fortification(fortify.Fortification, frozen=True, kw_only=True):
    stages: tuple[Decimal, ...] = ()
    """What must have been paid for each level of a castle that is still to rise, but the last."""

    def work(self, game: Game, instalment: int | None = None) -> str:
        progress = super().work(game, instalment)
        if row := game.world.effects.get(self.id):
            works = self.load(row)
            if risen := sum(stage <= works.paid for stage in works.stages):
                replace(works, adds=risen).finish(game)
                works.save(game, stages=works.stages[risen:], adds=works.adds - risen)
                return f"{progress} It stands at level {game.world.provinces[self.province].castle}."
        return progress


class Build(InOwnDomain, frozen=True):
    id = "build"
    name = "Build"
    help = "Start a hall, a lighthouse or the like. The GM sets its price; the order may propose one."
    wordings = ("Build [a|an] {what} in|at [province] {province}",)
    clauses = ("costing|for {price} gold|GB",)
    example = "Build lighthouse in Alder, costing 13 gold"
    group = "Works"
    icon = "home-plus"
    called = ("Build",)

    what: Annotated[str, Text("What")]
    province: ProvinceRef
    price: Annotated[int | None, Number("Price", 1)] = None

    def quote(self, game: Game, order: Order) -> Quote:
        present_in(game, order.regent, self.province)
        terms, words = game.terms(self), fold(self.what).split()
        if not words:
            raise Refusal("Say what is to be built.")
        if words[-1] in _OTHER_ACTIONS:
            raise Refusal(f"A {words[-1]} has its own action: Fortify, Build Road or Build Bridge.")
        if self.price and self.price > terms.whole("dearest"):
            raise Refusal(f"A building costs at most {in_gold(game, terms.whole('dearest'))}.")
        later = amounts(gold=self.price or terms.whole("usual_price"))
        notes = (f"The GM sets the price; the {'proposed' if self.price else 'usual'} one is shown.",)
        return _with_check(game, order, self, Quote(terms.cost, later=later, notes=notes), [self.province])

    def apply(self, game: Game, attempt: Attempt) -> str:
        question = f"How much gold does the {self.what} in {game.province_name(self.province)} cost?"
        answer = game.ask(question, proposed=int(later_gold(attempt.quote)), province=self.province)
        price = min(max(answer.value, 1), max(game.terms(self).whole("dearest"), 1))
        return BuildingWorks(
            regent=attempt.regent, province=self.province, title=self.what, price=Decimal(price)
        ).begin(game)


class BuildPalace(InOwnDomain, frozen=True):
    id = "build_palace"
    name = "Build Palace"
    help = (
        "Build a palace, at a rolled price paid by instalments. It costs upkeep, and adds to your share of "
        "each trade route from its province."
    )
    wordings = ("Build [a] palace in|at [province] {province}",)
    example = "Build palace in Alder"
    group = "Works"
    icon = "town-hall"
    called = ("Build palace", "Palace")

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        place, price = present_in(game, order.regent, self.province), game.figures[PRICES].palace
        if any(kind.all(game, regent=order.regent, province=place.id) for kind in (Palace, PalaceWorks)):
            raise Refusal(f"{game.regent_name(order.regent)} has or is building a palace in {place.name}.")
        quote = Quote(
            game.terms(self).cost, later=amounts(gold=round(price.mean, 2)), notes=(_rolled(str(price)),)
        )
        return _with_check(game, order, self, quote, [self.province])

    def apply(self, game: Game, attempt: Attempt) -> str:
        price = Decimal(game.roll(game.figures[PRICES].palace, "price"))
        return PalaceWorks(regent=attempt.regent, province=self.province, price=price).begin(game)


class BuildBridge(roads.BuildBridge, frozen=True):
    help = (
        "Bridge a river, at a rolled price paid by instalments. Anyone on either bank may oppose it. Floods"
        " spare a bridge of stone."
    )
    wordings = (
        "Build [a] [{material}] bridge from {start} to {end}",
        "Build [a] [{material}] bridge between {start} and {end}",
    )
    kind = "domain"
    called = ("Build bridge", "Bridge")

    material: Annotated[
        str, Choice.of("Material", {"wood": "Wooden|Wood", "stone": "Stone"}, spread=True)
    ] = "wood"

    def dice(self, game: Game) -> list[Dice]:
        """Its price is the product of these."""
        prices = game.figures[PRICES]
        span = prices.stone_bridge if self.material == "stone" else prices.wood_bridge
        large = game.world.border(self.start, self.end).river == "large"
        return [span, prices.large_river_factor] if large else [span]

    def price(self, game: Game) -> Decimal:
        return round(prod((dice.mean for dice in self.dice(game)), start=Decimal(1)), 2)

    def quote(self, game: Game, order: Order) -> Quote:
        quote = amend(super().quote(game, order), notes=(_rolled(" times ".join(map(str, self.dice(game)))),))
        return _with_check(game, order, self, quote, [self.start, self.end])

    def project(self, game: Game, attempt: Attempt) -> Project:
        price = Decimal(prod(game.roll(dice, "price") for dice in self.dice(game)))
        works = StoneBridgeWorks if self.material == "stone" else roads.BridgeWorks
        return works(regent=attempt.regent, province=self.start, across=self.end, price=price)

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None or (spot.across and game.world.border(spot.province, spot.across).needs_bridge):
            yield from super().offers(game, regent, spot)


class BuildRoad(roads.BuildRoad, frozen=True):
    help = (
        "Lay a road along the shortest way. After the price of starting, each province that new road "
        "touches costs a gold, by instalments."
    )
    kind = "domain"
    called = ("Build road", "Road")

    @classmethod
    def province_price(cls, game: Game, province: Province) -> Decimal:
        return max(game.terms(cls).figures["gold_per_province"], Decimal())

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        return _with_check(game, order, self, quote, [self.start]) if quote.ok else quote


class Fortify(fortify.Fortify, InOwnDomain, frozen=True, kw_only=True):
    help = "Start one castle or wall one holding. The first instalment is at least the price of a level."
    called = ("Fortify",)

    def levels(self, game: Game, regent: int) -> range:
        """A holding is walled whole, unless the order names a level."""
        if self.type == fortify.CASTLE or self.level:
            return super().levels(game, regent)
        whole = holding_of(game, regent, self.province, self.type).level
        return replace(self, level=max(whole, 1)).levels(game, regent)

    def price_to(self, game: Game, order: Order, level: int) -> Decimal:
        return later_gold(fortify.Fortify.quote(replace(self, level=level), game, order))

    def quote(self, game: Game, order: Order) -> Quote:
        quote, levels = super().quote(game, order), self.levels(game, order.regent)
        first = amounts(gold=self.price_to(game, order, levels[0]))
        notes = (*quote.notes, f"At least {game.money(first)} is paid at once.")
        quote = amend(quote, pledged=first, later=total(quote.later, times(first, -1)), notes=notes)
        if not game.can_pay(order.regent, total(quote.cost, first, order.bid)):
            return quote.refused(f"It needs {game.money(first)} in hand for the first level.")
        return _with_check(game, order, self, quote, [self.province])

    def apply(self, game: Game, attempt: Attempt) -> str:
        first = attempt.quote.pledged.get("gold", Decimal())
        rising = self.levels(game, attempt.regent)[:-1] if self.type == fortify.CASTLE else ()
        stages = tuple(self.price_to(game, attempt.order, level) for level in rising)
        works = Fortification.from_args(self.project(game, attempt).to_args())
        works = works.save(game, price=first + later_gold(attempt.quote), stages=stages)
        return works.work(game, max(works.roll_pace(game), ceil(first)))

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return False
