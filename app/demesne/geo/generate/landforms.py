"""The outlines of a random world: coasts, islands, provinces and sea zones."""

from collections import defaultdict
from typing import TypeAlias

import networkx as nx
import numpy as np
import shapely

from demesne.geo.coverage import Outline, polygonal, touching_pairs
from demesne.geo.warp import Points, noise, warp

PROVINCE_WIDTH = 100.0

Graph: TypeAlias = "nx.Graph[int]"

_LAND_SHARES = {"continent": 0.47, "islands": 0.36, "inland-sea": 0.47, "peninsula": 0.37}
_ASPECT = 1.45
_PROVINCES_PER_SEA = 7


def landforms(random: np.random.Generator, provinces: int, shape: str) -> tuple[list[Outline], list[Outline]]:
    """That many provinces, and the seas around them. Both are grown from many small cells."""
    cells_each = int(np.clip(12_000 / provinces, 3, 24))
    height = PROVINCE_WIDTH * (provinces / _LAND_SHARES[shape] / _ASPECT) ** 0.5
    size = np.array([height * _ASPECT, height])
    cell_width = PROVINCE_WIDTH / cells_each**0.5
    centres, cells = _cells(random, size, cell_width)
    graph: Graph = nx.Graph()
    for one, other in sorted(touching_pairs(cells)):
        graph.add_edge(
            one, other, weight=np.hypot(*(centres[one] - centres[other])) * random.uniform(0.7, 1.4)
        )

    land = _land(
        graph,
        _altitude(random, centres, size, shape, provinces),
        _LAND_SHARES[shape],
        smallest=max(cells_each // 3, 2),
    )
    groups = _divide(random, graph.subgraph(land).copy(), centres, provinces)
    water = graph.subgraph(set(graph) - land).copy()
    seas = _divide(random, water, centres, max(provinces // _PROVINCES_PER_SEA, 3))
    outlines = [
        polygonal(shapely.coverage_union_all([cells[i] for i in group])) for group in (*groups, *seas)
    ]
    bent = _bend(random, outlines, size, cell_width, step=cell_width / (4 if cells_each > 8 else 5))
    return bent[: len(groups)], bent[len(groups) :]


def _cells(random: np.random.Generator, size: Points, width: float) -> tuple[Points, list[Outline]]:
    columns, rows = np.ceil(size / width).astype(int)
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).reshape(-1, 2)
    centres = (grid + random.uniform(0.1, 0.9, grid.shape)) * size / (columns, rows)
    frame = shapely.box(0, 0, *size)
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.multipoints(centres), extend_to=frame, ordered=True)
    )
    return centres, list(shapely.set_precision(shapely.intersection(cells, frame), 2**-6))


def _altitude(
    random: np.random.Generator, centres: Points, size: Points, shape: str, provinces: int
) -> Points:
    places = centres / size * 2 - 1
    rim = (np.abs(places) ** 3).sum(axis=1) ** (1 / 3)
    broad, fine = (
        noise(random, centres, size[1] * 0.75, octaves=5),
        noise(random, centres, PROVINCE_WIDTH * 3.5, octaves=2),
    )
    if shape == "islands":
        hearts = _spread(random, int(np.clip(provinces**0.5 * 0.7, 2, 24)))
        bent = places + 0.07 * np.column_stack([broad, fine * PROVINCE_WIDTH * 4 / size[1]])
        nearest, second = np.sort(np.linalg.norm((bent[:, None] - hearts) * (_ASPECT, 1), axis=2), axis=1)[
            :, :2
        ].T
        form = 5 * np.minimum((second - nearest) / second, 0.5) - rim**4 - 0.6 * broad
    elif shape == "inland-sea":
        strait = np.angle(places @ (1, 1j) * np.exp(2j * np.pi * random.random()))
        form = -17 * (rim - 0.66) ** 2 - 5 * np.exp(-((strait / 0.13) ** 2)) - 0.55 * broad
    elif shape == "peninsula":
        along, across = (places * random.choice((-1, 1), 2)).T
        breadth = 0.27 + 0.75 / (1 + np.exp(9 * (along + 0.35)))
        form = (
            -2.6 * ((across - 0.4 * np.sin(2.4 * along + 0.8) * (along > -0.33)) / breadth) ** 2
            - 0.55 * broad
        )
    else:
        form = -5.5 * rim**2 - 0.15 * broad
    return np.asarray(form + broad + 0.55 * fine - 9 * rim**14)


def _spread(random: np.random.Generator, count: int) -> Points:
    """Each is the farthest from the others of a few tries."""
    points = random.uniform(-0.7, 0.7, (1, 2))
    while len(points) < count:
        tries = random.uniform(-0.75, 0.75, (6, 2))
        points = np.vstack([points, tries[np.linalg.norm(tries[:, None] - points, axis=2).min(1).argmax()]])
    return points


def _land(graph: Graph, altitude: Points, share: float, smallest: int) -> set[int]:
    land = set(np.flatnonzero(altitude > np.quantile(altitude, 1 - share)).tolist())
    for specks in (False, True):
        for patch in list(nx.connected_components(graph.subgraph(land if specks else set(graph) - land))):
            if len(patch) < smallest:
                land ^= patch
    return land


def _divide(random: np.random.Generator, graph: Graph, centres: Points, count: int) -> list[list[int]]:
    """Connected groups of cells of about one size: at least one on each patch."""
    patches = sorted((sorted(patch) for patch in nx.connected_components(graph)), key=len, reverse=True)
    shares = np.ones(len(patches), dtype=int)
    sizes = np.array([len(patch) for patch in patches])
    for _ in range(count - len(patches)):
        shares[np.argmax(sizes / shares)] += 1
    seeds = [int(s) for p, n in zip(patches, shares, strict=True) for s in random.choice(p, n, replace=False)]
    for _ in range(4):
        groups = defaultdict(list)
        for cell, path in nx.multi_source_dijkstra_path(graph, seeds).items():
            groups[path[0]].append(cell)
        seeds = [g[np.argmin(((centres[g] - centres[g].mean(0)) ** 2).sum(1))] for g in groups.values()]
    found = sorted(groups.values(), key=len, reverse=True)
    # With more islands than provinces, the smallest islands belong to the nearest province.
    while len(found) > count >= 1 and len(graph) > sizes.max():
        islet = found.pop()
        min(found, key=lambda group: np.hypot(*(centres[group[0]] - centres[islet[0]]))).extend(islet)
    return sorted(found, key=lambda group: tuple(centres[group].mean(0)[::-1] // (PROVINCE_WIDTH, 1)))


def _bend(
    random: np.random.Generator, outlines: list[Outline], size: Points, width: float, step: float
) -> list[Outline]:
    bend = warp(random, width * 4, step * 3.2, strength=0.27)

    def move(points: Points) -> Points:
        # Both sides of a border must start from identical points, and the frame stays straight.
        points = np.round(points * 1024 + 0.123) / 1024
        inland = np.clip(
            np.minimum(points, size - points).min(axis=1, keepdims=True) / (width * 2) - 0.01, 0, 1
        )
        points += (bend(points) - points) * inland
        return points.round(2)

    bent = shapely.transform(shapely.segmentize(np.array(outlines), step), move)
    if not (shapely.is_valid(bent).all() and shapely.coverage_is_valid(bent)):
        bent = shapely.coverage_clean(
            shapely.make_valid(bent, method="structure", keep_collapsed=False), gap_width=step
        )
    return [polygonal(outline) for outline in bent]
