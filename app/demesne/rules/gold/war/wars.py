"""War: a turn's notice before an invasion, and one march or one fight for each unit in a turn."""

from collections.abc import Sequence
from dataclasses import replace as amend
from decimal import Decimal
from math import ceil
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from demesne.engine import Attempt, Game, Number, Quote, amounts, total
from demesne.model import Holding, Order, Province, Refusal, Unit
from demesne.model.names import counted
from demesne.routes import StepCost
from demesne.rules.common.land.holdings import (
    holdings_in,
    is_occupied,
    is_walled,
    mark_contested,
    without_gapped_walls,
)
from demesne.rules.common.land.paths import describe_path, finder, path_cost, require_start, through
from demesne.rules.common.magic.spells import warded_against
from demesne.rules.common.refusals import require_other
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.war import castles, declarations, fighting, marching, occupation, seizures
from demesne.rules.common.war.enemies import War, enemies
from demesne.rules.common.war.territory import castellan, drop_unheld, holder, troops_in
from demesne.rules.common.war.troops import unit_type
from demesne.rules.gold.war.militia import note_whereabouts

ARMY = "army"
"""The kind of action, and the pool, of orders that are given to units and take nobody's action."""

_MARCHED = "Units times provinces marched"
_BUSY = {
    "mustered_in": "was mustered this turn, and can only defend",
    "marched_in": "has marched this turn",
    "fought_in": "has fought this turn",
}


class Declaration(War, frozen=True, kw_only=True):
    """Both sides may fight on their own land, but only one who has declared may invade."""

    invades_from: Annotated[int, Number("May invade from turn", 0, 1_000_000)] = 0
    since: int = 0

    def describe(self, game: Game) -> str:
        text = f"{game.regent_name(self.regent)} has declared war on {game.regent_name(self.enemy)}"
        return f"{text}, and may invade next turn" if self.invades_from > game.turn else text


def _open_lands(game: Game, regent: int) -> set[int | None]:
    """Those who let the regent's troops in, and those whom they may invade by now."""
    due = {one.enemy for one in Declaration.all(game, regent=regent) if one.invades_from <= game.turn}
    return marching.hosts(game, regent) | due


def may_invade(game: Game, regent: int, province: Province) -> bool:
    return province.ruler == regent or holder(province) in _open_lands(game, regent)


def require_open(game: Game, regent: int, province: Province) -> None:
    if not may_invade(game, regent, province):
        raise Refusal(_why_closed(game, regent, province))


def are_scouts(game: Game, units: Sequence[Unit]) -> bool:
    return all("scouts" in unit_type(game, unit).tags for unit in units)


def besieged(game: Game, holding: Holding) -> bool:
    hostile = enemies(game, holding.regent)
    return not are_scouts(
        game, [unit for unit in troops_in(game, holding.province) if unit.regent in hostile]
    )


def require_unshielded(game: Game, regent: int, province: int) -> None:
    place = game.world.provinces[province]
    if is_shielded(game, regent, place):
        raise Refusal(f"The castle of {place.name} shields the holdings there.")


def is_shielded(game: Game, regent: int, province: Province) -> bool:
    """A castle fortifies all the holdings of its province against everyone but its own holder."""
    return bool(province.castle) and castellan(game, province) != regent


def is_busy(game: Game, unit: Unit, *doings: str) -> bool:
    return any(unit.traits.get(trait) == game.turn for trait in doings)


def require_fresh(game: Game, units: Sequence[Unit], *doings: str) -> None:
    for unit in units:
        for trait in doings or _BUSY:
            if is_busy(game, unit, trait):
                raise Refusal(f"Unit {unit.id} {_BUSY[trait]}.")


