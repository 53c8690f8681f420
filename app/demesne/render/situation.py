"""What the game has put in each province, as its lettering shows it."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from demesne.engine import HOLDING_TYPES, ActiveEffect, Game, Mark, Number, RouteState
from demesne.engine.records import fields_of
from demesne.engine.troops import ARMY
from demesne.model import Holding, Province, Route
from demesne.render.arms import blazon, shield
from demesne.render.chart import is_numbered
from demesne.render.colours import regent_colours
from demesne.render.modes import Colouring, pairs
from demesne.render.style import Style
from demesne.render.surface import Symbol

CASTLE = "chess-rook"
_RESTLESS = 0.3
"""A province in this lowest share of the scale of loyalty is marked."""


class Share(NamedTuple):
    """One regent's holding."""

    colour: str
    abbreviation: str
    level: int | None
    contested: bool
    secret: bool


class HoldingRow(NamedTuple):
    letter: str
    shares: tuple[Share, ...]
    free: int


class Army(NamedTuple):
    arms: Symbol
    abbreviation: str
    afloat: bool
    units: tuple[int, ...]
    name: str


class Card(NamedTuple):
    province: int
    name: str
    is_numbered: bool
    """Whether the name is only its place on a grid."""
    is_sea: bool
    level: int | None
    is_capital: bool
    settlement: str
    """Its icon."""
    caption: str
    holdings: tuple[HoldingRow, ...]
    armies: tuple[Army, ...]
    is_restless: bool
    is_contested: bool
    works: tuple[tuple[str, int], ...]
    """Icons, each with its number."""


