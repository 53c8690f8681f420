"""An order's way across the map, as an arrow."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QRegion

from demesne.render.labels import names_provinces
from demesne.render.lettering import Room
from demesne.render.paths import heading, pen, way_path
from demesne.ui.map.view import MapView
from demesne.ui.theme import map_style

_HEAD = QRectF(-6, -6, 12, 12)
_HEAD_ROOM = 48
"""How many points short of its end an arrow may stop."""


def paint_arrow(
    view: MapView, painter: QPainter, provinces: Sequence[int], colour: str, dashed: bool = False
) -> None:
    """It passes under provinces' names and markers, and its head stops short of them."""
    path, picture = way_path(view.map, provinces, view.viewport), view.picture.latest
    among_names = names_provinces(view.map, view.viewport)
    room = picture.room if among_names and picture and picture.viewport == view.viewport else Room()
    end, length = path.currentPosition(), max(path.length(), 1)
    stops = (1 - back / length for back in range(0, int(min(length / 2, _HEAD_ROOM)), 4))
    stop = next((at for at in stops if room.is_free(_HEAD.translated(path.pointAtPercent(at)))), 1)
    tip, along = path.pointAtPercent(stop), heading(path, stop * 0.99)
    across = QPointF(-along.y(), along.x())
    head = QPainterPath()
    head.addPolygon(QPolygonF([tip + along * 7, tip - along * 7 + across * 7, tip - along * 7 - across * 7]))
    head.closeSubpath()
    reach = QLineF(tip, end).length() + 4
    beyond = QRegion(
        QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(end).toRect(), QRegion.RegionType.Ellipse
    )
    painter.strokePath(head, pen(map_style().halo, 3, alpha=0.85))
    painter.save()
    painter.setClipRegion(
        room.left_free(path.controlPointRect().adjusted(-4, -4, 4, 4) & view.viewport.rect) - beyond
    )
    painter.strokePath(path, pen(map_style().halo, 6, alpha=0.85))
    painter.strokePath(path, pen(colour, 3, dashes=(2, 2) if dashed else ()))
    painter.restore()
    painter.fillPath(head, QColor(colour))
