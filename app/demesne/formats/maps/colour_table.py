"""The table that says which province each colour of a picture is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from demesne.formats.maps.beside import files_in
from demesne.formats.maps.draft import check_count, remark, tidy
from demesne.formats.maps.properties import YES
from demesne.formats.tables.grids import Grid, read_grids
from demesne.formats.terrain import SEA, terrain_in
from demesne.model import Refusal
from demesne.model.names import fold

_HEX_COLOUR = re.compile("(?:#|0?x)?([0-9a-f]{6})", re.IGNORECASE)
_SPELT_NUMBER = re.compile(r"[0-9]{1,9}(\.0+|(\.[0-9]+)?[eE]\+0?[0-9])")
_HEADERS = {
    "red": ("red", "r"),
    "green": ("green", "g"),
    "blue": ("blue", "b"),
    "colour": ("colour", "color", "hex", "rgb"),
    "name": ("name",),
    "id": ("province", "id"),
    "terrain": ("terrain",),
    "type": ("type", "kind"),
    "sea": ("sea", "water"),
    "ruler": ("ruler", "regent", "owner"),
    "level": ("level",),
}


@dataclass
class Entry:
    name: str = ""
    terrain: str = ""
    values: dict[str, str] = field(default_factory=dict)
    number: int | None = None


@dataclass
class ColourTable:
    entries: dict[int, Entry] = field(default_factory=dict)
    """By their colour, as 0xRRGGBB."""
    tells_water: bool = False
    """Whether it has a column that would say so."""
    notes: list[str] = field(default_factory=list)


def tables_beside(picture: Path) -> list[Path]:
    return files_in(picture.parent, rf"({re.escape(picture.stem)}|.*definition.*)\.(csv|tsv|xlsx|ods)")


def read_colour_table(path: Path) -> ColourTable:
    """The table in a text file, or in the first sheet of a workbook that has one."""
    grids = read_grids(path)
    for grid in grids:
        if (table := _table_in(grid)).entries:
            table.notes += [f"Did not read {other.title}." for other in grids if other is not grid]
            return table
    raise Refusal(
        f"{path.name} lists no colours. It needs the columns red, green and blue, "
        "or a column of colours such as #3366cc."
    )


def _table_in(grid: Grid) -> ColourTable:
    rows = [(line.number, [_plain(cell) for cell in line.cells]) for line in grid.lines]
    top = next((at for at, (_, row) in enumerate(rows[:20]) if _header(row)), -1)
    headers = rows[top][1] if top >= 0 else []
    columns = _header(headers) or _commonest_layout(row for _, row in rows)
    table = ColourTable(tells_water=bool(columns.keys() & {"sea", "type", "terrain"}))
    colourless, repeated, strange = [], [], set()
    for number, row in rows[top + 1 :]:
        values = {column: row[index] for column, index in columns.items() if index < len(row) and row[index]}
        if (colour := _colour(values)) is None:
            colourless.append(str(number))
        elif colour in table.entries:
            repeated.append(str(number))
        else:
            table.entries[colour] = _entry(values)
            if not table.entries[colour].terrain:
                strange.add(values.get("terrain", ""))
    check_count(len(table.entries))
    unread = [name for at, name in enumerate(headers) if at not in columns.values() and name not in ("", "x")]
    for what, names in (
        (f"Rows of {grid.title} without a colour", colourless),
        (f"Rows of {grid.title} left out for repeating a colour", repeated),
        (f"Columns of {grid.title} not read", unread),
        ("These terrains have no counterpart", sorted(strange - {"", "unknown"})),
    ):
        table.notes += remark(what, names)
    return table


def _plain(cell: str) -> str:
    """The cell's text, with a whole number that a spreadsheet wrote as 200.0 or 2E+02 as plain digits."""
    is_whole = _SPELT_NUMBER.fullmatch(cell) and float(cell).is_integer()
    return str(int(float(cell))) if is_whole else tidy(cell)


def _commonest_layout(rows: Iterable[list[str]]) -> dict[str, int]:
    layouts = list(islice(filter(None, map(_layout, rows)), 50))
    return max(layouts, key=layouts.count, default={})


def _header(row: list[str]) -> dict[str, int]:
    """The columns that a row of headers names, going by the last word of each."""
    last_words = [fold(cell).rpartition(" ")[2] for cell in row]
    columns = {
        column: last_words.index(word)
        for column, words in _HEADERS.items()
        for word in reversed(words)
        if word in last_words
    }
    if not (columns.keys() >= {"red", "green", "blue"} or "colour" in columns) or _layout(row):
        return {}
    # Paradox tables head the column of names with an x.
    if last_words[columns.get("blue", 0) + 1 :] == ["x", "x"]:
        columns["name"] = columns["blue"] + 1
    return columns


def _layout(row: list[str]) -> dict[str, int]:
    """The columns of a table without headers, judged by one of its rows."""
    kinds = "".join("9" if _is_byte(cell) else "0" if cell.isdecimal() else "a" for cell in row)
    if found := re.search("999(?!9)", kinds):
        columns = dict(zip(("red", "green", "blue"), range(found.start(), found.end()), strict=True))
        columns |= {"id": found.start() - 1} if kinds[: found.start()].endswith(("0", "9")) else {}
    elif hexes := [index for index, cell in enumerate(row) if _HEX_COLOUR.fullmatch(cell)]:
        columns = {"colour": hexes[0]}
    else:
        return {}
    texts = [index for index, kind in enumerate(kinds) if kind == "a" and index not in columns.values()]
    if texts and row[texts[0]] in ("land", "sea", "lake"):
        return columns | {"type": texts[0], "terrain": texts[0] + 2}
    return columns | ({"name": texts[0]} if texts else {})


def _is_byte(text: str) -> bool:
    return text.isdecimal() and int(text) < 256


def _colour(values: dict[str, str]) -> int | None:
    channels = [values.get(channel, "") for channel in ("red", "green", "blue")]
    if not all(channels):
        channels = re.findall(r"\d+", values.get("colour", ""))
        if found := _HEX_COLOUR.fullmatch(values.get("colour", "")):
            return int(found[1], 16)
    return int.from_bytes(map(int, channels)) if len(channels) == 3 and all(map(_is_byte, channels)) else None


def _entry(values: dict[str, str]) -> Entry:
    name, id = values.get("name", "x"), values.get("id", "")
    number = int(id) if id.isdecimal() and len(id) < 10 else None
    if name == "x":
        name = id if number is None else ""
    is_sea = terrain_in(values.get("type", "")) == SEA or values.get("sea", "").lower() in YES
    terrain = SEA if is_sea else terrain_in(values.get("terrain", ""))
    return Entry(name, terrain, {key: values[key] for key in ("ruler", "level") if key in values}, number)
