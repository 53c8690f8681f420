"""A coverage's linework: each stretch of border once, with the provinces on both sides."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.coverage import Outline, segments


class Arcs(NamedTuple):
    lines: NDArray[np.object_]
    one: NDArray[np.intp]
    other: NDArray[np.intp]
    """Indexes into the outlines, with `one` the lower; `other` is -1 along the edge of the map."""


def arcs(outlines: Sequence[Outline]) -> Arcs:
    """A stretch that runs through a repeated point, or the start of its ring, comes in two pieces."""
    points, starts, owner, across = segments(outlines)
    kept = np.flatnonzero((across > owner) | (across < 0))
    starts, owner, across = starts[kept], owner[kept], across[kept]
    if not len(kept):
        return Arcs(np.empty(0, dtype=object), owner, across)
    is_first = np.r_[True, (np.diff(starts) != 1) | (np.diff(across) != 0)]
    firsts, arc = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    vertices = points.take(np.insert(starts + 1, firsts, starts[firsts]), axis=0)
    lines = shapely.linestrings(vertices, indices=np.insert(arc, firsts, arc[firsts]))
    return Arcs(np.asarray(lines), owner[firsts], across[firsts])
