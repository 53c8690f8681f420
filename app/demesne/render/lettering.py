"""Text and icons on the map, and the room that they take."""

from collections import defaultdict
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QRegion

from demesne.render.icons import icon_path
from demesne.render.paths import pen

_CELL = 64


class Room:
    """What is taken on the screen, so that nothing is drawn over anything else."""

    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[QRectF]] = defaultdict(list)

    def taken_near(self, rect: QRectF) -> list[QRectF]:
        return [taken for cell in self._under(rect) for taken in cell]

    def is_free(self, rect: QRectF) -> bool:
        return not any(map(rect.intersects, self.taken_near(rect)))

    def left_free(self, rect: QRectF) -> QRegion:
        free = QRegion(rect.toAlignedRect())
        for taken in self.taken_near(rect):
            free -= QRegion(taken.toRect())
        return free

    def claim(self, rect: QRectF) -> bool:
        cells = self._under(rect)
        if any(any(map(rect.intersects, cell)) for cell in cells):
            return False
        for cell in cells:
            cell.append(rect)
        return True

    def _under(self, rect: QRectF) -> list[list[QRectF]]:
        columns = range(int(rect.left() // _CELL), int(rect.right() // _CELL) + 1)
        rows = range(int(rect.top() // _CELL), int(rect.bottom() // _CELL) + 1)
        return [self._cells[column, row] for column in columns for row in rows]


@cache
def map_font(size: int, bold: bool = False, italic: bool = False, spacing: int = 0) -> QFont:
    font = QFont(["Georgia", "Palatino", "Noto Serif", "DejaVu Serif", "Liberation Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    if spacing:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return font


@lru_cache(maxsize=20_000)
def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def text_rect(text: str, font: QFont, centre: QPointF) -> QRectF:
    width, height = _width(text, font) + 4, font.pixelSize() + 2
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


@lru_cache(maxsize=64)
def _ink(colour: str, alpha: float) -> QPen:
    return pen(colour, alpha=alpha)


def draw_text(painter: QPainter, rect: QRectF, text: str, font: QFont, ink: str, halo: str = "") -> None:
    baseline = QPointF(rect.left() + 2, rect.center().y() + font.pixelSize() * 0.35)
    painter.setFont(font)
    if halo:
        painter.setPen(_ink(halo, 0.75))
        for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            painter.drawText(baseline + QPointF(x, y), text)
    painter.setPen(_ink(ink, 1))
    painter.drawText(baseline, text)


def draw_icon(painter: QPainter, icon: str, centre: QPointF, size: int, colour: QColor) -> None:
    painter.fillPath(icon_path(icon, size).translated(centre), colour)


def draw_badge(painter: QPainter, rect: QRectF, icon: str, fill: str, ink: str, count: str = "") -> None:
    """An icon, and perhaps a number, on a rounded plate."""
    painter.setPen(pen(ink, alpha=0.85))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, 4, 4)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    side = rect.height()
    draw_icon(painter, icon, QPointF(rect.left() + side / 2, rect.center().y()), int(side) - 3, QColor(ink))
    if count:
        draw_text(painter, rect.adjusted(side - 3, 0, 0, 0), count, map_font(11, bold=True), ink)
