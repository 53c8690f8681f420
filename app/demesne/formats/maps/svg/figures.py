"""What a drawing is made of, in the coordinates of its page."""

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray
from shapely import LineString

from demesne.geo.coverage import Outline
from demesne.model import Point

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Naming:
    """What the file says that an element is."""

    name: str = ""
    is_label: bool = False
    """The name was written for readers, and is not merely an id."""
    code: str = ""
    """A serial id such as `province12`, or a class that nothing else has: a name for want of a better."""
    kinds: tuple[str, ...] = ()
    """Its classes and its type."""


@dataclass(eq=False)
class Group:
    naming: Naming
    title: str
    """What to call it in a list of groups."""
    is_layer: bool = False
    is_copy: bool = False
    """It was placed by a `use`."""


@dataclass(eq=False)
class FigureTable:
    """A closed shape."""

    naming: Naming
    outline: Outline
    groups: tuple[Group, ...]
    """From the outermost inwards."""
    tag: str
    order: int
    """Later figures are painted over earlier ones."""
    fill: Colour | None = None
    """None if it is hidden, unfilled, patterned or mostly transparent."""
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.naming.name

    @property
    def is_round(self) -> bool:
        return self.tag in ("circle", "ellipse")


@dataclass(frozen=True)
class Lettering:
    text: str
    middle: Point
    groups: tuple[Group, ...]
    size: float
    """The height of its letters."""
    width: float
    follows: Element | None = None
    """The path that it is written along."""


@dataclass(eq=False)
class Stroke:
    """The open lines that one element shows."""

    naming: Naming
    lines: list[LineString]
    groups: tuple[Group, ...]
    element: Element
    colour: Colour
    is_dashed: bool
    is_arrow: bool


def outlines_of(figures: Iterable[FigureTable]) -> NDArray[np.object_]:
    return np.array([figure.outline for figure in figures], dtype=object)
