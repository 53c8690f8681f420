"""Dragging, adding and deleting the corners of borders; roughening and smoothing them."""

from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from demesne.geo import reshaping
from demesne.geo.coverage import segments
from demesne.geo.patch import Patch
from demesne.model import Point
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import pen
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.tools.patching import PatchTool
from demesne.ui.widgets import combo

_HANDLES_WITHIN = 14
"""In reaches of the pointer."""


class _Handle(NamedTuple):
    at: Point
    beside: list[Point]
    is_new: bool


class ReshapeTool(PatchTool):
    name = "Reshape borders"
    icon = "vector-polyline-edit"
    shortcut = "E"
    hint = "Drag a corner, or drag a border to add one. Right-click a corner to delete it."

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self._handle: _Handle | None = None
        self._to: Point | None = None
        self._corners = np.empty((0, 2))

    def hover(self, pointer: Pointer) -> None:
        coverage, at = self.coverage, np.array(pointer.at)
        near = coverage.near(shapely.Point(pointer.at), pointer.reach * _HANDLES_WITHIN)
        ends = segments([coverage[id] for id in near]).ends
        starts, along = ends[:, :2], ends[:, 2:] - ends[:, :2]
        distances = np.hypot(*(starts - at).T)
        self._handle, self._corners = (
            None,
            np.unique(starts[distances < pointer.reach * _HANDLES_WITHIN], axis=0),
        )
        if not len(ends):
            return
        shares = np.clip(((at - starts) * along).sum(1) / (along**2).sum(1), 0, 1)
        offsets = np.hypot(*(starts + along * shares[:, None] - at).T)
        if distances.min() <= pointer.reach:
            corner = starts[distances.argmin()]
            beside = [*ends[(starts == corner).all(1), 2:], *starts[(ends[:, 2:] == corner).all(1)]]
            self._handle = _Handle(_point(corner), [_point(other) for other in beside], is_new=False)
        elif offsets.min() <= pointer.reach:
            edge = ends[offsets.argmin()]
            on_edge = edge[:2] + (edge[2:] - edge[:2]) * shares[offsets.argmin()]
            self._handle = _Handle(_point(on_edge), [_point(edge[:2]), _point(edge[2:])], is_new=True)

    def press(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        return self._handle is not None

    def drag(self, pointer: Pointer) -> None:
        if handle := self._handle:
            self._to = pointer.at
            self.try_out(lambda: self._moved(handle, pointer.at))

    def release(self, pointer: Pointer) -> None:
        handle, to = self._handle, self._to
        self.cancel()
        if handle and (to or handle.is_new):
            self.apply(lambda: self._moved(handle, to or handle.at))

    def right_click(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        if (handle := self._handle) is None or handle.is_new:
            return False
        self.apply(lambda: reshaping.delete_vertex(self.coverage, handle.at))
        return True

    def cancel(self) -> bool:
        was_dragging = self._to is not None
        self.world_changed()
        return was_dragging

    def world_changed(self) -> None:
        self._handle = self._to = self.preview = None
        self._corners = np.empty((0, 2))

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        screen, style = self.view.viewport.to_screen, map_style()
        painter.setPen(pen(ACCENT))
        painter.setBrush(QColor(style["halo"]))
        if self._to is None and len(self._corners) < 400:
            painter.drawRects(
                [QRectF(screen((x, y)) - QPointF(2, 2), QSizeF(4, 4)) for x, y in self._corners]
            )
        if self._handle:
            colour = style["danger"] if self._to and not self.preview else ACCENT
            at = screen(self._to or self._handle.at)
            painter.setPen(pen(colour, 2))
            painter.drawLines([QLineF(at, screen(other)) for other in self._handle.beside])
            painter.drawEllipse(at, 5, 5)
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def _moved(self, handle: _Handle, to: Point) -> Patch:
        between = (handle.beside[0], handle.beside[1]) if handle.is_new else None
        return reshaping.move_vertex(self.coverage, handle.at, to, between)


class TextureTool(PatchTool):
    name = "Roughen or smooth a border"
    icon = "wave"
    shortcut = "T"
    hint = "Click a border or a coast. Shift+click does the opposite."

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.roughens = True

    def options(self) -> QWidget:
        box = combo("What to do", {True: "Roughen", False: "Smooth"})
        box.setCurrentIndex(not self.roughens)
        box.currentIndexChanged.connect(lambda: setattr(self, "roughens", box.currentData()))
        return box

    def hover(self, pointer: Pointer) -> None:
        self.try_out(lambda: self._result(pointer))

    def click(self, pointer: Pointer) -> None:
        self.apply(lambda: self._result(pointer))

    def _result(self, pointer: Pointer) -> Patch:
        line = reshaping.border_near(self.coverage, pointer.at, pointer.reach)
        if self.roughens != pointer.shift:
            return reshaping.roughen(self.coverage, line, seed=hash(line.length))
        return reshaping.smooth(self.coverage, line)


def _point(coordinates: np.ndarray) -> Point:
    return float(coordinates[0]), float(coordinates[1])
