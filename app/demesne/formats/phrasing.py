"""Orders as players phrase them: "I command Dan to ...", polite openings and abbreviations."""

import re
from collections.abc import Iterator
from functools import partial
from math import inf

from demesne.engine import Game
from demesne.engine.naming import UnknownName, by_other_name, find, name_of
from demesne.formats.order_line import MAX_LINE_LENGTH, Unreadable, match_order, read_order
from demesne.formats.plans import read_plan
from demesne.model import Order, Refusal
from demesne.model.names import did_you_mean, fold

_OPENING = re.compile(
    r"(?:(?:p\.? ?s\b\.?|(?:hi|hello|hey)(?: \w+)?,|please|also|and|then|next|first|second|third|finally"
    r"|(?:i|we)(?: will| shall|['’]ll|(?: would|['’]d)? (?:like|want|wish|intend) to)?)[,:]? +)+",
    re.IGNORECASE,
)
_CLOSING = re.compile(r",? please[.!]?$", re.IGNORECASE)
_COMMAND = re.compile(r"(?:hereby +)?(?:command|order) +(.+ to .+)", re.IGNORECASE)
_UNITS = re.compile(r"(?:my )?((?:unit|ship)s? *#?\d.*)", re.IGNORECASE)
_TITLES = set(
    "my the lieutenant lt regent king queen prince princess duke duchess count countess baron baroness "
    "lord lady sir dame captain general".split()
)
_ABBREVIATIONS = {
    "agi": "agitate", "agit": "agitate", "esp": "espionage", "fort": "fortify", "mv": "move",
    "arch": "archers", "cav": "cavalry", "inf": "infantry", "merc": "mercenary", "kts": "knights",
    "lv": "level", "lvl": "level", "lt": "lieutenant", "prov": "province", "src": "source",
    "std": "standard", "med": "medium", "tr": "trade route", "vs": "against", "w/": "with",
    "->": "to", "→": "to", "@": "at",
}  # fmt: skip
_ABBREVIATION = re.compile(
    "|".join(rf"\b{short}(?![^\W\d])\.?" if short.isalpha() else short for short in _ABBREVIATIONS),
    re.IGNORECASE,
)


def read_phrase(game: Game, regent: int, text: str) -> Order:
    return read_plan(game, regent, text[: MAX_LINE_LENGTH + 1], partial(_read_deed, game, regent))


def _read_deed(game: Game, regent: int, text: str) -> Order:
    """The words are taken as they stand if they can be, so a name is never mistaken for an abbreviation."""
    for wording in _wordings(game, regent, text):
        if order := match_order(game, regent, wording):
            return order
    plain, complaints = plain_wording(game, regent, text), []
    for wording in dict.fromkeys([plain, expanded(plain)]):
        try:
            return read_order(game, regent, wording)
        except Unreadable as complaint:
            complaints.append(complaint)
    # An abbreviation that would have been understood is not what is wrong.
    raise min(complaints, key=lambda complaint: len(complaint.faults[0]) if complaint.faults else inf)


def plain_wording(game: Game, regent: int, text: str) -> str:
    """The likeliest way to put the text in the rules' own words."""
    bare = _bare(text)
    return next(_commanded(game, regent, bare), bare)


def expanded(text: str) -> str:
    def in_full(short: re.Match[str]) -> str:
        return f" {_ABBREVIATIONS.get(short[0].casefold().rstrip('.'), short[0])} "

    return " ".join(_ABBREVIATION.sub(in_full, text).split())


def _wordings(game: Game, regent: int, text: str) -> Iterator[str]:
    yield text
    bare = _bare(text)
    for wording in list(_commanded(game, regent, bare)) or [bare]:
        yield from (one for one in dict.fromkeys([wording, expanded(wording)]) if one != text)


def _bare(text: str) -> str:
    text = " ".join(text[:MAX_LINE_LENGTH].split())
    opening = _OPENING.match(text)
    return _CLOSING.sub("", text[opening.end() :] if opening else text)


def _commanded(game: Game, regent: int, text: str) -> Iterator[str]:
    """The deed of "I command X to ...", with X in its place. A name may itself hold the word "to"."""
    if not (command := _COMMAND.fullmatch(text)):
        return
    splits = list(re.finditer(" to ", command[1], re.IGNORECASE))
    for split in splits:
        who, deed = command[1][: split.start()], command[1][split.end() :].rstrip(".! ")
        if wordings := _done_by(game, regent, who, deed):
            yield from wordings
            return
    who = command[1][: splits[0].start()]
    names = [game.regent_name(regent), *(one.name for one in game.world.characters.by("regent", regent))]
    raise Unreadable(
        f'"{who}" is not {names[0]}, nor one of their lieutenants or units.{did_you_mean(who, names)}'
    )


def _done_by(game: Game, regent: int, who: str, deed: str) -> list[str]:
    if units := _UNITS.fullmatch(who):
        return _about(units[1], deed)
    words = who.split()
    while words:
        name = " ".join(words)
        if fold(name) in ("myself", "me", "regent", fold(game.world.regents[regent].name)):
            return [deed]
        if lieutenant := _own(game, regent, "characters", name):
            return [f"{deed}, by {name_of(game.world, 'characters', lieutenant)}"]
        if unit := _own(game, regent, "units", name):
            return _about(f"{'ship' if game.world.units[unit].ship else 'unit'} {unit}", deed)
        if by_other_name(game.world, name) == [regent]:
            return [deed]
        words = words[1:] if fold(words[0]) in _TITLES else []
    return []


def _about(units: str, deed: str) -> list[str]:
    verb, _, rest = deed.partition(" ")
    return [f"{verb} {units} {rest}", f"{deed} with {units}"]


def _own(game: Game, regent: int, table: str, name: str) -> int | None:
    try:
        id = find(game.world, table, name, regent)
    except UnknownName:
        return None
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from refusal
    return id if game.world.tables[table][id].regent == regent else None
