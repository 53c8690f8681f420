"""Laying a GeoJSON file's coordinates on the map's plane, with north up."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from demesne.formats.maps.features import Feature, Line

_KM_PER_DEGREE = 111.2


def flip(features: Sequence[Feature]) -> None:
    """Make y grow southwards."""
    _move(features, lambda line: line * (1, -1) + 0.0)


def project(features: Sequence[Feature], crs: object) -> None:
    """Flip plane coordinates, or turn degrees into kilometres that are true at the middle latitude."""
    shells = [rings[0] for feature in features for rings in feature.polygons]
    if not shells:
        return
    vertices = np.concatenate(shells)
    (west, south), (east, north) = vertices.min(axis=0), vertices.max(axis=0)
    in_degrees = not crs or any(code in str(crs) for code in ("CRS84", "4326", "4269", "4258", "4283"))
    if not (in_degrees and west > -360.1 and east < 360.1 and south > -90.1 and north < 90.1):
        flip(features)
        return

    if west < -90 and east > 90:
        _move(features, _unwrapped)
        cut = _emptiest_meridian([rings[0] for feature in features for rings in feature.polygons])
        _move(features, lambda line: line + (360 * (line[..., 0].min() < cut), 0))  # noqa: RUF005
    scale = np.array([math.cos(math.radians((south + north) / 2)), -1]) * _KM_PER_DEGREE
    decimals = 6 - math.floor(math.log10(max(north - south, 1e-9)))
    _move(features, lambda line: np.round(line * scale, decimals) + 0.0)


def _move(features: Sequence[Feature], move: Callable[[Line], Line]) -> None:
    for feature in features:
        feature.polygons = [[move(ring) for ring in rings] for rings in feature.polygons]
        feature.lines = [move(line) for line in feature.lines]
        feature.points = [move(point) for point in feature.points]


def _unwrapped(ring: Line) -> Line:
    """A ring that jumps from 179 to -179 degrees, continued to 181 instead."""
    if ring.ndim == 1:
        return ring
    steps = np.diff(ring[:, 0], append=ring[0, 0])
    jumps = (np.abs(steps) > 180) & (np.abs(steps) < 359.999)
    # An edge of a full 360 degrees runs along the map's rim, and an odd count of jumps circles a pole.
    if not jumps.any() or jumps.sum() % 2:
        return ring
    return np.column_stack([np.where(ring[:, 0] < 0, ring[:, 0] + 360, ring[:, 0]), ring[:, 1]])


def _emptiest_meridian(shells: Sequence[Line]) -> float:
    """The longitude west of which shapes belong at the east end of the map."""
    spans = np.array(sorted((shell[:, 0].min(), shell[:, 0].max()) for shell in shells))
    reached = np.maximum.accumulate(spans[:, 1])
    gaps = spans[1:, 0] - reached[:-1]
    if not len(gaps) or gaps.max() <= max(spans[0, 0] + 360 - reached[-1], 0):
        return -math.inf
    return float(reached[gaps.argmax()] + gaps.max() / 2)
