"""Everything that a kingdom has, counted."""

from dataclasses import dataclass

from demesne.engine import Game
from demesne.rules.kingdom.land.works import Settlement, Work, buildings_in, has_road, improvements_in
from demesne.rules.kingdom.vocabulary import GOVERNMENT


@dataclass(frozen=True)
class Census:
    hexes: list[int]
    roads: int
    """The hexes that have a road. Each counts as an improvement."""
    improvements: list[Work]
    settlements: list[Settlement]
    buildings: list[Work]

    @property
    def districts(self) -> int:
        return sum(settlement.districts for settlement in self.settlements)

    @property
    def works(self) -> list[Work]:
        return self.improvements + self.buildings


def census(game: Game, kingdom: int) -> Census:
    world = game.world

    def count() -> Census:
        hexes = [hex.id for hex in world.provinces.by("ruler", kingdom) if not hex.sea]
        return Census(
            hexes,
            sum(has_road(game, hex) for hex in hexes),
            [one for hex in hexes for one in improvements_in(game, hex)],
            [one for hex in hexes for one in Settlement.all(game, province=hex)],
            [one for hex in hexes for one in buildings_in(game, hex)],
        )

    return world.memo(("census", kingdom), count)


def control_dc(game: Game, kingdom: int) -> int:
    counted = census(game, kingdom)
    return game.figures[GOVERNMENT].control_dc + len(counted.hexes) + counted.districts


def overhead(game: Game, kingdom: int) -> int:
    figures, counted = game.figures[GOVERNMENT], census(game, kingdom)
    land = (len(counted.hexes) + len(counted.improvements) + counted.roads) // figures.hexes_per_upkeep
    works = sum(work.upkeep for work in counted.works)
    return max(land + counted.districts * figures.district_upkeep + works, 0)
