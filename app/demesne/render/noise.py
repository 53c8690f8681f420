"""Chance that depends only on the place, so that tiles agree and an edit changes nothing far away."""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


def scatter(columns: NDArray[np.intp], rows: NDArray[np.intp], seed: int) -> Values:
    """From 0 to 1, for each cell of a grid."""
    mixed = (columns * 374761393 + rows * 668265263 + seed * 1442695041) & 0xFFFFFFFF
    mixed = ((mixed ^ (mixed >> 13)) * 1274126177) & 0xFFFFFFFF
    return np.asarray((mixed ^ (mixed >> 16)) / 2**32)


def swell(x: Values, y: Values, seed: int) -> Values:
    """From 0 to 1, changing smoothly over about one unit."""
    column, row = np.floor(x).astype(np.intp), np.floor(y).astype(np.intp)
    across, down = (share * share * (3 - 2 * share) for share in (x - column, y - row))
    top, bottom = (
        scatter(column, row + step, seed) * (1 - across) + scatter(column + 1, row + step, seed) * across
        for step in (0, 1)
    )
    return np.asarray(top * (1 - down) + bottom * down)
