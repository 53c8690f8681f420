"""Telling which kind of workbook a file is, and reading its sheets."""

import io
from collections.abc import Iterator
from zipfile import ZipFile

from demesne.formats.tables.open_document import read_open_document
from demesne.formats.tables.sheets import MAX_CELLS, Sheet, TooLarge
from demesne.formats.text import MAX_FILE_BYTES
from demesne.model import Refusal

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_spreadsheet(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(name: str, content: bytes) -> list[Sheet]:
    sheets, cells = [], 0
    try:
        for sheet in _sheets(content):
            sheets.append(sheet)
            if (cells := cells + sheet.height * sheet.width) > MAX_CELLS:
                raise TooLarge
        if not sheets:
            raise ValueError("it has no sheets")
    except Refusal as refusal:
        raise Refusal(f"{name} {refusal}") from refusal
    # A damaged archive raises errors of many kinds.
    except Exception as error:
        raise Refusal(
            f"{name} is damaged, has a password, or is not a workbook ({error}). "
            "If a spreadsheet opens it, save it from there as an ordinary .xlsx or .ods."
        ) from error
    return sheets


def _sheets(content: bytes) -> Iterator[Sheet]:
    # The libraries take a while to load, and most commands need neither.
    if content.startswith(_OLD_EXCEL):
        from demesne.formats.tables.old_excel import read_old_excel

        yield from read_old_excel(content)
        return
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise Refusal(f"unpacks to more than the limit of {MAX_FILE_BYTES >> 20} MB.")
        if "content.xml" in archive.namelist():
            yield from read_open_document(archive)
        else:
            from demesne.formats.tables.excel import read_excel

            yield from read_excel(content)
