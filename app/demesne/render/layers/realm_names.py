"""Realms' names, in spaced capitals that follow the shape of the land."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.model import Point, Regent
from demesne.render.chart import Chart
from demesne.render.colours import mix
from demesne.render.layout import Indexes
from demesne.render.room import around
from demesne.render.sheet import Sheet
from demesne.render.surface import Face
from demesne.render.typeface import advance, can_be_spaced, in_two, text_rect, width_of

_SMALLEST_REALM = 34
_SMALLEST, _LARGEST = 10, 34
_GRID, _SAMPLES = 22, 35
_TURNS = np.radians([0, 18, -18, 36, -36, 54, -54, 70, -70])
_BENDS = (0, 0.45, -0.45)


class _Course(NamedTuple):
    """An arc across the realm, with the length and the breadth that lie inside it."""

    points: NDArray[np.complex128]
    length: float
    breadth: float
    merit: float


def draw_realm_names(sheet: Sheet) -> Iterator[None]:
    """Of several regents who share a realm's name, the greatest bears it."""
    chart, sight, layout = sheet.chart, sheet.surface.sight, sheet.chart.layout
    if not sheet.style.shows("realm_names", sheet.zoom):
        return
    realms, regents = chart.realm[layout.ids], sheet.situation.game.world.regents
    sizes = np.sqrt(np.bincount(realms, layout.sizes**2)) * sight.scale
    in_sight = np.unique(realms[layout.areas.within(sight.bounds())])
    for id in in_sight[np.argsort(-sizes[in_sight])].tolist():
        if id and sizes[id] >= _SMALLEST_REALM:
            own = np.flatnonzero(realms == id)
            sources = layout.areas.bounds[own].tobytes(), chart.terrain[layout.ids[own]].tobytes()
            capital = regents[id].capital
            seat = layout.anchor(capital) if capital and chart.realm[capital] == id else None
            courses = layout.keep(f"courses {id}", (*sources, seat), partial(_courses, chart, own, seat))
            sharers = (one.id for one in regents.by("realm", regents[id].realm) if one.id < len(sizes))
            is_chief = regents[id].realm and max(sharers, key=sizes.__getitem__) == id
            _name(
                sheet,
                regents[id],
                regents[id].realm if is_chief else regents[id].name,
                courses,
                float(sizes[id]),
            )
            yield


def _name(sheet: Sheet, regent: Regent, title: str, courses: list[_Course], width: float) -> None:
    style = sheet.style
    ink = mix(style["ink"], sheet.situation.colour(regent.id), 0 if style.in_grey else 0.2)
    sheet.surface.begin("realm_names")
    if can_be_spaced(name := title.upper()) and _along(sheet, name, courses, ink):
        return
    for lines in ([name], in_two(name)):
        size = min(int(width * 1.25 / max(width_of(line, Face(1, ink)) for line in lines)), 15)
        if size >= _SMALLEST - 1 and _level(sheet, lines, courses, Face(size, ink, style["halo"])):
            return


def _along(sheet: Sheet, name: str, courses: list[_Course], ink: str) -> bool:
    sight, steps = sheet.surface.sight, np.array([advance(letter) for letter in name])
    tight, origin = float(steps.sum()), complex(*sight.place((0, 0)))

    def size_on(course: _Course) -> float:
        return min(
            min(course.length * 0.86 / (tight + 0.2 * len(name)), course.breadth) * sight.scale, _LARGEST
        )

    ranked = sorted(courses, key=lambda course: -size_on(course) * course.merit)
    for shrink, course in ((shrink, course) for shrink in (1, 0.7) for course in ranked[:24]):
        if (size := int(size_on(course) * shrink)) < _SMALLEST:
            continue
        length = course.length * sight.scale
        gap = min((length * 0.86 - tight * size) / max(len(name) - 1, 1), size * 0.6)
        ends = np.cumsum(steps * size + gap) - gap
        shares = 0.5 + (ends - steps * size / 2 - ends[-1] / 2) / length
        along = np.linspace(0, 1, len(course.points))
        middles = np.interp(shares, along, course.points) * sight.scale + origin
        if sheet.room.claim(*(around(at.real, at.imag, size * 0.8 + gap) for at in middles.tolist())):
            turns = np.angle(np.interp(shares, along, np.gradient(course.points)), deg=True)
            places = list(zip(middles.real.tolist(), middles.imag.tolist(), turns.tolist(), strict=True))
            sheet.surface.letters(name, places, Face(size, ink, sheet.style["halo"]))
            return True
    return False


