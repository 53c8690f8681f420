"""The sheets of Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator

from demesne.model import Refusal

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_spreadsheet(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(name: str, content: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name and rows. A formula gives the value that it last showed."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in book.sheet_names:
            rows = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
            yield sheet, ([_text(cell) for cell in row] for row in rows)
    except CalamineError as error:
        raise Refusal(f"{name} cannot be read as a workbook: {error}.") from error


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").removesuffix(".")
    return str(cell)
