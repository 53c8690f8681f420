"""Rivers and other coloured lines in a picture: which are borders, and which only cross a province."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import cc3d
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from demesne.formats.maps.pixels import Mask, line_reach, spread
from demesne.geo.trace import Labels, grow

Pair = tuple[int, int]
"""Two regions' labels, the lower first."""

_VIVID = 50


def find(paper: Image.Image, ink: Mask | None) -> tuple[Mask, Mask]:
    """The blue lines, and the lines of every colour, that are drawn with another pen than the `ink`."""
    reach = line_reach(paper)
    rgb = np.asarray(paper)
    red, green, blue = (np.asarray(band).astype(np.int16) for band in paper.split())
    bluish = np.minimum(blue - red, 110 + blue - green)
    if ink is None:
        rivers = _long(_marks(bluish, reach), reach)
        return rivers, rivers

    # The ink's mask may take in a blurred fringe, which is neither dark nor of the pen's colour.
    inked, pen = rgb[ink], np.zeros_like(ink)
    if len(inked):
        pen[ink] = (inked.max(axis=1) < 128) | (np.abs(inked - np.median(inked, axis=0)).max(axis=1) < 20)

    def strokes(tint: NDArray[np.int16]) -> Mask:
        plain = tint < _VIVID
        if (ink & plain).sum() < 0.3 * ink.sum():
            return np.zeros_like(ink)  # The ink itself has this tint.
        # What lies between two lines of ink is a fjord or the tip of a province.
        narrows = spread(spread(pen & plain, reach), reach, np.minimum)
        return _long(_marks(tint, reach) & ~narrows, reach)

    rivers = strokes(bluish)
    return rivers, rivers | strokes(red - np.minimum(green, blue)) | strokes(green - blue)


def _marks(tint: NDArray[np.int16], reach: int) -> Mask:
    """The thin marks that have more of a tint than what lies on both their sides."""
    shade = np.maximum(tint, 0).astype(np.uint8)
    return np.asarray(shade - spread(spread(shade, reach, np.minimum), reach) > _VIVID)


def _long(marks: Mask, reach: int) -> Mask:
    """Without the specks and letters."""
    if not marks.any():
        return marks
    pieces = cc3d.connected_components(spread(marks, 2), connectivity=8)
    boxes = cc3d.statistics(pieces, no_slice_conversion=True)["bounding_boxes"].astype(int)
    is_long = np.hypot(boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 2]) > 6 * reach
    return np.asarray(marks & is_long[pieces])


def drain(labels: Labels, rivers: Mask) -> Labels:
    """Share out between its banks each region that is nothing but a river."""
    sizes = np.bincount(labels.ravel())
    is_river = np.bincount(labels[rivers], minlength=len(sizes)) > 0.8 * sizes
    is_river[0] = False
    return grow(labels, is_river[labels], reach=max(labels.shape) // 50 + 10) if is_river.any() else labels


def rejoin(labels: Labels, coloured: Mask, fills: list[int]) -> tuple[Labels, int]:
    """Join the parts of provinces that a coloured line only crosses, and count the joins."""
    areas = _Areas(labels, coloured, fills)
    heirs = np.arange(len(areas.sizes), dtype=np.int32)
    parts = {label: {label} for label in range(len(heirs))}
    for pair in sorted(areas.crossed(), key=areas.lengths.__getitem__, reverse=True):
        one, other = sorted(heirs[list(pair)].tolist())
        if one != other and areas.can_join(parts[one], parts[other], areas.lengths[pair]):
            heirs[list(parts[other])] = one
            parts[one] |= parts.pop(other)
    return heirs[labels], len(heirs) - len(parts)


class _Areas:
    """What lines of every colour enclose, and which kind of line lies between each two."""

    def __init__(self, labels: Labels, coloured: Mask, fills: list[int]) -> None:
        self.lengths, self._line_of = borders_along(labels, coloured)
        self.sizes, self._fills = np.bincount(labels.ravel()), fills
        rim = np.bincount(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
        surrounding = int(rim.argmax()) if rim.max() > 0.9 * rim.sum() else 0
        untouched = np.delete(self.sizes, [0, surrounding, *chain(*self._line_of)])
        self._typical = float(np.median(untouched)) if len(untouched) else 0
        # Where lines cross at a slant, opposite corners meet for a short way.
        self._shortest = max(8, math.sqrt(self._typical) / 4)
        self._inked: dict[int, set[int]] = defaultdict(set)
        self._tinted: dict[int, set[int]] = defaultdict(set)
        for (one, other), length in self.lengths.items():
            is_tinted = (one, other) in self._line_of
            if length >= (self._shortest if is_tinted else 8):
                sides = self._tinted if is_tinted else self._inked
                sides[one].add(other)
                sides[other].add(one)

    def crossed(self) -> Iterator[Pair]:
        """The pairs that no border divides. One stretch can mislead, so a line is judged as a whole."""
        lines = defaultdict(list)
        for pair, line in self._line_of.items():
            lines[line].append(pair)
        for pairs in lines.values():
            weights = [self.lengths[pair] for pair in pairs]
            if np.average([self._both_whole(*self.sizes[list(p)]) for p in pairs], weights=weights) < 0.75:
                is_border = np.average([*map(self._ends_ink, pairs)], weights=weights) > 0.7
                yield from (p for p in pairs if not (self._differ(p) or (is_border and self._ends_ink(p))))

    def can_join(self, one: set[int], other: set[int], length: int) -> bool:
        sizes = [self.sizes[list(part)].sum() for part in (one, other)]
        if any(self._inked[label] & other for label in one):
            return False
        if length < self._shortest:
            return bool(min(sizes) < self._typical / 4)
        return min(sizes) < 0.7 * self._typical or not self._both_whole(*sizes)

    def _differ(self, pair: Pair) -> bool:
        shades = np.array([list((self._fills[label - 1] & 0xFFFFFF).to_bytes(3)) for label in pair])
        return bool(np.ptp(shades, axis=0).max() > 24)

    def _ends_ink(self, pair: Pair) -> bool:
        """A line of ink ends on a border, but runs on across a river that is none."""
        return any(self._inked[one] & self._tinted[other] for one, other in (pair, pair[::-1]))

    def _both_whole(self, one: int, other: int) -> bool:
        return min(one, other) > 0.5 * self._typical and one + other > 1.6 * self._typical


def borders_along(labels: Labels, lines: Mask) -> tuple[dict[Pair, int], dict[Pair, int]]:
    """The length of every border, and for each that mostly follows one of the lines, that line's number."""
    if not lines.any():
        return {}, {}
    near = cc3d.connected_components(spread(lines, 2), connectivity=8)
    keys, hits = [], []
    for grid, numbers in ((labels, near), (labels.T, near.T)):
        steps = (grid[1:] != grid[:-1]) & (grid[1:] > 0) & (grid[:-1] > 0)
        one, other = grid[1:][steps].astype(np.int64), grid[:-1][steps].astype(np.int64)
        keys.append(np.minimum(one, other) << 32 | np.maximum(one, other))
        hits.append(numbers[1:][steps])
    found, pair_of_step, lengths = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    line_of_step, line_of_pair = np.concatenate(hits), np.zeros(len(found), dtype=np.int64)
    np.maximum.at(line_of_pair, pair_of_step, line_of_step)
    follows = np.bincount(pair_of_step, weights=line_of_step > 0) > lengths / 2
    pairs = [divmod(key, 1 << 32) for key in found.tolist()]
    along = {pairs[index]: int(line_of_pair[index]) for index in np.flatnonzero(follows)}
    return dict(zip(pairs, lengths.tolist(), strict=True)), along
