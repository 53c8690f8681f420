"""Realms that spread from their capitals until mountains and rivers stop them, and the roads between them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import shapely

from demesne.geo.atlas import Crossing
from demesne.geo.generate.land import Land
from demesne.geo.generate.landforms import Graph


def straits(land: Land) -> list[tuple[int, int]]:
    """The shortest crossing from each island to the land already reached."""
    reached, *islands = sorted(
        (sorted(part) for part in nx.connected_components(land.graph)), key=len, reverse=True
    )
    found = []
    while islands:
        rest = [index for island in islands for index in island]
        (own, far), distances = shapely.STRtree(land.outlines[reached]).query_nearest(
            land.outlines[rest], return_distance=True
        )
        best = np.argmin(distances)
        found.append((rest[own[best]], reached[far[best]]))
        island = next(island for island in islands if found[-1][0] in island)
        islands.remove(island)
        reached = reached + island
    return found


def going(land: Land, crossings: Iterable[Crossing]) -> Graph:
    """Each step with its `weight`, by how hard it is."""
    graph, number = land.graph.copy(), {index: own for own, index in enumerate(land.indexes)}
    rough = [
        3 * ("mountain" in t) + ("swamp" in t or "heavy" in t)
        for t in (r.values.get("terrain", "").lower() for r in land.regions)
    ]
    extra = {}
    for crossing in (one for one in crossings if one.one in number and one.other in number):
        pair = number[crossing.one], number[crossing.other]
        graph.add_edge(*pair)
        extra[frozenset(pair)] = (
            30
            if crossing.blocked
            else 4
            if crossing.link
            else {"large": 2, "moderate": 0.8}.get(crossing.river, 0)
        )
    for one, other, step in graph.edges(data=True):
        length = math.dist(land.centres[one], land.centres[other]) / land.width
        step["weight"] = length + (rough[one] + rough[other]) / 2 + extra.get(frozenset((one, other)), 0)
    return graph


def spread_realms(random: Random, graph: Graph, levels: list[int], count: int) -> dict[int, int]:
    """The capital that rules each province. The harshest far edges stay wild."""
    capitals = [max(graph, key=lambda index: levels[index] + 3 * random.random())]
    away = dict.fromkeys(graph, 25.0) | nx.single_source_dijkstra_path_length(graph, capitals[0], cutoff=25)
    appeal = [(level + 1) ** 0.7 * random.uniform(0.75, 1) for level in levels]
    for index in graph:  # A realm needs room.
        appeal[index] *= min(len(nx.single_source_shortest_path_length(graph, index, 2)), 10)
    while len(capitals) < count:
        capitals.append(best := max(graph, key=lambda index: away[index] * appeal[index]))
        for index, far in nx.single_source_dijkstra_path_length(
            graph, best, cutoff=max(away.values())
        ).items():
            away[index] = min(away[index], far)
    paths = nx.multi_source_dijkstra_path(graph, capitals)
    crossed = {index for path in paths.values() for index in path[:-1]}
    return {
        index: path[0]
        for index, path in paths.items()
        if index in crossed or len(path) < 4 or levels[index] > 1
    }


def highways(graph: Graph, rulers: dict[int, int], levels: list[int]) -> Iterator[tuple[int, int]]:
    """From capital to neighbouring capital, and to each city. A road that is there draws the next to it."""
    neighbours: Graph = nx.Graph()
    for one, other in graph.edges:
        if (
            one in rulers
            and other in rulers
            and rulers[one] != rulers[other]
            and not neighbours.has_edge(rulers[one], rulers[other])
        ):
            neighbours.add_edge(
                rulers[one], rulers[other], weight=nx.dijkstra_path_length(graph, rulers[one], rulers[other])
            )
    cities = [(capital, index) for index, capital in rulers.items() if levels[index] >= 6]
    for ends in (*nx.minimum_spanning_edges(neighbours, data=False), *cities):
        for step in pairwise(nx.dijkstra_path(graph, ends[0], ends[1])):
            graph.edges[step]["weight"] = min(graph.edges[step]["weight"], 0.45)
            yield step
