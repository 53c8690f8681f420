"""Material Design icons, as outlines to fill."""

from functools import cache, lru_cache

from fonticon_mdi6 import MDI6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPainterPath, QTransform

_DRAWN_AT = 96


@lru_cache(maxsize=512)
def icon_path(name: str, size: int) -> QPainterPath:
    """The icon for a square of that size, centred on the origin."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, _font(), getattr(MDI6, name.replace("-", "_"))[-1])
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(size / _DRAWN_AT, size / _DRAWN_AT).map(path)


@cache
def _font() -> QFont:
    font = QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(MDI6.__font_file__)))
    font.setPixelSize(_DRAWN_AT)
    return font


def draw_icon(painter: QPainter, icon: str, centre: QPointF, size: int, colour: QColor) -> None:
    painter.fillPath(icon_path(icon, size).translated(centre), colour)
