"""Where towns stand, what ranges and forests are called, and the ruins and lairs between them."""

import math
from collections.abc import Iterator
from random import Random

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from demesne.geo.generate.land import Land
from demesne.geo.naming import Namer
from demesne.model import Place, Point
from demesne.model.entities import PlaceKind

_COUNTRY: dict[str, tuple[PlaceKind, tuple[str, ...]]] = {
    "mountains": ("range", ("{} Mountains", "{} Peaks", "{} Heights")),
    "forest": ("forest", ("{} Forest", "{} Woods", "Forest of {}")),
}
_SITES: dict[str, tuple[tuple[PlaceKind, str], ...]] = {
    "mountains": (("mine", "{} Mines"), ("lair", "{}'s Lair"), ("tower", "{}'s Watch")),
    "hills": (("castle", "{}'s Keep"), ("mine", "{} Mines"), ("temple", "Shrine of {}")),
    "forest": (("ruin", "Ruins of {}"), ("temple", "Shrine of {}"), ("lair", "{}'s Den")),
    "": (("ruin", "Old {}"), ("battlefield", "{}'s Field"), ("temple", "Abbey of {}")),
}
_PROVINCES_PER_SITE = 9


def seat(land: Land, province: int, water: list[BaseGeometry]) -> Point | None:
    """Towards the nearest water, where there is still room for a town."""
    centre, outline = land.centres[province], land.outlines[province]
    if not water:
        return None
    shore = shapely.get_coordinates(
        shapely.shortest_line(shapely.multilinestrings(water), shapely.Point(centre))
    )[0]
    spot = shore + (centre - shore) * min(0.17 * land.width / (math.dist(centre, shore) or 1), 1)
    return (
        (round(float(spot[0]), 2), round(float(spot[1]), 2)) if shapely.contains_xy(outline, *spot) else None
    )


def labels(random: Random, land: Land, terrains: list[str], name: Namer) -> Iterator[Place]:
    """Along the length of each stretch of such country."""
    for word, (kind, wordings) in _COUNTRY.items():
        such = land.graph.subgraph(index for index, terrain in enumerate(terrains) if word in terrain)
        for part in (sorted(part) for part in nx.connected_components(such) if len(part) >= 3):
            middle = (points := land.centres[part]).mean(0)
            heading = np.linalg.svd(points - middle, full_matrices=False)[2][0]
            turn = (math.degrees(math.atan2(heading[1], heading[0])) + 90) % 180 - 90
            span = float(np.clip(np.ptp(points @ heading) * 0.8, 1.9 * land.width, 4.5 * land.width))
            text, (x, y) = random.choice(wordings).format(name("realms")), middle.round(2).tolist()
            if land.depth(middle[None])[0] > 0.2:
                yield Place(
                    name=text,
                    at=(x, y),
                    kind=kind,
                    span=round(span),
                    turn=round(turn),
                    bend=random.choice((-25, 25)),
                )


def sites(random: Random, land: Land, terrains: list[str], name: Namer) -> Iterator[Place]:
    """As far from the town as the province allows."""
    for index in sorted(random.sample(range(len(terrains)), len(terrains) // _PROVINCES_PER_SITE)):
        kind, wording = random.choice(next(its for word, its in _SITES.items() if word in terrains[index]))
        inner = shapely.get_coordinates(land.outlines[index].buffer(-0.14 * land.width))
        if len(inner):
            x, y = (
                inner[
                    np.linalg.norm(
                        inner - (land.regions[index].label or land.centres[index]), axis=1
                    ).argmax()
                ]
                .round(2)
                .tolist()
            )
            yield Place(
                name=wording.format(name("people" if "'" in wording else "ends")), at=(x, y), kind=kind
            )
