"""A text of orders: one a line, under `Regent:` headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from demesne.engine import Game
from demesne.engine.naming import find
from demesne.formats.order_line import Unreadable, read_order
from demesne.model import Order, Refusal

MAX_LINES = 100_000

_HEADING = re.compile(r"regent\s*:(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!unit )(?<!ship )#.*", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")


@dataclass(frozen=True)
class WrittenOrder:
    line: int
    text: str
    draft: Order | None = None
    problem: str = ""
    """Why there is no draft."""
    action: str | None = None
    """The action that it is, or seems meant to be."""


def read_orders(game: Game, text: str) -> Iterator[WrittenOrder]:
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise Refusal(f"There are more than {MAX_LINES:,} lines of orders.")
    regent, no_regent = None, 'Put a "Regent: name" heading above this order.'
    for number, raw in enumerate(lines, 1):
        line = _BULLET.sub("", _COMMENT.sub("", raw).strip())
        if heading := _HEADING.fullmatch(line):
            try:
                regent = find(game.world, "regents", heading[1].strip())
            except Refusal as refusal:
                regent, no_regent = None, f"Its heading, on line {number}, is unclear. {refusal}"
        elif line and regent is None:
            yield WrittenOrder(number, line, problem=no_regent)
        elif line and regent is not None:
            try:
                draft = read_order(game, regent, line)
                yield WrittenOrder(number, line, draft, action=draft.action)
            except Unreadable as fault:
                yield WrittenOrder(
                    number, line, problem=str(fault), action=fault.action.id if fault.action else None
                )
