"""The cached picture of the map. A new one is painted in slices, so that the window never stalls."""

import time
from collections.abc import Callable, Generator
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from demesne.render.labels import Armies
from demesne.render.layout import Bounds
from demesne.render.lettering import Room
from demesne.render.modes import Colouring
from demesne.render.scene import Scene
from demesne.render.viewport import Viewport
from demesne.ui.theme import map_style

SLICE_SECONDS = 0.008
_SMOOTH_AT_ONCE = 1500
"""With more provinces than this in sight, a plain picture comes first and a smooth one follows."""


class Picture(NamedTuple):
    pixmap: QPixmap
    viewport: Viewport
    room: Room
    armies: Armies
    colouring: Colouring


class MapPicture(QObject):
    ready = Signal()

    def __init__(self, widget: QWidget, scene: Callable[[], Scene], viewport: Callable[[], Viewport]) -> None:
        super().__init__(widget)
        self.latest: Picture | None = None
        self._widget, self._scene, self._viewport = widget, scene, viewport
        self._work: Generator[None, None, None] | None = None
        self._slicing = QTimer(self, singleShot=True)
        self._slicing.timeout.connect(self._paint_slice)

    def repaint_after(self, milliseconds: int) -> None:
        """Whatever is half painted is given up, as the world or the view has moved on."""
        self.stop()
        self._slicing.start(milliseconds)

    def repaint_now(self, smooth: bool) -> None:
        self.stop()
        for _ in self._painting(smooth):
            pass

    def stop(self) -> None:
        self._slicing.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _paint_slice(self) -> None:
        self._work, deadline = self._work or self._plain_then_smooth(), time.perf_counter() + SLICE_SECONDS
        for _ in self._work:
            if time.perf_counter() > deadline:
                self._slicing.start(0)
                return
        self._work = None

    def _plain_then_smooth(self) -> Generator[None, None, None]:
        in_sight = self._scene().layout.areas.within(self._viewport().bounds()).sum()
        yield
        if in_sight > _SMOOTH_AT_ONCE:
            yield from self._painting(smooth=False)
        yield from self._painting(smooth=True)

    def _painting(self, smooth: bool) -> Generator[None, None, None]:
        ratio, scene = self._widget.devicePixelRatioF(), self._scene()
        picture = Picture(QPixmap(self._widget.size() * ratio), self._viewport(), Room(), [], scene.colouring)
        picture.pixmap.setDevicePixelRatio(ratio)
        painter = QPainter(picture.pixmap)
        try:
            yield from scene.painting(painter, picture.viewport, smooth, picture.room, picture.armies)
        finally:
            painter.end()
        self.latest = picture
        self.ready.emit()


class SceneView(QWidget):
    """A map to look at and not to touch."""

    def __init__(self, sight: Callable[[Scene], Bounds], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self._sight = sight
        self._picture = MapPicture(self, self._shown, self._viewport)
        self._picture.ready.connect(self.update)

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        if scene:
            self._picture.repaint_after(0)
        else:
            self._picture.stop()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(map_style().sea))
            if self.scene and self._picture.latest:
                painter.drawPixmap(0, 0, self._picture.latest.pixmap)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_scene(self.scene)

    def hideEvent(self, event: QHideEvent) -> None:
        """A painter must not outlive its picture."""
        self._picture.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_scene(self.scene)

    def _shown(self) -> Scene:
        assert self.scene
        return self.scene

    def _viewport(self) -> Viewport:
        return Viewport.fitting(self._sight(self._shown()), self.width(), self.height(), margin=0.02)
