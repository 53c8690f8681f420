"""Putting troops aboard ships, and landing them."""

from collections.abc import Sequence
from decimal import Decimal

from demesne.engine import Attempt, Game, Quote
from demesne.model import Order, Province, Refusal, Unit
from demesne.rules.common.land.holdings import land
from demesne.rules.common.land.waterways import is_port
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import OwnTroops
from demesne.rules.common.war.declarations import Manoeuvre, declarations, require_war_move, spend_war_move
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.ships import OwnShips, own_ships
from demesne.rules.common.war.territory import drop_unheld, holder
from demesne.rules.common.war.troops import SHIPS, own_units
from demesne.rules.common.war.war_marches import may_enter


def room_aboard(game: Game, ship: Unit) -> Decimal:
    """In units at full strength."""
    kind = game.figures[SHIPS].get(ship.type)
    load = sum(unit.strength for unit in game.world.units.by("aboard", ship.id))
    return (kind.carries if kind else Decimal()) - Decimal(load) / 100


def _troops_together(game: Game, regent: int, ids: Sequence[int]) -> list[Unit]:
    """Any ships that were picked along with the troops are left out."""
    troops = [unit for unit in own_units(game, regent, ids) if not unit.ship]
    if len({unit.province for unit in troops}) != 1:
        raise Refusal("Choose troops that are all in one province.")
    return troops


class Embark(Local, frozen=True):
    id = "embark"
    name = "Embark"
    help = "Put troops aboard your ships in the same province."
    wordings = ("Embark {units} [on|onto|aboard ship|ships {ships}]",)
    example = "Embark unit 1 on ship 4"
    kind = "free"
    group = "Ships"
    icon = "ferry"
    on = "units"

    units: OwnTroops
    ships: OwnShips = ()

    def berths(self, game: Game, regent: int) -> dict[int, int]:
        """The ship for each unit."""
        troops = _troops_together(game, regent, self.units)
        here = [
            u for u in game.world.units.by("province", troops[0].province) if u.ship and u.regent == regent
        ]
        ships = own_ships(game, regent, self.ships) if self.ships else here
        if not ships or any(ship not in here for ship in ships):
            raise Refusal(f"The ships must be in {game.province_name(troops[0].province)}.")
        room, berths = {ship.id: room_aboard(game, ship) * 100 for ship in ships}, {}
        for unit in sorted(troops, key=lambda unit: -unit.strength):
            if unit.aboard:
                raise Refusal(f"Unit {unit.id} is aboard ship {unit.aboard} already.")
            if not (fitting := [id for id in room if room[id] >= unit.strength]):
                raise Refusal(f"No ship has room for unit {unit.id}.")
            berths[unit.id] = fitting[0]
            room[fitting[0]] -= unit.strength
        return berths

    def require(self, game: Game, order: Order) -> None:
        self.berths(game, order.regent)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for id, ship in self.berths(game, attempt.regent).items():
            unit = game.world.update(game.world.units[id], aboard=ship)
            game.set_traits(unit, garrison=None)
            drop_unheld(game, unit.province)
        return "Aboard."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return is_port(game, province.id) and any(u.ship for u in game.world.units.by("regent", regent))


class Disembark(Local, Manoeuvre, frozen=True):
    id = "disembark"
    name = "Disembark"
    help = "Land troops where their ship lies. On an enemy's shore it is the march of a war move."
    wordings = ("Disembark|Land {units}",)
    example = "Disembark unit 1"
    kind = "free"
    group = "Ships"
    icon = "anchor"
    on = "units"

    units: OwnTroops

    def is_war_move(self, game: Game, order: Order) -> bool:
        """Whether to wait for a declaration: the ship may yet sail to the enemy's shore."""
        return any(earlier.position < order.position for earlier in declarations(game, order.regent))

    def quote(self, game: Game, order: Order) -> Quote:
        troops = _troops_together(game, order.regent, self.units)
        shore = land(game, troops[0].province)
        for unit in troops:
            if not unit.aboard:
                raise Refusal(f"Unit {unit.id} is not aboard a ship.")
        if not may_enter(game, order.regent, shore.id):
            raise Refusal(f"{shore.name} is closed to them: it is warded, or has not granted passage.")
        with game.world.trial():
            return Quote(game.terms(self).cost, notes=self._land(game, order.regent))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self._land(game, attempt.regent)
        return "Ashore."

    def _land(self, game: Game, regent: int) -> tuple[str, ...]:
        troops = _troops_together(game, regent, self.units)
        for unit in troops:
            game.world.update(unit, aboard=None)
        if holder(game.world.provinces[troops[0].province]) not in enemies(game, regent):
            return ()
        note = require_war_move(game, regent, troops, marches=1)
        spend_war_move(game, regent, troops, marches=1)
        return (note,)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        boarding = any(order.action == Embark.id for order in game.world.orders.by("regent", regent))
        return boarding or any(unit.aboard for unit in game.world.units.by("province", province.id))
