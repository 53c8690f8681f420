"""An order's way across the map, as an arrow."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QRegion

from demesne.render.qt.paths import heading, pen, way_path
from demesne.render.room import Room, around
from demesne.render.sight import Bounds
from demesne.ui.map.view import MapView

_HEAD = 14
_HEAD_ROOM = 64
"""How many points short of its end an arrow may stop."""


def paint_arrow(
    view: MapView, painter: QPainter, provinces: Sequence[int], colour: str, dashed: bool = False
) -> None:
    """It lies over the lettering, and its head stops short of any."""
    path, picture, halo = way_path(view.map, provinces, view.viewport), view.picture.latest, view.look["halo"]
    stop = _stop(path, picture.room if picture and picture.viewport == view.viewport else Room())
    tip, along = path.pointAtPercent(stop), heading(path, stop * 0.99)
    across = QPointF(-along.y(), along.x())
    head = QPainterPath()
    head.addPolygon(QPolygonF([tip + along * 7, tip - along * 7 + across * 7, tip - along * 7 - across * 7]))
    head.closeSubpath()
    reach = QLineF(tip, end := path.currentPosition()).length() + 4
    beyond = QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(end).toRect()
    painter.strokePath(head, pen(halo, 3, alpha=0.85))
    painter.save()
    painter.setClipRegion(QRegion(view.rect()) - QRegion(beyond, QRegion.RegionType.Ellipse))
    painter.strokePath(path, pen(halo, 5.5, alpha=0.7))
    painter.strokePath(path, pen(colour, 3, dashes=(2, 2) if dashed else ()))
    painter.restore()
    painter.fillPath(head, QColor(colour))


def head_of(path: QPainterPath, room: Room) -> Bounds:
    return _around(path.pointAtPercent(_stop(path, room)))


def _stop(path: QPainterPath, room: Room) -> float:
    length = max(path.length(), 1)
    stops = (1 - back / length for back in range(0, int(min(length * 0.6, _HEAD_ROOM)), 4))
    return next((at for at in stops if room.is_free(_around(path.pointAtPercent(at)))), 1)


def _around(tip: QPointF) -> Bounds:
    return around(tip.x(), tip.y(), _HEAD)
