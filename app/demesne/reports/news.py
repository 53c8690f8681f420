"""What others have done, as a reader of the news would have it."""

from collections.abc import Iterator

from demesne.engine import Game
from demesne.model import Event
from demesne.reports.document import Block
from demesne.reports.happenings import Period

_BOOKKEEPING = {"initiative"}
_WEIGHTY_GROUPS = {"War", "Diplomacy", "Investiture"}
_WEIGHTY_KINDS = {"agreed", "treaty", "oath", "invade", "blockade", "claim_domain"}


def is_news(event: Event) -> bool:
    return event.kind not in _BOOKKEEPING


def makes_headlines(game: Game, event: Event) -> bool:
    """Wars, battles, treaties, and whatever a regent must not miss."""
    action = game.actions.get(event.kind) if event.success else None
    is_weighty = event.kind in _WEIGHTY_KINDS or bool(action and action.group in _WEIGHTY_GROUPS)
    return is_weighty or event.headline or bool(event.winners)


def headline_blocks(period: Period) -> Iterator[Block]:
    return period.log("Headlines", lambda event: makes_headlines(period.now, event), lasting=True)


def lesser_blocks(period: Period) -> Iterator[Block]:
    return period.log(
        "Around the realms", lambda event: is_news(event) and not makes_headlines(period.now, event)
    )
