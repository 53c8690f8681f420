"""The words of words.toml and actions.toml, and a line cut into words."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations
from string import Template
from typing import Literal, TypeVar

import msgspec

from demesne.model.names import fold

T = TypeVar("T")
Phrase = tuple[str, ...]

_TOKEN = re.compile(
    r"""->|[→@&+]|(?:(?<!\S)[-−](?=\d))?\d+(?:\.\d+)?|[^\s\d_\-–—.,;:!?()\[\]"“”'’‘`´/#→@&+]+"""
)
_LONGEST_PHRASE = 5
_MOST_SHORT = 5


class Usage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How players speak of one action. actions.toml explains the fields."""

    wordings: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    several: tuple[str, ...] = ()
    everywhere: Literal["", "ruled", "held"] = ""
    counted: str = ""
    implied: bool = False


class _Words(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    openings: str
    fillers: str
    padding: str
    linking: str
    weighty: str
    titles: str
    clauses: tuple[str, ...]
    loose_clauses: tuple[str, ...]
    synonyms: dict[str, str]
    short: dict[str, str]


class _Usages(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    lists: dict[str, str]
    of: dict[str, Usage]


def word_file(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=shape)


WORDS, _USAGES = word_file("words.toml", _Words), word_file("actions.toml", _Usages)
WEIGHTY = frozenset(WORDS.weighty.split("|"))
TITLES = frozenset(WORDS.titles.split("|"))


@cache
def usage(action: str) -> Usage:
    def filled(wordings: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(Template(wording).substitute(_USAGES.lists) for wording in wordings)

    own = _USAGES.of.get(action, Usage())
    return msgspec.structs.replace(own, wordings=filled(own.wordings), clauses=filled(own.clauses))


@cache
def phrases(alternatives: str) -> frozenset[Phrase]:
    return frozenset(tuple(one.split("_")) for one in alternatives.split("|") if one)


def keys_of(text: str) -> Phrase:
    return tuple(fold(token) or token for token in _TOKEN.findall(text))


def is_weighty(text: str) -> bool:
    """Whether leaving it out, or putting another word for it, could turn the meaning."""
    return any(key in WEIGHTY or key.isdigit() for key in keys_of(text))


@lru_cache(maxsize=5000)
def _stems(word: str) -> set[str]:
    """What "rules", "marches" and "ruling" are forms of. A past tense is a form of nothing."""
    stems = {word}
    if len(word) > 3 and word.endswith("s"):
        stems |= {word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word)}
    if len(word) > 4 and word.endswith("ing"):
        stems |= {word[:-3], word[:-3] + "e", re.sub(r"(.)\1ing$", r"\1", word)}
    return stems


class Sentence:
    """A line's words. Places in it are counted in words."""

    def __init__(self, text: str, taught: Mapping[str, str]) -> None:
        self.text = text
        self._tokens = list(_TOKEN.finditer(text))
        self.keys = keys_of(text)
        self.size = len(self.keys)
        self._meanings: dict[int, tuple[int, str]] = {}
        """Where a short form or a taught word starts: where it ends, and what it stands for."""
        for start in range(self.size):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, self.size) + 1):
                words = " ".join(self.keys[start:end])
                if meaning := taught.get(words) or WORDS.short.get(words):
                    self._meanings[start] = end, meaning
        self.stand_ins = {at for start, (end, _) in self._meanings.items() for at in range(start, end)}
        self.heard = [self._heard(start) for start in range(self.size)] + [{}]
        """At each place, the phrases that the words from there may be, and where each ends."""
        self.phrases = {phrase for here in self.heard for phrase in here}

    def _heard(self, start: int) -> dict[Phrase, int]:
        found = {
            (stem, *self.keys[start + 1 : end]): end
            for stem in _stems(self.keys[start])
            for end in range(start + 1, min(start + _LONGEST_PHRASE, self.size) + 1)
        }
        if start in self._meanings:
            end, meaning = self._meanings[start]
            found[keys_of(meaning)] = end
        return found

    def covered_by(self, wanted: frozenset[Phrase]) -> set[int]:
        """The places of the words that may be part of those phrases."""
        if wanted.isdisjoint(self.phrases):
            return set()
        found = (
            (start, here[one]) for start, here in enumerate(self.heard) for one in wanted.intersection(here)
        )
        return {at for start, end in found for at in range(start, end)}

    def span(self, start: int, end: int) -> slice:
        return slice(self._tokens[start].start(), self._tokens[end - 1].end())

    def gap(self, at: int) -> str:
        """The punctuation before a word."""
        start = self._tokens[at - 1].end() if at else 0
        return self.text[start : self._tokens[at].start() if at < self.size else None].strip()

    def typed(self, start: int, end: int) -> str:
        """With the punctuation that ends it."""
        stop = self._tokens[end].start() if end < self.size else None
        return self.text[self._tokens[start].start() : stop].rstrip(" \t,;:-–—(")

    def in_full(self, start: int, end: int) -> Iterator[str]:
        """With some of the short forms and taught words spelt out, the fewest first."""
        starts = [at for at, (stop, _) in self._meanings.items() if start <= at and stop <= end][:_MOST_SHORT]
        for spelt in (some for count in range(len(starts)) for some in combinations(starts, count + 1)):
            parts, at = [], start
            while at < end:
                stop, words = self._meanings[at] if at in spelt else (at + 1, self._tokens[at][0])
                parts += [","] * (at > start and "," in self.gap(at)) + [words]
                at = stop
            yield " ".join(parts)
