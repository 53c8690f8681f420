"""A report on A4 pages. This is the only part of the reports that needs Qt."""

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, QUrl
from PySide6.QtGui import QFont, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from demesne.render.layout import Layout
from demesne.render.qt.pictures import ensure_application
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport
from demesne.reports.document import Report
from demesne.reports.page_plates import scene_of
from demesne.reports.pages import TEMPLATES

_DOTS_PER_INCH = 96
_MARGINS_MM = QMarginsF(16, 14, 16, 14)
_MAP_POINTS = 920, 640
_SHARPNESS = 1.8


def write_pdf(report: Report, layout: Layout) -> bytes:
    ensure_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.subject)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    document, font = QTextDocument(), QFont()
    font.setPointSize(9)
    document.setDefaultFont(font)
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("map"), _map_picture(report, layout))
    width = writer.width() - 10
    height = width * _MAP_POINTS[1] // _MAP_POINTS[0]
    document.setHtml(TEMPLATES.get_template("print.html").render(report=report, width=width, height=height))
    document.print_(writer)
    return bytes(buffer.data().data())


def _map_picture(report: Report, layout: Layout) -> QImage:
    left, top, right, bottom = layout.extent(sorted(report.domain) or None)
    margin = layout.typical_size / 2 * bool(report.domain)
    view = Viewport.fitting((left - margin, top - margin, right + margin, bottom + margin), *_MAP_POINTS)
    image = QImage(
        round(view.width * _SHARPNESS), round(view.height * _SHARPNESS), QImage.Format.Format_RGB32
    )
    with QPainter(image) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        scene_of(report.game, layout, report.regent, report.domain).draw(PainterSurface(painter, view))
    return image
