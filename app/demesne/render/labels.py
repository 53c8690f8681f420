"""Names and markers. Each claims its room in order of importance, and is left out if there is none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from demesne.engine import Spot
from demesne.engine.records import fields_of
from demesne.model import Point, Province
from demesne.render.canvas import Canvas
from demesne.render.layout import Layout
from demesne.render.lettering import draw_badge, draw_icon, draw_text, map_font, text_rect
from demesne.render.style import LIGHT, mix, regent_colours, rulers
from demesne.render.viewport import Viewport
from demesne.render.ways import marks

Armies = list[tuple[QRectF, Spot]]
"""Where each army's marker has been painted."""

NAMED_FROM = 58
"""How many points wide provinces must be for their names to replace the realms'."""
_MARKED_FROM = 26
_REALMS_NAMED_FROM = 36
_BADGE = 17


class _Realm(NamedTuple):
    regent: int
    middle: Point
    size: float
    province_size: float


class _Marker(NamedTuple):
    icon: str
    fill: str
    number: str = ""
    units: tuple[int, ...] = ()


def names_provinces(layout: Layout, view: Viewport) -> bool:
    return layout.typical_size * view.scale >= NAMED_FROM


def paint_labels(canvas: Canvas, armies: Armies) -> Iterator[None]:
    layout, provinces, scale = canvas.layout, canvas.game.world.provinces, canvas.view.scale
    is_close = names_provinces(layout, canvas.view)
    realms = [] if is_close else canvas.once("realms", lambda: _realms(canvas))
    distant = [realm for realm in realms if realm.province_size * scale < 2 * NAMED_FROM]
    large = canvas.visible_areas[layout.sizes[canvas.visible_areas] * scale >= _MARKED_FROM]
    shown = [
        (provinces[int(layout.ids[i])], layout.sizes[i] * scale)
        for i in large[np.argsort(-layout.sizes[large])]
    ]

    for province, size in shown:
        armies += _paint_markers(canvas, province, size)
        yield
    left, top, right, bottom = canvas.view.bounds(margin=100)
    for realm in takewhile(lambda realm: realm.size * scale >= _REALMS_NAMED_FROM, distant):
        if left <= realm.middle[0] <= right and top <= realm.middle[1] <= bottom:
            _paint_realm_name(canvas, realm)
            yield
    named_as_realms = {realm.regent for realm in distant}
    for province, size in shown:
        if province.ruler not in named_as_realms or size > 2 * NAMED_FROM:
            _paint_province_name(canvas, province, size)
            yield
    if is_close:
        _paint_places(canvas)
    else:
        _paint_capitals(canvas, (province for province, _ in shown))


def _realms(canvas: Canvas) -> list[_Realm]:
    """Largest first. A realm's name lies on its province that is nearest to its centre of area."""
    layout = canvas.layout
    ruler, areas = rulers(canvas.game.world)[layout.ids], layout.sizes**2
    points = (layout.areas.bounds[:, :2] + layout.areas.bounds[:, 2:]) / 2
    counts, extents = np.bincount(ruler), np.bincount(ruler, areas)
    moments = np.column_stack([np.bincount(ruler, areas * along) for along in points.T])
    middles = moments[ruler] / extents[ruler, None]
    order = np.lexsort((((points - middles) ** 2).sum(1), ruler))
    nearest = order[np.diff(ruler[order], prepend=0) > 0]
    is_inside = shapely.contains_xy(layout.areas.geometries[nearest], middles[nearest])
    astray = nearest[~is_inside]
    inland = shapely.get_coordinates(shapely.point_on_surface(layout.areas.geometries[astray]))
    middles[astray] = inland * 0.7 + middles[astray] * 0.3
    realms = (
        _Realm(regent, (x, y), extents[regent] ** 0.5, (extents[regent] / counts[regent]) ** 0.5)
        for regent, (x, y) in zip(ruler[nearest].tolist(), middles[nearest].tolist(), strict=True)
    )
    return sorted(realms, key=lambda realm: -realm.size)


