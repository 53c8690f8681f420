"""Adjacency from shared edges, and keeping a World's shapes in step with it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from demesne.model import Shape, World

Outline = Polygon | MultiPolygon


class Rings(NamedTuple):
    """The points of every ring or line, one after another."""

    points: NDArray[np.float64]
    owner: NDArray[np.intp]
    """For each point, the index of its geometry."""
    continues: NDArray[np.bool_]
    """For each point, whether it is joined to the one before."""


class Segments(NamedTuple):
    """Every straight piece of every ring, in ring order."""

    points: NDArray[np.float64]
    starts: NDArray[np.intp]
    """Each runs from this one of the points to the next."""
    owner: NDArray[np.intp]
    across: NDArray[np.intp]
    """The index of the outline on the other side, or -1."""

    @property
    def ends(self) -> NDArray[np.float64]:
        """One row of x1, y1, x2, y2 for each."""
        return np.hstack([self.points[self.starts], self.points[self.starts + 1]])


def polygonal(geometry: BaseGeometry) -> Outline:
    """The geometry's areas, without any stray lines and points. It may be empty."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    polygons = [part for part in parts if isinstance(part, Polygon) and not part.is_empty]
    return polygons[0] if len(polygons) == 1 else MultiPolygon(polygons)


def typical_width(outlines: NDArray[np.object_]) -> float:
    return float(np.sqrt(np.median(shapely.area(outlines))))


def rings(geometries: NDArray[np.object_]) -> Rings:
    points, owner = shapely.get_coordinates(geometries, return_index=True)
    continues = np.r_[False, owner[1:] == owner[:-1]][: len(owner)]
    # Taking a geometry apart copies it, and most are one ring.
    several = shapely.get_type_id(geometries) >= shapely.GeometryType.MULTIPOINT
    for index in np.flatnonzero(several | (shapely.get_num_interior_rings(geometries) > 0)):
        parts = shapely.get_parts(geometries[index])
        lines = shapely.get_rings(parts) if shapely.get_dimensions(geometries[index]) == 2 else parts
        sizes = shapely.get_num_coordinates(lines)
        continues[np.searchsorted(owner, index) + (np.cumsum(sizes) - sizes)[sizes > 0]] = False
    return Rings(points, owner, continues)


def segments(outlines: Sequence[Outline]) -> Segments:
    points, point_owner, continues = rings(np.fromiter(outlines, dtype=object, count=len(outlines)))
    vertex = _fingerprints(points)
    starts = np.flatnonzero(continues[1:] & (vertex[:-1] != vertex[1:]))
    owner = point_owner[starts]
    # A sum is the same in both directions, and sorting it is far quicker than sorting coordinates.
    key = (vertex[:-1] + vertex[1:])[starts]
    order = np.argsort(key)
    twin = np.flatnonzero(np.diff(key[order]) == 0)
    one, other = order[twin], order[twin + 1]
    across = np.full(len(key), -1, dtype=np.intp)
    across[one], across[other] = owner[other], owner[one]
    return Segments(points, starts, owner, across)


def _fingerprints(points: NDArray[np.float64]) -> NDArray[np.uint64]:
    """64 well-mixed bits for each point. Adding 0 turns -0.0 into 0.0."""
    mixed = np.zeros(len(points), np.uint64)
    for coordinate in (points + 0.0).view(np.uint64).T:
        mixed += coordinate
        for _ in range(2):
            mixed ^= mixed >> np.uint64(31)
            mixed *= np.uint64(0x9E3779B97F4A7C15)
    return mixed ^ (mixed >> np.uint64(31))


def touching_pairs(outlines: Sequence[Outline]) -> set[tuple[int, int]]:
    """The indexes, lower first, of the outlines that share an edge. A corner is not one."""
    _, _, owner, across = segments(outlines)
    shared = across > owner
    return set(zip(owner[shared].tolist(), across[shared].tolist(), strict=True))


def set_outlines(world: World, outlines: Mapping[int, Outline]) -> None:
    """Give provinces new outlines and work out again whom they touch.

    A neighbour that gains or loses contact must be among `outlines` or touch one of them beforehand.
    """
    before = {other for id in outlines if (shape := world.shapes.get(id)) for other in shape.touching}
    around = {id: world.shapes[id].outline for id in sorted(before - outlines.keys()) if id in world.shapes}
    everyone = {**outlines, **around}
    ids = list(everyone)
    touching = defaultdict(set)
    for one, other in touching_pairs(list(everyone.values())):
        touching[ids[one]].add(ids[other])
        touching[ids[other]].add(ids[one])
    for id in around:
        touching[id] |= {
            far for far in world.shapes[id].touching if far not in everyone and far in world.shapes
        }
    for id, outline in everyone.items():
        world.put(Shape(id=id, outline=outline, touching=tuple(sorted(touching[id]))))
