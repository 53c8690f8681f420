"""Mountains, hills, woods and marsh, as symbols that gather into ranges and keep clear of ways and names."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.curves import label_arc
from demesne.render.chart import Chart, is_numbered
from demesne.render.layers.rivers import rivers
from demesne.render.layers.ways import roads
from demesne.render.noise import scatter, swell
from demesne.render.sight import Bounds
from demesne.render.style import Relief, symbol
from demesne.render.surface import Shapes, Stamp, Surface

_GROWTH = 0.52
"""Symbols grow with this power of the zoom, so that closer up there are more of them."""
_CLOSEST = 700


def draw_relief(surface: Surface, chart: Chart) -> None:
    from demesne.render.textures import relief_of

    style, sight, stamps = chart.style, surface.sight, []
    # Within a step of the zoom, symbols keep their places and grow with the land.
    step = 2 ** (round(2 * math.log2(chart.zoom(sight))) / 2)
    point = chart.unit / step * (min(step, _CLOSEST) / 100) ** _GROWTH
    kinds = chart.once("relief", lambda: [relief_of(style, terrain) for terrain in chart.terrains])
    for seed, kind in enumerate(style.relief):
        terrains = [number for number, its in enumerate(kinds) if its is kind]
        is_such = chart.is_land & np.isin(chart.terrain, terrains)
        symbols = [symbol(style, name) for name in kind.symbols]
        reach = sight.bounds(kind.size * point * sight.scale)
        points, sizes, variants = _sow(chart, kind, is_such, reach, point, step, seed * 10)
        rows = zip(
            sight.places(points).tolist(), (sizes * sight.scale).tolist(), variants.tolist(), strict=True
        )
        stamps += [Stamp(symbols[int(pick * len(symbols))], x, y, size) for (x, y), size, pick in rows]
    surface.stamp(*sorted(stamps, key=lambda stamp: stamp.y + stamp.size * 0.3))


def _sow(
    chart: Chart,
    kind: Relief,
    is_such: NDArray[np.bool_],
    bounds: Bounds,
    point: float,
    step: float,
    seed: int,
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """Places, sizes on the map, and a number to choose each one's symbol by."""
    layout, cell, size = chart.layout, kind.spacing * point, kind.size * point
    near = np.flatnonzero(is_such[layout.ids] & layout.areas.within(bounds))
    if not len(near):
        return np.empty((0, 2)), np.empty(0), np.empty(0)
    low = np.maximum(layout.areas.bounds[near, :2].min(0), bounds[:2]) / (cell, cell * 0.8)
    high = np.minimum(layout.areas.bounds[near, 2:].max(0), bounds[2:]) / (cell, cell * 0.8)
    columns, rows = (
        axis.ravel()
        for axis in np.meshgrid(*(np.arange(int(a) - 2, int(b) + 2) for a, b in zip(low, high, strict=True)))
    )
    jitter = 0.7 if kind.size > kind.spacing else 0.45  # Those that do not hide each other must not cross.
    x = (columns + rows % 2 / 2 + jitter * scatter(columns, rows, seed)) * cell
    y = (rows + jitter * scatter(columns, rows, seed + 1)) * cell * 0.8
    crest = 1 - np.abs(2 * swell(x / chart.unit * 1.6, y / chart.unit * 1.6, 7) - 1)
    chosen = np.flatnonzero(scatter(columns, rows, seed + 2) < kind.density * (0.45 + 0.75 * crest))
    tree = shapely.STRtree(np.asarray(shapely.points(x[chosen], y[chosen])))
    is_kept = np.zeros(len(chosen), bool)
    is_kept[tree.query(layout.areas.geometries[near], "contains")[1]] = True

    def beside(lines: Shapes, distance: float) -> NDArray[np.intp]:
        wider = (bounds[0] - distance, bounds[1] - distance, bounds[2] + distance, bounds[3] + distance)
        return np.asarray(tree.query(lines.layer.geometries[lines.within(wider)], "dwithin", distance)[1])

    style = chart.style
    is_kept[beside(chart.borders("realm"), size * 0.3)] = False
    ways = [
        chart.borders("coast"),
        *(lines for _, lines in (rivers(chart) if style.layers["rivers"].on else ())),
    ]
    for lines in (*ways, *([roads(chart)] if style.shows("roads", step) else ())):
        is_kept[beside(lines, size * 0.36 + point)] = False
    if style.layers["labels"].on:
        arcs = chart.once(
            "labels",
            lambda: Shapes.of([shapely.LineString(label_arc(one, chart.unit)) for one in chart.labels]),
        )
        is_kept[beside(arcs, size * 0.3 + 7 * chart.unit / step)] = False
    if style.shows("towns", step / 1.3):
        is_kept[_in_clearings(chart, bounds, tree, step)] = False
    sizes = np.full(len(chosen), size)
    if kind.roughness > 0.6:  # Ranges rise from foothills to a crest.
        foot = chart.once(
            kind, lambda: Shapes.among(layout.borders, is_such[layout.one] != is_such[layout.other])
        )
        sizes *= np.round((0.7 + 0.55 * crest[chosen]) * 6) / 6
        sizes[beside(foot, size * 0.4)] = size * 0.66
    kept = chosen[is_kept]
    return np.column_stack([x[kept], y[kept]]), sizes[is_kept], scatter(columns[kept], rows[kept], seed + 3)


def _in_clearings(chart: Chart, bounds: Bounds, tree: shapely.STRtree, step: float) -> NDArray[np.intp]:
    """Room for each town, its name and its holdings."""
    layout, point = chart.layout, chart.unit / step
    near = (layout.provinces[id] for id in layout.ids[layout.areas.within(bounds)].tolist())
    anchors = np.array(
        layout.anchors([one.id for one in near if one.ruler or not is_numbered(one.name)])
    ).reshape(-1, 2)
    across = min(19 + step / 9, 42) * point
    depth = (30 if chart.style.shows("holdings", step) else 5) * point
    x, y = anchors.T
    return np.asarray(tree.query(shapely.box(x - across, y - 19 * point, x + across, y + depth))[1])
