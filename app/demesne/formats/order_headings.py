"""The bullets, numbers and labels that players put before and above their orders."""

import re
from dataclasses import dataclass, replace

from msgspec.structs import replace as revised

from demesne.engine import Game
from demesne.engine.naming import find
from demesne.model import Order, Refusal
from demesne.model.names import fold

_BULLET = re.compile(
    r"(?:(?:[-*+•·◦▪–—]|\(?(?:\d{1,3}|[a-h])[.)]|#?\d{1,3}(?::| -)|#\d{1,3})\s+|[-•]|\d{1,3}\))+"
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
            agent = find(game.world, "characters", self.agent, order.regent)
        elif agent is None and self.kind in ("lieutenant", "lt"):
            lieutenants = game.world.characters.by("regent", order.regent)
            if len(lieutenants) != 1:
                raise Refusal('Say which lieutenant does it: add ", by" and the name.')
            agent = lieutenants[0].id
        realm = order.realm or self.kind == "realm"
        return revised(order, round=order.round or self.round, agent=agent, realm=realm)


def without_bullet(text: str) -> str:
    """Nor the marks of bold type and code that chat programs use."""
    text = text.replace("**", "").replace("`", "").strip()
    bullet = _BULLET.match(text)
    return text[bullet.end() :].strip() if bullet else text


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
