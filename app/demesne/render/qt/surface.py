"""A surface that draws with a QPainter: on an image, in any thread, or on a PDF."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from demesne.render.qt.icons import icon_path
from demesne.render.qt.paths import Batches, faded, pen, shape_path
from demesne.render.qt.scanning import ColourScan
from demesne.render.qt.viewport import Viewport
from demesne.render.sight import Bounds
from demesne.render.surface import Face, Pen, Shapes, Stamp, Symbol, Texture, Wash
from demesne.render.typeface import BASELINE, FAMILY, advance, can_be_spaced, font_file

_Hint = QPainter.RenderHint
_SET_AT = 64
"""Letters are outlined at this size and scaled, so that they are alike on every system and at any zoom."""
_PRINTED_RATIO = 3
_HALO = ((-1.5, 0), (1.5, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
_batches = WeakKeyDictionary[Shapes, dict[int, Batches]]()
_scans = WeakKeyDictionary[Wash, ColourScan]()
_groups = WeakKeyDictionary[Wash, dict[str, Shapes]]()
_images = WeakKeyDictionary[Texture, QImage]()


class PainterSurface:
    def __init__(self, painter: QPainter, sight: Viewport, smooth: bool = True) -> None:
        """Unless it is `smooth`, nothing is antialiased."""
        self._painter, self.sight, self._smooth = painter, sight, smooth
        self._is_raster = painter.paintEngine().type() == painter.paintEngine().Type.Raster
        self._ratio = painter.deviceTransform().m11() if self._is_raster else _PRINTED_RATIO
        shown = painter.clipBoundingRect() if painter.hasClipping() else sight.rect
        self._shown = shown.adjusted(-150, -40, 150, 40)
        """A poster's sheet is spared the symbols and words of the others."""
        painter.setRenderHint(_Hint.Antialiasing, smooth)
        painter.setRenderHint(_Hint.SmoothPixmapTransform, smooth)

    def begin(self, layer: str, province: int = 0) -> None:
        pass

    def picture(self, texture: Texture, opacity: float = 1, inside: Shapes | None = None) -> None:
        if texture not in _images:
            pixels = texture.image.convert("RGBA")
            made = QImage(pixels.tobytes(), *pixels.size, QImage.Format.Format_RGBA8888)
            _images[texture] = made.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        image, (left, top, right, bottom) = _images[texture], texture.bounds
        self._painter.save()
        self._painter.setOpacity(opacity)
        if inside:
            self._clip(inside)
        onto = QTransform((right - left) / image.width(), 0, 0, (bottom - top) / image.height(), left, top)
        self._painter.setTransform(onto * self.sight.transform, combine=True)
        self._painter.drawImage(0, 0, image)
        self._painter.restore()

    def fill(self, shapes: Shapes, colour: str) -> None:
        """Without antialiasing, which would only show as seams under the borders."""
        self._painter.setRenderHint(_Hint.Antialiasing, False)
        for path in _batched(shapes, 16).paths(self.sight):
            self._painter.fillPath(path, QColor(colour))
        self._painter.setRenderHint(_Hint.Antialiasing, self._smooth)

    def wash(self, wash: Wash, opacity: float = 1) -> None:
        self._painter.setOpacity(opacity)
        if self._smooth:
            if wash not in _groups:
                _groups[wash] = wash.by_colour()
            sight = self.sight.bounds()
            for colour, shapes in _groups[wash].items():
                if len(shapes.within(sight)):
                    self.fill(shapes, colour)
        else:
            if wash not in _scans:
                _scans[wash] = ColourScan(wash.layout, wash.colours)
            _scans[wash].paint(self._painter, self.sight)
        self._painter.setOpacity(1)

    def hatch(self, shapes: Shapes, pen: Pen, gap: int) -> None:
        boxes = shapes.layer.bounds[shapes.within(self.sight.bounds())]
        if not len(boxes):
            return
        corners = (self.sight.to_screen(tuple(at)) for at in (boxes[:, :2].min(0), boxes[:, 2:].max(0)))
        screen = QRectF(0, 0, self.sight.width, self.sight.height)
        box = QRectF(*corners).intersected(screen).adjusted(-2, -2, 2, 2)
        origin = self.sight.to_screen((0, 0))
        # Each line is x + y = sum, tied to the map's origin so that tiles meet.
        first = box.left() + box.top()
        first -= (first - origin.x() - origin.y()) % gap
        self._painter.save()
        self._clip(shapes)
        self._painter.setPen(_pen(pen))
        for count in range(int((box.width() + box.height()) / gap) + 2):
            total = first + count * gap
            top, bottom = max(box.top(), total - box.right()), min(box.bottom(), total - box.left())
            # One by one: Qt takes seconds to fill many long strokes as one path.
            self._painter.drawLine(QPointF(total - top, top), QPointF(total - bottom, bottom))
        self._painter.restore()

    def stroke(self, shapes: Shapes, *pens: Pen, inside: Shapes | None = None) -> None:
        # Qt draws a hairline directly, but fills a wider stroke as one shape.
        widest = max(one.width for one in pens)
        paths = list(_batched(shapes, 400 if widest <= 1 or inside else 24).paths(self.sight))
        if not paths:
            return
        self._painter.save()
        if inside:
            self._clip(inside)
            self._painter.setRenderHint(_Hint.Antialiasing, False)  # Pale bands show no steps, and are wide.
        for one in pens:
            for path in paths:
                self._painter.strokePath(path, _pen(one))
        self._painter.restore()

    def stamp(self, *stamps: Stamp) -> None:
        for symbol, x, y, size in stamps:
            if self._shown.contains(x, y):
                self._put(_sprite(symbol, round(size * self._ratio * 2) / 2), x, y)

    def box(self, rect: Bounds, fill: str, line: str = "", radius: float = 0) -> None:
        area = QRectF(rect[0], rect[1], rect[2] - rect[0], rect[3] - rect[1])
        if not line:
            self._painter.fillRect(area, QColor(fill))
            return
        self._painter.setPen(_pen(Pen(line, 0.8)))
        self._painter.setBrush(QColor(fill) if fill else QBrush())
        self._painter.drawRoundedRect(area, radius, radius)

    def text(self, x: float, y: float, text: str, face: Face) -> None:
        if not self._shown.contains(x, y):
            return
        if self._is_raster:
            self._put(_text_sprite(text, face, self._ratio), x, y)
            return
        if face.halo:
            self._put(_text_sprite(text, face._replace(colour=face.halo), self._ratio), x, y)
        scale, font = face.size / _SET_AT, _font(face.italic)
        runs = (
            list(text) if face.spacing and can_be_spaced(text) else [text]
        )  # Qt spaces a PDF's letters wrongly.
        widths = [QFontMetricsF(font).horizontalAdvance(run) + face.spacing / scale for run in runs]
        self._painter.save()
        self._painter.setTransform(QTransform(scale, 0, 0, scale, x, y + face.size * BASELINE), combine=True)
        self._painter.setFont(font)
        self._painter.setPen(QColor(face.colour))
        for run, start in zip(runs, accumulate(widths, initial=-sum(widths) / 2), strict=False):
            self._painter.drawText(QPointF(start, 0), run)
        self._painter.restore()

    def letters(self, text: str, places: Sequence[tuple[float, float, float]], face: Face) -> None:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for letter, (x, y, turn) in zip(text, places, strict=True):
            path.addPath(QTransform().translate(x, y).rotate(turn).map(_letter_path(letter, face.size)))
        _paint_text(self._painter, path, face)

    def _put(self, sprite: QImage, x: float, y: float) -> None:
        """On whole pixels, so that it stays sharp. A PDF stores each sprite only once."""
        ratio, width, height = self._ratio, sprite.width(), sprite.height()
        left, top = round(x * ratio) - width // 2, round(y * ratio) - height // 2
        self._painter.drawImage(QRectF(left / ratio, top / ratio, width / ratio, height / ratio), sprite)

    def _clip(self, shapes: Shapes) -> None:
        whole = QPainterPath()
        for path in _batched(shapes, 16).paths(self.sight):
            whole.addPath(path)
        self._painter.setClipPath(whole, Qt.ClipOperation.IntersectClip)


