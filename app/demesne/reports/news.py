"""Where each event belongs in a report, as a reader of the news would have it."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from demesne.engine import Game
from demesne.engine.execution import SKIPPED
from demesne.engine.knowledge import Dossier
from demesne.model import Event
from demesne.reports.document import Block, Row, Weight
from demesne.reports.happenings import Period
from demesne.reports.stories import stories

BEFELL, ORDERS, DOMAIN = "What befell you", "Your orders", "Your domain"
GREAT, NEAR, FAR = "Great events", "Near your lands", "Further afield"
_WEIGHTS = {
    BEFELL: Weight.VITAL,
    ORDERS: Weight.RESULT,
    GREAT: Weight.HEADLINE,
    NEAR: Weight.NEWS,
    DOMAIN: Weight.ROUTINE,
    FAR: Weight.NONE,
}
_BOOKKEEPING = {"initiative"}
_WEIGHTY_GROUPS = {"War", "Diplomacy", "Investiture"}
_WEIGHTY_KINDS = {"agreed", "treaty", "oath", "invade", "blockade", "claim_domain"}
_MOST_FROM_AFAR = 60
"""Under each heading. The gazette has them all."""


def is_news(event: Event) -> bool:
    return event.kind not in _BOOKKEEPING


def makes_headlines(game: Game, event: Event) -> bool:
    """Wars, battles, treaties, and whatever a regent must not miss."""
    action = game.actions.get(event.kind) if event.success else None
    is_weighty = event.kind in _WEIGHTY_KINDS or bool(action and action.group in _WEIGHTY_GROUPS)
    return is_weighty or event.headline or bool(event.winners)


def gazette_blocks(period: Period) -> Iterator[Block]:
    headlines, lesser = [], []
    for when, game in period.turns():
        told = stories(game, filter(is_news, game.world.log), None)
        great = [event for event in told if makes_headlines(game, event)]
        rest = [event for event in told if not makes_headlines(game, event)]
        headlines.append(period.block(f"Headlines, {when}", game, great, Weight.HEADLINE, lasting=True))
        lesser.append(period.block(f"Around the realms, {when}", game, rest, Weight.NEWS))
    yield from (*headlines, *lesser)


def regent_blocks(period: Period, reader: int, domain: Collection[int]) -> dict[str, list[Block]]:
    """By heading, with one for each turn."""
    world, blocks = period.now.world, defaultdict(list)
    nearby = {*domain}.union(*map(world.neighbours, domain))
    for when, game in period.turns():
        for heading, events in _sorted(game, reader, nearby).items():
            kept = _nearest(period.now, events, nearby) if heading in (GREAT, FAR) else events
            block = period.block(
                f"{heading}, {when}", game, kept, _WEIGHTS[heading], reader, heading == BEFELL
            )
            if left_out := len(events) - len(kept):
                block.rows.append(Row([f"The gazette has {left_out} more."]))
            blocks[heading].append(block)
    return blocks


def _sorted(game: Game, reader: int, nearby: set[int]) -> dict[str, list[Event]]:
    events, found = stories(game, game.world.log, reader), defaultdict(list)
    blows = {
        (event.regent, event.province)
        for event in events
        if event.headline and event.province and reader in event.concerns
    }
    for event in events:
        is_cause = event.success and event.regent != reader and (event.regent, event.province) in blows
        if heading := BEFELL if is_cause else _heading(game, event, reader, nearby):
            found[heading].append(event)
    return found


def _heading(game: Game, event: Event, reader: int, nearby: set[int]) -> str:
    """What the reader's own order did to others is in its result."""
    if event.regent == reader and (event.success is not None or event.kind == SKIPPED):
        return ORDERS
    if reader in event.concerns and (event.headline or not event.success):
        return "" if event.kind == Dossier.kind else BEFELL if event.headline else DOMAIN
    if event.regent == reader or not is_news(event):
        return ""
    if event.public and makes_headlines(game, event):
        return GREAT
    return NEAR if not event.public or event.province in nearby or reader in event.concerns else FAR


def _nearest(game: Game, events: list[Event], nearby: set[int]) -> list[Event]:
    """In the order in which they happened. One with no place counts as at its regent's capital."""
    if len(events) <= _MOST_FROM_AFAR:
        return events
    world, waiting = game.world, defaultdict(list)
    for index, event in enumerate(events):
        regent = None if event.province else world.regents.get(event.regent)
        waiting[regent.capital if regent else event.province].append(index)
    found, ring, seen = waiting.pop(None, [])[: _MOST_FROM_AFAR // 2], set(nearby), set(nearby)
    while ring and len(found) < _MOST_FROM_AFAR and len(seen) < 10 * _MOST_FROM_AFAR:
        found += [index for id in sorted(ring) for index in waiting.get(id, ())]
        ring = {other for id in ring if (shape := world.shapes.get(id)) for other in shape.touching} - seen
        seen |= ring
    return [events[index] for index in sorted(found[:_MOST_FROM_AFAR] or range(_MOST_FROM_AFAR))]
