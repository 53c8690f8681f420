"""Screens that a ruleset describes as plain data, for the window to draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from demesne.model import Entity, Order, Province, Regent


class NewRecord(NamedTuple):
    """A form for a new entity, with these values filled in."""

    kind: type[Entity]
    values: Mapping[str, Any]


Opens = Entity | NewRecord | None
"""What a double-click opens: an entity's form, an order's, a province's site, or a new record."""


class Line(NamedTuple):
    cells: Sequence[str]
    opens: Opens = None
    is_trouble: bool = False


class Listing(NamedTuple):
    title: str
    headers: Sequence[str]
    lines: Sequence[Line]
    stretch: int = 0
    """The column that takes the spare width."""


class Gauge(NamedTuple):
    """A figure in large type."""

    label: str
    value: str
    note: str = ""
    is_trouble: bool = False


@dataclass(frozen=True)
class Board:
    """A regent's full sheet. Its listings stand in columns, and are the same ones for every regent."""

    gauges: Sequence[Gauge]
    columns: Sequence[Sequence[Listing]]
    buttons: Mapping[str, Opens]


class Tile(NamedTuple):
    """Something that stands on a plot. With no lots, it runs around it."""

    name: str
    lots: int
    tip: str
    shade: int | None = None
    """An index into the site's `key`."""
    order: Order | None = None
    """The queued order that will put it there, if it does not stand yet."""
    opens: Opens = None


class Plot(NamedTuple):
    title: str
    lots: int
    tiles: Sequence[Tile]
    is_planned: bool = False


class Ware(NamedTuple):
    """A row of a catalogue. Whole numbers sort as numbers."""

    cells: Sequence[str | int]
    tip: str
    action: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Site:
    """A place that is built on, lot by lot."""

    title: str
    summary: str
    regent: int | None
    """Who can build there."""
    plots: Sequence[Plot]
    key: Sequence[str]
    headers: Sequence[str]
    bonuses: Mapping[int, int]
    """The columns whose numbers are signed: 1 if more is better, and -1 if less is."""
    catalogue: Sequence[Ware]
    buttons: Mapping[str, Opens]


@dataclass(frozen=True)
class Screens:
    """Each function takes the game first."""

    board_name: str
    board: Callable[[Any, Regent], Board]
    site_name: str
    sites: Callable[[Any], Mapping[int, str]]
    """The provinces that have one, with its name."""
    site: Callable[[Any, Province], Site]
