"""Lines such as "[Mail from: Ann]", which keep a file's structure in text that the GM can edit."""

import re
from enum import StrEnum
from hashlib import sha256

THE_MAIL = "the mail, no. "
"""Before its fingerprint, which thus outlasts the GM's edits."""


class Marker(StrEnum):
    MAIL = "Mail from"
    ATTACHED_MAIL = "Attached mail from"
    FILE = "File"
    END = "End of"
    ATTACHED_TEXT = "Attached text"
    UNREAD = "Attachment that was not read"
    PICTURE = "Picture"
    SIGNATURE = "Signature"
    HIDDEN = "Hidden"
    ACCEPTED = "Accepted for"

    def line(self, about: str) -> str:
        words = " ".join(about.split())
        # A sender's address and a file's extension come last.
        return f"[{self}: {words if len(words) < 300 else f'{words[:150]}…{words[-150:]}'}]"


_MARKED = re.compile(rf"\[({'|'.join(Marker)}): (.*)\]")


def read_marker(text: str) -> tuple[Marker | None, str]:
    """The line's marker, if it is one, and what it is about."""
    found = _MARKED.fullmatch(text.strip()) if "[" in text else None
    return (Marker(found[1]), found[2]) if found else (None, "")


def fingerprint(*texts: str) -> str:
    """The same however the words are wrapped."""
    return sha256(" ".join(" ".join(texts).split()).encode(errors="replace")).hexdigest()[:12]


def disarmed(text: str) -> str:
    """A player's text, in which nothing can pass for a marker."""
    lines = text.splitlines()
    return "\n".join(f"({line.strip()[1:-1]})" if read_marker(line)[0] else line for line in lines)
