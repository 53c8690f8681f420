"""Places with their signs, and the names of ranges, forests, seas, rivers and roads."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np

from demesne.geo.curves import distances_along, evenly, label_arc
from demesne.geo.warp import Points
from demesne.model.entities import LABEL_KINDS
from demesne.render.room import around
from demesne.render.sheet import Sheet
from demesne.render.sight import Sight
from demesne.render.style import Style, icon_symbol, symbol
from demesne.render.surface import Face, Stamp, Symbol
from demesne.render.typeface import advance, can_be_spaced, shortened, text_rect, width_of

_ICONS: dict[str, str] = {
    "city": "city-variant",
    "town": "home-group",
    "village": "home",
    "port": "anchor",
    "castle": "castle",
    "tower": "tower-fire",
    "temple": "church",
    "mine": "pickaxe",
    "ruin": "bank-outline",
    "lair": "skull",
    "battlefield": "sword-cross",
}
_LABEL_INKS = {"range": "ink", "forest": "wood_ink", "sea": "sea_ink", "region": "ink"}
_SLIGHT_FROM = {"town": 80, "village": 130}
"""The zoom from which these are drawn, as a map may have very many."""
_SMALLEST, _LARGEST = 10, 21
_WIDEST = 2400
"""A label that would be longer than this, in points, can no longer be read as one."""


def place_sign(style: Style, kind: str, secret: bool = False) -> tuple[Symbol, int]:
    """With its size. A secret one is drawn the other way round."""
    if secret:
        return icon_symbol(_ICONS.get(kind, "eye-off"), style["halo"], style["ink"], style["halo"]), 17
    if kind in _ICONS:
        return icon_symbol(_ICONS[kind], style["ink"], style["halo"]), 17
    return symbol(style, "place"), 8


def draw_places(sheet: Sheet) -> Iterator[None]:
    style, sight = sheet.style, sheet.surface.sight
    face = Face(13, style["ink"], style["halo"], italic=True)
    for place in sheet.situation.game.world.places if style.shows("places", sheet.zoom) else ():
        x, y = sight.place(place.at)
        is_slight = sheet.zoom < _SLIGHT_FROM.get(place.kind, 0)
        if place.kind in LABEL_KINDS or is_slight or not (0 <= x <= sight.width and 0 <= y <= sight.height):
            continue
        (sign, size), name = place_sign(style, place.kind, place.secret), shortened(place.name, face, 220)
        aside = width_of(name, face) / 2 + size / 2 + 2
        for across, down in ((0, size / 2 + 7), (0, -size / 2 - 7), (aside, 0), (-aside, 0), (0, 0)):
            lettered = [text_rect(x + across, y + down, name, face)] if across or down else []
            if sheet.room.claim(around(x, y, size), *lettered):
                sheet.surface.begin("places")
                sheet.surface.stamp(Stamp(sign, x, y, size))
                if lettered:
                    sheet.surface.text(x + across, y + down, name, face)
                break
        yield


def draw_labels(sheet: Sheet) -> Iterator[None]:
    """Each is spread over its length, and steps aside for a town."""
    style, sight = sheet.style, sheet.surface.sight
    for place in sheet.situation.game.world.places if style.shows("labels", sheet.zoom) else ():
        if place.kind not in LABEL_KINDS:
            continue
        line, is_sea = sight.places(label_arc(place, sheet.chart.unit)), place.kind == "sea"
        name, length = place.name.upper() if place.kind == "region" else place.name, distances_along(line)[-1]
        face = Face(1, style[_LABEL_INKS[place.kind]], "" if is_sea else style["halo"], italic=True)
        size = min(int(length / (width_of(name, face) + 0.12 * len(name))), _LARGEST)
        if size >= _SMALLEST and length < _WIDEST and _in_sight(sight, line):
            sheet.surface.begin("labels")
            for nudge in (0, -0.6, 0.6, -1.2, 1.2, -1.8, 1.8):
                if _letter(sheet, name, line, face._replace(size=size), nudge * size, fills=True):
                    break
        yield


def draw_way_names(sheet: Sheet) -> Iterator[None]:
    """Beside the straightest stretch in sight that has room."""
    chart, style, sight = sheet.chart, sheet.style, sheet.surface.sight
    if not style.shows("way_names", sheet.zoom):
        return
    lines = defaultdict(list)
    for river in chart.rivers.values() if style.shows("rivers", sheet.zoom) else ():
        lines[river.name, "sea_ink"].append(np.array(river.points))
    named = [way for way in chart.ways if way.road_name] if style.shows("roads", sheet.zoom) else []
    for way, points in zip(named, chart.layout.steps([(one.low, one.high) for one in named]), strict=True):
        lines[way.road_name, "road"].append(points)
    for (name, ink), own in lines.items():
        face = Face(13 if sheet.zoom < 110 else 14, style[ink], style["halo"], italic=True, spacing=0.6)
        seen = [line for points in own if name and _in_sight(sight, line := sight.places(points))]
        stretches = [one for line in seen for one in _stretches(sight, line, width_of(name, face))]
        sheet.surface.begin("way_names")
        for (_, stretch), side in product(sorted(stretches, key=lambda one: one[0])[:12], (-1, 1)):
            if _letter(sheet, name, stretch, face, side * (face.size * 0.5 + 4)):
                break
        yield


def _in_sight(sight: Sight, line: Points) -> bool:
    return bool((line.max(0) > 0).all() and (line.min(0) < (sight.width, sight.height)).all())


def _stretches(sight: Sight, line: Points, length: float) -> Iterator[tuple[float, Points]]:
    """Gentle curves of that length which read from the left, each with how far the line strays from it."""
    if (count := int(distances_along(line)[-1] / (length / 7)) + 1) > 4000:
        return
    points, share = evenly(line, max(count, 2)), np.linspace(0, 1, 9)
    for start in range(0, count - 8, 2):
        part = points[start : start + 9]
        if (part > 10).all() and (part < (sight.width - 10, sight.height - 10)).all():
            curve = np.vander(share, 3) @ np.polyfit(share, part, 2)
            (across, down), stray = curve[-1] - curve[0], float(np.abs(curve - part).max())
            if math.hypot(across, down) > length * 0.95 and stray < 7:
                yield stray + 3 * abs(down) / length, curve if across > 0 else curve[::-1]


def _letter(sheet: Sheet, name: str, line: Points, face: Face, aside: float, fills: bool = False) -> bool:
    """Along the line, if there is room. A script whose letters join is set level, at its middle."""
    along, points = distances_along(line), line @ (1, 1j)
    if not can_be_spaced(name):
        x, y = line[len(line) // 2] + (0, aside)
        if is_free := sheet.room.claim(text_rect(x, y, name, face)):
            sheet.surface.text(x, y, name, face)
        return is_free
    steps = np.array([advance(letter, face.italic) for letter in name]) * face.size
    gap = (along[-1] - steps.sum()) / max(len(name) - 1, 1) if fills else face.spacing
    ends = np.cumsum(steps + gap) - gap
    stops = ends - steps / 2 + (along[-1] - ends[-1]) / 2
    headings = np.interp(stops, along, np.gradient(points))
    middles = np.interp(stops, along, points) + 1j * aside * headings / np.abs(headings)
    if not sheet.room.claim(*(around(at.real, at.imag, face.size * 0.85) for at in middles.tolist())):
        return False
    turns = np.angle(headings, deg=True).tolist()
    sheet.surface.letters(
        name,
        list(zip(middles.real.tolist(), middles.imag.tolist(), turns, strict=True)),
        face._replace(spacing=0),
    )
    return True
