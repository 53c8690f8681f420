"""A map's rivers and roads as line features, for a GIS to show."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString

from demesne.formats.maps.ways import Way, chained
from demesne.geo.atlas import Atlas, Crossing
from demesne.geo.seats import border_middles, middles


def ways_of(atlas: Atlas) -> list[Way]:
    rivers = [
        Way(LineString(river.points), "river", river.name, river.size == "large") for river in atlas.rivers
    ]
    return [*rivers, *chained(way for crossing in atlas.crossings for way in _ways_on(atlas, crossing))]


def _ways_on(atlas: Atlas, crossing: Crossing) -> Iterator[Way]:
    """Its road from seat to seat, and a river that has no course but the border."""
    regions = atlas.regions[crossing.one], atlas.regions[crossing.other]
    outlines = np.array([region.outline for region in regions], dtype=object)
    is_undrawn_river = bool(crossing.river) and crossing.course is None
    stretches = np.empty(0, dtype=object)
    if is_undrawn_river or (crossing.road and not crossing.way):
        parts = shapely.get_parts(shapely.intersection(*shapely.boundary(outlines)))
        stretches = shapely.get_parts(
            shapely.line_merge(shapely.multilinestrings(parts[shapely.length(parts) > 0]))
        )
    if is_undrawn_river:
        yield from (Way(line, "river", is_large=crossing.river == "large") for line in stretches)
    if crossing.road:
        start, end = (
            region.label or middle for region, middle in zip(regions, middles(outlines), strict=True)
        )
        between = crossing.way or (border_middles([stretches]).tolist() if len(stretches) else ())
        yield Way(LineString([start, *between, end]), "road", crossing.road_name)
