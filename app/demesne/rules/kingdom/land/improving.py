"""Clearing hexes, and building improvements and roads in them."""

from itertools import pairwise
from typing import Annotated, Self

from msgspec.structs import replace

from demesne.engine import Attempt, Game, Quote
from demesne.engine.params import Args
from demesne.engine.records import revise
from demesne.model import Order, Province, Refusal
from demesne.routes import StepCost
from demesne.rules.common.land.paths import describe_path, finder, path_cost, through
from demesne.rules.common.land.roads import BUILT_STEP
from demesne.rules.common.land.waterways import is_port
from demesne.rules.common.vocabulary import PathRef, Waypoints
from demesne.rules.kingdom.court.edicts import Edict
from demesne.rules.kingdom.court.unrest import stir_unrest
from demesne.rules.kingdom.land.exploration import own_hex
from demesne.rules.kingdom.land.works import (
    CLEARING,
    IMPROVEMENTS,
    ROADS,
    HexRef,
    Improvement,
    Work,
    WorkChoice,
    has_road,
    hex_ref,
    improvements_in,
)
from demesne.rules.kingdom.vocabulary import price_on


def clearing_price(game: Game, hex: Province) -> int:
    return price_on(game.figures[CLEARING], hex) or 0


def finish_work(game: Game, kingdom: int, work: Work) -> str:
    return f"Built. {stir_unrest(game, kingdom, work.unrest) if work.unrest else ''}"


class ClearHex(Edict, frozen=True):
    id = "clear_hex"
    name = "Clear Hex"
    help = "Prepare the ground for a settlement."
    wordings = ("Clear [hex] {province}",)
    example = "Clear Alder"
    group = "Improvements"
    icon = "shovel"

    province: HexRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and not province.traits.get("cleared")

    def quote(self, game: Game, order: Order) -> Quote:
        hex = own_hex(game, order.regent, self.province)
        if hex.traits.get("cleared"):
            raise Refusal(f"{hex.name} is cleared already.")
        return self.priced(game, clearing_price(game, hex))

    def apply(self, game: Game, attempt: Attempt) -> str:
        revise(game, game.world.provinces[self.province], {"cleared": True})
        return "It is ready for a settlement."


def improvement_obstacle(game: Game, hex: Province, type: str) -> str:
    """Why the improvement cannot stand in the hex, if it cannot."""
    row, standing = game.figures[IMPROVEMENTS][type], improvements_in(game, hex.id)
    if price_on(row.price, hex) is None:
        return f"No {row.name.lower()} can be built in {game.terrain(hex).name.lower()}."
    if row.waterside and not is_port(game, hex.id):
        return f"{hex.name} has no river or coast."
    if rival := next((one for one in standing if one == row or (one.site and row.site)), None):
        return f"{hex.name} has its {rival.name.lower()} already."
    return ""


def possible_improvements(game: Game, kingdom: int, args: Args) -> list[str]:
    hex = game.world.provinces.get(args.get("province"))
    return [key for key in game.figures[IMPROVEMENTS] if not (hex and improvement_obstacle(game, hex, key))]


