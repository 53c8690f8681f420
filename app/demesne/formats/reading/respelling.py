"""Spelling out shorthand and pronouns, so that a line says in words what it means."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from demesne.engine import Game
from demesne.engine.params import Number
from demesne.engine.troops import Selected, Troops
from demesne.formats.reading.mentions import Mention, mentions
from demesne.formats.reading.vocabulary import word_file
from demesne.model import Refusal
from demesne.model.names import fold

_LONGEST_RANGE = 40
_SHORTHAND = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in word_file("shorthand.toml", dict[str, list[tuple[str, str]]])["shorthand"]
]
_RANGE = re.compile(r"(?<=\bunits )(\d+) ?(?:[-–]|to|through|thru) ?(\d+)\b", re.IGNORECASE)
_DESCRIBED = re.compile(
    r"(?:\b(?:the|my|our) )?((?:\b\d+ )?\b[a-z]+)(?:,| of| in)? "
    r"\(?(units? \d+(?:(?:, ?| and | ?& ?|, and )\d+)*)(?:\)|,(?! ?\d))?",
    re.IGNORECASE,
)
_ALL_OF_THEM = re.compile(r"\ball (\w+) (?:of )?(?:my |our )?(units in .+?\b|[a-z]+)", re.IGNORECASE)
_CAPITAL = re.compile(r"(?<=\b(?:in|at|to) )(?:the|my|our) capital\b", re.IGNORECASE)
_PERSON = re.compile(r"\b(?:him|her|his)\b", re.IGNORECASE)
_THERE = re.compile(r"\bthere\b(?! is| are|['’]s)", re.IGNORECASE)


def respelt(game: Game, regent: int, text: str) -> Iterator[str]:
    """The ways to spell the line out. The first is always there, though it may be the line itself."""
    for pattern, words in _SHORTHAND:
        text = pattern.sub(words, text)
    text = _ALL_OF_THEM.sub(lambda found: _if_so_many(game, regent, found), text)
    if capital := game.world.regents[regent].capital:
        text = _CAPITAL.sub(lambda _: game.province_name(capital), text)
    text = _RANGE.sub(_counted_out, text)
    text = _DESCRIBED.sub(lambda found: _if_such(game, regent, found), text)
    text = re.sub(r"\b(\w{3,})s\b(?![’'])", lambda word: _possessive(game, regent, word), text)
    text = _without_own_realm(text, mentions(game, regent, text))
    named = mentions(game, regent, text)
    yield text
    yield from _without_pronouns(text, named, regent)
    yield _with_route(game, text, named)
    yield re.sub(r"(?i)\b(?:the|my) ([a-z]+)", lambda found: _by_number(game, regent, found), text)
    first = named[0].span if named and named[0].table == "provinces" and not named[0].span.start else None
    if first and (rest := re.match(r" ?[:–-] +(?:\+ )?(.+)", text[first.stop :])):
        yield f"{rest[1].rstrip('.')} in {text[first]}"


def _without_own_realm(text: str, named: list[Mention]) -> str:
    """ "Mara of Fenmark" is Mara."""
    for one, realm in reversed(list(pairwise(named))):
        if one[:2] == realm[:2] and text[one.span.stop : realm.span.start] == " of ":
            text = text[: one.span.stop] + text[realm.span.stop :]
    return text


def _counted_out(found: re.Match[str]) -> str:
    numbers = range(int(found[1]), int(found[2]) + 1)
    return ", ".join(map(str, numbers)) if 1 < len(numbers) <= _LONGEST_RANGE else found[0]


def _troops(game: Game, regent: int, words: str) -> tuple[int, ...]:
    return Troops("Units").parse(game, words, regent) if game.world.units.by("regent", regent) else ()


def _if_so_many(game: Game, regent: int, found: re.Match[str]) -> str:
    """ "All four provinces" are all of them, if there are four."""
    with suppress(Refusal):
        is_troops = not found[2].lower().startswith("prov")
        all_of_them = (
            _troops(game, regent, found[2]) if is_troops else game.world.provinces.by("ruler", regent)
        )
        if Number("Count").parse(game, found[1]) == len(all_of_them):
            return f"all {found[2]}"
    return found[0]


def _if_such(game: Game, regent: int, found: re.Match[str]) -> str:
    """ "The knights (units 1 and 2)" are those units, if they are knights."""
    with suppress(Refusal):
        kind, ids = (_troops(game, regent, words) for words in found.groups())
        counts = kind.selection.counts if isinstance(kind, Selected) else {}
        types = [game.world.units[id].type for id in ids]
        if counts and all(counts.get(type) in (0, len(ids)) for type in types):
            return found[2]
    return found[0]


def _by_number(game: Game, regent: int, found: re.Match[str]) -> str:
    """ "The knights" as all such units, and "the cog" as the only such ship."""
    units = [
        unit for unit in game.world.units.by("regent", regent) if fold(game.type_name(unit)) == fold(found[1])
    ]
    if not units or (units[0].ship and len(units) > 1):
        return found[0]
    return f"{'ship' if units[0].ship else 'units'} {', '.join(str(unit.id) for unit in units)}"


def _with_route(game: Game, text: str, named: list[Mention]) -> str:
    """ "Duke's route" and "the Alder-Birch route" by its number, if only one is known to be such."""
    if not (noun := re.search(r"(?i)(?:trade )?route\b(?! \d| from| between)", text)):
        return text
    start, routes = noun.start(), list(game.world.routes)
    for one in reversed([one for one in named if one.span.stop <= start]):
        if not re.fullmatch(r"(?:['’]s)? ?[-–/ ]?", text[one.span.stop : start]):
            break
        start, is_place = one.span.start, one.table == "provinces"
        routes = [it for it in routes if one.id in ((it.start, it.end) if is_place else (it.regent,))]
    if start == noun.start() or len(routes) != 1:
        return text
    return f"{text[:start]}route {game.route_name(routes[0].id)}{text[noun.end() :]}"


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
