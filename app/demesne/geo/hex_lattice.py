"""Where hexes lie, and what they are called."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

# On a lattice of whole numbers, so that neighbours' corners are identical.
_CORNERS = np.array([(-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1)])
_LATTICE = np.array([25, 25 * 3**0.5])
HEX_STEP = _LATTICE * (3, 2)
"""From one column to the next, and one row to the next."""
HEX_AREA = float(HEX_STEP.prod())


def hex_outlines(columns: int, rows: int, pointy: bool = False) -> NDArray[Any]:
    """Column by column."""
    column, row = np.divmod(np.arange(columns * rows), rows)
    staggered, straight = (row, column) if pointy else (column, row)
    middles = np.column_stack([3 * staggered, 2 * straight + staggered % 2])
    corners = ((middles[:, None] + _CORNERS) * _LATTICE)[..., :: -1 if pointy else 1]
    return np.asarray(shapely.polygons(corners))


def hex_names(column: NDArray[Any], row: NDArray[Any]) -> list[str]:
    digits = max(len(str(max(column.max(), row.max()) + 1)), 2)
    return [f"{x + 1:0{digits}}{y + 1:0{digits}}" for x, y in zip(column, row, strict=True)]
