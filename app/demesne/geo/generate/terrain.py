"""Mountains in ranges, and the rest of the terrain by warmth, rain and rivers."""

from collections.abc import Collection

import numpy as np
import shapely

from demesne.geo.generate.land import Land
from demesne.geo.generate.recipe import Climate
from demesne.geo.warp import Points, noise

_PROVINCES_PER_RANGE = 38
_TRIES = 14


def ranges(random: np.random.Generator, land: Land) -> list[shapely.LineString]:
    """The crests: each the best of a few tries at lying inland, and apart from the others."""
    count, crests = len(land.regions), list[shapely.LineString]()
    for _ in range(round(count / _PROVINCES_PER_RANGE + 0.35)):
        along = np.linspace(-0.5, 0.5, 13)
        length = random.uniform(0.6, 1, (_TRIES, 1)) * min(count**0.5 * 0.62, 9) * land.width
        turns = random.uniform(0, np.pi, (_TRIES, 1)) + along * random.normal(0, 0.9, (_TRIES, 1))
        lines = np.cumsum(np.exp(1j * turns), axis=1) * length / len(along)
        lines += (land.centres[random.integers(count, size=_TRIES)] @ (1, 1j) - lines[:, 6])[:, None]
        points = np.column_stack([lines.real.ravel(), lines.imag.ravel()])
        depth, apart = land.depth(points), land.distances(shapely.STRtree(crests), points)
        best = (np.clip(depth, -0.5, 1.2) + np.minimum(apart, 3.5)).reshape(_TRIES, -1).sum(1).argmax()
        inland = np.flatnonzero(depth.reshape(_TRIES, -1)[best] > 0.1)
        if len(inland) > 2:
            crests.append(shapely.LineString(points.reshape(_TRIES, -1, 2)[best, inland[0] : inland[-1] + 1]))
    return crests


def terrains(
    random: np.random.Generator,
    land: Land,
    climate: Climate,
    crests: shapely.STRtree,
    watered: Collection[int],
) -> list[str]:
    """The wind is from the west, so the far side of a range is dry."""
    centres, width = land.centres, land.width
    foothills = land.distances(crests, centres) + 0.22 * noise(random, centres, width * 3)
    crossed = np.zeros(len(centres), bool)
    for crest in crests.geometries:
        near = land.areas.query(crest, "intersects")
        crossed[near[shapely.length(shapely.intersection(land.outlines[near], crest)) > width * 0.3]] = True
    on_river, depth = np.isin(np.arange(len(centres)), list(watered)), land.depth(centres)
    shadow = land.distances(crests, centres - (1.7 * width, 0)) < 0.9
    wetness = noise(random, centres, width * 7, octaves=3) - 0.8 * shadow + 0.25 * on_river
    rain = _rank(wetness) + climate.wetter
    south = _rank(centres[:, 1] + noise(random, centres, width * 5) * width * 0.6)
    warmth, luck = climate.north + (climate.south - climate.north) * south, random.random(len(centres))
    rules = {
        "high mountains": crossed & (land.distances(crests, centres) < 0.2) & (depth > 1) & (luck < 0.6),
        "mountains": crossed,
        "highland": (foothills < 0.95) & (rain < 0.3),
        "hills": (foothills < 0.95) | (noise(random, centres, width * 4) > 1.7),
        "tundra": warmth < 0.1,
        "desert": (rain < 0.2) & (warmth > 0.68) & ~on_river,
        "steppe": rain < 0.13,
        "swamp": (rain > 0.6) & on_river & (depth < 0.9) & (luck < 0.4),
        "heavy forest": rain > 0.87,
        "forest": rain > 0.62,
        "moor": (rain > 0.5) & (warmth < 0.38),
    }
    return list(map(str, np.select(list(rules.values()), list(rules), "plains")))


def _rank(values: Points) -> Points:
    return np.argsort(np.argsort(values)) / len(values)
