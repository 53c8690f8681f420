"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

_APOSTROPHES = re.compile("['’‘`´]")
_SEPARATORS = re.compile(r"""[\s_\-–—.,;:!?()\[\]"“”/]+""")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "þ": "th", "ł": "l"})


@lru_cache(maxsize=50_000)
def fold(text: str) -> str:
    """The text without the differences of case, accent, punctuation and spacing."""
    plain = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text).casefold())
    return _SEPARATORS.sub(" ", _LATIN_ACCENTS.sub("", plain).translate(_PLAIN_LETTERS)).strip()


def near_misses(text: str, names: Iterable[str], limit: int = 3) -> list[str]:
    found = process.extract(
        text, list(names), scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=70
    )
    return [name for name, _, _ in found]


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing if no name is near."""
    near = near_misses(text, names)
    return f" Did you mean {listed(near, 'or')}?" if near else ""


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
