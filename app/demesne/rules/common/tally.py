"""Counting what may happen only so often in a turn."""

from typing import Annotated

from demesne.engine import ActiveEffect, Game, Number, Ref, Text
from demesne.rules.common.vocabulary import AnyProvince

LEVIED = "Levies called"
VICTORIES = "Major victories"


class Tally(ActiveEffect, frozen=True, kw_only=True):
    kind = "tally"
    name = "Count for this turn"
    is_addable = False
    personal = True
    reads = "{what} this turn: {count}"

    what: Annotated[str, Text("What")]
    count: Annotated[int, Number("Count")] = 0
    regent: Annotated[int | None, Ref("Regent", "regents")] = None
    province: AnyProvince = None

    def concerns(self, game: Game) -> set[int]:
        return set()


def tally(game: Game, what: str, *, regent: int | None = None, province: int | None = None) -> Tally:
    """This turn's count of `what`, which `add_to_tally` raises."""
    for known in Tally.all(game, regent=regent, province=province):
        if (known.what, known.regent, known.province) == (what, regent, province):
            return known
    return Tally(what=what, regent=regent, province=province, until=game.turn)


def add_to_tally(game: Game, counted: Tally, amount: int = 1) -> None:
    counted.save(game, count=counted.count + amount)
