"""A map ready to paint: a game, where its things are, and how to colour them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from demesne.engine import Game
from demesne.render import ground, labels, ways
from demesne.render.canvas import Canvas
from demesne.render.labels import Armies
from demesne.render.layout import Layout
from demesne.render.lettering import Room
from demesne.render.modes import Colouring
from demesne.render.style import Style
from demesne.render.viewport import Viewport


@dataclass
class Scene:
    game: Game
    layout: Layout
    colouring: Colouring
    style: Style
    show_adjacency: bool = False
    outlined: Sequence[int] = ()
    cache: dict[str, object] = field(default_factory=dict)
    """What the layers have worked out from the above; a change to any of it needs a new scene."""

    def paint(self, painter: QPainter, view: Viewport, smooth: bool = True) -> None:
        """`smooth` costs time on a large map."""
        for _ in self.painting(painter, view, smooth, Room(), []):
            pass

    def painting(
        self, painter: QPainter, view: Viewport, smooth: bool, room: Room, armies: Armies
    ) -> Iterator[None]:
        """Paint it in short steps, so that a window can attend to its user between them."""
        canvas = Canvas(painter, view, self.game, self.layout, self.colouring, self.style, self.cache, room)
        painter.fillRect(view.rect, QColor(self.style.sea))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        yield from ground.paint_ground(canvas, smooth)
        yield from ground.paint_outlines(canvas, self.outlined)
        yield from ways.paint_ways(canvas)
        if self.show_adjacency:
            yield from ways.paint_adjacency(canvas)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield from labels.paint_labels(canvas, armies)
