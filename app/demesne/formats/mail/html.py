"""HTML as the lines that a mail program shows, written as plain mail and chat would write them.

Quoted lines start with "> ", struck words lie between "~~", and a table's row is "| one | two |".
"""

import re
from itertools import groupby

import tinyhtml5
from cssselect2 import ElementWrapper

from demesne.formats.mail.markers import Marker, disarmed
from demesne.formats.mail.quoting import opens_quotation
from demesne.formats.mail.styles import Element, Look, Styles, has_margin, is_quotation
from demesne.formats.order_tables import read_columns
from demesne.model import Refusal

MAX_TAGS = 50_000

_NOT_TEXT = {"head", "style", "script", "title", "template"}
_BULLET = "• "
_INDENT = "  "


def html_text(html: str) -> str:
    """Hidden text follows the rest, in markers."""
    if html.count("<") > MAX_TAGS:
        raise Refusal(f"The HTML has more than the limit of {MAX_TAGS:,} tags.")
    root = ElementWrapper.from_html_root(tinyhtml5.parse(html, namespace_html_elements=False))
    page = _Page(Styles(root), [])
    try:
        page.add(root, Look())
    except RecursionError as error:
        raise Refusal("The HTML is nested too deeply.") from error
    hidden = [Marker.HIDDEN.line(text) for text in page.hidden]
    return "\n".join([disarmed("\n".join(page.finished())), *hidden])


class _Page:
    def __init__(self, styles: Styles, hidden: list[str]) -> None:
        self._styles, self.hidden = styles, hidden
        self._lines: list[str] = []
        self._runs: list[tuple[bool, str]] = []
        """The line so far: whether each piece is struck, and its text."""
        self._bullet = ""
        self._margin = False
        self._in_reply = False
        self._columns: list[str] = []
        self._spanning: dict[int, tuple[int, list[str]]] = {}
        """By column, cells that reach down into later rows: into how many, and their lines."""

    def finished(self) -> list[str]:
        self._end_line()
        return self._lines

    def add(self, element: Element, outer: Look) -> None:
        tag, style = element.local_name, self._styles.of(element)
        look = outer.within(style)
        if tag in _NOT_TEXT:
            return
        if look.removed:
            self._hide(" ".join(element.etree_element.itertext()))
        elif tag == "br":
            self._end_line(even_if_empty=True)
        elif style.get("mso-list") == "ignore":
            # Word writes out its bullets, as letters of a symbol font, and has no lists to nest.
            styles = (above.etree_element.get("style", "") for above in element.ancestors)
            level = re.search(r"mso-list: ?\w+ level(\d)", " ".join(styles))
            self._bullet = _INDENT * int(level[1] if level else 1) + _BULLET
        elif style.get("display", "inline").startswith(("inline", "contents")):
            self._add_children(element, look)
        else:
            self._end_block(has_margin(style, "top"))
            self._add_block(element, look, is_quotation(element, style, self._in_reply))
            self._end_block(has_margin(style, "bottom"))

    def _add_block(self, element: Element, look: Look, quoted: bool) -> None:
        if quoted:
            self._add_lines([f"> {line}" for line in self._apart(element, look)])
        elif element.local_name == "tr":
            cells = self._cells(element, look)
            self._columns = read_columns("|".join(map(" ".join, [[], *cells, []]))) or self._columns
            self._add_lines(_row(cells, self._columns))
        elif element.local_name in ("ol", "ul"):
            self._add_lines([line and _INDENT + line for line in self._apart(element, look)])
        elif element.local_name == "table":
            self._add_lines(self._apart(element, look))
        elif element.local_name == "li":
            self._bullet = _BULLET
            self._add_children(element, look)
            self._end_line()
            self._bullet = ""
        else:
            self._add_children(element, look)

    def _add_children(self, element: Element, look: Look) -> None:
        children = element.iter_children()
        self._add_text(element.etree_element.text, look)
        for node in element.etree_element:
            if isinstance(node.tag, str):  # The rest are comments.
                self.add(next(children), look)
            self._add_text(node.tail, look)

    def _add_text(self, text: str | None, look: Look) -> None:
        if text and look.hidden and text.strip():
            self._hide(text)
        elif text:
            first, *rest = text.split("\n") if look.keeps_lines else [text]
            self._runs.append((look.struck, first))
            for line in rest:
                self._end_line(even_if_empty=True)
                self._runs.append((look.struck, line))

    def _hide(self, text: str) -> None:
        self.hidden += [text] if re.search(r"\w", text) else []

    def _apart(self, element: Element, look: Look) -> list[str]:
        page = _Page(self._styles, self.hidden)
        page._in_reply = self._in_reply
        page._add_children(element, look)
        return page.finished()

    def _cells(self, row: Element, look: Look) -> list[list[str]]:
        cells = {column: lines for column, (_, lines) in self._spanning.items()}
        self._spanning = {at: (rows - 1, lines) for at, (rows, lines) in self._spanning.items() if rows > 1}
        column = 0
        for cell in row.iter_children():
            while column in cells:
                column += 1
            cells[column] = self._apart(cell, look.within(self._styles.of(cell)))
            if (rows := cell.etree_element.get("rowspan", "")).isdecimal() and int(rows) > 1:
                self._spanning[column] = int(rows) - 1, cells[column]
        return [cells[column] for column in sorted(cells)]

    def _end_block(self, margin: bool) -> None:
        self._end_line()
        self._margin |= margin

    def _end_line(self, even_if_empty: bool = False) -> None:
        pieces = [
            (_struck if struck else str)("".join(text for _, text in runs))
            for struck, runs in groupby(self._runs, key=lambda run: run[0])
        ]
        written, self._runs = "".join(pieces), []
        if text := " ".join(written.split()):
            self._add_lines([self._bullet + text])
            self._bullet = ""
            self._in_reply = self._in_reply or opens_quotation(text[:250])
        elif even_if_empty or "\xa0" in written:
            self._add_lines([""])

    def _add_lines(self, lines: list[str]) -> None:
        if lines:
            self._lines += [""] * (self._margin and bool(self._lines)) + lines
            self._margin = False


def _struck(text: str) -> str:
    words = text.replace("~", "").strip()
    return f"{' ' * text[:1].isspace()}~~{words}~~{' ' * text[-1:].isspace()}" if words else text


def _row(cells: list[list[str]], columns: list[str]) -> list[str]:
    """A cell of several orders gives a row for each. A table that only lays out the page gives its lines."""
    filled = [[line.strip() for line in cell if line] for cell in cells]
    nested = any(line.startswith(("|", ">")) for cell in filled for line in cell)
    if len(cells) < 2 or nested or (not columns and sum(map(bool, filled)) < 2):
        return [line for cell in cells for line in cell]
    at = min(columns.index("order") if columns else len(cells), len(cells) - 1)
    whole = ["; ".join(cell) for cell in filled]
    rows = ([*whole[:at], order.removeprefix(_BULLET), *whole[at + 1 :]] for order in filled[at] or [""])
    return [f"| {' | '.join(cell.replace('|', '/') for cell in row)} |" for row in rows]
