"""Filling the water around and between a map's land with sea provinces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from demesne.geo.arcs import arcs
from demesne.geo.atlas import Atlas, Region, Routine
from demesne.geo.coverage import Outline, touching_pairs, typical_width
from demesne.geo.sea_names import sea_names
from demesne.geo.sea_zones import ZONE_WIDTH, divided
from demesne.model import Projection, Refusal
from demesne.model.names import counted

_MARGIN = 1.8
"""The water beyond the outermost land, in widths of a province."""
_SMALLEST_LAKE, _NARROWEST_LAKE = 0.35, 0.3
"""As shares of a province's area and width."""


class NewSea(NamedTuple):
    name: str
    outline: Outline
    source: int | None
    """The sea that it was cut from."""


@dataclass
class Seas:
    """Regions are given by their indexes."""

    changed: dict[int, Outline] = field(default_factory=dict)
    """Shores with new vertices where two seas meet, and what a divided sea keeps."""
    added: list[NewSea] = field(default_factory=list)

    def notes(self, regions: Sequence[Region]) -> list[str]:
        sources = [sea.source for sea in self.added]
        notes = [f"Added {counted(sources.count(None), 'sea zone')}."] * (None in sources)
        for source in sorted({source for source in sources if source is not None}):
            notes.append(f"Divided {regions[source].name} into {sources.count(source) + 1} sea zones.")
        return [*map(Routine, notes or ["The map has no open water left to add seas to."])]


def plan_seas(regions: Sequence[Region], projection: Projection | None = None) -> Seas:
    """The seas that a valid coverage lacks. With them it is valid still."""
    outlines = np.array([region.outline for region in regions], dtype=object)
    is_sea = np.array([region.sea for region in regions], dtype=bool)
    if is_sea.all():
        return Seas()
    land = outlines[~is_sea]
    # Where a few provinces are far larger than the rest, most of the coast is theirs.
    usual = typical_width(land)
    width = max(usual, math.sqrt(usual * math.sqrt(shapely.area(land).mean())))
    pairs = touching_pairs(outlines.tolist())
    islands = outlines[sorted({*np.flatnonzero(~is_sea).tolist()} - {one for pair in pairs for one in pair})]

    seas, zones = Seas(), list[tuple[Outline, int | None]]()
    lakes = set()
    for body, is_enclosed in _open_water(outlines, is_sea, width, projection):
        if _is_navigable(body, usual) or shapely.touches(body, islands).any():
            parts = divided(body, land, width)
            if is_enclosed and len(parts) <= 2 and not shapely.intersects(body, outlines[is_sea]).any():
                lakes |= set(range(len(zones), len(zones) + len(parts)))
            zones += [(part, None) for part in parts]
    for index in _backdrops(outlines, is_sea, pairs, width):
        kept, *others = _divided_sea(regions[index], land, width)
        if others:
            seas.changed[index] = kept
            zones += [(part, index) for part in others]
    if not zones:
        return Seas()

    everything = [seas.changed.get(index, outline) for index, outline in enumerate(outlines)]
    everything = _noded([*everything, *(outline for outline, _ in zones)], outlines, width)
    if not (shapely.is_valid(everything).all() and shapely.coverage_is_valid(everything)):
        raise Refusal("Seas cannot be fitted to this coast. Draw them in the window instead.")
    seas.changed = {
        index: new for index, new in enumerate(everything[: len(regions)]) if new is not outlines[index]
    }
    names = sea_names(regions, everything, lakes)
    seas.added = [
        NewSea(name, outline, source)
        for name, outline, (_, source) in zip(names, everything[len(regions) :], zones, strict=True)
    ]
    return seas


def fill_with_seas(atlas: Atlas) -> None:
    seas = plan_seas(atlas.regions, atlas.projection)
    atlas.notes += seas.notes(atlas.regions)
    for index, outline in seas.changed.items():
        atlas.regions[index] = replace(atlas.regions[index], outline=outline)
    atlas.regions += [Region(sea.name, sea.outline, sea=True) for sea in seas.added]
    if sources := {sea.source for sea in seas.added} - {None}:
        touching = touching_pairs([region.outline for region in atlas.regions])
        atlas.crossings = [
            crossing
            for crossing in atlas.crossings
            if crossing.link
            or sources.isdisjoint(pair := sorted((crossing.one, crossing.other)))
            or tuple(pair) in touching
        ]


