"""A map ready to draw: a game, where its things are, how to colour them, and the order of the layers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from demesne.engine import Game
from demesne.render.chart import Chart
from demesne.render.colours import ACCENT
from demesne.render.layers import (
    dealings,
    ground,
    holdings,
    markers,
    places,
    realm_names,
    realms,
    relief,
    rivers,
    towns,
    ways,
)
from demesne.render.layout import Layout
from demesne.render.modes import Colouring
from demesne.render.room import Room
from demesne.render.sheet import Sheet
from demesne.render.situation import Situation
from demesne.render.style import Style
from demesne.render.surface import Pen, Shapes, Surface

_Layers = dict[str, Callable[[Surface, Chart], None]]
_GROUND: _Layers = {
    "sea": ground.draw_sea,
    "shallows": ground.draw_shallows,
    "water_lines": ground.draw_water_lines,
    "land": ground.draw_land,
    "wash": realms.draw_realms,
    "ribbons": realms.draw_ribbons,
    "occupation": realms.draw_occupation,
    "sea_zones": realms.draw_sea_zones,
    "provinces": realms.draw_provinces,
    "borders": realms.draw_borders,
    "rivers": rivers.draw_rivers,
    "roads": ways.draw_roads,
    "relief": relief.draw_relief,
}
"""One that has no row in the style is always drawn."""
_QUICK: _Layers = {"sea": ground.draw_sea, "land": ground.draw_flat_land, "lines": realms.draw_hairlines}
_LEGAL = "#1c8a3c"
_ON_A_PICTURE = ("rivers", "relief")
"""What the GM's own picture shows already."""
LINES = (dealings.draw_routes, dealings.draw_fronts, dealings.draw_adjacency)
LETTERING = (
    towns.draw_capitals,
    towns.reserve_towns,
    realm_names.draw_realm_names,
    markers.draw_armies,
    dealings.draw_wars,
    places.draw_labels,
    towns.draw_towns,
    holdings.draw_holdings,
    towns.draw_captions,
    markers.draw_unrest,
    places.draw_places,
    places.draw_way_names,
    markers.draw_works,
)
"""Each claims its room in this order, and what finds none is left out."""
_OF_THE_LAND = (
    realm_names.draw_realm_names,
    dealings.draw_wars,
    places.draw_labels,
    places.draw_places,
    places.draw_way_names,
)
OF_PROVINCES = tuple(draw for draw in LETTERING if draw not in _OF_THE_LAND)


def draw_ground(surface: Surface, chart: Chart, quickly: bool = False) -> Iterator[None]:
    """All that lies under the lettering, a layer at a step. It reads only the chart."""
    zoom, style = chart.zoom(surface.sight), chart.style
    for name, draw in (_QUICK if quickly else _GROUND).items():
        is_hidden = (chart.is_on_picture and name in _ON_A_PICTURE) or (
            name == "relief" and not chart.shows_terrain
        )
        if (name not in style.layers or style.shows(name, zoom)) and not is_hidden:
            surface.begin(name)
            draw(surface, chart)
            yield


@dataclass
class Scene:
    """A change to any of these needs a new scene."""

    game: Game
    layout: Layout
    colouring: Colouring
    style: Style
    subject: int | None = None
    outlined: Sequence[int] = ()

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.game, self.layout, self.colouring, self.style)

    @cached_property
    def situation(self) -> Situation:
        return Situation(self.game, self.colouring, self.style, self.subject)

    def sheet(self, surface: Surface, beneath: Room | None = None) -> Sheet:
        return Sheet(surface, self.chart, self.situation, Room(beneath))

    def draw(self, surface: Surface, taken: Room | None = None) -> Sheet:
        sheet = self.sheet(surface, taken)
        for _ in (*draw_ground(surface, self.chart), *self.lettering(sheet)):
            pass
        return sheet

    def lettering(self, sheet: Sheet) -> Iterator[None]:
        """In short steps, so that a window can attend to its user between them."""
        yield from self.outline(sheet, self.outlined)
        for draw in (*LINES, *LETTERING, markers.draw_events):
            yield from draw(sheet)

    def outline(self, sheet: Sheet, provinces: Sequence[int]) -> Iterator[None]:
        if outlined := list(self.colouring.fills) if self.colouring.is_outlined else provinces:
            layout = self.chart.layout
            edge = np.isin(layout.one, outlined) != np.isin(layout.other, outlined)
            sheet.surface.begin("outlined")
            sheet.surface.stroke(
                Shapes.among(layout.borders, edge),
                Pen(_LEGAL if self.colouring.is_outlined else ACCENT, min(max(sheet.zoom / 16, 1), 3)),
            )
            yield
