"""The sheets of an .xls workbook, as Excel saved them before 2007."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from demesne.formats.tables.sheets import Look, Merge, Sheet


def read_old_excel(content: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for source in book.sheets():
        sheet = Sheet(source.name, hidden=bool(source.visibility))
        for row in range(source.nrows):
            for column, cell in enumerate(source.row(row)):
                if cell.value != "":
                    _put(sheet, source, row, column)
        sheet.hidden_rows = {row + 1 for row, settings in source.rowinfo_map.items() if settings.hidden}
        sheet.hidden_columns = {column for column, settings in source.colinfo_map.items() if settings.hidden}
        sheet.comments = {
            (row + 1, column): note.text for (row, column), note in source.cell_note_map.items()
        }
        for top, bottom, left, right in source.merged_cells:
            sheet.merges.append(Merge(range(top + 1, bottom + 1), range(left, right)))
        yield sheet


def _put(sheet: Sheet, source: Any, row: int, column: int) -> None:
    book, cell, at = source.book, source.cell(row, column), (row + 1, column)
    style = book.xf_list[cell.xf_index]
    code = book.format_map[style.format_key].format_str or ""
    struck = bool(book.font_list[style.font_index].struck_out)
    if runs := source.rich_text_runlist_map.get((row, column)):
        starts = pairwise([(0, style.font_index), *runs, (None, 0)])
        sheet.put_runs(
            at, ((cell.value[a:b], book.font_list[font].struck_out) for (a, font), (b, _) in starts)
        )
    elif cell.ctype == xlrd.XL_CELL_ERROR and not struck:
        sheet.put(at, xlrd.error_text_from_code[cell.value], Look.ERROR)
    elif cell.ctype == xlrd.XL_CELL_DATE:
        sheet.put_value(at, xlrd.xldate_as_datetime(cell.value, book.datemode), code, struck)
    else:
        sheet.put_value(
            at, bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value, code, struck
        )
