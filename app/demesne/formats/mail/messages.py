"""Mail and chat as text: where each message starts, who sent it, and which lines are not its business."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from demesne.formats.mail import courtesies, quoting
from demesne.formats.mail.markers import THE_MAIL, Marker, fingerprint, read_marker
from demesne.formats.mail.quoting import Headers

QUOTED = "quoted"
HEADER = "header"
COURTESY = "greeting"
DIVIDER = "divider"
LEAD_IN = "lead-in"
SIGNATURE = "signature"

_CHAT_SENDER = re.compile(
    r"(.{1,60}?) [—–-] (?:today at |yesterday at |[\d/.-]{6,10},? )?\d{1,2}:\d\d(?: [ap]m)?", re.IGNORECASE
)
_REGENT = re.compile(r"\W*regent\W*:", re.IGNORECASE)
_FORUM_QUOTE = re.compile(r"\[(/?)quote\b", re.IGNORECASE)
_LONGEST_COURTESY = 250
_SIGNATURE_LINES = 6
_LINES_AHEAD = 16


class Line(NamedTuple):
    number: int
    text: str
    """Without what is struck out."""
    written: str
    indent: str = ""
    struck: bool = False
    """Whether any of it is struck out."""
    accepted: bool = False
    role: str = ""
    """What it seems to be, if not the message's business."""

    @property
    def ends_struck(self) -> bool:
        return self.struck and not self.written.endswith(self.text[-1:])

    @property
    def marker(self) -> tuple[Marker | None, str]:
        return read_marker(self.written)


@dataclass(frozen=True, eq=False)
class Mail:
    """One copy of a mail. Another copy has the same fingerprint."""

    fingerprint: str
    resumed: bool = False
    """The GM has queued some of this copy, and is going on with the rest."""


@dataclass
class Message:
    sender: str = ""
    subject: str = ""
    carriers: tuple[str, ...] = ()
    """The senders of the messages that it stands inside, who could have written it themselves."""
    file: str = ""
    lines: list[Line] = field(default_factory=list)
    mail: Mail | None = None


def looks_like_message(lines: Sequence[Line]) -> bool:
    """A plain orders file starts with a `Regent:` heading, and has no mail headers or quoted replies."""
    said = [line.text[:_LONGEST_COURTESY] for line in lines if line.text and not line.text.startswith("#")]
    for at, text in enumerate(said):
        ahead = said[at : at + _LINES_AHEAD]
        headers = quoting.read_headers(ahead)
        if headers and (at == 0 or headers.sender is not None):
            return True
        if quoting.attribution_length(ahead) or quoting.opens_original(text) or read_marker(text)[0]:
            return True
    openings = (courtesies.GREETING, courtesies.PREAMBLE, _CHAT_SENDER)
    return bool(said) and (said[0].startswith(">") or any(opening.fullmatch(said[0]) for opening in openings))


def split_messages(lines: Sequence[Line], is_player: Callable[[str], bool]) -> list[Message]:
    messages = [message for message in _Splitter(lines, is_player).split() if message.lines]
    for message in messages:
        said = (line.text for line in message.lines if line.role != QUOTED and not line.marker[0])
        message.mail = message.mail or Mail(fingerprint(message.sender, *said))
    return messages


