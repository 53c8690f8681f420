"""Every province's colour in one pass over the screen, where Qt would fill thousands of shapes one by one.

Each border is marked, wherever it crosses a row of pixels, with the XOR of the colours on its two sides.
A running XOR along the row then changes from one colour to the other at each mark.
"""

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtGui import QImage, QPainter

from demesne.render.layout import Layout
from demesne.render.qt.viewport import Viewport


class ColourScan:
    def __init__(self, layout: Layout, colours: NDArray[np.uint32]) -> None:
        """`colours` holds ARGB values by the id of the province, with 0 for what stays clear."""
        changes = colours[layout.one] ^ colours[layout.other]
        points, border = shapely.get_coordinates(layout.borders.geometries[changes > 0], return_index=True)
        self._x, self._y = points.T.copy()
        self._continues = border[:-1] == border[1:]
        self._changes = changes[changes > 0][border]

    def paint(self, painter: QPainter, view: Viewport) -> None:
        origin = view.to_screen((0, 0))
        y = self._y * view.scale + (origin.y() - 0.5)
        below = np.ceil(y).clip(0, view.height).astype(np.intp)
        counts = np.abs(np.diff(below)) * self._continues
        crossing = np.flatnonzero(counts)
        if not len(crossing):
            return
        # One entry for each row that a segment crosses, with the point that it starts from.
        counts = counts[crossing]
        start = crossing.repeat(counts)
        rows = np.minimum(below[start], below[start + 1]) + np.arange(len(start))
        rows -= (counts.cumsum() - counts).repeat(counts)
        share = (rows - y[start]) / (y[start + 1] - y[start])
        x = (self._x[start] + share * (self._x[start + 1] - self._x[start])) * view.scale + origin.x()
        columns = np.ceil(x - 0.5).clip(0, view.width).astype(np.intp)

        left, top = int(columns.min()), int(rows.min())
        width, height = int(columns.max()) - left + 1, int(rows.max()) - top + 1
        pixels = np.zeros((height, width), np.uint32)
        np.bitwise_xor.at(pixels.ravel(), (rows - top) * width + columns - left, self._changes[start])
        np.bitwise_xor.accumulate(pixels, axis=1, out=pixels)
        painter.drawImage(
            left, top, QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        )
