"""Grids of numbered hexes."""

import numpy as np

from demesne.geo.atlas import Atlas, Region
from demesne.geo.generate import add_nature
from demesne.geo.hex_lattice import hex_names, hex_outlines
from demesne.model import Refusal

MAX_HEXES = 50_000


def hex_grid(columns: int, rows: int, pointy: bool = False, seed: int | None = None) -> Atlas:
    """Named by column and row, as in 0203. A seed gives them terrain and rivers."""
    if not (columns > 0 and rows > 0 and columns * rows <= MAX_HEXES):
        raise Refusal(f"A grid has at least one column and one row, and at most {MAX_HEXES:,} hexes.")
    names = hex_names(*np.divmod(np.arange(columns * rows), rows))
    regions = [
        Region(name, outline)
        for name, outline in zip(names, hex_outlines(columns, rows, pointy), strict=True)
    ]
    atlas = Atlas(regions)
    if seed is not None:
        add_nature(atlas, seed, settled=False)
    return atlas
