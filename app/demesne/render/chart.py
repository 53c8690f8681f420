"""What the ground of the map is drawn from. It holds nothing live, so another thread can read it."""

import math
import re
from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import TypeVar, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.engine import TERRAIN, Game
from demesne.model import World
from demesne.model.entities import LABEL_KINDS
from demesne.render.colours import argb, pastel, regent_colours
from demesne.render.layout import Layout
from demesne.render.modes import Colouring
from demesne.render.sight import Sight
from demesne.render.style import Style
from demesne.render.surface import Shapes

T = TypeVar("T")
_NUMBERED = re.compile(r"(?:hex )?[a-z]{0,2}\d+(?:[.,:-] ?\d+)?|(?:province|sea|wilds) \d+", re.IGNORECASE)
_WATCHED = ("is_land", "terrain", "realm", "fill", "edge", "hatching")


def is_numbered(name: str) -> bool:
    """Whether it only counts the province, or gives its place on a grid."""
    return bool(_NUMBERED.fullmatch(name))


class Chart:
    """Its arrays go by the id of the province, where 0 is the map's edge."""

    def __init__(self, game: Game, layout: Layout, colouring: Colouring, style: Style) -> None:
        world = game.world
        self.layout, self.style, self.shows_realms = copy(layout), style, colouring.shows_realms
        self.shows_terrain = colouring.shows_realms or colouring.shows_terrain
        self.background = world.settings.background
        self.ways = list(world.borders)
        self.rivers = {river.id: river for river in world.rivers}
        self.labels = [place for place in world.places if place.kind in LABEL_KINDS]
        self.terrains = {"": "", **{id: row.colour for id, row in game.figures[TERRAIN].items()}}
        """The colour of each, with the unexplored first."""
        self.is_land, self.terrain, self.realm, self.occupier = world.memo(
            ("chart", *self.terrains), lambda: _columns(world, list(self.terrains))
        )
        colours = {id: argb(style.tone(colour)) for id, colour in regent_colours(world).items()}
        inks, lieges = np.zeros((2, world.regents.last_id + 1), np.uint32)
        inks[list(colours)] = list(colours.values())
        lieges[list(colours)] = [_suzerain(world, id) for id in colours]
        self.suzerain = lieges[self.realm]
        self.edge, self.hatching = inks[self.suzerain], inks[self.occupier]
        self.fill = np.zeros(len(self.realm), np.uint32)
        paler = pastel if colouring.shows_realms else str
        tones = {colour: argb(style.tone(paler(colour))) for colour in set(colouring.fills.values())}
        self.fill[list(colouring.fills)] = [tones[colour] for colour in colouring.fills.values()]
        self.unit: float = 2 ** (round(4 * math.log2(layout.typical_size)) / 4)
        """A typical province's width, rounded so that few edits change it."""
        self._once: dict[object, object] = {}

    def once(self, key: object, compute: Callable[[], T]) -> T:
        if key not in self._once:
            self._once[key] = compute()
        return cast(T, self._once[key])

    def zoom(self, sight: Sight) -> float:
        return self.unit * sight.scale

    @property
    def is_on_picture(self) -> bool:
        """Whether the GM's own picture stands for the land, its rivers and its roads."""
        return bool(self.background and self.background.is_map)

    @cached_property
    def land_sources(self) -> object:
        return self.layout.areas, self.is_land.tobytes(), self.unit

    def areas(self, key: str, chosen: Callable[[], NDArray[np.bool_]]) -> Shapes:
        return self.once(key, lambda: Shapes.among(self.layout.areas, chosen()[self.layout.ids]))

    def borders(self, kind: str) -> Shapes:
        return self.once(kind, lambda: Shapes.among(self.layout.borders, self._classes[kind]))

    def flagged(self, name: str, value: object = True) -> NDArray[np.bool_]:
        """For each stretch of border, whether it has that feature. A drawn river is not on it."""
        one, other = self.layout.one, self.layout.other
        ways = (way for way in self.ways if name != "river" or way.course not in self.rivers)
        keys = [way.low << 32 | way.high for way in ways if getattr(way, name) == value]
        return np.isin(np.minimum(one, other) << 32 | np.maximum(one, other), keys)

    @cached_property
    def _classes(self) -> dict[str, NDArray[np.bool_]]:
        one, other = self.layout.one, self.layout.other
        inland, apart = self.is_land[one] & self.is_land[other], self.realm[one] != self.realm[other]
        sworn = self.suzerain[one] == self.suzerain[other]
        return {
            "coast": self.is_land[one] != self.is_land[other],
            "at sea": ~self.is_land[one] & ~self.is_land[other] & (other > 0) & (one > 0),
            "inner": inland & ~apart,
            "vassal": inland & apart & sworn,
            "realm": inland & apart & ~sworn,
        }

    def changes_since(self, earlier: "Chart") -> NDArray[np.float64] | None:
        """The bounds of each province that is drawn differently, or None if anything may be."""
        whole = ("style", "background", "terrains", "unit", "shows_realms", "shows_terrain", "labels")
        if any(getattr(self, name) != getattr(earlier, name) for name in whole):
            return None
        size = min(len(self.realm), len(earlier.realm))
        differs = [getattr(self, name)[:size] != getattr(earlier, name)[:size] for name in _WATCHED]
        changed = set(np.flatnonzero(np.any(differs, axis=0)).tolist())
        ways = set(self.ways) ^ set(earlier.ways) if self.ways != earlier.ways else set()
        if any(way.river for way in ways):  # A river's width depends on all that flows into it.
            ways |= {way for way in self.ways if way.river}
        changed.update(id for way in ways for id in (way.low, way.high))
        now, before = self.layout, earlier.layout
        if now.provinces is not before.provinces:
            changed.update(
                id for id, p in now.provinces.items() if p.label != before.provinces.get(id, p).label
            )
        if now.areas is not before.areas:
            kept = set(map(id, now.areas.geometries)) & set(map(id, before.areas.geometries))
            for layout in (now, before):
                changed.update(
                    layout.ids[[id(shape) not in kept for shape in layout.areas.geometries]].tolist()
                )
        redrawn = (
            set(self.rivers.values()) ^ set(earlier.rivers.values()) if self.rivers != earlier.rivers else ()
        )
        courses = shapely.bounds([shapely.LineString(river.points) for river in redrawn]).reshape(-1, 4)
        areas = (one.areas.bounds[np.isin(one.ids, list(changed))] for one in (now, before))
        return np.concatenate([*areas, courses])


def _columns(
    world: World, terrains: list[str]
) -> tuple[NDArray[np.bool_], NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    provinces, numbers = list(world.provinces), {id: number for number, id in enumerate(terrains)}
    columns, ids = np.zeros((4, world.provinces.last_id + 1), np.intp), [one.id for one in provinces]
    columns[0, ids] = [not one.sea for one in provinces]
    columns[1, ids] = [numbers.get(one.terrain, 1) for one in provinces]
    columns[2, ids] = [one.ruler or 0 for one in provinces]
    columns[3, ids] = [one.occupier or 0 for one in provinces]
    return columns[0] > 0, columns[1], columns[2] * columns[0], columns[3]


def _suzerain(world: World, regent: int) -> int:
    chain = [regent]
    while (liege := world.regents[chain[-1]].liege) and liege not in chain:
        chain.append(liege)
    return chain[-1]
