"""A ruleset: a record of figures, phases, actions and a few functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from demesne.engine.figures import ACTIONS, HOLDING_TYPES, TERRAIN, Section
from demesne.engine.house_actions import HOUSE_ACTIONS
from demesne.engine.money import Resource
from demesne.model import Entity, Order, Province, Regent, Route, World
from demesne.routes import StepCost

if TYPE_CHECKING:
    from demesne.engine.action import Action, Attempt
    from demesne.engine.game import Game
    from demesne.engine.ongoing import Ongoing
    from demesne.engine.params import Field
    from demesne.engine.turn import Phase


class Pool(NamedTuple):
    """A number of actions that a regent may take each round, or each turn."""

    id: str
    name: str
    size: int = 1
    per_round: bool = True
    shown: bool = True
    """Whether it is worth counting for the GM, or only limits or orders the others."""


class Estimate(NamedTuple):
    """Expected income (above 0) or upkeep from one source, for one turn."""

    source: str
    resource: str
    amount: Decimal


class Sheet(NamedTuple):
    """A titled list of labels and values about a regent or a province."""

    title: str
    rows: Sequence[tuple[str, str]]


class Idea(NamedTuple):
    """An order that a steward might give."""

    action: str
    args: dict[str, Any]
    aim: str
    """Growth, trade, war, intrigue or order: temperaments prize them differently."""
    worth: float
    """Of a success, where one more level of a holding is 1."""
    reason: str
    most: int = 3
    """How many orders of this action make sense in one turn."""
    urgent: bool = False
    """Whether it may use the reserve."""


class RouteState(NamedTuple):
    path: tuple[int, ...]
    problem: str = ""
    """Why the route is not working, if it is not."""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    id: str
    name: str
    summary: str
    figure_files: tuple[str, ...]
    """TOML files under `demesne/rules`, each laid over those before it."""
    sections: tuple[Section[Any], ...]
    """The sections that it reads besides actions, terrain and holding types."""
    resources: tuple[Resource, ...]
    calendar: Callable[[int], str]
    phases: tuple[Phase, ...]
    actions: tuple[type[Action], ...]
    effects: tuple[type[Ongoing], ...]
    fields: Mapping[type[Entity], tuple[Field, ...]]
    """The entities that these rules use, and what a GM can set on each."""

    servant: str = "Lieutenant"
    """What these rules call a regent's characters."""

    pools: Callable[[Game, Regent], Sequence[Pool]]
    draws: Callable[[Game, Order, Action], Sequence[tuple[str, ...]]]
    """The sets of pools that could pay for an order, best first; an empty set makes it free."""
    admit: Callable[[Game, Order, Action], None] = lambda game, order, action: None
    """Raise Refusal if whoever would carry out the order cannot act now, whatever the action."""
    marching: Callable[[Game, int | None], StepCost]
    """Movement points for each step by this regent's troops, or by anyone's."""
    march: type[Action] | None = None
    """The action that selecting an army starts."""
    forecast: Callable[[Game, Regent], Iterable[Estimate]]
    province_income: Callable[[Game, Province], Decimal]
    """What the province is expected to yield its ruler, in the first resource."""
    populate: Callable[[Game, Random], None]
    """Furnish a world that has only provinces, rulers and capitals with a legal starting position."""
    is_ship: Callable[[Game, str], bool] = lambda game, type: False
    holding_cap: Callable[[Game, Province, str], int] = lambda game, province, type: 0
    trace_route: Callable[[Game, Route], RouteState] = lambda game, route: RouteState(
        (route.start, route.end)
    )
    ideas: Callable[[Game, Regent], Iterable[Idea]] = _nothing
    regent_sheets: Callable[[Game, Regent], Iterable[Sheet]] = _nothing
    province_sheets: Callable[[Game, Province], Iterable[Sheet]] = _nothing
    breaches: Callable[[Game], Iterable[str]] = _nothing
    """Where the world as it stands breaks these rules."""
    foresee: Callable[[Game, int], None] = lambda game, regent: None
    """Play what is certain to befall the regent before their orders, so that quotes allow for it."""
    aftermath: Callable[[Game, Attempt], str] = lambda game, attempt: ""
    """Runs after every order that was carried out, and says what else happened."""
    adjust_view: Callable[[Game, int | None, World], None] = lambda game, viewer, view: None
    """Add to or take from what a regent, or the public, would otherwise see."""

    @property
    def all_sections(self) -> tuple[Section[Any], ...]:
        return (ACTIONS, HOUSE_ACTIONS, TERRAIN, HOLDING_TYPES, *self.sections)

    @cache  # noqa: B019 - rulesets live as long as the program
    def effects_like(self, base: type[Ongoing]) -> dict[str, Any]:
        """That class of effect and its subclasses, by kind."""
        return {effect.kind: effect for effect in self.effects if issubclass(effect, base)}

    def resource(self, id: str) -> Resource:
        return next((known for known in self.resources if known.id == id), Resource(id, id, id))
