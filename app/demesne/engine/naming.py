"""From ids to the names that people read, and back."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from demesne.model import UNKNOWN, Refusal, Regent, Route, World
from demesne.model.names import did_you_mean, fold, listed

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

NOUNS = {
    "provinces": "province",
    "regents": "regent",
    "characters": "lieutenant",
    "holdings": "holding",
    "units": "unit",
    "routes": "route",
    "effects": "entry",
}
NAMED_TABLES = {"provinces", "regents", "characters"}

_NUMBERED = re.compile(r"(?:unit|ship|route|number|no)?s? ?#?(\d{1,9})")
_EVERYDAY_WORDS = set(
    "all am an and any are as at be bid but by cc dm do end etc for from fw fyi gb gm go he hey hi if in "
    "is it its law lt me my nb new no not now of ok on one or our out pps ps re rp sea so the to two up us "
    "via vs war we with yes you".split()
)
_LONGEST_INITIALS = 3
_ANSWERS_TO = ("unbracketed.name", "folded.realm", "folded.abbreviation")


class UnknownName(Refusal):
    """No such name. Near misses are slow to find, so they wait until the message is read."""

    def __init__(self, message: Callable[[], str]) -> None:
        self._message = message

    def __str__(self) -> str:
        return self._message()


class AmbiguousName(Refusal):
    pass


class OtherNames:
    """The realms and abbreviations that regents answer to besides their own names."""

    def __init__(self, regents: Iterable[Regent] = ()) -> None:
        self.realms: defaultdict[str, list[int]] = defaultdict(list)
        self.abbreviations: defaultdict[str, list[int]] = defaultdict(list)
        """As they are spelt, since MR and Mr are different regents."""
        self._folded: defaultdict[str, list[int]] = defaultdict(list)
        for regent in regents:
            self.add(regent)

    def add(self, regent: Regent) -> None:
        if realm := fold(regent.realm):
            self.realms[realm].append(regent.id)
        if abbreviation := fold(regent.abbreviation):
            self.abbreviations[regent.abbreviation.strip()].append(regent.id)
            self._folded[abbreviation].append(regent.id)

    def find(self, text: str, namesakes: Iterable[str] = (), any_case: bool = True) -> list[int]:
        """Own names that fit the text, the `namesakes`, win unless they are initials in another case."""
        text, key = text.strip(), fold(text)
        exact = self.abbreviations.get(text, [])
        if names := list(namesakes):
            return exact if len(text) <= _LONGEST_INITIALS and text not in names else []
        abbreviated = exact or (self._folded.get(key, []) if any_case else [])
        return sorted({*abbreviated, *self.realms.get(key, [])})


def name_of(world: World, table: str, id: int) -> str:
    """As `whole_name`, but without what a regent's has in brackets, if the rest is enough."""
    name = whole_name(world, table, id)
    if table != "regents" or " (" not in name or id not in world.regents:
        return name
    key, regents = fold(short := name.partition(" (")[0]), world.regents
    alike = (one for field in _ANSWERS_TO for one in regents.by(field, key))
    is_enough = all(one.id == id for one in alike) and not (
        is_everyday_word(key) or is_province_name(world, key)
    )
    return short if is_enough else name


def whole_name(world: World, table: str, id: int) -> str:
    """A name that `find` reads back: a repeated one is followed by the id, as in "Fairfax (12)"."""
    row = world.tables[table].get(id)
    if table == "routes" and row is not None and _goes_by_its_ends(world, row):
        return f"{world.provinces[row.start].name} to {world.provinces[row.end].name}"
    if table not in NAMED_TABLES:
        return str(id)
    if row is None:
        return "Unknown" if id == UNKNOWN else f"a former {NOUNS[table]}"
    return f"{row.name} ({id})" if len(world.tables[table].by("name", row.name)) > 1 else str(row.name)


