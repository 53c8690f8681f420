"""The kinds of value that actions, effects and forms take.

Each kind reads itself from text and writes itself back, so written orders, tables and forms agree.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import Any

from demesne.engine.figures import Figures, Named, Section
from demesne.engine.money import plain, total
from demesne.engine.naming import UnknownName, find, name_of
from demesne.engine.state import State
from demesne.model import Amounts, Refusal
from demesne.model.names import did_you_mean, fold, listed

Args = Mapping[str, Any]
Among = Callable[[Any, int, Args], Iterable[Any]]
"""The values worth offering, given the game, the acting regent and the parameters already chosen."""

_NUMBER = r"[+-]?(?:\d{1,12}(?:[.,]\d{1,6})?|\.\d{1,6})"
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LIST_SEPARATOR = re.compile(r"\s*(?:[,;&]|\band\b|\bthen\b)[\s,]*(?:(?:and|then)\b\s*)?", re.IGNORECASE)
_YES = {"yes", "y", "x", "1", "1 0", "true", "t", "on", "✓", "✔"}
_NO = {"no", "n", "0", "0 0", "false", "f", "off", "none", ""}


@dataclass(frozen=True)
class Param(ABC):
    label: str
    _: KW_ONLY
    among: Among | None = None
    spread: bool = False
    """Whether a menu has one entry for each value on offer."""
    hidden: bool = False
    """Whether the action fills it in itself, in `settle`."""

    @abstractmethod
    def parse(self, game: State, text: str, regent: int | None = None) -> Any:
        """The value that the text means, or a Refusal."""

    def write(self, game: State, value: Any) -> str:
        return str(value)

    def show(self, game: State, value: Any) -> str:
        """The value for a list or a table, where it need not be read back."""
        return "" if value is None else self.write(game, value)

    def offered(self, game: State, regent: int | None, args: Args) -> list[Any]:
        return list(self.among(game, regent, args) if self.among and regent else self.values(game))

    def values(self, game: State) -> Iterable[Any]:
        return ()

    def check(self, game: State, value: Any) -> None:  # noqa: B027 - most kinds accept any value
        """Refuse a value that is out of bounds or no longer exists."""

    def refers_to(self, table: str) -> bool:
        return False

    def repointed(self, game: State, value: Any, table: str, old: int, new: int | None) -> Any:
        """The value with `new` for that id. None takes the id out, and comes back if nothing is left."""
        return value


@dataclass(frozen=True)
class Ref(Param):
    """The id of a row of `table`, or a tuple of them."""

    table: str
    many: bool = False

    def parse(self, game: State, text: str, regent: int | None = None) -> int | tuple[int, ...]:
        try:
            found = find(game.world, self.table, text, regent)
        except UnknownName:
            parts = [part for part in _LIST_SEPARATOR.split(text) if part]
            if not self.many or len(parts) < 2:
                raise
            return tuple(find(game.world, self.table, part, regent) for part in parts)
        return (found,) if self.many else found

    def write(self, game: State, value: Any) -> str:
        if isinstance(value, int):
            return name_of(game.world, self.table, value)
        return listed(name_of(game.world, self.table, id) for id in self.ids(value))

    def show(self, game: State, value: Any) -> str:
        return listed(game.title(self.table, id) for id in self.ids(value))

    def values(self, game: State) -> Iterable[int]:
        return (row.id for row in game.world.tables[self.table])

    def check(self, game: State, value: Any) -> None:
        rows = game.world.tables[self.table]
        if not (value in rows if isinstance(value, int) else rows.ids >= set(self.ids(value))):
            raise Refusal(f"{self.label.partition(',')[0]}: it no longer exists.")

    def refers_to(self, table: str) -> bool:
        return table == self.table

    def repointed(self, game: State, value: Any, table: str, old: int, new: int | None) -> Any:
        if old not in self.ids(value):
            return value
        ids = [id for id, _ in groupby(new if id == old else id for id in self.ids(value)) if id]
        return new if isinstance(value, int) else ids or None

    @staticmethod
    def ids(value: Any) -> tuple[int, ...]:
        return () if value is None else (value,) if isinstance(value, int) else tuple(value)


@dataclass(frozen=True)
class Choice(Param):
    """One of a few values. `spellings` gives the words for each, of which the first is shown."""

    spellings: Callable[[Any], Mapping[Any, Sequence[str]]]
    open: bool = False
    """Whether a value outside the list is kept as typed."""

    @classmethod
    def of(cls, label: str, choices: Mapping[Any, str], **options: Any) -> Choice:
        """From fixed words, with alternatives after bars: `{"up": "for|in favour of"}`."""
        spellings = {value: words.split("|") for value, words in choices.items()}
        return cls(label, lambda _: spellings, **options)

    @classmethod
    def rows(cls, label: str, section: Section[Any], **options: Any) -> Choice:
        """From a section of `Named` rows, so that house rules can add to it."""

        @lru_cache(maxsize=1)
        def spellings(figures: Figures) -> dict[str, Sequence[str]]:
            rows: Mapping[str, Named] = figures[section]
            return {key: (row.name, *row.aliases) for key, row in rows.items()}

        return cls(label, lambda game: spellings(game.figures), **options)

    def parse(self, game: State, text: str, regent: int | None = None) -> Any:
        spellings, key = self.spellings(game), _signed(text)
        words = {fold(word): value for value, its in spellings.items() for word in its}
        if spellings.keys() != {1, -1}:  # Those are mere signs, which nobody writes.
            words = {_signed(str(value)): value for value in spellings} | words
        for form in (key, key.removesuffix("s"), key + "s"):
            if form in words:
                return words[form]
        if self.open:
            return text.strip()
        names = [its[0] for its in spellings.values()]
        raise UnknownName(
            lambda: (
                f'{self.label}: "{text}" is not known.'
                + (did_you_mean(text, names) or f" Choose from {listed(names, 'or')}.")
            )
        )

    def write(self, game: State, value: Any) -> str:
        return self.show(game, value).lower()

    def show(self, game: State, value: Any) -> str:
        return "" if value is None else self.spellings(game).get(value, (str(value),))[0]

    def values(self, game: State) -> Iterable[Any]:
        return self.spellings(game)

    def check(self, game: State, value: Any) -> None:
        if not self.open and value not in self.spellings(game):
            raise Refusal(f'{self.label}: "{value}" is not known.')


def _signed(text: str) -> str:
    """Folded, but with a number's minus kept."""
    return "minus " * bool(re.fullmatch(r"\s*[-−]\d+\s*", text)) + fold(text)