class BuildImprovement(Edict, frozen=True):
    id = "build_improvement"
    name = "Build Improvement"
    help = "Start a farm, a mine or the like, where the terrain allows it."
    wordings = ("Build|Start [a|an] {type} in|at|on [hex] {province}",)
    example = "Build farm in Alder"
    group = "Improvements"
    icon = "barley"

    province: HexRef
    type: Annotated[
        str, WorkChoice.rows("Improvement", IMPROVEMENTS, among=possible_improvements, spread=True)
    ]

    def quote(self, game: Game, order: Order) -> Quote:
        hex, row = own_hex(game, order.regent, self.province), game.figures[IMPROVEMENTS][self.type]
        if obstacle := improvement_obstacle(game, hex, self.type):
            raise Refusal(obstacle)
        return self.priced(game, price_on(row.price, hex) or 0, f"{row.benefits()}.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Improvement(province=self.province, type=self.type).save(game)
        return finish_work(game, attempt.regent, game.figures[IMPROVEMENTS][self.type])


class BuildRoad(Edict, frozen=True):
    id = "build_road"
    name = "Build Road"
    help = "Lay a road through your own hexes. Where it crosses a river it costs double, bridge included."
    wordings = ("Build [a] road from {start} to {end}", "Build [a] road between {start} and {end}")
    clauses = ("via|through {via}",)
    example = "Build road from Alder to Cedar"
    group = "Improvements"
    icon = "road-variant"

    start: Annotated[int, hex_ref("From")]
    end: Annotated[int, hex_ref("To")]
    via: Waypoints = ()
    path: PathRef = ()

    def settle(self, game: Game, order: Order) -> Self:
        stops = [own_hex(game, order.regent, hex).id for hex in (self.start, *self.via, self.end)]
        if self.start == self.end:
            raise Refusal("Choose two different hexes.")
        path = through(stops, finder(game, (self.id, order.regent), lambda: _road_step(game, order.regent)))
        if not path:
            ends = game.province_name(self.start), game.province_name(self.end)
            raise Refusal(
                f"No way leads from {ends[0]} to {ends[1]} within {game.regent_name(order.regent)}."
            )
        return replace(self, path=path)

    def quote(self, game: Game, order: Order) -> Quote:
        path = self.path or self.settle(game, order).path
        for hex in path:
            own_hex(game, order.regent, hex)
        path_cost(game, path, _road_step(game, order.regent))
        stretches = {
            frozenset(pair): pair for pair in pairwise(path) if not game.world.border(*pair).has_open_road
        }
        if not stretches:
            raise Refusal("A road already runs that way.")
        paved, price = {hex for hex in path if has_road(game, hex)}, 0
        for start, end in stretches.values():
            bare = [hex for hex in (start, end) if hex not in paved]
            price += _stretch_price(game, start, end, bare or [end])
            paved.update(bare)
        return self.priced(game, price, describe_path(game, path), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        rivers = {pair: game.world.border(*pair).river for pair in pairwise(attempt.quote.path)}
        for pair, river in rivers.items():
            game.world.set_border(*pair, road=True, bridge=bool(river))
        return f"Built {describe_path(game, attempt.quote.path)}."


class BuildRoadInHex(Edict, frozen=True):
    id = "build_road_in_hex"
    name = "Build Road in Hex"
    help = "Lay a road in one hex, joined to your roads next to it. Beside a river it costs double."
    wordings = ("Build|Start [a] road in|at|on [hex] {province}",)
    example = "Build road in Alder"
    group = "Improvements"
    icon = "road-variant"

    province: HexRef

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return super().suits(game, regent, province) and not has_road(game, province.id)

    def quote(self, game: Game, order: Order) -> Quote:
        hex, roads = own_hex(game, order.regent, self.province), game.figures[ROADS]
        if has_road(game, hex.id):
            raise Refusal(f"{hex.name} has a road already.")
        has_river = any(border.river for border in game.world.borders_of(hex.id))
        return self.priced(game, (price_on(roads.price, hex) or 0) * (roads.river_factor if has_river else 1))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.set_traits(hex := game.world.provinces[self.province], road=True)
        join_roads(game, hex)
        return "Built."


def join_roads(game: Game, hex: Province) -> None:
    """Link the hex's road to those of its kingdom's hexes next to it."""
    world = game.world
    for other in world.neighbours(hex.id):
        if world.provinces[other].ruler == hex.ruler and has_road(game, other):
            world.set_border(hex.id, other, road=True, bridge=bool(world.border(hex.id, other).river))


def _stretch_price(game: Game, start: int, end: int, paid_for: list[int]) -> int:
    roads = game.figures[ROADS]
    price = sum(price_on(roads.price, game.world.provinces[hex]) or 0 for hex in paid_for)
    return price * (roads.river_factor if game.world.border(start, end).needs_bridge else 1)


def _road_step(game: Game, kingdom: int) -> StepCost:
    def step(start: int, end: int) -> float | None:
        hex = game.world.provinces[end]
        if hex.sea or hex.ruler != kingdom:
            return None
        is_built = game.world.border(start, end).has_open_road
        return BUILT_STEP + (0 if is_built else _stretch_price(game, start, end, [end]))

    return step
