"""Which part of the map shows, and how large."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from demesne.model import Point

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@dataclass(frozen=True)
class Sight:
    """`x` and `y` are the map point in the middle; sizes are in screen points."""

    x: float
    y: float
    scale: float
    width: int
    height: int

    @classmethod
    def fitting(cls, bounds: Bounds, width: int, height: int, margin: float = 0.04) -> Self:
        left, top, right, bottom = bounds
        scale = min(width / (right - left), height / (bottom - top)) * (1 - 2 * margin)
        return cls((left + right) / 2, (top + bottom) / 2, scale, width, height)

    @classmethod
    def from_corner(cls, left: float, top: float, scale: float, width: int, height: int) -> Self:
        return cls(left + width / 2 / scale, top + height / 2 / scale, scale, width, height)

    def bounds(self, margin: float = 0) -> Bounds:
        across, down = (self.width / 2 + margin) / self.scale, (self.height / 2 + margin) / self.scale
        return self.x - across, self.y - down, self.x + across, self.y + down

    def place(self, point: Point) -> Point:
        """Where a point of the map is on the screen."""
        x, y = point
        return (x - self.x) * self.scale + self.width / 2, (y - self.y) * self.scale + self.height / 2

    def places(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray((points - (self.x, self.y)) * self.scale + (self.width / 2, self.height / 2))
