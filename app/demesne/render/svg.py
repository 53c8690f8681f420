"""A surface that writes compact SVG, for files and for the players' pages."""

import io
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.coverage import rings
from demesne.model import Point
from demesne.render.glyphs import font_faces, icon_outline
from demesne.render.handout import Handout, Page
from demesne.render.layout import Indexes, Layer
from demesne.render.sight import Bounds, Sight
from demesne.render.surface import Face, Part, Pen, Shapes, Stamp, Symbol, Texture, Wash
from demesne.render.typeface import BASELINE, advance

STYLE_SHEET = (
    ".map{fill:none;fill-rule:evenodd;stroke-linejoin:round;stroke-linecap:round}"
    ".map text{font-family:'EB Garamond',Garamond,Georgia,serif;text-anchor:middle;paint-order:stroke;"
    "stroke-opacity:.72;white-space:pre}"
)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_UNIT = 100
"""The width at which symbols are defined."""


class Piece(NamedTuple):
    layer: str
    province: int
    markup: str
    at: Point = (0, 0)
    """Of a symbol."""


class SvgSurface:
    """`prefix` keeps apart the ids of several surfaces in one document."""

    def __init__(self, sight: Sight, prefix: str = "", digits: int = 1, most_pixels: int = 6000) -> None:
        self.sight, self._prefix, self._digits, self._most_pixels = sight, prefix, digits, most_pixels
        self.pieces: list[Piece] = []
        self.letters_used: set[str] = set()
        self._where = "", 0
        self._last_box = Piece("", 0, ""), "", 0.0, 0.0
        self._ids: dict[object, str] = {}
        self._definitions: list[str] = []
        self._classes: list[str] = []

    @property
    def definitions(self) -> str:
        return f"<defs><style>{''.join(self._classes)}</style>{''.join(self._definitions)}</defs>"

    def begin(self, layer: str, province: int = 0) -> None:
        self._where = layer, province

    def picture(self, texture: Texture, opacity: float = 1, inside: Shapes | None = None) -> None:
        (left, top), (right, bottom) = map(self.sight.place, (texture.bounds[:2], texture.bounds[2:]))
        place = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
        source = _data_url(texture, self._most_pixels)
        self._add(
            f'<image {place} opacity="{opacity:g}" preserveAspectRatio="none"{self._clip(inside)} '
            f'href="{source}"/>'
        )

    def fill(self, shapes: Shapes, colour: str) -> None:
        if uses := self._uses(shapes):
            self._add(f'<g fill="{colour}">{uses}</g>')

    def wash(self, wash: Wash, opacity: float = 1) -> None:
        for colour, shapes in wash.by_colour().items():
            if uses := self._uses(shapes):
                self._add(f'<g fill="{colour}" fill-opacity="{opacity:.2f}">{uses}</g>')

    def hatch(self, shapes: Shapes, pen: Pen, gap: int) -> None:
        line = f'<path d="M-1 1l2-2M0 {gap}L{gap} 0M{gap - 1} {gap + 1}l2-2" class="{self._pen(pen)}"/>'
        size = f'width="{gap}" height="{gap}" patternUnits="userSpaceOnUse"'
        id = self._define(pen, f"<pattern {size}>{line}</pattern>")
        self.fill(shapes, f"url(#{id})")

    def stroke(self, shapes: Shapes, *pens: Pen, inside: Shapes | None = None) -> None:
        lines = shapes.layer.geometries[shapes.within(self.sight.bounds(10))]
        if not len(lines):
            return
        if (shapely.get_dimensions(lines) == 1).all():
            lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(shapely.get_parts(lines))))
        id = self._define(shapes, f'<path d="{"".join(self.paths(lines))}"/>')
        uses = "".join(f'<use href="#{id}" class="{self._pen(pen)}"/>' for pen in pens)
        self._add(f"<g{self._clip(inside)}>{uses}</g>" if inside else uses)

    def stamp(self, *stamps: Stamp) -> None:
        for symbol, x, y, size in stamps:
            if (symbol, size := round(size * 2) / 2) not in self._ids:
                whole = self._define(symbol, _symbol(symbol))
                self._define((symbol, size), f'<use href="#{whole}" transform="scale({size / _UNIT:g})"/>')
            self._add(
                f'<use href="#{self._ids[symbol, size]}" x="{self._number(x)}" y="{self._number(y)}"/>',
                (x, y),
            )

    def box(self, rect: Bounds, fill: str, line: str = "", radius: float = 0) -> None:
        """One that follows another of its kind joins its path."""
        left, top, width, height = (round(at, 1) for at in (*rect[:2], rect[2] - rect[0], rect[3] - rect[1]))
        kind = self._class(f"fill:{fill or 'none'}" + f";stroke:{line};stroke-width:.8" * bool(line))
        sides = f'h{width:g}v{height:g}h-{width:g}z"/>'
        earlier, earlier_kind, x, y = self._last_box
        if self.pieces and self.pieces[-1] is earlier and (kind, self._where) == (earlier_kind, earlier[:2]):
            self._add(f"{self.pieces.pop().markup[:-3]}m{round(left - x, 1):g} {round(top - y, 1):g}{sides}")
        else:
            self._add(f'<path class="{kind}" d="M{left:.7g} {top:.7g}{sides}')
        self._last_box = self.pieces[-1], kind, left, top

    def text(self, x: float, y: float, text: str, face: Face) -> None:
        self._write(f'x="{self._number(x)}" y="{self._number(y + face.size * BASELINE)}"', text, face)

    def letters(self, text: str, places: Sequence[tuple[float, float, float]], face: Face) -> None:
        """SVG turns a letter about the start of its baseline."""
        x, y, turns = np.array(places).T
        offsets = np.array([-advance(letter) / 2 + 1j * BASELINE for letter in text]) * face.size
        starts = x + 1j * y + offsets * np.exp(1j * np.radians(turns))
        across, down, turned = (
            " ".join(f"{at:.1f}" for at in row) for row in (starts.real, starts.imag, turns)
        )
        self._write(f'x="{across}" y="{down}" rotate="{turned}" style="text-anchor:start"', text, face)

    def area_ids(self, layer: Layer, indexes: Indexes) -> list[str]:
        """Each area is defined once, whatever is drawn with it."""
        if new := [index for index in indexes.tolist() if (layer, index) not in self._ids]:
            for index, path in zip(new, self.paths(layer.geometries[new]), strict=True):
                self._define((layer, index), f'<path d="{path}"/>')
        return [self._ids[layer, index] for index in indexes.tolist()]

    def area_links(self, layer: Layer, indexes: Indexes) -> list[str]:
        """Empty for one that nothing has been drawn with."""
        return [f"#{id}" if (id := self._ids.get((layer, index))) else "" for index in indexes.tolist()]

    def paint(self, area: str, colour: str, pen: Pen) -> None:
        """By one of the `area_ids`."""
        self._add(f'<use href="#{area}" fill="{colour}" class="{self._pen(pen)}"/>')

    def paths(self, geometries: NDArray[np.object_]) -> list[str]:
        detail = (0.25 if self._digits else 1.5) / self.sight.scale
        points, owner, continues = rings(shapely.simplify(geometries, detail, preserve_topology=False))
        grid, paths = self.sight.places(points).round(self._digits), [""] * len(geometries)
        for start, end in pairwise([*np.flatnonzero(~continues).tolist(), len(grid)]):
            steps = np.diff(grid[start:end], axis=0).round(self._digits)
            if moves := " ".join(f"{step:g}" for step in (steps[steps.any(axis=1)].ravel() + 0).tolist()):
                paths[owner[start]] += f"M{grid[start, 0]:.7g} {grid[start, 1]:.7g}l{moves}".replace(
                    " -", "-"
                )
        return paths

    def _write(self, place: str, text: str, face: Face) -> None:
        rule = f"font-size:{face.size:g}px;fill:{face.colour}" + ";font-style:italic" * face.italic
        rule += f";stroke:{face.halo};stroke-width:{2.6 + face.size / 30:.1f}" * bool(face.halo)
        rule += f";letter-spacing:{face.spacing:g}px" * bool(face.spacing)
        self.letters_used.update(text)
        self._add(
            f'<text class="{self._class(rule)}" {place}>{escape(_NOT_XML.sub(" ", text), quote=False)}</text>'
        )

    def _add(self, markup: str, at: Point = (0, 0)) -> None:
        self.pieces.append(Piece(*self._where, markup, at))

    def _number(self, value: float) -> str:
        return f"{round(value, self._digits):.7g}"

    def _define(self, key: object, markup: str) -> str:
        if key not in self._ids:
            self._ids[key] = id = f"{self._prefix}i{len(self._ids):x}"
            self._definitions.append(re.sub(r"^<\w+", rf'\g<0> id="{id}"', markup))
        return self._ids[key]

    def _class(self, rule: str) -> str:
        if rule not in self._ids:
            self._ids[rule] = f"{self._prefix}c{len(self._classes):x}"
            self._classes.append(f".{self._ids[rule]}{{{rule}}}")
        return self._ids[rule]

    def _pen(self, pen: Pen) -> str:
        rule = f"stroke:{pen.colour};stroke-width:{pen.width:.2f};stroke-opacity:{min(pen.opacity, 1):.2f}"
        dashes = " ".join(f"{length:.1f}" for length in pen.dashes)
        return self._class(f"{rule};stroke-dasharray:{dashes}" if dashes else rule)

    def _uses(self, shapes: Shapes) -> str:
        return "".join(
            f'<use href="#{id}"/>' for id in self.area_ids(shapes.layer, shapes.within(self.sight.bounds()))
        )

    def _clip(self, shapes: Shapes | None) -> str:
        if shapes is None:
            return ""
        id = self._define(("clip", shapes), f'<clipPath clip-rule="evenodd">{self._uses(shapes)}</clipPath>')
        return f' clip-path="url(#{id})"'


