"""Sea, land and borders, and the picture that lies under them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QImageReader, QPainter

from demesne.model import Background, Blob, Refusal, World
from demesne.render.canvas import Canvas
from demesne.render.layout import Indexes
from demesne.render.lettering import draw_icon
from demesne.render.paths import Batches, faded, pen
from demesne.render.scanning import ColourScan
from demesne.render.style import ACCENT, mix, regent_colours, rulers

_Fill = tuple[QBrush, Indexes]

_HATCHING = Qt.BrushStyle.DiagCrossPattern
_TERRAIN_ICONS = {"mountain": "image-filter-hdr", "forest": "pine-tree", "swamp": "grass", "hills": "terrain"}
_SCATTER = np.array(
    [(-0.3, -0.2), (0.28, -0.26), (0.02, -0.4), (-0.24, 0.33), (0.3, 0.3), (-0.42, 0.08), (0.44, 0.02)]
)
_SHALLOWS = ((22, 0.2), (13, 0.42), (6, 0.7))
_LARGEST_PICTURE_MB = 1024
"""Enough for 16,000 pixels a side; Qt's own limit refuses a large scan."""
_SHOWN_PIXELS = 8192


@dataclass
class _Borders:
    coast: NDArray[np.bool_]
    at_sea: NDArray[np.bool_]
    inner: NDArray[np.bool_]
    realm: NDArray[np.bool_]


def paint_ground(canvas: Canvas, smooth: bool) -> Iterator[None]:
    style, zoom = canvas.style, canvas.zoom
    borders = canvas.once("borders", lambda: _classify_borders(canvas))
    yield
    background = canvas.game.world.settings.background
    if background:
        _paint_background(canvas, background)
    elif smooth:
        bands = (
            pen(mix(style.sea, style.shallows, pale), min(zoom / 55, 1) * width) for width, pale in _SHALLOWS
        )
        yield from canvas.stroke_borders("coast", borders.coast, *bands)
    yield from _paint_fills(canvas, 1 - 0.75 * background.opacity if background else 1, smooth)
    if zoom > 34:
        yield from _paint_terrain(canvas)
    yield from canvas.stroke_borders("at_sea", borders.at_sea, pen(mix(style.sea, style.sea_ink, 0.3)))
    yield from canvas.stroke_borders(
        "inner", borders.inner, pen(style.ink, alpha=min(0.12 + zoom / 160, 0.38))
    )
    yield from canvas.stroke_borders("coast", borders.coast, pen(mix(style.sea_ink, style.ink, 0.4)))
    width = min(max(zoom / 24, 1), 2.2) if smooth else 1
    yield from canvas.stroke_borders("realm", borders.realm, pen(mix(style.land, style.ink, 0.75), width))


def paint_outlines(canvas: Canvas, provinces: Sequence[int]) -> Iterator[None]:
    layout, stroke = canvas.layout, pen(ACCENT, min(max(canvas.zoom / 16, 1), 3))
    if provinces:
        batches = Batches(layout.areas, np.flatnonzero(np.isin(layout.ids, provinces)), 8)
        for path in batches.paths(canvas.view):
            canvas.painter.strokePath(path, stroke)
            yield


@lru_cache(maxsize=1)
def background_image(picture: Blob) -> QImage:
    """Null if the bytes are not a picture."""
    QImageReader.setAllocationLimit(_LARGEST_PICTURE_MB)
    image = QImage.fromData(picture.read())
    if max(image.width(), image.height()) <= _SHOWN_PIXELS:
        return image
    return image.scaled(_SHOWN_PIXELS, _SHOWN_PIXELS, Qt.AspectRatioMode.KeepAspectRatio)


def background_size(background: Background) -> QSizeF:
    image = _image_of(background)
    return QSizeF(background.width, background.width * image.height() / max(image.width(), 1))


def require_background(world: World) -> None:
    """Raise if the picture under the map is lost, since the map is drawn without it and says nothing."""
    try:
        if background := world.settings.background:
            background_image(background.picture)
    except Refusal as fault:
        raise type(fault)(
            "The background picture cannot be read: its file is missing from the campaign's folder, "
            "or damaged. The map's Background picture tool can remove it, and then take it again."
        ) from fault


def _image_of(background: Background) -> QImage:
    """Null if its file is lost, which must not keep the map from being drawn."""
    try:
        return background_image(background.picture)
    except Refusal:
        return QImage()


