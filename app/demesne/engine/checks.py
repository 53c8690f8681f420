"""The roll that decides an action, and its exact chance."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import ClassVar, Self

from demesne.engine.money import total
from demesne.model import Amounts


@dataclass(frozen=True)
class Modifier:
    """Something that helps (above 0) or hinders. Another regent's bid names who pays for it."""

    label: str
    value: int
    payer: int | None = None
    price: Amounts = field(default_factory=dict)
    secret: bool = False
    """Whether the label would tell the acting player something that they may not know."""
    ceiling: str = ""
    """For a bid that goes no higher than it needs to: the words before its sum in the label."""

    def __str__(self) -> str:
        return f"{self.value:+} {self.label}"


@dataclass(frozen=True)
class Outcome:
    success: bool = True
    roll: int | None = None
    margin: int = 0
    """By how much the roll beat its target; below 0 for a miss."""


@dataclass(frozen=True)
class Check(ABC):
    sides: ClassVar[int]
    per_bid: ClassVar[int]
    """What one unit of a resource is worth as a modifier."""

    base: int
    modifiers: tuple[Modifier, ...] = ()

    @cached_property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def target(self) -> int | None:
        """What a d20 itself must reach, if one is rolled."""
        return None

    @cached_property
    def chance(self) -> float:
        return sum(self.judge(roll).success for roll in range(1, self.sides + 1)) / self.sides

    def plus(self, *modifiers: Modifier) -> Self:
        """The check with these modifiers too, less any that neither count nor cost."""
        return replace(self, modifiers=self.modifiers + tuple(m for m in modifiers if m.value or m.price))

    def trimmed(self) -> Self:
        """With each bid that has a ceiling cut down for as long as that leaves the chance as it is."""
        check = self
        for index, bid in enumerate(self.modifiers):
            while bid.ceiling and bid.price:
                points, resource = int(sum(bid.price.values())), next(reversed(bid.price))
                price = total(bid.price, {resource: Decimal(-1)})
                label = f"{bid.ceiling} with a bid of {points - 1}"
                bid = replace(bid, label=label, value=bid.value // points * (points - 1), price=price)
                less = replace(
                    check, modifiers=(*check.modifiers[:index], bid, *check.modifiers[index + 1 :])
                )
                if less.chance != check.chance:
                    break
                check = less
        return check if check is self else replace(check, modifiers=()).plus(*check.modifiers)

    @abstractmethod
    def judge(self, roll: int) -> Outcome: ...

    @abstractmethod
    def describe_base(self) -> str: ...

    @abstractmethod
    def describe_need(self) -> str: ...

    def workings(self) -> list[str]:
        together = [f"In all {self.bonus:+}"] * (len(self.modifiers) > 2)
        return [self.describe_base(), *map(str, self.modifiers), *together, f"Needs {self.describe_need()}"]


@dataclass(frozen=True)
class D20Check(Check):
    """A d20 at or over `base` less the modifiers."""

    sides = 20
    per_bid = 1

    naturals: bool = False
    """Whether a 1 always fails and a 20 always succeeds."""

    @property
    def target(self) -> int:
        return self.base - self.bonus

    def judge(self, roll: int) -> Outcome:
        margin = roll - self.target
        automatic = self.naturals and roll in (1, self.sides)
        return Outcome(roll == self.sides if automatic else margin >= 0, roll, margin)

    def describe_base(self) -> str:
        return f"Base target {self.base}"

    def describe_need(self) -> str:
        return f"{max(self.target, 2 if self.naturals else 1)}+ on d20"


@dataclass(frozen=True)
class PercentCheck(Check):
    """A d100 at or under `base` plus the modifiers."""

    sides = 100
    per_bid = 5

    def judge(self, roll: int) -> Outcome:
        margin = self.base + self.bonus - roll
        return Outcome(margin >= 0, roll, margin)

    def describe_base(self) -> str:
        return f"Base chance {self.base}%"

    def describe_need(self) -> str:
        return f"{self.base + self.bonus} or less on d100"
