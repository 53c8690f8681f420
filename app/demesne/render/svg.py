"""The map as compact SVG path data, for pages. It needs no Qt."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.engine import Game
from demesne.geo.arcs import arcs
from demesne.model import Point, World
from demesne.render.layout import Layout

PROVINCE_WIDTH = 100
"""A typical province's width on the grid of whole numbers that pages draw on."""
_DETAIL = 2.5

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Outline:
    path: str
    x: int
    y: int
    size: int


class Tracing:
    """The provinces' shapes, simplified once for many pages. Shapes are all that it reads."""

    def __init__(self, world: World) -> None:
        self.layout = layout = Layout(world)
        self._origin, self._scale = np.array(layout.extent()[:2]), PROVINCE_WIDTH / layout.typical_size
        ids: list[int] = layout.ids.tolist()
        scaled = shapely.transform(layout.areas.geometries, self._on_grid)
        simple = shapely.coverage_simplify(scaled, _DETAIL) if ids else scaled
        self._bounds = dict(zip(ids, shapely.bounds(simple).tolist(), strict=True))
        self.outlines = {
            id: Outline(_area_path(shape), *self.point(layout.anchor(id)), round(shape.area**0.5))
            for id, shape in zip(ids, simple, strict=True)
        }
        self.edges: defaultdict[tuple[int, int], str] = defaultdict(str)
        """By the provinces on both sides, lower id first; 0 stands for the map's edge."""
        for line, *sides in zip(*arcs(list(simple)), strict=True) if ids else ():
            low, high = sorted(ids[side] if side >= 0 else 0 for side in sides)
            self.edges[low, high] += _line_path(shapely.get_coordinates(line))
        self.way = cache(self._way)

    def point(self, point: Point) -> tuple[int, int]:
        x, y = self._on_grid(np.array(point))
        return round(x), round(y)

    def box(self, provinces: Iterable[int], margin: int = 0) -> Box:
        bounds = np.array([self._bounds[id] for id in provinces] or [(0, 0, 400, 300)])
        corner, opposite = bounds[:, :2].min(0) - margin, bounds[:, 2:].max(0) + margin
        (left, top), (width, height) = corner, np.maximum(opposite - corner, 1)
        return round(left), round(top), round(width), round(height)

    def nearest(self, provinces: Collection[int], count: int) -> list[int]:
        """These provinces and those closest to them, up to `count` in all unless they are more."""
        if len(self.outlines) <= count or not provinces:
            return sorted(self.outlines)
        ids = np.array(list(self.outlines))
        middles = shapely.points([(outline.x, outline.y) for outline in self.outlines.values()])
        distances = shapely.distance(middles, shapely.multipoints(middles[np.isin(ids, list(provinces))]))
        return sorted({*provinces, *ids[np.argsort(distances, kind="stable")[:count]].tolist()})

    def _way(self, provinces: tuple[int, ...]) -> str:
        if len(provinces) < 2 or not all(id in self.outlines for id in provinces):
            return ""
        points = [self.layout.anchor(provinces[0])]
        for one, other in pairwise(provinces):
            points += filter(None, [self.layout.crossing(one, other), self.layout.anchor(other)])
        return _line_path(self._on_grid(np.array(points)))

    def _on_grid(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray((points - self._origin) * self._scale)


def trace_lines(
    game: Game, tracing: Tracing, shown: Collection[int], domain: Collection[int]
) -> dict[str, str]:
    """Path data for each kind of line that touches the shown provinces, in the order of painting."""
    world = game.world
    kinds = ("realm", "domain", "river", "blocked", "strait", "road", "trade", "magic")
    lines: dict[str, list[str]] = {kind: [] for kind in kinds}
    realms = {p.id: p.ruler or -1 for p in world.provinces if not p.sea}
    for (low, high), path in sorted(tracing.edges.items()):
        if (low in domain) != (high in domain):
            lines["domain"].append(path)
        elif realms.get(low) != realms.get(high) and (low in shown or high in shown):
            lines["realm"].append(path)
    for border in world.borders:
        if border.low in shown or border.high in shown:
            pair = border.low, border.high
            for kind, present in (("river", border.river), ("blocked", border.blocked)):
                lines[kind] += [tracing.edges.get(pair, "")] if present else []
            for kind, present in (("strait", border.link), ("road", border.road or border.bridge)):
                lines[kind] += [tracing.way(pair)] if present else []
    for route in world.routes:
        if route.start in shown or route.end in shown:
            way = tracing.way(game.ruleset.trace_route(game, route).path)
            lines["magic" if route.kind in game.ruleset.magic_routes else "trade"].append(way)
    return {kind: "".join(paths) for kind, paths in lines.items() if any(paths)}


def _area_path(shape: shapely.Geometry) -> str:
    rings: Sequence[shapely.Geometry] = shapely.get_rings(shapely.get_parts(shape)).tolist()
    return "".join(path + "z" for ring in rings if (path := _line_path(shapely.get_coordinates(ring)[:-1])))


def _line_path(points: NDArray[np.float64]) -> str:
    grid = points.round().astype(int)
    steps = np.diff(grid, axis=0)
    moves = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist()))
    return f"M{grid[0, 0]} {grid[0, 1]}l{moves}".replace(" -", "-") if moves else ""
