"""A text of orders: a plain file with `Regent:` headings, or players' messages.

In a plain file every line that cannot be read is a problem. In a message, greetings, signatures and
quoted replies are passed over, and each is still accounted for.
"""

import re
from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import PurePath

from demesne.engine import Game
from demesne.engine.action import Action
from demesne.engine.execution import mustered
from demesne.engine.naming import find
from demesne.engine.wording import write_order
from demesne.formats.held_orders import with_doubts_held
from demesne.formats.mail import courtesies, long_letters, senders, wrapping
from demesne.formats.mail.markers import Marker
from demesne.formats.mail.messages import (
    COURTESY,
    HEADER,
    QUOTED,
    SIGNATURE,
    Line,
    Message,
    looks_like_message,
    split_messages,
)
from demesne.formats.order_files import numbered_lines
from demesne.formats.order_headings import (
    Heading,
    Labels,
    named_in_heading,
    names_action,
    regent_heading,
    split_labels,
    undecorated,
    without_bullet,
)
from demesne.formats.order_line import known_to, read_line
from demesne.formats.order_tables import TableRow, read_columns, read_row
from demesne.formats.reading.mentions import mentions, regent_called
from demesne.formats.reading.unreadable import Orders, Unreadable
from demesne.formats.readings import likely_readings, sounds_like_order
from demesne.formats.written_order import COMMENT, LETTER, QUEUED, STRUCK, WrittenOrder
from demesne.model import Order, Refusal, Regent
from demesne.model.names import fold

_COMMENT = re.compile(
    "".join(
        f"(?<!{noun} )" for noun in ("unit", "units", "ship", "ships", "route", "action", "order", "round")
    )
    + r"#(?!\d+\W* \w).*",
    re.IGNORECASE,
)
"""A number in the midst of words, as in a letter's "#1 on my list", opens no comment."""
_POSTSCRIPT = re.compile(r"p\.? ?(?:p\.? ?)?s\b", re.IGNORECASE)
_SAYS_ORDERS = re.compile(r"\borders\b", re.IGNORECASE)
_NOT_READ = {Marker.PICTURE: "picture", Marker.SIGNATURE: SIGNATURE, Marker.HIDDEN: "hidden line"}


def read_orders(
    game: Game, text: str, as_messages: bool = False, first_line: int = 1
) -> Iterator[WrittenOrder]:
    """Unless `as_messages`, the text itself shows which it is."""
    lines = numbered_lines(text, first_line)
    if as_messages or looks_like_message(lines):
        for message in split_messages(lines, lambda sender: bool(senders.regents_of(game, sender))):
            yield from _read(game, message, strict=False)
    else:
        yield from _read(game, Message(lines=lines), strict=True)


def _read(game: Game, message: Message, strict: bool) -> list[WrittenOrder]:
    """A line may use a name that an earlier one gives, so those are given for the moment."""
    with game.world.trial():
        return [one for line in _Reader(game, message, strict).read() for one in line.each()]


def readings_of(game: Game, written: WrittenOrder) -> list[str]:
    """Texts that could take the place of an unclear line. One that holds several orders has several lines."""
    if written.regent is None or written.labels is None or written.draft:
        return []
    try:
        return [
            "\n".join(write_with_round(game, written.labels.applied(game, order)) for order in reading)
            for reading in likely_readings(game, written.regent, split_labels(written.text)[1])
        ]
    except Refusal:
        return []


def write_with_round(game: Game, draft: Order) -> str:
    return write_order(game, draft) + (f", round {draft.round}" if draft.round else "")