@dataclass(frozen=True)
class Amount(Param):
    """A decimal number."""

    low: int = 0
    high: int = 1_000_000

    def parse(self, game: State, text: str, regent: int | None = None) -> Decimal | int:
        text = text.strip().lower().replace("−", "-")
        if text in _NUMBER_WORDS:
            text = str(_NUMBER_WORDS.index(text))
        if not re.fullmatch(_NUMBER, text):
            raise UnknownName(lambda: f'{self.label}: "{text}" is not a number.')
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
            raise Refusal(f'{self.label}: the comma in "{text}" could mean thousands or decimals.')
        value = Decimal(text.replace(",", "."))
        self.check(game, value)
        return value

    def write(self, game: State, value: Any) -> str:
        return plain(Decimal(value))

    def check(self, game: State, value: Any) -> None:
        if not (Decimal(value).is_finite() and self.low <= value <= self.high):
            raise Refusal(f"{self.label} must be from {self.low} to {self.high}, not {value}.")


@dataclass(frozen=True)
class Number(Amount):
    """A whole number."""

    high: int = 999

    def parse(self, game: State, text: str, regent: int | None = None) -> int:
        value = super().parse(game, text)
        if value % 1:
            raise Refusal(f"{self.label} must be a whole number, not {text}.")
        return int(value)


@dataclass(frozen=True)
class Money(Param):
    """Amounts of the ruleset's resources, such as "2 GB and 1 RP"."""

    def parse(self, game: State, text: str, regent: int | None = None) -> Amounts:
        resources = {r.id: (r.unit, r.name, *r.aliases) for r in game.ruleset.resources}
        pieces = re.split(rf"({_NUMBER})", text)
        if pieces[0].strip() or len(pieces) < 3:
            raise UnknownName(lambda: f'{self.label}: "{text}" is not an amount with its unit.')
        parts = []
        for number, unit in zip(pieces[1::2], pieces[2::2], strict=True):
            unit = fold(unit).removesuffix(" and").removesuffix(" +")
            if not unit:
                units = listed((r.unit for r in game.ruleset.resources), "or")
                raise Refusal(f"{self.label}: follow {number} with {units}.")
            resource = Choice(self.label, lambda _: resources).parse(game, unit)
            parts.append({resource: Decimal(Amount(self.label).parse(game, number))})
        return total(*parts)

    def write(self, game: State, value: Any) -> str:
        return game.money({resource: Decimal(amount) for resource, amount in value.items()}, " and ")

    def check(self, game: State, value: Any) -> None:
        for resource, amount in value.items():
            if resource not in {known.id for known in game.ruleset.resources}:
                raise Refusal(f"{self.label}: these rules have no {resource}.")
            Amount(self.label).check(game, amount)


@dataclass(frozen=True)
class Flag(Param):
    """Yes or no. In an order, one of `words` (separated by bars) means yes."""

    words: str = ""

    def parse(self, game: State, text: str, regent: int | None = None) -> bool:
        key = fold(text)
        if self.words and key in self.words.split("|"):
            return True
        if not self.words and key in _YES | _NO:
            return key in _YES
        raise UnknownName(lambda: f'{self.label}: "{text}" is not {self.words.split("|")[0] or "yes or no"}.')

    def write(self, game: State, value: Any) -> str:
        return self.words.split("|")[0] or self.show(game, value)

    def show(self, game: State, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Text(Param):
    long: bool = False

    def parse(self, game: State, text: str, regent: int | None = None) -> str:
        return text.strip()


@dataclass(frozen=True)
class Field:
    """A value of an entity. Forms edit it and tables import it, unless its parameter is hidden.

    `name` is one of the entity's own fields, a resource in a regent's treasury, or else a trait. A trait
    that holds an id is declared with a `Ref`, so that it follows a merge and goes with what it names.
    """

    name: str
    param: Param
    default: Any = None
    public: bool | None = None
    """Whether other regents see it. By default they see no trait, and the usual fields."""
    is_reported: bool = True
    """Whether it is worth a column in players' reports."""
    personal: bool = False
    """Whether a trait belongs to the regent in person, or is lost when the thing is given to another."""
