"""The bullets, numbers and labels that players put before and above their orders."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from msgspec.structs import replace as revised

from demesne.engine import Game
from demesne.engine.naming import find
from demesne.formats.mail.courtesies import PREAMBLE
from demesne.formats.mail.messages import Line
from demesne.formats.reading.mentions import mentions
from demesne.model import Order, Refusal
from demesne.model.names import fold

_BULLET = re.compile(
    r"(?:(?:[-*+•·◦▪–—o§\uf0a7\uf0b7]|\(?(?:\d{1,3}|[a-h])[.)]|#?\d{1,3}(?::| -)|#\d{1,3})(?:\s+|$)"
    r"|[-•]|\d{1,3}\))+"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*|__?)(?=[^\s*_])([^*_]{1,200})\1(?![^\W_])")
_REGENT = re.compile(r"regent\s*(?::|[-–—]\s)(.*)", re.IGNORECASE)
_NAME = re.compile(
    r"(?:(?:and |now )*(?:for|as|regent|lieutenant|lt\.?) )?(.{1,80}?)"
    r"(?:(?:['’]s?)? (?:orders?|actions?|turn))?:?",
    re.IGNORECASE,
)
_ORDINALS = ("first", "second", "third", "1st", "2nd", "3rd")
_END = r"(?:\s*[-–—:.)]+\s*|\s*$)"
_ROUND = re.compile(
    rf"(?:(?:action )?(?:round|month) *#?(\d{{1,2}})|({'|'.join(_ORDINALS)}) round){_END}", re.IGNORECASE
)
_KIND = re.compile(
    rf"(?:(?:{'|'.join(_ORDINALS)}) )?"
    r"(?:(?P<kind>domain|realm|free|character|court|war|standard|bonus|lieutenant|lt)(?:['’]s|\.)? )?"
    rf"(?:action|order)s?(?: *#?\d{{1,2}})?(?: *\((?P<agent>[^()]+)\))?{_END}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Labels:
    """What "Round 2:", "Realm action -" or "Lieutenant action (Dan):" says of an order."""

    round: int = 0
    kind: str | None = None
    """None without such a label; empty for a plain "Action 1:"."""
    agent: str = ""
    action: str = ""
    """As in "Domain action - Fortify"."""

    def under(self, heading: "Labels") -> "Labels":
        """A round holds until the next one, and the rest until the next label."""
        return replace(heading if self == Labels() else self, round=self.round or heading.round)

    def applied(self, game: Game, order: Order) -> Order:
        agent = order.agent
        if agent is None and self.agent:
            named = [one.id for one in mentions(game, order.regent, self.agent) if one.table == "characters"]
            is_one_word = len(named) == len(self.agent.split()) == 1
            agent = named[0] if is_one_word else find(game.world, "characters", self.agent, order.regent)
        elif agent is None and self.kind in ("lieutenant", "lt"):
            lieutenants = game.world.characters.by("regent", order.regent)
            if len(lieutenants) != 1:
                raise Refusal('Say which lieutenant does it: add ", by" and the name.')
            agent = lieutenants[0].id
        realm = order.realm or self.kind == "realm"
        return revised(order, round=order.round or self.round, agent=agent, realm=realm)


class Heading:
    """The labels that stand alone above the orders, and how far down they reach."""

    def __init__(self, lines: Sequence[Line]) -> None:
        said = [line.number for line in lines if line.written and not line.role]
        gaps = {below - above - 1 for above, below in pairwise(said)}
        self._double_spaced, self._evenly_spaced = 0 not in gaps, len(gaps) == 1
        self.labels = Labels()
        self.in_doubt = False
        """Whether the gap just passed may have been meant to end the labels."""
        self._gap = 0
        self._first: tuple[int, bool] | None = None
        """Of the first order under the labels: the gap above it, and whether it has a bullet."""
        self._list_depth: int | None = None
        """The labels' own indent, if they are an item of a list with the orders nested in it."""

    def open(self, labels: Labels, line: Line) -> None:
        self.labels, self._gap, self._first = labels.under(self.labels), 0, None
        self._list_depth = len(line.indent) if _BULLET.match(line.text) else None

    def end(self, round_too: bool = False) -> None:
        self.labels = Labels(0 if round_too else self.labels.round)

    def note_blank_line(self) -> None:
        self._gap += 1

    def reach(self, line: Line) -> None:
        """A gap after the first order ends all but the round, unless every line has such a gap."""
        gap, self._gap = self._gap, 0
        bulleted, self.in_doubt = bool(_BULLET.match(line.text)), False
        beside_labels = bulleted and self._list_depth == len(line.indent)
        if self._first is None:
            self._first = gap, bulleted
            self._list_depth = None if beside_labels else self._list_depth
            return
        spacing = self._double_spaced and gap <= self._first[0] and bulleted == self._first[1]
        if beside_labels or (gap and not spacing):
            self.end()
        else:
            self.in_doubt = bool(gap) and self._evenly_spaced and not bulleted


def without_bullet(text: str) -> str:
    """Nor the marks of bold type and code that chat programs use."""
    text = _EMPHASIS.sub(r"\2", text.replace("**", "").replace("`", "")).strip()
    bullet = _BULLET.match(text)
    return text[bullet.end() :].strip() if bullet else text


def undecorated(text: str) -> str:
    """A heading without what frames it, as in "=== Round 2 ===" or "[Round 2]"."""
    return text.strip("=-–—~*_/[] \t")


def regent_heading(text: str) -> str | None:
    """The name in "Regent: Wirt"."""
    heading = _REGENT.fullmatch(text)
    return heading[1].strip(" -") if heading else None


def named_in_heading(text: str) -> str:
    """Who would be meant, if the line were a heading such as "Dan:", "Orders for Wirt" or "Wirt's orders"."""
    if (preamble := PREAMBLE.fullmatch(text[:250])) and (whose := preamble["whose"] or preamble["doer"]):
        return whose
    heading = _NAME.fullmatch(text)
    return heading[1] if heading else ""


def split_labels(text: str) -> tuple[Labels, str]:
    """The labels that open the line, and the rest of it."""
    labels = Labels()
    if round := _ROUND.match(text):
        number = int(round[1]) if round[1] else _ORDINALS.index(round[2].lower()) % 3 + 1
        labels, text = Labels(number), text[round.end() :]
    if kind := _KIND.match(text):
        labels = replace(labels, kind=(kind["kind"] or "").lower(), agent=kind["agent"] or "")
        text = text[kind.end() :]
    return labels, text


def names_action(game: Game, text: str) -> bool:
    """Whether the text is only an action's name or its verb, as in "Fortify"."""
    key = fold(text)
    return any(
        key in (name := fold(action.name), name + "s", name.split()[0]) for action in game.ruleset.actions
    )
