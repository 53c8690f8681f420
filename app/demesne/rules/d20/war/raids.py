"""Raids: troops strike into a province and come back, with no war declared."""

from typing import Annotated

from demesne.engine import Action, Attempt, Clause, Game, Quote, Ref
from demesne.model import Order, Province, Refusal, Unit
from demesne.rules.common.economy.income import tax_dice
from demesne.rules.common.economy.trade import fleet_of
from demesne.rules.common.land.holdings import (
    RivalOwner,
    RivalType,
    contest,
    holding_wordings,
    is_walled,
    land,
    rival_holding,
)
from demesne.rules.common.local import Local
from demesne.rules.common.magic.spells import warded_against
from demesne.rules.common.vocabulary import OwnTroops, ProvinceRef
from demesne.rules.common.war.battle import Battle
from demesne.rules.common.war.ships import damage_ships
from demesne.rules.common.war.territory import drop_unheld, holder, in_the_field, troops_in
from demesne.rules.common.war.troops import own_units
from demesne.rules.d20.diplomacy.treaties import AGAINST_RAIDS, breach_notes, break_faith, promises
from demesne.rules.d20.economy.accounts import as_taxed
from demesne.rules.d20.economy.plunder import Plunder
from demesne.rules.d20.economy.trade import earners, passes, routes_through
from demesne.rules.d20.sequence import InSequence, brings_troops
from demesne.rules.d20.war.wars import require_no_castle


def _within_reach(game: Game, regent: int, province: int) -> list[Unit]:
    places = (province, *game.world.neighbours(province))
    return [
        unit for id in places for unit in troops_in(game, id) if unit.regent == regent and not unit.unpaid
    ]


class Raid(InSequence, Local, frozen=True, kw_only=True):
    group = "War"
    icon = "fire"
    clauses = ("with {units}",)
    public = True

    province: ProvinceRef
    units: OwnTroops = ()
    """Left out, it means all the regent's paid troops in the province and next to it."""

    def victims(self, game: Game, regent: int) -> set[int]:
        """Who stands to lose, or a Refusal."""
        raise NotImplementedError

    def prize(self, game: Game) -> str:
        raise NotImplementedError

    def waits_for(self, game: Game, earlier: Action) -> bool:
        if self.units:
            return super().waits_for(game, earlier)
        return any(
            brings_troops(earlier, id) for id in (self.province, *game.world.neighbours(self.province))
        )

    def promises(self, game: Game, regent: int) -> list[Clause]:
        return promises(game, regent, self.victims(game, regent), AGAINST_RAIDS)

    def raiders(self, game: Game, regent: int) -> list[Unit]:
        near = _within_reach(game, regent, self.province)
        army = own_units(game, regent, self.units) if self.units else near
        if not army or any(unit not in near for unit in army):
            raise Refusal(
                f"Raiders must be paid troops in {game.province_name(self.province)} or next to it."
            )
        return army

    def battle(self, game: Game, regent: int) -> Battle | None:
        province, army = land(game, self.province), self.raiders(game, regent)
        guards = {holder(province), *self.victims(game, regent)} - {regent}
        defence = [unit for unit in in_the_field(game, province) if unit.regent in guards]
        return Battle.between(game, province, army, defence) if defence else None

    def quote(self, game: Game, order: Order) -> Quote:
        if self.province in warded_against(game, order.regent):
            raise Refusal(f"{game.province_name(self.province)} is warded.")
        battle, cost = self.battle(game, order.regent), game.terms(self).cost
        notes = (self.prize(game), *breach_notes(game, self.promises(game, order.regent)))
        if battle:
            return Quote(cost, notes=(*notes, *battle.describe(game)), odds=battle.odds(game))
        return Quote(cost, notes=(*notes, "Nobody defends it."))

    def before_roll(self, game: Game, order: Order) -> str:
        break_faith(game, order.regent, self.promises(game, order.regent), "a raid")
        if (battle := self.battle(game, order.regent)) is None:
            return ""
        won = battle.fight(game)
        for place in sorted({self.province, *(unit.province for unit in battle.attacker.units)}):
            drop_unheld(game, place)
        return "" if won else "The raiders are driven off with nothing."

    def plunder(self, game: Game, raider: int, route: int | None = None) -> str:
        share = game.terms(self).figures["share"]
        raid = Plunder(
            regent=raider, province=self.province, share=share, route=route, is_tax=not route, until=game.turn
        )
        return f"{raid.save(game).describe(game)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return (
            not province.sea and holder(province) != regent and bool(_within_reach(game, regent, province.id))
        )


