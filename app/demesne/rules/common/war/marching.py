"""Moving troops over land, and who may pass where."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from demesne.engine import Action, ActiveEffect, Attempt, Game, Quote, Section, amounts, total
from demesne.engine.figures import FigureTable
from demesne.engine.money import plain
from demesne.model import Order, Refusal, Unit
from demesne.routes import StepCost
from demesne.rules.common.diplomacy.clauses import Passage, WayHome, give_ways_home
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.paths import describe_path, finder, path_cost, require_start, through
from demesne.rules.common.vocabulary import OtherRegent, OwnTroops, PathRef, ToRef, Waypoints
from demesne.rules.common.war.troops import move_unit, own_units


class Marching(FigureTable, frozen=True):
    road_factor: Annotated[float, Meta(gt=0)]
    ford_points: Annotated[float, Meta(ge=0)]
    """What a river without a bridge adds."""


MARCHING = Section("marching", "Marching", Marching)


def hosts(game: Game, regent: int) -> set[int | None]:
    """The rulers whose land is open to the regent's troops. None stands for unruled land."""
    world = game.world
    return world.memo(
        ("hosts", regent),
        lambda: {
            *(None, regent, world.regents[regent].liege),
            *(vassal.id for vassal in world.regents.by("liege", regent)),
            *(host for passage in Passage.binding(game, regent) for host in passage.hosts),
        },
    )


def open_to(game: Game, regent: int | None, step: StepCost) -> StepCost:
    """The step, closed where the regent has no leave to go."""
    if regent is None:
        return step
    welcome, provinces = hosts(game, regent), game.world.provinces
    return lambda a, b: step(a, b) if (provinces[b].occupier or provinces[b].ruler) in welcome else None


def by_terrain(game: Game, regent: int | None) -> StepCost:
    figures, world = game.figures[MARCHING], game.world

    def step(start: int, end: int) -> float | None:
        province, border = world.provinces[end], world.border(start, end)
        if province.sea:
            return None
        move = game.terrain(province).move
        if border.needs_bridge:
            return move + figures.ford_points
        return move * figures.road_factor if border.road else move

    return open_to(game, regent, step)


def march_path(game: Game, regent: int | None, stops: Sequence[int]) -> tuple[int, ...]:
    """The cheapest march through the stops, or a Refusal that says what is in the way."""

    def path_for(marcher: int | None) -> tuple[int, ...]:
        return through(stops, finder(game, ("march", marcher), lambda: game.ruleset.marching(game, marcher)))

    for stop in stops:
        if game.world.provinces[stop].sea:
            raise Refusal(f"{game.province_name(stop)} is sea: troops need ships.")
    if path := path_for(regent):
        return path
    if regent is not None and (path := path_for(None)):
        step = game.ruleset.marching(game, regent)
        barred = next(game.world.provinces[b] for a, b in pairwise(path) if step(a, b) is None)
        holder = barred.occupier or barred.ruler
        why = f"{game.regent_name(holder)} holds it and has not granted passage" if holder else "it is closed"
        raise Refusal(f"The way is barred at {barred.name}: {why}.")
    ends = game.province_name(stops[0]), game.province_name(stops[-1])
    raise Refusal(f"No way leads over land from {ends[0]} to {ends[1]}.")


class MoveTroops(Action, frozen=True):
    id = "move_troops"
    name = "Move Troops"
    help = "March units any distance through friendly land, paying for each unit by the movement points."
    wordings = ("Move|March {units} to|at [province] {to}",)
    clauses = ("via|through {via}",)
    example = "Move unit 3 to Cedar"
    kind = "free"
    group = "Armies"
    icon = "walk"
    on = "units"

    units: OwnTroops
    to: ToRef
    via: Waypoints = ()
    path: PathRef = ()

    def price(self, game: Game, units: int, points: Decimal) -> Decimal:
        return game.terms(self).figures["gold_per_unit_and_point"] * units * points

    def army(self, game: Game, regent: int) -> list[Unit]:
        units = own_units(game, regent, self.units)
        if len({unit.province for unit in units}) > 1:
            raise Refusal("These units are in different provinces: give each group its own order.")
        for unit in units:
            if unit.ship or unit.aboard:
                raise Refusal(f"Unit {unit.id} is {'a' if unit.ship else 'aboard a'} ship and cannot march.")
        return units

    def settle(self, game: Game, order: Order) -> Self:
        start = self.army(game, order.regent)[0].province
        return replace(self, path=march_path(game, order.regent, (start, *self.via, self.to)))

    def quote(self, game: Game, order: Order) -> Quote:
        army, path = self.army(game, order.regent), self.path or self.settle(game, order).path
        require_start(game, army[0], path, "march")
        points = path_cost(game, path, game.ruleset.marching(game, order.regent))
        cost = total(game.terms(self).cost, amounts(gold=self.price(game, len(army), points)))
        note = f"{plain(points)} movement {'point' if points == 1 else 'points'}: {describe_path(game, path)}"
        return Quote(cost, notes=(note,), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in self.army(game, attempt.regent):
            move_unit(game, unit, self.to)
        return f"Marched {describe_path(game, attempt.quote.path)}."


class GrantPassage(Action, frozen=True):
    id = "grant_passage"
    name = "Grant Passage"
    help = "Let another regent's troops march through your land until you refuse them."
    wordings = ("Grant|Give passage to {guest}",)
    example = "Grant passage to Bensien"
    kind = "free"
    group = "Armies"
    on = "regent"
    announces = True

    guest: OtherRegent

    def require(self, game: Game, order: Order) -> None:
        if order.regent in hosts(game, self.guest) and not WayHome.all(game, regent=order.regent):
            raise Refusal(f"{game.regent_name(self.guest)} may pass already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Passage(regent=attempt.regent, partner=self.guest).save(game)
        return "Granted."


class RefusePassage(Ending, frozen=True):
    id = "refuse_passage"
    name = "Refuse Passage"
    help = "Take back a right of passage."
    wordings = ("Refuse|Revoke|Deny passage to {guest}",)
    example = "Refuse passage to Bensien"
    kind = "free"
    group = "Armies"
    on = "regent"
    announces = True
    nothing_to_end = "{guest} has not been granted passage."

    guest: OtherRegent

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [
            p for p in Passage.all(game, regent=regent) if (p.kind, p.partner) == (Passage.kind, self.guest)
        ]

    def apply(self, game: Game, attempt: Attempt) -> str:
        result = super().apply(game, attempt)
        give_ways_home(game, attempt.regent, self.guest)
        return result
