"""Turning shapes as people draw them, with gaps and overlaps, into a valid coverage."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from demesne.geo.coverage import Outline, polygonal, segments, touching_pairs, typical_width
from demesne.geo.gaps import WIDEST_BORDER, Channel, Gaps
from demesne.geo.piles import cut_out, find_backdrops, find_piles, related_pairs

FINE_TOLERANCE = 0.001
"""For maps whose neighbours already share vertices: it mends rounding and closes no strait."""
ROUGH_TOLERANCE = 0.05
"""For maps whose shapes were drawn one by one."""
_MARGIN = 1.5
"""How much wider than usual a border may be in places."""


@dataclass
class Welded:
    outlines: list[Outline]
    """In the order given. One that was left out is empty."""
    tolerance: float = 0.0
    changed: bool = False
    repaired: list[int] = field(default_factory=list)
    duplicates: list[int] = field(default_factory=list)
    backdrops: list[int] = field(default_factory=list)
    gaps_left: dict[tuple[int, int], float] = field(default_factory=dict)
    """The pairs that still run side by side without touching, and the tolerance that would join them."""


def weld(outlines: Sequence[Outline], tolerance: float | None = None, drawn: bool = False) -> Welded:
    """Repair the outlines and make neighbours share their borders. A sound map comes back as it is.

    `tolerance` is the widest gap to close, as a share of a typical outline's width. Without one, thick
    borders are closed too, unless the map looks surveyed: not `drawn`, and sharing vertices.
    """
    shapes = np.array(outlines, dtype=object)
    result = Welded(list(outlines))
    result.repaired = np.flatnonzero(~shapely.is_valid(shapes)).tolist()
    for index in result.repaired:
        shapes[index] = repaired(shapes[index])
    result.duplicates, lying_on = find_piles(shapes)
    shapes[result.duplicates] = Polygon()
    result.backdrops = find_backdrops(shapes, lying_on)
    shapes[result.backdrops] = Polygon()

    present = np.flatnonzero(~shapely.is_empty(shapes))
    if len(present):
        width = typical_width(shapes[present])
        result.tolerance = _suitable_tolerance(shapes[present]) if tolerance is None else tolerance
        seek_borders = tolerance is None and (drawn or result.tolerance == ROUGH_TOLERANCE)
        welder = _Welder(width, result.tolerance * width, seek_borders, drawn)
        # Land on a sea is welded first, or the sea would fill every crack between provinces.
        seas = [under for under, overs in lying_on.items() if overs[1:] and under not in result.backdrops]
        afloat = sorted({over for sea in seas for over in lying_on[sea]} - {*seas, *result.backdrops})
        if afloat[1:] and welder.gap:
            shapes[afloat] = welder.welded(shapes[afloat], on_water=True)
            result.gaps_left = welder.gaps_left(afloat)
        cut_out(shapes, lying_on)
        present = np.flatnonzero(~shapely.is_empty(shapes))
        shapes[present] = welder.welded(shapes[present])
        result.changed = welder.changed
        result.gaps_left |= welder.gaps_left(present.tolist())
    result.outlines = shapes.tolist()
    return result


def repaired(outline: Outline) -> Outline:
    return polygonal(shapely.make_valid(outline, method="structure", keep_collapsed=False))


def _suitable_tolerance(shapes: NDArray[np.object_]) -> float:
    found = segments(shapes.tolist())
    ends, across = found.ends, found.across
    lengths = np.hypot(ends[:, 2] - ends[:, 0], ends[:, 3] - ends[:, 1])
    return FINE_TOLERANCE if lengths[across >= 0].sum() > 0.15 * lengths.sum() else ROUGH_TOLERANCE


@dataclass
class _Welder:
    width: float
    """A typical shape's."""
    gap: float
    seek_borders: bool
    drawn: bool
    changed: bool = False
    channels_left: list[Channel] = field(default_factory=list)

    def welded(self, shapes: NDArray[np.object_], on_water: bool = False) -> NDArray[np.object_]:
        welded = shapes
        touching = touching_pairs(shapes.tolist())
        if not shapely.coverage_is_valid(shapes, gap_width=self.gap):
            related_pairs(shapes, shapes, "intersects", most=16)
            welded = _cleaned(shapes, 0, snap=min(self.gap, ROUGH_TOLERANCE * self.width) / 4)
            welded = self._closed(Gaps(welded, self.width, self.gap), {-1: self.gap}, touching)
        if self.gap:
            gaps = Gaps(welded, self.width)
            self.channels_left = gaps.channels()
            if self.seek_borders and (widest := self._thick_borders(shapes, welded, on_water)):
                welded = self._closed(gaps, widest, touching_pairs(welded.tolist()))
            touching = touching_pairs(welded.tolist())
            self.channels_left = [each for each in self.channels_left if each.pair not in touching]
        return _with_specks_restored(welded, shapes)

    def gaps_left(self, indexes: list[int]) -> dict[tuple[int, int], float]:
        """Those of the last welding that look like borders. Any map may have a few even straits."""
        are_many = len(self.channels_left) > max(2, len(indexes) / 10)
        return {
            (indexes[each.pair[0]], indexes[each.pair[1]]): _MARGIN * each.width / self.width
            for each in self.channels_left
            if are_many or each.enclosure >= 0 or each.width < ROUGH_TOLERANCE * self.width
        }

    def _thick_borders(
        self, given: NDArray[np.object_], welded: NDArray[np.object_], on_water: bool
    ) -> dict[int, float]:
        """The widest gap to close in each enclosure that holds a border, the outside first."""
        touching = touching_pairs(welded.tolist())
        apart = [
            channel
            for channel in self.channels_left
            if channel.width <= WIDEST_BORDER * self.width and channel.pair not in touching
        ]
        # A channel that is open to the outside is a strait, unless this drawing's borders are gaps.
        mostly_alone = len({index for pair in touching for index in pair}) < len(given) / 2
        is_gapped = len(apart) >= 3 and (mostly_alone or (not on_water and _stand_apart(given)))
        widest_open = self.width * (WIDEST_BORDER if is_gapped else ROUGH_TOLERANCE) if self.drawn else 0
        widest: dict[int, float] = {}
        for channel in sorted(apart, key=lambda channel: (channel.enclosure, channel.width)):
            if channel.enclosure >= 0 or channel.width <= widest_open:
                widest[channel.enclosure] = max(_MARGIN * channel.width, widest.get(-1, self.gap))
        return widest

    def _closed(
        self, gaps: Gaps, widest: dict[int, float], touching: set[tuple[int, int]]
    ) -> NDArray[np.object_]:
        self.changed = True
        gap = max(widest.values())
        grown, joined = gaps.shared_out(widest)
        welded = _with_corners_pinched(_cleaned(grown, gap, snap=gap / 100), gap, spared=touching | joined)
        return welded if shapely.coverage_is_valid(welded) else _cleaned(welded, 0, snap=0)


def _with_specks_restored(welded: NDArray[np.object_], given: NDArray[np.object_]) -> NDArray[np.object_]:
    """Snapping can shrink an islet or a city state to nothing."""
    lost = shapely.is_empty(welded)
    if not lost.any():
        return welded
    cleaned = shapely.coverage_clean(np.where(lost, given, welded), merge_strategy="min_area")
    return np.array([polygonal(shape) for shape in cleaned], dtype=object)


def _stand_apart(shapes: NDArray[np.object_]) -> bool:
    """Whether most of the shapes touch no other."""
    sample = shapes[:: len(shapes) // 50 + 1]
    met = np.bincount(shapely.STRtree(shapes).query(sample, predicate="intersects")[0])
    return bool((met == 1).mean() > 0.5)


def _cleaned(shapes: NDArray[np.object_], gap: float, snap: float) -> NDArray[np.object_]:
    cleaned = shapely.coverage_clean(shapes, gap_width=gap, snapping_distance=snap or -1)
    return np.array([polygonal(shape) for shape in cleaned], dtype=object)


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
