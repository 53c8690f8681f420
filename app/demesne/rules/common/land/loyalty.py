"""Loyalty: the usual five steps, moving it on any scale, and how it moves each season."""

from collections.abc import Callable

from demesne.engine import Choice, Game, Modifier, Number
from demesne.engine.records import fields_of
from demesne.model import Province, Regent
from demesne.model.names import listed
from demesne.rules.common.economy.income import TAX
from demesne.rules.common.land.holdings import find_holding, working_level
from demesne.rules.common.land.rebellion import REBELLIOUS
from demesne.rules.common.tally import LEVIED, VICTORIES, tally
from demesne.rules.common.war.territory import occupied_since

POOR, AVERAGE, GOOD, VERY_GOOD = range(1, 5)
LOYALTY = Choice.of(
    "Loyalty",
    {REBELLIOUS: "Rebellious", POOR: "Poor", AVERAGE: "Average", GOOD: "Good", VERY_GOOD: "Very good|High"},
)


def shift_loyalty(game: Game, province: int, steps: int) -> None:
    """Move loyalty within the scale of the ruleset's own field."""
    place = game.world.provinces[province]
    scale = fields_of(game, Province)["loyalty"].param
    bounds = [scale.low, scale.high] if isinstance(scale, Number) else list(scale.values(game))
    shifted = game.world.update(place, loyalty=min(max(place.loyalty + steps, min(bounds)), max(bounds)))
    if place.ruler and shifted.loyalty == REBELLIOUS != place.loyalty:
        text = f"{place.name} rises in rebellion against {game.regent_name(place.ruler)}."
        game.tell("rebellion", text, concerns=[place.ruler], province=province, headline=True, public=True)


def loyalty_causes(game: Game, province: Province) -> list[Modifier]:
    causes = []
    if (rate := game.figures[TAX].get(province.tax)) and rate.loyalty:
        causes.append(Modifier(f"{rate.name.lower()} tax", rate.loyalty))
    if province.tax == "moderate" and not find_holding(game, province.ruler, province.id, "law"):
        causes.append(Modifier("moderate tax with no law holding", -1))
    if tally(game, LEVIED, province=province.id).count:
        causes.append(Modifier("a levy", -1))
    return causes


def adjust_loyalty(
    game: Game, regent: Regent, causes_in: Callable[[Game, Province], list[Modifier]] = loyalty_causes
) -> None:
    victorious = tally(game, VICTORIES, regent=regent.id).count
    for province in game.world.provinces.by("ruler", regent.id):
        causes = causes_in(game, province)
        falls = -sum(cause.value for cause in causes if cause.value < 0)
        if ignored := falls and min(falls, _steps_ignored(game, province)):
            causes.append(Modifier("the ruler's law", ignored))
        if province.occupier not in (None, regent.id) and occupied_since(game, province) < game.turn:
            causes.append(Modifier("occupation", -1))
        if victorious:
            causes.append(Modifier("a major victory", 1))
        if not causes:
            continue
        shift_loyalty(game, province.id, sum(cause.value for cause in causes))
        if (loyalty := game.world.provinces[province.id].loyalty) != province.loyalty:
            scale = fields_of(game, Province)["loyalty"].param
            why = listed(cause.label for cause in causes if (cause.value > 0) == (loyalty > province.loyalty))
            text = f"Loyalty in {province.name} is now {scale.write(game, loyalty)}, owing to {why}."
            game.tell("loyalty", text, regent=regent.id, province=province.id, details=map(str, causes))


def _steps_ignored(game: Game, province: Province) -> int:
    law = working_level(game, province.ruler, province.id, "law")
    return 0 if not law else 2 if law >= province.level else 1 if 2 * law >= province.level else 0
