"""A text of orders: a plain file with `Regent:` headings, or players' messages.

In a plain file every line that cannot be read is a problem. In a message, greetings, signatures and
quoted replies are passed over, and each is still accounted for.
"""

import re
from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from demesne.engine import Game
from demesne.engine.naming import find
from demesne.engine.wording import write_order
from demesne.formats import eml
from demesne.formats.likely import likely_readings, sounds_like_order
from demesne.formats.messages import (
    HEADER,
    QUOTED,
    SIGNATURE,
    Line,
    Message,
    looks_like_message,
    named_in_preamble,
    split_messages,
)
from demesne.formats.order_headings import Labels, names_action, split_labels, without_bullet
from demesne.formats.order_line import Unreadable
from demesne.formats.phrasing import read_phrase
from demesne.formats.senders import author, impostor, regents_called
from demesne.formats.text import read_bytes, read_text
from demesne.model import Order, Refusal

MAX_LINES = 100_000

_HEADING = re.compile(r"regent\s*:(.*)", re.IGNORECASE)
_COMMENT = re.compile(
    "".join(
        f"(?<!{noun} )" for noun in ("unit", "units", "ship", "ships", "route", "action", "order", "round")
    )
    + r"#.*",
    re.IGNORECASE,
)
_WRAPPED_FROM = 55
"""Mail programs break lines, but none shorter than this."""


@dataclass(frozen=True)
class WrittenOrder:
    line: int
    text: str
    draft: Order | None = None
    problem: str = ""
    """Why there is no draft."""
    action: str | None = None
    """The action that it is, or seems meant to be."""
    regent: int | None = None
    passed: str = ""
    """What the line is, if it was passed over."""
    length: int = 1
    """How many lines it runs over."""
    labels: Labels | None = None
    """Those in force, if it is the wording that is unclear."""


def read_orders_file(path: Path, encoding: str | None = None) -> tuple[str, int]:
    """The text, and the number of its first line: a mail's lines count from the start of its body."""
    if path.suffix.lower() == ".eml":
        return eml.mail_text(read_bytes(path), path.name), 1 - eml.HEADER_LINES
    return read_text(path, encoding), 1


def read_orders(
    game: Game, text: str, as_messages: bool = False, first_line: int = 1
) -> Iterator[WrittenOrder]:
    """Unless `as_messages`, the text itself shows which it is."""
    texts = text.splitlines()
    if len(texts) > MAX_LINES:
        raise Refusal(f"There are more than {MAX_LINES:,} lines of orders.")
    lines = [Line(number, text.strip()) for number, text in enumerate(texts, first_line)]
    if as_messages or looks_like_message(texts):
        for message in split_messages(lines):
            yield from _Reader(game, message, strict=False).read()
    else:
        yield from _Reader(game, Message(lines=lines), strict=True).read()


def readings_of(game: Game, written: WrittenOrder) -> list[str]:
    """Texts that could take the place of an unclear line. One that holds several orders has several lines."""
    if written.regent is None or written.labels is None:
        return []
    round = f", round {written.labels.round}" if written.labels.round else ""
    try:
        return [
            "\n".join(write_order(game, written.labels.applied(game, order)) + round for order in reading)
            for reading in likely_readings(game, written.regent, split_labels(written.text)[1])
        ]
    except Refusal:
        return []


