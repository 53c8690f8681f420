"""Where war differs from the common rules: several wars at once, martial law, and what a castle shields."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from demesne.engine import Attempt, Game, Quote, Ref
from demesne.engine.conditions import relied_on, waiting_before
from demesne.model import Amounts, Holding, Order, Province, Refusal
from demesne.rules.common.land.holdings import (
    holdings_in,
    mark_contested,
    ruled_by,
    without_gapped_walls,
)
from demesne.rules.common.vocabulary import other_regents
from demesne.rules.common.war import declarations, occupation, seizures
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.occupation import is_open_to_troops
from demesne.rules.common.war.ships import MoveShips
from demesne.rules.common.war.territory import castellan, troops_in
from demesne.rules.d20.land.loyalty import LOYALTY
from demesne.rules.d20.sequence import brings_troops
from demesne.rules.d20.slots import DOMAIN, ROUNDS


class _Declaration(declarations.DeclareWar, frozen=True):
    def first_round(self, game: Game, order: Order) -> int:
        """Its war moves end with its round, so it waits for the forces that earlier orders gather."""
        earlier = [one for one in relied_on(game, order) if not one.is_conditional]
        gathering = (
            one.round
            for one in earlier
            if brings_troops(action := game.action_of(one)) or isinstance(action, MoveShips)
        )
        taken = {one.round for one in waiting_before(game, order) if one.slots == DOMAIN}
        return min(max(gathering, default=1), max(set(ROUNDS) - taken, default=1))


class DeclareWar(_Declaration, frozen=True):
    def quote(self, game: Game, order: Order) -> Quote:
        return replace(super().quote(game, order), cost=_price(game, order.regent, self.named("regents")))


def _price(game: Game, regent: int, named: Iterable[int]) -> Amounts:
    """Only widening a war is paid for, however the order is worded."""
    present = enemies(game, regent)
    return game.terms(DeclareWars if present and set(named) - present else DeclareWar).cost


class DeclareWars(_Declaration, frozen=True):
    id = "declare_multiple_wars"
    name = "Declare Multiple Wars"
    help = "Declare war on several regents in one action. Widening a war that you already wage has a price."
    wordings = (
        "Declare wars|war on|against {enemy} and {others}",
        "Declare wars|war on|against {enemy} , {others}",
        "Extend [the] war to {enemy}",
    )
    example = "Declare wars on Bensien and Duke"
    news = "{regent} makes war on {enemy}. {result}"

    others: Annotated[tuple[int, ...], Ref("And", "regents", many=True, among=other_regents)] = ()

    def each(self) -> list[declarations.DeclareWar]:
        return [
            declarations.DeclareWar(enemy, self.is_renewal)
            for enemy in dict.fromkeys((self.enemy, *self.others))
        ]

    def quote(self, game: Game, order: Order) -> Quote:
        notes = dict.fromkeys(note for one in self.each() for note in one.quote(game, order).notes)
        if len(self.each()) < 2 and not enemies(game, order.regent):
            raise Refusal("There is no war to extend: name at least two enemies.")
        return Quote(_price(game, order.regent, self.named("regents")), notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return " ".join(dict.fromkeys(one.apply(game, attempt) for one in self.each()))


def require_no_castle(game: Game, regent: int, province: int) -> None:
    place = game.world.provinces[province]
    if castellan(game, place) not in (None, regent):
        raise Refusal(f"The castle of {place.name} shields every holding there until it is captured.")


class Occupy(occupation.Occupy, frozen=True, kw_only=True):
    def cow(self, game: Game, province: Province) -> None:
        game.world.update(province, loyalty=min(province.loyalty, game.figures[LOYALTY].occupied))

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        if self.holdings:
            require_no_castle(game, order.regent, self.province)
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        result, hostile = super().apply(game, attempt), enemies(game, attempt.regent)
        for holding in holdings_in(game, self.province) if self.holdings else ():
            if (
                holding.regent in hostile
                and not holding.secret
                and is_open_to_troops(without_gapped_walls(holding))
            ):
                mark_contested(game, holding, attempt.regent, by_troops=True)
        return result


class OccupyOwn(Occupy, frozen=True, kw_only=True):
    id = "occupy_own_province"
    name = "Occupy Own Province"
    help = "Put your own province under your troops, a unit a level, so that they can shut holdings there."
    wordings = (
        "Occupy my [own] province [of] {province}",
        "Declare martial law in {province}",
    )
    example = "Occupy my province Alder"
    news = "{regent} puts {province} under martial law."
    kind = "court"

    def allow(self, game: Game, regent: int) -> str:
        return f"Loyalty falls to {game.figures[LOYALTY].occupied}, if it is higher."

    def tire(self, game: Game, regent: int) -> None:
        """It takes no war move."""

    def require_cause(self, game: Game, regent: int, province: Province) -> None:
        if ruled_by(game, regent, province.id).occupier is not None:
            raise Refusal(f"{province.name} is occupied already.")

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler == regent and any(
            unit.regent == regent for unit in troops_in(game, province.id)
        )


class _Seizure(seizures.Seizure, frozen=True, kw_only=True):
    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        require_no_castle(game, order.regent, self.province)
        return quote

    def holding(self, game: Game, regent: int) -> Holding:
        return without_gapped_walls(super().holding(game, regent))


class OccupyHolding(_Seizure, seizures.OccupyHolding, frozen=True, kw_only=True):
    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return super().fits(without_gapped_walls(holding))


class DestroyHolding(_Seizure, seizures.DestroyHolding, frozen=True, kw_only=True):
    pass
