"""Grids of numbered hexes."""

import numpy as np
import shapely

from demesne.geo.atlas import Atlas, Region
from demesne.geo.generate import add_nature
from demesne.model import Refusal

MAX_HEXES = 50_000

# On a lattice of whole numbers, so that neighbours' corners are identical.
_CORNERS = np.array([(-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1)])
_LATTICE = np.array([25, 25 * 3**0.5])


def hex_grid(columns: int, rows: int, pointy: bool = False, seed: int | None = None) -> Atlas:
    """Named by column and row, as in 0203. A seed gives them terrain and rivers."""
    if not (columns > 0 and rows > 0 and columns * rows <= MAX_HEXES):
        raise Refusal(f"A grid has at least one column and one row, and at most {MAX_HEXES:,} hexes.")
    column, row = np.divmod(np.arange(columns * rows), rows)
    staggered, straight = (row, column) if pointy else (column, row)
    middles = np.column_stack([3 * staggered, 2 * straight + staggered % 2])
    corners = ((middles[:, None] + _CORNERS) * _LATTICE)[..., :: -1 if pointy else 1]
    digits = max(len(str(max(columns, rows))), 2)
    regions = [
        Region(f"{x + 1:0{digits}}{y + 1:0{digits}}", shapely.Polygon(ring))
        for x, y, ring in zip(column, row, corners, strict=True)
    ]
    atlas = Atlas(regions)
    if seed is not None:
        add_nature(atlas, seed, settled=False)
    return atlas
