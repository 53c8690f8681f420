"""A handout as PNG or PDF."""

import os
import sys

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from demesne.model import Refusal
from demesne.render.handout import MARGIN_MM, OVERLAP_MM, Handout, Page
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport

MAX_SIDE = 16_000
_DOTS_A_MM = 10


def ensure_application() -> None:
    """Fonts need one, even with no window."""
    if QApplication.instance() is None:
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication([])


def page_image(page: Page, width: int) -> QImage:
    ensure_application()
    height = round(page.sight.height * width / page.sight.width)
    if height > MAX_SIDE:
        raise Refusal(f"The picture would be more than {MAX_SIDE:,} pixels high. Choose a smaller width.")
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        _paint(painter, page, width / page.sight.width)
    return image


def write_png(page: Page, handout: Handout) -> bytes:
    buffer = _buffer()
    QImageWriter(buffer, b"png").write(page_image(page, handout.width))
    return bytes(buffer.data().data())


def write_pdf(page: Page, handout: Handout) -> bytes:
    """A poster's sheets run row by row, and overlap by a strip for pasting."""
    ensure_application()
    buffer, sight = _buffer(), page.sight
    writer = QPdfWriter(buffer)
    writer.setResolution(round(_DOTS_A_MM * 25.4))
    wide = 25.4 / 144 * handout.width
    sheet = page.sheet_mm or (wide, wide * sight.height / sight.width)
    margin, (across, down) = (MARGIN_MM, handout.sheets) if page.sheet_mm else (0, (1, 1))
    size = QPageSize(QSizeF(*sheet), QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer.setPageLayout(QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF()))
    whole = page.printed_mm(page.sheet_mm)[0] if page.sheet_mm else sheet[0]
    with QPainter(writer) as painter:
        for number in range(across * down):
            if number:
                writer.newPage()
            row, column = divmod(number, across)
            width, height = (side - 2 * margin for side in sheet)
            painter.save()
            painter.scale(_DOTS_A_MM, _DOTS_A_MM)
            painter.translate(margin, margin)
            painter.setClipRect(QRectF(0, 0, width, height))
            painter.translate(-column * (width - OVERLAP_MM), -row * (height - OVERLAP_MM))
            _paint(painter, page, whole / sight.width)
            painter.restore()
    return bytes(buffer.data().data())


def _paint(painter: QPainter, page: Page, magnified: float) -> None:
    painter.scale(magnified, magnified)
    page.draw(PainterSurface(painter, Viewport(**vars(page.sight))))


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
