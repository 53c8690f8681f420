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
    """A stretch that runs through the point where its ring starts comes in two pieces."""
    ends, owner, across = segments(outlines)
    kept = (across > owner) | (across < 0)
    ends, owner, across = ends[kept], owner[kept], across[kept]
    if not len(ends):
        return Arcs(np.empty(0, dtype=object), owner, across)
    continues = (
        (owner[1:] == owner[:-1]) & (across[1:] == across[:-1]) & (ends[1:, :2] == ends[:-1, 2:]).all(1)
    )
    starts = np.flatnonzero(np.r_[True, ~continues])
    arc = np.cumsum(np.r_[True, ~continues]) - 1
    points = np.insert(ends[:, 2:], starts, ends[starts, :2], axis=0)
    lines = shapely.linestrings(points, indices=np.insert(arc, starts, arc[starts]))
    return Arcs(np.asarray(lines), owner[starts], across[starts])
