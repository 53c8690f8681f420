"""A campaign's tables as an Excel workbook."""

import io
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from demesne.engine import Amount, Game
from demesne.engine.naming import whole_name
from demesne.engine.records import value_of
from demesne.formats.tables.cells import write_cell
from demesne.formats.tables.kinds import Column, Kind, kinds_of
from demesne.model import Entity, Province, Regent

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

_MAX_CELL_LENGTH = 32_767
_WIDTHS = range(10, 41)


def write_workbook(game: Game) -> bytes:
    """One sheet for each kind of table that the rules use. Importing it again changes nothing."""
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for kind in kinds_of(game):
            if kind.in_rules:
                _fill(game, kind, book.add_worksheet(kind.title.capitalize()), bold)
    return output.getvalue()


def _fill(game: Game, kind: Kind, sheet: "Worksheet", header_format: Any) -> None:
    columns = [
        column for column in kind.columns.values() if column.stored or (column.extra and column.extra.read)
    ]
    entities = list(game.world.tables[kind.entity.table])
    for index, column in enumerate(columns):
        sheet.write_string(0, index, column.heading, header_format)
        cells = [_cell(game, entity, column) for entity in entities]
        for row, cell in enumerate(cells, 1):
            if not isinstance(cell, str):
                sheet.write_number(row, index, cell)
            # XlsxWriter would take this for markup of its own.
            elif cell.startswith("<r>") and cell.endswith("</r>") and len(cell) <= _MAX_CELL_LENGTH:
                sheet.write_rich_string(row, index, "<", "r", cell[2:])
            # Text too long for a cell is left out: cut short, it would replace the whole on import.
            elif 0 < len(cell) <= _MAX_CELL_LENGTH:
                sheet.write_string(row, index, cell)
        longest = max(len(str(cell)) for cell in (column.heading, *cells))
        sheet.set_column(index, index, min(max(longest + 4, _WIDTHS[0]), _WIDTHS[-1]))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(entities), len(columns) - 1)


def _cell(game: Game, entity: Entity, column: Column) -> str | float:
    if column.name == "name" and isinstance(entity, Province | Regent):
        return whole_name(game.world, entity.table, entity.id)
    read = column.extra and column.extra.read
    value = read(game, entity) if read else value_of(game, entity, column.name)
    if isinstance(column.param, Amount) and value is not None and not Decimal(value).scaleb(6) % 1:
        return float(value)
    return write_cell(game, column, value)
