"""The map of a page, as SVG. What most regents see alike is drawn once for all their pages."""

import math
from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

import numpy as np
import shapely

from demesne.engine import Game, Ruleset, View
from demesne.model import World
from demesne.render.key import SAMPLE_WIDTH, key_of
from demesne.render.layers import markers
from demesne.render.layout import Layout
from demesne.render.modes import Colouring, find_mode
from demesne.render.room import Room
from demesne.render.scene import LETTERING, LINES, Scene, draw_ground
from demesne.render.sight import Bounds, Sight
from demesne.render.surface import Stamp, Symbol
from demesne.render.svg import Piece, SvgSurface, grouped

PROVINCE_WIDTH = 100
"""A typical province's width on the grid of whole numbers that pages draw on."""
ZOOMS = (14, 28, 50, 82, 118)
"""The lettering is laid out for each, and a page shows the one that suits."""
MOST_PROVINCES = 1500
"""On a larger map a regent's page has only the nearest, so that it can be mailed."""
_MOST_LETTERED = 80
"""Beyond the nearest, a regent's page has only plain names at close zooms, which its script writes."""
_CLOSE = ZOOMS[-2:]
_MOST_SYMBOLS = 800
_PICTURE_PIXELS = 2000
_KEPT = 12
Box = tuple[int, int, int, int]
"""Left, top, width and height."""


class Drawing(NamedTuple):
    """Its markup holds the campaign's words only as escaped text."""

    under: str
    areas: list[str]
    """The ids of the shown provinces' outlines, which lie between `under` and `over`."""
    over: str
    lettering: dict[int, str]
    letters: set[str]


