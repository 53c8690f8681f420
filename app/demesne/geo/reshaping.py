"""Moving borders. Every province that shares a vertex or a stretch of border follows."""

from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.ops import substring

from demesne.geo.arcs import arcs
from demesne.geo.coverage import Outline
from demesne.geo.patch import Coverage, Patch
from demesne.model import Point, Refusal

Chain = list[Point]

_CROSSES = "That would make one border cross another."


def move_vertex(
    coverage: Coverage, vertex: Point, to: Point, between: tuple[Point, Point] | None = None
) -> Patch:
    """With `between`, the vertex is a new one on the straight piece that joins those two."""
    if between:
        return replace_chain(coverage, list(between), [between[0], to, between[1]])
    owners = coverage.near(shapely.Point(vertex))
    moved = {
        id: _map_rings(coverage[id], lambda ring: [to if p == vertex else p for p in ring]) for id in owners
    }
    return Patch(moved).checked(coverage, _CROSSES)


def delete_vertex(coverage: Coverage, vertex: Point) -> Patch:
    rings = [
        ring for id in coverage.near(shapely.Point(vertex)) for ring in _rings(coverage[id]) if vertex in ring
    ]
    beside = {ring[(ring.index(vertex) + step) % len(ring)] for ring in rings for step in (-1, 1)}
    if len(beside) != 2:
        raise Refusal("Borders meet at that corner, so it can be moved but not deleted.")
    before, after = beside
    return replace_chain(coverage, [before, vertex, after], [before, after])


def border_near(coverage: Coverage, at: Point, reach: float) -> LineString:
    """The nearest stretch of border or coast, from one meeting of borders to the next."""
    spot = shapely.Point(at)
    ids = coverage.with_neighbours(coverage.near(spot, reach))
    lines, one, other = arcs([coverage[id] for id in ids])
    if not len(lines) or (distances := shapely.distance(lines, spot)).min() > reach:
        raise Refusal("Start on a border or a coast.")
    nearest = distances.argmin()
    merged = shapely.line_merge(
        shapely.MultiLineString(list(lines[(one == one[nearest]) & (other == other[nearest])]))
    )
    found: LineString = min(shapely.get_parts(merged), key=spot.distance)
    return found


def redraw(coverage: Coverage, stroke: Sequence[Point], reach: float) -> Patch:
    """Replace the part of a border that lies between the stroke's two ends."""
    if len(stroke) < 2:
        raise Refusal("Draw from one point of a border to another.")
    middle = np.mean([stroke[0], stroke[-1]], axis=0)
    ends = shapely.Point(stroke[0]), shapely.Point(stroke[-1])
    # An end may lie on a corner that several borders share, so look a little way towards the other.
    probes = [
        np.array(end) + (middle - end) / (np.hypot(*(middle - end)) or 1) * reach
        for end in (stroke[0], stroke[-1])
    ]
    candidates = [border_near(coverage, (float(x), float(y)), reach * 3) for x, y in probes]
    line = min(candidates, key=lambda line: max(line.distance(end) for end in ends))
    if max(line.distance(end) for end in ends) > reach * 2:
        raise Refusal(
            "Start and end on the same stretch of border, without passing a corner where others meet."
        )
    old = _chain(line)
    start, end = (line.project(point) for point in ends)
    if start > end:
        start, end, stroke = end, start, stroke[::-1]
    inner = [point for point in stroke[1:-1] if min(e.distance(shapely.Point(point)) for e in ends) > reach]
    if line.is_closed and end - start > line.length / 2:
        kept = _chain(substring(line, start, end))
        return replace_chain(coverage, old, [*kept, *inner[::-1], kept[0]])
    head, tail = _chain(substring(line, 0, start)), _chain(substring(line, end, line.length))
    return replace_chain(coverage, old, [old[0], *head[1:], *inner, *tail[:-1], old[-1]])


def roughen(coverage: Coverage, line: LineString, seed: int) -> Patch:
    """Give a border small bends, as gentle as it takes to cross nothing."""
    random = np.random.default_rng(abs(seed))
    for strength in (0.22, 0.12, 0.05):
        points = np.array(line.coords)
        shortest = line.length / 40
        for _ in range(3):
            along = np.diff(points, axis=0)
            long = np.flatnonzero(np.hypot(*along.T) > min(shortest, np.hypot(*along.T).max() / 2))
            offsets = along[long, ::-1] * (1, -1) * random.uniform(-strength, strength, (len(long), 1))
            points = np.insert(points, long + 1, points[long] + along[long] / 2 + offsets, axis=0)
        try:
            return replace_chain(coverage, _chain(line), _chain(LineString(points)))
        except Refusal:
            continue
    raise Refusal("There is no room to roughen that border.")


def smooth(coverage: Coverage, line: LineString) -> Patch:
    """Drop the finest detail and cut the corners. The ends stay where they are."""
    points = np.array(line.simplify(line.length / 90).coords)
    for _ in range(2):
        cuts = np.stack(
            [points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], axis=1
        )
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return replace_chain(coverage, _chain(line), _chain(LineString(points)))


def replace_chain(coverage: Coverage, old: Chain, new: Chain) -> Patch:
    def replaced(ring: Chain) -> Chain:
        for before, after in ((old, new), (old[::-1], new[::-1])):
            if before[0] in ring:
                turned = ring[ring.index(before[0]) :] + ring[: ring.index(before[0]) + 1]
                if turned[: len(before)] == before:
                    return [*after, *turned[len(before) :]][:-1]
        return ring

    owners = coverage.near(shapely.Point(old[0]))
    return Patch({id: _map_rings(coverage[id], replaced) for id in owners}).checked(coverage, _CROSSES)


def _chain(line: shapely.Geometry) -> Chain:
    return [point for point, _ in groupby((x, y) for x, y in shapely.get_coordinates(line).tolist())]


def _rings(outline: Outline) -> list[Chain]:
    return [_chain(ring)[:-1] for ring in shapely.get_rings(shapely.get_parts(outline))]


def _map_rings(outline: Outline, change: Callable[[Chain], Chain]) -> Outline:
    polygons = []
    for part in shapely.get_parts(outline):
        shell, *holes = rings = [change(ring) for ring in _rings(part)]
        if any(len(set(ring)) < 3 for ring in rings):
            raise Refusal("A province needs at least three corners.")
        polygons.append(Polygon(shell, holes))
    return polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons)