def _level(sheet: Sheet, lines: list[str], courses: list[_Course], face: Face) -> bool:
    """For a realm that is too small or too round to hold its name."""
    for course in sorted(courses, key=lambda course: -course.breadth)[:6]:
        point = complex(course.points[len(course.points) // 2])
        x, middle = sheet.surface.sight.place((point.real, point.imag))
        for nudge in (0, -face.size, face.size):
            rows = [
                (middle + nudge + (number - (len(lines) - 1) / 2) * face.size, line)
                for number, line in enumerate(lines)
            ]
            if sheet.room.claim(*(text_rect(x, y, line, face) for y, line in rows)):
                for y, line in rows:
                    sheet.surface.text(x, y, line, face)
                return True
    return False


def _courses(chart: Chart, own: Indexes, seat: Point | None) -> list[_Course]:
    """Arcs of every turn and bend through the deepest points of the realm, tried on a coarse grid."""
    layout = chart.layout
    own = _heartland(chart, own)
    corner, opposite = layout.areas.bounds[own, :2].min(0), layout.areas.bounds[own, 2:].max(0)
    cell = float((opposite - corner).max()) / _GRID
    cells = np.indices((_GRID + 2, _GRID + 2)).reshape(2, -1).T
    areas, found = shapely.STRtree(shapely.points(corner + (cells - 0.5) * cell)).query(
        layout.areas.geometries[own], "contains"
    )
    depth, is_rough = np.zeros((2, _GRID + 2, _GRID + 2))
    depth.flat[found] = 1
    is_rough.flat[found] = np.array(["mountain" in id for id in chart.terrains])[
        chart.terrain[layout.ids[own[areas]]]
    ]
    if not len(found):
        return [_Course(np.array([complex(*layout.anchor(int(layout.ids[own[0]])))]), 0, 0, 1)]
    inner = depth > 0
    while inner.any():
        inner &= np.roll(inner, 1, 0) & np.roll(inner, -1, 0) & np.roll(inner, 1, 1) & np.roll(inner, -1, 1)
        depth += inner
    deepest = found[np.argsort(-depth.flat[found], kind="stable")][: max(len(found) // 2, 1)]
    middles = cells[deepest[np.linspace(0, len(deepest) - 1, min(len(deepest), 10)).astype(int)]]
    along = np.linspace(-1, 1, _SAMPLES)
    arcs = (
        np.array([(along + 1j * bend * along**2) * np.exp(1j * turn) for turn in _TURNS for bend in _BENDS])
        * _GRID
        * 0.6
    )
    lines = ((middles @ (1, 1j))[:, None, None] + arcs).reshape(-1, _SAMPLES)
    columns, rows = (np.rint(axis).clip(0, _GRID + 1).astype(int) for axis in (lines.real, lines.imag))
    depths, half = depth[columns, rows], _SAMPLES // 2
    after, before = (np.cumprod(side > 0, axis=1).sum(1) for side in (depths[:, half:], depths[:, half::-1]))
    inside = (np.arange(_SAMPLES) > (half - before)[:, None]) & (
        np.arange(_SAMPLES) < (half + after)[:, None]
    )
    counts = inside.sum(1)
    breadths, roughness = ((values * inside).sum(1) / counts for values in (depths, is_rough[columns, rows]))
    turns = np.tile(np.repeat(np.abs(_TURNS), len(_BENDS)), len(middles))
    merits = (
        (1 - 0.4 * turns / math.radians(70)) * (1 - 0.6 * roughness) * (0.75 + 0.25 * breadths / depth.max())
    )
    if seat:  # A name that passes the capital would give way to it.
        away = np.abs((lines - (0.5 + 0.5j)) * cell + corner @ (1, 1j) - complex(*seat))
        merits *= np.where(inside, away / (chart.unit * 0.42), 1).min(1).clip(0.45, 1)
    best = np.argsort(-counts * merits)[:48]
    lengths = (np.abs(np.diff(lines[best])) * (inside[best, 1:] & inside[best, :-1])).sum(1) * cell
    places = (lines[best] - (0.5 + 0.5j)) * cell + corner @ (1, 1j)
    figures = (values.tolist() for values in (lengths, breadths[best] * cell * 0.9, merits[best]))
    return [
        _Course(points[kept], *its) for points, kept, *its in zip(places, inside[best], *figures, strict=True)
    ]


def _heartland(chart: Chart, own: Indexes) -> Indexes:
    """Without outlying provinces, which would make the grid too coarse."""
    bounds, weights = chart.layout.areas.bounds[own], chart.layout.sizes[own] ** 2
    middles = (bounds[:, :2] + bounds[:, 2:]) @ (0.5, 0.5j)
    tried = middles[:: max(len(own) // 40, 1)]
    near = np.abs(tried[:, None] - middles) < 1.3 * math.sqrt(weights.sum())
    return np.asarray(own[near[(near @ weights).argmax()]])
