"""War at sea: battles between ships, and blockades."""

from demesne.engine.action import Action, Attempt
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.quote import Quote
from demesne.model import Order, Province, Refusal, Unit
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.common.war.battle import Battle
from demesne.rules.common.war.declarations import AfterWarMoves, WarAction, expected_enemies, spend_war_move
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.ships import MoveShips, OwnShips, own_ships
from demesne.rules.common.war.territory import holder


class AttackShips(WarAction, frozen=True, kw_only=True):
    id = "attack_ships"
    name = "Attack Ships"
    help = "Set your ships on an enemy's in the same waters or port. It is fought as a quick battle."
    wordings = ("Attack [the] ships|fleet in|at {province}",)
    clauses = ("with ship|ships {units}",)
    example = "Attack ships in Gorse"
    news = "{regent} attacks the ships in {province}. {result}"
    icon = "sail-boat-sink"

    units: OwnShips = ()

    def army(self, game: Game, regent: int) -> list[Unit]:
        here = _ships_in(game, self.province, {regent})
        fleet = own_ships(game, regent, self.units) if self.units else here
        if not fleet or any(ship not in here for ship in fleet):
            raise Refusal(f"The attacking ships must be in {game.province_name(self.province)}.")
        return fleet

    def battle(self, game: Game, regent: int) -> Battle:
        if not (foes := _ships_in(game, self.province, enemies(game, regent))):
            raise Refusal(f"No enemy ship lies in {game.province_name(self.province)}.")
        return Battle.between(game, game.world.provinces[self.province], self.army(game, regent), foes)

    def quote(self, game: Game, order: Order) -> Quote:
        when, battle = self.allow(game, order.regent), self.battle(game, order.regent)
        return Quote(game.terms(self).cost, notes=(*battle.describe(game), when), odds=battle.odds(game))

    def before_roll(self, game: Game, order: Order) -> str:
        battle = self.battle(game, order.regent)
        spend_war_move(game, order.regent, battle.attacker.units)
        return "" if battle.fight(game, may_withdraw=False) else "The attack is beaten off."

    def apply(self, game: Game, attempt: Attempt) -> str:
        return "The enemy's ships are worsted."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(_ships_in(game, province.id, expected_enemies(game, regent)))


def _ships_in(game: Game, province: int, owners: set[int]) -> list[Unit]:
    return [unit for unit in game.world.units.by("province", province) if unit.ship and unit.regent in owners]


def _offshore(game: Game, regent: int, port: int) -> list[Unit]:
    seas = (id for id in game.world.neighbours(port) if game.world.provinces[id].sea)
    return [ship for id in seas for ship in _ships_in(game, id, {regent})]


def _obstacle(game: Game, regent: int, port: int) -> str:
    place = game.world.provinces[port]
    if holder(place) not in enemies(game, regent):
        return f"no enemy holds {place.name}"
    return (
        ""
        if _offshore(game, regent, port)
        else f"{game.regent_name(regent)} has no ship in the sea off {place.name}"
    )


class Blockade(ActiveEffect, frozen=True, kw_only=True):
    kind = "blockade"
    name = "Blockade"
    public = personal = True
    icon = "ferry"
    reads = "{regent} blockades {province}"

    regent: RegentRef
    province: ProvinceRef

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, holder(game.world.provinces[self.province]) or self.regent}

    def lapse(self, game: Game) -> str:
        return _obstacle(game, self.regent, self.province)

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        """An enemy's ships can still come out to fight."""
        if (
            not isinstance(action, MoveShips)
            or order.regent not in enemies(game, self.regent)
            or self.lapse(game)
        ):
            return ""
        ends = {action.to, *(game.world.units[id].province for id in action.ships)}
        is_sortie = any(ship.province == action.to for ship in _offshore(game, self.regent, self.province))
        return (
            f"{self.describe(game)}: beat those ships first."
            if self.province in ends and not is_sortie
            else ""
        )


class LayBlockade(AfterWarMoves, frozen=True):
    id = "blockade"
    name = "Blockade"
    help = "Shut an enemy's port, with ships in the sea beside it. No sea trade runs there while they stay."
    wordings = ("Blockade [the port of] {province}",)
    example = "Blockade Gorse"
    news = "{regent} blockades {province}."
    group = "Ships"
    icon = "ferry"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        if reason := _obstacle(game, order.regent, self.province):
            raise Refusal(f"{reason[0].upper()}{reason[1:]}.")
        if Blockade.all(game, regent=order.regent, province=self.province):
            raise Refusal("It is blockaded already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        Blockade(regent=attempt.regent, province=self.province).save(game)
        return "No ship of the enemy's and no sea trade passes."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return holder(province) in expected_enemies(game, regent) and bool(
            _offshore(game, regent, province.id)
        )
