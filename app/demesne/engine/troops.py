"""Naming troops as a player would: by number, by type and count, as an army, or all in a province."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from demesne.engine.naming import UnknownName, find
from demesne.engine.params import Number, Param, Ref
from demesne.engine.state import State
from demesne.model import Refusal, Unit
from demesne.model.names import fold, listed
from demesne.model.play import Selection

ARMY = "army"
"""The trait that holds the name of a unit's army."""
FORM_ARMY = "form_army"

_BY_NUMBER = re.compile(r"(?:my )?units?\b\s*(.+)|units?(#?\d.*)", re.IGNORECASE)
_PLACE = re.compile(r" (?:(?:that are|who are|stationed|standing) )?(?:from|in|at|out of) ", re.IGNORECASE)
_EVERYTHING = re.compile(
    r"every(?:thing|one|body)(?: i have)?|all|(?:all )?(?:of )?(?:my |the |our )?(?:whole |entire )?"
    r"(?:troops|units|forces?|army|men|soldiers)"
)
_COUNTED = re.compile(
    r"(?:(all|both|an?|\d+|one|two|three|four|five|six|seven|eight|nine|ten) ?x? )?"
    r"(?:of )?(?:my |the |our )?(?:units? of )?(.+?)(?: units?)?"
)
_SEPARATOR = re.compile(r"\s*(?:[,&+]|\band\b|\bplus\b)[\s,]*(?:and\b\s*)?", re.IGNORECASE)


class Selected(tuple[int, ...]):
    """The units that a selection means as things stand, which may be none yet."""

    selection: Selection


@dataclass(frozen=True)
class Troops(Ref):
    table: str = "units"
    many: bool = True
    with_ships: bool = False

    def parse(self, game: State, text: str, regent: int | None = None) -> tuple[int, ...]:
        if (selection := regent and _selection(game, regent, text)) and regent:
            try:
                found = Selected(select(game, regent, selection))
            except Refusal:
                found = Selected()  # Earlier orders may bring them there.
            found.selection = selection
            return found
        numbers = _BY_NUMBER.fullmatch(re.sub("(?i)^ship", "unit", text) if self.with_ships else text)
        if not numbers and regent and re.match(r"ships?\b|#?\d", text, re.IGNORECASE):
            raise UnknownName(
                lambda: (
                    f'"{text}" names no troops. Write "unit 3", "2 knights" or "everything in" a province.'
                )
            )
        return Ref.ids(super().parse(game, (numbers[1] or numbers[2]) if numbers else text, regent))

    def write(self, game: State, value: Any) -> str:
        return f"{'units' if Ref.ids(value)[1:] else 'unit'} {super().write(game, value)}"


def armies_of(game: State, regent: int) -> list[str]:
    """With those that waiting orders will form."""
    names = [unit.traits.get(ARMY) for unit in game.world.units.by("regent", regent)]
    waiting = (one for one in game.world.orders.by("regent", regent) if one.status == "queued")
    planned = [army_title(one.args.get("title", "")) for one in waiting if one.action == FORM_ARMY]
    return sorted({army_key(name): str(name) for name in (*planned, *names) if name}.values())


def army_title(typed: str) -> str:
    return typed.strip(' ."“”')


def army_key(name: object) -> str:
    return fold(str(name)).removeprefix("the ")


def write_selection(game: State, selection: Selection, word: str = "in") -> str:
    types = _type_param(game)
    counts = listed(f"{count or 'all'} {types.write(game, type)}" for type, count in selection.counts.items())
    whose = f"{counts} of {selection.army}" if counts and selection.army else counts or selection.army
    place = (
        f" {word if whose else 'in'} {game.province_name(selection.province)}" if selection.province else ""
    )
    return (whose or "everything") + place


