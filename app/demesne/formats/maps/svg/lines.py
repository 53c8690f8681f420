"""Which of a drawing's open lines are rivers and roads, and what they are called."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from demesne.formats.maps.kinds import LineKind, line_kind, only_classes_a_line, says_large
from demesne.formats.maps.svg.figures import Colour, Lettering, Naming, Stroke
from demesne.formats.maps.svg.water import hue, is_blue
from demesne.formats.maps.ways import Way, chained
from demesne.geo.atlas import Region
from demesne.geo.coverage import typical_width

_STOPS = (np.arange(24) + 0.5) / 24


def said_to_be(stroke: Stroke) -> LineKind:
    """What the file's words make of a line, the nearest first."""
    outer = [
        line_kind(word) for group in reversed(stroke.groups) for word in (*group.naming.kinds, group.title)
    ]
    classes = [*map(line_kind, stroke.naming.kinds), line_kind(" ".join(stroke.naming.kinds))]
    own = line_kind(stroke.naming.name or stroke.naming.code, is_name=True)
    layer = next(filter(None, outer), None)
    # A legend shows a river too, and a road may be called after one.
    if any(re.search(r"(?i)\b(legend|key)\b", group.title) for group in stroke.groups):
        return "other"
    by_class = next((kind for kind in classes if kind in ("river", "road")), None) or classes[-1]
    is_generic = only_classes_a_line(stroke.naming.name)
    return by_class or (own if is_generic else "") or layer or own


def ways_in(
    strokes: Sequence[Stroke], regions: Sequence[Region], lettering: Sequence[Lettering]
) -> list[Way]:
    """`lettering` is the text that names no province."""
    outlines = [region.outline for region in regions if not region.sea]
    if not strokes or not outlines:
        return []
    land = _Land(outlines)
    along = {text.follows: text.text for text in lettering if text.follows is not None}
    said, guessed = list[Way](), list[Way]()
    for stroke in strokes:
        name, by_word = _name(stroke) or along.get(stroke.element, ""), said_to_be(stroke)
        by_word = by_word or line_kind(name, is_name=True)
        if (kind := by_word or _look(stroke)) in ("river", "road"):
            sizes = (*stroke.naming.kinds, *(group.title for group in stroke.groups[-1:]))
            is_large = kind == "river" and any(map(says_large, sizes))
            (said if by_word else guessed).extend(Way(line, kind, name, is_large) for line in stroke.lines)
    ways = [way for way in chained(said) if land.share_of(way.line) > 0]
    return _lettered([*ways, *land.plausible(chained(guessed))], lettering)


def _look(stroke: Stroke) -> LineKind:
    if stroke.is_arrow:
        return ""
    if is_blue(stroke.colour):
        return "river"
    return "road" if stroke.is_dashed or _is_brown(stroke.colour) else ""


def _is_brown(colour: Colour) -> bool:
    return (tint := hue(colour)) is not None and (tint < 50 or tint > 345) and max(colour) - min(colour) > 40


def _name(stroke: Stroke) -> str:
    """Its own, or that of a group which holds one river or road."""
    namings: list[Naming] = [stroke.naming]
    if stroke.groups and not stroke.groups[-1].is_layer:
        title, outer = stroke.groups[-1].title, stroke.groups[:-1]
        is_one = line_kind(title, is_name=True) or any(line_kind(group.title) for group in outer)
        namings += [stroke.groups[-1].naming] * bool(
            is_one and not re.search(r"(?i)(river|road|route)s\b", title)
        )
    for naming in namings:
        if not only_classes_a_line(naming.name):
            is_slug = not naming.is_label and naming.name.islower()
            return " ".join(map(str.capitalize, re.split("[- ]", naming.name))) if is_slug else naming.name
    return ""


