"""Turning geometry into Qt paths without a Python call for each vertex.

Geometries are packed in the form that QDataStream reads a QPainterPath from, so that joining bytes
joins paths.
"""

import math
import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from shapely.geometry.base import BaseGeometry

from demesne.geo.coverage import rings
from demesne.render.layout import Indexes, Layer, Layout
from demesne.render.qt.viewport import Viewport

_ELEMENT = np.dtype([("is_line", ">i4"), ("x", ">f8"), ("y", ">f8")])
_DETAIL_PIXELS = 0.7
_PREPARED_AT_ONCE = 320
"""Geometries: enough to spread the cost of a call to NumPy, and few enough not to stall the window."""


def pen(colour: str, width: float = 1, alpha: float = 1, dashes: Sequence[float] = ()) -> QPen:
    made = QPen(faded(colour, alpha), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


def faded(colour: str, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


class Batches:
    """Some of a layer's geometries in clusters, each kept as one path. Qt is slow on very large paths."""

    def __init__(self, layer: Layer, indexes: Indexes, size: int) -> None:
        self._layer, self._paths = layer, dict[tuple[int, int], QPainterPath]()
        self._together = max(_PREPARED_AT_ONCE // size, 1)
        bounds = layer.bounds[indexes]
        per_row = size * max(round((len(indexes) / size) ** 0.5), 1)
        row = np.argsort(np.argsort(bounds[:, 1])) // per_row
        order, starts = np.lexsort((bounds[:, 0], row)), np.arange(0, len(indexes), size)
        self._members = np.split(indexes[order], starts[1:])
        self._low = np.minimum.reduceat(bounds[order, :2], starts) if len(indexes) else bounds[:, :2]
        self._high = np.maximum.reduceat(bounds[order, 2:], starts) if len(indexes) else bounds[:, 2:]

    def paths(self, view: Viewport) -> Iterator[QPainterPath]:
        """Those in sight, on the screen, simplified to under a pixel."""
        detail, transform, sight = (
            math.floor(math.log2(_DETAIL_PIXELS / view.scale)),
            view.transform,
            view.bounds(20),
        )
        batches = np.flatnonzero(((self._high >= sight[:2]) & (self._low <= sight[2:])).all(1)).tolist()
        for at, batch in enumerate(batches):
            if (batch, detail) not in self._paths:
                self._prepare(batches[at : at + self._together], detail)
            yield transform.map(self._paths[batch, detail])

    def _prepare(self, batches: list[int], detail: int) -> None:
        layer, indexes = self._layer, np.concatenate([self._members[batch] for batch in batches])
        if detail not in layer.prepared:
            layer.prepared[detail] = np.full(len(layer.geometries), None)
        packed = layer.prepared[detail]
        if len(missing := indexes[np.equal(packed[indexes], np.array(None))]):
            packed[missing] = _pack(
                shapely.simplify(layer.geometries[missing], 2.0**detail, preserve_topology=False)
            )
        for batch in batches:
            self._paths[batch, detail] = _unpack(b"".join(packed[self._members[batch]]))


def shape_path(geometry: BaseGeometry) -> QPainterPath:
    return _unpack(_pack(np.array([geometry], dtype=object))[0])


def geometry_path(geometry: BaseGeometry, view: Viewport) -> QPainterPath:
    return view.transform.map(shape_path(geometry))


def way_path(layout: Layout, provinces: Sequence[int], view: Viewport) -> QPainterPath:
    return geometry_path(layout.way(provinces), view)


def heading(path: QPainterPath, percent: float) -> QPointF:
    angle = math.radians(path.angleAtPercent(percent))
    return QPointF(math.cos(angle), -math.sin(angle))


def _pack(geometries: NDArray[np.object_]) -> NDArray[np.object_]:
    points, owner, continues = rings(geometries)
    elements = np.empty(len(points), _ELEMENT)
    elements["is_line"], elements["x"], elements["y"] = continues, *points.T
    content = elements.tobytes()
    cuts = (np.searchsorted(owner, np.arange(len(geometries) + 1)) * _ELEMENT.itemsize).tolist()
    return np.array([content[start:end] for start, end in pairwise(cuts)], dtype=object)


def _unpack(elements: bytes) -> QPainterPath:
    path = QPainterPath()
    if elements:
        content = QByteArray(struct.pack(">i", len(elements) // _ELEMENT.itemsize) + elements + bytes(8))
        QDataStream(content) >> path
    return path
