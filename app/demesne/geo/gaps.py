"""The gaps between shapes: which of them are thick borders, and sharing them out along their middle."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from demesne.geo.coverage import Outline, polygonal, segments

WIDEST_BORDER = 0.2
"""As a share of a typical shape's width. Anything wider is water or waste, whatever its form."""
_STEP = 0.025
_MOST_POINTS = 300_000


@dataclass(frozen=True)
class Channel:
    """A gap that runs between two shapes at an even width, as a drawn line does and a strait does not."""

    pair: tuple[int, int]
    width: float
    enclosure: int
    """Which of the map's narrow holes it lies in, or -1 if it is open to the outside or to a wide one."""


class Gaps:
    """The free space between different shapes of a coverage, cut into triangles from shore to shore."""

    def __init__(self, shapes: NDArray[np.object_], width: float, reach: float = 0) -> None:
        """`width` is a typical shape's. Gaps wider than both `reach` and a border can be are ignored."""
        self._shapes, self._width = shapes, width
        reach = max(reach, 1.5 * WIDEST_BORDER * width)
        shores, shore_owners = _shores(shapes)
        step = max(_STEP * width, float(shapely.length(shores).sum()) / _MOST_POINTS)
        corners, owners = _triangles(shores, shore_owners, step, reach)
        self._is_junction = (owners != np.roll(owners, 1, axis=1)).all(axis=1)

        base, apex = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
        longest = np.abs(corners - np.roll(corners, 1, axis=1)).max(axis=1)
        heights = np.abs(apex - base * np.clip((apex / base).real, 0, 1))
        self._spans = np.where(self._is_junction, longest / 2, heights)
        self._lengths = np.where(self._is_junction, 0, np.minimum(np.abs(base), step) / 2)
        self._corners, self._owners = corners, owners

        middles = np.asarray(shapely.points(corners.mean(axis=1).view(np.float64).reshape(-1, 2)))
        tree = shapely.STRtree(middles)
        is_free = longest <= 2 * reach + step
        is_free[tree.query(shapes, predicate="contains")[1]] = False
        self._junctions = np.flatnonzero(is_free & self._is_junction)
        self._between = _by_pair(owners, np.flatnonzero(is_free & ~self._is_junction))

        self._enclosures = np.full(len(corners), -1)
        hole, inside = tree.query(_narrow_holes(shores, reach), predicate="contains")
        self._enclosures[inside] = hole

    def channels(self) -> list[Channel]:
        found = []
        for pair, triangles in self._between.items():
            spans, lengths = self._spans[triangles], self._lengths[triangles]
            if lengths.sum() < 0.2 * self._width:
                continue
            usual = float(np.median(spans))
            is_even = np.abs(spans - usual) <= 0.25 * usual + 0.005 * self._width
            length = lengths[is_even].sum()
            if length >= max(3 * usual, 0.2 * self._width, 0.7 * lengths.sum()):
                found.append(Channel(pair, usual, int(self._enclosures[triangles[is_even]].min())))
        return found

    def shared_out(self, widest: dict[int, float]) -> tuple[NDArray[np.object_], set[tuple[int, int]]]:
        """The shapes grown to the middle of the gaps that run alongside them, and the pairs that so meet.

        `widest` is the widest gap to close in each enclosure. The result needs cleaning to be a coverage.
        """
        limits = np.zeros(len(self._spans))
        for enclosure, limit in widest.items():
            limits[(self._enclosures == enclosure) | (enclosure < 0)] = limit
        is_narrow = self._spans <= limits
        filled: list[int] = []
        joined = set()
        for pair, triangles in self._between.items():
            narrow = triangles[is_narrow[triangles]]
            if len(narrow) and self._run_alongside(narrow, triangles, limits[narrow].max()):
                filled += narrow.tolist()
                joined.add(pair)
        for junction in self._junctions[is_narrow[self._junctions]].tolist():
            first, second, third = sorted(self._owners[junction].tolist())
            if not joined.isdisjoint({(first, second), (first, third), (second, third)}):
                filled.append(junction)
        return self._grown(np.array(filled, dtype=np.intp)), joined

    def _run_alongside(self, narrow: NDArray[np.intp], facing: NDArray[np.intp], limit: float) -> bool:
        """Two capes that nearly meet do not: their narrows are short, and widen at once."""
        length, usual = self._lengths[narrow].sum(), self._spans[narrow].mean()
        if length > 6 * limit:
            return True
        widening = self._lengths[facing[self._spans[facing] <= 2 * limit]].sum() - length
        is_long = length > min(2 * limit, max(0.1 * self._width, 1.5 * usual))
        return bool(is_long and widening * usual < 0.2 * length * limit)

    def _grown(self, triangles: NDArray[np.intp]) -> NDArray[np.object_]:
        """Each corner's owner takes the part of a triangle that is nearest to it."""
        corners, owners = self._corners[triangles], self._owners[triangles].ravel()
        after, before = ((corners + np.roll(corners, turn, axis=1)) / 2 for turn in (-1, 1))
        centres = np.where(self._is_junction[triangles], corners.mean(axis=1), after[:, 1:].mean(axis=1))
        kites = np.stack([corners, after, np.repeat(centres[:, None], 3, axis=1), before], axis=2)
        pieces = np.asarray(shapely.polygons(kites.view(np.float64).reshape(-1, 4, 2)))
        is_sound = shapely.is_valid(pieces)
        grown = self._shapes.copy()
        for owner, taken in _grouped(owners[is_sound], np.flatnonzero(is_sound)).items():
            share = shapely.simplify(_united(pieces[taken]), self._width * 1e-6)
            whole = polygonal(grown[owner].union(shapely.make_valid(share, method="structure")))
            grown[owner] = _without_slivers(whole, _STEP * self._width / 4)
        return grown