class Situation:
    """`subject` is the regent whose events are marked."""

    def __init__(self, game: Game, colouring: Colouring, style: Style, subject: int | None) -> None:
        self.game, self._colouring, self._style, self.subject = game, colouring, style, subject
        self._cards: dict[int, Card] = {}
        self._routes: dict[int, RouteState] = {}

    def known_to(self, game: Game, subject: int | None, routes: Collection[int]) -> "Situation":
        """For one who knows more. It keeps these colours, and the ways of all but those routes."""
        own = Situation(game, self._colouring, self._style, subject)
        own.colours = self.colours
        own._routes = {id: state for id, state in self._routes.items() if id not in routes}
        return own

    def trace(self, route: Route) -> RouteState:
        if route.id not in self._routes:
            self._routes[route.id] = self.game.ruleset.trace_route(self.game, route)
        return self._routes[route.id]

    def card(self, id: int) -> Card:
        if id not in self._cards:
            self._cards[id] = self._card(self.game.world.provinces[id])
        return self._cards[id]

    def colour(self, regent: int) -> str:
        return self._style.tone(self.colours.get(regent, self._style["unknown"]))

    def arms(self, regent: int) -> Symbol:
        owner, colour = self.game.world.regents.get(regent), self.colour(regent)
        return (
            shield(colour, *blazon(owner, self.colours[regent]), self._style.in_grey)
            if owner
            else shield(colour)
        )

    def abbreviation(self, regent: int) -> str:
        if (owner := self.game.world.regents.get(regent)) is None:
            return "?"
        words = owner.name.split()
        return owner.abbreviation or (
            owner.name[:4] if len(words) < 2 else "".join(word[0] for word in words[:4])
        )

    @cached_property
    def letters(self) -> dict[str, str]:
        """By which the strips name each type of holding."""
        types = self.game.figures[HOLDING_TYPES] if Holding in self.game.ruleset.fields else {}
        initials = Counter(row.name[0] for row in types.values())
        return {type: row.name[: 1 + (initials[row.name[0]] > 1)] for type, row in types.items()}

    @property
    def has_loyalty(self) -> bool:
        return self._restless_below is not None

    @cached_property
    def wars(self) -> set[frozenset[int]]:
        return pairs(self.game, "war")

    @cached_property
    def marks(self) -> list[tuple[ActiveEffect, Mark]]:
        game, marked = (
            self.game,
            (kind for kind in self.game.ruleset.effects if kind.icon or kind.answers("mark")),
        )
        effects = (kind.load(row) for kind in marked for row in game.world.effects.by("kind", kind.kind))
        found = ((effect, effect.mark(game)) for effect in effects)
        return [
            (one, mark)
            for one, mark in found
            if mark and all(id in game.world.shapes for id in mark.provinces)
        ]

    @property
    def ways(self) -> list[tuple[int, ...]]:
        """Of the works that run through several provinces."""
        return [mark.provinces for _, mark in self.marks if len(mark.provinces) > 1]

    def events(self, everyones: bool) -> dict[int, list[str]]:
        """The icons of what is no building: troubles, spells and the like."""
        icons = defaultdict(list)
        for effect, mark in self.marks:
            if not effect.public and (everyones or self.subject in effect.mentions("regents")):
                icons[mark.provinces[0]].append(mark.icon)
        return {id: list(dict.fromkeys(its)) for id, its in icons.items()}

    @cached_property
    def colours(self) -> dict[int, str]:
        return regent_colours(self.game.world)

    @cached_property
    def _works(self) -> dict[int, list[Mark]]:
        works = defaultdict(list)
        for effect, mark in self.marks:
            if effect.public:
                works[mark.provinces[0]].append(mark)
        return works

    @cached_property
    def _restless_below(self) -> float | None:
        if (loyalty := fields_of(self.game, Province).get("loyalty")) is None:
            return None
        scale = loyalty.param
        steps = [scale.low, scale.high] if isinstance(scale, Number) else list(scale.values(self.game))
        return float(min(steps) + (max(steps) - min(steps)) * _RESTLESS)

    def _card(self, province: Province) -> Card:
        world, marks = self.game.world, self._works.get(province.id, [])
        is_known = bool(province.terrain) and not province.sea
        settlement = next((mark for mark in marks if mark.is_settlement), None)
        name = (settlement and settlement.caption) or province.name
        works = Counter({CASTLE: province.castle}) + Counter(
            mark.icon for mark in marks if mark is not settlement
        )
        ruler, floor = world.regents.get(province.ruler), self._restless_below
        return Card(
            province.id,
            name,
            is_numbered(name),
            province.sea,
            province.level if is_known and "level" in fields_of(self.game, Province) else None,
            ruler is not None and ruler.capital == province.id,
            settlement.icon if settlement else "",
            self._colouring.captions.get(province.id, ""),
            () if self._colouring.captions or not is_known else self._holdings(province),
            self._armies(province.id),
            ruler is not None and is_known and floor is not None and province.loyalty < floor,
            any(holding.contested for holding in world.holdings.by("province", province.id)),
            tuple(works.items()),
        )

    def _holdings(self, province: Province) -> tuple[HoldingRow, ...]:
        game, rows = self.game, []
        here = sorted(
            game.world.holdings.by("province", province.id), key=lambda one: (-one.level, one.regent)
        )
        for type, letter in self.letters.items() if here or province.ruler else ():
            shares = tuple(self._share(one) for one in here if one.type == type)
            levels = [share.level for share in shares]
            free = (
                0
                if None in levels
                else game.ruleset.holding_cap(game, province, type) - sum(filter(None, levels))
            )
            if shares or free > 0:
                rows.append(HoldingRow(letter, shares, max(free, 0)))
        return tuple(rows)

    def _share(self, holding: Holding) -> Share:
        level = holding.level if self.game.knows(holding, "level") else None
        owner = holding.regent
        return Share(self.colour(owner), self.abbreviation(owner), level, holding.contested, holding.secret)

    def _armies(self, province: int) -> tuple[Army, ...]:
        forces = defaultdict(list)
        for unit in self.game.world.units.by("province", province):
            if not unit.aboard:
                forces[unit.regent, unit.ship, str(unit.traits.get(ARMY, ""))].append(unit.id)
        return tuple(
            Army(self.arms(regent), self.abbreviation(regent), afloat, tuple(ids), name)
            for (regent, afloat, name), ids in forces.items()
        )
