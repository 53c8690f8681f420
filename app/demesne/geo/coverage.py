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


class Segments(NamedTuple):
    """Every straight piece of every ring, in ring order."""

    ends: NDArray[np.float64]
    """One row of x1, y1, x2, y2 for each."""
    owner: NDArray[np.intp]
    across: NDArray[np.intp]
    """The index of the outline on the other side, or -1."""


def polygonal(geometry: BaseGeometry) -> Outline:
    """The geometry's areas, without any stray lines and points. It may be empty."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    polygons = [part for part in parts if isinstance(part, Polygon) and not part.is_empty]
    return polygons[0] if len(polygons) == 1 else MultiPolygon(polygons)


def segments(outlines: Sequence[Outline]) -> Segments:
    parts, part_owner = shapely.get_parts(np.array(outlines, dtype=object), return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    points, point_ring = shapely.get_coordinates(rings, return_index=True)
    vertex = _fingerprints(points)
    real = (point_ring[:-1] == point_ring[1:]) & (vertex[:-1] != vertex[1:])
    owner = part_owner[ring_part[point_ring[:-1][real]]]
    # A sum is the same in both directions, and sorting it is far quicker than sorting coordinates.
    key = (vertex[:-1] + vertex[1:])[real]
    order = np.argsort(key)
    twin = np.flatnonzero(key[order][:-1] == key[order][1:])
    across = np.full(len(key), -1, dtype=np.intp)
    across[order[twin]] = owner[order[twin + 1]]
    across[order[twin + 1]] = owner[order[twin]]
    return Segments(np.hstack([points[:-1][real], points[1:][real]]), owner, across)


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
    _, owner, across = segments(outlines)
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
