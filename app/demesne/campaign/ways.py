"""Drawing rivers and roads on a running game, and keeping the borders' flags true to them."""

from collections.abc import Collection, Iterable
from typing import Literal

import numpy as np
import shapely
from shapely.ops import substring

from demesne.engine.game import Game
from demesne.geo.courses import Country, Pair
from demesne.geo.curves import rounded
from demesne.geo.following import follow_borders
from demesne.geo.patch import Coverage
from demesne.model import Border, Point, Refusal, World
from demesne.model.entities import MAX_NAME, Course
from demesne.model.names import counted, listed


def draw_river(
    game: Game, stroke: list[Point], reach: float, size: Literal["moderate", "large"], name: str = ""
) -> str:
    """One that keeps near borders takes their course. Any other lies as it was drawn, as far as the sea."""
    world, coverage = game.world, Coverage(game.world)
    followed = follow_borders(coverage, stroke, reach)
    points = followed.points if followed else _ashore(coverage, stroke, reach)
    if _is_inland(coverage, points[0], reach) < _is_inland(coverage, points[-1], reach):
        points.reverse()
    river = world.put(Course(points=tuple(points), name=name[:MAX_NAME], size=size))
    borders = followed.borders if followed else _country(world, _along(coverage, points)).parted_by(points)
    earlier = {world.border(*pair).course for pair in borders}
    for pair in borders:
        _wet(world, pair, river, world.border(*pair))
    for id in filter(None, earlier):
        if not world.borders.by("course", id):  # It has been drawn over.
            world.remove(world.rivers[id])
    return f"{name or 'The river'} {_lie(game, borders)}."


def remove_river(game: Game, river: Course) -> None:
    for border in game.world.borders.by("course", river.id):
        game.world.set_border(border.low, border.high, river="", bridge=False)
    game.world.remove(river)


def revise_river(game: Game, river: Course, name: str, size: Literal["moderate", "large"]) -> None:
    game.world.update(river, name=name, size=size)
    for border in game.world.borders.by("course", river.id):
        game.world.update(border, river=size)


def erase_rivers(game: Game, stroke: list[Point], reach: float) -> str:
    """A drawn one goes whole."""
    world, line = game.world, shapely.LineString(stroke if stroke[1:] else stroke * 2)
    followed = follow_borders(Coverage(world), stroke, reach)
    borders = [world.border(*pair) for pair in followed.borders] if followed else []
    drawn = {border.course for border in borders if border.course}
    if not any(border.river for border in borders):
        drawn = {one.id for one in world.rivers if shapely.LineString(one.points).dwithin(line, reach)}
        if not drawn:
            raise Refusal("There is no river there.")
    for border in borders:
        world.set_border(border.low, border.high, river="", bridge=False)
    for id in drawn:
        remove_river(game, world.rivers[id])
    return "The river is gone."


def draw_road(game: Game, stroke: list[Point], name: str = "", bridged: bool = True) -> str:
    world, legs = game.world, _legs(game.world, stroke)
    for pair, way in legs.items():
        border = world.border(*pair)
        bridge = border.bridge or (bridged and bool(border.river))
        world.set_border(
            *pair, road=True, way=way, road_name=name[:MAX_NAME] or border.road_name, bridge=bridge
        )
    if any(world.border(*pair).needs_bridge for pair in legs):
        return "The road meets a river, and needs a bridge there to be of use."
    return f"{name or 'The road'} crosses {counted(len(legs), 'border')}."


def erase_roads(game: Game, stroke: list[Point]) -> str:
    for pair in _legs(game.world, stroke):
        game.world.set_border(*pair, road=False)
    return "The road is gone."


def whole_road(world: World, leg: Border) -> list[Border]:
    """Every leg of the same name; or of one without, as far as its forks."""
    if leg.road_name:
        return list(world.borders.by("road_name", leg.road_name))
    legs = [leg]
    for end in (leg.low, leg.high):
        while len(ahead := [one for one in world.borders_of(end) if one.road]) == 2:
            onward = [one for one in ahead if one not in legs and not one.road_name]
            if not onward:
                break
            legs, end = legs + onward, onward[0].low + onward[0].high - end
    return legs


