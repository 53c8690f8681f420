"""Rivers and roads drawn as lines, turned into what lies on the borders between provinces."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from demesne.geo.atlas import Crossing, Region
from demesne.geo.coverage import segments, touching_pairs, typical_width
from demesne.model import River

Pair = tuple[int, int]


def crossings_of(
    regions: Sequence[Region],
    rivers: Sequence[tuple[LineString, River]],
    roads: Sequence[LineString],
    paved: Iterable[Pair] = (),
) -> list[Crossing]:
    """`paved` gives further pairs of regions with a road between them. A road bridges any river it meets."""
    outlines = [region.outline for region in regions]
    land = {pair for pair in touching_pairs(outlines) if not any(regions[index].sea for index in pair)}
    width = typical_width(np.array([region.outline for region in regions if not region.sea], dtype=object))
    tree = shapely.STRtree(outlines)
    steps = [*paved, *(step for road in roads for step in _steps(road, tree, width))]
    road_pairs = {(min(step), max(step)) for step in steps} & land
    river_pairs = _river_borders(regions, rivers, land, width)
    return [
        Crossing(
            *pair,
            river=river_pairs.get(pair, ""),
            road=pair in road_pairs,
            bridge=pair in road_pairs and pair in river_pairs,
        )
        for pair in sorted(road_pairs | river_pairs.keys())
    ]


def _steps(road: LineString, regions: shapely.STRtree, width: float) -> Iterator[Pair]:
    count = min(int(20 * road.length / width), 10_000) + 2
    stops = shapely.line_interpolate_point(road, np.linspace(0, 1, count), normalized=True)
    return pairwise(regions.query(stops, predicate="within")[1].tolist())


def _river_borders(
    regions: Sequence[Region], rivers: Sequence[tuple[LineString, River]], land: set[Pair], width: float
) -> dict[Pair, River]:
    """Lead each river along the chain of borders that strays least from it, so that it stays unbroken."""
    found = segments([region.outline for region in regions])
    pairs: list[Pair] = list(zip(found.owner.tolist(), found.across.tolist(), strict=True))
    inland = [index for index, pair in enumerate(pairs) if pair in land]
    pieces = np.asarray(shapely.linestrings(found.ends[inland].reshape(-1, 2, 2)))
    tree, lengths = shapely.STRtree(pieces), shapely.length(pieces)
    whole: dict[Pair, float] = defaultdict(float)
    for index, length in zip(inland, lengths, strict=True):
        whole[pairs[index]] += length

    wet: dict[int, River] = {}
    for course, size in sorted(rivers, key=lambda river: river[1] == "large"):
        if course.length > 0.7 * width:
            near = np.sort(tree.query(course, predicate="dwithin", distance=0.7 * width))
            wet |= dict.fromkeys(near[_chain_along(course, pieces[near], width)].tolist(), size)

    flowing: dict[Pair, dict[River, float]] = defaultdict(lambda: defaultdict(float))
    for piece, size in wet.items():
        flowing[pairs[inland[piece]]][size] += lengths[piece]
    return {
        pair: max(sizes, key=sizes.__getitem__)
        for pair, sizes in flowing.items()
        if sum(sizes.values()) >= whole[pair] / 2
    }


def _chain_along(course: LineString, pieces: NDArray[np.object_], width: float) -> list[int]:
    """The indexes of the pieces of border that lead from near the course's start to near its end."""
    strays = shapely.distance(shapely.centroid(pieces), course.simplify(width / 50)) / width
    costs = shapely.length(pieces) * (0.1 + strays)
    graph: nx.Graph[complex] = nx.Graph()
    for index, (start, end) in enumerate((shapely.get_coordinates(pieces) @ (1, 1j)).reshape(-1, 2).tolist()):
        graph.add_edge(start, end, weight=costs[index], index=index)
    if not graph:
        return []
    source, mouth = (complex(*course.coords[end]) for end in (0, -1))

    def nearest(spot: complex, nodes: set[complex]) -> complex:
        return min(nodes, key=lambda node: abs(node - spot))

    network = min(
        nx.connected_components(graph),
        key=lambda nodes: abs(nearest(source, nodes) - source) + abs(nearest(mouth, nodes) - mouth),
    )
    junctions = {node for node in network if graph.degree[node] != 2} or network
    path = nx.shortest_path(graph, nearest(source, junctions), nearest(mouth, junctions), weight="weight")
    return [graph.edges[step]["index"] for step in pairwise(path)]
