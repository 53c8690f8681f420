"""Building, sailing and scuttling ships."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Choice, Game, Quote, Ref, Spot, amounts
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal, Unit
from demesne.rules.common.land.holdings import concerned, land, present_in
from demesne.rules.common.land.paths import describe_path, path_cost, require_start
from demesne.rules.common.land.projects import Project, StartWorks, later_gold
from demesne.rules.common.land.waterways import by_water, is_port, water_between
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import PathRef, ProvinceRef, ToRef, Waypoints
from demesne.rules.common.war.troops import SHIPS, Disband, lose_unit, move_unit, own_units


def _own_ships(game: Game, regent: int, args: Args) -> list[int]:
    return [unit.id for unit in game.world.units.by("regent", regent) if unit.ship]


OwnShips = Annotated[tuple[int, ...], Ref("Ships", "units", many=True, among=_own_ships)]


def own_ships(game: Game, regent: int, ids: Sequence[int]) -> list[Unit]:
    ships = own_units(game, regent, ids)
    for unit in ships:
        if not unit.ship:
            raise Refusal(f"Unit {unit.id} is not a ship.")
    return ships


def damage_ships(game: Game, ships: Iterable[Unit], points: int, cause: str) -> None:
    """A ship with no strength left sinks."""
    for ship in ships if points else ():
        left, title = ship.strength - points, game.title("units", ship.id)
        text = (
            f"Ship {title} is damaged by {cause}, and is at {left}%."
            if left > 0
            else f"Ship {title} is sunk by {cause}."
        )
        game.tell(
            "ship_damaged", text, regent=ship.regent, province=ship.province, headline=True, about=[ship]
        )
        if left > 0:
            game.world.update(ship, strength=left)
        else:
            lose_unit(game, ship)


class ForShips(Action, frozen=True):
    """An action that is offered for the ships among the units clicked."""

    kind = "free"
    group = "Ships"
    on = "units"

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None:
            yield {}
        elif ships := tuple(id for id in spot.units if game.world.units[id].ship):
            yield from super().offers(game, regent, Spot(spot.province, units=ships))


class MoveShips(ForShips, frozen=True):
    id = "move_ships"
    name = "Move Ships"
    help = "Sail over sea and along rivers, with any troops aboard. A ship that sails leaves its trade route."
    wordings = ("Sail|Move ship|ships {ships} to {to}", "Sail [unit|units] {ships} to {to}")
    clauses: ClassVar[tuple[str, ...]] = ("via|through {via}",)
    example = "Sail ship 4 to Ivy"
    icon = "sail-boat"

    ships: OwnShips
    to: ToRef
    via: Waypoints = ()
    path: PathRef = ()

    def fleet(self, game: Game, regent: int) -> list[Unit]:
        ships = own_ships(game, regent, self.ships)
        if len({ship.province for ship in ships}) > 1:
            raise Refusal("These ships are in different places: give each group its own order.")
        return ships

    def settle(self, game: Game, order: Order) -> Self:
        start = self.fleet(game, order.regent)[0].province
        if path := water_between(game, (start, *self.via, self.to)):
            return replace(self, path=path)
        raise Refusal(
            f"No sea or river leads from {game.province_name(start)} to {game.province_name(self.to)}."
        )

    def quote(self, game: Game, order: Order) -> Quote:
        fleet, path = self.fleet(game, order.regent), self.path or self.settle(game, order).path
        require_start(game, fleet[0], path, "voyage")
        path_cost(game, path, by_water(game, path[0]))
        return Quote(game.terms(self).cost, notes=(describe_path(game, path),), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for ship in self.fleet(game, attempt.regent):
            move_unit(game, ship, self.to)
        return f"Sailed {describe_path(game, attempt.quote.path)}."


class Scuttle(ForShips, frozen=True):
    id = "scuttle"
    name = "Scuttle"
    help = "Sink your ships, and stop paying for them."
    wordings = ("Scuttle|Disband ship|ships {ships}", "Scuttle [unit|units] {ships}")
    example = "Scuttle ship 4"
    icon = "sail-boat-sink"

    ships: OwnShips

    def quote(self, game: Game, order: Order) -> Quote:
        own_ships(game, order.regent, self.ships)
        return Disband(self.ships).quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Disband(self.ships).apply(game, attempt)
        return "Scuttled."


ShipKind = Annotated[str, Choice.rows("Ship", SHIPS)]


class Shipbuilding(Project, frozen=True, kw_only=True):
    kind = "shipbuilding"
    name = "Ship"
    icon = "sail-boat"

    type: ShipKind

    def subject(self, game: Game) -> str:
        return f"{self.params()['type'].show(game, self.type)} in {game.province_name(self.province)}"

    def finish(self, game: Game) -> None:
        game.world.put(Unit(regent=self.regent, province=self.province, type=self.type, ship=True))


class BuildShip(StartWorks, Local, frozen=True):
    id = "build_ship"
    name = "Build Ship"
    help = "Lay down a ship on a coast or a river, where you rule or have a holding."
    wordings = ("Build [a] [ship] {type} in|at {province}",)
    example = "Build cog in Gorse"
    icon = "sail-boat"

    province: ProvinceRef
    type: ShipKind

    def quote(self, game: Game, order: Order) -> Quote:
        province, ship = land(game, self.province), game.figures[SHIPS][self.type]
        if not is_port(game, self.province):
            raise Refusal(f"{province.name} has no coast or river.")
        present_in(game, order.regent, self.province)
        note = f"Room for {ship.carries} in units and {ship.cargo} in cargo."
        return Quote(game.terms(self).cost, later=amounts(gold=ship.price), notes=(note,))

    def project(self, game: Game, attempt: Attempt) -> Project:
        price = later_gold(attempt.quote)
        return Shipbuilding(regent=attempt.regent, province=self.province, type=self.type, price=price)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return is_port(game, province.id) and regent in concerned(game, province.id)
