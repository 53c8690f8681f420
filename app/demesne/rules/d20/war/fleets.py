"""Building and repairing ships, loading them with troops, and fighting with them."""

from dataclasses import replace
from decimal import Decimal

from demesne.engine import Attempt, Game, Quote, amounts
from demesne.engine.action import Action
from demesne.engine.money import times
from demesne.model import Order, Refusal, Unit
from demesne.rules.common.land.holdings import land
from demesne.rules.common.land.projects import Project, later_gold
from demesne.rules.common.war import embarking, ships
from demesne.rules.common.war.ships import ForShips, OwnShips, own_ships
from demesne.rules.common.war.troops import SHIPS
from demesne.rules.d20.land.building import Build, Supervised, site_factor
from demesne.rules.d20.sequence import InSequence
from demesne.rules.d20.war.armies import MOVEMENT, Shared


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
    mends: dict[str, int] = {}
    """The strength that was priced for each ship, by its id. Later damage is not covered."""

    def fleet(self, game: Game) -> list[Unit]:
        return [ship for id in self.ships if (ship := game.world.units.get(id))]

    def rests_on(self, game: Game) -> None:
        """It stays with the ships, whoever rules the port."""

    def stoppage(self, game: Game) -> str:
        is_away = any(ship.province != self.province for ship in self.fleet(game))
        return (
            f"The ships must lie in {game.province_name(self.province)}."
            if is_away
            else super().stoppage(game)
        )

    def lapse(self, game: Game) -> str:
        return "" if any(ship.regent == self.regent for ship in self.fleet(game)) else "its ships are gone"

    def finish(self, game: Game) -> None:
        for ship in self.fleet(game):
            game.world.update(ship, strength=min(ship.strength + self.mends.get(str(ship.id), 100), 100))


class RepairShips(InSequence, Build, ForShips, frozen=True):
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
            mends={str(ship.id): 100 - ship.strength for ship in damaged},
            price=later_gold(attempt.quote),
        )


class Embark(Shared, embarking.Embark, frozen=True):
    name = "Move Troops by Sea"
    help = "Put troops aboard your ships, for 1 GB for every five units in a round. Landing them is free."

    def per_gold(self, game: Game) -> int:
        return game.figures[MOVEMENT].embarked_per_gold

    def waits_for(self, game: Game, earlier: Action) -> bool:
        return (isinstance(earlier, ships.MoveShips) and not self.ships) or super().waits_for(game, earlier)

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(self.shared_cost(game, order, Decimal(len(self.berths(game, order.regent)))))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.use(game, attempt.order, Decimal(len(self.berths(game, attempt.regent))))
        return super().apply(game, attempt)


class Disembark(InSequence, embarking.Disembark, frozen=True):
    def waits_for(self, game: Game, earlier: Action) -> bool:
        return isinstance(earlier, ships.MoveShips) or super().waits_for(game, earlier)
