"""Text files, workbooks and pasted rows, as rows of text."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from demesne.formats.tables.sheets import At, Look, Sheet
from demesne.formats.tables.spreadsheets import is_spreadsheet, read_sheets
from demesne.formats.tables.visible import spread_merges, take_unseen
from demesne.formats.text import read_bytes, read_text
from demesne.model import Refusal

MAX_ROWS = 500_000
MAX_COLUMNS = 1_000

_SEPARATORS = "\t;|,"
_END = "\0end"


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def lone_text(self) -> str:
        """Its text, if only one cell has any."""
        texts = [cell for cell in self.cells if cell]
        return texts[0] if len(texts) == 1 else ""


@dataclass(frozen=True, eq=False)
class Grid:
    """The lines of one table that are not empty."""

    file: str
    lines: list[Line]
    sheet: str = ""
    separator: str = ""
    part: str = ""
    """Where it begins, if it shares its sheet or file with other tables."""
    hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    banners: frozenset[int] = frozenset()
    """The lines that are one cell, merged across."""
    looks: dict[At, Look] = field(default_factory=dict)
    comments: dict[At, str] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    """Sentences that name what its sheet holds besides data."""

    @property
    def source(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file

    @property
    def title(self) -> str:
        return f"{self.source}, table at {self.part}" if self.part else self.source

    @property
    def line_noun(self) -> str:
        return "row" if self.sheet else "line"

    def place(self, number: int) -> str:
        return f"{self.source}, {self.line_noun} {number}"


def read_grids(path: Path, encoding: str | None = None) -> list[Grid]:
    """The table in a text file, or one for each sheet of a workbook."""
    content = read_bytes(path)
    if not is_spreadsheet(content):
        return [split_text(path.name, read_text(path, encoding))]
    grids = [_seen(path.name, sheet) for sheet in read_sheets(path.name, content)]
    return [grid for grid in grids if grid.lines or grid.unread] or [Grid(path.name, [])]


def split_text(name: str, text: str) -> Grid:
    """Rows separated by tabs, semicolons, bars or commas: whichever is found on the most lines."""
    sample = list(islice(filter(str.strip, io.StringIO(text, newline=None)), 100))
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in sample))
    return Grid(name, _filled(name, _records(name, text, separator)), separator=separator)


def _seen(file: str, sheet: Sheet) -> Grid:
    banners = spread_merges(file, sheet)
    unread = take_unseen(sheet)
    rows = (
        (number, cells + [""] * (sheet.width - len(cells))) for number, cells in sorted(sheet.rows.items())
    )
    return Grid(
        file,
        _filled(file, rows),
        sheet.name,
        hidden=sheet.hidden,
        hidden_columns=frozenset(sheet.hidden_columns),
        banners=frozenset(banners),
        looks=sheet.looks,
        comments=sheet.comments,
        unread=tuple(unread),
    )


def _records(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # An open quotation mark swallows the rest of the file, and the end marker with it.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal(f"{name}, line {number}: a quotation mark is never closed.")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"{name}, line {number}: a cell is too long. Is a quotation mark never closed?"
        ) from error


def _filled(name: str, rows: Iterable[tuple[int, list[str]]]) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = [cell.strip("\0").strip() for cell in row]
        if any(cells[MAX_COLUMNS:]):
            raise Refusal(f"{name} has more than the limit of {MAX_COLUMNS:,} columns.")
        if any(cells):
            lines.append(Line(number, cells[:MAX_COLUMNS]))
        if len(lines) > MAX_ROWS:
            raise Refusal(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    return lines
