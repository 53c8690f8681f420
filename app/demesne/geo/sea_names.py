"""Naming new seas after the coasts that they wash."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from random import Random

import networkx as nx
import shapely

from demesne.geo.arcs import arcs
from demesne.geo.atlas import Region
from demesne.geo.coverage import Outline
from demesne.geo.naming import Namer
from demesne.model.names import fold

_UNFIT = re.compile(r"\d|^\W*$|.{31}|\b(sea|ocean|gulf|bay|lake|straits?|sound|of)\b", re.IGNORECASE)
"""A number is no name, and "Gulf of Bay of Orm" is a poor one."""
_LANDFORM = re.compile(
    r"^((the|cape|port|point|mount|\w+ of) )+| (island|isle|coast|mountain|hill|fjord|county)s?$",
    re.IGNORECASE,
)
_WINDS = "Eastern Southeastern Southern Southwestern Western Northwestern Northern Northeastern".split()


def sea_names(regions: Sequence[Region], outlines: Sequence[Outline], lakes: Collection[int]) -> list[str]:
    """`outlines` are the regions' and then the new seas'. `lakes` counts from the first of those."""
    first = len(regions)
    land = [index for index, region in enumerate(regions) if not region.sea]
    masses = nx.utils.UnionFind(land)
    coasts: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    lines, ones, others = arcs(outlines)
    for length, one, other in zip(
        shapely.length(lines).tolist(), ones.tolist(), others.tolist(), strict=True
    ):
        if one < first and not regions[one].sea and other >= 0:
            if other >= first:
                coasts[other][one] += length
            elif not regions[other].sea:
                masses.union(one, other)

    taken = {fold(name) for region in regions for name in (region.name, region.values.get("ruler", ""))}
    used, names = set[str](), {}
    invented = iter(Namer(Random(len(land)), taken={region.name for region in regions}), None)
    tree = shapely.STRtree([outlines[index] for index in land])
    middle = shapely.box(*shapely.total_bounds(tree.geometries)).centroid
    # A sea with few coasts has few names to choose from, so it chooses first.
    for sea in sorted(range(first, len(outlines)), key=lambda sea: len(coasts[sea]) or math.inf):
        outline, coast = outlines[sea], coasts[sea]
        shores = sorted(coast, key=coast.__getitem__, reverse=True)
        by_mass: dict[int, float] = defaultdict(float)
        for shore in shores:
            by_mass[masses[shore]] += coast[shore]
        forms = (
            ["Lake {}"] if sea - first in lakes else _forms(outline, sorted(by_mass.values(), reverse=True))
        )
        near = [regions[index] for index in shores or [land[int(tree.nearest(outline))]]]
        stems = chain(sorted(_stems(near), key=used.__contains__), invented)
        # The length of a name picks among the forms, so that a coast has some of each.
        offers: Iterator[tuple[str, str]] = (
            (stem, forms[(len(stem) + turn) % len(forms)].format(stem)) for stem in stems for turn in range(2)
        )
        if not shores:
            angle = math.atan2(outline.centroid.y - middle.y, outline.centroid.x - middle.x)
            offers = chain([("", f"{_WINDS[round(angle / math.tau * 8) % 8]} Ocean")], offers)
        stem, names[sea] = next(offer for offer in offers if fold(offer[1]) not in taken)
        used.add(stem)
        taken.add(fold(names[sea]))
    return [names[sea] for sea in sorted(names)]


def _stems(shores: list[Region]) -> Iterator[str]:
    names = (*(shore.name for shore in shores), *(shore.values.get("ruler", "") for shore in shores))
    stems = [stem for name in names if not _UNFIT.search(stem := _LANDFORM.sub("", name))]
    # One word makes the better name.
    for stem in sorted(stems, key=lambda stem: " " in stem):
        yield stem[0].upper() + stem[1:]


def _forms(sea: Outline, coasts: list[float]) -> list[str]:
    """What suits its shape. `coasts` are its lengths of shore on each mass of land, the longest first."""
    if not coasts:
        return ["{} Deep", "{} Ocean"]
    # A ragged shore is long without enclosing anything, so the open side is measured instead.
    openness = (sea.length - sum(coasts)) / sea.convex_hull.length
    if coasts[1:] and coasts[1] > 0.4 * coasts[0] and openness < 0.65:
        return ["Strait of {}", "{} Sound"]
    return ["Gulf of {}", "Bay of {}"] if openness < 0.55 else ["Sea of {}", "{} Sea"]
