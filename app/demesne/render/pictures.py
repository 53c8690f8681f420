"""The whole map with its legend, as PNG, SVG or PDF."""

import os
import re
import sys
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from demesne.engine import Game
from demesne.model import Refusal
from demesne.render.layout import Layout
from demesne.render.legend import legend_size, paint_legend
from demesne.render.modes import MapMode
from demesne.render.scene import Scene
from demesne.render.style import LIGHT
from demesne.render.viewport import Viewport

MAX_SIDE = 16_000

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
"""What XML forbids even when escaped. Qt copies it from a name as it is."""
_SMALLEST_LAYOUT = 1400
_PROVINCE_POINTS = 80
"""A large picture stops gaining detail, and is magnified, once a province is this wide."""


def ensure_application() -> None:
    """Fonts need one, even with no window."""
    if QApplication.instance() is None:
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication([])


def draw_picture(game: Game, mode: MapMode, format: str, width: int, regent: int | None = None) -> bytes:
    ensure_application()
    scene = Scene(game, Layout(game.world), mode.colour(game, regent), LIGHT)
    left, top, right, bottom = extent = scene.layout.extent()
    detailed = (right - left) / scene.layout.typical_size * _PROVINCE_POINTS
    points = int(min(width, max(detailed, _SMALLEST_LAYOUT)))
    key = legend_size(scene.colouring)
    margin = int(min(key.width() + 12, points / 4)) if scene.colouring.legend else 0
    height = int(min(max((points - margin) * (bottom - top) / (right - left), key.height() + 24), points * 3))
    fitted = Viewport.fitting(extent, points - margin, height, margin=0.02)
    view = Viewport(fitted.x - margin / 2 / fitted.scale, fitted.y, fitted.scale, points, height)
    size = QSize(width, round(height * width / points))
    if size.height() > MAX_SIDE:
        raise Refusal(f"The picture would be more than {MAX_SIDE:,} pixels high. Choose a smaller width.")

    def paint(device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.scale(width / points, width / points)
            scene.paint(painter, view)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_legend(painter, scene.colouring, LIGHT, QPointF(12, height - 12))

    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    {"png": _png, "svg": _svg, "pdf": _pdf}[format](buffer, size, paint)
    content = bytes(buffer.data().data())
    return _NOT_XML.sub(b" ", content) if format == "svg" else content


def _png(buffer: QBuffer, size: QSize, paint: Callable[[QPaintDevice], None]) -> None:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(LIGHT.sea)
    paint(image)
    QImageWriter(buffer, b"png").write(image)


def _svg(buffer: QBuffer, size: QSize, paint: Callable[[QPaintDevice], None]) -> None:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("Map")
    generator.setDescription("Drawn by Demesne")
    paint(generator)


def _pdf(buffer: QBuffer, size: QSize, paint: Callable[[QPaintDevice], None]) -> None:
    writer = QPdfWriter(buffer)
    writer.setResolution(144)
    writer.setPageSize(
        QPageSize(QSizeF(size) / 2, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    paint(writer)
