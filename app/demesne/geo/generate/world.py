"""A whole world from a seed: its land, then its nature, then its realms."""

from collections import defaultdict
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.geo.courses import lay_courses
from demesne.geo.generate import landmarks
from demesne.geo.generate.hexed import hex_regions
from demesne.geo.generate.land import Land
from demesne.geo.generate.landforms import landforms
from demesne.geo.generate.realms import going, highways, spread_realms, straits
from demesne.geo.generate.recipe import CLIMATES, Recipe
from demesne.geo.generate.rivers import rivers
from demesne.geo.generate.terrain import ranges, terrains
from demesne.geo.naming import Namer
from demesne.model import Refusal
from demesne.model.names import counted

MIN_PROVINCES = 2
MAX_PROVINCES = 20_000

_LEVELS = {
    "plains": (3, 5),
    "steppe": (2, 3),
    "hills": (2, 4),
    "highland": (1, 3),
    "forest": (2, 4),
    "heavy forest": (1, 3),
    "mountains": (1, 3),
    "high mountains": (1, 1),
    "swamp": (1, 2),
    "moor": (1, 3),
    "tundra": (1, 2),
    "desert": (1, 2),
}
_FERTILE = ("plains", "steppe", "hills", "forest")
"""Here a coast and a river each add a level."""
_SEAS = ("{} Sea", "Gulf of {}", "{} Deep", "Sea of {}", "{} Sound", "Bay of {}")
_PROVINCES_PER_REALM = 9


def generate_world(provinces: int, seed: int, recipe: Recipe = Recipe()) -> Atlas:  # noqa: B008
    """`provinces` counts the land; sea zones come on top."""
    if not MIN_PROVINCES <= provinces <= MAX_PROVINCES:
        raise Refusal(f"A generated world has from {MIN_PROVINCES} to {MAX_PROVINCES:,} provinces.")
    _count_realms(recipe, provinces)
    random = Random(seed)
    name, (land, seas) = (
        Namer(random, recipe.names),
        landforms(np.random.default_rng(abs(seed)), provinces, recipe.shape),
    )
    if recipe.on_hexes:
        regions = hex_regions(land)
    else:
        regions = [Region(name(), outline) for outline in land]
        regions += [Region(random.choice(_SEAS).format(name("realms")), one, sea=True) for one in seas]
    atlas = Atlas(regions)
    atlas.crossings = [Crossing(min(pair), max(pair), link=True) for pair in straits(Land(atlas))]
    add_nature(atlas, seed, recipe)
    add_realms(atlas, seed, recipe)
    return atlas


def add_nature(atlas: Atlas, seed: int, recipe: Recipe = Recipe(), settled: bool = True) -> None:  # noqa: B008
    """Ranges, rivers and terrain; and unless it is a wilderness, levels, towns and landmarks."""
    land, generator, random = Land(atlas), np.random.default_rng([abs(seed), 1]), Random(f"nature {seed}")
    name, crests = _namer(atlas, random, recipe), shapely.STRtree(ranges(generator, land))
    courses = rivers(generator, land, crests, lambda: f"River {name('people')}")
    lines = [shapely.LineString(river.points) for river in courses]
    banks = defaultdict[int, list[BaseGeometry]](list)
    for line in lines:
        near = land.areas.query(line, "intersects")
        for index, shared in zip(near.tolist(), shapely.intersection(land.outlines[near], line), strict=True):
            banks[index] += [part for part in shapely.get_parts(shared) if part.length]
    watered = {index for index, parts in banks.items() if parts}
    kinds = terrains(generator, land, CLIMATES[recipe.climate], crests, watered)
    for index, (region, terrain) in enumerate(zip(land.regions, kinds, strict=True)):
        region.values["terrain"] = terrain
        if settled:
            boons = (index in watered) + (index in land.shores)
            region.values["level"] = str(natural_level(random, terrain, boons))
        if settled and not recipe.on_hexes:  # A hex's number belongs in its middle.
            region.label = region.label or landmarks.seat(
                land, index, banks[index] or land.shores.get(index, [])
            )
    lay_courses(atlas, courses, ())
    if settled:
        atlas.places += [
            *landmarks.labels(random, land, kinds, name),
            *landmarks.sites(random, land, kinds, name),
        ]


def natural_level(random: Random, terrain: str, boons: int) -> int:
    return random.randint(*_LEVELS.get(terrain, (1, 3))) + boons * (terrain in _FERTILE)


def add_realms(atlas: Atlas, seed: int, recipe: Recipe = Recipe()) -> None:  # noqa: B008
    """Rulers for the land, and the roads between their capitals."""
    land, random = Land(atlas), Random(f"realms {seed}")
    name, graph = _namer(atlas, random, recipe), going(land, atlas.crossings)
    levels = [int(region.values.get("level") or 1) for region in land.regions]
    rulers = spread_realms(random, graph, levels, _count_realms(recipe, len(levels)))
    realms = {
        capital: Realm(name("people"), capital=land.indexes[capital], title=name("realms"))
        for capital in dict.fromkeys(rulers.values())
    }
    for index, capital in rulers.items():
        land.regions[index].values["ruler"] = realms[capital].name
    atlas.realms += realms.values()
    lay_courses(
        atlas, (), (), [(land.indexes[a], land.indexes[b]) for a, b in highways(graph, rulers, levels)]
    )


def _count_realms(recipe: Recipe, provinces: int) -> int:
    if recipe.realms is not None and not 1 <= recipe.realms <= provinces:
        raise Refusal(f"With {counted(provinces, 'province')} there can be from 1 to {provinces:,} realms.")
    return recipe.realms or min(max(provinces // _PROVINCES_PER_REALM, 2), provinces)


def _namer(atlas: Atlas, random: Random, recipe: Recipe) -> Namer:
    names = (thing.name for things in (atlas.regions, atlas.places, atlas.rivers) for thing in things)
    return Namer(random, recipe.names, {word for name in names for word in name.replace("'", " ").split()})
