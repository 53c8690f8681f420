"""Researching and upgrading troops, and settling their back pay."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Charge,
    Choice,
    Due,
    Flag,
    Game,
    Quote,
    Ref,
    Section,
    Spot,
    amounts,
    total,
)
from demesne.engine.params import Args
from demesne.model import Amounts, Order, Refusal, Regent, Unit
from demesne.rules.classic.checks import d20
from demesne.rules.common.land.holdings import concerned
from demesne.rules.common.vocabulary import OwnTroops, RegentRef
from demesne.rules.common.war import troops
from demesne.rules.common.war.troops import UNITS, lose_unit, own_units, unit_type, unit_upkeep

UPGRADES = Section("upgrades", "What each unit can be upgraded to", dict[str, tuple[str, ...]])

_NOVEL = "research"
"""The tag of a unit type that must be researched."""


class Doctrine(ActiveEffect, frozen=True, kw_only=True):
    kind = "unit_research"
    name = "Researched unit"

    regent: RegentRef
    type: Annotated[str, Choice.rows("Type", UNITS, open=True)]
    since: int = 0

    def describe(self, game: Game) -> str:
        return f"Can muster {self.params()['type'].write(game, self.type)} from turn {self.since + 1}"


def can_field(game: Game, regent: int, type: str) -> bool:
    if _NOVEL not in game.figures[UNITS][type].tags:
        return True
    return any(known.type == type and known.since < game.turn for known in Doctrine.all(game, regent=regent))


def _require_researched(game: Game, regent: int, type: str) -> None:
    if not can_field(game, regent, type):
        raise Refusal(f"{game.figures[UNITS][type].name} must be researched in an earlier turn.")


def _unresearched(game: Game, regent: int, args: Args) -> list[str]:
    known = {doctrine.type for doctrine in Doctrine.all(game, regent=regent)}
    return [key for key, row in game.figures[UNITS].items() if _NOVEL in row.tags and key not in known]


class ResearchUnit(Action, frozen=True):
    id = "research_unit"
    name = "Research Unit"
    help = (
        "Develop a new type of unit, for twice its price, to muster from next turn. The GM can add types in"
        " the house rules."
    )
    wordings = ("Research|Develop [the] unit [type] {type}", "Research|Develop {type}")
    example = "Research unit longbowmen"
    group = "Armies"
    icon = "flask"
    on = "regent"

    type: Annotated[str, Choice.rows("Type", UNITS, among=_unresearched)]

    def quote(self, game: Game, order: Order) -> Quote:
        row, terms = game.figures[UNITS][self.type], game.terms(self)
        if self.type not in _unresearched(game, order.regent, {}):
            raise Refusal(f"{row.name} need no more research.")
        return Quote(
            total(terms.cost, amounts(gold=row.muster * terms.figures["times_muster"])), d20(terms.target)
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        Doctrine(regent=attempt.regent, type=self.type, since=game.turn).save(game)
        return f"{game.figures[UNITS][self.type].name} can be mustered from next turn."


class Muster(troops.Muster, frozen=True, kw_only=True):
    def quote(self, game: Game, order: Order) -> Quote:
        _require_researched(game, order.regent, self.type)
        return super().quote(game, order)

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None or regent in concerned(game, spot.province):
            offers = super().offers(game, regent, spot)
            yield from (
                args for args in offers if "type" not in args or can_field(game, regent, args["type"])
            )


def _upgrades_of(game: Game, unit: Unit) -> list[str]:
    return [type for type in game.figures[UPGRADES].get(unit.type, ()) if type in game.figures[UNITS]]


def _upgrades(game: Game, regent: int, args: Args) -> list[str]:
    units = [game.world.units[id] for id in args.get("units", ())] or game.world.units.by("regent", regent)
    return sorted(
        {type for unit in units for type in _upgrades_of(game, unit) if can_field(game, regent, type)}
    )


class UpgradeUnits(Action, frozen=True):
    id = "upgrade_unit"
    name = "Upgrade"
    help = "Turn troops into a better type, for the difference in price, where you have the law to muster it."
    wordings = ("Upgrade {units} to {type}",)
    example = "Upgrade unit 1 to heavy infantry"
    kind = "free"
    group = "Armies"
    icon = "chevron-double-up"
    on = "units"

    units: OwnTroops
    type: Annotated[str, Choice.rows("To", UNITS, among=_upgrades, spread=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        better, gold = game.figures[UNITS][self.type], Decimal()
        _require_researched(game, order.regent, self.type)
        for unit in own_units(game, order.regent, self.units):
            if self.type not in _upgrades_of(game, unit):
                raise Refusal(f"Unit {game.title('units', unit.id)} cannot become {better.name.lower()}.")
            Muster(type=self.type, province=unit.province).require_site(game, order.regent)
            gold += max(better.muster - unit_type(game, unit).muster, Decimal())
        return Quote(total(game.terms(self).cost, amounts(gold=gold)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            game.world.update(unit, type=self.type)
        return f"They now serve as {game.figures[UNITS][self.type].name.lower()}."


def _by_pay(game: Game, regent: int, unpaid: bool) -> list[int]:
    return [unit.id for unit in game.world.units.by("regent", regent) if unit.unpaid == unpaid]


class PayUnits(Action, frozen=True):
    id = "pay_units"
    name = "Pay Arrears"
    help = (
        "Pay unpaid units in gold or, far more dearly, in regency. Or choose others to go unpaid in their "
        "place."
    )
    wordings = ("Pay unit|units|ship|ships {units}",)
    clauses = ("{in_regency}", "instead of unit|units|ship|ships {instead}")
    example = "Pay unit 1, in regency"
    kind = "free"
    group = "Armies"
    icon = "cash-plus"
    on = "units"

    units: Annotated[
        tuple[int, ...], Ref("Units", "units", many=True, among=lambda g, r, _: _by_pay(g, r, True))
    ]
    in_regency: Annotated[bool, Flag("Pay in regency", "in regency|in rp|with regency|with rp")] = False
    instead: Annotated[
        tuple[int, ...],
        Ref("Leave unpaid instead", "units", many=True, among=lambda g, r, _: _by_pay(g, r, False)),
    ] = ()

    def quote(self, game: Game, order: Order) -> Quote:
        owed = own_units(game, order.regent, self.units)
        spared = own_units(game, order.regent, self.instead) if self.instead else []
        for unit in owed:
            if not unit.unpaid:
                raise Refusal(f"Unit {unit.id} is owed nothing.")
        for unit in spared:
            if unit.unpaid:
                raise Refusal(f"Unit {unit.id} is unpaid already.")
        gold = max(sum(unit_upkeep(game, u) for u in owed) - sum(unit_upkeep(game, u) for u in spared), 0)
        rate = game.terms(self).figures["regency_per_gold"]
        return Quote(amounts(regency=gold * rate) if self.in_regency else amounts(gold=gold))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for id in (*self.units, *self.instead):
            game.world.update(game.world.units[id], unpaid=id in self.instead)
        return "Their arrears are paid."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None:
            yield {}
        elif owed := [id for id in spot.units if game.world.units[id].unpaid]:
            yield from ({"units": owed, "in_regency": in_regency} for in_regency in (False, True))


def arrears(game: Game, regent: Regent) -> Iterator[Charge]:
    """A unit still owed last turn's pay gets it now, or disbands."""

    def settle(unit: Unit, owed: Amounts) -> None:
        if unit.id not in game.world.units:
            return
        if game.can_pay(regent.id, owed):
            game.pay(regent.id, owed, "Arrears")
            game.world.update(unit, unpaid=False)
        else:
            text = f"Unit {game.title('units', unit.id)} is still unpaid, and disbands."
            game.tell(
                "unit_unpaid", text, regent=regent.id, province=unit.province, headline=True, about=[unit]
            )
            lose_unit(game, unit)

    for unit in game.world.units.by("regent", regent.id):
        if unit.unpaid:
            owed = amounts(gold=unit_upkeep(game, unit))
            yield Charge("Arrears", owed, Due.ARREARS, partial(settle, unit, owed))
