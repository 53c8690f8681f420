"""The table that says which province each colour of a picture is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from demesne.formats.maps.draft import check_count, tidy
from demesne.formats.maps.properties import YES
from demesne.formats.maps.terrain import SEA, terrain_in
from demesne.formats.tables.grids import split_text
from demesne.formats.text import read_text
from demesne.model import Refusal
from demesne.model.names import fold

_HEX_COLOUR = re.compile("(?:#|0?x)?([0-9a-f]{6})", re.IGNORECASE)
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


def tables_beside(picture: Path) -> Iterator[Path]:
    for path in sorted(picture.parent.glob("*.[cCtT][sS][vV]")):
        if path.is_file() and (path.stem == picture.stem or "definition" in path.stem.lower()):
            yield path


def read_colour_table(path: Path) -> dict[int, Entry]:
    """The entries by their colour as 0xRRGGBB. Rows without a colour, such as titles, are passed over."""
    cells = [[tidy(cell) for cell in line.cells] for line in split_text(path.name, read_text(path)).lines]
    columns = next(filter(None, map(_header, cells[:20])), None) or next(
        filter(None, map(_layout, cells)), {}
    )
    entries: dict[int, Entry] = {}
    for row in cells:
        values = {column: row[index] for column, index in columns.items() if index < len(row) and row[index]}
        if (colour := _colour(values)) is not None:
            entries.setdefault(colour, _entry(values))
    if not entries:
        raise Refusal(
            f"{path.name} lists no colours. It needs the columns red, green and blue, "
            "or a column of colours such as #3366cc."
        )
    check_count(len(entries))
    return entries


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
    channels = [values.get(channel, "").removesuffix(".0") for channel in ("red", "green", "blue")]
    if not all(channels):
        channels = re.findall(r"\d+", values.get("colour", ""))
        if found := _HEX_COLOUR.fullmatch(values.get("colour", "")):
            return int(found[1], 16)
    return int.from_bytes(map(int, channels)) if len(channels) == 3 and all(map(_is_byte, channels)) else None


def _entry(values: dict[str, str]) -> Entry:
    name = values.get("name", "x")
    if name == "x":
        name = values.get("id", "")
        name = f"Province {name}" if name.isdecimal() else name
    is_sea = terrain_in(values.get("type", "")) == SEA or values.get("sea", "").lower() in YES
    terrain = SEA if is_sea else terrain_in(values.get("terrain", ""))
    return Entry(tidy(name), terrain, {key: values[key] for key in ("ruler", "level") if key in values})
