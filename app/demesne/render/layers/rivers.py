"""Rivers, which widen to the sea: drawn ones along their courses, and the others along their borders."""

from collections import defaultdict, deque

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.curves import distances_along, rounded
from demesne.render.chart import Chart
from demesne.render.layers.realms import weight
from demesne.render.style import Style
from demesne.render.surface import Pen, Shapes, Surface

_GREAT = 2
"""Far out, only rivers of this order and above are drawn."""
_ALL_RIVERS_FROM = 22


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


def rivers(chart: Chart) -> list[tuple[int, Shapes]]:
    """By order, which rises from the springs to the sea. A large river has a high one."""
    sources = chart.land_sources, chart.ways, chart.rivers
    return chart.once(
        "rivers", lambda: chart.layout.keep("rivers", sources, lambda: [*_on_borders(chart), *_drawn(chart)])
    )


def _drawn(chart: Chart) -> list[tuple[int, Shapes]]:
    stretches = defaultdict(list)
    for river in chart.rivers.values():
        points = np.array(river.points)
        along = distances_along(points) / chart.unit
        if along[-1] > len(points) / 12:  # One that was drawn with few corners is rounded.
            along = distances_along(points := rounded(points)) / chart.unit
        least, most = (3, 5) if river.size == "large" else (0, 2)
        orders = np.minimum(least + (along[:-1] / 1.3) ** 0.8, most).astype(int)
        for order in np.unique(orders).tolist():
            own = np.flatnonzero(orders == order)
            stretches[order].append(shapely.LineString(points[own[0] : own[-1] + 2]))
    return [(order, Shapes.of(lines)) for order, lines in stretches.items()]


def _on_borders(chart: Chart) -> list[tuple[int, Shapes]]:
    large = chart.flagged("river", "large")
    stretches = np.flatnonzero(large | chart.flagged("river", "moderate"))
    flow = _flow(chart, stretches)
    orders = np.where(large[stretches], np.clip(flow**0.4 + 2, 3, 5), np.minimum(flow**0.5 - 0.5, 2)).astype(
        int
    )
    return [
        (order, Shapes(chart.layout.borders, stretches[orders == order]))
        for order in np.unique(orders).tolist()
    ]


def draw_rivers(surface: Surface, chart: Chart) -> None:
    style, scale = chart.style, weight(surface, chart)
    least = 0 if chart.zoom(surface.sight) >= _ALL_RIVERS_FROM else _GREAT
    orders = [(order, lines) for order, lines in rivers(chart) if order >= least]
    for side in (0, 1):  # All the banks first, so that rivers run into each other.
        for order, lines in orders:
            surface.stroke(
                lines, river_pens(style, style.layers["rivers"].width * scale * (0.5 + order * 0.55))[side]
            )


def river_pens(style: Style, width: float) -> tuple[Pen, Pen]:
    return Pen(style["river_bank"], width + 1.2), Pen(style["river"], width)