def _united(pieces: NDArray[np.object_]) -> BaseGeometry:
    try:
        return shapely.coverage_union_all(pieces)
    except GEOSException:
        # Rounding makes the pieces of very flat triangles overlap, which only the slow way can unite.
        return shapely.union_all(pieces)


def _without_slivers(outline: Outline, width: float) -> Outline:
    """Fill the holes between a shore and the triangles' straight sides, which would slow cleaning."""
    parts = []
    for part in shapely.get_parts(outline):
        shell, *holes = shapely.get_rings(part)
        parts.append(Polygon(shell, [hole for hole in holes if 2 * Polygon(hole).area > width * hole.length]))
    return polygonal(shapely.union_all(parts))


def _shores(shapes: NDArray[np.object_]) -> tuple[NDArray[np.object_], NDArray[np.intp]]:
    """Each stretch of outline that has no neighbour, and whose it is."""
    found = segments(shapes.tolist())
    ends, owners = found.ends[found.across < 0], found.owner[found.across < 0]
    is_first = np.r_[True, (ends[1:, :2] != ends[:-1, 2:]).any(axis=1) | (owners[1:] != owners[:-1])]
    is_point = np.column_stack([is_first, np.ones_like(is_first)]).ravel()
    stretches = np.repeat(np.cumsum(is_first) - 1, 2)[is_point]
    return np.asarray(shapely.linestrings(ends.reshape(-1, 2)[is_point], indices=stretches)), owners[is_first]


def _triangles(
    shores: NDArray[np.object_], owners: NDArray[np.intp], step: float, reach: float
) -> tuple[NDArray[np.complex128], NDArray[np.intp]]:
    """The triangles that join different owners' shores: corners and owners, any odd one last."""
    spaced = shapely.simplify(shores, step / 8, preserve_topology=False)
    is_long = shapely.length(spaced) > step
    spaced[is_long] = shapely.segmentize(spaced[is_long], step)
    coordinates, shore = shapely.get_coordinates(spaced, return_index=True)
    points, owners = coordinates.view(np.complex128).ravel(), owners[shore]
    is_near = _near_another(points, owners, reach)
    points, first = np.unique(points[is_near], return_index=True)
    owners = owners[is_near][first]
    if len(points) < 3:
        return np.empty((0, 3), np.complex128), np.empty((0, 3), np.intp)
    mesh = shapely.delaunay_triangles(shapely.linestrings(points.real, points.imag))
    corners = np.searchsorted(points, shapely.get_coordinates(mesh).view(np.complex128).reshape(-1, 4)[:, :3])
    corners = corners[np.ptp(owners[corners], axis=1) > 0]
    is_like_next = owners[corners] == np.roll(owners[corners], -1, axis=1)
    corners = np.take_along_axis(corners, (is_like_next.argmax(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    return points[corners], owners[corners]


def _near_another(
    points: NDArray[np.complex128], owners: NDArray[np.intp], reach: float
) -> NDArray[np.bool_]:
    """At least the points within `reach` of another owner's. It spares triangulating the open coast."""
    is_near = np.zeros(len(points), dtype=bool)
    for shift in (0, 0.5, 0.5j, 0.5 + 0.5j):
        scaled = points / (2 * reach) + shift
        cells, cell = np.unique(np.floor(scaled.real) * 2**26 + np.floor(scaled.imag), return_inverse=True)
        someone = np.empty(len(cells), np.intp)
        someone[cell] = owners
        is_near |= np.isin(cell, cell[someone[cell] != owners])
    return is_near


def _narrow_holes(shores: NDArray[np.object_], reach: float) -> NDArray[np.object_]:
    faces = shapely.get_parts(shapely.polygonize(shores.tolist()))
    return np.asarray(faces[2 * shapely.area(faces) <= reach * shapely.length(faces)])


def _by_pair(
    owners: NDArray[np.intp], triangles: NDArray[np.intp]
) -> dict[tuple[int, int], NDArray[np.intp]]:
    keys = owners[triangles].min(axis=1) * 2**32 + owners[triangles].max(axis=1)
    return {divmod(key, 2**32): found for key, found in _grouped(keys, triangles).items()}


def _grouped(keys: NDArray[np.intp], values: NDArray[np.intp]) -> dict[int, NDArray[np.intp]]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return dict(zip(distinct.tolist(), np.split(values[order], starts)[1:], strict=True))
