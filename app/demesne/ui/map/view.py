"""The map: a cached picture that pans and zooms, under whatever the active tool draws."""

import sys
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from demesne.engine import Spot
from demesne.render.furniture import legend_plate
from demesne.render.handout import land_extent
from demesne.render.layout import Layout
from demesne.render.modes import Colouring, MapMode, map_modes
from demesne.render.qt.paths import geometry_path, pen
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport
from demesne.render.scene import Scene
from demesne.render.sheet import Armies
from demesne.render.style import STYLES, Style, load_style
from demesne.store.errors import Damaged
from demesne.ui.map.explaining import explain
from demesne.ui.map.picture import MapPicture
from demesne.ui.map.pointer import REACH, Pointer, PointerHandler
from demesne.ui.map.tiles import may_draw
from demesne.ui.preferences import preferences
from demesne.ui.session import Session
from demesne.ui.theme import shows_dark
from demesne.ui.widgets import tooltip

_Button = Qt.MouseButton
_SETTLE_MS = 70
_DOCKS_FIRST_MS = 15
_CLOSEST = 4000
"""Points to a typical province."""
_NOT_DRAWN = {"orders", "ledger", "log", "clock"}
_ARROWS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class MapView(QWidget):
    menu_wanted = Signal(Pointer, QPoint)
    mode_wanted = Signal(str)
    tool_changed = Signal()
    backspace_pressed = Signal()
    resized = Signal()
    restyled = Signal()
    reshaping = Signal(object)
    """A tool asks for this change to the provinces."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(420, 320)
        self._session = session
        self.map = Layout(session.game.world)
        self.viewport = Viewport.fitting(self.map.extent(), 1000, 700)
        self.tool = self.resting_tool = PointerHandler()
        self.overlays: list[Callable[[QPainter], None]] = []
        self.pointer: Pointer | None = None
        self.mode = "political"
        chosen = str(preferences().value("map/style"))
        self.style_id = chosen if chosen in STYLES else "atlas"
        self.switched = frozenset(str(preferences().value("map/switched", "")).split())
        """The layers that differ from the style's."""
        self.show_legend = True
        self.covered = 0
        """How much of the right side a panel hides."""
        self._colouring: Colouring | None = None
        self._outlined: list[int] = []
        self._scene: Scene | None = None
        self._follows_size = True
        self._pressed: QPointF | None = None
        self._gesture = ""
        self.picture = MapPicture(self, self._scene_for_picture, lambda: self.viewport)
        self.picture.ready.connect(self.update)
        self.picture.refined.connect(self.update)
        session.changed.connect(self._follow_world)
        session.regent_changed.connect(self.recolour)
        session.selection_changed.connect(self.update)
        session.focus_wanted.connect(self.bring_into_view)

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            game, modes = self._session.game, map_modes(self._session.game)
            mode = next((mode for mode in modes if mode.id == self.mode), modes[0])
            colouring = self._colouring or self._colour(mode)
            self._scene = Scene(game, self.map, colouring, self.look, self._session.regent, self._outlined)
        return self._scene

    @property
    def look(self) -> Style:
        return load_style(self.style_id, shows_dark(), self.switched)

    def restyle(self, style: str, switched: frozenset[str]) -> None:
        self.style_id, self.switched = style, switched
        preferences().setValue("map/style", style)
        preferences().setValue("map/switched", " ".join(sorted(switched)))
        self.recolour()
        self.restyled.emit()

    def recolour(self) -> None:
        self._scene = None
        self.picture.repaint_after(_DOCKS_FIRST_MS)

    def colour_by(self, colouring: Colouring | None) -> None:
        """Colours of a tool's own, in place of the map mode's."""
        self._colouring = colouring
        self.recolour()

    def point_out(self, provinces: list[int]) -> None:
        """Outlines that are part of the picture, so that any number cost nothing in a frame."""
        if provinces != self._outlined:
            self._outlined = provinces
            self.recolour()

    def use(self, tool: PointerHandler | None) -> None:
        self.tool.stop()
        self.tool = tool or self.resting_tool
        self.setCursor(self.tool.cursor)
        self.tool.start()
        self.tool_changed.emit()
        self.update()

    def look_at(self, viewport: Viewport) -> None:
        self.viewport, self._follows_size = viewport, False
        self.picture.repaint_after(_SETTLE_MS)
        self.update()

    def legend_width(self) -> int:
        legend = (
            legend_plate(self.look, (self.picture.latest or self.scene).colouring)
            if self.show_legend
            else None
        )
        return round(legend.width) if legend else 0

    def fit(self) -> None:
        """The whole map, beside the legend."""
        aside = self.legend_width()
        fitted = Viewport.fitting(land_extent(self.scene), self.width() - aside, self.height(), 0.02)
        self.look_at(replace(fitted, x=fitted.x - aside / 2 / fitted.scale, width=self.width()))
        self._follows_size = True

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        farthest = Viewport.fitting(self.map.extent(), self.width(), self.height()).scale / 12
        scale = min(max(self.viewport.scale * factor, farthest), _CLOSEST / self.map.typical_size)
        self.look_at(self.viewport.zoomed(scale, about or self.viewport.rect.center()))

    def bring_into_view(self, provinces: list[int], zoom_in: bool = True) -> None:
        left, top, right, bottom = self.map.extent(provinces)
        scale = max(self.viewport.scale, 70 / self.map.typical_size if zoom_in else 0)
        scale = min(
            scale,
            Viewport.fitting((left, top, right, bottom), self.width() - self.covered, self.height()).scale,
        )
        open_area = self.viewport.rect.adjusted(30, 30, -30 - self.covered, -30)
        in_sight = all(open_area.contains(self.viewport.to_screen(self.map.anchor(id))) for id in provinces)
        if not in_sight or scale > self.viewport.scale:
            middle = (left + right + self.covered / scale) / 2
            self.look_at(replace(self.viewport, x=middle, y=(top + bottom) / 2, scale=scale))

    @property
    def armies(self) -> Armies:
        """What is not on the screen where it was painted takes no clicks."""
        latest = self.picture.latest
        return latest.armies if latest and latest.viewport == self.viewport else []

    def army_at(self, point: QPointF) -> Spot | None:
        units = self._session.game.world.units
        return next(
            (
                spot
                for rect, spot in self.armies
                if rect[0] <= point.x() <= rect[2]
                and rect[1] <= point.y() <= rect[3]
                and all(id in units for id in spot.units)
            ),
            None,
        )

    def spot_at(self, pointer: Pointer) -> Spot | None:
        if army := self.army_at(pointer.screen):
            return army
        if pointer.province is None:
            return None
        sides = self.map.border_near(pointer.at, pointer.reach * 0.6) or ()
        across = [side for side in sides if side and side != pointer.province]
        return Spot(pointer.province, across[0] if pointer.province in sides and across else None)

    def outline(self, painter: QPainter, province: int, colour: str, width: float) -> None:
        if shape := self._session.game.world.shapes.get(province):
            painter.strokePath(geometry_path(shape.outline, self.viewport), pen(colour, width))

    def redraw(self, smooth: bool = True) -> None:
        self.picture.repaint_now(smooth)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture.latest is None:
            self.redraw(smooth=False)
            self.picture.repaint_after(0)
        picture, style = self.picture.latest, self.look
        assert picture is not None
        may_draw.clear()
        try:
            with QPainter(self) as painter:
                target = self.viewport.area_of(picture.viewport).toRect()
                painter.setClipRegion(QRegion(self.rect()) - QRegion(target))
                painter.fillRect(self.rect(), QColor(style["sea"]))
                painter.setClipping(False)
                painter.drawPixmap(target, picture.pixmap)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for overlay in (*self.overlays, self.tool.paint):
                    overlay(painter)
                if self.show_legend and (legend := legend_plate(style, picture.colouring)):
                    legend.draw(
                        PainterSurface(painter, self.viewport), 8.5, self.height() - 8.5 - legend.height
                    )
        finally:
            may_draw.set()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._follows_size:
            self.fit()
        else:
            self.look_at(replace(self.viewport, width=self.width(), height=self.height()))
        self.resized.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. A touchpad's two fingers pan, as does scrolling sideways."""
        turned, is_touchpad = event.angleDelta(), event.phase() != Qt.ScrollPhase.NoScrollPhase
        if is_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.look_at(self.viewport.panned(QPointF(event.pixelDelta())))
        elif abs(turned.x()) > abs(turned.y()):
            self.look_at(self.viewport.panned(QPointF(turned.x() / 2, 0)))
        else:
            self.zoom(1.0019 ** turned.y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self._point(event)
        if event.button() == _Button.RightButton:
            if not self.tool.right_click(pointer):
                self.menu_wanted.emit(pointer, event.globalPosition().toPoint())
            return
        self._pressed = event.position()
        is_left = event.button() == _Button.LeftButton
        self._gesture = "pan" if not is_left else "tool" if self.tool.press(pointer) else "click"
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and self._gesture != "tool":
            moved = event.position() - self._pressed
            if self._gesture == "pan" or moved.manhattanLength() >= QApplication.startDragDistance():
                self._gesture, self._pressed = "pan", event.position()
                self.look_at(self.viewport.panned(moved))
            return
        (self.tool.hover if self._pressed is None else self.tool.drag)(self._point(event))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture, self._pressed = self._gesture, "", None
        if gesture in ("tool", "click"):
            (self.tool.release if gesture == "tool" else self.tool.click)(self._point(event))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton:
            self.tool.double_click(self._point(event))
            self.update()
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and (province := self._session.province):
            at = self.map.anchor(province)
            screen = self.viewport.to_screen(at)
            self.menu_wanted.emit(Pointer(screen, at, province, 0), self.mapToGlobal(screen.toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            if not self.tool.cancel():
                self.use(None)
        elif key in _ARROWS:
            self.look_at(self.viewport.panned(QPointF(*_ARROWS[key]) * 80))
        elif key == Qt.Key.Key_Backspace and self.tool is self.resting_tool and sys.platform == "darwin":
            self.backspace_pressed.emit()
        elif not self.tool.key(key):
            super().keyPressEvent(event)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            spot = self.spot_at(self.pointer) if self.pointer and self.tool is self.resting_tool else None
            QToolTip.showText(
                event.globalPos(), tooltip(*explain(self._session.game, spot)) if spot else "", self
            )
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.recolour()
        return super().event(event)

    def _colour(self, mode: MapMode) -> Colouring:
        session = self._session
        try:
            return mode.colour(session.game, session.regent, session.unfogged)
        except Damaged:
            return Colouring("Last turn's record is damaged", {}, [("", "Nothing can be compared")])

    def _scene_for_picture(self) -> Scene:
        """The first is made while painting, when nothing else may be painted."""
        if self._scene or self.picture.latest is None:
            return self.scene
        with self._session.working("Colouring the map", self.mode):
            return self.scene

    def _point(self, event: QMouseEvent) -> Pointer:
        at, keys = self.viewport.to_map(event.position()), event.modifiers()
        shift, alt = (
            bool(keys & Qt.KeyboardModifier.ShiftModifier),
            bool(keys & Qt.KeyboardModifier.AltModifier),
        )
        self.pointer = Pointer(
            event.position(), at, self.map.province_at(at), REACH / self.viewport.scale, shift, alt
        )
        return self.pointer

    def _follow_world(self, tables: set[str]) -> None:
        self.map.follow(self._session.game.world)
        if tables - _NOT_DRAWN:
            self.pointer = None
            # Drawing must not make the map jump at the next resize.
            self._follows_size &= "shapes" not in tables
            self.recolour()
        self.tool.world_changed()
        self.update()