class RaidProvince(Raid, frozen=True, kw_only=True):
    id = "raid_province"
    name = "Raid Province"
    help = "Send nearby troops to take part of a province's taxes. Any defenders must be beaten first."
    wordings = ("Raid [the] [province] [of] {province}",)
    example = "Raid Birch with units 1 and 2"
    news = "{regent} raids {province}."

    def victims(self, game: Game, regent: int) -> set[int]:
        province = game.world.provinces[self.province]
        if (owner := holder(province)) in (None, regent) or not tax_dice(game, as_taxed(game, province)):
            raise Refusal(f"{province.name} pays no taxes to another regent.")
        return {owner} if owner else set()

    def prize(self, game: Game) -> str:
        dice = tax_dice(game, as_taxed(game, game.world.provinces[self.province]))
        return f"Takes {game.terms(self).figures['share']:.0%} of this turn's tax of {dice} GB."

    def apply(self, game: Game, attempt: Attempt) -> str:
        return self.plunder(game, attempt.regent)


class RaidHolding(Raid, frozen=True, kw_only=True):
    id = "raid_holding"
    name = "Raid Holding"
    help = "Send nearby troops to contest a holding that neither walls nor a castle shield."
    wordings = holding_wordings("Raid")
    example = "Raid guild of Bensien in Birch"
    news = "{regent} raids the {type} holding of {owner} in {province}."

    type: RivalType
    owner: RivalOwner

    def victims(self, game: Game, regent: int) -> set[int]:
        if is_walled(rival_holding(game, regent, self.owner, self.province, self.type)):
            raise Refusal("The holding is fortified.")
        require_no_castle(game, regent, self.province)
        return {self.owner}

    def prize(self, game: Game) -> str:
        return "Contests the holding, or destroys it if it is contested already or of level 0."

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = rival_holding(game, attempt.regent, self.owner, self.province, self.type)
        return contest(game, holding, attempt.regent)

    def is_public(self, game: Game, order: Order) -> bool:
        return not rival_holding(game, order.regent, self.owner, self.province, self.type).secret

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not province.castle and super().suits(game, regent, province)


class RaidRoute(Raid, frozen=True, kw_only=True):
    id = "raid_trade_route"
    name = "Raid Trade Route"
    help = "Send nearby troops to steal from a trade route where it crosses a province."
    wordings = ("Raid [trade] route {route} in|at {province}",)
    example = "Raid trade route 1 in Birch"
    news = "{regent} raids the trade route from {route} in {province}."

    route: Annotated[int, Ref("Route", "routes", among=routes_through)]

    def victims(self, game: Game, regent: int) -> set[int]:
        route = game.world.routes[self.route]
        if regent in earners(game, route) or not passes(game, route, self.province):
            raise Refusal(f"No rival's trade route of that name crosses {game.province_name(self.province)}.")
        return set(earners(game, route))

    def prize(self, game: Game) -> str:
        return f"Takes {game.terms(self).figures['share']:.0%} of what the route earns this turn."

    def apply(self, game: Game, attempt: Attempt) -> str:
        fleet = fleet_of(game, game.world.routes[self.route])
        damage_ships(game, fleet, game.terms(self).whole("ship_damage"), "raiders")
        return self.plunder(game, attempt.regent, self.route)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        near = not province.sea and _within_reach(game, regent, province.id)
        return bool(near and routes_through(game, regent, {"province": province.id}))
