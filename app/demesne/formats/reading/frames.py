"""What to look for in a line: each wording cut into pieces, which may come in any order.

"Contest [the] {type} [holding] of {owner} in {province}" has the pieces "contest", "{type}", "holding",
"of {owner}" and "in {province}". A clause is one piece.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from demesne.engine import Action, Text
from demesne.engine.conditions import Condition
from demesne.engine.game import Game
from demesne.engine.params import Amount, Choice, Flag, Param
from demesne.engine.wording import Optional, Slot, Template, Word, template
from demesne.formats.reading.order_params import ORDER_PARAMS
from demesne.formats.reading.vocabulary import WORDS, Phrase, keys_of, phrases, usage

Kind = type[Action] | type[Condition]

_PREPOSITIONS = set("in at on to from of with for against between and as by via into linking".split())
_ARTICLES = {"the", "a", "an", "my", "our"}
_UNSAID = _ARTICLES | {"in", "on", "to", "from", "of", "with", "as", "s"}
"""A terse player leaves these out."""
_GIVEN = re.compile(r" ?\{(\w+)=([^}]*)\}")
_SUBJECT = (
    "[command|order|have|tell|let|ask|instruct|send|get|use|dispatch] {%s} "
    "[to|will|shall|should|must|can|is_to|are_to|go_and|will_go_and|to_go_and]"
)


@dataclass(frozen=True)
class Term:
    """A word of a wording."""

    first: str
    own: frozenset[Phrase]
    synonyms: frozenset[Phrase]


@dataclass(frozen=True)
class Maybe:
    parts: tuple["Term | Slot", ...]


Part = Term | Slot | Maybe


@dataclass(frozen=True, eq=False)
class Piece:
    parts: tuple[Part, ...]
    needed: bool = False
    place: int | None = None
    """Its place in the wording. A clause has none."""
    loose: bool = False
    """Whether it is a way of speaking that `write_order` never uses."""
    is_subject: bool = False
    """Whether it says who acts, and so stands before the verb."""

    @cached_property
    def _flat(self) -> list[Term | Slot]:
        return [one for part in self.parts for one in (part.parts if isinstance(part, Maybe) else [part])]

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(part.name for part in self._flat if isinstance(part, Slot))

    @cached_property
    def phrases(self) -> frozenset[Phrase]:
        return frozenset().union(*(one.own | one.synonyms for one in self._flat if isinstance(one, Term)))

    @cached_property
    def keywords(self) -> list[frozenset[Phrase]]:
        """A line must have one phrase of each, to hold this piece."""
        return [
            p.own | p.synonyms for p in self.parts if isinstance(p, Term) and p.own and not self.may_omit(p)
        ]

    @cached_property
    def openers(self) -> frozenset[Phrase] | None:
        """The phrases that it can start with, unless it can start with a value."""
        found: frozenset[Phrase] = frozenset()
        for part in self.parts:
            first = part.parts[0] if isinstance(part, Maybe) else part
            if isinstance(first, Slot) or (first is not part and (not first.own or self.may_omit(first))):
                return None
            found |= first.own | first.synonyms
            if first is part and first.own and not self.may_omit(first):
                break
        return found

    @cached_property
    def follows_colon(self) -> bool:
        return bool(self.slots) and any(isinstance(part, Term) and not part.own for part in self._flat)

    def may_omit(self, term: Term) -> bool:
        if self.loose or not self.needed:
            return term.first in _ARTICLES or (term.first == "in" and self.slots == {"province"})
        return term.first in _UNSAID


@dataclass(frozen=True, eq=False)
class Frame:
    kind: Kind
    pieces: tuple[Piece, ...]
    params: Mapping[str, Param]
    declared: bool = True
    """Whether the action itself declares the wording."""
    given: Mapping[str, str] = field(default_factory=dict)

    def values(self, game: Game, said: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        """Those that the wording gives, and those that were said."""
        return {name: self.params[name].parse(game, words) for name, words in self.given.items()} | dict(said)

    @cached_property
    def phrases(self) -> frozenset[Phrase]:
        return frozenset().union(*(piece.phrases for piece in self.pieces))

    @cached_property
    def choices(self) -> list[Param]:
        return [param for param in self.kind.params().values() if isinstance(param, Choice | Flag)]

    @cached_property
    def needed(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.needed]

    @cached_property
    def keywords(self) -> list[frozenset[Phrase]]:
        return [words for piece in self.needed for words in piece.keywords]


@cache
def frames_of(kind: Kind) -> tuple[Frame, ...]:
    own, is_action = kind.params(), issubclass(kind, Action)
    params, more = {**own, **ORDER_PARAMS}, usage(kind.id)
    clauses = [_clause(one) for one in (*kind.clauses, *WORDS.clauses * is_action)]
    if is_action:
        clauses += [_clause(one, loose=True) for one in (*more.clauses, *WORDS.loose_clauses)]
        clauses = [clause for clause in clauses if clause.slots <= params.keys()]
        units = [name for name in kind.references("units") if not own[name].hidden][:1]
        clauses += [
            Piece(_parts(template(_SUBJECT % n)), loose=True, is_subject=True) for n in [*units, "_agent"]
        ]
        clauses += [_clause("from {_from}", loose=True) for _ in units]
    frames = []
    for wording in (*kind.wordings, *more.wordings):
        given, plain = dict(_GIVEN.findall(wording)), _GIVEN.sub("", wording)
        if {*given, *re.findall(r"\{(\w+)\}", plain)} <= params.keys():
            pieces = (*_cut(_parts(template(plain)), params), *clauses)
            frames.append(Frame(kind, pieces, params, wording in kind.wordings, given))
    return tuple(frames)


@cache
def _clause(wording: str, loose: bool = False) -> Piece:
    return Piece(_parts(template(wording)), loose=loose)


def _parts(wording: Template) -> tuple[Part, ...]:
    return tuple(
        Maybe(tuple(_plain(one) for one in part.parts)) if isinstance(part, Optional) else _plain(part)
        for part in wording
    )


@cache
def _plain(part: Word | Slot) -> Term | Slot:
    if isinstance(part, Slot):
        return part
    own = frozenset(filter(None, map(keys_of, part.spellings)))
    synonyms = frozenset().union(*(phrases(WORDS.synonyms.get("_".join(one), "")) for one in own))
    return Term("_".join(keys_of(part.spellings[0])), own, synonyms - own)


def _cut(parts: tuple[Part, ...], params: Mapping[str, Param]) -> Iterator[Piece]:
    groups: list[list[Part]] = []
    is_open = False  # Whether the last group waits for its noun or value.
    for at, part in enumerate(parts):
        before = parts[at - 1] if at else None
        word = part.parts[0] if isinstance(part, Maybe) else part
        first = word.first if isinstance(word, Term) else None
        has_value = isinstance(part, Slot) or (isinstance(part, Maybe) and Piece((part,)).slots)
        if is_open or (at > 1 and _is_label(before, part, params)) or _is_ending(before, part, params):
            groups[-1].append(part)
        else:
            groups.append([part])
        leads = first is not None and (first in _PREPOSITIONS or not first)
        is_open = not has_value and (leads or (is_open and (isinstance(part, Maybe) or first in _ARTICLES)))
    for place, group in enumerate(groups):
        if len(group) == 1 and isinstance(group[0], Maybe):
            yield Piece(group[0].parts, place=place)
        else:
            yield Piece(tuple(group), any(not isinstance(part, Maybe) for part in group), place)


def _is_label(before: Part | None, part: Part, params: Mapping[str, Param]) -> bool:
    """As "level" is to a number, "ship" to a ship's number, and "named" to a name."""
    if not isinstance(before, Term) or not isinstance(part, Slot):
        return False
    param = params[part.name]
    return isinstance(param, Amount | Text) or getattr(param, "table", "") in ("units", "routes")


def _is_ending(before: Part | None, part: Part, params: Mapping[str, Param]) -> bool:
    """As "'s" is to a name, and "GB" to a number."""
    if not isinstance(before, Slot) or not isinstance(part, Term):
        return False
    return part.first == "s" or (isinstance(params[before.name], Amount) and part.first not in _PREPOSITIONS)
