"""A sight, in Qt's points and rectangles."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from demesne.model import Point
from demesne.render.sight import Sight


class Viewport(Sight):
    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def transform(self) -> QTransform:
        origin = self.to_screen((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(*self.place(point))

    def to_map(self, point: QPointF) -> Point:
        return (point.x() - self.width / 2) / self.scale + self.x, (
            point.y() - self.height / 2
        ) / self.scale + self.y

    def panned(self, by: QPointF) -> "Viewport":
        return replace(self, x=self.x - by.x() / self.scale, y=self.y - by.y() / self.scale)

    def zoomed(self, scale: float, about: QPointF) -> "Viewport":
        zoomed = replace(self, scale=scale)
        return zoomed.panned(about - zoomed.to_screen(self.to_map(about)))

    def area_of(self, other: Sight) -> QRectF:
        """Where all that the other shows lies on this screen."""
        left, top, right, bottom = other.bounds()
        return QRectF(self.to_screen((left, top)), self.to_screen((right, bottom)))
