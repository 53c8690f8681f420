"""The blank form of an action or a condition, for a page: its fields, their choices and its wordings.

Every value is given as the words that an order uses for it, so the page only puts words in their places.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from inspect import getattr_static
from typing import Any, TypeVar

from demesne.engine import Action, Choice, Flag, Game, Number, Ref
from demesne.engine.conditions import Condition
from demesne.engine.params import Amount, Money, Param, Text
from demesne.engine.troops import Troops
from demesne.engine.wording import Optional, Slot, Word, template

T = TypeVar("T", bound=Hashable)


class Numbered(dict[T, int]):
    """Numbers each thing as it is first met, since most are met hundreds of times."""

    def __missing__(self, thing: T) -> int:
        self[thing] = len(self)
        return self[thing]


class Forms:
    def __init__(self, game: Game, regent: int, home: list[int]) -> None:
        self._game, self._regent, self._home = game, regent, home
        self.choices = Numbered[Hashable]()
        """Each list of choices, as pairs of an order's words and a label."""
        self._known: dict[int, int] = {}

    def of(self, kind: type[Action] | type[Condition]) -> dict[str, Any]:
        defaults = kind.defaults()
        fields = [
            {"name": name, "label": param.label, **self._field(param, name, defaults)}
            for name, param in kind.params().items()
            if not param.hidden
        ]
        wordings, clauses = (
            list(dict.fromkeys(map(_written, some))) for some in (kind.wordings, kind.clauses)
        )
        return {"id": kind.id, "name": kind.name, "fields": fields, "wordings": wordings, "clauses": clauses}

    def in_force(self, action: type[Action]) -> dict[str, Any]:
        """For an action that sets something: how it is set for the regent, or in each province or unit."""
        if not _sets_something(action):
            return {}
        game, params, settings = self._game, action.params(), {}
        subjects: list[tuple[object, dict[str, Any]]] = [("", {})]
        for name in action.refs("provinces")[:1]:
            subjects += [(params[name].write(game, id), {name: id}) for id in self._home]
        for name in action.refs("units")[:1]:
            subjects += [(unit.id, {name: [unit.id]}) for unit in game.world.units.by("regent", self._regent)]
        for subject, args in subjects:
            values = action.in_force(game, self._regent, args).items()
            if words := {
                name: ""
                if value is None or value == action.defaults().get(name)
                else params[name].write(game, value)
                for name, value in values
            }:
                settings[subject] = words
        return {"inForce": settings}

    def _field(self, param: Param, name: str, defaults: dict[str, Any]) -> dict[str, Any]:
        game = self._game
        field: dict[str, Any] = {"optional": True} if name in defaults else {}
        if default := defaults.get(name):
            field["usual"] = param.write(game, default)
        if isinstance(param, Ref):
            field["names"] = param.table
        match param:
            case Ref(table="units"):
                return field | {"kind": "units", "noun": "unit" if isinstance(param, Troops) else ""}
            case Ref() | Choice():
                kind = "several" if getattr(param, "many", False) else "one"
                if field.get("names") == "regents" and not param.among:
                    field["mayBeMe"] = True
                if field.get("names") in ("provinces", "regents"):
                    return field | {"kind": kind}  # The page has one list of each.
                return field | {"kind": kind, "choices": self._choices(param)}
            case Amount():
                step = 1 if isinstance(param, Number) else "any"
                return field | {"kind": "number", "min": param.low, "max": param.high, "step": step}
            case Money():
                return field | {"kind": "money"}
            case Flag():
                return field | {"kind": "flag", "yes": param.write(game, True)}
        return field | {"kind": "letter" if isinstance(param, Text) and param.long else "text"}

    def _choices(self, param: Ref | Choice) -> int:
        if id(param) not in self._known:
            self._known[id(param)] = self.choices[self._listed(param)]
        return self._known[id(param)]

    def _listed(self, param: Ref | Choice) -> tuple[tuple[str, str], ...]:
        """Those that depend on the other fields are not narrowed down."""
        game = self._game
        values = [] if param.spread else param.offered(game, self._regent, {})
        if type(param) is Choice:  # It would list its spellings afresh for each.
            words = param.spellings(game)
            param = replace(param, spellings=lambda _: words)
        return tuple((param.write(game, one), param.show(game, one)) for one in values or param.values(game))


@cache
def _sets_something(action: type[Action]) -> bool:
    return getattr_static(action, "in_force") is not getattr_static(Action, "in_force")


@cache
def _written(wording: str) -> str:
    """Without the spellings and optional words that are only ever read."""

    def written(part: Word | Slot | Optional) -> str:
        if isinstance(part, Optional):
            is_ever_said = any(isinstance(one, Slot) for one in part.parts)
            return f"[{' '.join(map(written, part.parts))}]" * is_ever_said
        return f"{{{part.name}}}" if isinstance(part, Slot) else part.spellings[0]

    return " ".join(filter(None, map(written, template(wording))))
