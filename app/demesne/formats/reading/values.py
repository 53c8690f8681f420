"""What some words of a line mean as one parameter: a name, a list, "everywhere", a count or free text."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from itertools import chain, combinations
from operator import attrgetter
from typing import Any, NamedTuple

from demesne.engine import Choice, Game, Money, Number, Ref, Text
from demesne.engine.naming import (
    AmbiguousName,
    UnknownName,
    by_other_name,
    is_everyday_word,
    is_province_name,
)
from demesne.engine.params import Flag, Param
from demesne.engine.troops import Selected, Troops
from demesne.formats.reading.lexicon import lexicon
from demesne.formats.reading.vocabulary import TITLES, WEIGHTY, Sentence
from demesne.model import Refusal
from demesne.model.names import did_you_mean, fold, listed

_SEPARATOR = re.compile(r"\s*(?:[,&+]|\band\b)[\s,]*(?:and\b\s*)?", re.IGNORECASE)
_NOUN = re.compile(
    r"(?:both +)?(?:(?:the|my|our) +)?(?:(?:provinces?|hex(?:es)?) +(?:of +)?)?", re.IGNORECASE
)
_EVERYWHERE = re.compile(
    r"(?:everywhere|all|(?:all|every|each)(?: of)?(?: my| our| the)? (?:provinces?|lands))"
    r"(?:,? (?:except|but|apart from|other than|save)(?: for| in)? (.+))?",
    re.IGNORECASE,
)
_COUNTS = r"\d{1,3}|an?|another|one|two|three|four|five|six|seven|eight|nine|ten"
_COUNTED = re.compile(
    rf"(?:({_COUNTS})(?: ?x)? +)?(?:(?:more|new) +)?(?:(?:units?|compan(?:y|ies)) +)?(?:of +)?"
    r"(.+?)(?: *\bx ?(\d+))?",
    re.IGNORECASE,
)
_NAME = attrgetter("name")
_LITTLE = frozenset("the my our of in for from and".split())
_PLACING = frozenset("in at from of to into and".split())
_NAMING = ("named", "called", "name", "it", "him", "her", "as", "of")
_NUMBER_WORD = re.compile(r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE)


class Several(NamedTuple):
    """Values that each stand for an order, with the count before each, if any."""

    items: tuple[tuple[Any, int | None], ...]


class Everywhere(NamedTuple):
    but: tuple[int, ...]


class Value(NamedTuple):
    value: Any
    is_free: bool = False
    """Whether the words are taken without being understood."""
    stretch: int = 0
    """How far-fetched it is, as a province's name is for a regent's realm."""


class Values:
    def __init__(self, game: Game, regent: int, sentence: Sentence) -> None:
        self._game, self._regent, self._sentence = game, regent, sentence
        self._known: dict[tuple[int, int, int, str], Value | Refusal] = {}
        self._possible: dict[int, bool] = {}
        self._reaches: dict[int, list[int]] = {}

    def reach(self, param: Param, start: int) -> int:
        """The farthest place at which a value that starts here could end."""
        if id(param) not in self._reaches:
            words, sentence = lexicon(self._game, self._regent, param), self._sentence
            ends = self._reaches[id(param)] = [sentence.size] * (sentence.size + 1)
            for at in reversed(range(sentence.size)) if words else ():
                key = sentence.keys[at]
                fits = key in (words or ()) or key[-1].isdigit() or at in sentence.stand_ins
                ends[at] = ends[at + 1] if fits else at
        return self._reaches[id(param)][start]

    def may_have(self, param: Param) -> bool:
        """Whether any word but a little one could be part of such a value."""
        if id(param) not in self._possible:
            keys = enumerate(self._sentence.keys)
            telling = (at for at, key in keys if isinstance(param, Choice | Flag) or key not in _LITTLE)
            self._possible[id(param)] = any(self.reach(param, at) > at for at in telling)
        return self._possible[id(param)]

    def of(self, param: Param, start: int, end: int, manner: str = "") -> Value | Refusal:
        """`manner` is "several" or "counted" if a list will do, and "agent" for whoever acts."""
        key = (id(param), start, end, manner)
        if key not in self._known:
            self._known[key] = self._value(param, start, end, manner)
        return self._known[key]

    def starts_with_known(self, param: Param, start: int, end: int) -> bool:
        """As "cash for my purse" does."""
        shorter = (self.of(param, start, stop) for stop in range(start + 1, end))
        keys = self._sentence.keys[start:end]
        return "for" in keys and any(isinstance(one, Value) and not one.is_free for one in shorter)

    def _value(self, param: Param, start: int, end: int, manner: str) -> Value | Refusal:
        typed = self._sentence.typed(start, end)
        if isinstance(param, Text):
            is_quoted = self._sentence.gap(start)[-1:] in ('"', "“")
            typed = re.sub(r'["”]\.?$', "", typed) if is_quoted else typed
            typed = typed.removesuffix(".") if self._sentence.keys[start - 1] in _NAMING else typed
            return Value(param.parse(self._game, typed), is_free=True)
        typed, refusals = _trimmed(typed), []
        if "?" in typed.rstrip("?"):
            return Refusal("It is written as a question.")
        for text in chain([typed], self._sentence.in_full(start, end)):
            try:
                value = self._agent(param, text) if manner == "agent" else self._any(param, text, manner)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            is_free = isinstance(param, Choice) and param.open and value not in param.values(self._game)
            return Value(value, is_free, self._stretch(param, value, typed, end))
        return next((one for one in refusals if not isinstance(one, UnknownName)), refusals[0])

    def _any(self, param: Param, text: str, manner: str) -> Any:
        try:
            return self._one(param, text)
        except UnknownName:
            is_many = isinstance(param, Ref) and param.many and not isinstance(param, Troops)
            if manner and getattr(param, "table", "") == "provinces" and (all := _EVERYWHERE.fullmatch(text)):
                return Everywhere(
                    tuple(self._one(param, one) for one in _SEPARATOR.split(all[1] or "") if one)
                )
            parts = _SEPARATOR.split(text)
            if manner == "counted":
                parts = [one for part in parts for one in re.split(r"(?<=[^\dx]) (?=\d+ \D)", part)]
                return Several(tuple(self._counted(param, part, at > 0) for at, part in enumerate(parts)))
            if len(parts) < 2 or not (manner or is_many):
                raise
            found = [self._one(param, part) for part in parts]
            return sum(found, ()) if is_many else Several(tuple((one, None) for one in found))

    def _counted(self, param: Param, text: str, follows: bool) -> tuple[Any, int | None]:
        if not (match := _COUNTED.fullmatch(text)) or (match[1] and match[3]):
            return self._one(param, text), None
        value, count = self._one(param, match[2]), (match[1] or match[3] or "a").lower()
        if count in ("a", "an", "another"):
            # In "2 archers and a knight", the 2 cannot be meant for the knight.
            return value, 1 if follows and match[1] else None
        return value, Number("The count", 1).parse(self._game, count)

    def _one(self, param: Param, text: str) -> Any:
        game, table = self._game, getattr(param, "table", "")
        if isinstance(param, Money):
            text = _NUMBER_WORD.sub(lambda word: str(Number("").parse(game, word[0])), text)
        try:
            return param.parse(game, text, self._regent)
        except UnknownName:
            if table in ("regents", "characters") and (id := self._person(param, table, text)):
                return (id,) if getattr(param, "many", False) else id
            noun = _NOUN.match(text) if table in ("provinces", "units") else None
            if noun and 0 < noun.end() < len(text):
                return param.parse(game, text[noun.end() :], self._regent)
            if isinstance(param, Troops) and (placed := self._place_last(text)):
                return param.parse(game, placed, self._regent)
            if isinstance(param, Choice) and text.lower().endswith("ies"):
                return param.parse(game, text[:-3] + "y")
            raise

    def _place_last(self, text: str) -> str:
        """ "Both Alder knights" and "both knights (Alder)" are "both knights in Alder"."""
        words = [word for word in text.split() if fold(word) not in ("the", "my", "our")]
        for start, end in combinations(range(len(words)), 2):
            if start < 2 and is_province_name(self._game.world, place := " ".join(words[start:end])):
                return f"{' '.join(words[:start] + words[end:])} in {place}"
        for start in range(1, len(words)):
            place = " ".join(words[start:]).strip("()")
            if words[start - 1].lower() not in _PLACING and is_province_name(self._game.world, place):
                return f"{' '.join(words[:start])} in {place}"
        return ""

    def _person(self, param: Param, table: str, text: str) -> int | None:
        """By a name after its titles, or by the first or last of several names."""
        world, words = self._game.world, text.split() or [""]
        while len(words) > 1 and fold(words[0]) in TITLES | {"the", "my", "our"}:
            words = words[1:]
            with suppress(UnknownName):
                return Ref.ids(param.parse(self._game, " ".join(words), self._regent))[0]
        key = fold(" ".join(words))
        named = world.memo(
            ("short names", table), lambda: _short_names(tuple(map(_NAME, world.tables[table])))
        )
        if key not in named or is_everyday_word(key) or key in WEIGHTY or is_province_name(world, key):
            return None
        rows = [row for name in named[key] for row in world.tables[table].by("name", name)]
        found = [row for row in rows if getattr(row, "regent", None) == self._regent] or rows
        if len(found) > 1:
            options = listed((f'"{row.name}"' for row in found[:8]), "or")
            raise AmbiguousName(f'"{text}" could be more than one person. Write {options}.')
        return int(found[0].id)

    def _agent(self, param: Param, text: str) -> int | None:
        """None for the regent in person."""
        game, regent = self._game, self._regent
        if fold(text) in ("myself", "regent"):
            return None
        with suppress(UnknownName):
            if game.world.characters[id := self._one(param, text)].regent == regent:
                return int(id)
        with suppress(UnknownName):
            is_name = not is_everyday_word(text) and not is_province_name(game.world, text)
            if is_name and self._one(Ref("Regent", "regents"), text) == regent:
                return None

        def complaint() -> str:
            names = [game.regent_name(regent), *(c.name for c in game.world.characters.by("regent", regent))]
            hint = did_you_mean(text, names)
            return f'"{text}" is not {names[0]}, nor one of their lieutenants or units.{hint}'

        raise UnknownName(complaint)

    def _stretch(self, param: Param, value: Any, text: str, end: int) -> int:
        world = self._game.world
        if isinstance(value, Selected):
            return not value.selection.province
        if isinstance(param, Troops):
            return not param.with_ships and all(world.units[id].ship for id in value)
        if getattr(param, "table", "") != "regents" or not by_other_name(world, text):
            return 0
        # The comma tells "with A, bid 2" from "with a bid of 2".
        is_set_off = self._sentence.gap(end).startswith(",")
        return is_province_name(world, text) or (is_everyday_word(text) and not is_set_off)


@lru_cache(maxsize=4)
def _short_names(names: tuple[str, ...]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for name in dict.fromkeys(names):
        own = name.partition(" (")[0]
        words = [word for word in fold(own).split() if word not in TITLES and word != "the"]
        # "The Temple of Dawn" is no person, and is not called "Temple".
        for short in {*words[:1], *words[-1:], " ".join(words)} if "of" not in words else ():
            index[short].append(name)
    return dict(index)


def _trimmed(text: str) -> str:
    text = text.rstrip(""".!"”'’#""")
    return text.rstrip(")") if "(" not in text else text
