"""The map of a page, as SVG. What the public sees is drawn once, and each page adds what its reader knows."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from demesne.render.key import SAMPLE_WIDTH, Entry, key_of, key_within
from demesne.render.layers import realms
from demesne.render.layout import Indexes
from demesne.render.scene import LINES, Scene, draw_ground
from demesne.render.sheet import Sheet
from demesne.render.sight import Bounds, Sight
from demesne.render.situation import Situation
from demesne.render.surface import Pen, Stamp, Symbol
from demesne.render.svg import SvgSurface, grouped
from demesne.reports.page_lettering import PROVINCE_WIDTH, Lettering

_MOST_SYMBOLS = 600
_PICTURE_PIXELS = 2000
_ZERO, _PACKED_UP_TO = ord("O"), 43
_UNDER = ("sea", "shallows", "water_lines", "land", "wash")
"""The layers that a colouring covers."""
Box = tuple[int, int, int, int]
"""Left, top, width and height."""
Key = tuple[str, list[tuple[str, str]]]
"""The definitions that its samples need, and each sample with its meaning."""


class Ground(NamedTuple):
    """Its markup holds none of the campaign's words."""

    under: str
    areas: list[str]
    """The shown provinces' outlines, which lie between `under` and `over`: each a link, or `_packed`."""
    over: str


class Drawing:
    """Of some provinces, as many readers see them."""

    def __init__(self, scene: Scene, shown: Sequence[int]) -> None:
        self.scene, self.layout = scene, scene.chart.layout
        (left, top, right, bottom), margin = self.layout.extent(shown), self.layout.typical_size / 2
        scale = PROVINCE_WIDTH / self.layout.typical_size
        width, height = (math.ceil((side + 2 * margin) * scale) for side in (right - left, bottom - top))
        self.sight = Sight.from_corner(left - margin, top - margin, scale, width, height)
        surface = SvgSurface(self.sight, digits=0, most_pixels=_PICTURE_PIXELS)
        for _ in draw_ground(surface, scene.chart):
            pass
        indexes = self._indexes(shown)
        paths = surface.paths(self.layout.areas.geometries[indexes])
        links = surface.area_links(self.layout.areas, indexes)
        self._areas = [link or _packed(path) for link, path in zip(links, paths, strict=True)]
        self._under = surface.definitions + grouped([one for one in surface.pieces if one.layer in _UNDER])
        self._over = grouped([one for one in surface.pieces if one.layer not in (*_UNDER, "relief")])
        self._relief = [one for one in surface.pieces if one.layer == "relief"]
        self._relief_at = np.array([complex(*one.at) for one in self._relief])
        self._lines = self._draw_lines(scene.situation)
        self._key = scene.chart.once("key", lambda: _samples(key_of(scene), "k"))
        self.lettering = Lettering(scene, self.sight)

    def box(self, bounds: Bounds, margin: float = 0) -> Box:
        (left, top), (right, bottom) = self.sight.place(bounds[:2]), self.sight.place(bounds[2:])
        return (
            round(left - margin),
            round(top - margin),
            round(right - left + 2 * margin),
            round(bottom - top + 2 * margin),
        )

    def ground(self, domain: list[int], home: Box, outlying: list[int], lines: Situation | None) -> Ground:
        """With the domain outlined, and the routes and works of `lines` if they are not the public's."""
        own = SvgSurface(self.sight, "d", digits=0)
        areas = self._draw_outlying(own, outlying) if outlying else []
        beyond = grouped(own.pieces)
        own.pieces.clear()
        for _ in self.scene.outline(self.scene.sheet(own), domain):
            pass
        over = self._over + self._relief_near(home) + grouped(own.pieces)
        over += self._draw_lines(lines) if lines else self._lines
        return Ground(self._under + own.definitions + beyond, self._areas + areas, over)

    def key(self, own: Situation, provinces: Collection[int]) -> Key:
        """With the signs that only the reader's own provinces may have."""
        definitions, samples = self._key
        known = {meaning for _, meaning in samples}
        entries = key_within(own, self.scene.style, provinces)
        more_definitions, more = _samples((one for one in entries if one.meaning not in known), "l")
        return definitions + more_definitions, samples + more

    def _indexes(self, provinces: Sequence[int]) -> Indexes:
        order = np.argsort(self.layout.ids)
        return order[self.layout.ids[order].searchsorted(provinces)]

    def _draw_outlying(self, surface: SvgSurface, provinces: list[int]) -> list[str]:
        """Those beyond the drawing are flat colour."""
        chart, style = self.scene.chart, self.scene.style
        areas = surface.area_ids(self.layout.areas, self._indexes(provinces))
        surface.begin("land")
        for id, area in zip(provinces, areas, strict=True):
            surface.paint(area, realms.flat_colour(chart, id), Pen(style["ink"], 1, 0.4))
        return [f"#{area}" for area in areas]

    def _draw_lines(self, situation: Situation) -> str:
        sheet = Sheet(surface := SvgSurface(self.sight, "r", digits=0), self.scene.chart, situation)
        for _ in (step for draw in LINES for step in draw(sheet)):
            pass
        return surface.definitions + grouped(surface.pieces)

    def _relief_near(self, home: Box) -> str:
        """Without the mountains and trees that are farthest from home, if there are too many for a phone."""
        distances = np.abs(self._relief_at - complex(home[0] + home[2] / 2, home[1] + home[3] / 2))
        nearest = np.sort(np.argsort(distances, kind="stable")[:_MOST_SYMBOLS])
        return grouped([self._relief[index] for index in nearest.tolist()])


def _packed(path: str) -> str:
    """A path that only the page's script draws, at a third of the length. map.js unpacks it."""
    return "".join(
        "!" if word == "M" else chr(_ZERO + int(word)) if abs(int(word)) <= _PACKED_UP_TO else f"~{word}~"
        for word in re.findall(r"M|-?\d+", path)
    )


def _samples(entries: Iterable[Entry], prefix: str) -> Key:
    surface, samples = SvgSurface(Sight.from_corner(0, 0, 1, SAMPLE_WIDTH, 18), prefix), []
    for entry in entries:
        if entry.is_used and entry.layer != "orders":
            entry.draw(surface, SAMPLE_WIDTH / 2, 9)
            samples.append(("".join(piece.markup for piece in surface.pieces), entry.meaning))
            surface.pieces.clear()
    return surface.definitions, samples


def arms_markup(arms: dict[int, Symbol]) -> tuple[str, dict[int, str]]:
    """The definitions, and each regent's arms for a square of 20."""
    surface = SvgSurface(Sight.from_corner(0, 0, 1, 20, 20), "a")
    surface.stamp(*(Stamp(one, 10, 9.6, 18) for one in arms.values()))
    return surface.definitions, {id: piece.markup for id, piece in zip(arms, surface.pieces, strict=True)}
