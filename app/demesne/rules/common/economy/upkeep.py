"""What a domain costs to keep each turn."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from demesne.engine import Estimate, Game, Section, total
from demesne.engine.figures import Figure
from demesne.engine.money import plain, times
from demesne.model import Regent, Unit
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.war.troops import pay_units, unit_upkeep


class Upkeep(Figure, frozen=True):
    by_count: dict[Band, Decimal]
    """By the number of provinces and holdings."""
    vast_from: int
    vast_divisor: Annotated[int, Meta(ge=1)]
    castle: Decimal
    fortified_holding: Decimal
    occupied_province: Decimal


UPKEEP = Section("upkeep", "Domain upkeep", Upkeep)


def domain_charges(game: Game, regent: Regent, other_assets: int = 0) -> list[Estimate]:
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
        "Court": regent.court,
    }
    return [Estimate(source, "gold", -Decimal(gold)) for source, gold in charges.items() if gold]


def army_charge(game: Game, units: Sequence[Unit]) -> Estimate:
    return Estimate("Troops and ships", "gold", -sum((unit_upkeep(game, unit) for unit in units), Decimal()))


def pay_upkeep(game: Game, regent: Regent, charges: Sequence[Estimate], units: Sequence[Unit]) -> None:
    """The domain is paid before its troops. A treasury never goes below nothing."""
    details = []
    for source, resource, amount in charges:
        paid = game.pay(regent.id, {resource: -amount}, source).get(resource, Decimal())
        details.append(
            f"{plain(-paid)} {source}" + (f" ({plain(-amount)} was due)" if paid < -amount else "")
        )
    funds = game.funds(regent.id, "gold")
    pay_units(game, regent, units)
    if units:
        details.append(f"{plain(game.funds(regent.id, 'gold') - funds)} Troops and ships")
    if spent := total(regent.treasury, times(game.world.regents[regent.id].treasury, -1)):
        game.log(f"Pays {game.money(spent)} in upkeep.", regent=regent.id, details=details)


def surplus(game: Game, regent: Regent) -> Decimal:
    """The gold that the regent expects to gain each turn."""
    return sum(
        (line.amount for line in game.ruleset.forecast(game, regent) if line.resource == "gold"), Decimal()
    )
