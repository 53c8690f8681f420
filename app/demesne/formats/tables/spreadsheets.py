"""The sheets of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from demesne.formats.text import MAX_FILE_BYTES
from demesne.model import Refusal

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_CELLS = 10_000_000

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_EXCEL_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,9})(\d{1,12})"[^<>/]*>')
_OPEN_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)")
_REPEATED = re.compile(rb'-repeated="(\d{1,12})"')

Rows = Iterator[list[str]]


def is_spreadsheet(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(name: str, content: bytes) -> list[tuple[str, Rows]]:
    """Each sheet's name and rows. A formula gives the value that it last showed."""
    from python_calamine import CalamineWorkbook

    try:
        if content.startswith(_ZIP):
            _check_size(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return [(sheet, _rows(book.get_sheet_by_name(sheet))) for sheet in book.sheet_names]
    except (Refusal, KeyboardInterrupt):
        raise
    # A damaged archive raises errors of many kinds, and a panic in calamine is not even an Exception.
    except BaseException as error:
        raise Refusal(f"{name} is damaged, has a password, or is not a workbook ({error}).") from error


def _rows(sheet: "CalamineSheet") -> Rows:
    rows = sheet.to_python(skip_empty_area=False)
    # A name merged down over several rows belongs to each of them.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = rows[top][left]
    return ([_text(cell) for cell in row] for row in rows)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").removesuffix(".")
    return str(cell)


def _check_size(name: str, content: bytes) -> None:
    """Calamine sets aside memory for every cell up to the farthest, so a small file can exhaust it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise Refusal(f"{name} unpacks to more than the limit of {MAX_FILE_BYTES >> 20} MB.")
        cells = 0
        for part in archive.namelist():
            if part == "content.xml":
                cells += _open_document_cells(archive.read(part))
            elif "worksheets/" in part:
                cells += _excel_cells(archive.read(part))
    if cells > MAX_CELLS:
        raise Refusal(
            f"{name} spans more than the limit of {MAX_CELLS:,} cells. Is there a value far from the tables?"
        )


def _excel_cells(xml: bytes) -> int:
    columns, height = {b"A"}, 0
    for cell in _EXCEL_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(columns, key=lambda letters: (len(letters), letters)):
        width = width * 26 + letter - ord("A") + 1
    return width * height


def _open_document_cells(xml: bytes) -> int:
    earlier = row = column = height = width = 0
    for tag in _OPEN_TAG.finditer(xml):
        times = int(repeated[1]) if (repeated := _REPEATED.search(tag[2])) else 1
        if tag[1] == b"-row":
            row, column = row + times, 0
        elif tag[1] == b"-cell":
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width = row, max(width, column)
        else:
            earlier += height * width
            row = height = width = 0
    return earlier + height * width