def paint_symbol(painter: QPainter, symbol: Symbol, x: float, y: float, size: float) -> None:
    onto = QTransform(size, 0, 0, size, x, y)
    for part, outline in zip(symbol.parts, _outlines(symbol), strict=True):
        path = onto.map(outline)
        if part.fill:
            painter.fillPath(path, QColor(part.fill))
        if part.line:
            painter.strokePath(path, pen(part.line, part.width * size))


@lru_cache(maxsize=4096)
def _outlines(symbol: Symbol) -> list[QPainterPath]:
    return [
        QTransform.fromScale(part.width / _SET_AT, part.width / _SET_AT).map(icon_path(part.shape, _SET_AT))
        if isinstance(part.shape, str)
        else shape_path(part.shape)
        for part in symbol.parts
    ]


def _blank(width: float, height: float) -> QImage:
    image = QImage(2 * int(width / 2 + 2), 2 * int(height / 2 + 2), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


@lru_cache(maxsize=2048)
def _sprite(symbol: Symbol, pixels: float) -> QImage:
    image = _blank(pixels * 1.2, pixels * 1.2)
    with QPainter(image) as painter:
        painter.setRenderHint(_Hint.Antialiasing)
        paint_symbol(painter, symbol, image.width() / 2, image.height() / 2, pixels)
    return image


@lru_cache(maxsize=3000)
def _text_sprite(text: str, face: Face, ratio: float) -> QImage:
    """Its halo is the text itself, set all round: to stroke an outline takes ten times as long."""
    font = QFont(_font(face.italic))
    font.setPixelSize(max(round(face.size * ratio), 1))
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, face.spacing * ratio)
    width = QFontMetricsF(font).horizontalAdvance(text)
    image = _blank(width + 8 * ratio, face.size * 1.6 * ratio)
    start = QPointF((image.width() - width) / 2, image.height() / 2 + round(face.size * BASELINE * ratio))
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(faded(face.halo, 0.5))
        for across, down in _HALO if face.halo else ():
            painter.drawText(start + QPointF(across, down) * ratio, text)
        for colour in (QColor(face.colour), faded(face.colour, 0.45)):  # The face is thin on a screen.
            painter.setPen(colour)
            painter.drawText(start, text)
    return image


