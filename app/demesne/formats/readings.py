"""What an unclear line may have meant. These are for the GM to choose from, and never taken unasked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice, product

from rapidfuzz import fuzz

from demesne.engine import Action, Choice, Game, Money, Ref, Spot
from demesne.engine.execution import quote_order
from demesne.engine.naming import NAMED_TABLES, name_of
from demesne.engine.wording import Optional, Word, template, write_action
from demesne.formats.order_line import MAX_LINE_LENGTH, Fault, Unreadable, match_order, read_order
from demesne.formats.phrasing import expanded, plain_wording, read_phrase
from demesne.model import Order, Refusal
from demesne.model.names import fold, near_misses

_MOST_READINGS = 4
_FAULTS_TRIED = 4
_AMOUNT_AT_THE_END = re.compile(
    r"(.+?)[,( ]*(?:(?:spend|spending|using|with|plus|\+) *)?(\d+ *[a-z]+)[). ]*", re.IGNORECASE
)
_BID = re.compile(r"\bbid.*", re.IGNORECASE)
_JOINT = re.compile(r"; *|\. +|,? +(?:and then|and|then) +", re.IGNORECASE)

Reading = tuple[Order, ...]
"""A line may hold more than one order."""


def likely_readings(game: Game, regent: int, text: str) -> list[Reading]:
    try:
        wording = plain_wording(game, regent, text)
    except Unreadable:
        return []
    if len(text) > MAX_LINE_LENGTH:
        return []
    repairs = chain(
        _several(game, regent, wording),
        *(
            _repaired(game, regent, one)
            for one in dict.fromkeys([wording, _respelt(game, expanded(wording))])
        ),
    )
    found: list[Reading] = []
    for readings in (repairs, _on_offer(game, regent, wording)):
        for reading in readings if not found else ():
            found += [reading] if reading not in found else []
    return found[:_MOST_READINGS]


def order_verbs(game: Game) -> set[str]:
    return {verb for action in game.ruleset.actions for verb in _verbs(action)}


def sounds_like_order(game: Game, text: str, misspelt: bool) -> bool:
    """Whether it has a word that opens an order, or, if `misspelt`, starts with something close to one."""
    words, verbs = fold(text).split(), order_verbs(game)
    return not verbs.isdisjoint(words) or (misspelt and len(words) > 1 and bool(near_misses(words[0], verbs)))


def _matched(game: Game, regent: int, text: str) -> Iterator[Reading]:
    with suppress(Refusal):
        if order := match_order(game, regent, text):
            yield (order,)


def _several(game: Game, regent: int, text: str) -> Iterator[Reading]:
    splits = [[text[: joint.start()], text[joint.end() :]] for joint in islice(_JOINT.finditer(text), 6)]
    for parts in [_JOINT.split(text), *splits] if splits else []:
        with suppress(Refusal):
            yield tuple(read_phrase(game, regent, part) for part in parts)


def _repaired(game: Game, regent: int, text: str) -> Iterator[Reading]:
    try:
        yield (read_order(game, regent, text),)
    except Unreadable as unreadable:
        yield from ((order,) for order in unreadable.meanings)
        if ending := _AMOUNT_AT_THE_END.fullmatch(text):
            yield from _matched(game, regent, f"{ending[1]}, bid {ending[2]}")
        for faults in unreadable.faults[:_FAULTS_TRIED]:
            for values in product(*(_candidates(game, fault, text[fault.span]) for fault in faults)):
                yield from _matched(game, regent, _substituted(text, faults, values))


def _substituted(text: str, faults: Sequence[Fault], values: Sequence[str]) -> str:
    for fault, value in reversed(list(zip(faults, values, strict=True))):
        text = text[: fault.span.start] + value + text[fault.span.stop :]
    return text


def _candidates(game: Game, fault: Fault, typed: str) -> list[str]:
    """Values that the typed words start, are the initials of, or are close to."""
    param, key = fault.param, fold(typed).removeprefix("province ")
    if isinstance(param, Money):
        return [f"{typed} {resource.unit}" for resource in game.ruleset.resources]
    if isinstance(param, Ref) and param.table in NAMED_TABLES:
        names = [name_of(game.world, param.table, id) for id in param.values(game)]
    elif isinstance(param, Choice):
        names = [spellings[0] for spellings in param.spellings(game).values()]
    else:
        return []
    shortened = [
        name
        for name in names
        if f" {key}" in f" {(folded := fold(name))}" or key == "".join(word[0] for word in folded.split())
    ]
    return [*shortened, *near_misses(key, names)][:_MOST_READINGS] if len(key) > 1 else []


def _respelt(game: Game, text: str) -> str:
    verb, space, rest = text.partition(" ")
    verbs = sorted({verb for action in game.actions.values() for verb in _verbs(action)})
    return next(iter(near_misses(verb, verbs)), verb) + space + rest


def _on_offer(game: Game, regent: int, text: str) -> Iterator[Reading]:
    """For words in another order: what their verb can do in the province that they name."""
    key, bid = f" {fold(_respelt(game, expanded(text)))} ", _BID.search(text)
    spots = [Spot(province.id) for province in game.world.provinces if f" {fold(province.name)} " in key][:3]
    actions = [a for a in game.actions.values() if a.on == "province" and _verbs(a) & set(key.split())]
    wordings = []
    for action, spot in product(actions, spots):
        for args in action.offers(game, regent, spot):
            if quote_order(game, Order(regent=regent, action=action.id, args=args)).ok:
                wordings.append(write_action(game, action.from_args(args)))
    for wording in sorted(wordings, key=lambda wording: -fuzz.token_sort_ratio(fold(wording), key)):
        yield from _matched(game, regent, f"{wording}, {bid[0]}" if bid else wording)


@cache
def _verbs(action: type[Action]) -> frozenset[str]:
    openings = (template(wording)[0] for wording in action.wordings)
    parts = (part.parts[0] if isinstance(part, Optional) else part for part in openings)
    verbs = {key for part in parts if isinstance(part, Word) for key in part.keys}
    return frozenset(verbs or {"support", "oppose"} & set(fold(action.name).split()))
