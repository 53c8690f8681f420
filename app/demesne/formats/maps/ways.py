"""Rivers and roads as files hold them: in pieces, and drawn in either direction."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString

from demesne.formats.maps.kinds import LineKind
from demesne.geo.arcs import arcs
from demesne.geo.atlas import Region
from demesne.geo.coverage import typical_width
from demesne.model import Course, Point

_MOUTH, _CONFLUENCE = 0.12, 0.05
"""How near to water, and to another river, a river must end to flow into it, in widths of a province."""


class Way(NamedTuple):
    line: LineString
    kind: LineKind
    name: str = ""
    is_large: bool = False


def points_of(line: LineString) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


def chained(pieces: Iterable[Way]) -> list[Way]:
    """Pieces that are alike and meet end to end, as one."""
    alike = defaultdict(list)
    for piece in pieces:
        alike[piece.kind, piece.name, piece.is_large].append(piece.line)
    return [
        Way(line, *rest)
        for rest, lines in alike.items()
        for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    ]


def downstream(rivers: Sequence[Course], regions: Sequence[Region]) -> list[Course]:
    """Each from its spring to the water or river that it ends in. In doubt, it stays as it was drawn."""
    is_land = np.array([*(not region.sea for region in regions), False])
    if not rivers or not is_land.any():
        return list(rivers)
    outlines = np.array([region.outline for region in regions], dtype=object)
    land, (borders, one, other) = outlines[is_land[:-1]], arcs(outlines.tolist())
    width, is_coast = typical_width(land), is_land[one] != is_land[other]
    lines = np.array([LineString(river.points) for river in rivers])
    ends = shapely.points([river.points[at] for river in rivers for at in (0, -1)])

    # Where a map has seas, its bare edge is more likely to be where a river comes from.
    to_sea, to_edge = np.full((2, len(ends)), np.inf)
    for distances, shores in ((to_sea, borders[is_coast & (other >= 0)]), (to_edge, borders[is_coast])):
        if len(shores):
            distances[:] = shapely.STRtree(shores).query_nearest(ends, None, True, all_matches=False)[1]
    ashore = np.isin(np.arange(len(ends)), shapely.STRtree(land).query(ends, "intersects")[0])
    to_sea[shapely.STRtree(outlines[~is_land[:-1]]).query(ends, "intersects")[0]] = 0
    to_water = np.where(to_sea < _MOUTH * width, 0, np.maximum(to_edge * ashore, _MOUTH * width / 2))

    joining = defaultdict(list)
    for end, river in shapely.STRtree(lines).query(ends, "dwithin", _CONFLUENCE * width).T.tolist():
        joining[river].append(end)
    mouths: dict[int, int] = {}
    for lowest in sorted(range(len(ends)), key=lambda end: (to_water[end], -(end % 2))):
        is_clear = to_water[lowest] < to_water[lowest ^ 1] / 2
        waiting = deque([lowest if is_clear else lowest | 1])
        while waiting:
            if (river := (end := waiting.popleft()) // 2) not in mouths:
                # A branch of a delta leaves a river for the sea.
                mouths[river] = end ^ 1 if to_water[end ^ 1] == 0 < to_water[end] else end
                waiting += sorted(joining[river], key=lambda end: -(end % 2))
    return [
        river if mouths[index] % 2 else replace(river, points=river.points[::-1])
        for index, river in enumerate(rivers)
    ]