def _open_water(
    outlines: NDArray[np.object_], is_sea: NDArray[np.bool_], width: float, projection: Projection | None
) -> list[tuple[Polygon, bool]]:
    """Each stretch that no province covers, and whether provinces enclose it."""
    lines, owners, others = arcs(outlines.tolist())
    shores, are_wet = lines[others < 0], is_sea[owners[others < 0]]
    frame = _frame(outlines, is_sea, width, projection)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*shores, frame.exterior])]))
    covered = shapely.STRtree(outlines).query(shapely.point_on_surface(faces), "intersects")[0]
    bodies = np.delete(faces, covered)
    is_enclosed = ~shapely.intersects(frame.exterior, bodies)
    if is_sea.any() and _has_edge(outlines, bodies[is_enclosed], shores, are_wet):
        return [(body, True) for body in bodies[is_enclosed]]
    return list(zip(bodies, is_enclosed.tolist(), strict=True))


def _has_edge(
    outlines: NDArray[np.object_],
    holes: NDArray[np.object_],
    shores: NDArray[np.object_],
    are_wet: NDArray[np.bool_],
) -> bool:
    """Whether seas fill it out to a frame already. Land that the frame cuts off is no coast."""
    on_rim = np.ones(len(shores), dtype=bool)
    on_rim[shapely.STRtree(holes).query(shores, "covered_by")[0]] = False
    lengths = shapely.length(shores) * on_rim
    filled = shapely.area([*outlines, *holes]).sum() / shapely.box(*shapely.total_bounds(outlines)).area
    is_sheet = len(outlines) > 12 and filled > 0.93
    return bool(filled > 0.85 and lengths[are_wet].sum() > (0.1 if is_sheet else 0.5) * lengths.sum())


def _frame(
    outlines: NDArray[np.object_], is_sea: NDArray[np.bool_], width: float, projection: Projection | None
) -> Polygon:
    outwards = np.array([-1, -1, 1, 1])
    land, whole = (shapely.total_bounds(each) * outwards for each in (outlines[~is_sea], outlines))
    wanted = land + max(_MARGIN * width, 0.04 * max(land[:2] + land[2:]))
    # A map in degrees ends at the poles, and goes round once.
    if projection and projection.decimals is not None:
        across, down = projection.scale
        wanted[1::2] = np.minimum(wanted[1::2], 90 * down)
        wanted[::2] = np.minimum(wanted[::2], whole[::2] + (360 * across - whole[::2].sum()) / 2)
    left, top, right, bottom = map(float, np.where(wanted > whole + width / 3, wanted, whole) * outwards)
    return shapely.box(left, top, right, bottom)


def _is_navigable(body: Polygon, width: float) -> bool:
    if body.area < _SMALLEST_LAKE * width**2:
        return False
    return bool(2 * shapely.maximum_inscribed_circle(body, width / 20).length >= _NARROWEST_LAKE * width)


def _backdrops(
    outlines: NDArray[np.object_], is_sea: NDArray[np.bool_], pairs: set[tuple[int, int]], width: float
) -> list[int]:
    """The seas so large that a ship would reach any coast in one move."""
    areas, seas = shapely.area(outlines), np.flatnonzero(is_sea).tolist()
    found = []
    for index in (index for index in seas if areas[index] > 2.5 * (ZONE_WIDTH * width) ** 2):
        coasts = sum(index in pair and not is_sea[sum(pair) - index] for pair in pairs)
        others = areas[[other for other in seas if other != index]]
        if areas[index] > others.sum() or (coasts > 20 and areas[index] > 8 * np.median(others)):
            found.append(index)
    return found


def _divided_sea(sea: Region, land: NDArray[np.object_], width: float) -> list[Outline]:
    """Its zones. The first keeps its name, its ships and any ponds that belonged to it."""
    bodies = shapely.get_parts(sea.outline)
    is_wide = np.array([_is_navigable(body, width) for body in bodies])
    zones = [zone for body in bodies[is_wide] for zone in divided(body, land, width, whole=True)]
    if not zones:
        return [sea.outline]
    zones.sort(key=lambda zone: (not (sea.label and shapely.contains_xy(zone, *sea.label)), -zone.length))
    if not is_wide.all():
        zones[0] = shapely.MultiPolygon([*shapely.get_parts(zones[0]), *bodies[~is_wide]])
    return zones


def _noded(outlines: list[Outline], before: NDArray[np.object_], width: float) -> list[Outline]:
    """The outlines, each with any new vertex that another has on its edge."""
    old, new = (shapely.get_coordinates(each) @ (1, 1j) for each in (before, outlines))
    fresh = np.setdiff1d(new, old)
    points, reach = (
        np.asarray(shapely.points(fresh.real, fresh.imag)),
        max(width * 1e-9, float(np.abs(old).max()) * 1e-14),
    )
    edges = shapely.boundary(outlines)
    owner, near = shapely.STRtree(points).query(edges, "dwithin", reach)
    noded = list(outlines)
    for index in np.unique(owner).tolist():
        met = near[owner == index]
        if len(met := met[~np.isin(fresh[met], shapely.get_coordinates(outlines[index]) @ (1, 1j))]):
            noded[index] = shapely.snap(outlines[index], shapely.multipoints(points[met]), reach)
    return noded
