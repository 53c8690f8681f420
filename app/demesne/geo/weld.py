"""Turning shapes as people draw them, with gaps and overlaps, into a valid coverage."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from demesne.geo.coverage import Outline, polygonal, segments
from demesne.model import Refusal

FINE_TOLERANCE = 0.001
"""For maps whose neighbours already share vertices: it mends rounding and closes no strait."""
ROUGH_TOLERANCE = 0.05
"""For maps whose shapes were drawn one by one."""

_DEEPEST_PILE = 8


@dataclass
class Welded:
    outlines: list[Outline]
    """In the order given. One that was left out is empty."""
    tolerance: float = 0.0
    changed: bool = False
    repaired: list[int] = field(default_factory=list)
    duplicates: list[int] = field(default_factory=list)
    backdrops: list[int] = field(default_factory=list)


def weld(outlines: Sequence[Outline], tolerance: float | None = None) -> Welded:
    """Repair the outlines and make neighbours share their borders. A sound map comes back as it is.

    `tolerance` is the widest gap to close, as a share of a typical outline's width.
    """
    shapes = np.array(outlines, dtype=object)
    result = Welded(list(outlines))
    result.repaired = np.flatnonzero(~shapely.is_valid(shapes)).tolist()
    for index in result.repaired:
        shapes[index] = repaired(shapes[index])
    result.duplicates, result.backdrops = _unpile(shapes)

    present = ~shapely.is_empty(shapes)
    if present.any():
        kept = shapes[present]
        result.tolerance = _suitable_tolerance(kept) if tolerance is None else tolerance
        gap = result.tolerance * typical_width(kept)
        if not shapely.coverage_is_valid(kept, gap_width=gap):
            shapes[present] = _cleaned(kept, gap)
            result.changed = True
    result.outlines = shapes.tolist()
    return result


def repaired(outline: Outline) -> Outline:
    return polygonal(shapely.make_valid(outline, method="structure", keep_collapsed=False))


def typical_width(outlines: NDArray[np.object_]) -> float:
    return float(np.sqrt(np.median(shapely.area(outlines))))


def _suitable_tolerance(shapes: NDArray[np.object_]) -> float:
    ends, _, across = segments(shapes.tolist())
    lengths = np.hypot(ends[:, 2] - ends[:, 0], ends[:, 3] - ends[:, 1])
    return FINE_TOLERANCE if lengths[across >= 0].sum() > 0.15 * lengths.sum() else ROUGH_TOLERANCE


def _unpile(shapes: NDArray[np.object_]) -> tuple[list[int], list[int]]:
    """Cut each shape out of any larger one that it lies on. Empty and return the copies and backdrops."""
    areas = shapely.area(shapes)
    duplicates: set[int] = set()
    lying_on = defaultdict(list)
    for under, over in _piles(shapes):
        if (areas[under], over) < (areas[over], under) or under in duplicates or over in duplicates:
            continue
        shared = shapes[under].intersection(shapes[over]).area
        if shared > 0.9 * areas[under]:
            duplicates.add(max(under, over))
        elif shared > 0.5 * areas[over]:
            lying_on[under].append(over)

    backdrops = []
    uncut = shapes.copy()
    for under, overs in lying_on.items():
        shapes[under] = polygonal(uncut[under].difference(shapely.union_all(uncut[overs])))
        if len(overs) > 1 and shapes[under].area < 0.1 * areas[under] and under not in duplicates:
            backdrops.append(under)
    shapes[[*duplicates, *backdrops]] = Polygon()
    return sorted(duplicates), backdrops


def _piles(shapes: NDArray[np.object_]) -> list[tuple[int, int]]:
    """Pairs of a shape and another whose middle lies in it."""
    middles = shapely.STRtree(shapely.point_on_surface(shapes))
    pairs: list[tuple[int, int]] = []
    for start in range(0, len(shapes), 64):
        found = middles.query(shapes[start : start + 64], predicate="contains").T.tolist()
        pairs += [(start + under, over) for under, over in found if start + under != over]
        if len(pairs) > _DEEPEST_PILE * len(shapes) + 1000:
            raise Refusal("Its shapes are piled on each other, where provinces lie side by side.")
    return pairs


def _cleaned(shapes: NDArray[np.object_], gap: float) -> NDArray[np.object_]:
    cleaned = shapely.coverage_clean(shapes, gap_width=gap, snapping_distance=gap / 4 if gap else -1)
    return np.array([polygonal(shape) for shape in cleaned], dtype=object)
