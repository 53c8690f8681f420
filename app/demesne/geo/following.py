"""Which borders a stroke was meant to run along."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from demesne.geo.arcs import arcs
from demesne.geo.courses import Pair
from demesne.geo.patch import Coverage
from demesne.model import Point

if TYPE_CHECKING:
    import networkx as nx

_STRAY = 1.6
"""How many times its reach a hand may stray from the border that it follows."""


class Followed(NamedTuple):
    borders: list[Pair]
    points: list[Point]


def follow_borders(coverage: Coverage, stroke: list[Point], reach: float) -> Followed | None:
    """The one unbroken course between provinces of land, if the stroke keeps to one.

    A border counts if the stroke runs along most of it, or if there is no other.
    """
    line = shapely.LineString(stroke if stroke[1:] else stroke * 2)
    provinces = coverage.world.provinces
    ids = [id for id in coverage.near(line, reach * _STRAY) if not provinces[id].sea]
    import networkx as nx  # It takes a quarter of a second, which opening the window must not.

    graph: nx.Graph[Point] = nx.Graph()
    for arc, one, other in zip(*arcs([coverage[id] for id in ids]), strict=True) if ids else ():
        points = shapely.get_coordinates(shapely.segmentize(arc, reach)) if other >= 0 else np.empty((0, 2))
        strays = np.asarray(shapely.distance(shapely.points(points), line)) / reach
        for (start, end), stray in zip(
            pairwise(map(tuple, points.tolist())), strays[1:] + strays[:-1], strict=True
        ):
            length = math.dist(start, end)
            graph.add_edge(
                start, end, pair=(ids[one], ids[other]), length=length, weight=length * (1 + stray**2)
            )
    on_land = (
        shapely.intersection(line, shapely.union_all([coverage[id] for id in ids])) if line.length else line
    )
    if not graph or on_land.is_empty:
        return None
    stops = sorted(
        map(tuple, shapely.get_coordinates(on_land).tolist()), key=lambda at: line.project(shapely.Point(at))
    )
    start, end = (min(graph, key=lambda node: math.dist(node, stop)) for stop in (stops[0], stops[-1]))
    if start == end:
        end = min(graph[start], key=lambda node: math.dist(node, stops[-1]))
    if not nx.has_path(graph, start, end):
        return None
    path = nx.dijkstra_path(graph, start, end)
    if (
        shapely.distance(
            shapely.points(
                shapely.get_coordinates(shapely.segmentize(on_land, reach) if line.length else line)
            ),
            shapely.LineString(path),
        ).max()
        > reach * _STRAY
    ):
        return None
    return _whole_borders(graph, path)


def _whole_borders(graph: "nx.Graph[Point]", path: list[Point]) -> Followed:
    whole, covered = defaultdict[Pair, float](float), defaultdict[Pair, float](float)
    for _, _, step in graph.edges(data=True):
        whole[step["pair"]] += step["length"]
    for step in (graph.edges[ends] for ends in pairwise(path)):
        covered[step["pair"]] += step["length"]
    most = max(covered, key=covered.__getitem__)
    borders = [pair for pair, length in covered.items() if length > whole[pair] / 2 or pair == most]
    kept = [index for index, ends in enumerate(pairwise(path)) if graph.edges[ends]["pair"] in borders]
    points = path[kept[0] : kept[-1] + 2]
    for _ in range(2):  # Each end runs on to the end of its border.
        pair = graph.edges[points[-2], points[-1]]["pair"]
        while ahead := [
            n
            for n, step in graph[points[-1]].items()
            if step["pair"] == pair and n not in (points[-2], points[0])
        ]:
            points.append(ahead[0])
        points.reverse()
    return Followed(borders, points)
