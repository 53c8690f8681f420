"""Keeping the lines that were not queued, so that their writer's report can tell of them."""

from collections.abc import Sequence
from textwrap import shorten

from demesne.campaign.ordering import Reviewed
from demesne.engine import Game
from demesne.engine.planning import known_quote
from demesne.model import Event

_REFUSED = "refused_"
"""An event's kind, before the id of the action that the line seems to mean."""
_MOST = 20
"""Of one regent's lines at a time."""
_LONGEST = 200


def tell_refusals(game: Game, reviewed: Sequence[Reviewed], replacing: bool = False) -> None:
    """A regent's new lines take back what was told of earlier ones that they replace or may be mending."""
    written = [line for line in reviewed if _is_theirs(line)]
    mended = {(line.written.regent, kind) for line in written for kind in (_kind(line), f"{_REFUSED}line")}
    replaced = {line.written.regent for line in written if replacing and line.written.draft}
    for told in refused_lines(game):
        if (told.regent, told.kind) in mended or told.regent in replaced:
            game.world.remove(told)
    refused = [line for line in written if not line.quote.ok]
    for regent in sorted({line.written.regent or 0 for line in refused}):
        for line in [line for line in refused if line.written.regent == regent][:_MOST]:
            draft = line.written.draft if line.order else None
            reasons = " ".join(known_quote(game, draft).refusals if draft else line.quote.refusals)
            text = f'"{shorten(line.written.text.rstrip("."), _LONGEST, placeholder="…")}". {reasons}'
            game.world.put(
                Event(kind=_kind(line), phase="Not accepted", text=text, regent=regent, success=False)
            )


def refused_lines(game: Game) -> list[Event]:
    return [event for event in game.world.log if event.kind.startswith(_REFUSED)]


def _kind(line: Reviewed) -> str:
    return _REFUSED + (line.written.action or "line")


def _is_theirs(line: Reviewed) -> bool:
    """Not what someone else wrote under their name, nor what the GM has taken in twice."""
    written = line.written
    return bool(written.regent and (written.draft or written.labels)) and not (
        written.is_copy or written.passed
    )
