"""A file of orders, messages or saved mail, as numbered lines of text."""

import re
from pathlib import Path
from typing import NamedTuple

from demesne.formats.mail import eml
from demesne.formats.mail.html import html_text
from demesne.formats.mail.markers import Marker
from demesne.formats.mail.messages import Line
from demesne.formats.mail.striking import without_struck
from demesne.formats.text import decode_text, read_bytes
from demesne.formats.written_order import ACCEPTED
from demesne.model import Refusal

MAX_BYTES = 30 * 1024 * 1024
MAX_LINES = 100_000

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc\x1a]")
_LONGEST_KEPT = 5000
"""Well past the longest order, so that a line that is cut is still refused as too long."""


class OrdersFile(NamedTuple):
    name: str
    text: str
    is_mail: bool = False

    @property
    def first_line(self) -> int:
        """A mail's lines count from the start of its body."""
        return 1 - eml.HEADER_LINES if self.is_mail else 1

    def among_others(self) -> str:
        """The text between markers, which keep its orders from running on under another file's regent."""
        if self.is_mail:
            return self.text
        return "\n".join([Marker.FILE.line(self.name), self.text.rstrip(), Marker.END.line("the file")])


def read_orders_file(path: Path, encoding: str | None = None) -> OrdersFile:
    content, suffix = read_bytes(path, MAX_BYTES), path.suffix.lower()
    is_mail = suffix in (".eml", ".mbox") or eml.has_mime_headers(content)
    text = eml.mail_text(content, path.name) if is_mail else decode_text(content, path.name, encoding)
    try:
        text = html_text(text) if suffix in (".html", ".htm") and not is_mail else text
        split_lines(text)
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be read. {refusal}") from refusal
    return OrdersFile(path.name, text, is_mail)


def split_lines(text: str) -> list[str]:
    lines = _LINE_BREAK.split(text, maxsplit=MAX_LINES)
    if not lines[-1]:
        lines.pop()
    if len(lines) > MAX_LINES:
        raise Refusal(f"There are more than {MAX_LINES:,} lines of orders.")
    return lines


def numbered_lines(text: str, first: int) -> list[Line]:
    given = split_lines(text)
    written = [_cut(line.removeprefix(ACCEPTED)) for line in given]
    lines = []
    for number, (whole, kept) in enumerate(zip(written, without_struck(written), strict=True), first):
        seen, struck = _INVISIBLE.sub("", kept).replace("\xa0", " ").strip(), kept != whole
        indent = whole.removesuffix(whole.lstrip())
        seen = re.sub(" {2,}", " ", seen) if struck else seen
        accepted = given[number - first].startswith(ACCEPTED)
        lines.append(Line(number, seen, whole.strip() if seen or struck else "", indent, struck, accepted))
    return lines


def _cut(line: str) -> str:
    return line if len(line) <= _LONGEST_KEPT else line[:_LONGEST_KEPT] + "…"