class _Reader:
    def __init__(self, game: Game, message: Message, strict: bool) -> None:
        self._game, self._message, self._strict = game, message, strict
        self._speaker = senders.Speaker(game, message, by_heading_only=strict)
        self._closing = None if strict else senders.closing_name(game, message)
        self._heading = Heading(message.lines)
        self._bare_heading: WrittenOrder | None = None
        """One that names an action, until an order follows it."""
        self._columns: list[str] = []
        self._signature_lines: int | None = None
        """How many have been passed over since the "--" that opens a mail program's signature."""
        self._above: Line | None = None
        self._found: list[WrittenOrder] = []
        self._fresh_starts: set[int] = set()
        self._regent_called = cache(partial(regent_called, game))
        self._view_of = lru_cache(maxsize=1)(partial(known_to, game))

    def read(self) -> list[WrittenOrder]:
        lines, resume = self._message.lines, 0
        for at, line in enumerate(lines):
            marker, about = line.marker
            if at < resume:
                pass
            elif marker:
                self._take_marker(line, marker, about)
            elif not line.written:
                self._heading.note_blank_line()
            elif line.role in (QUOTED, HEADER):
                self._pass(line, line.role)
            elif length := self._takes_letter(lines[at : at + long_letters.MOST_LINES]):
                resume = at + length
            elif not self._continues(line) and not self._takes_table(line):
                self._take(line, line.text)
            self._above = line
        self._close_heading()
        accepted = {line.number for line in lines if line.accepted}
        # What is left of a message after some of it was queued is not that message over again.
        resumed = any(line.text.startswith(QUEUED) for line in lines)
        mail = (
            self._message.mail and replace(self._message.mail, resumed=True)
            if resumed
            else self._message.mail
        )
        found = [replace(one, mail=mail, accepted=one.line in accepted) for one in self._found]
        return with_doubts_held(self._game, found, lines, self._fresh_starts)

    def _take_marker(self, line: Line, marker: Marker, about: str) -> None:
        if marker == Marker.UNREAD:
            problem = "Only attached text and mail are read. Paste any orders that it holds."
            self._found.append(self._line(line.number, f"{marker}: {about}", problem=problem))
        elif marker in _NOT_READ:
            self._found.append(self._line(line.number, about, passed=_NOT_READ[marker]))
        elif marker == Marker.ACCEPTED:
            self._speaker.accept(about, line.number)
        elif marker != Marker.END:
            if marker == Marker.ATTACHED_TEXT:
                self._speaker.open_attachment(PurePath(about).stem)
                self._start_afresh(line)
            self._pass(line, HEADER)

    def _takes_letter(self, lines: Sequence[Line]) -> int:
        """How many lines the letter has that starts here, if several."""
        quoted = long_letters.quoted_length(lines)
        length = quoted or long_letters.signed_length(lines, self._is_own_name)
        is_bounded = bool(quoted) or (bool(length) and all(line.text for line in lines[:length]))
        length = length or long_letters.paragraph_length(lines)
        if length < 2 or self._alone(lines[0], f"{lines[0].text} words") != LETTER:
            return 0
        if not is_bounded and any(self._alone(line, line.text) for line in lines[1:length] if line.text):
            return 0
        self._take(lines[0], long_letters.as_one_line(lines[:length]))
        self._found[-1] = replace(self._found[-1], length=length)
        return length

    def _is_own_name(self, text: str) -> bool:
        return bool(self._speaker.regent) and self._regent_called(text) == self._speaker.regent

    def _alone(self, line: Line, text: str) -> str | None:
        """The action that the text orders by itself."""
        labels, words = split_labels(without_bullet(text))
        draft = self._written(line.number, text, labels, words).draft
        return draft.action if draft else None

    def _takes_table(self, line: Line) -> bool:
        cells = line.indent.strip(" ") + line.text  # A tab at the start is an empty cell.
        if columns := read_columns(cells):
            self._columns = columns
            self._pass(line, HEADER)
            return True
        if (row := read_row(cells, self._columns)) is None:
            self._columns = self._columns if self._above and self._above.written else []
            return False
        if row.regent and not line.text.startswith("#"):
            self._speaker.name(row.regent, line.number)
        self._take(line, line.text if line.text.startswith("#") else self._with_agent(row))
        return True

    def _with_agent(self, row: TableRow) -> str:
        if not row.text or row.agent.casefold() in ("", "me", "myself", "self", "regent"):
            return row.text
        if self._speaker.regent in [regent.id for regent in senders.regents_called(self._game, row.agent)]:
            return row.text
        return f"{row.text}, by {row.agent}"

    def _take(self, line: Line, said: str) -> None:
        if self._takes_heading(line, said):
            return
        text = without_bullet(_COMMENT.sub("", said if self._strict else without_bullet(said)))
        labels, words = split_labels(text)
        if re.search(r"\w", words) or (text and not line.struck):
            self._heading.reach(line)
            self._take_words(line, text, labels, words)
        elif line.role and not line.struck:
            self._pass(line, line.role)
        else:
            # An order that has been left out on purpose still uses up the label above it.
            self._heading.reach(line)
            self._bare_heading = None
            if line.text.startswith(QUEUED):
                labels = split_labels(line.text.removeprefix(QUEUED))[0]
            if labels.kind is not None:
                self._heading.end()
            self._pass(line, STRUCK if line.struck else COMMENT)

    def _takes_heading(self, line: Line, said: str) -> bool:
        if not self._strict:
            said = re.sub(r"^#{2,6} ", "", said)
        text = undecorated(without_bullet(_COMMENT.sub("", said)))
        labels, words = split_labels(text)
        if line == self._closing:
            self._pass(line, SIGNATURE)
        elif (name := regent_heading(text)) is not None:
            self._speaker.name(name, line.number)
            self._start_afresh(line)
        elif text and not words and not line.ends_struck:
            self._open_heading(labels, line)
        elif line.role == SIGNATURE and not text.endswith(":"):
            return False
        elif self._is_lieutenant(name := named_in_heading(text)):
            self._open_heading(Labels(kind="lieutenant", agent=name), line)
        elif (name != text or not self._strict) and (named := self._regents(name)):
            self._speaker.choose(named)
            self._start_afresh(line)
        elif _SAYS_ORDERS.search(text) and self._speaker.follow(name, line.number):
            self._start_afresh(line)
        else:
            return False
        return True

    def _regents(self, name: str) -> list[Regent]:
        return senders.regents_called(self._game, name) if name else []

    def _is_lieutenant(self, name: str) -> bool:
        world, regent = self._game.world, self._speaker.regent
        if not name or regent in [one.id for one in self._regents(name)]:
            return False
        with suppress(Refusal):
            return world.characters[find(world, "characters", name, regent)].regent == regent
        return False

    def _take_words(self, line: Line, text: str, labels: Labels, words: str) -> None:
        written = self._written(line.number, text, labels.under(self._heading.labels), words)
        if not written.draft and labels != Labels() and names_action(self._game, words):
            self._open_heading(replace(labels, action=words.rstrip(":")), line)
            self._bare_heading = replace(written, problem=f"No order follows this heading. {written.problem}")
        elif (
            not written.draft
            and line.role
            and not sounds_like_order(self._game, text, line.role == SIGNATURE)
        ):
            self._pass(line, line.role)
        elif not written.draft and self._is_small_talk(text):
            self._pass(line, COURTESY)
        else:
            if written.draft and (doubt := self._doubt(line, labels, written.draft)):
                written = replace(written, draft=None, problem=doubt)
            if labels.kind is not None:
                self._close_heading()
                self._heading.end()
            self._bare_heading = None
            self._found.append(written)
            for draft in (written.draft, *written.more) if written.draft else ():
                if self._game.actions.get(draft.action, Action).gives_a_name:
                    named = self._game.world.put(mustered(self._game, draft))
                    self._game.action_of(named).on_queued(self._game, named)
                    self._view_of.cache_clear()

    def _is_small_talk(self, text: str) -> bool:
        if self._strict or not (regent := self._speaker.regent) or not courtesies.SMALL_TALK.fullmatch(text):
            return False
        return not (
            sounds_like_order(self._game, text, False) or mentions(self._view_of(regent), regent, text)
        )

    def _doubt(self, line: Line, labels: Labels, draft: Order) -> str:
        """Why a line that reads as an order may not be meant as this one."""
        if self._signature_lines and line.role == SIGNATURE and not _POSTSCRIPT.match(line.text):
            return 'This stands in the signature. If it is an order, put "P.S." before it.'
        if self._above and self._above.role == QUOTED and wrapping.runs_on(self._above.text, line.text):
            return "This may be the end of the quoted line above. If not, put a blank line between them."
        by_label = draft.agent and fold(self._game.world.characters[draft.agent].name) not in fold(line.text)
        if by_label and self._heading.in_doubt and labels == Labels():
            return 'The label above may not reach this far. Put the lieutenant\'s, or "Action:", before it.'
        return ""

    def _line(self, number: int, text: str, problem: str = "", passed: str = "") -> WrittenOrder:
        return WrittenOrder(number, text, problem=problem, regent=self._speaker.regent, passed=passed)

    def _written(self, number: int, text: str, labels: Labels, words: str) -> WrittenOrder:
        written = self._line(number, text)
        if written.regent is None:
            return replace(written, problem=self._speaker.problem)
        try:
            draft, *more = (
                labels.applied(self._game, one) for one in self._drafts(written.regent, labels, words)
            )
        except Unreadable as fault:
            return replace(
                written, problem=str(fault), action=fault.action.id if fault.action else None, labels=labels
            )
        except Refusal as refusal:
            return replace(written, problem=str(refusal))
        return replace(written, draft=draft, more=tuple(more), action=draft.action, labels=labels)

    def _drafts(self, regent: int, labels: Labels, words: str) -> Orders:
        try:
            return read_line(self._view_of(regent), regent, words)
        except Unreadable as fault:
            if not labels.action:
                raise
            # Under "Domain action - Fortify", "castle to level 5 in Alder" is enough.
            try:
                return read_line(self._view_of(regent), regent, f"{labels.action.split()[0]} {words}")
            except Unreadable as other:
                raise (fault if fault.action else other) from None

    def _continues(self, line: Line) -> bool:
        """Whether the line is the rest of the one above, which it then becomes."""
        last, above = self._found[-1] if self._found and not self._strict else None, self._above
        if not last or not above or last.line + last.length != line.number or above.role in (QUOTED, HEADER):
            return False
        if last.passed not in ("", SIGNATURE) or (line.role and line.role != above.role):
            return False
        if not wrapping.may_run_on(above.text, line.text) or without_bullet(line.text) != line.text:
            return False
        labels, words = split_labels(whole := f"{last.text} {line.text}")
        joined = self._written(last.line, whole, labels.under(self._heading.labels), words)
        alone = self._written(line.number, line.text, self._heading.labels, line.text)
        if alone.draft:
            # Whatever it says alone, "rule law in Alder" is no order after "I will not".
            joins = not last.draft and wrapping.runs_on(above.text, line.text)
        else:
            joins = bool(joined.draft) or (not last.passed and wrapping.runs_on(above.text, line.text))
        if joins:
            self._found[-1] = replace(joined, length=last.length + 1)
        return joins

    def _pass(self, line: Line, role: str) -> None:
        if role == SIGNATURE and (self._signature_lines is not None or line.text == "--"):
            self._signature_lines = 0 if self._signature_lines is None else self._signature_lines + 1
        if not self._strict or role == STRUCK:
            self._found.append(self._line(line.number, line.written, passed=role))

    def _open_heading(self, labels: Labels, line: Line) -> None:
        self._close_heading()
        self._heading.open(labels, line)

    def _start_afresh(self, line: Line) -> None:
        self._fresh_starts.add(line.number)
        self._close_heading()
        self._heading.end(round_too=True)
        self._signature_lines = None

    def _close_heading(self) -> None:
        if self._bare_heading:
            insort(self._found, self._bare_heading, key=lambda written: written.line)
        self._bare_heading = None
