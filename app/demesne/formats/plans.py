"""Reading what an order depends on: "If ...", "Otherwise", "If that fails" and "Every turn"."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from demesne.engine import Text
from demesne.engine.conditions import Condition
from demesne.engine.game import Game
from demesne.formats.reading.frames import frames_of
from demesne.formats.reading.search import Search, TooTangled
from demesne.formats.reading.unreadable import Orders, Unreadable
from demesne.model import Order
from demesne.model.names import listed

_UNTIL = r",? (?:until|till?) (?:further notice|you hear otherwise|i say (?:stop|otherwise)|i cancel)"
_EVERY_TURN = (
    r"(?:(?:and )?(?:repeat(?:ing)?|keep doing|do) (?:this |that |it )?)?(?:every|each) (?:turn|season|month)"
    rf"(?: from now on)?(?:{_UNTIL})?"
)
_THAT = (
    r"(?:that|this|it|the (?:order )?above|the order before"
    r"|(?:the |my )?(?:previous|prev\.?|last|above) (?:order|action|one|attempt))"
)
_FAILS = r"(?:fails?|does ?n['’]?o?t (?:work|succeed))"
_OPENINGS: dict[str, dict[str, Any]] = {
    rf"(?:{_EVERY_TURN}|standing orders?|standing(?=:)|repeating(?: order)?(?=:))": {"repeats": True},
    r"(?:otherwise|or else|else|if not)": {"branch": "otherwise"},
    rf"(?:(?:if|should) {_THAT} {_FAILS}|failing that|on (?:a )?failure)": {"branch": "if_fails"},
    rf"(?:if|should) {_THAT} (?:succeeds?|works?|goes through|is successful)": {"branch": "if_succeeds"},
}
_IF = r"if|unless|in case|provided(?: that)?|(?:as|so) long as|in the event(?: that)?|assuming"
_CONDITION = re.compile(rf"(?:only )?({_IF}|when|should) ", re.IGNORECASE)
_AFTER_A_CONDITION = re.compile(r" *(?:[:,;]|[-–—] |\bthen\b)[ ,]*(?:then\b *)?", re.IGNORECASE)
_FALLBACK = re.compile(
    r"[,;.] +(?:and |but )?(?=(?:otherwise|or else|failing that|if that fails)\b)", re.IGNORECASE
)
_TRAILING = re.compile(rf",? (?:but )?(?:only )?({_IF}) ", re.IGNORECASE)
_INSTEAD = re.compile(r"^instead,? |,? instead\.?$", re.IGNORECASE)
_LONGEST_CONDITION = 12
"""In words, if no punctuation ends it."""

Plan = list[dict[str, Any]]
"""Fields of an order, as each part of the line sets them."""


def read_plan(game: Game, regent: int, text: str, read: Callable[[str], Orders]) -> Orders:
    """`read` reads the orders themselves."""
    plan, deed = _opening(game, regent, text)
    if (fallback := _FALLBACK.search(deed)) and ":" not in deed[
        : fallback.start()
    ]:  # Not in a letter's words.
        first = text[: len(text) - len(deed) + fallback.start()]
        return read_plan(game, regent, first, read) + read_plan(game, regent, deed[fallback.end() :], read)
    try:
        orders = read(deed)
    except Unreadable:
        ending, rest = _ending(game, regent, deed)
        if not ending and _CONDITION.match(deed) and not deed.endswith("?"):
            known = listed((f'"{kind.name}"' for kind in game.ruleset.conditions), "or")
            raise Unreadable(
                "This is not a condition and an order that these rules know. "
                f"A condition can be that {known}."
            ) from None
        if not ending:
            raise
        plan, orders = plan + ending, read(rest)
        if any(_ends_in_words(game, order, rest) for order in orders):
            raise Unreadable(
                "It is not clear whether the end of the line is a condition or part of the text."
            ) from None
        if len({order.action for order in orders}) > 1:
            raise Unreadable("It is not clear which orders the end of the line covers.") from None
    values = {name: value for part in plan for name, value in part.items()}
    if any(values[name] != value for part in plan for name, value in part.items()):
        raise Unreadable("An order can have only one condition. Write each on a line of its own.")
    if len(orders) > 1 and "branch" in values:
        raise Unreadable("Only one order can depend on the line above.")
    return tuple(replace(order, **values) for order in orders)


def _ends_in_words(game: Game, order: Order, text: str) -> bool:
    """Whether the text ends in a letter, or other words of the player's own that may run on."""
    params = game.actions[order.action].params() if order.action in game.actions else {}
    own = (order.args.get(name) for name, param in params.items() if isinstance(param, Text) and param.long)
    return any(words and text.endswith(words) for words in own)


def split_plan(game: Game, regent: int, text: str) -> tuple[Plan, str]:
    """What an unclear line depends on, and the rest of it."""
    plan, deed = _opening(game, regent, text)
    ending, deed = _ending(game, regent, deed)
    return plan + ending, deed


def _opening(game: Game, regent: int, text: str) -> tuple[Plan, str]:
    for opening, values in _OPENINGS.items():
        if match := re.match(rf"{opening}\b[ :,–—-]*(?:then )?(?=\w)", text, re.IGNORECASE):
            plan, deed = _opening(game, regent, text[match.end() :])
            deed = re.sub(rf"(?i){_UNTIL}\.?$", "", deed) if values.get("repeats") else deed
            deed = _INSTEAD.sub("", deed) if values.get("branch") in ("otherwise", "if_fails") else deed
            return [values, *plan], deed
    if match := _CONDITION.match(text):
        rest = text[match.end() :]
        spaces = list(islice(re.finditer(" ", rest), _LONGEST_CONDITION))
        for split in [*islice(_AFTER_A_CONDITION.finditer(rest), 6), *reversed(spaces)]:
            if (condition := _condition(game, regent, rest[: split.start()])) and rest[split.end() :]:
                plan, deed = _opening(game, regent, rest[split.end() :])
                return [{"condition": condition.stored(match[1].lower() == "unless")}, *plan], deed
    return [], text


def _ending(game: Game, regent: int, text: str) -> tuple[Plan, str]:
    bare = text.rstrip(". ")
    if match := re.search(rf",? {_EVERY_TURN}$", bare, re.IGNORECASE):
        plan, deed = _ending(game, regent, bare[: match.start()])
        return [*plan, {"repeats": True}], deed
    for match in islice(_TRAILING.finditer(bare), 3):
        if condition := _condition(game, regent, bare[match.end() :]):
            return [{"condition": condition.stored(match[1].lower() == "unless")}], bare[: match.start()]
    return [], text


def _condition(game: Game, regent: int, text: str) -> Condition | None:
    search, found = Search(game, regent, text), []
    with suppress(TooTangled):
        found = [
            (reading.doubt, kind, frame.values(game, reading.values))
            for kind in game.ruleset.conditions
            for frame in filter(search.has_keywords, frames_of(kind))
            for reading in search.readings(frame)
            if all(piece in reading.pieces for piece in frame.needed) and not reading.omitted
        ]
    if not found:
        return None
    _, kind, values = min(found, key=lambda one: one[0])
    return kind.from_args(values)
