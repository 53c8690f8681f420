"""The sheets of an .ods workbook."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from demesne.formats.tables.sheets import ERROR, At, Look, Merge, Sheet

_OFFICE, _STYLE, _TABLE, _TEXT, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "drawing")
)
_STRIKE = f"{_STYLE}text-line-through"
_CONTENT = {f"{_OFFICE}value-type", f"{_TABLE}formula"}
_LAST_COLUMN = 16_384
_LONGEST_GAP = 100
_BREAKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_open_document(archive: ZipFile) -> Iterator[Sheet]:
    reader = _Reader()
    for part in ("styles.xml", "content.xml"):
        if part in archive.namelist():
            with archive.open(part) as source:
                for _, element in iterparse(source):
                    if sheet := reader.take(element):
                        yield sheet


class _Reader:
    """Takes each element as it ends. Styles come before the sheets, and columns before the rows."""

    def __init__(self) -> None:
        self._struck: dict[str | None, bool] = {}
        self._hidden_styles: set[str | None] = set()
        self._begin_sheet()

    def _begin_sheet(self) -> None:
        self._sheet, self._row = Sheet(""), 1
        self._column_styles: dict[int, str | None] = {}

    def take(self, element: Element) -> Sheet | None:
        sheet, tag = self._sheet, element.tag
        if tag == f"{_TABLE}table-row":
            self._take_row(element)
            element.clear()
        elif tag == f"{_TABLE}table-column":
            first = len(self._column_styles)
            columns = range(first, min(first + _count(element, "columns-repeated"), _LAST_COLUMN))
            self._column_styles |= dict.fromkeys(columns, element.get(f"{_TABLE}default-cell-style-name"))
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                sheet.hidden_columns.update(columns)
        elif tag == f"{_STYLE}style":
            self._take_style(element)
        elif tag in (f"{_DRAW}frame", f"{_DRAW}custom-shape"):
            sheet.has_drawings = True
        elif tag == f"{_TABLE}table":
            sheet.name = element.get(f"{_TABLE}name", "")
            sheet.hidden = element.get(f"{_TABLE}style-name") in self._hidden_styles
            rules = element.iterfind(".//{*}conditional-format/{*}condition")
            sheet.strikes_by_rule = any(self._struck.get(name) for r in rules for name in r.attrib.values())
            self._begin_sheet()
            return sheet
        return None

    def _take_style(self, style: Element) -> None:
        name, struck = (
            style.get(f"{_STYLE}name", ""),
            self._struck.get(style.get(f"{_STYLE}parent-style-name")),
        )
        for settings in style:
            if line := settings.get(f"{_STRIKE}-style") or settings.get(f"{_STRIKE}-type"):
                struck = line != "none"
            if settings.get(f"{_TABLE}display") == "false":
                self._hidden_styles.add(name)
        if struck is not None:
            self._struck[name] = self._struck[style.get(f"{_STYLE}display-name", name)] = struck

    def _take_row(self, row: Element) -> None:
        sheet, top, left, filled = self._sheet, self._row, 0, []
        rows = range(top, top + _count(row, "rows-repeated"))
        for cell in row:
            columns = range(left, left + _count(cell, "columns-repeated"))
            if cell.tag == f"{_TABLE}table-cell":
                self._take_merge_and_comment((top, left), cell)
                if cell.findall(f"{_TEXT}p") or cell.attrib.keys() & _CONTENT:
                    # Before any is written out, since a few repeats can stand for millions of cells.
                    sheet.reach((rows[-1], columns[-1]))
                    filled += [(column, cell) for column in columns]
            left = columns.stop
        for column, cell in filled:
            default = row.get(f"{_TABLE}default-cell-style-name") or self._column_styles.get(column)
            for number in rows:
                self._put((number, column), cell, self._struck.get(cell.get(f"{_TABLE}style-name", default)))
        if filled and (visibility := row.get(f"{_TABLE}visibility", "visible")) != "visible":
            (sheet.filtered_rows if visibility == "filter" else sheet.hidden_rows).update(rows)
        self._row = rows.stop

    def _take_merge_and_comment(self, at: At, cell: Element) -> None:
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if down * across > 1:
            self._sheet.merges.append(Merge(range(at[0], at[0] + down), range(at[1], at[1] + across)))
        if (comment := cell.find(f"{_OFFICE}annotation")) is not None:
            self._sheet.comments[at] = "".join(text for text, _ in self._paragraphs(comment, False))

    def _put(self, at: At, cell: Element, struck: bool | None) -> None:
        sheet, kind, runs = (
            self._sheet,
            cell.get(f"{_OFFICE}value-type"),
            self._paragraphs(cell, bool(struck)),
        )
        shown, is_formula = "".join(text for text, _ in runs), f"{_TABLE}formula" in cell.attrib
        if any(is_struck for _, is_struck in runs):
            sheet.put_runs(at, runs)
        elif is_formula and ERROR.fullmatch(shown):
            sheet.put(at, shown, Look.ERROR)
        elif is_formula and not kind and cell.find(f"{_TEXT}p") is None:
            sheet.put(at, "=…", Look.UNCALCULATED)
        elif kind in ("float", "percentage", "currency") and not re.fullmatch(r"0\d+(\.\d+)?", shown):
            value = float(cell.attrib[f"{_OFFICE}value"])
            is_invisible = value and not shown and cell.find(f"{_TEXT}p") is not None
            code = ";;;" if is_invisible else _format_of(value, shown, kind == "percentage")
            sheet.put_value(at, value, code, bool(struck))
        elif kind == "boolean":
            sheet.put_value(at, cell.get(f"{_OFFICE}boolean-value") == "true", struck=bool(struck))
        else:
            sheet.put(at, shown or cell.get(f"{_OFFICE}{kind}-value", ""))

    def _paragraphs(self, parent: Element, struck: bool) -> list[tuple[str, bool]]:
        paragraphs = parent.iterfind(f"{_TEXT}p")
        return [run for text in paragraphs for run in (("\n", False), *self._runs(text, struck))][1:]

    def _runs(self, element: Element, struck: bool) -> Iterator[tuple[str, bool]]:
        struck = self._struck.get(element.get(f"{_TEXT}style-name"), struck)
        if element.tag in _BREAKS:
            yield _BREAKS[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), _LONGEST_GAP), struck
        yield element.text or "", struck
        for child in element:
            yield from self._runs(child, struck)
            yield child.tail or "", struck


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _format_of(value: float, shown: str, is_percentage: bool) -> str:
    """As much of Excel's code for the number format as matters, judged from the text beside the value."""
    whole = re.sub(r"[.,]0{1,2}(?!\d)|\D", "", shown)
    looks_whole = whole and abs(float(whole) - abs(value) * (100 if is_percentage else 1)) <= 0.5
    return ("0" if looks_whole else "General") + "%" * is_percentage
