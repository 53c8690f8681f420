"""The cached picture of the map: lettering painted in slices, over tiles or else over a quick ground."""

import time
from collections.abc import Callable, Generator
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QImage, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from demesne.render.modes import Colouring
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport
from demesne.render.room import Room
from demesne.render.scene import Scene, draw_ground
from demesne.render.sheet import Armies
from demesne.render.sight import Bounds
from demesne.ui.map.tiles import Tiles, tiles_of
from demesne.ui.theme import map_style

SLICE_SECONDS = 0.008
_COLLECT_MS = 25


class Picture(NamedTuple):
    pixmap: QPixmap
    viewport: Viewport
    room: Room
    armies: Armies
    colouring: Colouring
    ground: QImage
    lettering: QImage | None
    """All three are in the screen's own pixels."""


class MapPicture(QObject):
    ready = Signal()
    refined = Signal()
    """More of the latest picture's tiles have come."""

    def __init__(self, widget: QWidget, scene: Callable[[], Scene], viewport: Callable[[], Viewport]) -> None:
        super().__init__(widget)
        self.latest: Picture | None = None
        self.tiles = Tiles()
        self._widget, self._scene, self._viewport = widget, scene, viewport
        self._earlier: Picture | None = None
        """Its ground stands in for tiles that have yet to come."""
        self._work: Generator[None, None, None] | None = None
        self._slicing, self._collecting = QTimer(self, singleShot=True), QTimer(self)
        self._slicing.timeout.connect(self._paint_slice)
        self._collecting.timeout.connect(self._collect)

    @property
    def is_finished(self) -> bool:
        return not (self._slicing.isActive() or self._collecting.isActive())

    def repaint_after(self, milliseconds: int) -> None:
        """Whatever is half painted is given up, as the world or the view has moved on."""
        self.stop()
        self._slicing.start(milliseconds)

    def repaint_now(self, smooth: bool) -> None:
        """The finished picture, or else only the quick ground."""
        self.stop()
        if smooth:
            for _ in self._painting():
                pass
            self._collect(wait=True)
        else:
            scene, viewport = self._scene(), self._viewport()
            self._show(scene, viewport, self._quick_ground(scene, viewport), None, Room(), [])

    def stop(self) -> None:
        self._slicing.stop()
        self._collecting.stop()
        self.tiles.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _paint_slice(self) -> None:
        self._work, deadline = self._work or self._painting(), time.perf_counter() + SLICE_SECONDS
        for _ in self._work:
            if time.perf_counter() > deadline:
                self._slicing.start(0)
                return
        self._work = None

    def _painting(self) -> Generator[None, None, None]:
        scene, viewport, ratio = self._scene(), self._viewport(), self._widget.devicePixelRatioF()
        if not self.tiles.follow(scene.chart):
            self._earlier = None
        missing = self.tiles.missing(wanted := tiles_of(viewport, ratio))
        yield
        ground = self._quick_ground(scene, viewport) if missing else self._blank(QImage.Format.Format_RGB32)
        yield
        with QPainter(ground) as painter:
            if missing and (earlier := self._earlier):
                area = viewport.area_of(earlier.viewport)
                painter.drawImage(
                    QRectF(area.topLeft() * ratio, area.size() * ratio).toRect(), earlier.ground
                )
            for tile in (tile for tile in wanted if tile in self.tiles.fresh):
                painter.drawImage(tile.corner_in(viewport), self.tiles.fresh[tile])
        lettering = self._blank(QImage.Format.Format_ARGB32_Premultiplied)
        lettering.fill(0)
        painter = QPainter(lettering)
        try:
            painter.scale(ratio, ratio)
            yield from scene.lettering(sheet := scene.sheet(PainterSurface(painter, viewport)))
        finally:
            painter.end()
        self._show(scene, viewport, ground, lettering, sheet.room, sheet.armies)
        self._earlier = self.latest
        if missing:
            self.tiles.start(missing)
            self._collecting.start(_COLLECT_MS)

    def _blank(self, format: QImage.Format) -> QImage:
        return QImage(self._widget.size() * self._widget.devicePixelRatioF(), format)

    def _quick_ground(self, scene: Scene, viewport: Viewport) -> QImage:
        ground, ratio = self._blank(QImage.Format.Format_RGB32), self._widget.devicePixelRatioF()
        with QPainter(ground) as painter:
            painter.scale(ratio, ratio)
            for _ in draw_ground(PainterSurface(painter, viewport, smooth=False), scene.chart, quickly=True):
                pass
        return ground

    def _show(
        self,
        scene: Scene,
        viewport: Viewport,
        ground: QImage,
        lettering: QImage | None,
        room: Room,
        armies: Armies,
    ) -> None:
        pixmap = QPixmap.fromImage(ground)
        if lettering:
            with QPainter(pixmap) as painter:
                painter.drawImage(0, 0, lettering)
        self.latest = Picture(pixmap, viewport, room, armies, scene.colouring, ground, lettering)
        self.ready.emit()

    def _collect(self, wait: bool = False) -> None:
        picture, arrived = self.latest, self.tiles.collect(wait)
        if not self.tiles.is_busy:
            self._collecting.stop()
        if not (arrived and picture and picture.lettering):
            return
        with QPainter(picture.ground) as ground, QPainter(picture.pixmap) as whole:
            for tile in arrived:
                corner, image = tile.corner_in(picture.viewport), self.tiles.fresh[tile]
                ground.drawImage(corner, image)
                whole.drawImage(corner, image)
                whole.drawImage(corner, picture.lettering, QRect(corner, image.size()))
        self.refined.emit()


class SceneView(QWidget):
    """A map to look at and not to touch."""

    def __init__(self, sight: Callable[[Scene], Bounds], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self._sight = sight
        self._picture = MapPicture(self, self._shown, self._viewport)
        self._picture.ready.connect(self.update)
        self._picture.refined.connect(self.update)

    def show_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        if scene:
            self._picture.repaint_after(0)
        else:
            self._picture.stop()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(map_style()["sea"]))
            if self.scene and self._picture.latest:
                pixmap = self._picture.latest.pixmap
                painter.drawPixmap(QRect(QPoint(), pixmap.size() / self.devicePixelRatioF()), pixmap)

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
