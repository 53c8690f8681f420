"""The ground of the map as cached tiles, drawn on another thread."""

import math
from collections import OrderedDict, deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import product
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter

from demesne.render.chart import Chart
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport
from demesne.render.scene import draw_ground

_SIDE = 512
"""In the screen's own pixels."""
_SPARE = 40
"""How many tiles are kept besides those in sight."""
_BLEED = 0.6
"""How far, in provinces, a change shows beyond its own province."""
_drawing = ThreadPoolExecutor(1, "tiles")
may_draw = Event()
"""Cleared while the window paints a frame, which would otherwise wait on the tiles at every call."""
may_draw.set()


class Tile(NamedTuple):
    scale: float
    ratio: float
    column: int
    row: int

    @property
    def viewport(self) -> Viewport:
        side = _SIDE / self.ratio
        left, top = (index * side / self.scale for index in (self.column, self.row))
        return Viewport.from_corner(left, top, self.scale, math.ceil(side), math.ceil(side))

    def corner_in(self, viewport: Viewport) -> QPoint:
        """In the screen's own pixels."""
        origin = viewport.to_screen((0, 0)) * self.ratio
        return QPoint(round(origin.x()) + self.column * _SIDE, round(origin.y()) + self.row * _SIDE)


def tiles_of(viewport: Viewport, ratio: float) -> list[Tile]:
    """From the middle outwards."""
    left, top, right, bottom = (edge * viewport.scale * ratio / _SIDE for edge in viewport.bounds(1))
    cells = product(range(math.floor(left), math.ceil(right)), range(math.floor(top), math.ceil(bottom)))
    middle = (left + right - 1) / 2, (top + bottom - 1) / 2
    return [
        Tile(viewport.scale, ratio, *cell) for cell in sorted(cells, key=lambda cell: math.dist(cell, middle))
    ]


class Tiles:
    def __init__(self) -> None:
        self.fresh = OrderedDict[Tile, QImage]()
        self._chart: Chart | None = None
        self._job: Future[None] | None = None
        self._given_up, self._arrived = Event(), deque[tuple[Tile, QImage]]()

    def follow(self, chart: Chart) -> bool:
        """Drop the tiles that this chart draws differently. It says whether most of the map is as it was."""
        earlier, self._chart = self._chart, chart
        if earlier is chart:
            return True
        if earlier is None or (changed := chart.changes_since(earlier)) is None:
            self.fresh.clear()
            return False
        for tile in list(self.fresh):
            left, top, right, bottom = tile.viewport.bounds(_BLEED * chart.zoom(tile.viewport) + 20)
            if ((changed[:, 2:] >= (left, top)) & (changed[:, :2] <= (right, bottom))).all(1).any():
                del self.fresh[tile]
        return len(changed) <= max(len(chart.layout.ids) // 2, 8)

    def missing(self, tiles: list[Tile]) -> list[Tile]:
        for tile in tiles:
            if tile in self.fresh:
                self.fresh.move_to_end(tile)
        while len(self.fresh) > len(tiles) + _SPARE:
            self.fresh.popitem(last=False)
        return [tile for tile in tiles if tile not in self.fresh]

    def start(self, tiles: list[Tile]) -> None:
        assert self._chart
        self.stop()
        self._given_up, self._arrived = Event(), deque()
        self._job = _drawing.submit(_draw_all, self._chart, tiles, self._given_up, self._arrived)

    def stop(self) -> None:
        self._given_up.set()
        self._job, self._arrived = None, deque()

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def collect(self, wait: bool = False) -> list[Tile]:
        """Those that have been drawn since the last call."""
        if self._job and (wait or self._job.done()):
            job, self._job = self._job, None
            job.result()
        arrived = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self.fresh.update(arrived)
        return [tile for tile, _ in arrived]


def _draw_all(chart: Chart, tiles: list[Tile], given_up: Event, arrived: deque[tuple[Tile, QImage]]) -> None:
    for tile in tiles:
        image = QImage(_SIDE, _SIDE, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(tile.ratio, tile.ratio)
            for _ in draw_ground(PainterSurface(painter, tile.viewport), chart):
                may_draw.wait()
                if given_up.is_set():
                    return
        arrived.append((tile, image))
