"""Reading one written order by the wordings that the actions declare.

Every way of dividing the line among a wording's slots is tried, so a name may hold words such as
"in" or "to". A line with two readings is refused rather than guessed at.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from demesne.engine import HOLDING_TYPES, Action, Choice, Flag, Game, Money, Number, Ref, Text
from demesne.engine.conditions import Condition
from demesne.engine.naming import UnknownName, by_other_name, is_everyday_word, is_province_name
from demesne.engine.params import Param
from demesne.engine.state import State
from demesne.engine.troops import Selected
from demesne.engine.wording import Optional, Slot, Template, Word, template, write_order
from demesne.model import Order, Refusal
from demesne.model.names import fold, listed, near_misses

_MISSPELT = 75
"""How like a verb a word must be: "mvoe" is this like "move", and "correction" less like "coronation"."""
MAX_LINE_LENGTH = 1000
_LONGEST_NAME = 24
"""In words and numbers. Lists and free text may be longer."""
_MOST_STEPS = 50_000

_TOKEN = re.compile(r"""(?:(?<!\S)[-−](?=\d))?\d+(?:\.\d+)?|[^\s\d_\-–—.,;:!?()\[\]"“”'’‘`´/#]+""")
_ORDER_CLAUSES = (
    "[and] [with] [a] bid|bids|bidding [of] {_bid}",
    "[in] round|month {_round}",
    "by [lieutenant] {_agent}",
    "supported|backed by [my] {_backing}",
    "[as] [a] {_realm}",
)


@dataclass(frozen=True)
class _Backing(Param):
    def parse(self, game: State, text: str, regent: int | None = None) -> tuple[str, ...]:
        words = [
            word for word in fold(text).split() if word not in ("and", "my", "own", "holding", "holdings")
        ]
        types = Choice.rows(self.label, HOLDING_TYPES)
        return tuple(dict.fromkeys(word if word == "province" else types.parse(game, word) for word in words))


_ORDER_PARAMS: dict[str, Param] = {
    "_bid": Money("Bid"),
    "_round": Number("Round", 1, 99),
    "_agent": Ref("Lieutenant", "characters"),
    "_backing": _Backing("Support"),
    "_realm": Flag("Realm action", "realm action"),
}


class Fault(NamedTuple):
    """Words that stand where a value should, and are not one."""

    refusal: Refusal
    param: Param
    span: slice


class Unreadable(Refusal):
    def __init__(
        self,
        message: str,
        action: type[Action] | None = None,
        meanings: Sequence[Order] = (),
        faults: Sequence[Sequence[Fault]] = (),
    ) -> None:
        super().__init__(message)
        self.action = action
        self.meanings = meanings
        """If the line has several."""
        self.faults = faults
        """Those of each way in which the line nearly reads, likeliest first."""


class _Reading(NamedTuple):
    position: int = 0
    values: tuple[tuple[str, Any], ...] = ()
    faults: tuple[Fault, ...] = ()
    unread: int = 0
    """The tokens that faults and free text have swallowed; the fewer, the likelier the reading."""
    stretched: int = 0
    """How often a province's name or an everyday word is taken for a regent's realm or abbreviation."""


def read_order(game: Game, regent: int, text: str) -> Order:
    """The draft order that the text means, or Unreadable with the likeliest cause."""
    if order := match_order(game, regent, text):
        return order
    readings = sorted(
        _Line(game, regent, text).readings(faults_allowed=2), key=lambda found: _doubt(found[1])
    )
    if not readings:
        raise Unreadable(_advice(game, text))
    action, likeliest = readings[0]
    causes = " ".join(str(fault.refusal) for fault in likeliest.faults)
    raise Unreadable(causes, action, faults=[reading.faults for _, reading in readings])


