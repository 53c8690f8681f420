"""Spelling out shorthand and pronouns, so that a line says in words what it means."""

import re
from collections.abc import Iterator
from contextlib import suppress

from demesne.engine import Game
from demesne.engine.troops import Selected, Troops
from demesne.formats.reading.mentions import Mention, mentions
from demesne.model import Refusal
from demesne.model.names import fold

_LONGEST_RANGE = 40
_NO_SUM = r"(?!\.?\d| ?(?:gb|rp|bp|gold|g)\b)"
_NUMBERS = rf"\d+(?:(?:, ?| and | ?& ?|, and )\d+)*{_NO_SUM}"
_SEVERAL = r"\d+(?:[-–]\d+|(?:, ?\d+)+(?: and \d+)?)"
_PROPOSED = r"(?:has )?(?:proposed|offered|sent)(?: to)?(?: me| us)?"
_SHORTHAND = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in {
        r"\b(?:u|nos?\.) ?(?=\d)": "units ",
        r"(\d) ?(?:->|>|→) ?(\d{1,2})\b": r"\1 to \2",
        r"(?<!from )(?<!units )(?<!level )\b(\d) to (\d{1,2})\b(?! ?\w)": r"from \1 to \2",
        r"/ ?(turn|month|season|year)\b": r" a \1",
        r"\b50[/-]50\b": "50 percent",
        r"\b(\d{1,3}),(\d{3})(?= ?gp\b)": r"\1\2",
        r"\bw/ ?": "with ",
        # Numbers alone are units only if there are several: "Move 3" may be a count.
        rf"(^|\bwith |^(?!units)\w+ )({_SEVERAL})(?!,\d){_NO_SUM}": r"\1units \2",
        r"(?<=[a-z], )(\d+ and \d+,)": r"units \1",
        rf"\(({_SEVERAL}|\d+ and \d+)\)": r"(units \1)",
        r"\b(route .*?)from my (?:guild (?:in|at) (.+?)|(\w+) guild)(?= to\b)": r"\1from \2\3",
        r"\b(route .*?)to (\S+(?: \S+)?)['’]s guild (?:in|at) (\w+)": r"\1to \3 with \2",
        rf"\bthe ((?:\w+ ){{1,3}})(?:which|that) (.+?) {_PROPOSED}": r"\2's \1",
    }.items()
]
_RANGE = re.compile(r"(?<=\bunits )(\d+) ?(?:[-–]|to|through|thru) ?(\d+)\b", re.IGNORECASE)
_DESCRIBED = re.compile(
    rf"(?:\b(?:the|my|our) )?((?:\b\d+ )?\b[a-z]+)(?:,| of| in)? \(?(units? {_NUMBERS})\)?,?", re.IGNORECASE
)
_PERSON = re.compile(r"\b(?:him|her|his)\b", re.IGNORECASE)
_THERE = re.compile(r"\bthere\b(?! is| are|['’]s)", re.IGNORECASE)


def respelt(game: Game, regent: int, text: str) -> Iterator[str]:
    """The ways to spell the line out. The first is always there, though it may be the line itself."""
    for pattern, words in _SHORTHAND:
        text = pattern.sub(words, text)
    text = _RANGE.sub(_counted_out, text)
    text = _DESCRIBED.sub(lambda found: _if_such(game, regent, found), text)
    text = re.sub(r"\b(\w{3,})s\b(?![’'])", lambda word: _possessive(game, regent, word), text)
    named = mentions(game, regent, text)
    yield text
    yield from _without_pronouns(text, named, regent)
    first = named[0].span if named and named[0].table == "provinces" and not named[0].span.start else None
    if first and (rest := re.match(r" ?[:–-] +(?:\+ )?(.+)", text[first.stop :])):
        yield f"{rest[1].rstrip('.')} in {text[first]}"


def _counted_out(found: re.Match[str]) -> str:
    numbers = range(int(found[1]), int(found[2]) + 1)
    return ", ".join(map(str, numbers)) if 1 < len(numbers) <= _LONGEST_RANGE else found[0]


def _if_such(game: Game, regent: int, found: re.Match[str]) -> str:
    """ "The knights (units 1 and 2)" are those units, if they are knights."""
    with suppress(Refusal):
        kind, ids = (Troops("Units").parse(game, words, regent) for words in found.groups())
        counts = kind.selection.counts if isinstance(kind, Selected) else {}
        types = [game.world.units[id].type for id in ids]
        if counts and all(counts.get(type) in (0, len(ids)) for type in types):
            return found[2]
    return found[0]


def _possessive(game: Game, regent: int, word: re.Match[str]) -> str:
    """As "dukes" is "duke's"."""
    is_named = any(one.table != "provinces" for one in mentions(game, regent, word[1]))
    return f"{word[1]}'s" if is_named and not mentions(game, regent, word[0]) else word[0]


def _without_pronouns(text: str, named: list[Mention], regent: int) -> Iterator[str]:
    """A pronoun stands for the one person or place that is named before it, if there is only one."""

    def meant(pronoun: re.Match[str], is_place: bool) -> str | None:
        before = {
            (one.table, one.id): text[one.span]
            for one in named
            if one.span.stop <= pronoun.start() and (one.table == "provinces") == is_place
        }
        before.pop(("regents", regent), None)
        return next(iter(before.values())) if len(before) == 1 else None

    def spelt(place: str, owns: bool) -> str:
        def name(pronoun: re.Match[str]) -> str:
            is_place = fold(pronoun[0]) == "there"
            if (found := meant(pronoun, is_place)) is None:
                return pronoun[0]
            is_own = fold(pronoun[0]) == "his" or (owns and fold(pronoun[0]) == "her")
            return f"{place} {found}" if is_place else found + "'s" * is_own

        return re.sub(f"{_PERSON.pattern}|{_THERE.pattern}", name, text, flags=re.IGNORECASE)

    ways = dict.fromkeys(spelt(place, owns) for owns in (False, True) for place in ("in", "to"))
    return (way for way in ways if way != text)
