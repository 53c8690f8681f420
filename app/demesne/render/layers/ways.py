"""Rivers, roads, bridges, crossings and closed borders."""

from collections import defaultdict, deque

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.model import Border
from demesne.render.chart import Chart
from demesne.render.layers.realms import weight
from demesne.render.sight import Bounds
from demesne.render.style import Style
from demesne.render.surface import Pen, Shapes, Surface

_GREAT = 2
"""Far out, only rivers of this order and above are drawn."""
_ALL_RIVERS_FROM = 22


def river_pens(style: Style, width: float) -> tuple[Pen, Pen]:
    return Pen(style["river_bank"], width + 1.2), Pen(style["river"], width)


def road_pens(style: Style, width: float) -> tuple[Pen, Pen]:
    dashes = (5 * width, 2.5 * width) if style.in_grey else ()
    return Pen(style["halo"], width + 2, 0.45), Pen(style["road"], width, 0.9, dashes)


def crossing_pen(style: Style) -> Pen:
    return Pen(style["ink"], 1.4, 0.7, (0.5, 4))


def closed_pen(style: Style, weight: float = 1) -> Pen:
    return Pen(style["ink"], 4 * weight, 0.9, (0.5, 6 * weight))


def draw_rivers(surface: Surface, chart: Chart) -> None:
    style, scale = chart.style, weight(surface, chart)
    least = 0 if chart.zoom(surface.sight) >= _ALL_RIVERS_FROM else _GREAT
    orders = {order: lines for order, lines in rivers(chart).items() if order >= least}
    for side in (0, 1):  # All the banks first, so that rivers run into each other.
        for order, lines in orders.items():
            surface.stroke(
                lines, river_pens(style, style.layers["rivers"].width * scale * (0.5 + order * 0.55))[side]
            )


def draw_roads(surface: Surface, chart: Chart) -> None:
    style, scale = chart.style, weight(surface, chart)
    closed = chart.once("closed", lambda: Shapes.among(chart.layout.borders, chart.flagged("blocked")))
    surface.stroke(closed, closed_pen(style, scale))
    surface.stroke(_steps(chart, "link"), crossing_pen(style))
    if not chart.is_on_picture:
        surface.stroke(roads(chart), *road_pens(style, style.layers["roads"].width * scale))
        surface.stroke(
            _bridges(chart, 1 / surface.sight.scale * scale, surface.sight.bounds(20)),
            Pen(style["ink"], 1.2 * scale),
        )


def roads(chart: Chart) -> Shapes:
    return _steps(chart, "road")


def rivers(chart: Chart) -> dict[int, Shapes]:
    """By order, which rises from the springs to the sea. A large river has a high one."""

    def by_order() -> dict[int, Shapes]:
        large = chart.flagged("river", "large")
        stretches = np.flatnonzero(large | chart.flagged("river", "moderate"))
        flow = _flow(chart, stretches)
        orders = np.where(
            large[stretches], np.clip(flow**0.4 + 2, 3, 5), np.minimum(flow**0.5 - 0.5, 2)
        ).astype(int)
        return {
            order: Shapes(chart.layout.borders, stretches[orders == order])
            for order in np.unique(orders).tolist()
        }

    return chart.once(
        "rivers", lambda: chart.layout.keep("rivers", (chart.land_sources, chart.ways), by_order)
    )


def _flow(chart: Chart, stretches: NDArray[np.intp]) -> NDArray[np.float64]:
    """How many stretches drain through each, on their shortest way to a coast."""

    def ends(indexes: NDArray[np.intp]) -> list[list[complex]]:
        lines = chart.layout.borders.geometries[indexes]
        return [
            (shapely.get_coordinates(shapely.get_point(lines, end)) @ (1, 1j)).tolist() for end in (0, -1)
        ]

    meeting = defaultdict(list)
    for index, (one, other) in enumerate(zip(*ends(stretches), strict=True)):
        meeting[one].append((index, other))
        meeting[other].append((index, one))
    shore = {point for points in ends(chart.borders("coast").indexes) for point in points}
    below: dict[int, int | None] = {}
    for mouths in ([point for point in meeting if point in shore], *([point] for point in meeting)):
        waiting = deque[tuple[complex, int | None]]((mouth, None) for mouth in mouths)
        while waiting:
            point, downstream = waiting.popleft()
            for index, upstream in meeting[point]:
                if index not in below:
                    below[index] = downstream
                    waiting.append((upstream, index))
    flow = np.ones(len(stretches))
    for index, downstream in reversed(below.items()):
        if downstream is not None:
            flow[downstream] += flow[index]
    return flow


def _pairs(chart: Chart, feature: str) -> list[tuple[int, int]]:
    drawn = chart.once("drawn", lambda: set(chart.layout.ids.tolist()))
    ways: list[Border] = [way for way in chart.ways if getattr(way, feature)]
    return [(way.low, way.high) for way in ways if way.low in drawn and way.high in drawn]


def _steps(chart: Chart, feature: str) -> Shapes:
    def trace() -> Shapes:
        return Shapes.of(
            np.asarray(shapely.linestrings(chart.layout.steps(pairs)))
            if (pairs := _pairs(chart, feature))
            else []
        )

    return chart.once(feature, trace)


_PARAPET = np.array([(-6, 4.6), (-3.6, 2.6), (3.6, 2.6), (6, 4.6)])


def _bridges(chart: Chart, size: float, sight: Bounds) -> Shapes:
    """Two parapets along the road, where it meets the river."""
    ways = _steps(chart, "bridge")
    lines = ways.layer.geometries[ways.within(sight)]
    parapets = []
    for points in map(shapely.get_coordinates, lines):
        middle = len(points) // 2
        along = points[middle + 1] - points[middle - 1]
        along /= np.hypot(*along) or 1
        for side in (1, -1):
            turned = _PARAPET @ np.array([along, (-along[1] * side, along[0] * side)])
            parapets.append(shapely.LineString(points[middle] + turned * size))
    return Shapes.of(parapets)
