"""Prosperity, stability and growth."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from demesne.engine import FigureTable, Game, Section, Sheet
from demesne.engine.records import revise, value_of
from demesne.model import Province
from demesne.rules.common.land.holdings import change_province_level

WIDEST_SCALE = 20
Reach = Annotated[int, Meta(ge=0, le=WIDEST_SCALE)]


class Scales(FigureTable, frozen=True):
    """How far each runs either side of 0."""

    prosperity: Reach
    stability: Reach


class Growth(FigureTable, frozen=True):
    per_level: Annotated[int, Meta(ge=1, le=99)]
    """A new level takes this much growth, times that level."""
    thriving_from: int
    """The prosperity at which a province grows by itself."""
    failing_from: int


SCALES = Section("scales", "Prosperity and stability", Scales)
GROWTH = Section("growth", "Growth", Growth)


def shift_prosperity(game: Game, province: int, steps: int) -> str:
    place = game.world.provinces[province]
    prosperity = _shifted(place.prosperity, steps, game.figures[SCALES].prosperity)
    game.world.update(place, prosperity=prosperity)
    return f"Prosperity is now {prosperity:+}."


def shift_stability(game: Game, regent: int, steps: int) -> str:
    ruler = game.world.regents[regent]
    stability = _shifted(ruler.stability, steps, game.figures[SCALES].stability)
    game.world.update(ruler, stability=stability)
    return f"Stability is now {stability:+}."


def growth_of(game: Game, province: Province) -> int:
    return int(value_of(game, province, "growth"))


def growth_needed(game: Game, level: int) -> int:
    return game.figures[GROWTH].per_level * level


def add_growth(game: Game, province: int, points: int) -> str:
    place = game.world.provinces[province]
    place = revise(game, place, {"growth": growth_of(game, place) + points})
    return f"Growth is now {_progress(game, place)}."


def grow_provinces(game: Game) -> None:
    """Prosperity adds to growth or takes from it, and enough of either changes the level."""
    figures = game.figures[GROWTH]
    for province in game.world.provinces:
        drift = (province.prosperity >= figures.thriving_from) - (province.prosperity <= figures.failing_from)
        growth = growth_of(game, province) + drift
        if province.sea or not (growth or drift):
            continue
        if province.level >= game.terrain(province).max_level:
            growth = min(growth, 0)
        if growth >= (needed := growth_needed(game, province.level + 1)):
            growth -= needed
            _change_level(game, province, 1)
        elif growth <= -growth_needed(game, province.level):
            growth = 0
            if province.level:
                _change_level(game, province, -1)
        revise(game, game.world.provinces[province.id], {"growth": growth})


def welfare_sheet(game: Game, province: Province) -> Iterator[Sheet]:
    if not province.sea and province.level < game.terrain(province).max_level:
        yield Sheet("Growth", [(f"Towards level {province.level + 1}", _progress(game, province))])


def _progress(game: Game, province: Province) -> str:
    return f"{growth_of(game, province)} of {growth_needed(game, province.level + 1)}"


def _change_level(game: Game, province: Province, by: int) -> None:
    text = f"{province.name} {'grows' if by > 0 else 'dwindles'} to level {province.level + by}."
    game.tell("province_level", text, regent=province.ruler, province=province.id, public=True)
    change_province_level(game, province, by)


def _shifted(value: int, steps: int, reach: int) -> int:
    """A value that the GM has set beyond the scale is not pulled back to it."""
    return min(max(value + steps, min(value, -reach)), max(value, reach))
