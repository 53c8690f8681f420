"""Which part of the map shows, and how large."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from demesne.model import Point
from demesne.render.layout import Bounds


@dataclass(frozen=True)
class Viewport:
    """`x` and `y` are the map point in the middle; sizes are in screen points."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    @classmethod
    def fitting(cls, bounds: Bounds, width: int, height: int, margin: float = 0.04) -> "Viewport":
        left, top, right, bottom = bounds
        scale = min(width / (right - left), height / (bottom - top)) * (1 - 2 * margin)
        return cls((left + right) / 2, (top + bottom) / 2, scale, width, height)

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def transform(self) -> QTransform:
        origin = self.to_screen((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def bounds(self, margin: float = 0) -> Bounds:
        across, down = (self.width / 2 + margin) / self.scale, (self.height / 2 + margin) / self.scale
        return self.x - across, self.y - down, self.x + across, self.y + down

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(
            (point[0] - self.x) * self.scale + self.width / 2,
            (point[1] - self.y) * self.scale + self.height / 2,
        )

    def to_map(self, point: QPointF) -> Point:
        return (point.x() - self.width / 2) / self.scale + self.x, (
            point.y() - self.height / 2
        ) / self.scale + self.y

    def panned(self, by: QPointF) -> "Viewport":
        return replace(self, x=self.x - by.x() / self.scale, y=self.y - by.y() / self.scale)

    def zoomed(self, scale: float, about: QPointF) -> "Viewport":
        zoomed = replace(self, scale=scale)
        return zoomed.panned(about - zoomed.to_screen(self.to_map(about)))
