"""Rounding and measuring lines of points."""

import numpy as np

from demesne.geo.warp import Points
from demesne.model import Place


def rounded(points: Points, times: int = 2) -> Points:
    """With its corners cut, and its ends where they were."""
    for _ in range(times):
        cuts = np.stack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def distances_along(points: Points) -> Points:
    return np.append(0.0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))


def evenly(points: Points, count: int) -> Points:
    """That many points along the line, at equal steps."""
    along = distances_along(points)
    stops = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])


def label_arc(place: Place, unit: float) -> Points:
    """The line on the map that its letters stand on. `unit` is a province's width."""
    span, along = place.span or 2 * unit, np.linspace(-0.5, 0.5, 33)
    arc = np.cumsum(np.exp(1j * np.radians(place.turn + along * place.bend))) * span / (len(along) - 1)
    arc += complex(*place.at) - arc[len(along) // 2]
    return np.column_stack([arc.real, arc.imag])