def by_provinces(game: Game, regent: int | None, scouts: bool = False) -> StepCost:
    """Every step costs the same, whatever the terrain."""
    provinces = game.world.provinces
    if regent is None:
        return lambda start, end: None if provinces[end].sea else 1
    welcome, warded = _open_lands(game, regent), warded_against(game, regent)

    def step(start: int, end: int) -> float | None:
        province = provinces[end]
        is_open = scouts or province.ruler == regent or holder(province) in welcome
        return 1 if is_open and not province.sea and end not in warded else None

    return step


def _why_closed(game: Game, regent: int, province: Province) -> str:
    enemy = holder(province)
    if enemy is None or province.id in warded_against(game, regent):
        return f"{province.name} is warded."
    if any(one.enemy == enemy for one in Declaration.all(game, regent=regent)):
        return f"{game.regent_name(enemy)}'s land can be invaded only from the turn after the declaration."
    return f"{game.regent_name(enemy)} holds {province.name}: get their leave to pass, or declare war."


class DeclareWar(declarations.DeclareWar, frozen=True):
    help = (
        "Declare war, and invade from next turn. If they declared on you in an earlier turn, you may invade"
        " at once."
    )

    def invades_from(self, game: Game, regent: int) -> int:
        theirs = Declaration.all(game, regent=self.enemy)
        if any(one.enemy == regent and one.since < game.turn for one in theirs):
            return game.turn
        return game.turn + game.terms(self).whole("notice")

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.enemy)
        if any(one.enemy == self.enemy for one in Declaration.all(game, regent=order.regent)):
            raise Refusal(f"War has been declared on {game.regent_name(self.enemy)} already.")
        at_once = self.invades_from(game, order.regent) <= game.turn
        notes = [f"Troops may invade {'at once' if at_once else 'from next turn'}."]
        notes += self.warnings(game, order.regent)
        return Quote(game.terms(self).cost, notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.break_ties(game, attempt.regent)
        start = self.invades_from(game, attempt.regent)
        declared = Declaration(regent=attempt.regent, enemy=self.enemy, invades_from=start, since=game.turn)
        return f"{declared.save(game).describe(game)}."


class MoveTroops(marching.MoveTroops, frozen=True):
    help = (
        "March any distance. One gold moves ten units one province, or one unit ten. Scouts need nobody's "
        "leave."
    )
    kind = ARMY

    def march_price(self, game: Game, regent: int, distance: int) -> Decimal:
        """For so many units times provinces. A turn's marches are rounded up together."""
        before = tally(game, _MARCHED, regent=regent).count
        paid, due = (ceil(self.price(game, 1, Decimal(count))) for count in (before, before + distance))
        return Decimal(due - paid)

    def step(self, game: Game, regent: int) -> StepCost:
        """Enemy troops in the field stop all but scouts."""
        army = self.army(game, regent)
        scouts = are_scouts(game, army)
        step, provinces = by_provinces(game, regent, scouts), game.world.provinces
        if scouts or not enemies(game, regent):
            return step
        return lambda a, b: (
            None
            if a != army[0].province and declarations.defenders(game, regent, provinces[a])
            else step(a, b)
        )

    def settle(self, game: Game, order: Order) -> Self:
        army = self.army(game, order.regent)
        stops = (army[0].province, *self.via, self.to)
        key = ("march by provinces", order.regent, are_scouts(game, army), stops[0])
        if path := through(stops, finder(game, key, lambda: self.step(game, order.regent))):
            return replace(self, path=path)
        is_open = by_provinces(game, order.regent, are_scouts(game, army))
        for id in marching.march_path(game, None, stops)[1:]:
            if is_open(id, id) is None:
                raise Refusal(_why_closed(game, order.regent, game.world.provinces[id]))
        raise Refusal("Enemy troops hold the way.")

    def quote(self, game: Game, order: Order) -> Quote:
        army = self.army(game, order.regent)
        require_fresh(game, army)
        path = self.path or self.settle(game, order).path
        require_start(game, army[0], path, "march")
        steps = path_cost(game, path, self.step(game, order.regent))
        way = f"{counted(int(steps), 'province')}: {describe_path(game, path)}"
        cost = total(
            game.terms(self).cost, amounts(gold=self.march_price(game, order.regent, len(army) * int(steps)))
        )
        notes = [f"{counted(len(army), 'unit')} across {way}"]
        for other in game.world.orders.by("regent", order.regent):
            is_going_on = other.is_carried and other.action == "invade" and other.id != order.id
            if is_going_on and (taken := set(other.args["units"]) & set(self.units)):
                goal = game.province_name(other.args["to"])
                notes.append(f"This takes {counted(len(taken), 'unit')} from the invasion of {goal}.")
        return Quote(cost, notes=tuple(notes), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        result = super().apply(game, attempt)
        for unit in self.army(game, attempt.regent):
            game.set_traits(unit, marched_in=game.turn)
        distance = len(set(self.units)) * (len(attempt.quote.path) - 1)
        add_to_tally(game, tally(game, _MARCHED, regent=attempt.regent), distance)
        drop_unheld(game, attempt.quote.path[0])
        note_whereabouts(game, attempt.regent)
        return result


class _Engagement(declarations.WarAction, frozen=True, kw_only=True):
    kind = ARMY
    barred_by: ClassVar[tuple[str, ...]] = tuple(_BUSY)

    def army(self, game: Game, regent: int) -> list[Unit]:
        """With no units named, those who are busy are left out."""
        army = super().army(game, regent)
        ready = [unit for unit in army if not is_busy(game, unit, *self.barred_by)]
        return army if self.units or not ready else ready

    def allow(self, game: Game, regent: int) -> str:
        army, province = self.army(game, regent), game.world.provinces[self.province]
        require_fresh(game, army, *self.barred_by)
        declarations.require_paid(army)
        require_open(game, regent, province)
        return f"With {counted(len(army), 'unit')}."

    def tire(self, game: Game, regent: int) -> None:
        for unit in troops_in(game, self.province):
            if unit.regent == regent and (not self.units or unit.id in self.units):
                game.set_traits(unit, fought_in=game.turn)


class Attack(_Engagement, fighting.Attack, frozen=True, kw_only=True):
    pass


class CaptureCastle(_Engagement, castles.CaptureCastle, frozen=True, kw_only=True):
    pass


class Occupy(_Engagement, occupation.Occupy, frozen=True, kw_only=True):
    barred_by = ("mustered_in", "marched_in")

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        if self.holdings and is_shielded(game, order.regent, game.world.provinces[self.province]):
            return amend(quote, notes=(*quote.notes, "The castle shields the holdings."))
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent = attempt.regent
        result = occupation.Occupy.apply(replace(self, holdings=False), game, attempt)
        if not self.holdings or is_shielded(game, regent, game.world.provinces[self.province]):
            return result
        hostile = (h for h in holdings_in(game, self.province) if h.regent in enemies(game, regent))
        taken = [holding for holding in hostile if OccupyHolding.fits(holding) and not holding.secret]
        for holding in taken:
            mark_contested(game, holding, regent, by_troops=True)
        return f"{result} The troops shut {counted(len(taken), 'holding')}." if taken else result


class OccupyHolding(seizures.OccupyHolding, frozen=True, kw_only=True):
    help = "Shut a holding that has neither walls nor a castle to shield it, in a province that you occupy."

    def require(self, game: Game, order: Order) -> None:
        holding = self.holding(game, order.regent)
        if is_occupied(holding):
            raise Refusal("It is occupied already.")
        if not self.fits(holding):
            raise Refusal("It is fortified." if is_walled(holding) else "Troops cannot hold a source.")
        require_unshielded(game, order.regent, self.province)

    @classmethod
    def fits(cls, holding: Holding) -> bool:
        return super().fits(without_gapped_walls(holding))


class MakePeace(declarations.MakePeace, frozen=True):
    help = (
        "End a war, if the enemy agrees. Occupied land stays occupied until it is cleared or won by a "
        "contest."
    )
