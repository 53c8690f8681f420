"""Cutting one body of water into zones: small along the coast, wide in the open."""

import math
from collections import Counter

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from demesne.geo.coverage import Outline, polygonal, segments
from demesne.geo.patch import joined

ZONE_WIDTH = 2.8
"""Of a zone on the coast, in widths of a province."""
_MOST_ZONES, _MOST_SAMPLES = 400, 12_000
_MOST_PER_COAST = 3
_CRACK = 0.04
"""An inlet narrower than this share of a province's width is a flaw in a border, and makes no coast."""


def divided(body: Polygon, land: NDArray[np.object_], width: float, whole: bool = False) -> list[Outline]:
    """Connected zones with all of the body's vertices. Unless `whole`, long cracks are left out."""
    size = ZONE_WIDTH * width
    rough = polygonal(body.simplify(width / 150))
    shores = land[shapely.STRtree(land).query(body, "intersects")]
    cuts = _cuts(_seeds(rough, shores, size), body, size)
    reach = Polygon() if whole else _within_reach(rough, width)
    linework = shapely.union_all([body.boundary, *cuts, *([] if reach.is_empty else [reach.boundary])])
    pieces = shapely.get_parts(shapely.polygonize([linework]))
    shapely.prepare([body, reach])
    middles = shapely.point_on_surface(pieces)
    pieces, middles = (each[shapely.contains(body, middles)] for each in (pieces, middles))

    graph = _contacts(pieces)
    cracks = [] if reach.is_empty else np.flatnonzero(~shapely.contains(reach, middles)).tolist()
    for crack in list(nx.connected_components(graph.subgraph(cracks))):
        # One that joins two waters is a strait.
        if len(nx.node_boundary(graph, crack)) < 2:
            graph.remove_nodes_from(crack)
    for piece, shore in shapely.STRtree(shores).query(pieces, "dwithin", width * 1e-9).T.tolist():
        if piece in graph:
            graph.nodes[piece]["shores"].add(shore)
    _absorb_scraps(graph, size)
    _relieve_coasts(graph, size)
    return [joined(pieces[graph.nodes[zone]["pieces"]].tolist()) for zone in sorted(graph)]


def _within_reach(water: Outline, width: float) -> Outline:
    return water.buffer(-_CRACK * width / 2, quad_segs=2).buffer(width / 4, quad_segs=2)


def _seeds(water: Outline, shores: NDArray[np.object_], size: float) -> NDArray[np.float64]:
    """The zones' middles, spread evenly by Lloyd's method."""
    left, top, right, bottom = water.bounds
    step = max(size / 8, math.sqrt((right - left) * (bottom - top) / _MOST_SAMPLES))
    grid = np.mgrid[left + step / 2 : right : step, top + step / 2 : bottom : step].reshape(2, -1).T
    grid += np.random.default_rng(1).uniform(-step / 3, step / 3, grid.shape)
    samples = grid[shapely.contains_xy(water, *grid.T)]
    if not len(samples):
        return samples
    offshore = np.zeros(len(samples))
    if len(shores):
        coast = shapely.STRtree(shapely.simplify(shores, size / 20))
        offshore = coast.query_nearest(shapely.points(samples), return_distance=True, all_matches=False)[1]
    spacing = size * np.clip(0.75 + 0.6 * offshore / size, 1, None)
    count = min(round(((step / spacing) ** 2).sum()), _MOST_ZONES, len(samples))

    local = samples - (left, top)
    chosen, apart = [int(offshore.argmin())], np.full(len(samples), np.inf)
    while len(chosen) < count:
        apart = np.minimum(apart, np.linalg.norm(local - local[chosen[-1]], axis=1) / spacing)
        chosen.append(int(apart.argmax()))
    seeds, weights = local[chosen], (size / spacing) ** 4
    for _ in range(12):
        nearest = ((seeds**2).sum(axis=1) - 2 * local @ seeds.T).argmin(axis=1)
        mass, *moments = (np.bincount(nearest, weights * each) for each in (1, *local.T))
        seeds = np.column_stack(moments)[mass > 0] / mass[mass > 0, None]
    return np.asarray(seeds + np.array([left, top]))


def _cuts(seeds: NDArray[np.float64], body: Polygon, size: float) -> NDArray[np.object_]:
    """The lines midway between the seeds, gently bent."""
    if len(seeds) < 2:
        return np.empty(0, dtype=object)
    beyond = body.envelope.buffer(size, join_style="mitre")
    edges = shapely.voronoi_polygons(shapely.multipoints(seeds), extend_to=beyond, only_edges=True)
    step = max(size / 8, beyond.length / 2000)

    def bent(points: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = (points - seeds[0]).T / size
        sway = np.column_stack([np.sin(3.7 * y + 1.3 * x), np.sin(4.1 * x - 1.1 * y + 2)])
        return np.asarray(points + 0.06 * size * sway)

    return shapely.get_parts(shapely.transform(shapely.segmentize(edges, step), bent))


def _contacts(pieces: NDArray[np.object_]) -> "nx.Graph[int]":
    """The pieces, with the length of each border between them."""
    graph: nx.Graph[int] = nx.Graph()
    for index, piece in enumerate(pieces):
        graph.add_node(index, pieces=[index], area=piece.area, shores=set())
    found = segments(pieces.tolist())
    shared = found.across > found.owner
    lengths = np.linalg.norm(found.ends[shared, :2] - found.ends[shared, 2:], axis=1)
    for one, other, length in zip(
        found.owner[shared].tolist(), found.across[shared].tolist(), lengths, strict=True
    ):
        _lengthen(graph, one, other, length)
    return graph


def _lengthen(graph: "nx.Graph[int]", one: int, other: int, length: float) -> None:
    graph.add_edge(one, other, length=length + graph.get_edge_data(one, other, {"length": 0})["length"])


def _merge(graph: "nx.Graph[int]", zone: int, into: int) -> None:
    for key in ("pieces", "area"):
        graph.nodes[into][key] += graph.nodes[zone][key]
    graph.nodes[into]["shores"] |= graph.nodes[zone]["shores"]
    for other in graph[zone].keys() - {into}:
        _lengthen(graph, into, other, graph[zone][other]["length"])
    graph.remove_node(zone)


def _absorb_scraps(graph: "nx.Graph[int]", size: float) -> None:
    """What a cape or the frame has cut off joins the zone that it opens onto."""
    for zone in sorted(graph, key=lambda zone: graph.nodes[zone]["area"]):
        if graph.nodes[zone]["area"] < 0.3 * size**2 and graph[zone]:
            _merge(graph, zone, max(graph[zone].items(), key=lambda edge: edge[1]["length"])[0])


def _relieve_coasts(graph: "nx.Graph[int]", size: float) -> None:
    """Join zones until no province has more than three, unless it is so large that they would be huge."""
    nodes = graph.nodes
    crowded = Counter(shore for zone in graph for shore in nodes[zone]["shores"])
    for shore in sorted(shore for shore, count in crowded.items() if count > _MOST_PER_COAST):
        while len(zones := [zone for zone in graph if shore in nodes[zone]["shores"]]) > _MOST_PER_COAST:
            pairs = [
                (sum(nodes[zone]["area"] for zone in pair), *pair) for pair in graph.subgraph(zones).edges
            ]
            if not pairs or min(pairs)[0] > 5 * size**2:
                break
            _merge(graph, *min(pairs)[1:])
