"""What a domain costs to keep each turn."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated

from msgspec import Meta

from demesne.engine import Charge, Due, Game, Section, amounts
from demesne.engine.accounts import outlook
from demesne.engine.figures import FigureTable
from demesne.model import Regent, Unit
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.war.troops import pay_units, unit_upkeep


class Upkeep(FigureTable, frozen=True):
    by_count: dict[Band, Decimal]
    """By the number of provinces and holdings."""
    vast_from: int
    vast_divisor: Annotated[int, Meta(ge=1)]
    castle: Decimal
    fortified_holding: Decimal
    occupied_province: Decimal


UPKEEP = Section("upkeep", "Domain upkeep", Upkeep)


def domain_charges(
    game: Game, regent: Regent, other_assets: int = 0, court: int | None = None
) -> list[Charge]:
    figures, world = game.figures[UPKEEP], game.world
    provinces, holdings = world.provinces.by("ruler", regent.id), world.holdings.by("regent", regent.id)
    count = len(provinces) + len(holdings) + other_assets
    vast = count >= figures.vast_from
    charges = {
        "Domain upkeep": count // figures.vast_divisor if vast else banded(figures.by_count, count) or 0,
        "Castles": figures.castle * sum(bool(province.castle) for province in provinces),
        "Fortified holdings": figures.fortified_holding
        * sum(bool(holding.fortified) for holding in holdings),
        "Occupation": figures.occupied_province * len(world.provinces.by("occupier", regent.id)),
        "Court": regent.court if court is None else court,
    }
    return [Charge(source, amounts(gold=gold)) for source, gold in charges.items() if gold]


def army_charge(game: Game, regent: Regent, units: Sequence[Unit]) -> Charge:
    price = amounts(gold=sum((unit_upkeep(game, unit) for unit in units), Decimal()))
    return Charge("Troops and ships", price, Due.TROOPS, partial(pay_units, game, regent, units))


def surplus(game: Game, regent: Regent) -> Decimal:
    """The gold that the regent expects to gain each turn."""
    return sum((line.amount for line in outlook(game, regent) if line.resource == "gold"), Decimal())
