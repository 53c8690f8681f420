"""Dice expressions, and rolls that depend only on what they are for."""

import re
from collections import Counter
from decimal import Decimal
from functools import cached_property
from hashlib import blake2b

_EXPRESSION = re.compile(r"(?:(\d{0,2})d([1-9]\d{0,2}))?([+-]\d{1,6}|^\d{1,6})?")
_BLANK_HASH = blake2b(digest_size=8)
"""Copying one is quicker than making one."""


class Dice:
    """A plain class, because msgspec would read a dataclass field by field and not from "2d6+1"."""

    def __init__(self, count: int, sides: int, bonus: int = 0) -> None:
        self.count, self.sides, self.bonus = count, sides, bonus

    @classmethod
    def parse(cls, text: str) -> "Dice":
        match = _EXPRESSION.fullmatch(text.replace(" ", "").lower())
        if not match or not match[0]:
            raise ValueError(f'"{text}" is not a number or dice such as 2d6+1')
        count, sides, bonus = match.groups()
        return cls(int(count or 1) if sides else 0, int(sides or 1), int(bonus or 0))

    def __str__(self) -> str:
        return self.text

    @cached_property
    def text(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count if self.count > 1 else ''}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @cached_property
    def odds(self) -> dict[int, Decimal]:
        """The chance of each total. No total is below 0."""
        ways = Counter({self.bonus: 1})
        for _ in range(self.count):
            before, ways = ways, Counter()
            for result, times in before.items():
                ways.update({result + face: times for face in range(1, self.sides + 1)})
        floored: Counter[int] = Counter()
        for result, times in ways.items():
            floored[max(result, 0)] += times
        return {result: Decimal(times) / ways.total() for result, times in floored.items()}

    @cached_property
    def mean(self) -> Decimal:
        return sum((result * chance for result, chance in self.odds.items()), Decimal())


class Roller:
    """The campaign's dice. The same step, purpose and subject always roll the same."""

    def __init__(self) -> None:
        self._step = ""
        self._rolled: dict[str, int] = {}
        self.last = ""
        """What tells the latest roll from the step's others."""

    def begin(self, step: str) -> None:
        self._step = step
        self._rolled.clear()

    def roll(self, dice: Dice, purpose: str, subject: int | str) -> int:
        total, key = dice.bonus, f"{purpose}/{subject}"
        number = self._rolled.get(key, 0)
        last = self._rolled[key] = number + dice.count
        self.last = f"{key}/{last}"
        while number < last:
            number += 1
            die = _BLANK_HASH.copy()
            die.update(f"{self._step}/{key}/{number}".encode())
            total += int.from_bytes(die.digest()) % dice.sides + 1
        return total


class MiddlingRoller(Roller):
    """For previews, which must not give the real rolls away."""

    def roll(self, dice: Dice, purpose: str, subject: int | str) -> int:
        return dice.count * (dice.sides + 1) // 2 + dice.bonus