def select(
    game: State,
    regent: int,
    selection: Selection,
    at: int | None = None,
    leaving_out: int | None = None,
    or_fewer: bool = False,
    previewed: Sequence[int] = (),
) -> list[int]:
    """`at` is where they are looked for if the selection does not say; else wherever there are enough."""
    places = defaultdict(list)
    for unit in game.world.units.by("regent", regent):
        is_such = not selection.counts or unit.type in selection.counts
        in_army = not selection.army or army_key(unit.traits.get(ARMY)) == army_key(selection.army)
        if is_such and in_army and not unit.ship and (selection.province or at) in (None, unit.province):
            places[unit.province].append(unit)
    if len(places) > 1:
        places.pop(leaving_out or 0, None)
    going_on = (one for one in game.world.orders.by("regent", regent) if one.is_carried and not one.repeats)
    busy = {id for order in going_on for id in order.args.get("units", ())}
    picks = {province: _picked(units, selection, busy, previewed) for province, units in places.items()}
    wanted = sum(selection.counts.values())
    enough = [
        province
        for province, units in picks.items()
        if len(units) >= wanted
        and all(
            sum(unit.type == type for unit in units) >= max(count, 1)
            for type, count in selection.counts.items()
        )
    ]
    if len(found := enough or list(picks) * or_fewer) > 1:
        names = listed(map(game.province_name, found))
        raise Refusal(
            f'Such troops stand in {names}. Say which, as in "from {game.province_name(found[0])}".'
        )
    if not found:
        place = f" in {game.province_name(where)}" if (where := selection.province or at) else " in one place"
        what = write_selection(game, replace(selection, province=None)).replace("everything", "troops")
        has = (
            f"only {describe_troops(game, [u for us in places.values() for u in us])}"
            if len(places) == 1
            else f"no {what.removeprefix('all ')}"
        )
        raise Refusal(f"{game.regent_name(regent)} has {has}{place}.")
    return sorted(unit.id for unit in picks[found[0]])


def as_selection(game: State, regent: int, ids: Sequence[int]) -> Selection | None:
    """The plainest one that means just these units now."""
    if not (units := [game.world.units[id] for id in ids if id in game.world.units]):
        return None
    place, army = units[0].province, str(units[0].traits.get(ARMY, ""))
    counts = dict(Counter(unit.type for unit in units))
    for selection in (
        *[Selection(army=army)] * bool(army),
        Selection(province=place),
        Selection(counts, place),
        Selection(counts, place, army),
    ):
        with suppress(Refusal):
            if select(game, regent, selection) == sorted(ids):
                return selection
    return None


def describe_troops(game: State, units: Iterable[Unit]) -> str:
    """As in "3 knights and 2 archers"."""
    types = _type_param(game)
    return listed(
        f"{count} {types.write(game, type)}" for type, count in Counter(u.type for u in units).items()
    )


def _picked(units: list[Unit], selection: Selection, busy: set[int], previewed: Sequence[int]) -> list[Unit]:
    """The fittest of each type. Those on an invasion come last; of equals, the previewed come first."""
    ranked = sorted(
        units,
        key=lambda unit: (
            unit.id in busy,
            unit.unpaid,
            "garrison" in unit.traits,
            -unit.strength,
            unit.id not in previewed,
            unit.id,
        ),
    )
    if not selection.counts:
        return ranked
    return [
        unit
        for type, count in selection.counts.items()
        for unit in [one for one in ranked if one.type == type][: count or None]
    ]


def _type_param(game: Any) -> Param:
    param: Param = next(field.param for field in game.ruleset.fields[Unit] if field.name == "type")
    return param


def _selection(game: State, regent: int, text: str) -> Selection | None:
    text = f"everything {text}" if fold(text).startswith("from ") else text
    for split in _PLACE.finditer(text):
        with suppress(UnknownName):
            province = find(game.world, "provinces", text[split.end() :])
            if found := _kinds(game, regent, text[: split.start()]):
                return replace(found, province=province)
    return _kinds(game, regent, text)


def _kinds(game: State, regent: int, text: str) -> Selection | None:
    key = army_key(text)
    for army in armies_of(game, regent):
        if army_key(army) == key:
            return Selection(army=army)
        for word in ("of", "from"):
            part, _, name = fold(text).partition(f" {word} ")
            if army_key(name) == army_key(army) and (found := _kinds(game, regent, part)):
                return replace(found, army=army)
    if _EVERYTHING.fullmatch(fold(text)):
        return Selection()
    counts, types = Counter[str](), _type_param(game)
    for part in filter(None, _SEPARATOR.split(text)):
        match = _COUNTED.fullmatch(fold(part))
        type = types.parse(game, match[2]) if match else ""
        if not match or type not in types.values(game) or game.ruleset.is_ship(game, type):  # type: ignore[attr-defined]
            return None
        count = {"all": "0", "both": "2", "a": "1", "an": "1"}.get(match[1] or "all", match[1])
        counts[type] += Number("Units").parse(game, count)
        if match[1] == "0":
            return None
    return Selection(dict(counts)) if counts else None
