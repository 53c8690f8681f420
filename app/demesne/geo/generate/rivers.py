"""Rivers that run along borders from the ranges to the sea, and grow large where they have joined."""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby, pairwise

import networkx as nx
import numpy as np
import shapely

from demesne.geo.generate.land import Land
from demesne.geo.warp import noise
from demesne.model.entities import Course

_PROVINCES_PER_SPRING = 6
_LARGE_FROM = 4.5
"""The length of all that drains through a large river, in provinces' widths."""
_SEA = complex("inf")


def rivers(
    random: np.random.Generator, land: Land, crests: shapely.STRtree, name: Callable[[], str]
) -> list[Course]:
    channels, springs = _channels(random, land, crests)
    courses, below, taken = list[list[complex]](), dict[complex, complex](), set[complex]()
    for spring in springs:
        if len(courses) >= max(len(land.regions) // _PROVINCES_PER_SPRING, 1):
            break
        with suppress(nx.NetworkXNoPath):
            nodes = [] if spring in taken else nx.dijkstra_path(channels, spring, _SEA)[:-1]
            if len(nodes) > 3 - (len(land.regions) < 2 * len(land.shores)) or (
                len(nodes) > 1 and not courses and spring == springs[-1]
            ):
                courses.append(nodes)
                below |= pairwise(nodes)
                taken.update(nodes, *(channels.successors(node) for node in nodes))
                for node in nodes:  # Another river that comes here ends here.
                    for ahead in channels[node].values():
                        ahead["weight"] = math.inf
                    channels.add_edge(node, _SEA, weight=0)
    drained = defaultdict[complex, float](float)
    for start, end in below.items():
        node, length = start, abs(end - start) / land.width
        while node in below:
            drained[node], node = drained[node] + length, below[node]
    found = []
    for nodes in courses:
        called = name()
        for is_large, steps in groupby(pairwise(nodes), lambda step: drained[step[0]] > _LARGE_FROM):
            lines = [channels.edges[step]["points"] for step in steps]
            points = (lines[0][0], *(point for line in lines for point in line[1:]))
            found.append(Course(points=points, name=called, size="large" if is_large else "moderate"))
    return found


def _channels(
    random: np.random.Generator, land: Land, crests: shapely.STRtree
) -> tuple["nx.DiGraph[complex]", list[complex]]:
    """The borders, on which water would rather run downhill; and their corners, the highest first."""
    merged = (shapely.line_merge(shapely.multilinestrings(lines)) for lines in land.borders.values())
    lines = [line for line in merged if isinstance(line, shapely.LineString) and not line.is_closed]
    mouths = {
        complex(*line.coords[end]) for shore in land.shores.values() for line in shore for end in (0, -1)
    }
    nodes = list(dict.fromkeys(complex(*line.coords[end]) for line in lines for end in (0, -1)))
    channels: nx.DiGraph[complex] = nx.DiGraph()
    channels.add_node(_SEA)
    if not nodes:
        return channels, []
    points = np.array([(node.real, node.imag) for node in nodes])
    apart, depth = land.distances(crests, points), land.depth(points)
    rises = 0.25 * depth + 2 * np.exp(-apart / 1.4) + 0.12 * noise(random, points, land.width * 6)
    height = dict(zip(nodes, rises.tolist(), strict=True))
    for line in lines:
        for way in (list(line.coords), list(line.coords)[::-1]):
            start, end = complex(*way[0]), complex(*way[-1])
            if start not in mouths:
                climb = max(height[end] - height[start], 0)
                channels.add_edge(start, end, points=way, weight=line.length / land.width + 14 * climb)
    for mouth in (node for node in nodes if node in mouths):  # Few are easy, so that rivers gather.
        channels.add_edge(mouth, _SEA, weight=3.5 * random.random() ** 0.5)
    fitness = np.where(apart > 0.3, rises + 0.5 * random.random(len(nodes)), -9)
    return channels, [nodes[at] for at in np.argsort(-fitness) if nodes[at] not in mouths]
