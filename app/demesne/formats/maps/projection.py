"""Laying a GeoJSON file's coordinates on the map's plane, with north up, and putting them back."""

import math
import re
from collections.abc import Sequence

import numpy as np

from demesne.formats.maps import antimeridian
from demesne.formats.maps.features import Feature, Line
from demesne.model import Projection

PLANE = Projection()
"""For coordinates that only need turning so that y grows southwards."""

_KM_PER_DEGREE = 111.2
_GEOGRAPHIC = re.compile(r"CRS:?\d\d\b|\b(4\d{3}|6318|6668|7844)\b")
_MOST_DIGITS = 13


def project(features: Sequence[Feature], crs: object, notes: list[str]) -> Projection | None:
    """Flip plane coordinates, or turn degrees into kilometres that are true at the middle latitude."""
    name = _name_of(crs)
    projection = Projection(name)
    if shells := [rings[0] for feature in features for rings in feature.polygons]:
        vertices = np.concatenate(shells)
        (west, south), (east, north) = vertices.min(axis=0).tolist(), vertices.max(axis=0).tolist()
        could_be_degrees = west > -360.1 and east < 360.1 and south > -90.1 and north < 90.1
        if could_be_degrees and (not name or _GEOGRAPHIC.search(name)) and not name.startswith("PROJ"):
            narrowing = max(math.cos(math.radians((south + north) / 2)), 0.01)
            projection = Projection(
                name,
                scale=(narrowing * _KM_PER_DEGREE, _KM_PER_DEGREE),
                decimals=6 - math.floor(math.log10(max(north - south, 1e-9))),
                wrapped=west < -90 and east > 90 and antimeridian.join(features, notes),
            )
    lay_out(features, projection)
    return None if projection == PLANE else projection


def lay_out(features: Sequence[Feature], projection: Projection = PLANE) -> None:
    def move(line: Line) -> Line:
        return to_plane(line, projection)

    for feature in features:
        feature.polygons = [list(map(move, rings)) for rings in feature.polygons]
        feature.lines, feature.points = list(map(move, feature.lines)), list(map(move, feature.points))


def to_plane(positions: Line, projection: Projection) -> Line:
    points: Line = positions * projection.scale * (1, -1)
    return (points if projection.decimals is None else np.round(points, projection.decimals)) + 0.0


def from_plane(points: Line, projection: Projection) -> Line:
    """The positions with the fewest digits that lead to these points, which are the file's own."""
    positions: Line = points / projection.scale * (1, -1) + 0.0
    if projection.decimals is None:
        return positions
    wanted, shortest = np.round(points, projection.decimals), positions
    for digits in range(_MOST_DIGITS, -1, -1):
        rounded = np.round(wanted / projection.scale * (1, -1), digits) + 0.0
        shortest = np.where(to_plane(rounded, projection) == wanted, rounded, shortest)
    return shortest


def _name_of(crs: object) -> str:
    match crs:
        case {"properties": {"name": str(name)}} | str(name):
            return name
        case {"properties": {"code": int(code) | str(code)}}:
            return f"EPSG:{code}"
    return ""
