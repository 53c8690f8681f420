"""A sheet of a workbook: the text of its cells, and all that decides whether a person sees them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto
from typing import NamedTuple

from demesne.model import Refusal

MAX_CELLS = 10_000_000

At = tuple[int, int]
"""A row, counted from 1, and a column, counted from 0."""

ERROR = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я0_/ ]{1,16}[!?]|#N/?[ADV]|#{3,}|(?:Err|Fehler):\d{3}")
"""What spreadsheets of any language show in place of a value."""

_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')


class Look(Enum):
    STRUCK = auto()
    PARTLY_STRUCK = auto()
    INVISIBLE = auto()
    ERROR = auto()
    UNCALCULATED = auto()
    ROUNDED = auto()


class Merge(NamedTuple):
    rows: range
    columns: range


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"spans more than the limit of {MAX_CELLS:,} cells. Is there a value far from the tables?"
        )


@dataclass
class Sheet:
    name: str
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    looks: dict[At, Look] = field(default_factory=dict)
    comments: dict[At, str] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    filtered_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    has_drawings: bool = False
    strikes_by_rule: bool = False
    """Whether conditional formatting may strike cells through, which only a spreadsheet can work out."""
    height: int = 0
    width: int = 0

    def reach(self, at: At) -> None:
        self.height, self.width = max(self.height, at[0]), max(self.width, at[1] + 1)
        if self.height * self.width > MAX_CELLS:
            raise TooLarge

    def text(self, at: At) -> str:
        row = self.rows.get(at[0], ())
        return row[at[1]] if at[1] < len(row) else ""

    def put(self, at: At, text: str, look: Look | None = None) -> None:
        if text.strip() or look:
            self.reach(at)
            row = self.rows.setdefault(at[0], [])
            row += [""] * (at[1] + 1 - len(row))
            row[at[1]] = text.strip()
            if look:
                self.looks[at] = look

    def clear(self, at: At) -> None:
        if self.text(at):
            self.rows[at[0]][at[1]] = ""
        self.looks.pop(at, None)

    def put_runs(self, at: At, runs: Iterable[tuple[str, bool]]) -> None:
        """Pieces of text, each with whether it is struck through."""
        runs = list(runs)
        kept = "".join(text for text, struck in runs if not struck)
        if not any(struck and text.strip() for text, struck in runs):
            self.put(at, kept)
        # Striking one entry of a list leaves its comma behind.
        elif kept := re.sub(r"([,;])(?:\s*[,;])+", r"\1", kept).strip(" ,;→\n"):
            self.put(at, kept, Look.PARTLY_STRUCK)
        else:
            self.put(at, "", Look.STRUCK)

    def put_value(self, at: At, value: object, code: str = "General", struck: bool = False) -> None:
        """A value as the number format with this code shows it."""
        if struck or code == ";;;":
            self.put(at, "", Look.STRUCK if struck else Look.INVISIBLE)
        elif isinstance(value, datetime):
            self.put(at, _date(value, code))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            self.put(at, *_number(value, _FORMAT_LITERALS.sub("", code).partition(";")[0]))
        else:
            self.put(at, str(value))


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cell_name(at: At) -> str:
    return f"{column_letters(at[1])}{at[0]}"


def nearest_whole(number: str) -> str:
    return f"{Decimal(number.removesuffix('%')).to_integral_value(ROUND_HALF_UP):f}" + "%" * ("%" in number)


def _number(value: float, code: str) -> tuple[str, Look | None]:
    # Hexes are numbered 0101 or 01.01.
    if padded := re.fullmatch(r"00+(?:\.(0+))?", code):
        return f"{value:0{len(code)}.{len(padded[1] or '')}f}", None
    percent = "%" * ("%" in code)
    value *= 100 if percent else 1
    text = f"{value:.6f}".rstrip("0").removesuffix(".")
    shown = re.search(r"[0#](?:\.([0#?]*))?[^0#?]*$", code)
    looks_whole = shown and "." in text and abs(value - round(value)) <= 0.5 / 10 ** len(shown[1] or "")
    return text + percent, Look.ROUNDED if looks_whole else None


def _date(value: datetime, code: str) -> str:
    """A spreadsheet takes 5/2 for a date, and some go on showing it as it was typed."""
    parts = {"d": value.day, "m": value.month}
    if typed := re.fullmatch(r"([dm])\1?/([dm])\2?(?:;@)?", re.sub(r'["\\]|\[.*?\]', "", code.lower())):
        return f"{parts[typed[1]]}/{parts[typed[2]]}"
    return str(value.date() if value.time() == time() else value)
