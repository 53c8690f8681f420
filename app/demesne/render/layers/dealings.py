"""Lines that the game draws over the land: fronts, routes, roads being built, and the adjacency graph."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from demesne.render.layers.realms import weight
from demesne.render.room import around
from demesne.render.sheet import Sheet
from demesne.render.style import Style, icon_symbol
from demesne.render.surface import Pen, Shapes, Stamp, Symbol


def front_pens(style: Style, width: float) -> tuple[Pen, Pen]:
    return Pen(style["halo"], width + 2, 0.8), Pen(style["danger"], width, 1, (width, width * 1.7))


def war_badge(style: Style) -> Symbol:
    return icon_symbol("sword-cross", style["halo"], style["danger"], style["halo"])


def route_pens(style: Style, colour: str, width: float) -> tuple[Pen, Pen]:
    """Beads, set wider apart on a route that has stopped."""
    dashes = (0.1, width * {"danger": 3.4, "magic": 1.5, "trade": 2.1}[colour])
    return Pen(style["halo"], width + 1.8, 0.9, dashes), Pen(style[colour], width, 1, dashes)


def works_pen(style: Style) -> Pen:
    return Pen(style["road"], 1.4, 0.9, (2, 4))


def draw_fronts(sheet: Sheet) -> Iterator[None]:
    width = sheet.style.layers["wars"].width * weight(sheet.surface, sheet.chart)
    for _, front in _fronts(sheet):
        sheet.surface.begin("wars")
        sheet.surface.stroke(front, *front_pens(sheet.style, width))
        yield


def draw_wars(sheet: Sheet) -> Iterator[None]:
    """Crossed swords on the front or, if the enemies do not meet, by both capitals."""
    surface, layout, world = sheet.surface, sheet.chart.layout, sheet.situation.game.world
    size = min(max(sheet.zoom / 5, 13), 22)
    for sides, front in _fronts(sheet):
        if len(lines := layout.borders.geometries[front.indexes]):
            middles = shapely.line_interpolate_point(
                lines[np.argsort(-shapely.length(lines))], 0.5, normalized=True
            )
            choices = [surface.sight.places(shapely.get_coordinates(middles)).tolist()]
        else:
            seats = (seat for side in sides if (seat := world.regents[side].capital) and seat in world.shapes)
            places = map(surface.sight.place, map(layout.anchor, seats))
            choices = [[(x - size * away, y + 6) for away in (1, 2, 3, -3)] for x, y in places]
        for spots in choices:
            if spot := next(
                (spot for spot in spots if sheet.room.claim(around(spot[0], spot[1], size))), None
            ):
                surface.begin("wars")
                surface.stamp(Stamp(war_badge(sheet.style), spot[0], spot[1], size))
        yield


def _fronts(sheet: Sheet) -> Iterator[tuple[list[int], Shapes]]:
    """The two sides of each war, and the borders between the lands that they hold."""
    chart, holder = sheet.chart, np.where(sheet.chart.occupier > 0, sheet.chart.occupier, sheet.chart.realm)
    for sides in sorted(map(sorted, sheet.situation.wars)) if sheet.style.shows("wars", sheet.zoom) else ():
        one, other = holder[chart.layout.one], holder[chart.layout.other]
        yield (
            sides,
            Shapes.among(chart.layout.borders, np.isin(one, sides) & np.isin(other, sides) & (one != other)),
        )


def draw_routes(sheet: Sheet) -> Iterator[None]:
    game, style, surface, chart = sheet.situation.game, sheet.style, sheet.surface, sheet.chart
    if style.shows("works", sheet.zoom):
        surface.begin("works")
        surface.stroke(_ways(sheet, sheet.situation.ways), works_pen(style))
    if not style.shows("routes", sheet.zoom):
        return
    layout, paths = chart.layout, dict[str, list[Sequence[int]]](trade=[], magic=[], danger=[])
    near = set(layout.ids[layout.areas.within(surface.sight.bounds(6 * sheet.zoom))].tolist())
    for route in (route for route in game.world.routes if route.start in near or route.end in near):
        state = sheet.situation.trace(route)
        paths[
            "danger" if state.problem else "magic" if route.kind in game.ruleset.magic_routes else "trade"
        ].append(state.path)
        yield
    surface.begin("routes")
    for colour, its in paths.items():
        width = style.layers["routes"].width * min(weight(surface, chart), 1.2)
        surface.stroke(_ways(sheet, its), *route_pens(style, colour, width))
        yield


def draw_adjacency(sheet: Sheet) -> Iterator[None]:
    layout, world = sheet.chart.layout, sheet.situation.game.world
    if sheet.style.layers["adjacency"].on:
        near = layout.ids[layout.areas.within(sheet.surface.sight.bounds(sheet.zoom))].tolist()
        pairs = sorted({(min(id, other), max(id, other)) for id in near for other in world.neighbours(id)})
        ends = np.array(layout.anchors([id for pair in pairs for id in pair])).reshape(-1, 2, 2)
        sheet.surface.stroke(
            Shapes.of(np.asarray(shapely.linestrings(ends))), Pen(sheet.style["magic"], 1, 0.8)
        )
        yield


def _ways(sheet: Sheet, paths: Sequence[Sequence[int]]) -> Shapes:
    """A step that several share is drawn once, so that its beads stay apart."""
    shapes = sheet.situation.game.world.shapes
    steps = {
        (min(step), max(step))
        for path in paths
        for step in pairwise(path)
        if all(id in shapes for id in step)
    }
    return Shapes.of(
        np.asarray(shapely.linestrings(sheet.chart.layout.steps(sorted(steps)))) if steps else []
    )
