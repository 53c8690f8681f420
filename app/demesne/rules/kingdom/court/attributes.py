"""Economy, Loyalty and Stability: what makes each up, and rolling it."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from demesne.engine import ActiveEffect, Check, FigureTable, Game, Modifier, Number, Outcome, Section, Text
from demesne.engine.boons import Boon
from demesne.engine.records import value_of
from demesne.rules.common.bands import banded
from demesne.rules.common.dice import DifficultyCheck
from demesne.rules.kingdom.court.leaders import leadership
from demesne.rules.kingdom.court.unrest import unrest_penalty
from demesne.rules.kingdom.diplomacy.pacts import pact_bonus
from demesne.rules.kingdom.economy.census import census, control_dc
from demesne.rules.kingdom.land.works import ROADS
from demesne.rules.kingdom.vocabulary import KingdomRef, Whole, attribute_changes


class Holidays(FigureTable, frozen=True):
    cost: Whole = 0
    """Each month."""
    bonus: int = 0


HOLIDAYS = Section(
    "holidays", "Holidays in a year", dict[Annotated[str, Meta(pattern=r"^\d{1,3}$")], Holidays]
)


class Circumstance(ActiveEffect, frozen=True, kw_only=True):
    kind = "circumstance"
    name = "Bonus or penalty"

    regent: KingdomRef
    title: Annotated[str, Text("Cause")]
    economy: Annotated[int, Number("Economy", -99, 99)] = 0
    loyalty: Annotated[int, Number("Loyalty", -99, 99)] = 0
    stability: Annotated[int, Number("Stability", -99, 99)] = 0

    def describe(self, game: Game) -> str:
        return f"{self.title}: {', '.join(attribute_changes(self)) or 'no effect'}"


def holidays_of(game: Game, kingdom: int) -> Holidays:
    return (
        banded(game.figures[HOLIDAYS], value_of(game, game.world.regents[kingdom], "holidays")) or Holidays()
    )


def breakdown(game: Game, kingdom: int, attribute: str, *, is_order: bool = False) -> list[Modifier]:
    """All that is added to a check of the attribute.

    A kingdom starts at +0, so what it lacks counts against it only once it has a settlement.
    The engine adds the GM's rewards to an order's check by itself.
    """
    regent, counted, roads = game.world.regents[kingdom], census(game, kingdom), game.figures[ROADS]
    is_settled = bool(counted.settlements)
    per_road = {"economy": roads.hexes_per_economy, "stability": roads.hexes_per_stability}.get(attribute)
    holidays = holidays_of(game, kingdom).bonus if value_of(game, regent, "holidays_for") == attribute else 0
    parts = [
        *leadership(game, kingdom, attribute, vacancies_count=is_settled),
        Modifier("Buildings", sum(getattr(work, attribute) for work in counted.buildings)),
        Modifier("Improvements", sum(getattr(work, attribute) for work in counted.improvements)),
        Modifier("Roads", counted.roads // per_road if per_road else 0),
        Modifier(
            "Holidays" if holidays > 0 else "Too few holidays", holidays if is_settled else max(holidays, 0)
        ),
        pact_bonus(game, kingdom, attribute),
        *(Modifier(one.title, getattr(one, attribute)) for one in Circumstance.all(game, regent=kingdom)),
        *(() if is_order else _rewards(game, kingdom)),
        Modifier("Set by the GM", value_of(game, regent, attribute)),
        Modifier("Unrest", unrest_penalty(game, kingdom)),
    ]
    return [part for part in parts if part.value]


def _rewards(game: Game, kingdom: int) -> Iterator[Modifier]:
    for boon in Boon.all(game, regent=kingdom):
        if not boon.is_local and boon.deed not in game.actions:
            yield Modifier(boon.title or "A ruling", boon.modifier)


def kingdom_check(
    game: Game, kingdom: int, attribute: str, dc: int | None = None, *, is_order: bool = False
) -> Check:
    """Against the Control DC, unless another is given."""
    base = control_dc(game, kingdom) if dc is None else dc
    return DifficultyCheck(base).plus(*breakdown(game, kingdom, attribute, is_order=is_order))


def log_check(
    game: Game,
    kingdom: int,
    text: str,
    check: Check,
    outcome: Outcome,
    hex: int | None = None,
    secrets: Iterable[str] = (),
) -> None:
    game.tell(
        "check",
        text,
        regent=kingdom,
        province=hex,
        success=outcome.success,
        headline=not outcome.success,
        roll=f"{outcome.roll}, needed {check.describe_need()}",
        details=(check.describe_base(), *map(str, check.modifiers)),
        secrets=tuple(secrets),
    )
