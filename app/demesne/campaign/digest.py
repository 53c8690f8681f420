"""The headlines of a turn, for the GM: one for each deed, however much came of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from demesne.engine import Game
from demesne.engine.execution import SKIPPED
from demesne.model import Event
from demesne.reports.news import makes_headlines


class Headline(NamedTuple):
    event: Event
    text: str
    consequences: list[Event]


def headlines(game: Game, events: Iterable[Event]) -> list[Headline]:
    """Battles, then what everyone has heard of, then what only a few know."""
    deeds = [deed for deed in _by_deed(game, events) if any(leads(game, event) for event in deed)]
    deeds.sort(key=lambda deed: (not any(e.winners for e in deed), not any(e.public for e in deed)))
    return [Headline(first, _telling(game, first, rest), rest) for first, *rest in deeds]


def leads(game: Game, event: Event) -> bool:
    """Not what troubles one regent in private, unless they are a player."""
    whose = [one for id in {event.regent, *event.concerns} if (one := game.world.regents.get(id))]
    matters = event.public or len(whose) > 1 or any(one.player for one in whose)
    return matters and makes_headlines(game, event)


def _by_deed(game: Game, events: Iterable[Event]) -> Iterator[list[Event]]:
    """An order with the events that follow from it. Any other event stands alone."""
    deed: list[Event] = []
    for event in events:
        follows = deed and (event.id, event.phase) == (deed[-1].id + 1, deed[0].phase)
        if follows and _is_order(game, deed[0]) and not (_is_order(game, event) or event.kind == SKIPPED):
            deed.append(event)
        else:
            yield from [deed] if deed else []
            deed = [event]
    yield from [deed] if deed else []


def _is_order(game: Game, event: Event) -> bool:
    return event.success is not None and event.kind in game.actions


def _telling(game: Game, first: Event, rest: list[Event]) -> str:
    """An order that ends in a bare "Sent." or "Accepted." is better told by what came of it."""
    result, weighty = first.text.rpartition(": ")[2], [event for event in rest if leads(game, event)]
    if weighty and " " not in result:
        return weighty[0].text
    return " ".join([first.text, *(event.text for event in weighty if event.winners)])
