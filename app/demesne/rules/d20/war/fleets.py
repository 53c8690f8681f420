"""Building and repairing ships, loading them with troops, and giving them to trade routes."""

from dataclasses import replace
from math import ceil

from demesne.engine import Attempt, Game, Quote, amounts, total
from demesne.engine.money import times
from demesne.model import Order, Refusal, Unit
from demesne.rules.common.land.holdings import land
from demesne.rules.common.land.projects import Project, later_gold
from demesne.rules.common.war import embarking, ships
from demesne.rules.common.war.ships import ForShips, OwnShips, own_ships
from demesne.rules.common.war.troops import SHIPS
from demesne.rules.d20.land.building import Build, Supervised, site_factor
from demesne.rules.d20.war.armies import MOVEMENT


class BuildShip(Build, ships.BuildShip, frozen=True):
    supervised: Supervised = False

    def quote(self, game: Game, order: Order) -> Quote:
        quote, factor = super().quote(game, order), site_factor(game, game.world.provinces[self.province])
        return self.with_check(game, order, replace(quote, later=times(quote.later, factor)))


class Refit(Project, frozen=True, kw_only=True):
    kind = "ship_repair"
    name = "Repair"
    icon = "wrench"

    ships: OwnShips

    def finish(self, game: Game) -> None:
        for id in self.ships:
            if (ship := game.world.units.get(id)) and ship.province == self.province:
                game.world.update(ship, strength=100)


class RepairShips(Build, ForShips, frozen=True):
    id = "repair_ships"
    name = "Repair Ships"
    help = (
        "Start mending ships in port, for the share of their price that they have lost. They must stay there."
    )
    wordings = ("Repair ship|ships {ships}",)
    example = "Repair ship 4"
    icon = "wrench"

    ships: OwnShips
    supervised: Supervised = False

    def damaged(self, game: Game, regent: int) -> list[Unit]:
        begun = {id for refit in Refit.all(game, regent=regent) for id in refit.ships}
        fleet = [ship for ship in own_ships(game, regent, self.ships) if ship.type in game.figures[SHIPS]]
        damaged = [ship for ship in fleet if ship.strength < 100 and ship.id not in begun]
        if len({ship.province for ship in damaged}) != 1:
            raise Refusal("Choose damaged ships that lie in one port and are not being repaired already.")
        return damaged

    def quote(self, game: Game, order: Order) -> Quote:
        damaged = self.damaged(game, order.regent)
        price = sum(game.figures[SHIPS][ship.type].price * (100 - ship.strength) for ship in damaged)
        later = amounts(gold=price * site_factor(game, land(game, damaged[0].province)) / 100)
        return self.with_check(game, order, Quote(game.terms(self).cost, later=later))

    def project(self, game: Game, attempt: Attempt) -> Project:
        damaged = self.damaged(game, attempt.regent)
        return Refit(
            regent=attempt.regent,
            province=damaged[0].province,
            ships=tuple(ship.id for ship in damaged),
            price=later_gold(attempt.quote),
        )


class Embark(embarking.Embark, frozen=True):
    name = "Move Troops by Sea"
    help = "Put troops aboard your ships, for 1 GB for every five units. Landing them is free."
    kind = "court"

    def quote(self, game: Game, order: Order) -> Quote:
        gold = ceil(len(self.berths(game, order.regent)) / game.figures[MOVEMENT].embarked_per_gold)
        return Quote(total(game.terms(self).cost, amounts(gold=gold)))