def match_order(game: Game, regent: int, text: str) -> Order | None:
    """As `read_order`, but quick to answer None if no wording fits."""
    if len(text) > MAX_LINE_LENGTH:
        raise Unreadable(f"The line is longer than {MAX_LINE_LENGTH} characters.")
    readings = _Line(game, regent, text).readings(faults_allowed=0)
    least = min(((reading.unread, reading.stretched) for _, reading in readings), default=None)
    orders: list[Order] = []
    for action, reading in readings:
        if (reading.unread, reading.stretched) == least and (
            order := _draft(regent, action, reading)
        ) not in orders:
            orders.append(order)
    if len(orders) > 1:
        options = listed((f'"{write_order(game, order)}"' for order in orders), "or")
        raise Unreadable(f"This could mean {options}.", meanings=orders)
    return orders[0] if orders else None


def match_condition(game: Game, regent: int, text: str) -> Condition | None:
    readings = _Line(game, regent, text).conditions()
    kind, reading = min(readings, key=lambda found: _doubt(found[1]), default=(None, _Reading()))
    return kind.from_args(dict(reading.values)) if kind else None


def _doubt(reading: _Reading) -> tuple[int, int, int]:
    """A value that was recognised but refused is a better lead than one that was not recognised."""
    unknown = sum(isinstance(fault.refusal, UnknownName) for fault in reading.faults)
    return reading.unread, unknown, reading.stretched


def _draft(regent: int, action: type[Action], reading: _Reading) -> Order:
    values = dict(reading.values)
    extras = {name[1:]: values.pop(name) for name in _ORDER_PARAMS if name in values}
    for name, value in values.items():
        if isinstance(value, Selected):
            values[name], extras["troops"] = tuple(value), value.selection
    return Order(regent=regent, action=action.id, args=action.from_args(values).to_args(), **extras)


def _advice(game: Game, text: str) -> str:
    examples = [action.example for action in game.ruleset.actions]
    verb = fold(text).partition(" ")[0]
    alike = [e for e in examples if fuzz.ratio(verb, fold(e.split()[0])) >= _MISSPELT]
    alike = alike or near_misses(text, examples)
    alike.sort(key=lambda example: -len(set(fold(example).split()) & set(fold(text).split())))
    hint = listed((f'"{example}"' for example in alike[:2]), "or")
    return "This is not an order that these rules know." + (f" Is it like {hint}?" if hint else "")