class _Splitter:
    def __init__(self, lines: Sequence[Line], is_player: Callable[[str], bool]) -> None:
        self._lines, self._at, self._is_player = list(lines), 0, is_player
        self._messages: list[Message] = []
        self._saved: list[tuple[str, ...]] = []
        """For each saved mail that is open at this line, the senders of it and of those around it."""
        self._openings: list[int] = []
        """For each of those, the index of its first message."""
        self._resuming: dict[int, Message] = {}
        """Whose words go on at a line, after a mail that they forwarded behind ">" marks."""
        self._start(Message())

    def split(self) -> list[Message]:
        while self._at < len(self._lines):
            if resumed := self._resuming.pop(self._at, None):
                self._start(replace(resumed, lines=[]))
                self._forward_due = False
            line = self._lines[self._at]
            if line.marker[0]:
                self._take_marker(*line.marker)
            elif line.text:
                self._take_text(line.text[:_LONGEST_COURTESY])
            else:
                self._take(QUOTED if self._in_quotation and line.written else "")
        return self._messages

    def _start(self, message: Message) -> None:
        self._messages.append(message)
        self._message, self._forward_due = message, quoting.is_forward(message.subject)
        self._start_part()

    def _start_part(self) -> None:
        self._begun = False
        self._in_quotation = False
        """Of a kind that has no ">" marks, and so runs to the next message."""
        self._forum_quotes = 0
        self._since_sign_off: int | None = None

    def _take(self, role: str, count: int = 1) -> None:
        taken = self._lines[self._at : self._at + count]
        self._message.lines += [line._replace(role=role) for line in taken]
        self._at += count

    def _ahead(self) -> list[str]:
        texts = []
        for line in self._lines[self._at : self._at + _LINES_AHEAD]:
            if line.marker[0]:
                break
            texts.append(line.text[:_LONGEST_COURTESY])
        return texts

    def _take_marker(self, marker: Marker | None, about: str) -> None:
        if marker in (Marker.MAIL, Marker.FILE):
            self._saved.clear()
            self._openings.clear()
        if marker in (Marker.MAIL, Marker.ATTACHED_MAIL):
            self._take_saved_mail(about)
            return
        if marker == Marker.FILE:
            self._start(Message(file=PurePath(about).stem))
        elif marker == Marker.ATTACHED_TEXT:
            self._start_part()
        self._take(HEADER)
        if marker == Marker.END:
            del self._saved[-1:]
            if self._openings and about.startswith(THE_MAIL):
                mail = Mail(about.removeprefix(THE_MAIL))
                for message in self._messages[self._openings.pop() :]:
                    message.mail = message.mail or mail
            self._start(Message(carriers=self._saved[-1] if self._saved else ()))

    def _take_saved_mail(self, sender: str) -> None:
        carriers = self._saved[-1] if self._saved else ()
        self._saved.append((*carriers, sender))
        self._openings.append(len(self._messages))
        below = quoting.read_headers([line.written for line in self._lines[self._at + 1 : self._at + 2]])
        self._start(Message(sender, below.subject if below else "", carriers))
        self._take(HEADER, 2 if below else 1)

    def _take_text(self, text: str) -> None:
        ahead = [] if text.startswith(">") else self._ahead()
        if self._in_forum_quote():
            self._take(QUOTED)
        elif text.startswith(">"):
            if not self._unmarks_forward(text.removeprefix(">").strip()):
                self._take(QUOTED)
        elif (headers := quoting.read_headers(ahead)) and (headers.sender is not None or not self._begun):
            self._take_headers(headers)
        elif chat := _CHAT_SENDER.fullmatch(text):
            self._take_headers(Headers(1, chat[1].strip()))
        elif self._in_quotation:
            self._take(QUOTED)
        elif quoting.opens_forward(text) or (self._forward_due and quoting.opens_original(text)):
            self._forward_due = True
            self._take(HEADER)
        elif length := quoting.attribution_length(ahead) or int(quoting.opens_original(text)):
            self._take_quotation_opening(ahead, length)
        else:
            self._take(self._courtesy(text))
            self._begun = True

    def _in_forum_quote(self) -> bool:
        closings = _FORUM_QUOTE.findall(self._lines[self._at].text)
        self._forum_quotes = max(self._forum_quotes + closings.count("") - closings.count("/"), 0)
        return bool(closings or self._forum_quotes)

    def _take_quotation_opening(self, ahead: list[str], length: int) -> None:
        rest = list(filter(None, ahead[length:]))
        marked = bool(rest) and (rest[0].startswith(">") or quoting.attribution_length(rest) > 0)
        self._in_quotation, self._forward_due, self._begun = not marked, False, True
        self._since_sign_off = 0 if self._in_quotation else None
        self._take(QUOTED, length)

    def _unmarks_forward(self, text: str) -> bool:
        """Some programs set a forwarded mail behind ">" marks, which are then taken off."""
        opens = quoting.opens_forward(text) or quoting.read_headers([text])
        if not self._forward_due or self._in_quotation or not opens:
            return False
        end = self._at
        while end < len(self._lines) and (line := self._lines[end]).text[:1] in ("", ">"):
            self._lines[end] = line._replace(text=line.text[1:].strip(), written=line.written.rstrip("> "))
            end += 1
        self._resuming.setdefault(end, self._message)
        return True

    def _take_headers(self, headers: Headers) -> None:
        current = self._message
        if headers.sender is None:
            current.subject = current.subject or headers.subject
        elif self._forward_due and not self._in_quotation:
            carriers = (*current.carriers, current.sender)
            self._start(Message(headers.sender, headers.subject, carriers))
            self._saved[-1:] = [(*carriers, headers.sender)] if self._saved else []
        elif self._is_quoted(headers):
            self._in_quotation = True
        else:
            self._start(Message(headers.sender, headers.subject, self._saved[-1] if self._saved else ()))
        self._take(QUOTED if self._in_quotation else HEADER, headers.length)

    def _is_quoted(self, headers: Headers) -> bool:
        """Whether they head an earlier mail that this one answers, rather than the next that was pasted."""
        current, sender = self._message, headers.sender or ""
        if self._saved:
            letterhead = not (self._begun or "@" in sender or quoting.is_reply(current.subject))
            return self._in_quotation or (headers.of_a_mail and not (letterhead and self._is_player(sender)))
        above = next((line.text for line in reversed(current.lines) if line.text), "")
        if quoting.opens_original(above):
            return True
        if not headers.of_a_mail or not self._begun:
            return False
        if _same_person(headers.to, current.sender):
            return True
        answered = above.startswith("_____") or quoting.is_reply_to(current.subject, headers.subject)
        if _same_person(sender, current.sender):
            return answered or self._in_quotation
        return not self._is_player(sender) and (answered or self._is_player(headers.to))

    def _courtesy(self, text: str) -> str:
        if courtesies.GREETING.fullmatch(text):
            if self._since_sign_off is not None and not self._saved:
                self._start(Message(carriers=(*self._message.carriers, self._message.sender)))
            self._since_sign_off = None
            return COURTESY
        if _REGENT.match(text):
            self._since_sign_off = None
        elif (footer := courtesies.FOOTER.fullmatch(text)) or courtesies.SIGN_OFF.fullmatch(text):
            self._since_sign_off = 0
            return HEADER if footer else SIGNATURE
        elif courtesies.RULE.fullmatch(text):
            return DIVIDER
        elif courtesies.PREAMBLE.fullmatch(text):
            return LEAD_IN
        elif self._since_sign_off is not None:
            self._since_sign_off += 1
            return SIGNATURE if self._since_sign_off <= _SIGNATURE_LINES else ""
        return ""


def name_and_address(sender: str) -> tuple[str, str]:
    """Of `Lee, Ann <ann@example.org>` or `Ann [mailto:ann@example.org]`. Either may be empty."""
    found = re.findall(r"""[^\s<>()\[\]":;,]+@[\w.-]+""", sender[-_LONGEST_COURTESY:])
    return re.split(r"[<\[(]", sender)[0].strip(" \"'"), found[-1].strip("'.").casefold() if found else ""


def _same_person(one: str, other: str) -> bool:
    (name, address), (other_name, other_address) = name_and_address(one), name_and_address(other)
    return address == other_address if address and other_address else bool(name) and name == other_name
