"""Where a letter to another regent ends, if it runs over several lines."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from demesne.formats.mail.courtesies import SIGN_OFF
from demesne.formats.mail.messages import HEADER, QUOTED, SIGNATURE, Line

MOST_LINES = 60
_OPENS_QUOTATION = re.compile(r':\s*["“]')
_QUOTATION_MARKS = re.compile('["“”]')


def quoted_length(lines: Sequence[Line]) -> int:
    """How many lines it takes to close a quotation that follows the first one's colon; 0 if none does."""
    said = ""
    for count, line in enumerate(takewhile(_is_own, lines), 1):
        said += line.text
        if not (_OPENS_QUOTATION.search(said) or said.endswith(":")):
            break
        if (marks := len(_QUOTATION_MARKS.findall(said))) and marks % 2 == 0:
            return count
    return 0


def signed_length(lines: Sequence[Line], is_own_name: Callable[[str], bool]) -> int:
    """From a salutation such as "My lord," to the writer's name; 0 if it has not both.

    Past a blank line the name may sign the whole mail, unless a farewell such as "Your servant," leads to it.
    """
    opening = lines[1:2] if lines[0].text.endswith(":") else lines[:1]
    if ":" not in lines[0].text or not opening or not opening[0].text.endswith(","):
        return 0
    own = list(takewhile(_is_own, lines))
    end = next((at for at, line in enumerate(own) if at > 1 and is_own_name(line.text)), 0)
    if not end:
        return 0
    has_farewell = own[end - 1].text.endswith(",") and not SIGN_OFF.fullmatch(own[end - 1].text)
    return end + 1 if has_farewell or all(line.text for line in own[:end]) else 0


def paragraph_length(lines: Sequence[Line]) -> int:
    """Of a heading that ends in a colon, with the lines under it."""
    body = takewhile(lambda line: line.text and _is_own(line) and line.role != SIGNATURE, lines[1:])
    return 1 + len(list(body)) if lines[0].text.endswith(":") else 0


def as_one_line(lines: Sequence[Line]) -> str:
    first, *rest = (line.text for line in lines if line.text)
    return f"{first}{' ' if first.endswith(':') else ' ¶ '}{' ¶ '.join(rest)}"


def _is_own(line: Line) -> bool:
    return line.role not in (QUOTED, HEADER) and not line.marker[0]
