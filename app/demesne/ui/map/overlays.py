"""What is drawn over the map's picture at every frame: the selection, and queued orders."""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap

from demesne.engine.planning import quote_queue
from demesne.model import Order, Point, Refusal
from demesne.render.labels import names_provinces
from demesne.render.lettering import Room, draw_badge
from demesne.render.paths import way_path
from demesne.render.style import ACCENT, mix, regent_colours
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.picture import SLICE_SECONDS, Picture
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.theme import map_style

_BADGE = QRectF(-9, -9, 18, 18)
_AROUND = sorted(product(range(-30, 31, 10), repeat=2), key=lambda offset: sum(map(abs, offset)))
_SEARCHED = _BADGE.adjusted(-30, -30, 30, 30)


class _Shown(NamedTuple):
    regent: int
    icon: str
    provinces: tuple[int, ...]


_Placed = tuple[_Shown, Point | None]
"""With where its badge lies on the map, if there is room for one."""


def paint_selection(session: Session, view: MapView, painter: QPainter) -> None:
    style = map_style()
    if view.pointer and view.pointer.province:
        view.outline(painter, view.pointer.province, style.ink, 1.5)
    for province in session.provinces:
        view.outline(painter, province, style.halo, 5)
        view.outline(painter, province, style.ink, 2.4)


@lru_cache(maxsize=1024)
def _badge(icon: str, colour: str, ratio: float) -> QPixmap:
    """Hundreds are drawn in every frame."""
    pixmap = QPixmap(QSize(20, 20) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_badge(painter, _BADGE.translated(10, 10), icon, colour, "#ffffff")
    return pixmap


class OrderMarks:
    """Arrows for orders with a path, and badges for the rest. Others' show once provinces are named."""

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
        if self._placed_on is not picture:
            self._placed_on, taken = picture, Room()
            self._own_placed = [self._place(shown, picture, taken) for shown in self.own()]
            self._placing = self._place_others(picture, taken)
            self._place_some()
        others = [placed for placed in self._others_placed if placed[0].regent != acting]
        colours = regent_colours(self._session.game.world) if others else {}
        for shown, _ in reversed(placed := self._own_placed + others):
            if len(shown.provinces) > 1:
                colour = (
                    ACCENT if shown.regent == acting else mix(colours[shown.regent], map_style().ink, 0.5)
                )
                paint_arrow(view, painter, shown.provinces, colour)
        ratio, corner = view.devicePixelRatioF(), QPointF(10, 10)
        for shown, at in placed:
            if at:
                colour = ACCENT if shown.regent == acting else mix(colours[shown.regent], "#000000", 0.45)
                badge = _badge(shown.icon, colour, ratio)
                painter.drawPixmap((view.viewport.to_screen(at) - corner).toPoint(), badge)

    def _place_some(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        if any(time.perf_counter() > deadline for _ in self._placing):
            self._slicing.start(0)

    def _place_others(self, picture: Picture, taken: Room) -> Iterator[None]:
        """There can be thousands, so the last layout stays on the screen until this one is whole."""
        layout, session, placed = self._view.map, self._session, []
        if names_provinces(layout, picture.viewport):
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
        middle = viewport.to_screen(layout.anchor(shown.provinces[0]))
        if len(shown.provinces) > 1:
            middle = way_path(layout, shown.provinces, viewport).pointAtPercent(0.5)
        near = picture.room.taken_near(_SEARCHED.translated(middle))
        # Plain numbers, because each sum of Qt's points lets a save in the background take its turn.
        left, top, side = middle.x() + _BADGE.left(), middle.y() + _BADGE.top(), _BADGE.width()
        rects = (QRectF(left + across, top + down, side, side) for across, down in _AROUND)
        rect = next((r for r in rects if not any(map(r.intersects, near)) and taken.claim(r)), None)
        at = rect.center() if rect else middle if shown.regent == self._session.regent else None
        return shown, None if at is None else viewport.to_map(at)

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