def _paint_realm_name(canvas: Canvas, realm: _Realm) -> None:
    width, middle = realm.size * canvas.view.scale, canvas.view.to_screen(realm.middle)
    name = canvas.game.world.regents[realm.regent].name.upper()
    size = int(min(max(width / len(name) * 1.05, 9), 20))
    font = map_font(size, bold=True, spacing=size // 11)
    rect = text_rect(name, font, middle)
    for nudge in (0, 1, -1, 2) if rect.width() < width * 1.9 else ():
        if canvas.room.claim(moved := rect.translated(0, nudge * min(size, width / 6))):
            draw_text(canvas.painter, moved, name, font, canvas.style.ink, canvas.style.halo * (size > 9))
            return


def _paint_province_name(canvas: Canvas, province: Province, size: float) -> None:
    style, anchor = canvas.style, canvas.anchor(province.id)
    font = map_font(11 if size < 85 or province.sea else 12 if size < 150 else 14, italic=province.sea)
    lines = _wrapped(
        province.name, text_rect(province.name, font, anchor).width() > size * (0.7 if province.sea else 1.15)
    )
    step = QPointF(0, font.pixelSize() + 2)
    rects = [text_rect(line, font, anchor + step * (row + 0.75)) for row, line in enumerate(lines)]
    whole = rects[0].united(rects[-1])
    if whole.width() > size * (0.9 if province.sea else 1.7) or not canvas.room.claim(whole):
        return
    for line, rect in zip(lines, rects, strict=True):
        draw_text(
            canvas.painter, rect, line, font, *((style.sea_ink,) if province.sea else (style.ink, style.halo))
        )
    has_level = canvas.once("levels", lambda: "level" in fields_of(canvas.game, Province))
    level = str(province.level) if has_level and province.terrain and not province.sea else ""
    marked = canvas.once("mark captions", lambda: _mark_captions(canvas)).get(province.id, "")
    if max(size, canvas.zoom) >= NAMED_FROM and (
        caption := canvas.colouring.captions.get(province.id, level or marked)
    ):
        rect = text_rect(caption, map_font(10, italic=True), rects[-1].center() + step)
        if rect.width() < size * 1.7 and canvas.room.claim(rect.adjusted(0, 1, 0, 0)):
            draw_text(canvas.painter, rect, caption, map_font(10, italic=True), style.ink, style.halo)


def _wrapped(name: str, too_wide: bool) -> list[str]:
    breaks = [index + 1 for index, letter in enumerate(name) if letter in " -"]
    if not (too_wide and breaks):
        return [name]
    cut = min(breaks, key=lambda index: abs(index - len(name) / 2))
    return [name[:cut].strip(), name[cut:]]


def _markers(canvas: Canvas, province: Province, in_full: bool) -> list[_Marker]:
    world, plain = canvas.game.world, LIGHT.halo
    found = [_Marker("crown", "#f5d76e")] if in_full and world.regents.by("capital", province.id) else []
    if in_full and province.castle:
        found.append(_Marker("chess-rook", plain, str(province.castle)))
    forces = defaultdict(list)
    for unit in world.units.by("province", province.id):
        if not unit.aboard:
            forces[unit.regent, unit.ship].append(unit.id)
    for (regent, is_ship), ids in forces.items():
        fill = mix(regent_colours(world).get(regent, plain), plain, 0.2)
        found.append(_Marker("sail-boat" if is_ship else "sword", fill, str(len(ids)), tuple(ids)))
    if in_full:
        icons = canvas.once("mark icons", lambda: _mark_icons(canvas)).get(province.id, Counter())
        found += [_Marker(icon, plain, str(count) if count > 1 else "") for icon, count in icons.items()]
    return found


def _mark_icons(canvas: Canvas) -> dict[int, Counter[str]]:
    icons: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for mark in canvas.once("marks", lambda: marks(canvas)):
        icons[mark.provinces[0]][mark.icon] += 1
    return icons


def _mark_captions(canvas: Canvas) -> dict[int, str]:
    return {m.provinces[0]: m.caption for m in canvas.once("marks", lambda: marks(canvas)) if m.caption}


def _paint_markers(canvas: Canvas, province: Province, size: float) -> Armies:
    in_full = max(size / 2, canvas.zoom) >= NAMED_FROM
    markers, armies = _markers(canvas, province, in_full), []
    for row in range(0, len(markers), 4):
        widths = [
            _BADGE + (8 * len(marker.number) + 1 if marker.number else 0) for marker in markers[row : row + 4]
        ]
        corner = canvas.anchor(province.id) - QPointF((sum(widths) + 2 * len(widths) - 2) / 2, _BADGE + 1)
        corner -= QPointF(0, (_BADGE + 2) * (row // 4))
        for marker, width in zip(markers[row : row + 4], widths, strict=True):
            rect = QRectF(round(corner.x()) + 0.5, round(corner.y()) + 0.5, width, _BADGE)
            corner += QPointF(width + 2, 0)
            if canvas.room.claim(rect):
                draw_badge(canvas.painter, rect, marker.icon, marker.fill, LIGHT.ink, marker.number)
                armies += [(rect, Spot(province.id, units=marker.units))] if marker.units else []
    return armies


def _paint_capitals(canvas: Canvas, provinces: Iterable[Province]) -> None:
    for province in provinces:
        is_seat = any(
            regent.id == province.ruler for regent in canvas.game.world.regents.by("capital", province.id)
        )
        if is_seat and canvas.room.claim(
            QRectF(canvas.anchor(province.id), QSizeF(0, 0)).adjusted(-5, -5, 5, 5)
        ):
            draw_icon(canvas.painter, "star", canvas.anchor(province.id), 11, QColor(canvas.style.ink))


def _paint_places(canvas: Canvas) -> None:
    font = map_font(11, italic=True)
    for place in canvas.game.world.places:
        at = canvas.view.to_screen(place.at)
        if canvas.view.rect.contains(at):
            icon = "eye-off" if place.secret else "rhombus-medium"
            draw_icon(canvas.painter, icon, at, 12 if place.secret else 18, QColor(canvas.style.ink))
            rects = (text_rect(place.name, font, at + QPointF(0, offset)) for offset in (13, -13))
            if rect := next(filter(canvas.room.claim, rects), None):
                draw_text(canvas.painter, rect, place.name, font, canvas.style.ink, canvas.style.halo)
