"""Pasted mail and chat: where each message starts, who sent it, and which lines are not its business."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

QUOTED = "quoted"
HEADER = "header"
COURTESY = "greeting"
SIGNATURE = "signature"

_FROM = re.compile(r"\*?from *:\*?(.*)", re.IGNORECASE)
_CHAT_SENDER = re.compile(
    r"(.{1,60}?) [—–-] (?:today at |yesterday at |[\d/.-]{6,10},? )?\d{1,2}:\d\d(?: [ap]m)?", re.IGNORECASE
)
_HEADER = re.compile(r"\*?(to|cc|bcc|date|sent|subject|reply-to) *:\*?(.*)", re.IGNORECASE)
_QUOTE_OPENING = re.compile(r"on .{4,200} wrote:|-+ ?original message ?-+", re.IGNORECASE)
_RULE = re.compile(r"[\W_]+|-+ ?forwarded message ?-+|begin forwarded message:", re.IGNORECASE)
_GREETING = re.compile(
    r"(?:hi|hiya|hello|hey|dear|greetings|hail|howdy|good (?:morning|afternoon|evening|day))\b"
    r"(?:\W+\w+){0,4}\W*|[gd]m[,:]",
    re.IGNORECASE,
)
_PREAMBLE = re.compile(
    r"(?:(?:here(?: are| is|['’]s)|these are) )?(?:(?:my|our|the|this|turn \d+|turn['’]s) )*"
    r"(?:orders|actions|turn)(?: (?:for|of|from|this) (?P<whose>[^:]{1,80}?)"
    r"| \d+| below| follow| are below)?[:.!]*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|thx|cheers|(?:best|kind|warm) (?:regards|wishes)|regards"
    r"|all the best|sincerely)\b(?:\W+\w+){0,4}\W*|(?:best|yours)\W*|--|[~—] ?\w+",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"(?:sent from my|sent with|get outlook for) .{1,40}", re.IGNORECASE)
_REGENT = re.compile(r"\W*regent\W*:", re.IGNORECASE)
_LONGEST_COURTESY = 250
_SIGNATURE_LINES = 6


class Line(NamedTuple):
    number: int
    text: str
    role: str = ""
    """What it seems to be, if not the message's business."""


@dataclass
class Message:
    sender: str = ""
    subject: str = ""
    lines: list[Line] = field(default_factory=list)


def looks_like_message(lines: list[str]) -> bool:
    """A plain orders file starts with a `Regent:` heading, and has no mail headers or quoted replies."""
    said = [text for line in lines if (text := line.strip()[:_LONGEST_COURTESY]) and not text.startswith("#")]
    if any(_FROM.fullmatch(text) or _QUOTE_OPENING.fullmatch(text) for text in said):
        return True
    openings = (_GREETING, _PREAMBLE, _CHAT_SENDER, _HEADER)
    return bool(said) and (said[0].startswith(">") or any(opening.fullmatch(said[0]) for opening in openings))


def named_in_preamble(text: str) -> str:
    """Whose orders a line such as "Orders for Wirt:" announces."""
    preamble = _PREAMBLE.fullmatch(text[:_LONGEST_COURTESY])
    return (preamble and preamble["whose"]) or ""


def split_messages(lines: Iterable[Line]) -> list[Message]:
    splitter = _Splitter()
    for line in lines:
        splitter.take(line)
    return [message for message in splitter.messages if message.lines]


class _Splitter:
    def __init__(self) -> None:
        self.messages = [Message()]
        self._in_headers = True
        self._since_sign_off: int | None = None
        self._quoted: list[str] | None = None
        """The lines since the opening of a quotation that may have no ">" marks."""

    def take(self, line: Line) -> None:
        text = line.text.strip()
        role = self._role(text[:_LONGEST_COURTESY]) if text else ""
        self.messages[-1].lines.append(Line(line.number, text, role))

    def _role(self, text: str) -> str:
        if self._continues_quotation(text) or text.startswith(">"):
            return QUOTED
        if sender := _FROM.fullmatch(text) or _CHAT_SENDER.fullmatch(text):
            self._start(sender[1].strip())
            return HEADER
        if self._in_headers and (header := _HEADER.fullmatch(text)):
            self.messages[-1].subject += header[2].strip() if header[1].lower() == "subject" else ""
            return HEADER
        self._in_headers = False
        if _QUOTE_OPENING.fullmatch(text) or self._ends_wrapped_opening(text):
            self._quoted, self._since_sign_off = [text], 0
            return QUOTED
        return self._courtesy(text)

    def _courtesy(self, text: str) -> str:
        signed = self._since_sign_off is not None
        if _GREETING.fullmatch(text):
            if signed:
                self._start("")
            return COURTESY
        if _REGENT.match(text):
            self._since_sign_off = None
        elif _SIGN_OFF.fullmatch(text) or _FOOTER.fullmatch(text):
            self._since_sign_off = 0
            return HEADER if _FOOTER.fullmatch(text) else SIGNATURE
        elif _RULE.fullmatch(text) or _PREAMBLE.fullmatch(text):
            return COURTESY
        elif self._since_sign_off is not None:
            self._since_sign_off += 1
            return SIGNATURE if self._since_sign_off <= _SIGNATURE_LINES else ""
        return ""

    def _start(self, sender: str) -> None:
        self.messages.append(Message(sender))
        self._in_headers, self._since_sign_off = True, None

    def _continues_quotation(self, text: str) -> bool:
        """Unmarked, it runs to the next message. An "Original Message" has a From: line of its own."""
        if self._quoted is None:
            return False
        own_header = len(self._quoted) == 1 and self._quoted[0].startswith("-")
        next_message = (_FROM.fullmatch(text) and not own_header) or _CHAT_SENDER.fullmatch(text)
        if next_message or (len(self._quoted) == 1 and text.startswith(">")):
            self._quoted = None
            return False
        self._quoted.append(text)
        return True

    def _ends_wrapped_opening(self, text: str) -> bool:
        lines = self.messages[-1].lines
        if lines and _QUOTE_OPENING.fullmatch(f"{lines[-1].text} {text}"):
            lines[-1] = lines[-1]._replace(role=QUOTED)
            return True
        return False
