"""What stands round a map: its frame, title, compass, scale and legend."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from demesne.render.key import SAMPLE_WIDTH, Entry
from demesne.render.modes import Colouring
from demesne.render.sight import Bounds
from demesne.render.style import Style, symbol
from demesne.render.surface import Face, Stamp, Surface
from demesne.render.typeface import can_be_spaced, shortened, width_of

FRAME = 14
_ROW, _PADDING, _WIDEST = 17, 9, 235


class Plate(NamedTuple):
    width: float
    height: float
    draw: Callable[[Surface, float, float], None]
    """From its upper left corner."""


def draw_frame(surface: Surface, style: Style) -> None:
    width, height = surface.sight.width, surface.sight.height
    edges: list[Bounds] = [
        (0, 0, width, FRAME),
        (0, height - FRAME, width, height),
        (0, 0, FRAME, height),
        (width - FRAME, 0, width, height),
    ]
    for edge in edges:
        surface.box(edge, style["halo"])
    for inset in (FRAME, FRAME - 3.5, FRAME - 4.2):
        surface.box((inset, inset, width - inset, height - inset), "", style["ink"])


def title_plate(style: Style, title: str, subtitle: str, widest: float) -> Plate:
    spacing = 1.5 * can_be_spaced(title)
    size = min(max(widest / max(width_of(title.upper(), Face(1, "")), 1) - 3, 15), 27)
    faces = Face(round(size), style["ink"], spacing=spacing), Face(16, style["ink"], italic=True)
    lines = [
        shortened(text, face, widest) for text, face in zip((title.upper(), subtitle), faces, strict=True)
    ]
    width = max(width_of(line, face) for line, face in zip(lines, faces, strict=True)) + 44
    height = size + 28 + 20 * bool(subtitle)

    def draw(surface: Surface, left: float, top: float) -> None:
        surface.box((left, top, left + width, top + height), style["halo"], style["ink"])
        surface.box((left + 3, top + 3, left + width - 3, top + height - 3), "", style["shade"])
        surface.text(left + width / 2, top + 13 + size / 2, lines[0], faces[0])
        if subtitle:
            surface.text(left + width / 2, top + size + 26, lines[1], faces[1])

    return Plate(width, height, draw)


def compass_plate(style: Style) -> Plate:
    def draw(surface: Surface, left: float, top: float) -> None:
        surface.text(left + 45, top + 8, "N", Face(16, style["ink"], style["halo"]))
        surface.stamp(Stamp(symbol(style, "compass"), left + 45, top + 63, 90))

    return Plate(90, 108, draw)


def scale_plate(style: Style, per_point: float, unit: str) -> Plate:
    """`per_point` is how many of the unit lie in a point of the picture."""
    magnitude = 10 ** math.floor(math.log10(per_point * 200))
    distance = max(step * magnitude for step in (1, 2, 5) if step * magnitude <= per_point * 200)
    length, face = distance / per_point, Face(13, style["ink"], style["halo"])
    words = shortened(f"{distance:,g} {unit}".strip(), face, 200)

    def draw(surface: Surface, left: float, top: float) -> None:
        for part in range(4):
            start = left + length * part / 4
            surface.box(
                (start, top + 18, start + length / 4, top + 23),
                style["halo" if part % 2 else "ink"],
                style["ink"],
            )
        surface.text(left + max(length, width_of(words, face)) / 2, top + 8, words, face)

    return Plate(max(length, width_of(words, face)), 24, draw)


def legend_plate(
    style: Style, colouring: Colouring, entries: Sequence[Entry] = (), rows: int = 99
) -> Plate | None:
    """The realms need none, as their names are on the map. It has columns of at most that many rows."""
    colours = [] if colouring.shows_realms else colouring.legend
    listed = [*(Entry("", name, partial(_swatch, style, colour)) for colour, name in colours), *entries]
    if not listed:
        return None
    face, heading = Face(13, style["ink"]), Face(15, style["ink"], italic=True)
    title = shortened(colouring.title if colours else "Key", heading, _WIDEST)
    names = [shortened(entry.meaning, face, _WIDEST) for entry in listed]
    columns = -(-len(listed) // max(rows, 1))
    rows = -(-len(listed) // columns)
    pitch = (
        max(*(width_of(name, face) + SAMPLE_WIDTH + 6 for name in names), width_of(title, heading)) + _PADDING
    )
    width, height = columns * pitch + _PADDING, (rows + 1) * _ROW + 2 * _PADDING

    def draw(surface: Surface, left: float, top: float) -> None:
        surface.box((left, top, left + width, top + height), style["halo"], style["ink"])
        surface.text(left + _PADDING + width_of(title, heading) / 2, top + _PADDING + 6, title, heading)
        for number, (entry, name) in enumerate(zip(listed, names, strict=True)):
            x, y = left + _PADDING + number // rows * pitch, top + _PADDING + (number % rows + 1.5) * _ROW + 2
            entry.draw(surface, x + SAMPLE_WIDTH / 2, y)
            surface.text(x + SAMPLE_WIDTH + 6 + width_of(name, face) / 2, y, name, face)

    return Plate(width, height, draw)


def _swatch(style: Style, colour: str, surface: Surface, x: float, y: float) -> None:
    if colour:
        surface.box((x - 10, y - 6, x + 10, y + 6), style.wash(colour), style["shade"])
