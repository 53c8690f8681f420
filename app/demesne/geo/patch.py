"""Local surgery on a coverage. Only the provinces that a stroke touches are worked on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from demesne.geo.coverage import Outline, polygonal
from demesne.model import Refusal, World


class Coverage:
    """A world's outlines, to search by place."""

    def __init__(self, world: World) -> None:
        def index() -> tuple[list[int], shapely.STRtree]:
            return [shape.id for shape in world.shapes], shapely.STRtree(
                [shape.outline for shape in world.shapes]
            )

        self.world = world
        self._ids, self._tree = world.memo("coverage", index)

    def __getitem__(self, id: int) -> Outline:
        return self.world.shapes[id].outline

    def near(self, geometry: BaseGeometry, within: float = 0) -> list[int]:
        found = self._tree.query(geometry, predicate="dwithin", distance=within)
        return sorted(self._ids[index] for index in found)

    def with_neighbours(self, ids: Iterable[int]) -> list[int]:
        return sorted({other for id in ids for other in (id, *self.world.shapes[id].touching)})

    def outlines(self, ids: Iterable[int]) -> dict[int, Outline]:
        return {id: self[id] for id in ids}


@dataclass
class Patch:
    """A change to the map, not yet made."""

    changed: dict[int, Outline] = field(default_factory=dict)
    added: list[tuple[Outline, int | None]] = field(default_factory=list)
    """New provinces, each with the one that it was cut from."""

    def checked(self, coverage: Coverage, problem: str) -> "Patch":
        """Itself, less what stays the same; a Refusal if the result would not be a valid coverage."""
        changed = {id: new for id, new in self.changed.items() if not _same(new, coverage[id])}
        new = [*changed.values(), *(outline for outline, _ in self.added)]
        if any(outline.is_empty or not outline.is_valid for outline in new):
            raise Refusal(problem)
        others = sorted({id for outline in new for id in coverage.near(outline)} - changed.keys())
        everyone = np.array([*new, *(coverage[id] for id in others)], dtype=object)
        if new and not shapely.is_empty(shapely.coverage_invalid_edges(everyone)[: len(new)]).all():
            raise Refusal(problem)
        if any(shapely.relate_pattern(everyone, outline, "2********").sum() > 1 for outline in new):
            raise Refusal(problem)
        # Those that merely come to touch it need their contacts worked out again too.
        return Patch({**coverage.outlines(others), **changed}, self.added)


def faces(outlines: Mapping[int, Outline], lines: Sequence[BaseGeometry]) -> dict[int | None, list[Polygon]]:
    """The pieces into which the lines cut the outlines, by owner. Enclosed gaps belong to None.

    Both sides of every border that a line crosses get the same new vertex.
    """
    linework = shapely.union_all([*(outline.boundary for outline in outlines.values()), *lines])
    pieces = shapely.get_parts(shapely.polygonize([linework]))
    ids = list(outlines)
    inside, owner = shapely.STRtree(list(outlines.values())).query(
        shapely.point_on_surface(pieces), "intersects"
    )
    owners = dict(zip(inside.tolist(), owner.tolist(), strict=True))
    found: defaultdict[int | None, list[Polygon]] = defaultdict(list)
    for index, piece in enumerate(pieces):
        found[ids[owners[index]] if index in owners else None].append(piece)
    return found


def joined(pieces: Sequence[Outline]) -> Outline:
    """Pieces of one coverage as one outline, with every vertex of its edge kept."""
    union = shapely.coverage_union_all(pieces)
    # Where pieces meet at a single point, the quick union leaves a ring that touches itself.
    return polygonal(union if union.is_valid else shapely.union_all(pieces))


def _same(one: Outline, other: Outline) -> bool:
    same_vertices = shapely.get_num_coordinates(one) == shapely.get_num_coordinates(other)
    return bool(one is other or (same_vertices and one.normalize() == other.normalize()))
