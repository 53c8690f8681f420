"""Kinds of troops and ships; mustering, paying and disbanding them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Game,
    Named,
    Number,
    Quote,
    Ref,
    Section,
    amounts,
)
from demesne.engine.params import Args
from demesne.engine.troops import Troops
from demesne.model import Order, Refusal, Regent, Unit
from demesne.model.names import counted, listed
from demesne.rules.common.land.holdings import land, present_in, working_level
from demesne.rules.common.land.rebellion import require_loyal
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, in_gold, own_units_of, spellings

MUSTERED = "Units mustered"


class UnitType(Named, frozen=True, kw_only=True):
    muster: Decimal
    upkeep: Decimal
    law: Annotated[int, Meta(ge=0)] = 0
    """The level of law holding that mustering it needs."""
    rating: Decimal = Decimal(1)
    move: Annotated[int, Meta(ge=1)] = 1
    tags: tuple[str, ...] = ()


class ShipType(Named, frozen=True, kw_only=True):
    price: Decimal
    upkeep: Decimal
    carries: Decimal
    seaworthiness: int
    cargo: int


UNITS = Section("units", "Troops", dict[str, UnitType])
SHIPS = Section("ships", "Ships", dict[str, ShipType])

_UNLISTED = UnitType(name="Unlisted", muster=Decimal(2), upkeep=Decimal(1))


def unit_type(game: Game, unit: Unit) -> UnitType:
    """Its figures, with any training. An unlisted type counts as infantry, and a ship by its size."""
    stock, traits = game.figures[UNITS].get(unit.type, _UNLISTED), unit.traits
    if unit.ship and (ship := game.figures[SHIPS].get(unit.type)):
        stock = replace(stock, rating=ship.carries)
    if not traits:
        return stock
    return replace(
        stock,
        rating=stock.rating + int(traits.get("extra_rating", 0)),
        move=stock.move + int(traits.get("extra_move", 0)),
        upkeep=stock.upkeep + int(traits.get("extra_upkeep", 0)),
        tags=(*stock.tags, *abilities(unit)),
    )


def abilities(unit: Unit) -> list[str]:
    """The tags that training has added."""
    return [tag for word in str(unit.traits.get("abilities", "")).split(",") if (tag := word.strip().lower())]


def is_ship(game: Game, type: str) -> bool:
    return type in game.figures[SHIPS]


def unit_spellings(game: Game) -> dict[str, Sequence[str]]:
    return spellings(game.figures[UNITS]) | spellings(game.figures[SHIPS])


def unit_upkeep(game: Game, unit: Unit) -> Decimal:
    return game.figures[SHIPS].get(unit.type, unit_type(game, unit)).upkeep


def own_units(game: Game, regent: int, ids: Sequence[int]) -> list[Unit]:
    units = [game.world.units[id] for id in dict.fromkeys(ids)]
    if not units:
        raise Refusal("Choose at least one unit.")
    for unit in units:
        if unit.regent != regent:
            raise Refusal(f"Unit {unit.id} does not belong to {game.regent_name(regent)}.")
    return units


class Levy(ActiveEffect, frozen=True, kw_only=True):
    """A province's people under arms. Each of its units holds the effect's id in the trait `levy`."""

    kind = "levy"
    name = "Levy"
    with_province = "ends"

    regent: RegentRef
    province: ProvinceRef
    raised: Annotated[int, Number("Units raised")]
    lost_abroad: bool = False

    def describe(self, game: Game) -> str:
        return f"Levy of {counted(self.raised, 'unit')} from {game.province_name(self.province)}"


def lose_unit(game: Game, unit: Unit) -> None:
    """Remove a unit. Troops aboard it drown if it is at sea."""
    if game.world.provinces[unit.province].sea:
        for passenger in game.world.units.by("aboard", unit.id):
            lose_unit(game, passenger)
    for levy in Levy.all(game, regent=unit.regent) if "levy" in unit.traits else ():
        if levy.id == unit.traits["levy"] and levy.province != unit.province:
            levy.save(game, lost_abroad=True)
    game.world.remove(unit)


def move_unit(game: Game, unit: Unit, province: int) -> None:
    """It leaves any castle or trade route behind, and takes along whoever is aboard."""
    game.set_traits(unit, garrison=None, route=None)
    for moved in (unit, *game.world.units.by("aboard", unit.id)):
        game.world.update(moved, province=province)


def pay_units(game: Game, regent: Regent, units: Sequence[Unit]) -> None:
    """Units that cannot be paid are marked, and leave if they go unpaid a second turn."""
    funds, due, unpaid = game.funds(regent.id, "gold"), Decimal(), []
    left = filter(None, (game.world.units.get(unit.id) for unit in units))
    for unit in sorted(left, key=lambda unit: not unit.unpaid):
        if due + unit_upkeep(game, unit) <= funds:
            due += unit_upkeep(game, unit)
            game.world.update(unit, unpaid=False)
        else:
            unpaid.append(unit)
    game.pay(regent.id, amounts(gold=due), "Troops and ships")
    for unit in (unit for unit in unpaid if unit.id in game.world.units):
        fate = "goes unpaid again and disbands" if unit.unpaid else "goes unpaid"
        text = f"Unit {game.title('units', unit.id)} {fate}."
        game.tell("unit_unpaid", text, regent=regent.id, province=unit.province, headline=True, about=[unit])
        if unit.unpaid:
            lose_unit(game, unit)
        else:
            game.world.update(unit, unpaid=True)


def units_left(count: int) -> str:
    return f"only {counted(count, 'more unit')}" if count else "no more units"


def name_units(ids: Sequence[int]) -> str:
    return f"{'units' if len(ids) > 1 else 'unit'} {listed(map(str, ids))}"


def _musterable(game: Game, regent: int, args: Args) -> list[str]:
    return [key for key, row in game.figures[UNITS].items() if "levy" not in row.tags]


class Muster(Action, frozen=True, kw_only=True):
    id = "muster"
    name = "Muster Troops"
    help = "Raise units. A province yields its level in units a turn, and better troops need more law."
    wordings = ("Muster|Recruit [{count}] [unit|units of] {type} in|at [province] {province}",)
    example = "Muster 2 infantry in Alder"
    kind = "free"
    group = "Armies"
    icon = "account-multiple-plus"

    count: Annotated[int, Number("Units", 1, 99)] = 1
    type: Annotated[str, Choice.rows("Type", UNITS, among=_musterable, spread=True)]
    province: ProvinceRef

    def require_site(self, game: Game, regent: int) -> None:
        """Refuse unless the regent could raise such troops there. Damaged ones recover in the same places."""
        province, troops = present_in(game, regent, self.province), game.figures[UNITS][self.type]
        if province.occupier not in (None, regent):
            raise Refusal(f"{province.name} is occupied.")
        require_loyal(game, province, regent)
        if working_level(game, regent, self.province, "law") < troops.law:
            raise Refusal(f"Mustering {troops.name.lower()} needs a law holding of level {troops.law} there.")

    def quote(self, game: Game, order: Order) -> Quote:
        province, troops = land(game, self.province), game.figures[UNITS][self.type]
        if "levy" in troops.tags:
            raise Refusal("Levies are called up, not mustered.")
        self.require_site(game, order.regent)
        left = max(province.level - tally(game, MUSTERED, province=self.province).count, 0)
        if self.count > left:
            raise Refusal(f"{province.name} can raise {units_left(left)} this turn.")
        upkeep = in_gold(game, troops.upkeep * self.count)
        return Quote(amounts(gold=troops.muster * self.count), notes=(f"Upkeep is {upkeep} a turn.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        recruit = Unit(regent=attempt.regent, province=self.province, type=self.type)
        ids = [game.world.put(recruit).id for _ in range(self.count)]
        add_to_tally(game, tally(game, MUSTERED, province=self.province), self.count)
        return f"Raised as {name_units(ids)}."


class Disband(Action, frozen=True):
    id = "disband"
    name = "Disband"
    help = "Dismiss units, and stop paying for them."
    wordings: ClassVar[tuple[str, ...]] = ("Disband {units} [at|in {province}]",)
    example = "Disband unit 1"
    kind = "free"
    group = "Armies"
    icon = "account-multiple-remove"
    on = "units"

    units: Annotated[tuple[int, ...], Troops("Units", among=own_units_of)]
    province: Annotated[int | None, Ref("Only if in", "provinces")] = None

    def troops_at(self) -> int | None:
        return self.province

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def require(self, game: Game, order: Order) -> None:
        for unit in own_units(game, order.regent, self.units):
            if self.province not in (None, unit.province):
                raise Refusal(f"Unit {unit.id} is in {game.province_name(unit.province)}.")
            if game.world.provinces[unit.province].sea and game.world.units.by("aboard", unit.id):
                raise Refusal(f"Ship {unit.id} is at sea with troops aboard.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for unit in own_units(game, attempt.regent, self.units):
            lose_unit(game, unit)
        return "Disbanded."