def reflow(world: World, provinces: Collection[int]) -> list[str]:
    """After these have changed shape or seat: which of their borders each drawn river now lies on."""
    coverage, notes = Coverage(world), []
    land = [id for id in provinces if id in world.provinces and not world.provinces[id].sea]
    if not (land and len(world.rivers)):
        return []
    around = coverage.with_neighbours(land)
    areas, country = shapely.STRtree([coverage[id] for id in around]), _country(world, around)
    wet = {
        pair: river
        for river in sorted(world.rivers, key=lambda river: river.size == "large")
        if len(areas.query(shapely.LineString(river.points), "intersects"))
        for pair in country.parted_by(river.points)
    }
    for pair in (pair for pair in country.pairs if not set(pair).isdisjoint(land)):
        border, names = world.border(*pair), listed(world.provinces[id].name for id in pair)
        if pair in wet and (border.course or not border.river):
            _wet(world, pair, wet[pair], border)
            notes += [f"A river now parts {names}."] * (not border.river)
        elif border.course:
            world.set_border(*pair, river="", bridge=False)
            notes.append(f"No river parts {names} now.")
    return notes


def _wet(world: World, pair: Pair, river: Course, border: Border) -> None:
    """A road that was open stays open."""
    world.set_border(*pair, river=river.size, course=river.id, bridge=border.bridge or border.has_open_road)


def _legs(world: World, stroke: list[Point]) -> dict[Pair, tuple[Point, ...]]:
    ids = _along(Coverage(world), stroke) if len(set(stroke)) > 1 else []
    linked = {(border.low, border.high) for border in world.borders.by("link", True)}
    legs = _country(world, ids).joined_by(stroke, linked) if ids else {}
    if not (legs := {pair: way for pair, way in legs.items() if not world.border(*pair).blocked}):
        raise Refusal("A road leads from one province of land into the next.")
    return legs


def _along(coverage: Coverage, points: list[Point]) -> list[int]:
    near = coverage.with_neighbours(coverage.near(shapely.LineString(points)))
    return [id for id in near if not coverage.world.provinces[id].sea]


def _country(world: World, ids: Iterable[int]) -> Country:
    land = [province for id in ids if not (province := world.provinces[id]).sea]
    return Country(
        {one.id: world.shapes[one.id].outline for one in land}, {one.id: one.label for one in land}
    )


def _ashore(coverage: Coverage, stroke: list[Point], reach: float) -> list[Point]:
    """From where it first is on land to where it last is."""
    line = shapely.LineString(rounded(np.array(stroke))) if len(set(stroke)) > 1 else shapely.LineString()
    ids = _along(coverage, stroke) if line.length else []
    on_land = shapely.get_coordinates(shapely.intersection(line, [coverage[id] for id in ids]))
    along = shapely.line_locate_point(line, shapely.points(on_land)) if len(on_land) else np.zeros(1)
    if np.ptp(along) < reach:
        raise Refusal("Draw the river over land, or along a border between provinces of land.")
    return [(x, y) for x, y, *_ in substring(line, along.min(), along.max()).simplify(reach / 30).coords]


def _is_inland(coverage: Coverage, point: Point, reach: float) -> bool:
    """Whether there is land all round it."""
    around = shapely.Point(point).buffer(reach / 2)
    land = [coverage[id] for id in coverage.near(around) if not coverage.world.provinces[id].sea]
    return bool(shapely.union_all(land).contains(around))


def _lie(game: Game, borders: list[Pair]) -> str:
    if len(borders) == 1:
        return f"lies between {listed(map(game.province_name, borders[0]))}"
    return f"lies on {len(borders)} borders" if borders else "parts no towns, so the rules pass over it"
