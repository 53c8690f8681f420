"""Making provinces: drawing one, filling a gap, and cutting others up."""

from collections.abc import Collection, Sequence

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from demesne.geo.coverage import Outline, polygonal
from demesne.geo.patch import Coverage, Patch, faces, joined
from demesne.geo.warp import warp
from demesne.model import Point, Refusal

_TANGLED = "That stroke runs too close along a border to make a clean one. Try it a little further over."
_CRUMB = 0.04
"""A stray piece with less than this share of the area is an accident of the stroke."""
_POCKET = 0.25
"""A gap that a new province closes off becomes part of it, up to this share of its area."""


def draw(coverage: Coverage, stroke: Sequence[Point], reach: float, yielding: Collection[int] = ()) -> Patch:
    """A province from the free ground inside the stroke, and from the `yielding` provinces such as seas.

    A stroke wholly inside one province cuts an enclave or a lake out of it.
    """
    if len(set(stroke)) < 3:
        raise Refusal("A province needs at least three corners.")
    ring = [_snapped(coverage, point, reach, yielding) for point in stroke]
    loops = shapely.get_parts(shapely.polygonize([shapely.union_all(LineString([*ring, ring[0]]))]))
    if not len(loops) or (area := shapely.union_all(loops)).area < reach**2:
        raise Refusal("That stroke encloses nothing. Draw right round the province.")
    touched = coverage.near(area)
    shapely.prepare(area)
    pieces = faces(coverage.outlines(coverage.with_neighbours(touched)), [area.boundary])
    gaps = [gap for gap in pieces.pop(None, []) if not _overlaps_any(coverage, gap)]
    givers = [id for id in touched if id in yielding]
    if len(touched) == 1 and coverage[touched[0]].contains(area):
        givers = touched
    offered = [*gaps, *(piece for id in givers for piece in pieces[id])]
    taken = _main_pieces([piece for piece in offered if area.contains(piece.point_on_surface())], area.area)
    new = joined(taken)
    taken += [
        piece
        for piece in offered
        if piece not in taken and piece.area < _POCKET * new.area and piece.intersection(new).length > 0
        if piece in gaps or piece.area < _CRUMB * new.area
    ]
    rest = {
        id: [piece for piece in own if piece not in taken] for id, own in pieces.items() if id is not None
    }
    if not all(rest.values()):
        raise Refusal("That would swallow a whole province. Delete or merge that one first.")
    return Patch({id: joined(own) for id, own in rest.items()}, [(joined(taken), None)]).checked(
        coverage, _TANGLED
    )


def fill_gap(coverage: Coverage, at: Point) -> Patch:
    if coverage.near(shapely.Point(at)):
        raise Refusal("There is a province there already. Click in an empty gap between provinces.")
    for gap in enclosed_gaps(coverage):
        if gap.contains(shapely.Point(at)):
            return Patch(added=[(gap, None)]).checked(coverage, _TANGLED)
    raise Refusal("That spot is not enclosed by provinces. Draw a province there instead.")


def enclosed_gaps(coverage: Coverage) -> list[Polygon]:
    def find() -> list[Polygon]:
        outlines = [shape.outline for shape in coverage.world.shapes]
        return faces({0: joined(outlines)}, []).get(None, []) if outlines else []

    return coverage.world.memo("gaps", find)


def split(coverage: Coverage, stroke: Sequence[Point], reach: float, spared: Collection[int] = ()) -> Patch:
    """Cut each province that the line crosses from side to side. Its ends may fall a little short."""
    points = np.array(
        [point for index, point in enumerate(stroke) if not index or point != stroke[index - 1]]
    )
    if len(points) < 2:
        raise Refusal("Draw a line right across a province.")
    first, last = (
        end + (end - inner) / np.hypot(*(end - inner)) * reach for end, inner in (points[:2], points[:-3:-1])
    )
    line = LineString([first, *points, last])
    pieces = faces(coverage.outlines(coverage.near(line)), [line]) if coverage.near(line) else {}
    patch = Patch()
    for id, own in pieces.items():
        if id is not None:
            cut = _cut_pieces(coverage[id], own, reach) if id not in spared else []
            kept, *added = _gathered(own, cut or [max(own, key=lambda piece: piece.area)])
            patch.changed[id] = kept
            patch.added += [(outline, id) for outline in added]
    if not patch.added:
        raise Refusal("That line cuts nothing off. Start and end it outside the province, or on its border.")
    return patch.checked(coverage, _TANGLED)


