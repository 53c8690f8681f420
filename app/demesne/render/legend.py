"""The key to a map mode's colours."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from demesne.render.lettering import draw_text, map_font, text_rect
from demesne.render.modes import Colouring
from demesne.render.paths import pen
from demesne.render.style import Style

_ROW = 16
_PADDING = 8
_WIDEST_NAME = 170


def legend_size(colouring: Colouring) -> QSizeF:
    names = (text_rect(name, map_font(11), QPointF()).width() for _, name in colouring.legend)
    title = text_rect(colouring.title, map_font(11, bold=True), QPointF()).width()
    width = max(title, min(max(names, default=0), _WIDEST_NAME) + _ROW)
    return QSizeF(width + 2 * _PADDING, (len(colouring.legend) + 1) * _ROW + 2 * _PADDING - 2)


def paint_legend(painter: QPainter, colouring: Colouring, style: Style, bottom_left: QPointF) -> None:
    if not colouring.legend:
        return
    box = QRectF(QPointF(), legend_size(colouring))
    box.moveBottomLeft(bottom_left)
    painter.setPen(pen(style.ink, alpha=0.3))
    painter.setBrush(QColor(style.halo))
    painter.drawRoundedRect(box, 4, 4)
    row = QRectF(box.left() + _PADDING, box.top() + _PADDING - 1, box.width(), _ROW)
    draw_text(painter, row.translated(-2, 0), colouring.title, map_font(11, bold=True), style.ink)
    for colour, name in colouring.legend:
        row.translate(0, _ROW)
        if colour:
            painter.setPen(pen(style.ink, alpha=0.4))
            painter.setBrush(QColor(style.wash(colour)))
            painter.drawRect(QRectF(row.left(), row.top() + 3, 11, 11))
        shown = QFontMetricsF(map_font(11)).elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
        draw_text(painter, row.translated(_ROW - 1, 0), shown, map_font(11), style.ink)
    painter.setBrush(Qt.BrushStyle.NoBrush)
