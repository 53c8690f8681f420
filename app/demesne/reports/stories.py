"""One deed of war as one item of news, though the log has a line for each thing that came of it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from demesne.engine import Game
from demesne.engine.arrivals import TROOPS_ENTERED
from demesne.model import Event

_WARLIKE_GROUPS = ("War", "Armies")
_OUTCOMES = ("province_occupied", "siege")
"""They say what the end of the deed's own news says."""
_WAR, _INVADE, _BATTLE, _RETREAT = "war", "invade", "battle", "retreat"


def stories(game: Game, events: Iterable[Event], reader: int | None) -> list[Event]:
    """The reader's own orders are left as they are, among the results."""
    found: list[tuple[Event, list[Event] | None]] = []
    for event in events:
        if found and (rest := found[-1][1]) is not None and _comes_of(event, found[-1][0]):
            rest.append(event)
        else:
            found.append((event, [] if _is_warlike(game, event, reader) else None))
    return [deed if rest is None else _joined(game, deed, rest) for deed, rest in found]


def _is_warlike(game: Game, event: Event, reader: int | None) -> bool:
    action = game.actions.get(event.kind) if event.success and event.regent != reader else None
    return action is not None and action.group in _WARLIKE_GROUPS


def _comes_of(event: Event, deed: Event) -> bool:
    is_there = (event.phase, event.province) == (deed.phase, deed.province)
    return is_there and event.success is None and (event.regent == deed.regent or event.kind == _RETREAT)


def _joined(game: Game, deed: Event, rest: list[Event]) -> Event:
    name, kinds = game.regent_name(deed.regent or 0), {event.kind for event in rest}
    place = game.province_name(deed.province) if deed.province else ""
    before, stop, ending = deed.text.partition(f" {place}. ")
    opening = before + stop.rstrip()
    told = [
        event.text
        for event in rest
        if event.kind != _WAR
        and not (event.kind == TROOPS_ENTERED and _BATTLE in kinds)
        and event.text not in opening
    ]
    if deed.kind == _INVADE:  # A name may be long, and has been said.
        told = [
            re.sub(rf"\b(by|of) {re.escape(name)}(?=\.$| enter)", r"\1 the invader", text) for text in told
        ]
    if kinds.intersection(_OUTCOMES) and ending.startswith(f"{name} "):
        sentences = [opening, *told]
    elif not told and opening.startswith(name) and ending.startswith(f"{name} "):
        sentences = [opening.removesuffix("."), "and", ending.removeprefix(f"{name} ")]
    else:
        sentences = [opening, *(text for text in told if text not in ending), ending]
    return replace(
        deed,
        text=" ".join(sentences).strip(),
        concerns=tuple(sorted({id for event in (deed, *rest) for id in event.concerns})),
        headline=any(event.headline for event in (deed, *rest)),
        details=tuple(detail for event in (deed, *rest) for detail in event.details),
        success=None if rest else deed.success,
    )
