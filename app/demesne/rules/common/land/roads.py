"""Building roads and bridges."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Game, Mark, Quote, Ref, amounts
from demesne.model import Order, Province, Refusal
from demesne.routes import StepCost, adjacency, components
from demesne.rules.common.land.holdings import land
from demesne.rules.common.land.paths import describe_path, finder, path_cost, through
from demesne.rules.common.land.projects import Project, StartWorks, later_gold
from demesne.rules.common.vocabulary import FromRef, PathRef, ToRef, Waypoints

# Small enough never to outweigh a price, so that they only break ties.
BUILT_STEP = 2**-10
_RIVER_STEP = 2**-4


class RoadWorks(Project, frozen=True, kw_only=True):
    kind = "road_works"
    name = "Road"

    path: Annotated[tuple[int, ...], Ref("Path", "provinces", many=True)]

    def subject(self, game: Game) -> str:
        return f"Road from {game.province_name(self.path[0])} to {game.province_name(self.path[-1])}"

    def mark(self, game: Game) -> Mark:
        return Mark(self.icon, self.path)

    def finish(self, game: Game) -> None:
        for start, end in pairwise(self.path):
            if adjacency(game.world).has_edge(start, end):
                game.world.set_border(start, end, road=True)


class BridgeWorks(Project, frozen=True, kw_only=True):
    kind = "bridge_works"
    name = "Bridge"
    icon = "bridge"

    across: ToRef

    def subject(self, game: Game) -> str:
        return f"Bridge from {game.province_name(self.province)} to {game.province_name(self.across)}"

    def mark(self, game: Game) -> Mark:
        return Mark(self.icon, (self.province, self.across))

    def finish(self, game: Game) -> None:
        if game.world.border(self.province, self.across).river:
            game.world.set_border(self.province, self.across, bridge=True)


class BuildBridge(StartWorks, frozen=True):
    id = "build_bridge"
    name = "Build Bridge"
    help = "Bridge the river between two provinces, so that a road can cross it."
    wordings = ("Build [a] bridge from {start} to {end}", "Build [a] bridge between {start} and {end}")
    example = "Build bridge from Alder to Birch"
    icon = "bridge"
    on = "border"

    start: FromRef
    end: ToRef

    def price(self, game: Game) -> Decimal:
        return game.terms(self).figures[f"{game.world.border(self.start, self.end).river}_river"]

    def quote(self, game: Game, order: Order) -> Quote:
        banks = between(game, land(game, self.start).id, land(game, self.end).id)
        border = game.world.border(self.start, self.end)
        if not border.river:
            raise Refusal(f"There is no river {banks}.")
        if border.bridge:
            raise Refusal(f"There is already a bridge {banks}.")
        if bridge_under_way(game, self.start, self.end):
            raise Refusal(f"A bridge is already being built {banks}.")
        return Quote(game.terms(self).cost, later=amounts(gold=self.price(game)), path=(self.start, self.end))

    def project(self, game: Game, attempt: Attempt) -> Project:
        price = later_gold(attempt.quote)
        return BridgeWorks(regent=attempt.regent, province=self.start, across=self.end, price=price)


class BuildRoad(StartWorks, frozen=True):
    id = "build_road"
    name = "Build Road"
    help = "Lay a road along the cheapest way. Each province that new road touches is paid for once."
    wordings = ("Build [a] road from {start} to {end}", "Build [a] road between {start} and {end}")
    clauses: ClassVar[tuple[str, ...]] = ("via|through {via}",)
    example = "Build road from Alder to Cedar"
    icon = "road-variant"

    start: FromRef
    end: ToRef
    via: Waypoints = ()
    path: PathRef = ()

    @classmethod
    def province_price(cls, game: Game, province: Province) -> Decimal:
        return game.terms(cls).figures["gold_per_move_point"] * game.terrain(province).move

    @classmethod
    def step(cls, game: Game, start: int, end: int) -> float | None:
        province, border = game.world.provinces[end], game.world.border(start, end)
        if province.sea:
            return None
        price = BUILT_STEP if border.road else float(cls.province_price(game, province))
        # A house rule may make roads free, and a search cannot take steps of no cost.
        return max(price, BUILT_STEP) + _RIVER_STEP * border.needs_bridge

    @classmethod
    def plan(cls, game: Game, stops: Sequence[int]) -> tuple[int, ...]:
        """The cheapest way to join the stops by road."""
        ends = land(game, stops[0]).name, land(game, stops[-1]).name
        if stops[0] == stops[-1]:
            raise Refusal("Choose two different provinces.")
        if path := through(stops, finder(game, cls, lambda: partial(cls.step, game))):
            return path
        raise Refusal(f"No way leads over land from {ends[0]} to {ends[1]}.")

    def settle(self, game: Game, order: Order) -> Self:
        return replace(self, path=self.plan(game, (self.start, *self.via, self.end)))

    def quote(self, game: Game, order: Order) -> Quote:
        path = self.path or self.settle(game, order).path
        path_cost(game, path, lambda start, end: self.step(game, start, end))
        unbuilt = unbuilt_road(game, path)
        rivers = [pair for pair in pairwise(path) if game.world.border(*pair).needs_bridge]
        notes = (describe_path(game, path), *(f"Needs a bridge {between(game, *pair)}." for pair in rivers))
        provinces = {id for pair in unbuilt for id in pair}
        price = sum((self.province_price(game, game.world.provinces[id]) for id in provinces), Decimal())
        quote = Quote(
            game.terms(self).cost,
            later=amounts(gold=price),
            notes=notes,
            path=path,
            suggestions=tuple(_missing_bridges(game, path)),
        )
        return quote if unbuilt else quote.refused("A road already runs that way, or is being built.")

    def project(self, game: Game, attempt: Attempt) -> Project:
        price, path = later_gold(attempt.quote), attempt.quote.path
        steps = set(map(frozenset, unbuilt_road(game, path)))
        new = [index for index, pair in enumerate(pairwise(path)) if frozenset(pair) in steps]
        stretch = path[new[0] : new[-1] + 2]
        return RoadWorks(regent=attempt.regent, province=stretch[0], path=stretch, price=price)


def bridge_under_way(game: Game, one: int, other: int) -> bool:
    works = (*BridgeWorks.all(game, province=one), *BridgeWorks.all(game, province=other))
    return any({bridge.province, bridge.across} == {one, other} for bridge in works)


def unbuilt_road(game: Game, path: Sequence[int]) -> list[tuple[int, int]]:
    """The steps that have no road, and none on the way."""
    begun = game.world.memo(
        "roads under way",
        lambda: {frozenset(pair) for works in RoadWorks.all(game) for pair in pairwise(works.path)},
    )
    return [
        pair for pair in pairwise(path) if not game.world.border(*pair).road and frozenset(pair) not in begun
    ]


def joined_by_road(game: Game, start: int, end: int) -> bool:
    world = game.world
    networks = world.memo("road networks", lambda: components(world, lambda b: b.has_open_road))
    return start in networks and networks[start] == networks.get(end)


def road_between(game: Game, stops: Sequence[int]) -> tuple[int, ...]:
    """The shortest way by road and bridge; empty if there is none."""
    if not all(joined_by_road(game, *leg) for leg in pairwise(stops)):
        return ()
    return through(stops, finder(game, "by road", lambda: by_road(game)))


def by_road(game: Game) -> StepCost:
    return lambda start, end: 1 if game.world.border(start, end).has_open_road else None


def missing_road(game: Game, start: int, end: int) -> Quote:
    """A refusal that names each gap in the road between two provinces, and offers to fill it."""
    road = game.actions.get(BuildRoad.id, BuildRoad)
    assert issubclass(road, BuildRoad)
    path = road.plan(game, (start, end))
    gaps = [pair for pair in pairwise(path) if not game.world.border(*pair).road]
    reasons = [f"No road runs {between(game, gaps[0][0], gaps[-1][1])}."] if gaps else []
    reasons += [
        f"No bridge crosses the river {between(game, *pair)}."
        for pair in pairwise(path)
        if game.world.border(*pair).needs_bridge
    ]
    roads = [road(start, end)] if unbuilt_road(game, path) else []
    return Quote(refusals=tuple(reasons), path=path, suggestions=(*roads, *_missing_bridges(game, path)))


def _missing_bridges(game: Game, path: Sequence[int]) -> Iterator[Action]:
    for start, end in pairwise(path):
        if game.world.border(start, end).needs_bridge and not bridge_under_way(game, start, end):
            yield game.actions.get(BuildBridge.id, BuildBridge).from_args({"start": start, "end": end})


def between(game: Game, start: int, end: int) -> str:
    return f"between {game.province_name(start)} and {game.province_name(end)}"
