"""The templates in which actions are written, and writing an order out by them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from demesne.engine.action import Action
from demesne.engine.conditions import Condition, condition_of
from demesne.engine.game import Game
from demesne.engine.naming import name_of
from demesne.engine.troops import write_selection
from demesne.model import Order, Refusal
from demesne.model.names import fold, listed
from demesne.model.play import Selection

BRANCHES = {"otherwise": "Otherwise", "if_fails": "If that fails", "if_succeeds": "If that succeeds"}


@dataclass(frozen=True)
class Word:
    spellings: tuple[str, ...]
    """The first is written; any is read. Punctuation is written and never needed."""

    @cached_property
    def keys(self) -> set[str]:
        return {fold(spelling) for spelling in self.spellings}


@dataclass(frozen=True)
class Slot:
    name: str


@dataclass(frozen=True)
class Optional:
    parts: tuple[Word | Slot, ...]


Template = tuple[Word | Slot | Optional, ...]

_PART = re.compile(r"\[([^\]]*)\]|\{(\w+)\}|([^\s\[{]+)")


@cache
def template(wording: str) -> Template:
    parts: list[Word | Slot | Optional] = []
    for optional, slot, word in _PART.findall(wording):
        if optional:
            parts.append(Optional(tuple(p for p in template(optional) if not isinstance(p, Optional))))
        else:
            parts.append(Slot(slot) if slot else Word(tuple(word.split("|"))))
    return tuple(parts)


def write_action(game: Game, action: Action | Condition, troops: Selection | None = None) -> str:
    text = _written(game, action, troops)
    return text[:1].upper() + text[1:]


def words_of(
    game: Game, action: Action | Condition, troops: Selection | None = None
) -> tuple[dict[str, str], set[str]]:
    """How each parameter that has a value is written, and which of them differ from their defaults."""
    params, defaults = action.params(), action.defaults()
    values = {name: getattr(action, name) for name, param in params.items() if not param.hidden}
    given = {name for name, value in values.items() if name not in defaults or value != defaults[name]}
    words = {name: params[name].write(game, v) for name, v in values.items() if name in given or v}
    if troops:
        name = action.references("units")[0]
        words[name] = write_selection(game, troops, "from" if "path" in params else "in")
        given.add(name)
    return words, given


def _written(game: Game, action: Action | Condition, troops: Selection | None = None) -> str:
    words, given = words_of(game, action, troops)
    phrases = _phrases(action.wordings, action.clauses, frozenset(given), frozenset(words))
    return ", ".join([_fill(phrase, words) for phrase in phrases])


def write_order(game: Game, order: Order) -> str:
    """The order as a player would write it."""
    return write_plan(game, order) + ", ".join(order_phrases(game, order))


def write_plan(game: Game, order: Order) -> str:
    """What stands before the order, such as "Every turn: " or "If that fails: "."""
    parts = [BRANCHES[order.branch]] if order.branch else ["Every turn"] * order.repeats
    if condition := condition_of(game, order):
        parts.append(f"{'Unless' if order.condition.get('unless') else 'If'} {_written(game, condition)}")
    return "".join(f"{part}: " for part in parts)


def order_phrases(game: Game, order: Order) -> list[str]:
    """The action, and then how it is to be done."""
    try:
        pieces = [write_action(game, game.action_of(order), order.troops)]
    except Refusal:
        return [next((a.name for a in game.ruleset.actions if a.id == order.action), "A retired action")]
    if order.bid:
        pieces.append(f"bid {game.money(order.bid, ' and ')}")
    if order.backing:
        pieces.append(f"supported by my {listed(order.backing)}")
    if order.agent is not None:
        pieces.append(f"by {name_of(game.world, 'characters', order.agent)}")
    if order.realm:
        pieces.append("as a realm action")
    return pieces


def news_words(game: Game, regent: int, action: Action) -> dict[str, str]:
    """For the blanks in the action's `news`."""
    used = {name: param for name, param in action.params().items() if f"{{{name}}}" in action.news}
    words = {name: param.write(game, getattr(action, name)) for name, param in used.items()}
    return {**words, "regent": game.regent_name(regent)}


def _slots(parts: Template) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Slot):
            yield part.name
        elif isinstance(part, Optional):
            yield from _slots(part.parts)


@cache
def _phrases(
    wordings: tuple[str, ...], clauses: tuple[str, ...], given: frozenset[str], sayable: frozenset[str]
) -> list[list[Word | Slot]]:
    """The first wording that fits the given parameters, then a clause for each that it leaves out."""
    in_clauses = {name for clause in clauses for name in _slots(template(clause))}

    def fits(parts: Template) -> bool:
        required = {part.name for part in parts if isinstance(part, Slot)}
        return required <= sayable and given <= {*_slots(parts), *in_clauses}

    chosen = [next(filter(fits, map(template, wordings)), template(wordings[0]))]
    for clause in map(template, clauses):
        if given.difference(*map(_slots, chosen)) & set(_slots(clause)):
            chosen.append(clause)
    return [list(_spoken(parts, given)) for parts in chosen]


def _spoken(parts: Template, given: frozenset[str]) -> Iterator[Word | Slot]:
    for part in parts:
        if not isinstance(part, Optional):
            yield part
        elif given & set(_slots(part.parts)):
            yield from part.parts


def _fill(parts: list[Word | Slot], words: dict[str, str]) -> str:
    text = ""
    for part in parts:
        piece = part.spellings[0] if isinstance(part, Word) else words.get(part.name, "")
        text += piece if piece[:1] in ",:'" else f" {piece}"
    return text.strip()
