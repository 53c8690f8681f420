"""The sea, the land and the picture that may lie under them."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from demesne.render.background import background_texture
from demesne.render.chart import Chart
from demesne.render.colours import argb, mix
from demesne.render.surface import Pen, Shapes, Surface, Wash

_WATER_LINES = (0.045, 0.1, 0.17, 0.26)
"""How far out each runs, in provinces."""


def draw_sea(surface: Surface, chart: Chart) -> None:
    surface.box((0, 0, surface.sight.width, surface.sight.height), chart.style["sea"])
    if background := chart.background:
        sources = background, chart.layout.areas, (chart.terrain == 0).tobytes(), chart.style
        texture = chart.layout.keep(
            "background",
            sources,
            lambda: background_texture(
                background, _unexplored(chart), chart.style["unknown"], chart.style.in_grey
            ),
        )
        if texture:
            surface.picture(texture, 1 if background.is_map else background.opacity)


def draw_shallows(surface: Surface, chart: Chart) -> None:
    from demesne.render.textures import shallows_texture

    if not chart.background:
        sources = chart.land_sources, chart.style
        surface.picture(chart.layout.keep("shallows", sources, lambda: shallows_texture(chart)))


def draw_water_lines(surface: Surface, chart: Chart) -> None:
    def trace() -> list[Shapes]:
        shore: BaseGeometry = shapely.MultiPolygon(_land(chart).layer.geometries.tolist())
        reached, lines = 0.0, []
        for distance in _WATER_LINES:
            shore = shore.simplify(distance * chart.unit / 8).buffer(
                (distance - reached) * chart.unit, quad_segs=3
            )
            lines.append(Shapes.of(shapely.get_rings(shapely.get_parts(shore))))
            reached = distance
        return lines

    row = chart.style.layers["water_lines"]
    for number, line in enumerate(
        () if chart.background else chart.layout.keep("water", chart.land_sources, trace)
    ):
        surface.stroke(line, Pen(chart.style["sea_ink"], row.width, row.opacity * (1 - number / 4.6)))


def draw_land(surface: Surface, chart: Chart) -> None:
    """Bare, or tinted by terrain. Over a picture that is being traced, it is a veil."""
    from demesne.render.textures import ground_texture

    style = chart.style
    if chart.background and not chart.background.is_map:
        surface.wash(chart.once("bare", lambda: _bare(chart)), 1 - 0.75 * chart.background.opacity)
        return
    if not chart.background and style.layers["ground"].on and chart.shows_realms:
        sources = chart.land_sources, chart.terrain.tobytes(), chart.terrains, style
        surface.picture(
            chart.layout.keep("ground", sources, lambda: ground_texture(chart)), inside=_land(chart)
        )
    elif not chart.background:
        surface.fill(_land(chart), style["land"])
    surface.fill(_unexplored(chart), style["unknown"])


def draw_flat_land(surface: Surface, chart: Chart) -> None:
    """The land and its colours in one pass, for the quick picture."""

    def colours() -> Wash:
        style, wash = chart.style, _bare(chart)
        row = style.layers["realms"]
        share = min(row.opacity + 0.12, 1) * row.on if chart.shows_realms else style.mode_tint
        fills, where = np.unique(chart.fill, return_inverse=True)
        tints = [argb(mix(style["land"], f"#{fill & 0xFFFFFF:06x}", share)) for fill in fills.tolist()]
        return Wash(chart.layout, np.where(chart.fill > 0, np.array(tints, np.uint32)[where], wash.colours))

    veil = 1 - 0.75 * (1 if chart.background.is_map else chart.background.opacity) if chart.background else 1
    surface.wash(chart.once("flat", colours), veil)


def _bare(chart: Chart) -> Wash:
    colours = np.where(chart.terrain > 0, argb(chart.style["land"]), argb(chart.style["unknown"]))
    return Wash(chart.layout, (colours * chart.is_land).astype(np.uint32))


def _unexplored(chart: Chart) -> Shapes:
    return chart.areas("unexplored", lambda: chart.is_land & (chart.terrain == 0))


def _land(chart: Chart) -> Shapes:
    """Each island and continent as one shape."""

    def unite() -> Shapes:
        provinces = chart.layout.areas.geometries[chart.is_land[chart.layout.ids]]
        parts = shapely.get_parts(shapely.coverage_union_all(provinces))
        return Shapes.of(parts[~shapely.is_empty(parts)])

    return chart.layout.keep("land", chart.land_sources, unite)
