"""Whether a point or a comma in a number marks decimals or thousands."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from demesne.model import Refusal

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([\s'’.,])\d{3})(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_FIGURES = re.compile(r"\d[\d.,]*\d")
_OTHER = {".": ",", ",": "."}


class Notation(NamedTuple):
    """How one table writes its numbers."""

    decimal_mark: str = ""
    """Empty unless the table's own numbers prove it."""
    expects_points: bool = False

    @classmethod
    def of(cls, cells: Iterable[str], separator: str) -> "Notation":
        # A workbook's true numbers all come with points, and so prove nothing about its text.
        marks = {_decimal_mark(cell) for cell in cells} - {""} if separator else set()
        return cls(marks.pop() if len(marks) == 1 else "", separator in ("", ","))

    def plain(self, text: str, label: str, highest: int) -> str:
        """The number without its separators of thousands."""
        match = _GROUPED.fullmatch(text)
        if not match:
            return text
        mark = match[1]
        if mark not in _OTHER or (_decimal_mark(text) or self.decimal_mark) == _OTHER[mark]:
            return text.replace(mark, "")
        # No program writes the last 0 of 1.250 unasked.
        is_usual = mark == "." and self.expects_points and not text.endswith("0")
        if mark == self.decimal_mark or is_usual or highest < 1000:
            return text.replace(",", ".")
        whole, decimal = text.replace(mark, ""), text.replace(",", ".").rstrip("0").removesuffix(".")
        decimal += "" if text.endswith("0") else "0"
        raise Refusal(f'{label}: "{text}" could mean thousands or decimals. Write {whole} or {decimal}.')


def _decimal_mark(cell: str) -> str:
    """The mark of decimals that this cell proves, if any."""
    found = _FIGURES.search(cell)
    marks = re.sub(r"\d", "", found[0]) if found else ""
    if not found or not marks:
        return ""
    if grouped := _GROUPED.fullmatch(found[0]):
        return _OTHER[marks[0]] if grouped[2] or len(marks) > 1 else ""
    return marks if len(marks) == 1 else ""