def subdivide(coverage: Coverage, id: int, count: int, seed: int) -> Patch:
    """Cut a province into pieces of about one size, along wandering lines."""
    outline, random = coverage[id], np.random.default_rng([abs(seed), id])
    size = (outline.area / count) ** 0.5
    centres = _spread_points(outline, count, random)
    edges = shapely.voronoi_polygons(
        shapely.multipoints(centres), extend_to=outline.buffer(size * 2), only_edges=True
    )
    if count == 2:
        middle, (x, y) = centres.mean(0), centres[1] - centres[0]
        across = np.array([-y, x]) / np.hypot(x, y) * outline.envelope.length
        edges = LineString([middle - across, middle + across])
    lines = shapely.transform(shapely.segmentize(edges, size / 14), warp(random, size * 1.2, size / 4))
    own = faces({id: outline}, list(shapely.get_parts(lines)))[id]
    if len(own) < count:
        raise Refusal(f"It is too narrow or scattered to make {count} provinces. Split it by hand.")
    kept, *added = _gathered(own, sorted(own, key=lambda piece: -piece.area)[:count])
    patch = Patch({id: kept}, [(piece, id) for piece in added])
    # The neighbours need a vertex wherever a cut meets their border.
    around = coverage.outlines(coverage.world.shapes[id].touching)
    patch.changed |= {
        other: _with_vertices(beside, [kept, *added], size * 1e-7) for other, beside in around.items()
    }
    return patch.checked(coverage, "It could not be cut cleanly. Try another number of pieces.")


def _snapped(coverage: Coverage, point: Point, reach: float, yielding: Collection[int]) -> Point:
    """A point just outside a province moves just inside it, so that clipping leaves no crack."""
    spot = shapely.Point(point)
    near = [coverage[id] for id in coverage.near(spot, reach) if id not in yielding]
    if not near or any(outline.contains(spot) for outline in near):
        return point
    inner = shapely.union_all([outline.intersection(spot.buffer(reach * 2)) for outline in near]).buffer(
        -reach / 20
    )
    if inner.is_empty:
        return point
    moved = nearest_points(inner, spot)[0]
    return moved.x, moved.y


def _overlaps_any(coverage: Coverage, gap: Polygon) -> bool:
    return any(gap.intersection(coverage[id]).area > gap.area * 1e-6 for id in coverage.near(gap))


def _main_pieces(pieces: list[Polygon], drawn_area: float) -> list[Polygon]:
    parts = list(shapely.get_parts(joined(pieces))) if pieces else []
    largest = max((part.area for part in parts), default=0)
    if largest < drawn_area * _CRUMB / 4:
        raise Refusal(
            "That ground is all taken. Use Split to divide provinces, or draw within one for an enclave."
        )
    main = shapely.MultiPolygon([part for part in parts if part.area >= largest * _CRUMB])
    return [piece for piece in pieces if main.contains(piece.point_on_surface())]


def _cut_pieces(outline: Outline, pieces: list[Polygon], reach: float) -> list[Polygon]:
    """Largest first: the pieces, other than crumbs and whole islands, that should become provinces."""
    islands = shapely.area(shapely.get_parts(outline))
    cut = [piece for piece in pieces if not np.isclose(islands, piece.area, rtol=1e-9).any()]
    cut = [piece for piece in cut if 2 * piece.area / piece.length > reach / 3]
    return sorted(cut, key=lambda piece: -piece.area) if len(cut) > 1 else []


def _gathered(pieces: list[Polygon], cores: list[Polygon]) -> list[Outline]:
    """Each other piece joins the core with which it shares most border, or else the nearest."""
    groups = [[core] for core in cores]
    for piece in sorted((piece for piece in pieces if piece not in cores), key=lambda piece: -piece.area):

        def closeness(group: list[Polygon], piece: Polygon = piece) -> tuple[float, float]:
            return shapely.length(shapely.intersection(group, piece)).sum(), -shapely.distance(
                group, piece
            ).min()

        max(groups, key=closeness).append(piece)
    return [joined(group) for group in groups]


def _spread_points(outline: Outline, count: int, random: np.random.Generator) -> np.ndarray:
    corner, far_corner = np.reshape(outline.bounds, (2, 2))
    samples = random.uniform(
        corner, far_corner, (int(min(150 * count * outline.envelope.area / outline.area, 1e6)), 2)
    )
    samples = samples[shapely.contains_xy(outline, samples)]
    if len(samples) < count:
        raise Refusal("It is too thin to divide. Split it by hand.")
    centres = samples[:count].copy()
    for _ in range(8):
        nearest = shapely.STRtree(np.asarray(shapely.points(centres))).nearest(shapely.points(samples))
        for index in np.unique(nearest):
            centres[index] = samples[nearest == index].mean(0)
    return centres


def _with_vertices(outline: Outline, pieces: Sequence[BaseGeometry], tolerance: float) -> Outline:
    vertices = shapely.MultiPoint(np.unique(shapely.get_coordinates(pieces), axis=0))
    return polygonal(shapely.snap(outline, vertices, tolerance))
