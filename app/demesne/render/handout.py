"""A map as it leaves the program: a region, in a frame, with whatever furniture the GM wants."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import shapely

from demesne.model.names import fold
from demesne.render import furniture
from demesne.render.furniture import FRAME, Plate
from demesne.render.key import Entry, key_of, regent_entry
from demesne.render.room import Room
from demesne.render.scene import Scene
from demesne.render.sight import Bounds, Sight
from demesne.render.surface import Surface

PAPERS = {"A4": (210, 297), "A3": (297, 420), "A2": (420, 594), "Letter": (216, 279), "Tabloid": (279, 432)}
"""In millimetres."""
MARGIN_MM, OVERLAP_MM = 8, 8
_POINTS_A_MM = 4.6
_SMALLEST_LAYOUT = 1400
_PROVINCE_POINTS = 100
"""A picture is magnified once a province is this wide, so that its realms are still named."""
_DETAILED_FROM = 4000
"""A picture of this many pixels goes on to show the holdings."""
_FEW_REGENTS, _MOST_REGENTS = 14, 40
_GAP = 14


@dataclass(frozen=True)
class Handout:
    mode: str = "political"
    style: str = "atlas"
    switched: frozenset[str] = frozenset()
    """The layers that differ from the style's."""
    region: Bounds | None = None
    """Otherwise all the land."""
    title: str | None = None
    """Otherwise the campaign's name."""
    compass: bool = True
    legend: bool = True
    province_width: float = 0
    """In `unit`. With none there is no scale."""
    unit: str = "miles"
    width: int = 2400
    """In pixels."""
    paper: str = ""
    """Without one, the picture takes the shape of its region."""
    sheets: tuple[int, int] = (1, 1)
    """Across and down, for a poster."""


