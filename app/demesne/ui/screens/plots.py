"""A picture of one plot: a square of lots, and what stands on them."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, isqrt

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from demesne.engine.screens import Plot, Tile
from demesne.ui.widgets import tooltip

SHADES = ("#ecc96f", "#e3a49a", "#9fc0dc", "#b5d3a0", "#cdb2dd")
_UNSHADED, _INK = "#d3cbbb", "#29231c"
_WIDTH, _RIM, _CAPTION = 456, 12, 22
_SQUAT = 0.8
"""The height of a lot over its width."""
_MOST_SHOWN = 400
"""House rules can give a plot any number of lots, which could not all be seen."""


def lay_out(sizes: Sequence[int], lots: int) -> tuple[int, list[list[QRect]]]:
    """The side of the square, and the rectangles of lots that each size takes.

    They go in the order in which they were built, so that none moves, unless one would then lie in pieces.
    """
    side, placed = _fill(sizes, lots, range(len(sizes)))
    if all(len(spots) < 2 for spots in placed):
        return side, placed
    return _fill(sizes, lots, sorted(range(len(sizes)), key=lambda index: -sizes[index]))


def _fill(sizes: Sequence[int], lots: int, order: Sequence[int]) -> tuple[int, list[list[QRect]]]:
    side = isqrt(max(lots, sum(sizes), 1) - 1) + 1
    # Block by block of four, as streets would divide them.
    free = sorted(
        ((at % side, at // side) for at in range(max(lots, sum(sizes)))),
        key=lambda c: (c[1] // 2, c[0] // 2, c[1], c[0]),
    )
    placed: list[list[QRect]] = [[] for _ in sizes]
    for index in order:
        if size := sizes[index]:
            tall = next(height for height in range(isqrt(size), 0, -1) if size % height == 0)
            spots = (
                QRect(x, y, *shape) for shape in ((size // tall, tall), (tall, size // tall)) for x, y in free
            )
            whole = next((spot for spot in spots if set(_cells(spot)) <= set(free)), None)
            placed[index] = [whole] if whole else [QRect(x, y, 1, 1) for x, y in free[:size]]
            taken = {cell for spot in placed[index] for cell in _cells(spot)}
            free = [cell for cell in free if cell not in taken]
    return side, placed


def _cells(spot: QRect) -> Iterator[tuple[int, int]]:
    return product(range(spot.left(), spot.right() + 1), range(spot.top(), spot.bottom() + 1))


class PlotView(QWidget):
    picked = Signal(object)
    opened = Signal(object)

    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot = plot
        scale = min(_MOST_SHOWN / max(plot.lots, sum(tile.lots for tile in plot.tiles), 1), 1)
        self._lots = ceil(plot.lots * scale)
        self._side, spots = lay_out([ceil(tile.lots * scale) for tile in plot.tiles], self._lots)
        self._lot = (_WIDTH - 2 * _RIM) / self._side
        self._square = QRectF(0, _CAPTION, _WIDTH, 2 * _RIM + self._side * self._lot * _SQUAT)
        self.areas = [
            (tile, self._area(spot)) for tile, its in zip(plot.tiles, spots, strict=True) for spot in its
        ]
        around = [tile for tile in plot.tiles if not tile.lots]
        for at, tile in enumerate(around):
            left, top = at % 4 * _WIDTH / 4, self._square.bottom() + 3 + at // 4 * _CAPTION
            self.areas.append((tile, QRectF(left + 1, top, _WIDTH / 4 - 3, _CAPTION - 2)))
        self.setFixedSize(_WIDTH + 1, ceil(self._square.bottom()) + 4 + ceil(len(around) / 4) * _CAPTION)
        self.setAccessibleName(f"{plot.title}: {', '.join(tile.name for tile in plot.tiles) or 'empty'}")

    def tile_at(self, point: QPointF) -> Tile | None:
        return next((tile for tile, area in self.areas if area.contains(point)), None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tile = self.tile_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(tile.name, tile.tip) if tile else "", self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if tile := self.tile_at(event.position()):
            self.picked.emit(tile)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if tile := self.tile_at(event.position()):
            self.opened.emit(tile)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, plot = self.palette(), self.plot
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            free = plot.lots - sum(tile.lots for tile in plot.tiles)
            caption = (
                f"{plot.title}{' (ordered)' * plot.is_planned} · {max(free, 0)} of {plot.lots} lots free"
            )
            painter.drawText(QRectF(0, 0, _WIDTH, _CAPTION), Qt.AlignmentFlag.AlignVCenter, caption)
            is_ringed = any(not tile.lots and not tile.order for tile in plot.tiles)
            style = Qt.PenStyle.DashLine if plot.is_planned else Qt.PenStyle.SolidLine
            painter.setPen(QPen(palette.placeholderText(), 5 if is_ringed else 1, style))
            painter.setBrush(palette.alternateBase())
            painter.drawRoundedRect(self._square.adjusted(3, 3, -3, -3), 8, 8)
            painter.setPen(QPen(palette.mid(), 1))
            painter.setBrush(palette.base())
            for at in range(self._lots):
                painter.drawRect(self._area(QRect(at % self._side, at // self._side, 1, 1)))
            for tile, area in self.areas:
                self._paint_tile(painter, tile, area)

    def _paint_tile(self, painter: QPainter, tile: Tile, area: QRectF) -> None:
        fill = QColor(_UNSHADED if tile.shade is None else SHADES[tile.shade % len(SHADES)])
        painter.setBrush(fill.lighter(122) if tile.order else fill)
        painter.setPen(
            QPen(self.palette().highlight(), 2, Qt.PenStyle.DashLine)
            if tile.order
            else QPen(fill.darker(170))
        )
        painter.drawRoundedRect(area, 3, 3)
        font = self.font()
        font.setItalic(bool(tile.order))
        for size in range(12, 7, -1):
            font.setPixelSize(size)
            if max(map(QFontMetrics(font).horizontalAdvance, tile.name.split() or [""])) <= area.width() - 3:
                break
        painter.setFont(font)
        painter.setPen(QColor(_INK))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, tile.name)

    def _area(self, spot: QRect) -> QRectF:
        """Every second line is a street, and so is wider."""
        wide, tall = self._lot, self._lot * _SQUAT
        area = QRectF(
            _RIM + spot.x() * wide,
            _CAPTION + _RIM + spot.y() * tall,
            spot.width() * wide,
            spot.height() * tall,
        )
        left, top, right, bottom = (
            1 if line % 2 else 3 for line in (spot.left(), spot.top(), spot.right() + 1, spot.bottom() + 1)
        )
        return area.adjusted(left, top, -right, -bottom)
