"""Militia, each unit of which is a level of a holding under arms."""

from collections.abc import Collection
from typing import Annotated

from demesne.engine import HOLDING_TYPES, ActiveEffect, Choice, Flag, Game, Number
from demesne.rules.common.land.holdings import find_holding, free_levels
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


class Militia(ActiveEffect, frozen=True, kw_only=True):
    kind = "militia"
    name = "Militia under arms"
    reads = "A level of the {type} in {province} serves as unit {unit}"

    regent: RegentRef
    province: ProvinceRef
    type: Annotated[str, Choice.rows("Holding", HOLDING_TYPES)]
    unit: Annotated[int, Number("Unit", 1, 10**9)]
    """No Ref, because this record must outlive the unit until the level's fate is settled."""
    abroad: Annotated[bool, Flag("Abroad")] = False
    since: int = 0

    def lapse(self, game: Game) -> str:
        return "" if find_holding(game, self.regent, self.province, self.type) else "their holding is gone"

    def go_home(self, game: Game) -> None:
        self.end(game)
        holding = find_holding(game, self.regent, self.province, self.type)
        if holding and free_levels(game, game.world.provinces[self.province], self.type) > 0:
            game.world.update(holding, level=holding.level + 1)


def note_whereabouts(game: Game, regent: int) -> None:
    """Militia are at home in their own province and in any that their regent rules."""
    for militia in Militia.all(game, regent=regent):
        if unit := game.world.units.get(militia.unit):
            ruler = game.world.provinces[unit.province].ruler
            militia.save(game, abroad=unit.province != militia.province and ruler != regent)


def settle_militia(game: Game, regent: int, disbanded: Collection[int] = ()) -> None:
    """Give back the levels of units that are gone, unless they fell abroad."""
    for militia in Militia.all(game, regent=regent):
        if militia.unit in game.world.units:
            continue
        place = f"the {militia.type} in {game.province_name(militia.province)}"
        if militia.abroad and militia.unit not in disbanded:
            militia.end(game)
            text = f"Militia have fallen abroad: {place} loses their level for good."
        else:
            militia.go_home(game)
            text = f"Militia return to {place}."
        game.tell("militia", text, regent=regent, province=militia.province)
