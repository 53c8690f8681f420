"""Importing the columns that a ruleset adds to a table."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

from demesne.engine import Game
from demesne.engine.naming import name_of
from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.kinds import Kind, kinds_of
from demesne.formats.tables.reader import RowReader, Values
from demesne.formats.tables.rows import Row
from demesne.model import Entity, Province, Refusal
from demesne.model.names import fold


def write_extras(reader: RowReader, rows: list[Row], entity: Entity, values: Values) -> None:
    """Take their values out of `values`, and make the world agree with them."""
    game = reader.game
    values.pop("count", None)
    for name, column in rows[0].kind.columns.items():
        if column.extra is None or name not in values:
            continue
        value, last = values.pop(name), next(row for row in reversed(rows) if name in row.cells)
        if column.extra.is_list:
            listing = [row for row in rows if row.grid is last.grid and not is_blank(row.cells.get(name, ""))]
            counts = (reader.values([row], None, ["count"]).get("count", 1) for row in listing)
            cells = ([row.cells[name]] * count for row, count in zip(listing, counts, strict=True))
            value = "\n".join(chain.from_iterable(cells))
        if isinstance(value, str) and is_blank(value):
            continue
        try:
            for note in column.extra.write(game, game.world.tables[entity.table][entity.id], value) or ():
                reader.warnings.add(note, last)
        except Refusal as error:
            raise last.refusal(error) from error


def may_use_alias(reader: RowReader, row: Row) -> bool:
    return bool(_aliases(row.kind)) and not reader.provinces.find(row.cells["name"])


def spell_out_aliases(reader: RowReader, rows: list[Row]) -> None:
    """Where a cell calls a province by another name that it alone has, write its own."""
    game, called = reader.game, defaultdict(list)
    for read in _aliases(next(kind for kind in kinds_of(game) if kind.entity is Province)):
        for province in game.world.provinces:
            if alias := read(game, province):
                called[fold(alias)].append(province.id)
    for row in rows if called else ():
        for name, text in row.cells.items():
            found = called.get(fold(text), ()) if row.kind.columns[name].param.refers_to("provinces") else ()
            if len(found) == 1 and not reader.provinces.find(text):
                row.cells[name] = name_of(game.world, "provinces", found[0])


def _aliases(kind: Kind) -> list[Callable[[Game, Province], str]]:
    extras = (column.extra for column in kind.columns.values())
    return [extra.read for extra in extras if extra and extra.is_alias and extra.read]


def adds_up(row: Row) -> bool:
    """Whether it is meant to have the same subject as another row, as in a list with a row a building."""
    extras = (row.kind.columns[name].extra for name, text in row.cells.items() if text)
    return any(extra and extra.is_list for extra in extras)
