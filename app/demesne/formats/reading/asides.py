"""Passing over the manners and reasons around an order.

An aside is passed over only if it denies, asks, counts, dates and orders nothing.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, pairwise

import msgspec

from demesne.engine import Choice, Flag, Game
from demesne.formats.reading.frames import Term, frames_of
from demesne.formats.reading.lexicon import lexicon
from demesne.formats.reading.mentions import mentions
from demesne.formats.reading.vocabulary import WEIGHTY, WORDS, keys_of, phrases, word_file

_MOST_ASIDES = 4
_MOST_TRIES = 6


class _Asides(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    courtesies: list[str]
    reasons: list[str]
    remarks: list[str]
    doubts: str
    innocent: str
    states: str
    after_is: str
    harmless_in_a_reason: str


_SAID = word_file("asides.toml", _Asides)
_COURTESY, _REASON, _REMARK, _INNOCENT = (
    re.compile(rf"\b(?:{'|'.join(ways)})\b")
    for ways in (_SAID.courtesies, _SAID.reasons, _SAID.remarks, [_SAID.innocent])
)
_DOUBTS = WEIGHTY | set(_SAID.doubts.split("|"))
_SERIOUS_DOUBTS = _DOUBTS - set(_SAID.harmless_in_a_reason.split("|"))
_REASON_FIRST = re.compile(
    rf"(?P<reason>(?P<subject>[^,;:.?]{{1,50}}?)"
    rf"(?:['’](?:s|m|re|d)(?= (?:{_SAID.after_is}))| (?:{_SAID.states}))\b[^;:.?]*?)"
    r"(?:[,;.]? +(?:and )?(?P<so>so) |[,;:.] +| +[-–—] +)(?P<order>[^?]+)",
    re.IGNORECASE,
)
_IT = re.compile(
    r"(?<!at )(?<!on )(?<!behind )(?<!into )(?<!do )(?<!call )(?<!name )"
    r"\b(?:it|them|(?<=rule )the province)\b",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:it|them|him|her|his|there)\b", re.IGNORECASE)
_LET_US = re.compile(r"let['’]?s |i['’]m \w+ing |time to ", re.IGNORECASE)
_BREAK = re.compile(r"[,;!.]+(?=\s|$)|[()]|\s[-–—]+\s|(?<=\d):(?=\s)|(?<=[Ff]ree):")
_GLUE = frozenset("i we a an the my our and then in on to for of with at by it is from".split())
_TOO_COMMON = frozenset(
    "s more new too up me high low short price cash gold money trade good make so".split()
)
_ALSO = re.compile(r"\b(?:and|then|also|plus)(?: then| also| i ll| i will| we ll| please)* (\w+)")


def without_asides(game: Game, regent: int, text: str) -> Iterator[str]:
    """The line less some of its asides, the fewest first, and at last less all of them."""
    spans = list(islice(_asides(game, regent, text), _MOST_ASIDES))
    some = (chosen for count in range(1, len(spans)) for chosen in combinations(spans, count))
    for chosen in [*islice(some, _MOST_TRIES), spans] if spans else ():
        rest = text
        for start, end in reversed(chosen):
            rest = f"{rest[:start].rstrip(' ,;(-–—')} {rest[end:].lstrip(')')}"
        if rest := re.sub(r" +(?=[,;.!])", "", rest).strip(" ,;:!.-–—"):
            yield rest


def after_its_reason(text: str) -> str:
    """Of "The tannery stinks, so knock it down": "knock the tannery down". Else nothing.

    The reason may speak of anything, but must deny, ask, count, date and report nothing.
    """
    if not (found := _REASON_FIRST.fullmatch(text)):
        return ""
    words = _INNOCENT.sub("", " ".join(keys_of(found["reason"]))).split()
    if any(word in _SERIOUS_DOUBTS or word[-1].isdigit() or word.endswith("ed") for word in words):
        return ""
    order = found["order"]
    if _IT.search(order) and len(re.findall(r"\b(?:is|are)\b", found["reason"])) > 1:
        return ""  # It may be either of two things.
    if not (found["so"] or _PRONOUN.search(order) or _LET_US.match(order)):
        return ""
    return _IT.sub(lambda _: found["subject"], order, count=1)


def has_aside(text: str) -> bool:
    """Whether a supposed name runs on into one."""
    clauses = [" ".join(keys_of(clause)) for clause in _BREAK.split(text)]
    return any(map(_REASON.search, clauses)) or any(map(_REMARK.match, clauses[1:]))


def _asides(game: Game, regent: int, text: str) -> Iterator[tuple[int, int]]:
    breaks = [(0, 0), *(one.span() for one in _BREAK.finditer(text)), (len(text), len(text))]
    for (_, start), (end, after) in pairwise(breaks):
        clause = text[start:end]
        leads_on = bool(re.match(r"\s*so\b", text[after:], re.IGNORECASE)) and not text[:start].strip()
        if "?" in clause or '"' in clause or not keys_of(clause):
            continue
        if _is_aside(game, regent, clause, is_reason=leads_on):
            yield start, end
        elif words := [word.start() for word in re.finditer(r"(?<=\s)\w", clause)]:
            # An aside may follow without a comma.
            tail = (at for at in words if _is_aside(game, regent, clause[at:], is_tail=True))
            if (at := next(tail, None)) is not None:
                yield start + at, end


def _is_aside(game: Game, regent: int, clause: str, is_reason: bool = False, is_tail: bool = False) -> bool:
    words = " ".join(keys_of(clause))
    if _COURTESY.fullmatch(words):
        return not is_tail or " " in words
    verbs, nouns = _game_words(game)
    is_statement = is_reason and words.split()[0] not in verbs and bool(_STATES.search(words))
    if not ((opening := _REASON.match(words)) or is_statement or (opening := _REMARK.match(words))):
        return False
    doing = re.match(r"(?:i m|im|i am|we re|we are) (\w+)ing", words)
    if opening and not verbs.isdisjoint(
        {doing[1], doing[1] + "e", doing[1][:-1]} if doing else {words.split()[0]} - {"need"}
    ):
        return False
    left = _INNOCENT.sub("", words).split()
    if any(word in _DOUBTS or word[-1].isdigit() or word.endswith("ed") for word in left):
        return False
    if not verbs.isdisjoint(_ALSO.findall(words)):
        return False
    if is_statement or _REASON.match(words):
        return True
    said = words[opening.end() :] if opening and words.startswith("to ") else words
    return nouns.isdisjoint(said.split()) and not mentions(game, regent, clause)


_STATES = re.compile(r"\b(?:is|are|s|re|m|am|seems?|looks?|needs?|deserves?|feel|keeps?|could do with)\b")


def _game_words(game: Game) -> tuple[frozenset[str], frozenset[str]]:
    """The words that open orders, and those that are values in them."""

    def gather() -> tuple[frozenset[str], frozenset[str]]:
        params = {
            p for a in game.ruleset.actions for p in a.params().values() if isinstance(p, Choice | Flag)
        }
        values = {word for param in params for word in lexicon(game, 0, param) or ()}
        troops = {phrase[0] for phrase in phrases(WORDS.synonyms["troops"])}
        verbs = frozenset().union(*map(_verbs, game.ruleset.actions))
        return verbs - _GLUE, frozenset(values | troops) - _GLUE - _TOO_COMMON

    return game.world.memo("the game's words", gather)


@cache
def _verbs(action: type) -> frozenset[str]:
    firsts = (frame.pieces[0].parts[0] for frame in frames_of(action))
    return frozenset(p[0] for first in firsts if isinstance(first, Term) for p in first.own | first.synonyms)
