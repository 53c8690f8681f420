"""Where things are on the map: outlines, borders and anchors, kept in step with the world's shapes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.arcs import arcs
from demesne.geo.curves import evenly, rounded
from demesne.geo.seats import border_middles, middles
from demesne.model import Point, Province, World
from demesne.render.sight import Bounds

T = TypeVar("T")
Indexes = NDArray[np.intp]

_EMPTY_MAP: Bounds = (0, 0, 1200, 800)
_ALL = slice(None)
_ALONG = np.linspace(0, 1, 9)[1:, None]


class Layer:
    """Geometries, with what a painter has prepared from each at each level of detail."""

    def __init__(self, geometries: NDArray[np.object_]) -> None:
        self.geometries = geometries
        self.bounds = shapely.bounds(geometries).reshape(-1, 4)
        self.prepared: dict[int, NDArray[np.object_]] = {}

    def within(self, bounds: Bounds, among: Indexes | slice = _ALL) -> NDArray[np.bool_]:
        left, top, right, bottom = self.bounds[among].T
        return np.asarray(
            (right >= bounds[0]) & (bottom >= bounds[1]) & (left <= bounds[2]) & (top <= bounds[3])
        )

    def revised(self, kept: NDArray[np.bool_], added: NDArray[np.object_]) -> "Layer":
        layer = Layer(np.concatenate([self.geometries[kept], added]))
        blank = np.full(len(added), None)
        layer.prepared = {
            detail: np.concatenate([rows[kept], blank]) for detail, rows in self.prepared.items()
        }
        return layer


class Layout:
    """`ids` runs beside `areas`; `one` and `other` (0 for the map's edge) run beside `borders`.

    `follow` replaces what changes, so a shallow copy can be read on another thread.
    """

    def __init__(self, world: World) -> None:
        self.provinces: dict[int, Province] = {}
        self.kept: dict[str, tuple[object, Any]] = {}
        """What the layers have worked out, each with what it was made from."""
        self._outlines: dict[int, object] = {}
        self.areas = self.borders = Layer(np.empty(0, dtype=object))
        self.ids = self.one = self.other = np.empty(0, dtype=np.intp)
        self.sizes = np.empty(0)
        """The side of a square with each province's area."""
        self._revision = self._provinces_revision = self._borders_revision = -1
        self._windings: dict[tuple[int, int], tuple[Point, ...]] = {}
        self._middles: dict[int, Point] = {}
        self._crossings: dict[tuple[int, int], Point | None] = {}
        self.follow(world)

    def follow(self, world: World) -> None:
        """Catch up with the world. Only the provinces that changed are worked on."""
        if world.provinces.revision != self._provinces_revision:
            self._provinces_revision = world.provinces.revision
            self.provinces = {province.id: province for province in world.provinces}
        if world.borders.revision != self._borders_revision:
            self._borders_revision = world.borders.revision
            self._windings = {(one.low, one.high): one.way for one in world.borders if one.way}
        if world.shapes.revision == self._revision:
            return
        self._revision, before = world.shapes.revision, self._outlines
        fresh = [shape for shape in world.shapes if before.get(shape.id) is not shape.outline]
        stale = [*(shape.id for shape in fresh), *(id for id in before if id not in world.shapes)]
        # A neighbour's coast changes when a province beside it comes or goes.
        beside = np.r_[self.one[np.isin(self.other, stale)], self.other[np.isin(self.one, stale)]]
        redrawn = {*stale, *beside.tolist(), *(other for shape in fresh for other in shape.touching)} - {0}
        self._redraw_borders(world, redrawn)

        kept = ~np.isin(self.ids, stale)
        self.areas = self.areas.revised(kept, np.array([shape.outline for shape in fresh], dtype=object))
        self.ids = np.concatenate([self.ids[kept], np.array([shape.id for shape in fresh], dtype=np.intp)])
        self.sizes = np.sqrt(shapely.area(self.areas.geometries))
        self._outlines = dict(zip(self.ids.tolist(), self.areas.geometries, strict=True))
        self._crossings, self._middles = {}, dict(self._middles)
        for id in stale:
            self._middles.pop(id, None)
        for name in ("tree", "typical_size", "_pairs"):
            vars(self).pop(name, None)

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.areas.geometries)

    @cached_property
    def typical_size(self) -> float:
        return float(np.sort(self.sizes)[len(self.ids) // 2]) if len(self.ids) else 100.0

    @cached_property
    def _pairs(self) -> tuple[Indexes, Indexes]:
        """A key for the two sides of each border, sorted, and where each is in `borders`."""
        keys = np.minimum(self.one, self.other) << 32 | np.maximum(self.one, self.other)
        order = np.argsort(keys, kind="stable")
        return keys[order], order

    def extent(self, provinces: Sequence[int] | None = None) -> Bounds:
        bounds = self.areas.bounds if provinces is None else self.areas.bounds[np.isin(self.ids, provinces)]
        if not len(bounds):
            return _EMPTY_MAP
        (left, top), (right, bottom) = bounds[:, :2].min(0), bounds[:, 2:].max(0)
        return float(left), float(top), float(right), float(bottom)

    def province_at(self, point: Point) -> int | None:
        hits = self.tree.query(shapely.Point(point), predicate="intersects")
        return int(self.ids[hits[0]]) if len(hits) else None

    def border_near(self, point: Point, reach: float) -> tuple[int, int] | None:
        """The provinces on both sides of the nearest border within reach; 0 stands for the map's edge."""
        x, y = point
        near = np.flatnonzero(self.borders.within((x - reach, y - reach, x + reach, y + reach)))
        distances = shapely.distance(self.borders.geometries[near], shapely.Point(point))
        if not len(near) or distances.min() > reach:
            return None
        return int(self.one[near[distances.argmin()]]), int(self.other[near[distances.argmin()]])

    def between(self, one: int, other: int) -> Indexes:
        """Where in `borders` the stretches between two provinces are."""
        keys, order = self._pairs
        key = min(one, other) << 32 | max(one, other)
        return order[keys.searchsorted(key) : keys.searchsorted(key, "right")]

    def anchor(self, province: int) -> Point:
        """Where the province's name, markers and roads meet."""
        if province not in self._middles:
            self._find_middles([province])
        return self.provinces[province].label or self._middles[province]

    def crossing(self, one: int, other: int) -> Point | None:
        """The middle of the border between two provinces, if they touch."""
        if (one, other) not in self._crossings:
            self._find_crossings([(one, other)])
        return self._crossings[one, other]

    def anchors(self, provinces: Sequence[int]) -> list[Point]:
        """New ones are found all at once."""
        if unknown := [id for id in provinces if id not in self._middles]:
            self._find_middles(unknown)
        return [self.anchor(id) for id in provinces]

    def steps(self, pairs: Sequence[tuple[int, int]]) -> NDArray[np.float64]:
        """For each pair, the points of a way from seat to seat, by their road or through their border."""
        if uncrossed := [pair for pair in pairs if pair not in self._crossings]:
            self._find_crossings(uncrossed)
        ends = np.array(self.anchors([id for pair in pairs for id in pair])).reshape(-1, 2, 1, 2)
        start, end = ends[:, 0], ends[:, 1]
        straight = (start + end)[:, 0] / 2
        middle = np.array([self._crossings[pair] or way for pair, way in zip(pairs, straight, strict=True)])
        middle, lead = middle.reshape(-1, 1, 2), (end - start) / 5
        halves = [
            (1 - _ALONG) ** 2 * first + 2 * (1 - _ALONG) * _ALONG * control + _ALONG**2 * last
            for first, control, last in ((start, middle - lead, middle), (middle, middle + lead, end))
        ]
        steps = np.concatenate([start, *halves], axis=1)
        for step, (one, other) in zip(steps, pairs, strict=True) if self._windings else ():
            if way := self._windings.get((one, other)) or self._windings.get((other, one), ())[::-1]:
                step[:] = evenly(rounded(np.array([step[0], *way, step[-1]])), len(step))
        return steps

    def way(self, provinces: Sequence[int]) -> shapely.LineString:
        return shapely.LineString(self.steps(list(pairwise(provinces))).reshape(-1, 2))

    def keep(self, name: str, sources: object, compute: Callable[[], T]) -> T:
        """`compute()`, kept for as long as its sources stay equal."""
        if (kept := self.kept.get(name)) is None or kept[0] != sources:
            kept = self.kept[name] = sources, compute()
        return cast(T, kept[1])

    def _find_middles(self, provinces: list[int]) -> None:
        outlines = np.array([self._outlines[id] for id in provinces], dtype=object)
        self._middles |= zip(provinces, map(tuple, middles(outlines).tolist()), strict=True)

    def _find_crossings(self, steps: list[tuple[int, int]]) -> None:
        self._crossings |= dict.fromkeys(steps)
        lines = {step: self.borders.geometries[at] for step in steps if len(at := self.between(*step))}
        self._crossings |= zip(lines, map(tuple, border_middles([*lines.values()]).tolist()), strict=True)

    def _redraw_borders(self, world: World, provinces: set[int]) -> None:
        shapes = world.shapes
        present = {id for id in provinces if id in shapes}
        ids = sorted(present.union(*(shapes[id].touching for id in present)))
        lines, one, other = arcs([shapes[id].outline for id in ids])
        one, other = np.array([*ids, 0])[[one, other]]
        touched = np.fromiter(provinces, np.intp)
        added = np.isin(one, touched) | np.isin(other, touched)
        kept = ~(np.isin(self.one, touched) | np.isin(self.other, touched))
        self.borders = self.borders.revised(kept, lines[added])
        self.one, self.other = np.r_[self.one[kept], one[added]], np.r_[self.other[kept], other[added]]
