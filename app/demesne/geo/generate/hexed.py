"""A generated world's coasts, redrawn in numbered hexes."""

from collections.abc import Sequence

import numpy as np
import shapely

from demesne.geo.atlas import Region
from demesne.geo.coverage import Outline
from demesne.geo.hex_lattice import HEX_AREA, HEX_STEP, hex_names, hex_outlines


def hex_regions(land: Sequence[Outline]) -> list[Region]:
    """As many hexes of land as there are provinces, and the sea hexes along their shores."""
    areas = np.array(land)
    scale = (HEX_AREA * len(land) / shapely.area(areas).sum()) ** 0.5
    corner, margin = shapely.total_bounds(areas)[:2], 2 * HEX_STEP
    areas = shapely.transform(areas, lambda points: (points - corner) * scale + margin)
    columns, rows = (np.ceil((shapely.total_bounds(areas)[2:] + margin) / HEX_STEP).astype(int) + 1).tolist()
    hexes = hex_outlines(columns, rows)
    # The hexes that hold the most land become land.
    of_hex, of_area = shapely.STRtree(areas).query(hexes, "intersects")
    held = np.bincount(of_hex, shapely.area(shapely.intersection(hexes[of_hex], areas[of_area])), len(hexes))
    dry = np.argsort(-held.round(3), kind="stable")[: len(land)]
    kept = np.unique(shapely.STRtree(hexes).query(hexes[dry], "intersects")[1])
    column, row = np.divmod(kept, rows)
    # An even shift keeps the odd columns the high ones.
    names = hex_names(column - column.min() // 2 * 2, row - row.min())
    regions = [
        Region(name, hexes[at], sea=bool(wet))
        for name, at, wet in zip(names, kept, ~np.isin(kept, dry), strict=True)
    ]
    return sorted(regions, key=lambda region: region.sea)