def _lettered(ways: list[Way], lettering: Sequence[Lettering]) -> list[Way]:
    """A line without a name takes a river's or road's name that is written beside it."""
    trees = {
        kind: shapely.STRtree([way.line if way.kind == kind else LineString() for way in ways])
        for kind in ("river", "road")
    }
    for text in lettering:
        layers = (line_kind(re.sub(r"(?i)label|text", "", group.title)) for group in text.groups[-2:])
        kind = line_kind(text.text, is_name=True) or next(filter(None, layers), "")
        if kind in trees and text.size > 0 and not only_classes_a_line(text.text):
            reach = 2 * text.size + text.width / 2
            for index in trees[kind].query_nearest(shapely.Point(text.middle), reach, all_matches=False):
                ways[index] = ways[index]._replace(name=ways[index].name or text.text)
    return ways


class _Land:
    """Tells a river or road, known only by its look, from a border, a coast, a grid or an ornament."""

    def __init__(self, outlines: Sequence[shapely.Geometry]) -> None:
        self._areas = shapely.STRtree(outlines)
        self._width = typical_width(self._areas.geometries)
        self._edges = shapely.STRtree(shapely.boundary(outlines))

    def share_of(self, line: LineString) -> float:
        return float((self._met(self._areas, line) > 0).mean())

    def plausible(self, ways: list[Way]) -> list[Way]:
        ways = [way for way in ways if way.line.length > 0.5 * self._width]
        bearings = Counter(map(self._bearing, ways))
        rivers = [way.line for way in ways if way.kind == "river"]
        blue_borders = len(rivers) > 2 and self._share_of_borders_under(rivers) > 0.7
        found = []
        for way in ways:
            provinces, edges = self._met(self._areas, way.line), self._met(self._edges, way.line)
            ends = shapely.get_point(way.line, [0, -1])
            is_ruled = (bearing := self._bearing(way)) is not None and (
                way.kind == "river" or bearings[bearing] > 2
            )
            passes_over = not len(self._areas.query(ends, "dwithin", self._width / 4)[0])
            is_coast = ((edges == 1) & self._beside_water(way.line)).mean() > 0.5
            is_border = (edges > 0).mean() > 0.7 and (way.kind == "road" or blue_borders)
            if (provinces > 0).mean() > 0.6 and not (is_ruled or passes_over or is_coast or is_border):
                found.append(way)
        return found

    def _met(self, tree: shapely.STRtree, line: LineString) -> np.ndarray:
        """For stops along the line, how many of the tree's shapes are there."""
        stops = shapely.line_interpolate_point(line, _STOPS, normalized=True)
        return np.bincount(tree.query(stops, "dwithin", self._width / 25)[0], minlength=len(_STOPS))

    def _beside_water(self, line: LineString) -> np.ndarray:
        stops = shapely.get_coordinates(shapely.line_interpolate_point(line, _STOPS, normalized=True))
        around = shapely.points(
            stops[:, None] + self._width / 10 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        )
        is_dry = np.isin(np.arange(around.size), self._areas.query(around.ravel(), "intersects")[0])
        return np.asarray(~is_dry.reshape(-1, 4).all(axis=1))

    def _bearing(self, way: Way) -> int | None:
        """In degrees, if the line is straight."""
        (x, y), *_, (far_x, far_y) = shapely.get_coordinates(way.line)
        chord = complex(far_x - x, far_y - y)
        return (
            round(float(np.angle(chord, deg=True))) % 180 if abs(chord) > 0.9995 * way.line.length else None
        )

    def _share_of_borders_under(self, lines: list[LineString]) -> float:
        edges = self._edges.geometries[:: len(self._edges.geometries) // 200 + 1]
        stops = shapely.line_interpolate_point(edges[:, None], _STOPS, normalized=True).ravel()
        inner = stops[
            np.bincount(self._edges.query(stops, "dwithin", self._width / 25)[0], minlength=len(stops)) > 1
        ]
        return len(set(shapely.STRtree(lines).query(inner, "dwithin", self._width / 25)[0])) / max(
            len(inner), 1
        )
