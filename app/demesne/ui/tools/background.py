"""Choosing and placing the background picture."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QFileDialog, QSlider, QWidget

from demesne.formats.text import read_bytes
from demesne.model import Background, Blob, Point, Refusal
from demesne.render.background import background_bounds, background_image
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import pen
from demesne.ui.map.pointer import REACH, Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool
from demesne.ui.widgets import boxed, button, label, row


class BackgroundTool(Tool):
    name = "Background picture"
    icon = "image-outline"
    shortcut = "G"
    hint = "Choose a picture to trace or to use. Drag it to place it, and its lower right corner to scale it."

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self._grabbed: Point | None = None
        self._scales = False
        self._moved: Background | None = None

    @property
    def background(self) -> Background | None:
        return self._moved or self.session.game.world.settings.background

    def options(self) -> QWidget:
        self.fade = QSlider(Qt.Orientation.Horizontal)
        self.fade.setRange(5, 100)
        self.fade.setTracking(False)
        self.fade.setAccessibleName("Strength of the picture")
        self.fade.setValue(round(100 * (self.background.opacity if self.background else 0.6)))
        self.fade.valueChanged.connect(
            lambda value: self._set(self.background and replace(self.background, opacity=value / 100))
        )
        self.is_map = QCheckBox("Use it as the map")
        self.is_map.setToolTip(
            "It replaces the drawn land, for the players too. Unexplored land stays hidden."
        )
        self.is_map.setChecked(bool(self.background and self.background.is_map))
        self.is_map.toggled.connect(
            lambda on: self._set(self.background and replace(self.background, is_map=on))
        )
        return boxed(
            row(
                button("Choose…", self._choose),
                self.is_map,
                label("Strength", wrap=False),
                self.fade,
                button("Remove", lambda: self._set(None)),
            )
        )

    def load(self, path: Path) -> None:
        picture = Blob.of(read_bytes(path))
        if (image := background_image(picture)) is None:
            raise Refusal(f"{path.name} is not a picture that can be shown, or is over 16,000 pixels a side.")
        left, top, right, bottom = self.view.map.extent()
        self._set(
            Background(picture, (left, top), min(right - left, (bottom - top) * image.width / image.height))
        )

    def world_changed(self) -> None:
        """A new picture starts as the GM's alone."""
        with QSignalBlocker(self.is_map):
            self.is_map.setChecked(bool(self.background and self.background.is_map))

    def press(self, pointer: Pointer) -> bool:
        if self.background is None:
            return False
        frame = self._frame(self.background)
        self._scales = (frame.bottomRight() - pointer.screen).manhattanLength() < 3 * REACH
        self._grabbed = pointer.at if self._scales or frame.contains(pointer.screen) else None
        return self._grabbed is not None

    def drag(self, pointer: Pointer) -> None:
        if self._grabbed and (start := self.session.game.world.settings.background):
            across, down = pointer.at[0] - self._grabbed[0], pointer.at[1] - self._grabbed[1]
            if self._scales:
                self._moved = replace(start, width=max(start.width + across, pointer.reach * 4))
            else:
                self._moved = replace(start, corner=(start.corner[0] + across, start.corner[1] + down))

    def release(self, pointer: Pointer) -> None:
        moved = self._moved
        if self.cancel():
            self._set(moved)

    def cancel(self) -> bool:
        was_moving, self._moved, self._grabbed = self._moved is not None, None, None
        return was_moving

    def paint(self, painter: QPainter) -> None:
        if self.background:
            frame = self._frame(self.background)
            painter.setPen(pen(ACCENT, 2, dashes=(3, 3)))
            painter.drawRect(frame)
            painter.setPen(pen(ACCENT, 2 * REACH))
            painter.drawPoint(frame.bottomRight())

    def _frame(self, background: Background) -> QRectF:
        view, bounds = self.view.viewport, background_bounds(background)
        return QRectF(view.to_screen(bounds[:2]), view.to_screen(bounds[2:]))

    def _choose(self) -> None:
        patterns = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif *.tif *.tiff)"
        if name := QFileDialog.getOpenFileName(self.view, "Background picture", filter=patterns)[0]:
            self.session.attempt(lambda: self.load(Path(name)))

    def _set(self, background: Background | None) -> None:
        self.session.edit(
            self.name, lambda game: game.world.update(game.world.settings, background=background)
        )
