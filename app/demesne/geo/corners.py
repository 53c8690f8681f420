"""Four-way corners, which tracing turns into a scrap of border between two of the four."""

from collections import defaultdict

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.coverage import Outline, segments

_LONGEST_SHARE = 0.05
"""Of the narrower province's width. Anything longer is a border, however thick the lines."""


def with_corners_closed(outlines: list[Outline], longest: float) -> list[Outline]:
    """Each border up to `longest` that lies between two other provinces is drawn into a point."""
    pieces = segments(outlines)
    shared = pieces.across > pieces.owner
    ends = pieces.ends[shared]
    pairs, pair_of = np.unique(
        np.column_stack([pieces.owner, pieces.across])[shared], axis=0, return_inverse=True
    )
    lengths = np.bincount(pair_of.ravel(), np.hypot(*(ends[:, :2] - ends[:, 2:]).T))
    limits = np.minimum(longest, _LONGEST_SHARE * np.sqrt(shapely.area(outlines))[pairs].min(axis=1))
    neighbours = defaultdict(set)
    for one, other in pairs.tolist():
        neighbours[one].add(other)
        neighbours[other].add(one)
    closed = np.array(outlines, dtype=object)
    for index in np.flatnonzero(lengths < limits):
        one, other = pairs[index].tolist()
        around = [one, other, *(neighbours[one] & neighbours[other])]
        if len(around) >= 4:
            drawn = _drawn_together(closed[around], ends[pair_of.ravel() == index].reshape(-1, 2))
            if shapely.is_valid(drawn).all() and shapely.coverage_is_valid(drawn):
                closed[around] = drawn
    return list(closed)


def _drawn_together(outlines: NDArray[np.object_], corners: NDArray[np.float64]) -> NDArray[np.object_]:
    def moved(points: NDArray[np.float64]) -> NDArray[np.float64]:
        is_corner = np.isin(points @ (1, 1j), corners @ (1, 1j))
        return np.where(is_corner[:, None], corners.mean(axis=0), points)

    return np.asarray(shapely.remove_repeated_points(shapely.transform(outlines, moved)))
