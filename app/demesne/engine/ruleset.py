"""A ruleset: a record of figures, phases, actions and a few functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from demesne.engine.checks import Check
from demesne.engine.figures import HouseTerms
from demesne.engine.money import Charge
from demesne.engine.params import Field
from demesne.engine.screens import Screens
from demesne.engine.state import Rulebook
from demesne.engine.table_columns import ExtraColumn
from demesne.model import Entity, Event, Order, Province, Regent, Route, World
from demesne.routes import StepCost

if TYPE_CHECKING:
    from demesne.engine.action import Action, Attempt
    from demesne.engine.conditions import Condition
    from demesne.engine.effects import ActiveEffect
    from demesne.engine.game import Game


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
    least_odds: float = 0
    """Of any battle that it leads to."""
    first: tuple[str, dict[str, Any]] | None = None
    """An action and its arguments to give before it, if it cannot be done without."""


class OwnCheck(NamedTuple):
    """One of the rules' checks, for a house action to use."""

    name: str
    make: Callable[[Game, Order, int], Check]
    """From the action's target."""
    has_target: bool = False
    """Whether the rules set a target of their own, which a target of 0 stands for."""


class RouteState(NamedTuple):
    path: tuple[int, ...]
    problem: str = ""
    """Why the route is not working, if it is not."""


Step = tuple[str, Callable[[], Event | None]]
"""A key that its dice derive from, and the work. An order's work returns its event."""


class Phase(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    def steps(self, game: Game) -> Iterator[Step]: ...


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Rulebook):
    phases: tuple[Phase, ...]
    actions: tuple[type[Action], ...]
    effects: tuple[type[ActiveEffect], ...]
    conditions: tuple[type[Condition], ...]

    house_action: Callable[[str, HouseTerms], type[Action]]
    """Makes an action of one that a GM has declared in the house rules."""
    checks: Mapping[str, OwnCheck] = field(default_factory=dict)
    fields: Mapping[type[Entity], tuple[Field, ...]]
    """The entities that these rules use, and each one's values, with every trait."""

    table_columns: Callable[[Game, type[Entity]], Iterable[ExtraColumn]] = _nothing
    """More columns for the table of provinces or of regents."""
    complete_province: Callable[[Game, Province, Collection[str]], None] = lambda game, province, given: None
    """After a table's row, add what it implies. It is told the columns given, and "borders" if any were."""
    on_hexes: bool = False
    """Whether a generated world is of hexes, unless the GM says otherwise."""
    servant: str = "Lieutenant"
    """What these rules call a regent's characters."""

    pools: Callable[[Game, Regent], Sequence[Pool]]
    draws: Callable[[Game, Order, Action], Sequence[tuple[str, ...]]]
    """The sets of pools that could pay for an order, best first; an empty set makes it free."""
    is_realm_action: Callable[[type[Action]], bool] = lambda action: False
    """Whether its orders can be given as parts of one realm action."""
    admit: Callable[[Game, Order, Action], None] = lambda game, order, action: None
    """Raise Refusal if whoever would carry out the order cannot act now, whatever the action."""
    marching: Callable[[Game, int | None], StepCost]
    """Movement points for each step by this regent's troops, or by anyone's."""
    march: type[Action] | None = None
    """The action that selecting an army starts."""
    invasion: type[Action] | None = None
    """What that becomes, when it is aimed at an enemy."""
    income: Callable[[Game, Regent], Iterable[Estimate]]
    """What the regent can expect this turn before any charge."""
    charges: Callable[[Game, Regent], Iterable[Charge]]
    """What the regent has to pay this turn, besides what their effects charge."""
    province_income: Callable[[Game, Province], Decimal]
    """What the province is expected to yield its ruler, in the first resource."""
    populate: Callable[[Game, Random], None]
    """Furnish a world that has only provinces, rulers and capitals with a legal starting position."""
    propose: Callable[[Game, Regent], dict[str, Any]] = lambda game, regent: {}
    """Values that fit the domain, for those of `assumptions.LACKING` that the regent lacks."""
    is_ship: Callable[[Game, str], bool] = lambda game, type: False
    holding_cap: Callable[[Game, Province, str], int] = lambda game, province, type: 0
    trace_route: Callable[[Game, Route], RouteState] = lambda game, route: RouteState(
        (route.start, route.end)
    )
    traders: Callable[[Game, Route], Sequence[int]] = lambda game, route: (route.regent,)
    """Those who have a part in a route."""
    magic_routes: tuple[str, ...] = ()
    """The kinds of route that carry no trade."""
    ideas: Callable[[Game, Regent], Iterable[Idea]] = _nothing
    regent_sheets: Callable[[Game, Regent], Iterable[Sheet]] = _nothing
    province_sheets: Callable[[Game, Province], Iterable[Sheet]] = _nothing
    screens: Screens | None = None
    """A full sheet for a regent, and a picture of a place that is built on."""
    breaches: Callable[[Game], Iterable[str]] = _nothing
    """Where the world as it stands breaks these rules."""
    foresee: Callable[[Game, int], None] = lambda game, regent: None
    """Play what is certain to befall the regent before their orders, so that quotes allow for it."""
    aftermath: Callable[[Game, Attempt], str] = lambda game, attempt: ""
    """Runs after every order that was carried out, and says what else happened."""

    conceal: Callable[[Game, World], None] = lambda game, public: None
    """Hide or disguise more of what the public sees than the fields declare."""
    reveal: Callable[[Game, int, World], Iterable[tuple[Entity, str]]] = _nothing
    """Put in a regent's view what they know besides their own, or name values of others' that they know."""

    @cache  # noqa: B019 - rulesets live as long as the program
    def effects_like(self, base: type[ActiveEffect], answering: str = "") -> dict[str, Any]:
        """That class of effect and its subclasses, by kind; or only those with that method of their own."""
        kinds = (kind for kind in self.effects if issubclass(kind, base))
        return {kind.kind: kind for kind in kinds if not answering or kind.answers(answering)}

    @cache  # noqa: B019
    def effects_naming(self, table: str) -> list[type[ActiveEffect]]:
        return [kind for kind in self.effects if any(p.refers_to(table) for p in kind.params().values())]

    @cache  # noqa: B019
    def traits_naming(self, table: str) -> list[tuple[str, str]]:
        """The table and the name of each trait that holds an id from this table."""
        return [
            (kind.table, one.name)
            for kind, fields in self.fields.items()
            for one in fields
            if one.param.refers_to(table) and one.name not in kind.__struct_fields__
        ]