def find(world: World, table: str, text: str, owner: int | None = None) -> int:
    """The id of the one row that the text names. Among namesakes, the owner's own comes first."""
    rows, key, noun = world.tables[table], fold(text), NOUNS[table]
    if table == "routes" and " to " in key:
        return _route_by_ends(world, text, owner)
    if table == "regents" and (meant := by_other_name(world, text)):
        if len(meant) > 1:
            options = listed((f'"{name_of(world, table, id)}"' for id in meant[:8]), "or")
            raise AmbiguousName(
                f'"{text}" is the realm or abbreviation of {len(meant)} regents. Write {options}.'
            )
        return meant[0]
    found = _named(world, table, key) or (_by_part_of_name(world, key) if table == "regents" else [])
    if len(found) > 1:
        found = [row for row in found if getattr(row, "regent", None) == owner] or found
        found = [row for row in found if row.name.casefold() == text.strip().casefold()] or found
        found = [row for row in found if row.name == text.strip()] or found
    if len(found) == 1:
        return int(found[0].id)
    if found:
        is_one_name = len({fold(row.name) for row in found}) == 1
        names = (
            f"{row.name} ({row.id})" if is_one_name else whole_name(world, table, row.id) for row in found[:8]
        )
        options = listed((f'"{name}"' for name in names), "or")
        raise AmbiguousName(f'More than one {noun} is called "{text}". Write {options}.')
    name, _, number = key.rpartition(" ")
    for row in _named(world, table, name):
        if str(row.id) == number:
            return int(row.id)
    if table not in NAMED_TABLES and (match := _NUMBERED.fullmatch(key)):
        if int(match[1]) not in rows:
            raise Refusal(f"There is no {noun} {match[1]}.")
        return int(match[1])
    raise UnknownName(lambda: f'No {noun} is called "{text}".{did_you_mean(text, _names(world, table))}')


def by_other_name(world: World, text: str) -> list[int]:
    """The regents whom the text means by realm or abbreviation, unless it is a regent's own name."""
    key, regents = fold(text), world.regents
    others = OtherNames(
        [*regents.by("folded.realm", key), *regents.by("folded.abbreviation", key)] if key else []
    )
    namesakes = (regent.name for regent in _named(world, "regents", fold(text)))
    return others.find(text, namesakes, any_case=not is_everyday_word(text))


def is_everyday_word(text: str) -> bool:
    """Whether an abbreviation such as "A" or "to" may turn up without meaning its regent."""
    return len(key := fold(text)) < 2 or key in _EVERYDAY_WORDS or key.isdigit()


def is_province_name(world: World, text: str) -> bool:
    return bool(_named(world, "provinces", fold(text)))


def _by_part_of_name(world: World, key: str) -> list[Regent]:
    """ "The Fortress (Tugaere Issimane)" answers to either part, unless that is a province's name too."""

    def index() -> dict[str, list[Regent]]:
        found = defaultdict(list)
        for regent in world.regents:
            parts = re.split(r"[(),]", regent.name) if "(" in regent.name else ()
            for part in {fold(part) for part in parts if not is_everyday_word(part)}:
                found[part].append(regent)
        return found

    found = world.regents.by("unbracketed.name", key) if key else []
    found = found or world.memo("parts of regents' names", index).get(key, [])
    return [] if found and is_province_name(world, key) else found


def _goes_by_its_ends(world: World, route: Route) -> bool:
    """Others' secret routes cannot change how this one is written."""
    ends = {route.start, route.end}
    alike = (
        other for end in ends for other in world.routes.by("start", end) if {other.start, other.end} == ends
    )
    return [other for other in alike if not other.secret or other.regent == route.regent] == [route]


def _route_by_ends(world: World, text: str, owner: int | None) -> int:
    key = fold(text).removeprefix("from ")
    found = []
    for route in world.routes:
        start, end = (fold(world.provinces[id].name) for id in (route.start, route.end))
        if key in (f"{start} to {end}", f"{end} to {start}") and (route.regent == owner or not route.secret):
            found.append(route)
    found = [route for route in found if route.regent == owner] or found
    if len(found) > 1:
        raise AmbiguousName(
            f'More than one route runs "{text}". Write {listed((str(r.id) for r in found), "or")}.'
        )
    if not found:
        raise UnknownName(lambda: f'No route is known to run "{text}".')
    return found[0].id


def _names(world: World, table: str) -> list[str]:
    realms = [regent.realm for regent in world.regents if regent.realm] if table == "regents" else []
    return list(
        dict.fromkeys([*filter(None, (getattr(row, "name", "") for row in world.tables[table])), *realms])
    )


def _named(world: World, table: str, key: str) -> list[Any]:
    rows = world.tables[table]
    return rows.by("folded.name", key) if key and "name" in rows.kind.__struct_fields__ else []