class _Reader:
    def __init__(self, game: Game, message: Message, strict: bool) -> None:
        self._game, self._message, self._strict = game, message, strict
        sender = None if strict else author(game, message)
        self._regent = sender.id if sender else None
        self._no_regent = 'Put a "Regent: name" heading above this order.'
        self._heading = Labels()
        self._bare_heading: WrittenOrder | None = None
        """One that names an action, until an order follows it."""
        self._found: list[WrittenOrder] = []

    def read(self) -> list[WrittenOrder]:
        for line in self._message.lines:
            self._take(line)
        self._close_heading()
        return self._found

    def _take(self, line: Line) -> None:
        raw = line.text if self._strict else without_bullet(line.text)
        text = without_bullet(_COMMENT.sub("", raw))
        if not line.text:
            # Whether a realm's or a lieutenant's label reaches past a gap is too doubtful to assume.
            self._heading = self._heading if self._bare_heading else Labels(self._heading.round)
        elif line.role in (QUOTED, HEADER):
            self._pass(line, line.role)
        elif not text:
            self._bare_heading = None  # Its order has been struck out on purpose.
            self._pass(line, line.role or "comment")
        elif not self._takes_regent(line, text):
            self._take_words(line, text)

    def _takes_regent(self, line: Line, text: str) -> bool:
        try:
            if heading := _HEADING.fullmatch(text):
                regent = self._game.world.regents[find(self._game.world, "regents", heading[1].strip())]
            elif not self._strict and len(named := self._named_by(text)) == 1:
                regent = self._game.world.regents[named[0]]
            else:
                return False
            self._no_regent = impostor(self._game, self._message, regent)
            chosen = None if self._no_regent else regent.id
        except Refusal as refusal:
            chosen, self._no_regent = None, f"Its heading, on line {line.number}, is unclear. {refusal}"
        self._close_heading()
        self._regent, self._heading = chosen, Labels()
        return True

    def _named_by(self, text: str) -> list[int]:
        name = named_in_preamble(text) or (text[:-1] if text.endswith(":") else "")
        return [regent.id for regent in regents_called(self._game, name)] if name else []

    def _take_words(self, line: Line, text: str) -> None:
        labels, words = split_labels(text)
        if not words:
            self._close_heading()
            self._heading = labels.under(self._heading)
            return
        written = self._written(line.number, text, labels.under(self._heading), words)
        if not written.draft and labels != Labels() and names_action(self._game, words):
            self._close_heading()
            self._heading = replace(labels.under(self._heading), action=words.rstrip(":"))
            self._bare_heading = replace(written, problem=f"No order follows this heading. {written.problem}")
        elif not written.draft and self._joins_last(line, text):
            return
        elif (
            not written.draft
            and line.role
            and not sounds_like_order(self._game, text, line.role == SIGNATURE)
        ):
            self._pass(line, line.role)
        else:
            if labels.kind is not None:
                self._close_heading()
                self._heading = Labels(self._heading.round)
            self._bare_heading = None
            self._found.append(written)

    def _written(self, number: int, text: str, labels: Labels, words: str) -> WrittenOrder:
        game, regent = self._game, self._regent
        written = WrittenOrder(number, text, regent=regent)
        if text.startswith(eml.UNREAD_ATTACHMENT):
            return replace(written, problem="Only attached text is read. Paste any orders that it holds.")
        if regent is None:
            return replace(written, problem=self._no_regent)
        try:
            draft = labels.applied(game, self._draft(regent, labels, words))
        except Unreadable as fault:
            return replace(
                written, problem=str(fault), action=fault.action.id if fault.action else None, labels=labels
            )
        except Refusal as refusal:
            return replace(written, problem=str(refusal))
        return replace(written, draft=draft, action=draft.action)

    def _draft(self, regent: int, labels: Labels, words: str) -> Order:
        try:
            return read_phrase(self._game, regent, words)
        except Unreadable as fault:
            if not labels.action or fault.action:
                raise
            # Under "Domain action - Fortify", "castle to level 5 in Alder" is enough.
            return read_phrase(self._game, regent, f"{labels.action.split()[0]} {words}")

    def _joins_last(self, line: Line, text: str) -> bool:
        """Whether the line reads as the rest of the one before, which it then becomes."""
        last = self._found[-1] if self._found and not self._strict else None
        if last is None or last.passed or last.line + last.length != line.number or line.role:
            return False
        if len(last.text) < _WRAPPED_FROM or text != line.text:
            return False
        labels, words = split_labels(whole := f"{last.text} {text}")
        joined = self._written(last.line, whole, labels.under(self._heading), words)
        if joined.draft:
            self._found[-1] = replace(joined, length=last.length + 1)
        return joined.draft is not None

    def _pass(self, line: Line, role: str) -> None:
        if not self._strict:
            self._found.append(WrittenOrder(line.number, line.text, regent=self._regent, passed=role))

    def _close_heading(self) -> None:
        if self._bare_heading:
            insort(self._found, self._bare_heading, key=lambda written: written.line)
        self._bare_heading = None