class Draughtsman:
    def __init__(self, world: World) -> None:
        self._world, self._changes = world, dict[bool, Colouring]()
        self.layout = layout = Layout(world)
        self._scale = PROVINCE_WIDTH / layout.typical_size
        self._index = {id: index for index, id in enumerate(layout.ids.tolist())}
        self._grounds: dict[Hashable, tuple[SvgSurface, list[str]]] = {}
        self._letterings: dict[Hashable, list[tuple[SvgSurface, Room]]] = {}

    def changes(self, with_secrets: bool, ruleset: Ruleset) -> Colouring:
        """Since a turn ago, which no view can tell. Every player is shown what the public could see."""
        if with_secrets not in self._changes:
            whole = Game(self._world, ruleset)
            seen = whole if with_secrets else View(whole, None)
            self._changes[with_secrets] = find_mode(seen, "changes").colour(seen, None, whole)
        return self._changes[with_secrets]

    def shown(self, domain: Collection[int]) -> list[int]:
        return self._closest(domain, MOST_PROVINCES)

    def lettered(self, domain: Collection[int]) -> list[int]:
        return self._closest(domain, _MOST_LETTERED)

    def _closest(self, domain: Collection[int], most: int) -> list[int]:
        """The domain and the provinces closest to it."""
        ids, bounds = self.layout.ids, self.layout.areas.bounds
        if len(ids) <= most or not domain:
            return sorted(ids.tolist())
        middles = np.asarray(shapely.points((bounds[:, :2] + bounds[:, 2:]) / 2))
        distances = shapely.distance(middles, shapely.multipoints(middles[np.isin(ids, list(domain))]))
        return sorted({*domain, *ids[np.argsort(distances, kind="stable")[:most]].tolist()})

    def sight(self, shown: list[int], zoom: float = PROVINCE_WIDTH) -> Sight:
        (left, top, right, bottom), margin = self.layout.extent(shown), self.layout.typical_size / 2
        scale = self._scale * zoom / PROVINCE_WIDTH
        width, height = (math.ceil((side + 2 * margin) * scale) for side in (right - left, bottom - top))
        return Sight.from_corner(left - margin, top - margin, scale, width, height)

    @staticmethod
    def box(sight: Sight, bounds: Bounds, margin: float = 0) -> Box:
        (left, top), (right, bottom) = sight.place(bounds[:2]), sight.place(bounds[2:])
        return (
            round(left - margin),
            round(top - margin),
            round(right - left + 2 * margin),
            round(bottom - top + 2 * margin),
        )

    def draw(self, scene: Scene, shown: list[int], home: Box, plain: set[int]) -> Drawing:
        """The `plain` provinces get no lettering at close zooms."""
        sight = self.sight(shown)
        ground, areas = self._ground(scene, shown, sight)
        own = scene.sheet(lines := SvgSurface(sight, "r", digits=0))
        for _ in (*scene.outline(own), *(step for draw in LINES for step in draw(own))):
            pass
        pieces = _near(ground.pieces, home)
        cut = sum(piece.layer in ("sea", "shallows", "water_lines", "land", "wash") for piece in pieces)
        lettering, letters, wanted = {}, set[str](), {0, *shown}
        for zoom, (surface, room) in zip(ZOOMS, self._lettering(scene, shown), strict=True):
            events = SvgSurface(surface.sight, f"e{zoom}", digits=0)
            for _ in markers.draw_events(scene.sheet(events, room)):
                pass
            lettered = wanted - plain if zoom in _CLOSE else wanted
            kept = [piece for piece in surface.pieces if piece.province in lettered]
            kept += [piece for piece in events.pieces if piece.province in wanted]
            lettering[zoom] = (
                surface.definitions + events.definitions + "".join(piece.markup for piece in kept)
            )
            letters |= surface.letters_used
        letters.update(*(scene.game.world.provinces[id].name for id in plain))
        over = grouped(pieces[cut:]) + lines.definitions + grouped(lines.pieces)
        return Drawing(ground.definitions + grouped(pieces[:cut]), areas, over, lettering, letters)

    def _ground(self, scene: Scene, shown: list[int], sight: Sight) -> tuple[SvgSurface, list[str]]:
        chart = scene.chart
        arrays = (chart.is_land, chart.terrain, chart.realm, chart.edge, chart.fill, chart.hatching)
        key = (
            *(array.tobytes() for array in arrays),
            tuple(chart.ways),
            tuple(chart.rivers),
            tuple(chart.labels),
            tuple(shown),
            bool(chart.background),
        )
        if key not in self._grounds:
            surface = SvgSurface(sight, digits=0, most_pixels=_PICTURE_PIXELS)
            for _ in draw_ground(surface, chart):
                pass
            indexes = np.array([self._index[id] for id in shown], np.intp)
            _remember(self._grounds, key, (surface, surface.area_ids(chart.layout.areas, indexes)))
        return self._grounds[key]

    def _lettering(self, scene: Scene, shown: list[int]) -> list[tuple[SvgSurface, Room]]:
        situation, world = scene.situation, scene.game.world
        key = (
            tuple(map(situation.card, shown)),
            frozenset(situation.wars),
            tuple(world.places),
            tuple(world.rivers.ids),
            tuple(way for way in world.borders if way.road_name),
            scene.chart.realm.tobytes(),
        )
        if key not in self._letterings:
            laid_out = []
            for zoom in ZOOMS:
                sheet = scene.sheet(
                    surface := SvgSurface(
                        self.sight(shown, zoom), chr(ord("s") + ZOOMS.index(zoom)), digits=0
                    )
                )
                for _ in (step for draw in LETTERING for step in draw(sheet)):
                    pass
                laid_out.append((surface, sheet.room))
            _remember(self._letterings, key, laid_out)
        return self._letterings[key]


def key_markup(scene: Scene) -> tuple[str, list[tuple[str, str]]]:
    """The definitions that its samples need, and each sample with its meaning."""
    surface, samples = SvgSurface(Sight.from_corner(0, 0, 1, SAMPLE_WIDTH, 18), "k"), []
    for entry in key_of(scene):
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


def _near(pieces: list[Piece], home: Box) -> list[Piece]:
    """Without the mountains and trees that are farthest from home, if there are too many for a phone."""
    middle = home[0] + home[2] / 2, home[1] + home[3] / 2
    distances = sorted(math.dist(piece.at, middle) for piece in pieces if piece.layer == "relief")
    reach = distances[_MOST_SYMBOLS] if len(distances) > _MOST_SYMBOLS else math.inf
    return [piece for piece in pieces if piece.layer != "relief" or math.dist(piece.at, middle) < reach]


def _remember(kept: dict[Hashable, Any], key: Hashable, value: object) -> None:
    """The first two stay, as the public's and the GM's are drawn first."""
    if len(kept) >= _KEPT:
        del kept[list(kept)[2]]
    kept[key] = value
