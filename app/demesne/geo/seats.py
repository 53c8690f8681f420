"""The points that ways run through: the middles of provinces, and of the borders between them."""

import numpy as np
import shapely
from numpy.typing import NDArray


def middles(outlines: NDArray[np.object_]) -> NDArray[np.float64]:
    """The centre of each one's area, unless that is near its edge or outside."""
    centres, sizes = shapely.centroid(outlines), np.sqrt(shapely.area(outlines))
    points = shapely.get_coordinates(centres)
    is_clear = shapely.distance(shapely.boundary(outlines), centres) >= sizes * 0.28
    if (cramped := ~(is_clear & shapely.contains(outlines, centres))).any():
        radii = shapely.maximum_inscribed_circle(outlines[cramped], sizes[cramped] / 25)
        points[cramped] = shapely.get_coordinates(radii)[::2]
    return points


def border_middles(borders: list[NDArray[np.object_]]) -> NDArray[np.float64]:
    """Each border is given as its stretches, and is crossed half way along the longest."""
    longest = np.array([_longest(stretches) for stretches in borders], object)
    return shapely.get_coordinates(shapely.line_interpolate_point(longest, 0.5, normalized=True))


def _longest(lines: NDArray[np.object_]) -> object:
    if len(lines) > 1:
        lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))
    return lines[shapely.length(lines).argmax() if len(lines) > 1 else 0]
