"""The dice that several rulesets roll, and the d20 check that speaks of a DC."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from msgspec import Meta

from demesne.engine import D20Check, Dice, Game

T = TypeVar("T")

D20 = Dice(1, 20)
D100 = Dice(1, 100)
NO_DICE = Dice(0, 1)

Percent = Annotated[int, Meta(ge=0, le=100)]


@dataclass(frozen=True)
class DifficultyCheck(D20Check):
    def describe_base(self) -> str:
        return f"DC {self.base}"


def pick(game: Game, options: Sequence[T], purpose: str) -> T:
    return options[game.roll(Dice(1, len(options)), purpose) - 1]


def happens(game: Game, chance: int, purpose: str, subject: int = 0) -> bool:
    return chance > 0 and game.roll(D100, purpose, subject) <= chance
