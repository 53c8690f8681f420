"""What an unclear line may have meant. These are for the GM to choose from, and never taken unasked.

A reading only respells words or supplies a unit, and is then read like any line, so it drops nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from demesne.engine import Action, Choice, Game, Money, Ref
from demesne.engine.naming import NAMED_TABLES, is_everyday_word, name_of
from demesne.engine.params import Param
from demesne.engine.wording import Optional, Word, template
from demesne.formats.order_line import (
    MAX_LINE_LENGTH,
    known_to,
    plainest,
    read_line,
    readable_actions,
)
from demesne.formats.plans import split_plan
from demesne.formats.reading.explaining import nearest
from demesne.formats.reading.frames import frames_of
from demesne.formats.reading.search import Search
from demesne.formats.reading.unreadable import Orders, Unreadable
from demesne.formats.reading.values import Everywhere, Several
from demesne.formats.reading.vocabulary import WEIGHTY, is_weighty
from demesne.model import Refusal
from demesne.model.names import fold, near_misses

_MOST_READINGS = 4
_MOST_TRIES = 12


class Understood(NamedTuple):
    """As much of an unclear line as makes sense for one action."""

    action: type[Action]
    values: list[dict[str, Any]]
    """For each order that it stands for, with the likeliest of any that is misspelt."""
    unknown: dict[str, str]
    """The words left over, each with the parameter that it seems to stand for, if any."""


def understood(game: Game, regent: int, text: str, action: type[Action] | None = None) -> Understood | None:
    view = known_to(game, regent)
    search = Search(view, regent, text := plainest(view, regent, text[:MAX_LINE_LENGTH]))
    found = nearest(search, [action] if action else readable_actions(view), any_verb=bool(action))
    if not found or not issubclass(kind := found[0].kind, Action):
        return None
    frame, reading = found
    values = frame.values(view, (pair for pair in reading.values if not isinstance(pair[1], Everywhere)))
    unknown = {text[search.sentence.span(f.start, f.end)]: f.name for f in reading.faults}
    for typed, name in unknown.items():
        if isinstance(param := frame.params.get(name), Ref | Choice):
            for likeliest in _candidates(view, kind, param, typed)[:1]:
                with suppress(Refusal):
                    values[name] = param.parse(view, likeliest, regent)
    options = [
        [{name: one} | ({"count": count} if count else {}) for one, count in value.items]
        for name, value in values.items()
        if isinstance(value, Several)
    ]
    each = [values | {k: v for pick in picks for k, v in pick.items()} for picks in product(*options)]
    return Understood(kind, each, unknown)


def likeliest_action(game: Game, regent: int, text: str) -> type[Action]:
    """The one that explains most of the line, even if its verb is unknown."""
    view = known_to(game, regent)
    if (partly := understood(view, regent, text)) and partly.action.id in view.actions:
        return partly.action
    actions = list(view.actions.values())
    found = nearest(Search(view, regent, text[:MAX_LINE_LENGTH]), actions, any_verb=True)
    return view.actions[found[0].kind.id] if found else actions[0]


def likely_readings(game: Game, regent: int, text: str) -> list[Orders]:
    view, found = known_to(game, regent), list[Orders]()
    if len(text) > MAX_LINE_LENGTH or "?" in text:
        return []
    for wording in islice(_respellings(view, regent, text), _MOST_TRIES):
        try:
            readings = [read_line(view, regent, wording)]
        except Unreadable as unreadable:
            # Its meanings are those of the deed alone, and would lose a condition.
            readings = list(unreadable.meanings) if not split_plan(view, regent, wording)[0] else []
        found += [reading for reading in readings if reading not in found]
    return found[:_MOST_READINGS]


def order_verbs(game: Game) -> set[str]:
    return {verb for action in game.ruleset.actions for verb in _verbs(action)}


def sounds_like_order(game: Game, text: str, misspelt: bool) -> bool:
    """Whether it has a word that opens an order, or, if `misspelt`, starts with something close to one."""
    words, verbs = fold(text).split(), order_verbs(game)
    return not verbs.isdisjoint(words) or (misspelt and len(words) > 1 and bool(near_misses(words[0], verbs)))


def _respellings(game: Game, regent: int, text: str) -> Iterator[str]:
    yield text
    deed = split_plan(game, regent, text)[1]
    first = deed.partition(" ")[0]
    verbs = [] if fold(first) in order_verbs(game) else _near(first, sorted(order_verbs(game)))
    for verb in [first, *verbs[:2]]:
        wording = verb + deed[len(first) :]
        if not (partly := understood(game, regent, wording)):
            continue
        params = frames_of(partly.action)[0].params
        options = [
            _candidates(game, partly.action, params.get(name), typed)
            for typed, name in partly.unknown.items()
        ]
        for picks in islice(product(*options), _MOST_READINGS):
            mended = wording
            for typed, pick in zip(partly.unknown, picks, strict=True):
                mended = re.sub(
                    rf"(?<!\w){re.escape(typed)}(?!\w)", pick.replace("\\", r"\\"), mended, count=1
                )
            yield text.replace(deed, mended, 1)


def _candidates(game: Game, action: type[Action], param: Param | None, typed: str) -> list[str]:
    """Values that the typed words start, are the initials of, or are close to."""
    key = fold(typed).removeprefix("province ")
    if isinstance(param, Money):
        return [f"{typed} {resource.unit}" for resource in game.ruleset.resources] if key.isdigit() else []
    if isinstance(param, Ref) and param.table in NAMED_TABLES:
        names = [name_of(game.world, param.table, id) for id in param.values(game)]
    elif isinstance(param, Choice):
        names = [spellings[0] for spellings in param.spellings(game).values()]
    else:
        words = {
            " ".join(one) for f in frames_of(action) for p in f.pieces for any in p.keywords for one in any
        }
        return _near(typed, sorted(word for word in words if word not in WEIGHTY and len(word) > 3))
    shortened = [
        name
        for name in names
        if f" {key}" in f" {(folded := fold(name))}" or key == "".join(word[0] for word in folded.split())
    ]
    return [*shortened, *_near(key, names)][:_MOST_READINGS] if len(key) > 1 and not is_weighty(key) else []


def _near(typed: str, words: list[str]) -> list[str]:
    """A past tense or an "un-" is no misspelling, and neither is a word too many."""
    key = fold(typed)
    if is_weighty(key) or is_everyday_word(key):
        return []
    return [
        word
        for word in near_misses(key, words)
        if len(key.split()) <= len(word.split())
        and not (key.endswith("ed") and not word.endswith("ed"))
        and key not in (f"{prefix}{fold(word)}" for prefix in ("un", "dis", "de"))
    ]


@cache
def _verbs(action: type[Action]) -> frozenset[str]:
    openings = (template(wording)[0] for wording in action.wordings)
    parts = (part.parts[0] if isinstance(part, Optional) else part for part in openings)
    verbs = {key for part in parts if isinstance(part, Word) for key in part.keys}
    return frozenset(verbs or {"support", "oppose"} & set(fold(action.name).split()))
