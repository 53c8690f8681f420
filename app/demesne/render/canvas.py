"""What each layer of the map needs while one picture is being painted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPen

from demesne.engine import Game
from demesne.render.layout import Indexes, Layout
from demesne.render.lettering import Room
from demesne.render.modes import Colouring
from demesne.render.paths import Batches
from demesne.render.style import Style
from demesne.render.viewport import Viewport

T = TypeVar("T")


@dataclass
class Canvas:
    painter: QPainter
    view: Viewport
    game: Game
    layout: Layout
    colouring: Colouring
    style: Style
    cache: dict[str, object]
    room: Room

    @cached_property
    def zoom(self) -> float:
        """How many points wide a typical province is."""
        return self.layout.typical_size * self.view.scale

    @cached_property
    def visible_areas(self) -> Indexes:
        return np.flatnonzero(self.layout.areas.within(self.view.bounds(margin=60)))

    @cached_property
    def visible(self) -> set[int]:
        return set(self.layout.ids[self.visible_areas].tolist())

    def once(self, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, kept for every picture of this scene."""
        if key not in self.cache:
            self.cache[key] = compute()
        return cast(T, self.cache[key])

    def anchor(self, province: int) -> QPointF:
        return self.view.to_screen(self.layout.anchor(province))

    def stroke_borders(self, kind: str, chosen: NDArray[np.bool_], *pens: QPen) -> Iterator[None]:
        """`kind` names the chosen borders, whose paths are kept with the scene."""
        # Qt draws a hairline directly, but fills a wider stroke as one shape.
        size = 400 if all(pen.widthF() <= 1 for pen in pens) else 24
        batches = self.once(
            f"{kind} {size}", lambda: Batches(self.layout.borders, np.flatnonzero(chosen), size)
        )
        for pen in pens:
            for path in batches.paths(self.view):
                self.painter.strokePath(path, pen)
                yield
