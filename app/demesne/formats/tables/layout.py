"""Guessing what a table holds, where its header is, and what each column means."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from demesne.engine import Choice, Game
from demesne.formats.tables.grids import Grid, Line
from demesne.formats.tables.kinds import HOLDINGS_OF, Column, Kind, header_key, kinds_of
from demesne.model import Holding, Refusal, Unit
from demesne.model.names import did_you_mean, fold, listed

TITLE_LINES = 30
_SAMPLE_LINES = 50
_REMARK = re.compile(r"\(.*\)|\[.*\]")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: int = 0
    """Which of the grid's lines holds the headers."""
    kind: Kind | None = None
    columns: tuple[str, ...] = ()
    """For each header, the name of the kind's column; empty to ignore it."""

    @property
    def headers(self) -> list[str]:
        return self.grid.lines[self.header].cells if self.grid.lines else []

    @property
    def body(self) -> list[Line]:
        return self.grid.lines[self.header + 1 :]

    def sample(self, index: int) -> list[str]:
        """The first few cells under a header that are not empty."""
        lines = self.grid.lines[self.header + 1 : self.header + 1 + _SAMPLE_LINES]
        return [cell for _, cells in lines for cell in cells[index : index + 1] if cell]

    def missing(self) -> list[Column]:
        columns = self.kind.columns.values() if self.kind else ()
        return [column for column in columns if column.required and column.name not in self.columns]

    def problem(self) -> str:
        """Why it cannot be imported as it is mapped, if it cannot."""
        if not self.grid.lines:
            return f"{self.grid.title} is empty."
        place = self.grid.place(self.grid.lines[self.header].number)
        found = listed(f'"{header[:40]}"' for header in self.headers[:12] if header)
        if self.kind is None:
            return (
                f"{place}: the headers {found} fit no kind of table. "
                'A table needs a row of headers with "province" or "regent" among them.'
            )
        if missing := self.missing():
            names = listed((f'"{column.heading}"' for column in missing), "or")
            return f"{place}: this table of {self.kind.title} has no {names} column. Its headers are {found}."
        keys = [header_key(header) for header in self.headers]
        for header, key, name in zip(self.headers, keys, self.columns, strict=True):
            if name and self.columns.count(name) > 1:
                return f'{place}: more than one column is read as "{self.kind.columns[name].heading}".'
            if name and key and keys.count(key) > 1:
                return f'{place}: more than one column is headed "{header}".'
        return ""


def guess_layout(game: Game, grid: Grid, chosen: Mapping[str, str] = {}) -> Layout:
    """The likeliest reading. `chosen` gives the header of some fields, where the table has that header."""
    kinds = kinds_of(game)
    layouts = [
        map_columns(grid, header, kind, chosen)
        for header in range(min(len(grid.lines), TITLE_LINES))
        for kind in kinds
    ]
    best = max(layouts, key=lambda layout: _score(game, layout), default=None)
    if best and _score(game, best):
        return best
    widths = [sum(map(bool, cells)) for _, cells in grid.lines[:TITLE_LINES]]
    return Layout(grid, widths.index(max(widths)) if widths else 0)


def map_columns(grid: Grid, header: int, kind: Kind, chosen: Mapping[str, str] = {}) -> Layout:
    """The table read as this kind. Each column takes the free header that comes first among its words."""
    bare = Layout(grid, header)
    keys = [header_key(text) for text in bare.headers]
    names = [""] * len(keys)
    for field, text in chosen.items():
        if header_key(text) in keys and (column := _column_called(kind, field)):
            names[keys.index(header_key(text))] = column.name
    places = {header_key(_REMARK.sub("", text[:100])): index for index, text in enumerate(bare.headers)}
    places |= {key: index for index, key in enumerate(keys)}
    offers = sorted(
        (rank, order, places[word], column.name)
        for order, column in enumerate(kind.columns.values())
        for rank, word in enumerate(column.words)
        if word in places and _suits(column, word, bare.sample(places[word]))
    )
    for _, _, index, name in offers:
        if not names[index] and name not in names:
            names[index] = name
    return Layout(grid, header, kind, tuple(names))


def check_chosen(game: Game, grids: Sequence[Grid], chosen: Mapping[str, str]) -> None:
    """Refuse a field that no kind of table has, or a header that no table has."""
    kinds = kinds_of(game)
    headers = {cell for grid in grids for _, cells in grid.lines[:TITLE_LINES] for cell in cells}
    for field, header in chosen.items():
        if not any(_column_called(kind, field) for kind in kinds):
            headings = {column.heading for kind in kinds for column in kind.columns.values()}
            raise Refusal(f'These rules have no field "{field}".{did_you_mean(field, sorted(headings))}')
        if header_key(header) not in map(header_key, headers):
            raise Refusal(f'No table has a column "{header}".{did_you_mean(header, sorted(headers))}')


def _column_called(kind: Kind, field: str) -> Column | None:
    key = header_key(field)
    found = [column for column in kind.columns.values() if key in column.words]
    return min(found, key=lambda column: column.words.index(key), default=None)


def _suits(column: Column, word: str, sample: list[str]) -> bool:
    """Tell apart the meanings of a header by what lies under it."""
    has_names = any(letter.isalpha() for cell in sample for letter in cell)
    if column.name.startswith(HOLDINGS_OF):
        return has_names or not any(letter.isdigit() for cell in sample for letter in cell)
    if word in ("source", "sources") and column.name == "magic":
        return not has_names
    if word in ("population", "pop", "size"):
        return all(len(cell) < 5 and not re.search(r"\d{3}", cell) for cell in sample)
    if column.name == "capital" and not column.stored:
        return all(len(cell) < 2 or fold(cell) in ("yes", "no", "true", "false") for cell in sample)
    return True


def _score(game: Game, layout: Layout) -> int:
    """How well the kind fits: by its columns above all, then by the name of the file or sheet."""
    assert layout.kind
    # A column of names could belong to any table.
    matched = sum(
        bool(name) and header_key(header) != "name"
        for header, name in zip(layout.headers, layout.columns, strict=True)
    )
    complete = not layout.missing()
    title = fold(layout.grid.sheet or layout.grid.file)
    hinted = any(hint in title for hint in layout.kind.hints)
    if matched + complete + hinted < 2:
        return 0
    return 4 * matched + 3 * hinted + 2 * complete + 7 * _has_own_types(game, layout)


def _has_own_types(game: Game, layout: Layout) -> bool:
    """Holdings and units have much the same headers, and differ in their types."""
    if not layout.kind or layout.kind.entity not in (Holding, Unit) or "type" not in layout.columns:
        return False
    param, sample = layout.kind.columns["type"].param, layout.sample(layout.columns.index("type"))
    if not isinstance(param, Choice):
        return False
    known, found = param.spellings(game), 0
    for cell in sample:
        with suppress(Refusal):
            found += param.parse(game, cell) in known
    return found * 2 > len(sample)
