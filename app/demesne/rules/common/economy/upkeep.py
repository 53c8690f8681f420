"""What a domain costs to keep each turn."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated

from msgspec import Meta

from demesne.engine import Charge, Due, Game, Section, amounts
from demesne.engine.accounts import outlook, pay_charges
from demesne.engine.figures import FigureTable
from demesne.model import Holding, Province, Regent, Unit
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.land.holdings import conqueror
from demesne.rules.common.land.loyalty import shift_loyalty
from demesne.rules.common.tally import tally
from demesne.rules.common.war.territory import CapturedCastle, castellan
from demesne.rules.common.war.troops import pay_units, unit_upkeep


class Upkeep(FigureTable, frozen=True):
    by_count: dict[Band, Decimal]
    """By the number of provinces and holdings."""
    vast_from: int
    vast_divisor: Annotated[int, Meta(ge=1)]
    castle: Decimal
    fortified_holding: Decimal
    occupied_province: Decimal
    unpaid_loyalty: Annotated[int, Meta(ge=0)]
    """What one province loses when upkeep goes unpaid and there is no castle or wall to decay."""


UPKEEP = Section("upkeep", "Domain upkeep", Upkeep)
_HIGHEST_COURT = "Highest level of the court"


def domain_charges(game: Game, regent: Regent, other_assets: int = 0) -> list[Charge]:
    figures, world = game.figures[UPKEEP], game.world
    provinces, holdings = world.provinces.by("ruler", regent.id), world.holdings.by("regent", regent.id)
    count = len(provinces) + len(holdings) + other_assets
    vast = count >= figures.vast_from
    charges = {
        "Domain upkeep": count // figures.vast_divisor if vast else banded(figures.by_count, count) or 0,
        "Castles": figures.castle * len(_castles_held(game, regent.id)),
        "Fortified holdings": figures.fortified_holding * len(_walls_held(game, regent.id)),
        "Occupation": figures.occupied_province * len(world.provinces.by("occupier", regent.id)),
    }
    return [Charge(source, amounts(gold=gold)) for source, gold in charges.items() if gold]


def _castles_held(game: Game, regent: int) -> list[Province]:
    """A captured castle is paid for by its captor."""
    provinces = game.world.provinces
    captured = (provinces[one.province] for one in CapturedCastle.all(game, regent=regent))
    places = {one.id: one for one in (*provinces.by("ruler", regent), *captured)}
    return [one for one in places.values() if one.castle and castellan(game, one) == regent]


def _walls_held(game: Game, regent: int) -> list[Holding]:
    holdings = game.world.holdings
    near = (*holdings.by("regent", regent), *holdings.by("contested_by", regent))
    return [one for one in near if one.fortified and (conqueror(one) or one.regent) == regent]


def set_court(game: Game, regent: Regent, level: int) -> None:
    highest = tally(game, _HIGHEST_COURT, regent=regent.id)
    highest.save(game, count=max(highest.count, regent.court))
    game.world.update(regent, court=level)


def court_charge(game: Game, regent: Regent, price_of: Callable[[int], Decimal | int] = int) -> Charge:
    """It is charged at the highest level that it has had this turn, and shrinks to what is paid."""
    price = amounts(gold=price_of(max(regent.court, tally(game, _HIGHEST_COURT, regent=regent.id).count)))

    def pay() -> None:
        paid = game.pay(regent.id, price, "Court").get("gold", 0)
        level = max((level for level in range(regent.court + 1) if price_of(level) <= paid), default=0)
        if level < regent.court:
            game.world.update(regent, court=level)
            text = f"The court cannot be paid for in full, and shrinks from level {regent.court} to {level}."
            game.tell("court_shrunk", text, regent=regent.id, headline=True)

    return Charge("Court", price, Due.COURT, pay)


def keep_domain(game: Game, regent: Regent, *groups: Due) -> None:
    """Pay those charges. If some of the domain's own go unpaid, it decays by a step."""
    if not pay_charges(game, regent, *groups):
        return
    world = game.world
    provinces, holdings = world.provinces.by("ruler", regent.id), world.holdings.by("regent", regent.id)
    thing: Province | Holding
    if castles := _castles_held(game, regent.id):
        thing = max(castles, key=lambda one: one.castle)
        text = (
            f"the castle in {thing.name} falls to level {world.update(thing, castle=thing.castle - 1).castle}"
        )
    elif walled := _walls_held(game, regent.id):
        thing = max(walled, key=lambda one: one.fortified)
        level = world.update(thing, fortified=thing.fortified - 1).fortified
        text = f"the walls of the {thing.type} in {game.province_name(thing.province)} fall to level {level}"
    elif provinces:
        thing = max(provinces, key=lambda one: one.loyalty)
        shift_loyalty(game, thing.id, -game.figures[UPKEEP].unpaid_loyalty)
        text = f"loyalty falls in {thing.name}"
    elif holdings:
        thing = max(holdings, key=lambda one: one.level)
        level = world.update(thing, level=max(thing.level - 1, 0)).level
        text = f"the {thing.type} in {game.province_name(thing.province)} is at level {level}"
    else:
        return
    place = thing.province if isinstance(thing, Holding) else thing.id
    game.tell(
        "decay",
        f"For want of upkeep, {text}.",
        regent=regent.id,
        province=place,
        headline=True,
        about=[thing],
    )


def army_charge(game: Game, regent: Regent, units: Sequence[Unit]) -> Charge:
    price = amounts(gold=sum((unit_upkeep(game, unit) for unit in units), Decimal()))
    return Charge("Troops and ships", price, Due.TROOPS, partial(pay_units, game, regent, units))


def surplus(game: Game, regent: Regent) -> Decimal:
    """The gold that the regent expects to gain each turn."""
    return sum((line.amount for line in outlook(game, regent) if line.resource == "gold"), Decimal())
