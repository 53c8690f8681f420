"""Rounding and measuring lines of points."""

import numpy as np

from demesne.geo.warp import Points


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
