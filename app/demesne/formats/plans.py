"""Reading what an order depends on: "If ...", "Otherwise", "If that fails" and "Every turn"."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from demesne.engine.game import Game
from demesne.formats.order_line import Unreadable, match_condition
from demesne.model import Order
from demesne.model.names import listed

_EVERY_TURN = r"(?:every|each) (?:turn|season|month)(?: from now on)?(?: until further notice)?"
_OPENINGS: dict[str, dict[str, Any]] = {
    rf"(?:{_EVERY_TURN}|standing order)": {"repeats": True},
    r"(?:otherwise|or else|else|if not)": {"branch": "otherwise"},
    r"(?:(?:if|should) (?:that|this|it) (?:fails?|does ?n['’]?o?t (?:work|succeed))|failing that)": {
        "branch": "if_fails"
    },
    r"if (?:that|this|it) (?:succeeds|works)": {"branch": "if_succeeds"},
}
_CONDITION = re.compile(r"(?:only )?(if|unless|when|in case) ", re.IGNORECASE)
_AFTER_A_CONDITION = re.compile(r" *(?:[:,;]|[-–—] |\bthen\b)[ ,]*(?:then\b *)?", re.IGNORECASE)
_TRAILING = re.compile(r",? (?:but )?(?:only )?(if|unless) ", re.IGNORECASE)

Read = Callable[[str], Order]


def read_plan(game: Game, regent: int, text: str, read: Read) -> Order:
    """`read` reads the order itself."""
    for opening, values in _OPENINGS.items():
        if match := re.match(rf"{opening}\b[ :,–—-]*(?:then )?(?=\w)", text, re.IGNORECASE):
            return _with(read_plan(game, regent, text[match.end() :], read), **values)
    if match := _CONDITION.match(text):
        rest = text[match.end() :]
        for split in islice(_AFTER_A_CONDITION.finditer(rest), 6):
            if (condition := match_condition(game, regent, rest[: split.start()])) and rest[split.end() :]:
                order = read_plan(game, regent, rest[split.end() :], read)
                return _with(order, condition=condition.stored(match[1].lower() == "unless"))
        with suppress(Unreadable):
            return read(text)  # A stance is worded so too.
        known = listed((f'"{kind.name}"' for kind in game.ruleset.conditions), "or")
        raise Unreadable(
            f"This is not a condition and an order that these rules know. A condition can be that {known}."
        )
    try:
        return read(text)
    except Unreadable:
        if planned := _with_ending(game, regent, text.rstrip(". "), read):
            return planned
        raise


def _with_ending(game: Game, regent: int, text: str, read: Read) -> Order | None:
    if match := re.search(rf",? {_EVERY_TURN}$", text, re.IGNORECASE):
        return _with(read_plan(game, regent, text[: match.start()], read), repeats=True)
    for match in islice(_TRAILING.finditer(text), 3):
        if condition := match_condition(game, regent, text[match.end() :]):
            return _with(
                read(text[: match.start()]), condition=condition.stored(match[1].lower() == "unless")
            )
    return None


def _with(order: Order, **values: Any) -> Order:
    if any(getattr(order, name) for name in values):
        raise Unreadable("An order can have only one condition. Write each on a line of its own.")
    return replace(order, **values)
