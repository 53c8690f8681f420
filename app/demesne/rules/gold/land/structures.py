"""Finished buildings, and the loss of roads and bridges."""

from collections.abc import Iterator
from decimal import Decimal

from demesne.engine import ActiveEffect, Charge, Dice, FigureTable, Game, Section, amounts
from demesne.rules.common.land import buildings
from demesne.rules.common.land.roads import between
from demesne.rules.common.vocabulary import ProvinceRef, ToRef


class Prices(FigureTable, frozen=True):
    wood_bridge: Dice
    stone_bridge: Dice
    large_river_factor: Dice
    palace: Dice
    palace_upkeep: Decimal
    palace_trade: Decimal
    """What a palace adds to each of its owner's trade routes in the province."""


PRICES = Section("works", "Bridges and palaces", Prices)


class Palace(buildings.Palace, frozen=True, kw_only=True):
    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge("Palaces", amounts(gold=game.figures[PRICES].palace_upkeep))


class StoneBridge(ActiveEffect, frozen=True, kw_only=True):
    """Any bridge without this record is of wood."""

    kind = "stone_bridge"
    name = "Stone bridge"
    public = True
    reads = "Stone bridge between {province} and {across}"

    province: ProvinceRef
    across: ToRef


def stone_bridges(game: Game, one: int, other: int) -> list[StoneBridge]:
    near = (*StoneBridge.all(game, province=one), *StoneBridge.all(game, province=other))
    return [bridge for bridge in near if {bridge.province, bridge.across} == {one, other}]


def break_crossing(game: Game, one: int, other: int, what: str) -> str:
    """Destroy the "road" or the "bridge" on a border, and say so."""
    game.world.set_border(one, other, **{what: False})
    for bridge in stone_bridges(game, one, other) if what == "bridge" else ():
        bridge.end(game)
    return f"The {what} {between(game, one, other)} is destroyed."
