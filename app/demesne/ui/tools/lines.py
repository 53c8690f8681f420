"""What the tools that take a line share."""

import math

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPolygonF

from demesne.model import Point
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import pen
from demesne.ui.map.pointer import REACH, Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.tools.base import Tool


class LineTool(Tool):
    """It takes a line, by clicks or freehand."""

    closes = False

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.points: list[Point] = []
        self._freehand_from = 0

    def press(self, pointer: Pointer) -> bool:
        if self.closes and len(self.points) > 2 and math.dist(pointer.at, self.points[0]) < pointer.reach:
            self.finish()
            return False
        self._freehand_from = len(self.points)
        self.points.append(pointer.at)
        return True

    def drag(self, pointer: Pointer) -> None:
        if self.points and math.dist(pointer.at, self.points[-1]) > pointer.reach / 2:
            self.points.append(pointer.at)

    def release(self, pointer: Pointer) -> None:
        """A stroke made in one freehand sweep is finished by letting go."""
        swept = self.points[self._freehand_from :]
        if len(swept) < 4:
            del self.points[self._freehand_from + 1 :]
            return
        line = shapely.LineString([*swept, pointer.at]).simplify(pointer.reach / 10)
        self.points[self._freehand_from :] = [(x, y) for x, y in line.coords]
        if not self._freehand_from:
            self.finish()

    def double_click(self, pointer: Pointer) -> None:
        if self.points:
            self.finish()

    def right_click(self, pointer: Pointer) -> bool:
        was_drawing = bool(self.points)
        self.double_click(pointer)
        return was_drawing

    def key(self, key: Qt.Key) -> bool:
        if self.points and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
        elif self.points and key == Qt.Key.Key_Backspace:
            self.points.pop()
            self.world_changed()
        else:
            return False
        return True

    def cancel(self) -> bool:
        was_drawing, self.points = bool(self.points), []
        self.world_changed()
        return was_drawing

    def finish(self) -> None:
        points, self.points = self.points, []
        self.take(points)

    def take(self, points: list[Point]) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        if self.points:
            ahead = [self.view.pointer.at] if self.view.pointer else []
            line = QPolygonF([self.view.viewport.to_screen(point) for point in (*self.points, *ahead)])
            for one in (pen(map_style()["halo"], 4), pen(ACCENT, 2)):
                painter.setPen(one)
                painter.drawPolyline(line)
            painter.drawEllipse(line.first(), REACH / 2, REACH / 2)
