"""What is drawn over the map's picture at every frame: the selection, and queued orders."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QPainter, QRegion

from demesne.engine.planning import quote_queue
from demesne.model import Order, Point, Refusal
from demesne.render.colours import ACCENT, mix, regent_colours
from demesne.render.qt.paths import way_path
from demesne.render.qt.surface import PainterSurface
from demesne.render.room import Room, around
from demesne.render.style import icon_symbol
from demesne.render.surface import Stamp
from demesne.ui.map.arrows import head_of, paint_arrow
from demesne.ui.map.picture import SLICE_SECONDS, Picture
from demesne.ui.map.view import MapView
from demesne.ui.session import Session

_BADGE = 20
_AROUND = sorted(product(range(-56, 57, 8), repeat=2), key=lambda offset: math.hypot(*offset))


class _Shown(NamedTuple):
    regent: int
    icon: str
    provinces: tuple[int, ...]


_Placed = tuple[_Shown, Point | None]
"""With where its badge lies on the map, if there is room for one."""


def paint_selection(session: Session, view: MapView, painter: QPainter) -> None:
    style = view.look
    if view.pointer and view.pointer.province:
        view.outline(painter, view.pointer.province, style["ink"], 1.5)
    painter.save()
    if session.provinces:
        painter.setClipRegion(_clear_of_lettering(view, session.provinces))
    for province in session.provinces:
        view.outline(painter, province, style["halo"], 4)
        view.outline(painter, province, style["ink"], 2)
    painter.restore()


def _clear_of_lettering(view: MapView, provinces: Sequence[int]) -> QRegion:
    region, picture, extent = QRegion(view.rect()), view.picture.latest, view.map.extent(provinces)
    (left, top), (right, bottom) = view.viewport.place(extent[:2]), view.viewport.place(extent[2:])
    for x0, y0, x1, y1 in picture.room.taken if picture and picture.viewport == view.viewport else ():
        if x1 > left and x0 < right and y1 > top and y0 < bottom:
            region -= QRegion(int(x0), int(y0), int(x1 - x0), int(y1 - y0))
    return region


class OrderMarks:
    """Arrows for orders with a path, and badges for the rest. Others' show only on request."""

    def __init__(self, session: Session, view: MapView) -> None:
        self._session = session
        self._view = view
        self._own: list[_Shown] | None = None
        self._read: dict[int, tuple[Order, _Shown | None]] = {}
        self._placed_on: Picture | None = None
        self._own_placed: list[_Placed] = []
        self._others_placed: list[_Placed] = []
        self._placing: Iterator[None] = iter(())
        self._slicing = QTimer(view, singleShot=True)
        self._slicing.timeout.connect(self._place_some)
        session.changed.connect(self._follow_world)
        session.regent_changed.connect(self._forget)
        view.restyled.connect(self._forget)

    def own(self) -> list[_Shown]:
        if self._own is None:
            game, acting = self._session.game, self._session.regent
            quoted = quote_queue(game, acting) if acting else []
            self._own = [shown for order, quote in quoted if (shown := self._describe(order, quote.path))]
        return self._own

    def paint(self, painter: QPainter) -> None:
        """Laid out on the map's picture, so that badges keep clear of its names and markers."""
        view, picture, acting = self._view, self._view.picture.latest, self._session.regent
        if picture is None:
            return
        own = self.own() if view.look.layers["orders"].on else []
        if self._placed_on is not picture:
            self._placed_on, taken = picture, Room(picture.room)
            self._own_placed = [self._place(shown, picture, taken) for shown in own]
            self._placing = self._place_others(picture, taken)
            self._place_some()
        others = [placed for placed in self._others_placed if placed[0].regent != acting]
        colours = regent_colours(self._session.game.world) if others else {}
        for shown, _ in reversed(placed := self._own_placed + others):
            if len(shown.provinces) > 1:
                colour = (
                    ACCENT if shown.regent == acting else mix(colours[shown.regent], view.look["ink"], 0.5)
                )
                paint_arrow(view, painter, shown.provinces, colour)
        surface = PainterSurface(painter, view.viewport)
        for shown, at in placed:
            if at:
                colour = ACCENT if shown.regent == acting else mix(colours[shown.regent], "#000000", 0.45)
                badge = icon_symbol(shown.icon, "#ffffff", colour, "#ffffff")
                surface.stamp(Stamp(badge, *view.viewport.place(at), _BADGE))

    def _place_some(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        if any(time.perf_counter() > deadline for _ in self._placing):
            self._slicing.start(0)

    def _place_others(self, picture: Picture, taken: Room) -> Iterator[None]:
        """There can be thousands, so the last layout stays on the screen until this one is whole."""
        layout, session, placed = self._view.map, self._session, []
        if self._view.look.shows("all_orders", layout.typical_size * picture.viewport.scale):
            visible = set(layout.ids[layout.areas.within(picture.viewport.bounds())].tolist())
            for order in session.game.world.orders.by("status", "queued"):
                if self._read.get(order.id, (None,))[0] is not order:
                    self._read[order.id] = order, self._describe(order, ())
                shown = self._read[order.id][1]
                if shown and shown.regent != session.regent and not visible.isdisjoint(shown.provinces):
                    placed.append(self._place(shown, picture, taken))
                yield
        if placed != self._others_placed:
            self._others_placed = placed
            self._view.update()

    def _place(self, shown: _Shown, picture: Picture, taken: Room) -> _Placed:
        layout, viewport = self._view.map, picture.viewport
        x, y = viewport.place(layout.anchor(shown.provinces[0]))
        if len(shown.provinces) > 1:
            path = way_path(layout, shown.provinces, viewport)
            taken.claim(head_of(path, picture.room))
            x, y = path.pointAtPercent(0.4).x(), path.pointAtPercent(0.4).y()
        spots = ((x + across, y + down) for across, down in _AROUND)
        spot = next((spot for spot in spots if taken.claim(around(*spot, _BADGE))), None)
        return shown, spot and viewport.to_map(QPointF(*spot))

    def _describe(self, order: Order, path: tuple[int, ...]) -> _Shown | None:
        game = self._session.game
        try:
            action = game.action_of(order)
        except Refusal:
            return None
        ends = (action.where(game), *action.named("provinces")[-1:])
        places = path or getattr(action, "path", ()) or tuple(dict.fromkeys(id for id in ends if id))
        is_drawable = places and all(id in game.world.shapes for id in places)
        return _Shown(order.regent, action.icon, tuple(places)) if is_drawable else None

    def _follow_world(self, tables: set[str]) -> None:
        if tables & {"units", "shapes", "settings"}:
            self._read.clear()
        if tables & {"shapes", "regents"}:
            self._others_placed = []
        self._forget()

    def _forget(self) -> None:
        self._own = self._placed_on = None
        self._placing = iter(())
        self._view.update()
