"""Who rules where: washes, ribbons, occupation and borders."""

import numpy as np

from demesne.render.chart import Chart
from demesne.render.colours import mix
from demesne.render.surface import Pen, Shapes, Surface, Wash

_BANDS = ((1, 0.35), (0.74, 0.5), (0.5, 0.75), (0.27, 1.8))
"""The share of a ribbon's width that each takes, and of its depth of colour."""
_NARROW_BANDS = ((1, 0.8), (0.42, 2))


def weight(surface: Surface, chart: Chart) -> float:
    """Lines grow with the zoom, but more slowly than the land."""
    return float(min(max((chart.zoom(surface.sight) / 100) ** 0.5, 0.3), 1.6))


def draw_realms(surface: Surface, chart: Chart) -> None:
    row = chart.style.layers["realms"]
    if row.on or not chart.shows_realms:
        opacity = (
            row.opacity if chart.shows_realms else chart.style.mode_tint * (0.6 if chart.background else 1)
        )
        surface.wash(chart.once("wash", lambda: Wash(chart.layout, chart.fill)), opacity)


def flat_colour(chart: Chart, province: int) -> str:
    """Its ground and its realm's wash as one."""
    style, fill = chart.style, int(chart.fill[province])
    if not chart.is_land[province] or not chart.terrain[province]:
        return style["unknown" if chart.is_land[province] else "sea"]
    return mix(style["land"], f"#{fill & 0xFFFFFF:06x}", style.layers["realms"].opacity * bool(fill))


def draw_ribbons(surface: Surface, chart: Chart) -> None:
    """A band of colour inside each realm's border. A liege's runs round their vassals too."""
    if not chart.shows_realms:
        return
    row, sight = chart.style.layers["ribbons"], surface.sight.bounds(2)
    width, layout = 2 * row.width * weight(surface, chart), chart.layout
    for liege in np.unique(chart.suzerain[layout.ids[layout.areas.within(sight)]]).tolist():
        if liege:
            colour, land, edge = chart.once(("ribbon", liege), lambda: _ribbon(chart, liege))  # noqa: B023
            pens = (
                Pen(colour, width * share, row.opacity * depth)
                for share, depth in (_BANDS if width > 12 else _NARROW_BANDS)
            )
            surface.stroke(edge, *pens, inside=land)


def _ribbon(chart: Chart, liege: int) -> tuple[str, Shapes, Shapes]:
    layout, is_theirs = chart.layout, chart.suzerain == liege
    colour = "#000000" if chart.style.in_grey else f"#{int(chart.edge[is_theirs.argmax()]) & 0xFFFFFF:06x}"
    edge = Shapes.among(layout.borders, is_theirs[layout.one] != is_theirs[layout.other])
    return colour, Shapes.among(layout.areas, is_theirs[layout.ids]), edge


def draw_occupation(surface: Surface, chart: Chart) -> None:
    row = chart.style.layers["occupation"]
    for colour, shapes in chart.once("occupied", Wash(chart.layout, chart.hatching).by_colour).items():
        surface.hatch(shapes, Pen(mix(colour, chart.style["ink"], 0.2), row.width, row.opacity), 9)


def draw_sea_zones(surface: Surface, chart: Chart) -> None:
    row = chart.style.layers["sea_zones"]
    surface.stroke(chart.borders("at sea"), Pen(chart.style["sea_ink"], row.width, row.opacity))


def draw_provinces(surface: Surface, chart: Chart) -> None:
    row = chart.style.layers["provinces"]
    fading = min(0.4 + chart.zoom(surface.sight) / 130, 1)
    surface.stroke(chart.borders("inner"), Pen(chart.style["ink"], row.width, row.opacity * fading))


def draw_borders(surface: Surface, chart: Chart) -> None:
    style, row = chart.style, chart.style.layers["borders"]
    width, ink = max(row.width * weight(surface, chart), 0.8), mix(style["ink"], style["land"], 0.2)
    surface.stroke(chart.borders("vassal"), Pen(ink, width, row.opacity, (3 * width, 3 * width)))
    surface.stroke(chart.borders("realm"), Pen(ink, width, row.opacity))
    surface.stroke(chart.borders("coast"), Pen(mix(style["sea_ink"], style["ink"], 0.5), width, row.opacity))


def draw_hairlines(surface: Surface, chart: Chart) -> None:
    """Every border in the lines that are quickest to draw."""
    style = chart.style
    surface.stroke(
        chart.borders("inner"), Pen(style["ink"], 1, min(0.1 + chart.zoom(surface.sight) / 250, 0.3))
    )
    for kind in ("vassal", "realm", "coast"):
        surface.stroke(chart.borders(kind), Pen(mix(style["ink"], style["land"], 0.35)))
