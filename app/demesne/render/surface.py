"""What the layers draw on. Qt and SVG each supply one, so that every picture of a map is the same.

Shapes and textures lie on the map. Everything else, and every width, is in screen points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from demesne.render.layout import Indexes, Layer, Layout
from demesne.render.sight import Bounds, Sight

if TYPE_CHECKING:
    from PIL.Image import Image


class Pen(NamedTuple):
    colour: str
    width: float = 1
    opacity: float = 1
    dashes: tuple[float, ...] = ()


class Face(NamedTuple):
    size: float
    colour: str
    halo: str = ""
    italic: bool = False
    spacing: float = 0


@dataclass(frozen=True, eq=False)
class Shapes:
    layer: Layer
    indexes: Indexes

    @classmethod
    def of(cls, geometries: Sequence[BaseGeometry] | NDArray[np.object_]) -> "Shapes":
        return cls(Layer(np.array(geometries, dtype=object)), np.arange(len(geometries)))

    @classmethod
    def among(cls, layer: Layer, chosen: NDArray[np.bool_]) -> "Shapes":
        return cls(layer, np.flatnonzero(chosen))

    def within(self, bounds: Bounds) -> Indexes:
        return self.indexes[self.layer.within(bounds, self.indexes)]


@dataclass(frozen=True, eq=False)
class Texture:
    image: "Image"
    bounds: Bounds


@dataclass(frozen=True, eq=False)
class Wash:
    """A colour for each province."""

    layout: Layout
    colours: NDArray[np.uint32]
    """ARGB by the id of the province, with 0 for none."""

    def by_colour(self) -> dict[str, Shapes]:
        of_areas = self.colours[self.layout.ids]
        order = np.argsort(of_areas, kind="stable")
        colours, starts = np.unique(of_areas[order], return_index=True)
        groups = zip(colours.tolist(), np.split(order, starts[1:]), strict=False)
        return {f"#{argb & 0xFFFFFF:06x}": Shapes(self.layout.areas, group) for argb, group in groups if argb}


class Part(NamedTuple):
    """Of a symbol that is one unit wide, about the origin."""

    shape: BaseGeometry | str
    """Or the name of a Material Design icon."""
    fill: str = ""
    line: str = ""
    width: float = 0.05
    """Of the line, or of the icon."""


@dataclass(frozen=True, eq=False)
class Symbol:
    parts: tuple[Part, ...]


class Stamp(NamedTuple):
    symbol: Symbol
    x: float
    y: float
    size: float


class Surface(Protocol):
    @property
    def sight(self) -> Sight: ...

    def begin(self, layer: str, province: int = 0) -> None:
        """What follows belongs to this layer, and perhaps to one province."""

    def picture(self, texture: Texture, opacity: float = 1, inside: Shapes | None = None) -> None: ...

    def fill(self, shapes: Shapes, colour: str) -> None: ...

    def wash(self, wash: Wash, opacity: float = 1) -> None: ...

    def hatch(self, shapes: Shapes, pen: Pen, gap: int) -> None: ...

    def stroke(self, shapes: Shapes, *pens: Pen, inside: Shapes | None = None) -> None: ...

    def stamp(self, *stamps: Stamp) -> None: ...

    def box(self, rect: Bounds, fill: str, line: str = "", radius: float = 0) -> None: ...

    def text(self, x: float, y: float, text: str, face: Face) -> None:
        """Centred on that point."""

    def letters(self, text: str, places: Sequence[tuple[float, float, float]], face: Face) -> None:
        """Each letter has its own middle, and its turn clockwise in degrees."""
