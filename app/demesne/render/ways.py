"""Rivers, roads, bridges, straits, trade routes and works on the way."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPen

from demesne.engine import ActiveEffect, Mark, RouteState
from demesne.model import Border, Route
from demesne.render.canvas import Canvas
from demesne.render.paths import pen, way_path

_FINE_ZOOM = 16
"""Below this many points to a province, roads would only be clutter."""


def paint_ways(canvas: Canvas) -> Iterator[None]:
    style, world = canvas.style, canvas.game.world
    weight = min(max(canvas.zoom / 70, 0.45), 1.3)
    lines = canvas.once("border lines", lambda: _border_lines(canvas))
    yield from canvas.stroke_borders("moderate", lines["moderate"], pen(style.river, 2.8 * weight))
    yield from canvas.stroke_borders(
        "large", lines["large"], pen(style.river, 5 * weight), pen(style.sea, 1.6 * weight)
    )
    yield from canvas.stroke_borders(
        "blocked", lines["blocked"], pen(style.danger, 4 * weight, dashes=(0.2, 1.6))
    )
    if canvas.zoom < _FINE_ZOOM:
        return
    borders = [
        border for border in world.borders if border.low in canvas.visible or border.high in canvas.visible
    ]
    straits = [(border.low, border.high) for border in borders if border.link]
    yield from _stroke(canvas, straits, pen(style.ink, 1.4, alpha=0.6, dashes=(0.5, 3)))
    roads = [(border.low, border.high) for border in borders if border.road]
    yield from _stroke(canvas, roads, pen(style.halo, 4 * weight, alpha=0.6), pen(style.road, 2 * weight))
    for border in borders:
        if border.bridge:
            _paint_bridge(canvas, border, weight)
    works = [
        mark.provinces for mark in canvas.once("marks", lambda: marks(canvas)) if len(mark.provinces) > 1
    ]
    yield from _stroke(canvas, works, pen(style.road, 2 * weight, dashes=(1, 2.5)))
    for route, state in canvas.once("routes", lambda: _trace_routes(canvas)):
        colour = (
            style.danger
            if state.problem
            else style.magic
            if route.kind in canvas.game.ruleset.magic_routes
            else style.trade
        )
        beads = pen(colour, 5 * weight, dashes=(0.01, 3.2 if state.problem else 1.9))
        rim = pen(style.halo, 7.5 * weight, dashes=[length * 5 / 7.5 for length in beads.dashPattern()])
        yield from _stroke(canvas, [state.path], rim, beads)


def marks(canvas: Canvas) -> list[Mark]:
    found = (effect.mark(canvas.game) for effect in ActiveEffect.all(canvas.game))
    return [mark for mark in found if mark and all(id in canvas.game.world.shapes for id in mark.provinces)]


def paint_adjacency(canvas: Canvas) -> Iterator[None]:
    canvas.painter.setPen(pen(canvas.style.magic, alpha=0.8))
    for one in canvas.visible:
        others = (id for id in canvas.game.world.neighbours(one) if id > one or id not in canvas.visible)
        canvas.painter.drawLines([QLineF(canvas.anchor(one), canvas.anchor(other)) for other in others])
        yield


def _trace_routes(canvas: Canvas) -> list[tuple[Route, RouteState]]:
    return [
        (route, canvas.game.ruleset.trace_route(canvas.game, route)) for route in canvas.game.world.routes
    ]


def _border_lines(canvas: Canvas) -> dict[str, NDArray[np.bool_]]:
    world, layout = canvas.game.world, canvas.layout
    span = world.provinces.last_id + 1
    keys = np.minimum(layout.one, layout.other) * span + np.maximum(layout.one, layout.other)
    groups = {size: world.borders.by("river", size) for size in ("moderate", "large")}
    groups["blocked"] = world.borders.by("blocked", True)
    return {name: np.isin(keys, [b.low * span + b.high for b in borders]) for name, borders in groups.items()}


def _stroke(canvas: Canvas, ways: Sequence[Sequence[int]], *pens: QPen) -> Iterator[None]:
    paths = [way_path(canvas.layout, way, canvas.view) for way in ways if not canvas.visible.isdisjoint(way)]
    for one in pens:
        for path in paths:
            canvas.painter.strokePath(path, one)
            yield


def _paint_bridge(canvas: Canvas, border: Border, weight: float) -> None:
    """The mapmaker's sign: two flared parapets beside the way."""
    if (crossing := canvas.layout.crossing(border.low, border.high)) is None:
        return
    painter = canvas.painter
    painter.save()
    painter.translate(canvas.view.to_screen(crossing))
    painter.rotate(-QLineF(canvas.anchor(border.low), canvas.anchor(border.high)).angle())
    painter.scale(max(weight, 0.6), max(weight, 0.6))
    painter.fillRect(QRectF(-6, -3, 12, 6), QColor(canvas.style.halo))
    painter.setPen(pen(canvas.style.ink, 1.6))
    for side in (-1, 1):
        painter.drawPolyline([QPointF(x, y * side) for x, y in ((-8.5, 6), (-5.5, 3), (5.5, 3), (8.5, 6))])
    painter.restore()
