"""Invasions and sieges, which take months: the notice, then the march, then the battle."""

from dataclasses import replace as amend
from typing import Any, Self

from msgspec.structs import replace

from demesne.engine import Attempt, Game, Quote
from demesne.engine.conditions import given_before
from demesne.model import Order, Refusal, Unit
from demesne.model.names import counted
from demesne.rules.common.land.holdings import land
from demesne.rules.common.war import armies, invading, sieges
from demesne.rules.common.war.declarations import defenders, require_paid
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.territory import castellan, garrison, holder, troops_in
from demesne.rules.common.war.troops import own_units
from demesne.rules.gold.war.wars import (
    ARMY,
    Declaration,
    DeclareWar,
    Occupy,
    is_busy,
    may_invade,
    require_open,
)

_ON_THE_ROAD = ("mustered_in", "marched_in")
_GOES_ON = "It goes on by itself next month"


class Invade(invading.Invade, frozen=True, kw_only=True):
    help = (
        "March on a province. Next month the order goes on by itself: it fights any enemy in the field, "
        "occupies the province and besieges its castle. It waits for the notice of war, if it must."
    )
    kind = ARMY

    def quote(self, game: Game, order: Order) -> Quote:
        province, army = land(game, self.to), own_units(game, order.regent, self.units)
        enemy = self.enemy(game, order.regent)
        declared = {one.enemy for one in Declaration.all(game, regent=order.regent)}
        if enemy and province.ruler != order.regent and holder(province) == enemy not in declared:
            reason = f"Declare war on {game.regent_name(enemy)} first."
            if enemy in enemies(game, order.regent):
                reason += " Their declaration lets you defend your own land, but not enter theirs."
            return Quote(refusals=(reason,), suggestions=(DeclareWar(enemy),))
        if enemy is None and order.is_carried:
            raise Refusal(f"No enemy is left in {province.name}.")
        if enemy not in enemies(game, order.regent):
            return super().quote(game, order)
        require_paid(army)
        if delay := self._delay(game, order.regent):
            self._require_unbound(game, order)
            later = self._next_month(game, order)
            if not later.ok:
                return Quote(refusals=later.refusals)
            price = f", for {game.money(later.cost)}" if later.cost else ""
            return Quote(notes=(f"{delay} {_GOES_ON}{price}.", *later.notes))
        if not (march := self._march(game, order)):
            return super().quote(game, order)
        if not march.quote.ok:
            return march.quote
        with game.rehearsal():
            march.apply(game)
            later = self._next_month(game, order)
        notes = ("It fights by itself in the month after its march.", *later.notes, *later.refusals)
        return amend(march.quote, notes=(*march.quote.notes, *notes))

    def is_public(self, game: Game, order: Order) -> bool:
        """Nobody learns where an army that waits is bound."""
        return not self._delay(game, order.regent)

    def before_roll(self, game: Game, order: Order) -> str:
        is_ready = self._has_arrived(game) and not self._delay(game, order.regent)
        return super().before_roll(game, order) if is_ready else ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        if delay := self._delay(game, attempt.regent):
            return f"{delay} {_GOES_ON}."
        if march := self._march(game, attempt.order):
            return f"{march.apply(game)} {_GOES_ON}."
        return super().apply(game, attempt)

    def goes_on(self, game: Game, order: Order) -> Self | None:
        """Until the province is taken, the army is driven back, or there is peace."""
        regent, province, army = order.regent, game.world.provinces[self.to], self._army(game)
        if not army or self.enemy(game, regent) not in enemies(game, regent):
            return None
        there = [unit for unit in army if unit.province == self.to]
        if not there and any(is_busy(game, unit, "fought_in") for unit in army):
            return None
        is_besieging = bool(sieges.Siege.all(game, regent=regent, province=self.to))
        is_open = is_besieging or castellan(game, province) not in enemies(game, regent)
        foes = defenders(game, regent, province)  # Those who came once it was taken are a new matter.
        has_more_to_do = (
            not there
            or not may_invade(game, regent, province)
            or any(is_busy(game, unit, *_ON_THE_ROAD) for unit in army)
            or any(holder(province) != regent or not is_busy(game, one, *_ON_THE_ROAD) for one in foes)
            or (
                regent not in (province.ruler, province.occupier) and is_open and len(there) >= province.level
            )
        )
        return replace(self, units=tuple(unit.id for unit in there or army)) if has_more_to_do else None

    def _part(self, game: Game, order: Order, id: str, args: dict[str, Any]) -> invading._Part:
        """Other troops there keep their month."""
        own = {"units": self._left(game)} if id == Occupy.id else {}
        return super()._part(game, order, id, args | own)

    def _require_unbound(self, game: Game, order: Order) -> None:
        """Two invasions that waited for the same troops would both go on."""
        for other in given_before(game, order):
            if not (other.is_carried or other.is_conditional) and set(other.args["units"]) & set(self.units):
                goal = game.province_name(other.args["to"])
                raise Refusal(f"Some of these units are ordered to invade {goal} already.")

    def _army(self, game: Game) -> list[Unit]:
        return [game.world.units[id] for id in self._left(game)]

    def _has_arrived(self, game: Game) -> bool:
        return all(unit.province == self.to for unit in self._army(game))

    def _delay(self, game: Game, regent: int) -> str:
        """Why it can do nothing this month, if it must wait."""
        province, army = game.world.provinces[self.to], self._army(game)
        if not may_invade(game, regent, province):
            return "It waits, as an invasion needs a month's notice."
        if any(is_busy(game, unit, *_ON_THE_ROAD) for unit in army):
            return "It waits, as some of its units have marched or been mustered this month."
        if not self._has_arrived(game):
            return ""
        if defenders(game, regent, province):
            return "It waits, as it has fought this month." * any(is_busy(game, u, "fought_in") for u in army)
        is_besieging = sieges.Siege.all(game, regent=regent, province=self.to)
        needed = max(province.level, 1) + province.castle + len(garrison(game, province))
        return "It waits for the castle to fall." * bool(is_besieging and len(army) < needed)

    def _next_month(self, game: Game, order: Order) -> Quote:
        """What it would then meet, as things stand."""
        regent = order.regent
        if self._has_arrived(game) and sieges.Siege.all(game, regent=regent, province=self.to):
            return Quote()
        notice = [one.invades_from for one in Declaration.all(game, regent=regent)]
        with game.rehearsal():
            game.world.update(game.world.clock, turn=max([game.turn + 1, *notice]))
            try:
                return replace(self, path=()).quote(game, order)
            except Refusal as refusal:
                return Quote(notes=(f"As things stand: {refusal}",))


class SetStance(armies.SetStance, frozen=True):
    defends = False  # Free orders come before all attacks anyway, and this one may have to follow a march.


class Besiege(sieges.Besiege, frozen=True):
    kind = ARMY

    def quote(self, game: Game, order: Order) -> Quote:
        quote, province = super().quote(game, order), game.world.provinces[self.province]
        require_open(game, order.regent, province)
        present = (unit for unit in troops_in(game, self.province) if unit.regent == order.regent)
        if sum(not is_busy(game, unit, *_ON_THE_ROAD) for unit in present) < province.castle:
            needed = counted(province.castle, "unit")
            raise Refusal(f"It takes {needed} there that did not march or muster this turn.")
        return quote
