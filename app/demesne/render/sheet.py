"""What the layers of lettering share while one picture is being drawn."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from demesne.engine import Spot
from demesne.render.chart import Chart
from demesne.render.room import Room
from demesne.render.sight import Bounds
from demesne.render.situation import Card, Situation
from demesne.render.style import Style
from demesne.render.surface import Surface

Armies = list[tuple[Bounds, Spot]]
"""Where each army's marker has been drawn."""


class Site(NamedTuple):
    card: Card
    x: float
    y: float
    size: float
    """How many points wide the province is."""


@dataclass
class Sheet:
    surface: Surface
    chart: Chart
    situation: Situation
    room: Room = field(default_factory=Room)
    armies: Armies = field(default_factory=list)
    only: list[int] | None = None
    """The provinces to letter, in sight or not, if not all."""

    @property
    def style(self) -> Style:
        return self.chart.style

    @cached_property
    def zoom(self) -> float:
        return self.chart.zoom(self.surface.sight)

    @cached_property
    def _lettered(self) -> NDArray[np.bool_]:
        layout = self.chart.layout
        if self.only is None:
            return layout.areas.within(self.surface.sight.bounds(40))
        return np.isin(layout.ids, self.only)

    def sites(self, layer: str, among: list[int] | None = None) -> list[Site]:
        """The provinces in sight that are large enough for the layer, the weightiest first.

        One that is far larger than most is lettered from farther out.
        """
        if among == []:
            return []
        row, layout, sight = self.style.layers[layer], self.chart.layout, self.surface.sight
        sizes = layout.sizes * sight.scale
        chosen = self._lettered & (np.maximum(sizes / 2, self.zoom) >= row.from_zoom)
        if among is not None:
            chosen &= np.isin(layout.ids, among)
        ids = layout.ids[chosen].tolist() if row.on else []
        found = zip(ids, layout.anchors(ids), sizes[chosen].tolist(), strict=False)
        sites = [Site(self.situation.card(id), *sight.place(anchor), size) for id, anchor, size in found]
        return sorted(
            sites,
            key=lambda one: (
                not one.card.is_capital,
                one.card.is_numbered,
                -(one.card.level or 0),
                -one.size,
            ),
        )

    def shows(self, layer: str, site: Site) -> bool:
        return self.style.shows(layer, max(site.size / 2, self.zoom))
