"""Roads, bridges, crossings and closed borders."""

import numpy as np
import shapely

from demesne.model import Border
from demesne.render.chart import Chart
from demesne.render.layers.realms import weight
from demesne.render.sight import Bounds
from demesne.render.style import Style
from demesne.render.surface import Pen, Shapes, Surface


def road_pens(style: Style, width: float) -> tuple[Pen, Pen]:
    dashes = (5 * width, 2.5 * width) if style.in_grey else ()
    return Pen(style["halo"], width + 2, 0.45), Pen(style["road"], width, 0.9, dashes)


def crossing_pen(style: Style) -> Pen:
    return Pen(style["ink"], 1.4, 0.7, (0.5, 4))


def closed_pen(style: Style, weight: float = 1) -> Pen:
    return Pen(style["ink"], 4 * weight, 0.9, (0.5, 6 * weight))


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
    ways, pairs, layout, parapets = _steps(chart, "bridge"), _pairs(chart, "bridge"), chart.layout, []
    courses = chart.once("courses", lambda: {(way.low, way.high): way.course for way in chart.ways})
    for index in ways.within(sight).tolist():
        road, river = ways.layer.geometries[index], chart.rivers.get(courses[pairs[index]] or 0)
        water = (
            [shapely.LineString(river.points)]
            if river
            else layout.borders.geometries[layout.between(*pairs[index])]
        )
        meeting = shapely.get_coordinates(shapely.shortest_line(road, shapely.multilinestrings(water)))
        at = road.project(shapely.Point(meeting[0])) if len(meeting) else road.length / 2
        behind, middle, ahead = (
            np.array(road.interpolate(max(at + by, 0)).coords[0]) for by in (-size, 0, size)
        )
        along = (ahead - behind) / (np.hypot(*(ahead - behind)) or 1)
        for side in (1, -1):
            turned = _PARAPET @ np.array([along, (-along[1] * side, along[0] * side)])
            parapets.append(shapely.LineString(middle + turned * size))
    return Shapes.of(parapets)
