"""A table's lines as rows of named cells, with the shorthand of one row a province written out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.grids import Grid
from demesne.formats.tables.kinds import HOLDINGS_OF, Kind
from demesne.formats.tables.layout import Layout
from demesne.formats.tables.roster import Roster
from demesne.model import Province, Refusal, Route
from demesne.model.names import fold

_RATING = r"(\d+)(?:\s*/\s*(\d+|[-–—?]))?"
_RATED_NAME = re.compile(rf"(.*\S)\s*\(\s*{_RATING}\s*\)|(.*\S)\s+(\d+)/(\d+)", re.DOTALL)
_BRACKETED_HOLDING = re.compile(r"(\S.{0,200}?)\s*\(\s*(\d+)\s*\)[\s,;/&]*")
_BARE_HOLDING = re.compile(r"([^\s,;][^,;\n]{0,200}?)[\s:]+(\d+)(?:\s*[,;/\n]\s*|$)")


@dataclass(slots=True, eq=False)
class Row:
    grid: Grid
    line: int
    kind: Kind
    cells: dict[str, str]

    @property
    def place(self) -> str:
        return self.grid.place(self.line)

    def refusal(self, cause: object) -> Refusal:
        return Refusal(f"{self.place}: {cause}")


def read_rows(layout: Layout) -> Iterator[Row]:
    assert layout.kind
    headers, grid = layout.headers, layout.grid
    used = [(index, name) for index, name in enumerate(layout.columns) if name]
    is_ley = layout.kind.entity is Route and re.search(r"\bley", fold(grid.sheet or grid.file))
    for number, cells in layout.body:
        named = {name: cells[index] if index < len(cells) else "" for index, name in used}
        row = Row(grid, number, layout.kind, named)
        is_comment = cells[0].startswith("#") and not any(cells[1:])
        if cells == headers or is_comment:
            continue
        if any(cells[len(headers) :]):
            raise row.refusal(
                f"it has {len(cells)} cells under {len(headers)} headers. "
                f'Put quotation marks around a cell that holds "{grid.separator}".'
            )
        if any(named.values()):
            if is_ley and "kind" in layout.kind.columns and not named.get("kind"):
                named["kind"] = "ley"
            yield row


def expand(rows: list[Row], provinces: Roster, holdings: Kind) -> Iterator[Row]:
    """The rows, with "Alder (5/2)" as three cells and each of "RA (3), EH (2)" as a row of holdings."""
    province = ""
    for row in rows:
        if row.kind.entity is not Province:
            yield row
            continue
        lists = {name: row.cells.pop(name) for name in list(row.cells) if name.startswith(HOLDINGS_OF)}
        # A province with many holdings runs on over further lines.
        if any(row.cells.values()) or not province:
            _split_rating(row, provinces)
            province = row.cells["name"]
            yield row
        for name, text in lists.items():
            for regent, level in _holdings_in(row, text):
                type = name.removeprefix(HOLDINGS_OF)
                cells = {"province": province, "regent": regent, "type": type, "level": level}
                yield Row(row.grid, row.line, holdings, cells)


def _split_rating(row: Row, provinces: Roster) -> None:
    cells, rating = row.cells, list[str]()
    if match := re.fullmatch(rf"\(?{_RATING}\)?", cells.get("level", "")):
        rating, cells["level"] = list(match.groups()), ""
    name = cells["name"]
    if len(name) < 300 and not provinces.find(name) and (match := _RATED_NAME.fullmatch(name)):
        cells["name"], *in_name = filter(None, match.groups())
        rating = [*filter(None, rating), *in_name[len([*filter(None, rating)]) :]]
    for column, value in zip(("level", "magic"), rating, strict=False):
        if value and column in row.kind.columns and not cells.get(column):
            cells[column] = value


def _holdings_in(row: Row, text: str) -> Iterator[tuple[str, str]]:
    if is_blank(text) or fold(text) in ("none", "0"):
        return
    pattern, start = _BRACKETED_HOLDING if "(" in text else _BARE_HOLDING, 0
    while start < len(text):
        match = pattern.match(text, start)
        if not match or re.search("[,;]", match[1]):
            raise row.refusal(f'"{text}" is not a list of holdings such as "RA (3), EH (2)".')
        yield match[1], match[2]
        start = match.end()