class Page:
    """A handout laid out. Its sizes are in points, which a file may magnify."""

    def __init__(self, scene: Scene, handout: Handout) -> None:
        self._scene, self._handout = scene, handout
        left, top, right, bottom = region = handout.region or land_extent(scene)
        aspect = (bottom - top) / (right - left)
        self.sheet_mm = self._turned(aspect)
        if self.sheet_mm:
            width, height = (round(side * _POINTS_A_MM) for side in self.printed_mm(self.sheet_mm))
        else:
            detailed = (right - left) / scene.chart.unit * _PROVINCE_POINTS
            detailed *= 1.7 if handout.width >= _DETAILED_FROM else 1
            width = int(min(max(handout.width, 700), max(detailed, _SMALLEST_LAYOUT)))
            height = round(width * min(max(aspect, 0.3), 3))
        self.sight, self._fullest = Sight.fitting(region, width, height, margin=0.025), height
        self.plates: list[tuple[Plate, float, float]] = []
        self._taken = Room()
        self._furnish(region)

    def too_small(self) -> list[str]:
        """The layers that are on, and have no room at this scale."""
        zoom = self._scene.chart.zoom(self.sight)
        return [row.name for row in self._scene.style.layers.values() if row.on and zoom < row.from_zoom]

    def printed_mm(self, sheet: tuple[int, int]) -> tuple[float, float]:
        across, down = (
            count * (side - 2 * MARGIN_MM - OVERLAP_MM) + OVERLAP_MM
            for count, side in zip(self._handout.sheets, sheet, strict=True)
        )
        return across, down

    def draw(self, surface: Surface) -> None:
        self._scene.draw(surface, self._taken)
        surface.begin("furniture")
        furniture.draw_frame(surface, self._scene.style)
        for plate, left, top in self.plates:
            plate.draw(surface, left, top)

    def _turned(self, aspect: float) -> tuple[int, int] | None:
        """The paper, whichever way up shows the region larger."""
        if (paper := PAPERS.get(self._handout.paper)) is None:
            return None
        return max(
            (paper, paper[::-1]), key=lambda way: min((size := self.printed_mm(way))[0], size[1] / aspect)
        )

    def _furnish(self, region: Bounds) -> None:
        """The map shrinks until the furniture covers none of the region's land, if a little will do."""
        width, height = self.sight.width, self.sight.height
        legend = self._legend(height)
        aside = legend.width + _GAP if legend and width > 3 * legend.width else 0
        for strip, margin in ((0, 0.025), (0, 0.05), (aside / 2, 0.04), (aside, 0.04), (aside, 0.075)):
            if not self.sheet_mm:
                height = max(round(self._fullest * (1 - strip / width)), min(self._fullest, 700))
            fitted = Sight.fitting(region, int(width - strip), height, margin)
            self.sight = Sight(fitted.x - strip / 2 / fitted.scale, fitted.y, fitted.scale, width, height)
            self.plates, self._taken = [], Room()
            for edge in (
                (0, 0, width, FRAME),
                (0, height - FRAME, width, height),
                (0, FRAME, FRAME, height - FRAME),
                (width - FRAME, FRAME, width, height - FRAME),
            ):
                self._taken.claim(edge)
            covered = [self._put(plate, corners, region) for plate, corners in self._wanted() if plate]
            if not any(covered):
                return

    def _legend(self, height: float) -> Plate | None:
        scene, zoom = self._scene, self._scene.chart.zoom(self.sight)
        hidden = {
            "orders",
            *(() if scene.chart.shows_terrain and not scene.chart.is_on_picture else ("relief",)),
        }
        hidden |= set() if scene.subject else {"events"}
        shown = [
            one
            for one in key_of(scene)
            if one.is_used and one.layer not in hidden and scene.style.shows(one.layer, zoom)
        ]
        if scene.style.shows("holdings", zoom) or scene.style.shows("armies", zoom):
            regents = self._regents(scene.style.shows("holdings", zoom))
            shown += (
                regents if len(regents) <= _FEW_REGENTS or not scene.style.shows("realm_names", zoom) else []
            )
        rows = int((height - 190) / 17)
        return (
            furniture.legend_plate(scene.style, scene.colouring, shown, rows)
            if self._handout.legend
            else None
        )

    def _regents(self, with_holders: bool) -> list[Entry]:
        """Those whose colours and arms are on the map."""
        world, layout = self._scene.game.world, self._scene.layout
        near = layout.ids[layout.areas.within(self.sight.bounds())].tolist()
        present = Counter(world.provinces[id].ruler for id in near)
        present.update(one.regent for id in near for one in world.units.by("province", id))
        present.update(one.regent for id in near * with_holders for one in world.holdings.by("province", id))
        regents = [world.regents[id] for id, _ in present.most_common() if id][:_MOST_REGENTS]
        return [
            regent_entry(self._scene, regent) for regent in sorted(regents, key=lambda one: fold(one.name))
        ]

    def _wanted(self) -> list[tuple[Plate | None, tuple[int, ...]]]:
        """Each with its corners in order of choice, counted clockwise from the upper left."""
        scene, handout, style, game = self._scene, self._handout, self._scene.style, self._scene.game
        title = game.world.settings.name if handout.title is None else handout.title.strip()
        per_point = handout.province_width / scene.layout.typical_size / self.sight.scale
        return [
            (
                furniture.title_plate(style, title, game.ruleset.calendar(game.turn), self.sight.width / 3)
                if title
                else None,
                (0, 1, 3, 2),
            ),
            (self._legend(self.sight.height), (3, 2, 1, 0)),
            (furniture.scale_plate(style, per_point, handout.unit) if per_point else None, (2, 3, 1, 0)),
            (furniture.compass_plate(style) if handout.compass else None, (2, 1, 3, 0)),
        ]

    def _put(self, plate: Plate, corners: tuple[int, ...], region: Bounds) -> bool:
        """In the first corner where it is at sea, or else the first with room. It says if it covers land."""
        spots, inset = list[tuple[bool, int, Bounds]](), FRAME + _GAP
        for corner, shift in ((corner, shift) for corner in corners for shift in (0, 36)):
            left = inset if corner in (0, 3) else self.sight.width - inset - plate.width
            top = inset + shift if corner < 2 else self.sight.height - inset - plate.height - shift
            if self._taken.is_free(rect := (left, top, left + plate.width, top + plate.height)):
                spots.append((self._covers_land(rect, region), len(spots), rect))
        if not spots:
            return True
        covers, _, rect = min(spots)
        self._taken.claim(rect)
        self.plates.append((plate, rect[0], rect[1]))
        return covers

    def _covers_land(self, rect: Bounds, region: Bounds) -> bool:
        layout, corners = (
            self._scene.layout,
            np.reshape(rect, (2, 2)) / self.sight.scale + self.sight.bounds()[:2],
        )
        under = layout.tree.query(shapely.box(*corners.ravel()) & shapely.box(*region), "intersects")
        return bool(self._scene.chart.is_land[layout.ids[under]].any())


def land_extent(scene: Scene) -> Bounds:
    """With a strip of the sea."""
    layout = scene.layout
    whole = layout.extent()
    left, top, right, bottom = layout.extent(layout.ids[scene.chart.is_land[layout.ids]].tolist() or None)
    margin = layout.typical_size * 0.8
    return (
        max(left - margin, whole[0]),
        max(top - margin, whole[1]),
        min(right + margin, whole[2]),
        min(bottom + margin, whole[3]),
    )