def _paint_background(canvas: Canvas, background: Background) -> None:
    target = QRectF(canvas.view.to_screen(background.corner), background_size(background) * canvas.view.scale)
    canvas.painter.setOpacity(background.opacity)
    canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    canvas.painter.drawImage(target, _image_of(background))
    canvas.painter.setOpacity(1)


def _classify_borders(canvas: Canvas) -> _Borders:
    provinces, layout = canvas.game.world.provinces, canvas.layout
    is_land, ruler = np.ones(provinces.last_id + 1, bool), rulers(canvas.game.world)
    is_land[[0, *(province.id for province in provinces.by("sea", True))]] = False
    one, other = is_land[layout.one], is_land[layout.other]
    same_ruler = ruler[layout.one] == ruler[layout.other]
    return _Borders(
        one != other, ~one & ~other & (layout.other > 0), one & other & same_ruler, one & other & ~same_ruler
    )


def _group_by_fill(canvas: Canvas) -> tuple[list[_Fill], list[_Fill]]:
    """The plain colours, and the hatching that goes over them."""
    provinces, style, fills = canvas.game.world.provinces, canvas.style, canvas.colouring.fills
    plain, hatched = defaultdict(list), defaultdict(list)
    for index, id in enumerate(canvas.layout.ids.tolist()):
        province = provinces[id]
        if not province.sea:
            plain[fills.get(id, "") if province.terrain else None].append(index)
        if province.occupier:
            hatched[mix(regent_colours(canvas.game.world)[province.occupier], style.ink, 0.45)].append(index)
    colours = {fill: style.wash(fill) for fill in plain if fill} | {"": style.land, None: style.unknown}
    return (
        [(QBrush(QColor(colours[fill])), np.array(indexes)) for fill, indexes in plain.items()],
        [(QBrush(QColor(colour), _HATCHING), np.array(indexes)) for colour, indexes in hatched.items()],
    )


def _scan(canvas: Canvas, fills: list[_Fill]) -> ColourScan:
    colours = np.zeros(canvas.game.world.provinces.last_id + 1, np.uint32)
    for brush, indexes in fills:
        colours[canvas.layout.ids[indexes]] = brush.color().rgba()
    return ColourScan(canvas.layout, colours)


def _paint_fills(canvas: Canvas, opacity: float, smooth: bool) -> Iterator[None]:
    """Without antialiasing, which would only show as seams under the borders."""
    painter, (plain, hatched) = canvas.painter, canvas.once("fills", lambda: _group_by_fill(canvas))
    yield
    hints = painter.renderHints()
    painter.setOpacity(opacity)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if smooth:
        yield from _fill_shapes(canvas, "plain", plain)
    else:
        scan = canvas.once("scan", lambda: _scan(canvas, plain))
        yield
        scan.paint(painter, canvas.view)
        yield
    yield from _fill_shapes(canvas, "hatched", hatched)
    painter.setOpacity(1)
    painter.setRenderHints(hints)


def _fill_shapes(canvas: Canvas, kind: str, fills: list[_Fill]) -> Iterator[None]:
    for number, (brush, indexes) in enumerate(fills):
        batches = canvas.once(f"{kind} {number}", partial(Batches, canvas.layout.areas, indexes, 16))
        for path in batches.paths(canvas.view):
            canvas.painter.fillPath(path, brush)
            yield


def _paint_terrain(canvas: Canvas) -> Iterator[None]:
    layout, colour = canvas.layout, faded(canvas.style.ink, 0.16)
    for index in canvas.visible_areas:
        province = canvas.game.world.provinces[int(layout.ids[index])]
        icon = next((icon for word, icon in _TERRAIN_ICONS.items() if word in province.terrain), None)
        if icon and not province.sea:
            size = int(min(layout.sizes[index] * canvas.view.scale / (6 if icon == "terrain" else 4), 26))
            anchor = np.array(layout.anchor(province.id))
            offsets = _SCATTER * layout.sizes[index] * (-1 if province.id % 2 else 1, 1)
            well_inside = shapely.contains_xy(layout.areas.geometries[index], anchor + offsets * 1.3)
            for x, y in anchor + offsets[well_inside]:
                draw_icon(canvas.painter, icon, canvas.view.to_screen((x, y)), size, colour)
            yield
