"""Rivers and roads drawn as lines, turned into what lies on the borders between provinces."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from demesne.geo.arcs import arcs
from demesne.geo.atlas import Atlas, Crossing
from demesne.geo.coverage import Outline, typical_width
from demesne.geo.seats import border_middles, middles
from demesne.model import Course, Point

Pair = tuple[int, int]
"""Two provinces, the lower first."""

_GRAZE = 0.2
"""A road that is in a province for less than this share of a province's width only cuts its corner."""
_OUTSKIRTS = 0.25
"""This near to a seat, a road turns towards it."""
_ASIDE = np.array([1.1e-4, 0.7e-4])
"""A river that runs right through a seat must leave it on one bank."""


class Road(NamedTuple):
    points: Sequence[Point]
    name: str = ""


class Country:
    """Provinces of land, and the ways from each seat across a border to the next."""

    def __init__(self, outlines: Mapping[int, Outline], seats: Mapping[int, Point | None]) -> None:
        self._ids, shapes = list(outlines), np.array(list(outlines.values()), dtype=object)
        self.width, self._areas = typical_width(shapes), shapely.STRtree(shapes)
        self._seats = {
            id: np.add(seats.get(id) or middle, _ASIDE * self.width)
            for id, middle in zip(self._ids, middles(shapes), strict=True)
        }
        stretches = defaultdict(list)
        for line, one, other in zip(*arcs(list(shapes)), strict=True):
            if other >= 0:
                stretches[_pair(self._ids[one], self._ids[other])].append(line)
        found = border_middles([np.array(lines, object) for lines in stretches.values()])
        self._gates = dict(zip(stretches, found, strict=True))
        self.pairs = list(stretches)
        ways = [
            LineString([self._seats[low], gate + _ASIDE * self.width, self._seats[high]])
            for (low, high), gate in self._gates.items()
        ]
        self._ways = shapely.STRtree(ways)

    def parted_by(self, river: Sequence[Point]) -> list[Pair]:
        """The neighbours whose seats lie on different banks."""
        met = np.sort(self._ways.query(line := LineString(river), predicate="intersects"))
        crossings = shapely.get_num_geometries(shapely.intersection(self._ways.geometries[met], line))
        return [self.pairs[index] for index in met[crossings % 2 == 1]]

    def joined_by(
        self, road: Sequence[Point], linked: Collection[Pair] = ()
    ) -> dict[Pair, tuple[Point, ...]]:
        """The borders and links that it crosses, each with its way from the lower's seat to the higher's."""
        line = LineString(road)
        count = min(int(40 * line.length / self.width), 40_000) + 2
        stops = shapely.line_interpolate_point(line, np.linspace(0, 1, count), normalized=True)
        points, legs = shapely.get_coordinates(stops), {}
        for (one, here), (other, there) in pairwise(self._visits(stops, line.length / count)):
            if (pair := _pair(one, other)) in self._gates or pair in linked:
                ends = [
                    at[self._distances(points[at], id).argmin()] for id, at in ((one, here), (other, there))
                ]
                way = self._winding(points[ends[0] : ends[1] + 1], one, other)
                legs[pair] = way if one < other else way[::-1]
        return legs

    def _visits(self, stops: NDArray[np.object_], step: float) -> list[tuple[int, list[int]]]:
        """Each province on the way, with the indexes of the stops in it."""
        inside = dict(self._areas.query(stops, predicate="within").T.tolist())
        runs = [(self._ids[area], list(run)) for area, run in groupby(sorted(inside), inside.__getitem__)]
        visits = runs[:1]
        for (id, run), following in zip(runs[1:], [*runs[2:], None], strict=False):
            last = visits[-1][0]
            has_shortcut = following and (following[0] == last or _pair(last, following[0]) in self._gates)
            if id == last:
                visits[-1][1].extend(run)
            elif not (has_shortcut and len(run) * step < _GRAZE * self.width):
                visits.append((id, run))
        return visits

    def _winding(self, points: NDArray[np.float64], one: int, other: int) -> tuple[Point, ...]:
        apart = np.minimum(self._distances(points, one), self._distances(points, other))
        if len(points := points[apart > _OUTSKIRTS * self.width]) < 2:
            return ()
        corners = LineString(points).simplify(self.width / 60).coords
        return tuple((x, y) for x, y, *_ in corners) if len(corners) > 2 else ()

    def _distances(self, points: NDArray[np.float64], province: int) -> NDArray[np.float64]:
        return np.asarray(np.linalg.norm(points - self._seats[province], axis=1))


def lay_courses(
    atlas: Atlas, rivers: Sequence[Course], roads: Iterable[Road], paved: Iterable[Pair] = ()
) -> None:
    """Add them, with the borders that they lie on. `paved` gives further regions with a road between them.

    The regions must be welded already. A road bridges any river that it meets.
    """
    land = {index: region for index, region in enumerate(atlas.regions) if not region.sea}
    if not land or not (rivers or roads or paved):
        return
    country = Country(
        {at: one.outline for at, one in land.items()}, {at: one.label for at, one in land.items()}
    )
    crossings = {_pair(crossing.one, crossing.other): crossing for crossing in atlas.crossings}

    def crossing_at(pair: Pair) -> Crossing:
        return crossings.setdefault(pair, Crossing(*pair))

    for river in sorted(rivers, key=lambda river: river.size == "large"):
        for crossing in map(crossing_at, country.parted_by(river.points)):
            crossing.river, crossing.course = river.size, len(atlas.rivers)
        atlas.rivers.append(river)
    for pair in {_pair(*pair) for pair in paved}.intersection(country.pairs):
        crossing_at(pair).road = True
    for road in roads:
        for pair, way in country.joined_by(road.points).items():
            crossing = crossing_at(pair)
            crossing.road, crossing.road_name = True, road.name or crossing.road_name
            crossing.way = way if crossing.one == pair[0] else way[::-1]
    for crossing in crossings.values():
        crossing.bridge |= crossing.road and bool(crossing.river)
    atlas.crossings = [crossings[pair] for pair in sorted(crossings)]


def _pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)
