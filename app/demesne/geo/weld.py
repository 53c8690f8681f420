"""Turning shapes as people draw them, with gaps and overlaps, into a valid coverage."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from demesne.geo.coverage import Outline, polygonal, segments, touching_pairs
from demesne.model import Refusal

FINE_TOLERANCE = 0.001
"""For maps whose neighbours already share vertices: it mends rounding and closes no strait."""
ROUGH_TOLERANCE = 0.05
"""For maps whose shapes were drawn one by one."""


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
            shapes[present] = _welded(kept, gap)
            result.changed = True
    result.outlines = shapes.tolist()
    return result


def repaired(outline: Outline) -> Outline:
    return polygonal(shapely.make_valid(outline, method="structure", keep_collapsed=False))


def typical_width(outlines: NDArray[np.object_]) -> float:
    return float(np.sqrt(np.median(shapely.area(outlines))))


def _suitable_tolerance(shapes: NDArray[np.object_]) -> float:
    found = segments(shapes.tolist())
    ends, across = found.ends, found.across
    lengths = np.hypot(ends[:, 2] - ends[:, 0], ends[:, 3] - ends[:, 1])
    return FINE_TOLERANCE if lengths[across >= 0].sum() > 0.15 * lengths.sum() else ROUGH_TOLERANCE


def _unpile(shapes: NDArray[np.object_]) -> tuple[list[int], list[int]]:
    """Cut each shape out of any larger one that it lies on. Empty and return the copies and backdrops."""
    areas = shapely.area(shapes)
    duplicates: set[int] = set()
    lying_on = defaultdict(list)
    for under, over in piles(shapes):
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


def piles(shapes: NDArray[np.object_], deepest: int = 8) -> list[tuple[int, int]]:
    """Pairs of a shape and another whose middle lies in it."""
    return _pairs(shapes, shapely.point_on_surface(shapes), "contains", deepest)


def _pairs(
    shapes: NDArray[np.object_],
    others: NDArray[np.object_],
    relation: Literal["contains", "intersects"],
    most: int,
) -> list[tuple[int, int]]:
    """Refuses early if shapes average over `most` partners, because welding those would take hours."""
    tree = shapely.STRtree(others)
    pairs: list[tuple[int, int]] = []
    for start in range(0, len(shapes), 64):
        found = tree.query(shapes[start : start + 64], predicate=relation).T.tolist()
        pairs += [(start + one, other) for one, other in found if start + one != other]
        if len(pairs) > most * len(shapes) + 1000:
            raise Refusal("Its shapes are piled on each other, where provinces lie side by side.")
    return pairs


def _welded(shapes: NDArray[np.object_], gap: float) -> NDArray[np.object_]:
    _pairs(shapes, shapes, "intersects", most=16)
    welded = _cleaned(shapes, gap, snap=gap / 4)
    if gap and len(facing := _facing_across_cracks(welded, gap)):
        welded[facing] = _grown_into_cracks(welded, facing, gap)
        welded = _cleaned(welded, gap, snap=gap / 100)
    welded = _with_corners_pinched(welded, gap, spared=touching_pairs(shapes.tolist()))
    if not shapely.coverage_is_valid(welded):
        welded = _cleaned(welded, 0, snap=0)
    # Snapping can shrink an islet to nothing.
    for index in np.flatnonzero(shapely.is_empty(welded)):
        if not shapely.intersects(shapes[index], welded).any():
            welded[index] = shapes[index]
    return welded


def _cleaned(shapes: NDArray[np.object_], gap: float, snap: float) -> NDArray[np.object_]:
    cleaned = shapely.coverage_clean(shapes, gap_width=gap, snapping_distance=snap or -1)
    return np.array([polygonal(shape) for shape in cleaned], dtype=object)


def _facing_across_cracks(shapes: NDArray[np.object_], gap: float) -> NDArray[np.intp]:
    """The shapes that run alongside one they do not touch. Cleaning fills only gaps that are enclosed."""
    found = segments(shapes.tolist())
    is_shore = found.across < 0
    shores, owner = (
        np.asarray(shapely.linestrings(found.ends[is_shore].reshape(-1, 2, 2))),
        found.owner[is_shore],
    )
    middles, lengths = shapely.centroid(shores), shapely.length(shores)
    shore, other = shapely.STRtree(shores).query(middles, predicate="dwithin", distance=gap)
    alongside: dict[tuple[int, int], float] = defaultdict(float)
    for index, neighbour in set(zip(shore.tolist(), owner[other].tolist(), strict=True)):
        if (one := int(owner[index])) != neighbour:
            alongside[min(one, neighbour), max(one, neighbour)] += lengths[index]
    touching = touching_pairs(shapes.tolist())
    apart = [pair for pair, length in alongside.items() if length > 4 * gap and pair not in touching]
    return np.unique(np.array(apart, dtype=np.intp))


def _grown_into_cracks(shapes: NDArray[np.object_], facing: NDArray[np.intp], gap: float) -> list[Outline]:
    reach = shapely.buffer(shapes[facing], 0.51 * gap, join_style="mitre", mitre_limit=2)
    near, tree = shapely.STRtree(reach), shapely.STRtree(shapes)
    grown = []
    for shape, widened in zip(shapes[facing], reach, strict=True):
        closed = shapely.union_all(reach[near.query(widened)]).buffer(-0.51 * gap, join_style="mitre")
        cracks = widened.intersection(closed).difference(shapely.union_all(shapes[tree.query(widened)]))
        grown.append(polygonal(shape.union(polygonal(cracks))))
    return grown


def _with_corners_pinched(
    shapes: NDArray[np.object_], gap: float, spared: set[tuple[int, int]]
) -> NDArray[np.object_]:
    """Shrink to a point each scrap of border that welding made between shapes that meet at a corner."""
    found = segments(shapes.tolist())
    shared = found.across > found.owner
    pieces = found.ends[shared].view(np.complex128)
    keys = found.owner[shared] * len(shapes) + found.across[shared]
    pairs, pair_of_piece = np.unique(keys, return_inverse=True)
    lengths = np.bincount(pair_of_piece, weights=np.abs(pieces[:, 0] - pieces[:, 1]))
    perimeters = shapely.length(shapes)
    moved: dict[complex, complex] = {}
    for index in np.flatnonzero(lengths < 1.5 * gap):
        one, other = divmod(int(pairs[index]), len(shapes))
        vertices = pieces[pair_of_piece == index].ravel()
        is_scrap = lengths[index] < 0.05 * min(perimeters[one], perimeters[other])
        if is_scrap and (one, other) not in spared and np.abs(vertices - vertices.mean()).max() < gap:
            moved |= dict.fromkeys(vertices.tolist(), complex(vertices.mean()))
    if not moved:
        return shapes

    def pinch(points: NDArray[np.float64]) -> NDArray[np.float64]:
        vertices = points.copy().view(np.complex128)
        hit = np.isin(vertices, list(moved))
        vertices[hit] = [moved[vertex] for vertex in vertices[hit].tolist()]
        return vertices.view(np.float64)

    return np.array([repaired(shape) for shape in shapely.transform(shapes, pinch)], dtype=object)
