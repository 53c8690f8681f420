"""What is drawn over the map's picture at every frame: the selection, and queued orders."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap

from demesne.engine.planning import quote_queue
from demesne.model import Order, Point, Refusal
from demesne.render.labels import NAMED_FROM
from demesne.render.lettering import Room, draw_badge
from demesne.render.paths import way_path
from demesne.render.style import ACCENT, mix, regent_colours
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.picture import Picture
from demesne.ui.map.view import MapView
from demesne.ui.theme import map_style

_BADGE = QRectF(-9, -9, 18, 18)
_AROUND = sorted(
    (QPointF(x, y) for x in range(-30, 31, 10) for y in range(-30, 31, 10)), key=QPointF.manhattanLength
)
_READ_AT_ONCE = 150
_SEARCHED = _BADGE.adjusted(-30, -30, 30, 30)


class _Shown(NamedTuple):
    regent: int
    icon: str
    provinces: tuple[int, ...]


def paint_selection(view: MapView, painter: QPainter) -> None:
    style = map_style()
    if view.pointer and view.pointer.province:
        view.outline(painter, view.pointer.province, style.ink, 1.5)
    for province in view.session.provinces:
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

    def __init__(self, view: MapView) -> None:
        self._view = view
        self._own: list[_Shown] | None = None
        self._placed: tuple[Picture, list[tuple[_Shown, Point | None]]] | None = None
        self._others: dict[int, tuple[Order, _Shown | None]] = {}
        self._reading = QTimer(view)
        self._reading.timeout.connect(self._read_on)
        view.session.changed.connect(self._follow_world)
        view.session.regent_changed.connect(self._forget)

    def own(self) -> list[_Shown]:
        if self._own is None:
            game, acting = self._view.session.game, self._view.session.regent
            quoted = quote_queue(game, acting) if acting else []
            self._own = [shown for order, quote in quoted if (shown := self._describe(order, quote.path))]
        return self._own

    def others(self) -> list[_Shown]:
        """None until all have been read. If there are many, that goes on between frames."""
        if not self._read_some():
            self._reading.start()
            return []
        session = self._view.session
        read = (self._others[order.id][1] for order in session.game.world.orders.by("status", "queued"))
        return [shown for shown in read if shown and shown.regent != session.regent]

    def paint(self, painter: QPainter) -> None:
        """Laid out on the map's picture, so that badges keep clear of its names and markers."""
        view, picture = self._view, self._view.picture.latest
        if picture is None:
            return
        if self._placed is None or self._placed[0] is not picture:
            self._placed = picture, list(self._place(picture))
        acting = view.session.regent
        has_others = any(shown.regent != acting for shown, _ in self._placed[1])
        colours = regent_colours(view.session.game.world) if has_others else {}
        for shown, _ in reversed(self._placed[1]):
            if len(shown.provinces) > 1:
                colour = (
                    ACCENT if shown.regent == acting else mix(colours[shown.regent], map_style().ink, 0.5)
                )
                paint_arrow(view, painter, shown.provinces, colour)
        ratio, corner = view.devicePixelRatioF(), QPointF(10, 10)
        for shown, at in self._placed[1]:
            if at:
                colour = ACCENT if shown.regent == acting else mix(colours[shown.regent], "#000000", 0.45)
                painter.drawPixmap(
                    (view.viewport.to_screen(at) - corner).toPoint(), _badge(shown.icon, colour, ratio)
                )

    def _place(self, picture: Picture) -> Iterator[tuple[_Shown, Point | None]]:
        layout, viewport, taken = self._view.map, picture.viewport, Room()
        others: list[_Shown] = []
        if layout.typical_size * viewport.scale >= NAMED_FROM:
            visible = set(layout.ids[layout.areas.within(viewport.bounds())].tolist())
            others = [shown for shown in self.others() if not visible.isdisjoint(shown.provinces)]
        for shown in (*self.own(), *others):
            middle = viewport.to_screen(layout.anchor(shown.provinces[0]))
            if len(shown.provinces) > 1:
                middle = way_path(layout, shown.provinces, viewport).pointAtPercent(0.5)
            near = picture.room.taken_near(_SEARCHED.translated(middle))
            rects = (_BADGE.translated(middle + offset) for offset in _AROUND)
            rect = next((r for r in rects if not any(map(r.intersects, near)) and taken.claim(r)), None)
            at = rect.center() if rect else middle if shown in self.own() else None
            yield shown, None if at is None else viewport.to_map(at)

    def _read_some(self) -> bool:
        """Whether that was the last of them."""
        orders = self._view.session.game.world.orders.by("status", "queued")
        unread = [order for order in orders if self._others.get(order.id, (None,))[0] is not order]
        for order in unread[:_READ_AT_ONCE]:
            self._others[order.id] = order, self._describe(order, ())
        return len(unread) <= _READ_AT_ONCE

    def _read_on(self) -> None:
        if self._read_some():
            self._reading.stop()
            self._forget()

    def _describe(self, order: Order, path: tuple[int, ...]) -> _Shown | None:
        game = self._view.session.game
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
            self._others.clear()
        self._forget()

    def _forget(self) -> None:
        self._own = self._placed = None
        self._view.update()
