"""A whole world from a seed: terrain, rivers, straits, names and realms."""

from collections import Counter, defaultdict
from random import Random

import networkx as nx
import numpy as np
import shapely

from demesne.geo.arcs import arcs
from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.geo.coverage import Outline, touching_pairs
from demesne.geo.landforms import PROVINCE_WIDTH, Graph, landforms
from demesne.geo.naming import place_names
from demesne.geo.warp import Points, noise
from demesne.model import Refusal

MIN_PROVINCES = 2
MAX_PROVINCES = 20_000

_LEVELS = {
    "plains": (3, 7),
    "steppe": (2, 4),
    "hills": (2, 5),
    "highland": (1, 4),
    "forest": (2, 5),
    "heavy forest": (1, 3),
    "mountains": (1, 3),
    "high mountains": (1, 1),
    "swamp": (1, 2),
    "moor": (1, 3),
    "tundra": (1, 2),
    "desert": (1, 2),
}
_SEAS = ("{} Sea", "Gulf of {}", "{} Deep", "Sea of {}", "{} Sound", "Bay of {}")
_PROVINCES_PER_REALM = 9
_PROVINCES_PER_SPRING = 7


def generate_world(provinces: int, seed: int) -> Atlas:
    """`provinces` counts the land; sea zones come on top."""
    if not MIN_PROVINCES <= provinces <= MAX_PROVINCES:
        raise Refusal(f"A generated world has from {MIN_PROVINCES} to {MAX_PROVINCES:,} provinces.")
    generator, random = np.random.default_rng(abs(seed)), Random(seed)
    land, seas = landforms(generator, provinces)
    centres = shapely.get_coordinates(shapely.centroid(np.array(land)))
    terrains, names = natural_terrain(generator, centres, PROVINCE_WIDTH), place_names(random)
    regions = [
        Region(
            next(names), outline, values={"terrain": terrain, "level": str(random.randint(*_LEVELS[terrain]))}
        )
        for outline, terrain in zip(land, terrains, strict=True)
    ]
    graph: Graph = nx.empty_graph(len(land))
    graph.add_edges_from(sorted(touching_pairs(land)))
    straits = _straits(graph, land)
    graph.add_edges_from((strait.one, strait.other) for strait in straits)
    realms = _realms(
        random, graph, regions, [next(names) for _ in range(max(provinces // _PROVINCES_PER_REALM, 2))]
    )
    regions += [Region(random.choice(_SEAS).format(next(names)), outline, sea=True) for outline in seas]
    return Atlas(regions, [*_rivers(random, land, terrains), *straits], realms)


def natural_terrain(random: np.random.Generator, centres: Points, spacing: float) -> list[str]:
    """Mountains in ranges, and the rest by rainfall and latitude."""

    def rank(values: Points) -> Points:
        return np.argsort(np.argsort(values)) / len(values)

    relief = rank(-np.abs(noise(random, centres, spacing * 14, octaves=2)))
    rain = rank(noise(random, centres, spacing * 8, octaves=3))
    south = rank(centres[:, 1] + noise(random, centres, spacing * 5) * spacing)
    rules = {
        "high mountains": relief > 0.97,
        "mountains": relief > 0.87,
        "highland": (relief > 0.73) & (rain < 0.3),
        "hills": relief > 0.73,
        "tundra": south < 0.05,
        "desert": (rain < 0.16) & (south > 0.6),
        "steppe": rain < 0.16,
        "swamp": (rain > 0.88) & (relief < 0.35),
        "heavy forest": rain > 0.88,
        "forest": rain > 0.62,
        "moor": (rain > 0.52) & (south < 0.35),
    }
    return list(map(str, np.select(list(rules.values()), list(rules), "plains")))


def _straits(graph: Graph, land: list[Outline]) -> list[Crossing]:
    """The shortest crossing from each island to the land already reached."""
    reached, *islands = sorted(
        (sorted(part) for part in nx.connected_components(graph)), key=len, reverse=True
    )
    straits = []
    for island in islands:
        tree = shapely.STRtree([land[index] for index in reached])
        (own, far), distances = tree.query_nearest([land[index] for index in island], return_distance=True)
        best = np.argmin(distances)
        straits.append(Crossing(island[own[best]], reached[far[best]], link=True))
        reached = reached + island
    return straits


def _rivers(random: Random, land: list[Outline], terrains: list[str]) -> list[Crossing]:
    """Rivers follow borders from the uplands to the coast, and grow large where they have joined."""
    pieces, mouths = defaultdict(list), set()
    for line, one, other in zip(*arcs(land), strict=True):
        if other < 0:
            mouths |= {line.coords[0], line.coords[-1]}
        else:
            pieces[int(one), int(other)].append(line)
    channels: nx.Graph[tuple[float, ...]] = nx.Graph()
    for pair, lines in pieces.items():
        if isinstance(line := shapely.line_merge(shapely.MultiLineString(lines)), shapely.LineString):
            climb = 1 + 2 * sum("mountains" in terrains[side] for side in pair)
            channels.add_edge(line.coords[0], line.coords[-1], pair=pair, weight=line.length * climb)
    if not (mouths := mouths & set(channels)):
        return []
    courses = nx.multi_source_dijkstra_path(channels, sorted(mouths))
    inland = sorted(
        (node for node in courses if len(courses[node]) > 1), key=lambda node: -len(courses[node])
    )
    inland = inland[: max(len(inland) * 2 // 3, 1)]
    flow: Counter[tuple[int, int]] = Counter()
    for spring in random.sample(inland, min(max(len(land) // _PROVINCES_PER_SPRING, 1), len(inland))):
        flow.update(channels.edges[edge]["pair"] for edge in nx.utils.pairwise(courses[spring]))
    return [
        Crossing(*pair, river="large" if count > 1 else "moderate") for pair, count in sorted(flow.items())
    ]


def _realms(random: Random, graph: Graph, regions: list[Region], names: list[str]) -> list[Realm]:
    """Realms spread from capitals that lie apart, and leave the harshest of their far edges wild."""
    levels = [int(region.values["level"]) for region in regions]
    candidates = sorted(graph, key=lambda index: -levels[index] - 3 * random.random())
    capitals: list[int] = []
    for gap in (2, 1, 0):
        near = {other for c in capitals for other in nx.single_source_shortest_path_length(graph, c, gap)}
        for index in candidates:
            if len(capitals) < len(names) and index not in near:
                capitals.append(index)
                near |= nx.single_source_shortest_path_length(graph, index, gap).keys()
    rulers = dict(zip(capitals, names, strict=True))
    paths = nx.multi_source_dijkstra_path(graph, capitals, weight=lambda _, index, __: 1 + 2 / levels[index])
    crossed = {index for path in paths.values() for index in path[:-1]}
    for index, path in paths.items():
        if index in crossed or len(path) < 3 or levels[index] > 1:
            regions[index].values["ruler"] = rulers[path[0]]
    return [Realm(name, capital=capital) for capital, name in rulers.items()]
