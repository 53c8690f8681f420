"""The sheets of an .xlsx workbook.

openpyxl's own sheets give a formula or its value but never both, and make an object of every merged cell.
So this takes the rows from its parser, which is why the library is held to one minor version.
"""

import io
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl.cell.text import Text
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from demesne.formats.tables.sheets import At, Look, Merge, Sheet

_LAST_COLUMN = 16_384

_Runs = list[tuple[str, bool | None]]
"""Pieces of text, and whether each is struck through. None leaves that to the cell's style."""


def read_excel(content: bytes) -> Iterator[Sheet]:
    # The library warns of whatever it could not write back.
    with warnings.catch_warnings(action="ignore"):
        book = _Book(content)
        sheets = [book.sheet(entry, link) for entry, link in book.parser.find_sheets()]
    yield from sheets


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        if (text := element.find(INLINE_STRING)) is not None:
            cell["value"] = _runs(text)
        return cell


class _Book(ExcelReader):  # type: ignore[misc]
    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content), keep_links=False)
        self.read_manifest()
        self.read_workbook()
        apply_stylesheet(self.archive, self.wb)
        if part := self.package.find(SHARED_STRINGS):
            self.shared_strings = [_runs(text) for text in self._xml(part.PartName[1:]).iterfind("{*}si")]
        # A program that cannot calculate saves each formula as 0, and asks the spreadsheet to do it.
        asks = self._xml(self.parser.workbook_part_name).find("{*}calcPr[@fullCalcOnLoad='1']")
        self._unsaved = (None,) if asks is None else (None, 0)
        self._style = cache(self._read_style)

    def sheet(self, entry: Any, link: Any) -> Sheet:
        sheet, book = Sheet(entry.name, hidden=entry.state != "visible"), self.wb
        with self.archive.open(link.target) as source:
            parser = _Parser(source, self.shared_strings, True, book.epoch, book._date_formats)
            for _, cells in parser.parse():
                for cell in cells:
                    self._put(sheet, (cell["row"], cell["column"] - 1), cell)
        filters = [getattr(parser, "auto_filter", None)]
        spans = [one.ref for one in filters if one and one.filterColumn] + self._attach(sheet, link.target)
        _hide(sheet, parser, [_area(span).rows for span in spans])
        merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
        sheet.merges = [_area(merge.ref) for merge in merged]
        rules = [rule for area in parser.formatting for rule in area.rules if rule.dxfId is not None]
        fonts = [book._differential_styles[rule.dxfId].font for rule in rules]
        sheet.strikes_by_rule = any(font and font.strike for font in fonts)
        return sheet

    def _put(self, sheet: Sheet, at: At, cell: dict[str, Any]) -> None:
        value, (code, struck) = cell["value"], self._style(cell["style_id"] or 0)
        if cell["is_formula"] and cell["data_type"] == "n" and value in self._unsaved and not struck:
            sheet.put(at, "=…", Look.UNCALCULATED)
        elif cell["data_type"] == "e" and not struck:
            sheet.put(at, value or "#N/A", Look.ERROR)
        elif isinstance(value, list) and code != ";;;":
            sheet.put_runs(at, ((text, struck if own is None else own) for text, own in value))
        elif value is not None:
            sheet.put_value(at, value, code, struck)

    def _read_style(self, index: int) -> tuple[str, bool]:
        """The number format, and whether the text is struck through."""
        style = self.wb._cell_styles[index]
        custom = style.numFmtId - BUILTIN_FORMATS_MAX_SIZE
        code = self.wb._number_formats[custom] if custom >= 0 else BUILTIN_FORMATS.get(style.numFmtId, "")
        return code, bool(self.wb._fonts[style.fontId].strike)

    def _attach(self, sheet: Sheet, part: str) -> list[str]:
        """Note the sheet's comments and drawings, and return the spans of its filtered tables."""
        filtered, links = [], get_rels_path(part)
        for link in get_dependents(self.archive, links) if links in self.valid_files else ():
            kind = link.Type.rpartition("/")[2]
            if kind == "comments":
                for name, comment in CommentSheet.from_tree(self._xml(link.target)).comments:
                    row, column = coordinate_to_tuple(name)
                    sheet.comments[row, column - 1] = comment.text
            elif kind == "drawing":
                # Google Sheets gives every sheet an empty one.
                sheet.has_drawings |= len(self._xml(link.target)) > 0
            elif kind == "table" and (table := self._xml(link.target)).findall(".//{*}filterColumn"):
                filtered.append(table.attrib["ref"])
        return filtered

    def _xml(self, part: str) -> Element:
        return fromstring(self.archive.read(part))


def _runs(element: Element) -> _Runs:
    if len(element) == 1 and element[0].tag.endswith("}t"):
        return [(unescape(element[0].text or ""), None)]
    text = Text.from_tree(element)
    runs = [(text.t, None), *((run.t, run.rPr and bool(run.rPr.strike)) for run in text.r)]
    return [(unescape(piece), struck) for piece, struck in runs if piece]


def _area(span: str) -> Merge:
    left, top, right, bottom = range_boundaries(span)
    return Merge(range(top, bottom + 1), range(left - 1, right))


def _hide(sheet: Sheet, parser: _Parser, filtered: list[range]) -> None:
    def is_hidden(settings: dict[str, str], size: str) -> bool:
        return settings.get("hidden") in ("1", "true") or float(settings.get(size, 1)) == 0

    for number, settings in parser.row_dimensions.items():
        if is_hidden(settings, "ht"):
            by_filter = any(int(number) in rows for rows in filtered)
            (sheet.filtered_rows if by_filter else sheet.hidden_rows).add(int(number))
    for settings in parser.column_dimensions.values():
        if is_hidden(settings, "width"):
            last = min(int(settings["max"]), _LAST_COLUMN)
            sheet.hidden_columns.update(range(max(int(settings["min"]), 1) - 1, last))
