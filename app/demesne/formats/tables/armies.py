"""What is particular to a list of units: numbers beside their types, and units that have moved."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from demesne.engine import Game
from demesne.formats.tables.rows import Row
from demesne.model import Entity, Unit
from demesne.model.names import counted, fold, listed

_COUNTED_TYPES = (
    re.compile(r"(?P<number>\d{1,6})\s*(?:[×*]|x(?=\s|[A-Z])|X\s)\s*(?P<type>\D.*)"),
    re.compile(r"(?P<type>.{0,200}?\D)(?:\s[xX]|[×*])\s*(?P<number>\d{1,6})"),
    re.compile(r"(?P<type>.{0,200}?\D)\([xX×]\s*(?P<number>\d{1,6})\)"),
    # A larger number may well count the soldiers.
    re.compile(r"(?P<number>[1-9]\d?) (?:units? of )?(?P<type>\D.*)"),
)
_MAX_PLACES_LISTED = 8


def split_numbers(game: Game, rows: Iterable[Row]) -> None:
    """Read "2 x Archers" as two cells, unless the campaign has a type that is called so."""
    types = {fold(unit.type) for unit in game.world.units}
    for row in rows:
        text = row.cells.get("type", "")
        match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED_TYPES)), None)
        if match and fold(text) not in types:
            if (number := row.cells.get("number")) and number != match["number"]:
                raise row.refusal(f'"{text}" has a number of its own, and "{number}" is given too. Keep one.')
            row.cells |= {"type": match["type"].strip(), "number": match["number"]}


def pair_moved(game: Game, keys: Sequence[Mapping[str, Any]], found: list[Entity | None]) -> list[str]:
    """Give new rows the units that a regent's whole army list has elsewhere, and say what was taken so.

    A list is whole if it repeats some unit where it stands, and has a row for each of that regent's.
    """
    taken = {unit.id for unit in found if unit}
    new: dict[int, dict[str, list[int]]] = {}
    for at, key in enumerate(keys):
        if found[at] is None:
            new.setdefault(key["regent"], {}).setdefault(fold(key["type"]), []).append(at)
    notes = []
    for regent, rows in new.items():
        left = [unit for unit in game.world.units.by("regent", regent) if unit.id not in taken]
        moves = {row: unit for unit in left if (row := _take_row(unit, keys, rows)) is not None}
        name = game.regent_name(regent)
        if moves and taken and len(moves) == len(left):
            for at, unit in moves.items():
                found[at] = unit
            notes.append(f"The list has the whole army of {name}, so these have moved: {_posts(game, left)}.")
        elif alike := [unit for unit in left if fold(unit.type) in rows]:
            notes.append(
                f"New units are added for {name}, who also keeps these, which are not listed: "
                f"{_posts(game, alike)}. To move units, name them or list the whole army."
            )
    return notes


def _take_row(unit: Unit, keys: Sequence[Mapping[str, Any]], rows: dict[str, list[int]]) -> int | None:
    """A row that names another unit is not about this one."""
    alike = rows.get(fold(unit.type), [])
    if alike and not (unit.name and keys[alike[-1]].get("name")):
        return alike.pop()
    return None


def _posts(game: Game, units: list[Unit]) -> str:
    counts = Counter(
        f"{game.type_name(unit)} that stood in {game.province_name(unit.province)}" for unit in units
    )
    posts = [f"{count} {post}" for post, count in counts.items()]
    more = len(posts) - _MAX_PLACES_LISTED
    return listed(posts[:_MAX_PLACES_LISTED] + [counted(more, "more group")] * (more > 0))