def _paint_text(painter: QPainter, path: QPainterPath, face: Face) -> None:
    if face.halo:
        halo = pen(face.halo, 2.4 + face.size / 30, 0.75 if face.size < 20 else 0.55)
        halo.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        painter.strokePath(path, halo)
    painter.fillPath(path, QColor(face.colour))
    if face.size < 20:
        painter.strokePath(path, pen(face.colour, 0.25))


@lru_cache(maxsize=3000)
def _letter_path(letter: str, size: float) -> QPainterPath:
    """Centred on the origin."""
    path, scale = QPainterPath(), size / _SET_AT
    path.addText(0, 0, _font(italic=False), letter)
    return QTransform(scale, 0, 0, scale, -advance(letter) * size / 2, size * BASELINE).map(path)


@cache
def _font(italic: bool) -> QFont:
    QFontDatabase.addApplicationFont(str(font_file(italic)))
    font = QFont(FAMILY)
    font.setPixelSize(_SET_AT)
    font.setItalic(italic)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=1024)
def _pen(one: Pen) -> QPen:
    return pen(one.colour, one.width, one.opacity, [length / one.width for length in one.dashes])


def _batched(shapes: Shapes, size: int) -> Batches:
    sizes = _batches.setdefault(shapes, {})
    if size not in sizes:
        sizes[size] = Batches(shapes.layer, shapes.indexes, size)
    return sizes[size]