def grouped(pieces: Sequence[Piece]) -> str:
    """Each run of one layer in a group of its own, which an editor can hide."""
    runs = groupby(pieces, lambda piece: piece.layer)
    return "".join(f'<g class="{layer}">{"".join(piece.markup for piece in run)}</g>' for layer, run in runs)


@lru_cache(maxsize=4096)
def _symbol(symbol: Symbol) -> str:
    return f"<g>{''.join(map(_part, symbol.parts))}</g>"


def _part(part: Part) -> str:
    paint = f'fill="{part.fill}"' * bool(part.fill)
    if isinstance(part.shape, str):
        return f'<path {paint} fill-rule="nonzero" d="{icon_outline(part.shape, part.width * _UNIT)}"/>'
    paint += f' stroke="{part.line}" stroke-width="{part.width * _UNIT:.1f}"' * bool(part.line)
    points, _, continues = rings(np.array([part.shape], dtype=object))
    steps = zip(continues.tolist(), (points * _UNIT).round().astype(int).tolist(), strict=True)
    path = "".join(f"{'L' if goes_on else 'M'}{x} {y}" for goes_on, (x, y) in steps)
    return f'<path {paint} d="{path}"/>'


@lru_cache(maxsize=4)
def _data_url(texture: Texture, most_pixels: int) -> str:
    image, content = texture.image.copy(), io.BytesIO()
    image.thumbnail((most_pixels, most_pixels))
    is_clear = image.mode == "RGBA" and np.asarray(image.getchannel("A")).min() < 255
    (image if is_clear else image.convert("RGB")).save(content, "png" if is_clear else "jpeg", quality=72)
    return f"data:image/{'png' if is_clear else 'jpeg'};base64,{b64encode(content.getvalue()).decode()}"


def write_svg(page: Page, handout: Handout) -> bytes:
    sight = page.sight
    page.draw(surface := SvgSurface(sight))
    size = f'width="{handout.width}" height="{round(handout.width * sight.height / sight.width)}"'
    if page.sheet_mm:
        size = 'width="{}mm" height="{}mm"'.format(*page.printed_mm(page.sheet_mm))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" class="map" {size} '
        f'viewBox="0 0 {sight.width} {sight.height}" fill="none"><title>Map</title>'
        f"<style>{font_faces(surface.letters_used)}{STYLE_SHEET}</style>"
        f"{surface.definitions}{grouped(surface.pieces)}</svg>\n"
    ).encode()