class _Line:
    def __init__(self, game: Game, regent: int, text: str) -> None:
        self._game, self._regent, self._text = game, regent, text
        self._tokens = list(_TOKEN.finditer(text))
        self._words = [fold(token[0]) for token in self._tokens]
        self._parsed: dict[tuple[int, int, int], Any] = {}
        self._faults_allowed = 0
        self._steps = 0

    def readings(self, faults_allowed: int) -> list[tuple[type[Action], _Reading]]:
        self._faults_allowed = faults_allowed
        found = []
        # Actions that are switched off are read too, so that their quote can say so.
        for action in {**{a.id: a for a in self._game.ruleset.actions}, **self._game.actions}.values():
            for wording in action.wordings:
                if self._could_open(template(wording)):
                    params = {**action.params(), **_ORDER_PARAMS}
                    clauses = [template(clause) for clause in (*action.clauses, *_ORDER_CLAUSES)]
                    for start in self._match(template(wording), params, _Reading()):
                        found += [(action, reading) for reading in self._finish(clauses, params, start)]
        return found

    def conditions(self) -> list[tuple[type[Condition], _Reading]]:
        return [
            (kind, reading)
            for kind in self._game.ruleset.conditions
            for wording in kind.wordings
            for reading in self._match(template(wording), kind.params(), _Reading())
            if reading.position == len(self._tokens)
        ]

    def _could_open(self, parts: Template) -> bool:
        first = parts[0]
        return bool(self._words) and (not isinstance(first, Word) or self._words[0] in first.keys)

    def _finish(
        self, clauses: list[Template], params: Mapping[str, Param], so_far: _Reading
    ) -> Iterator[_Reading]:
        if so_far.position == len(self._tokens):
            yield so_far
            return
        for clause in clauses:
            for reading in self._match(clause, params, so_far):
                yield from self._finish([other for other in clauses if other is not clause], params, reading)

    def _match(self, parts: Template, params: Mapping[str, Param], so_far: _Reading) -> Iterator[_Reading]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unreadable("The line is too tangled to read. Write one short order a line.")
        if not parts:
            yield so_far
            return
        part, rest, at = parts[0], parts[1:], so_far.position
        if isinstance(part, Optional):
            yield from self._match(rest, params, so_far)
            yield from self._match((*part.parts, *rest), params, so_far)
        elif isinstance(part, Slot):
            for reading in self._fill(part.name, params[part.name], so_far):
                yield from self._match(rest, params, reading)
        elif part.keys == {""}:
            yield from self._match(rest, params, so_far)
        elif at < len(self._words) and self._words[at] in part.keys:
            yield from self._match(rest, params, so_far._replace(position=at + 1))

    def _fill(self, name: str, param: Param, so_far: _Reading) -> Iterator[_Reading]:
        start, values, faults, unread, stretched = so_far
        is_text = isinstance(param, Text)
        longest = len(self._tokens) if is_text or getattr(param, "many", False) else _LONGEST_NAME
        # Words that open an order or make up a flag are its only evidence, so they must be right.
        may_fail = len(faults) < self._faults_allowed and start > 0 and not isinstance(param, Flag)
        for end in range(start + 1, min(start + longest, len(self._tokens)) + 1):
            value = self._parse(param, start, end)
            if not isinstance(value, Refusal):
                is_unlisted = (
                    isinstance(param, Choice) and param.open and value not in param.values(self._game)
                )
                swallowed = (is_text or is_unlisted) * (end - start)
                stretch = self._is_stretch(param, start, end)
                stretch |= isinstance(value, Selected) and not value.selection.province
                yield _Reading(end, (*values, (name, value)), faults, unread + swallowed, stretched + stretch)
            elif may_fail:
                yield _Reading(
                    end,
                    values,
                    (*faults, Fault(value, param, self._span(start, end))),
                    unread + end - start,
                    stretched,
                )

    def _is_stretch(self, param: Param, start: int, end: int) -> bool:
        world, span = self._game.world, self._span(start, end)
        if getattr(param, "table", "") != "regents" or not by_other_name(world, text := self._text[span]):
            return False
        # The comma tells "with A, bid 2" from "with a bid of 2".
        is_set_off = self._text.startswith(",", span.stop)
        return is_province_name(world, text) or (is_everyday_word(text) and not is_set_off)

    def _parse(self, param: Param, start: int, end: int) -> Any:
        key = (id(param), start, end)
        if key not in self._parsed:
            value = self._value(param, start, end)
            if isinstance(value, UnknownName) and (skipped := self._after_noun(param, start)) < end:
                value = value if skipped == start else self._value(param, skipped, end)
            self._parsed[key] = value
        return self._parsed[key]

    def _after_noun(self, param: Param, start: int) -> int:
        """Where the name starts in "Province Peril Trees" or "the province of Alder"."""
        if getattr(param, "table", "") == "provinces":
            for words in (["the", "province", "of"], ["province", "of"], ["province"]):
                if self._words[start : start + len(words)] == words:
                    return start + len(words)
        return start

    def _span(self, start: int, end: int) -> slice:
        return slice(self._tokens[start].start(), self._tokens[end - 1].end())

    def _value(self, param: Param, start: int, end: int) -> Any:
        stop = self._tokens[end].start() if end < len(self._tokens) else len(self._text)
        text = self._text[self._tokens[start].start() : stop].rstrip(" \t,;:-–—(")
        try:
            return param.parse(self._game, text if isinstance(param, Text) else _trimmed(text), self._regent)
        except Refusal as refusal:
            return refusal


def _trimmed(text: str) -> str:
    text = text.rstrip(""".!"”'’#""")
    return text.rstrip(")") if "(" not in text else text
