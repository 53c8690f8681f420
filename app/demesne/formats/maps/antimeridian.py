"""Keeping a map in one piece across 180 degrees, and cutting it there again for a GIS."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon

from demesne.formats.maps.features import Feature, Line
from demesne.geo.coverage import Outline, polygonal

_TURN = np.array([360.0, 0.0])


def join(features: Sequence[Feature], notes: list[str]) -> bool:
    """Continue longitudes past 180 degrees where that keeps the map together. Whether any were moved."""
    polygons = [rings for feature in features for rings in feature.polygons]
    leaping = [rings for rings in polygons if _leaps(rings[0]).any()]
    others = [Polygon(rings[0]) for rings in polygons if not _leaps(rings[0]).any()]
    if moved := any(_takes_short_way(rings[0], others) for rings in leaping):
        for rings in leaping:
            rings[:] = map(_continued, rings)
        notes.append("Took edges that span over half the world to cross 180 degrees instead.")
    return move_east(features, _emptiest_meridian([rings[0] for rings in polygons])) or moved


def move_east(features: Sequence[Feature], west: float) -> bool:
    """Move what begins west of a longitude to the map's east end. Whether anything did."""
    moved = False
    for feature in features:
        for rings in feature.polygons:
            if rings[0][:, 0].min() < west:
                rings[:], moved = [ring + _TURN for ring in rings], True
        feature.lines = [line + _TURN * (line[:, :1] < west) for line in feature.lines]
        feature.points = [point + _TURN * (point[0] < west) for point in feature.points]
    return moved


def cut(outline: Outline) -> Outline:
    """The outline with whatever lies past 180 degrees in western longitudes."""
    if outline.is_empty or outline.bounds[2] <= 180:
        return outline
    near, far = [], [outline]
    if outline.bounds[0] < 180:
        near, far = ([polygonal(outline & shapely.box(x, -180, x + 720, 180))] for x in (-540, 180))
    moved = shapely.transform(far, lambda positions: np.round(positions - _TURN, 12))
    parts = shapely.get_parts([*near, *moved])
    return parts[0] if len(parts) == 1 and isinstance(outline, Polygon) else MultiPolygon(list(parts))


def cut_line(line: LineString) -> list[LineString]:
    """Its pieces, with those past 180 degrees in western longitudes."""
    if line.bounds[2] <= 180:
        return [line]
    near, far = (shapely.clip_by_rect(line, x, -180, x + 720, 180) for x in (-540, 180))
    return list(shapely.get_parts([near, shapely.transform(far, lambda positions: positions - _TURN)]))


def uncut(outline: Outline) -> Outline:
    """An outline whose halves lie side by side again, without the line between them."""
    parts = shapely.get_parts(outline)
    is_cut = len(parts) > 1 and not outline.is_valid and shapely.is_valid(parts).all()
    return polygonal(shapely.union_all(parts)) if is_cut else outline


def _leaps(ring: Line) -> NDArray[np.bool_]:
    """Which edges span more than half the world."""
    steps = np.abs(np.diff(ring[:, 0], append=ring[0, 0]))
    leaps = (steps > 180) & (steps < 359.999)
    # An edge of a full 360 degrees runs along the map's rim, and an odd count of leaps circles a pole.
    return np.asarray(leaps & (leaps.sum() % 2 == 0))


def _takes_short_way(ring: Line, others: list[Polygon]) -> bool:
    """By RFC 7946 an edge from 170 to -170 passes through 0. Some files mean otherwise, and it shows."""
    if not Polygon(ring).is_valid and Polygon(_continued(ring)).is_valid:
        return True
    ends = np.stack([ring, np.roll(ring, -1, axis=0)], axis=1)[_leaps(ring)]
    if not others or np.abs(ends[..., 0]).min() < 135:
        return False
    in_the_pacific = not shapely.intersects(others, shapely.box(-90, -90, 90, 90)).any()
    # A border that it shares may stray a little into its neighbour.
    cuts_through = any(
        polygon.buffer(-0.1).intersects(edge)
        for edge in map(LineString, ends)
        for polygon in np.array(others)[shapely.intersects(others, edge)]
    )
    return in_the_pacific or cuts_through


def _continued(ring: Line) -> Line:
    continued: Line = ring + _TURN * (ring[:, :1] < 0)
    return continued


def _emptiest_meridian(shells: Sequence[Line]) -> float:
    """The longitude west of which shapes belong at the east end of the map."""
    spans = np.array(sorted((shell[:, 0].min(), shell[:, 0].max()) for shell in shells))
    reached = np.maximum.accumulate(spans[:, 1])
    gaps = spans[1:, 0] - reached[:-1]
    if not len(gaps) or gaps.max() <= max(spans[0, 0] + 360 - reached[-1], 0):
        return -math.inf
    return float(reached[gaps.argmax()] + gaps.max() / 2)
