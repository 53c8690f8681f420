"""Gathering the cells of an Azgaar map into provinces, wild lands and sea zones."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Literal

import networkx as nx
import numpy as np
import shapely
from shapely import LineString

from demesne.formats.maps.draft import Draft
from demesne.formats.maps.ways import points_of
from demesne.geo.atlas import Realm, Region, Routine
from demesne.geo.courses import Road
from demesne.geo.coverage import Outline, polygonal, touching_pairs
from demesne.geo.weld import weld
from demesne.model import Place, Point, Refusal
from demesne.model.entities import Course, PlaceKind
from demesne.model.names import counted, fold

_BIOMES = {1: "desert", 2: "desert", 3: "steppe", 5: "forest", 6: "forest", 7: "heavy forest"}
_BIOMES |= {8: "heavy forest", 9: "forest", 10: "tundra", 11: "glacier", 12: "swamp"}
_HEIGHTS = {82: "high mountains", 68: "mountains", 50: "hills"}
_LARGE_DISCHARGE = 500
_SEA_ZONE_PROVINCES = 4
_TYPICAL_LEVEL = 3


@dataclass
class Cell:
    outline: Outline
    water: bool
    height: float
    """From 0 to 100, with land from 20."""
    biome: int
    state: int
    province: int
    population: float
    body: int = 0
    """The island, lake or ocean that it is part of."""
    on_road: bool = False


@dataclass
class Town:
    name: str
    cell: int
    at: Point
    population: float
    capital: bool
    kind: PlaceKind
    is_seat: bool
    """Its province is governed from it."""


@dataclass
class Land:
    cells: list[Cell]
    provinces: dict[int, str] = field(default_factory=dict)
    realms: dict[int, Realm] = field(default_factory=dict)
    lakes: dict[int, str] = field(default_factory=dict)
    towns: list[Town] = field(default_factory=list)
    markers: list[Place] = field(default_factory=list)
    rivers: list[Course] = field(default_factory=list)
    roads: list[Road] = field(default_factory=list)


def river(line: LineString, name: str, discharge: float) -> Course:
    """The line runs from source to mouth."""
    size: Literal["large", "moderate"] = "large" if discharge >= _LARGE_DISCHARGE else "moderate"
    return Course(points=points_of(line), name=name, size=size)


def build(land: Land) -> Draft:
    outlines = weld([cell.outline for cell in land.cells]).outlines
    land.cells = [replace(cell, outline=each) for cell, each in zip(land.cells, outlines, strict=True)]
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(index for index, outline in enumerate(outlines) if not outline.is_empty)
    graph.add_edges_from(sorted(touching_pairs(outlines)))
    if all(land.cells[index].water for index in graph):
        raise Refusal("It has no land.")

    provinces = defaultdict(list)
    for index in graph:
        if not land.cells[index].water and land.cells[index].province in land.provinces:
            provinces[land.cells[index].province].append(index)
    groups = [provinces[number] for number in sorted(provinces)]
    names = [land.provinces[number] for number in sorted(provinces)]
    zones = _zones(land, graph, groups)
    groups += zones
    names += _zone_names(land, zones)

    draft = Draft([_region(land, name, cells) for name, cells in zip(names, groups, strict=True)])
    region_of = {cell: index for index, cells in enumerate(groups) for cell in cells}
    _set_levels(land, draft, groups)
    _add_realms(land, draft, region_of)
    _add_towns(land, draft, region_of)
    draft.drawn_rivers, draft.roads = land.rivers, land.roads
    draft.paved = [
        (region_of[one], region_of[other])
        for one, other in graph.edges
        if land.cells[one].on_road and land.cells[other].on_road and not land.roads
    ]
    if wild := sum(not region.sea for region in draft.regions) - len(provinces):
        draft.notes.append(
            Routine(f"Divided the land that had no province into {counted(wild, 'province')}.")
        )
    custom = sorted({cell.biome for cell in land.cells if not cell.water and cell.biome > max(_BIOMES)})
    draft.note("Took the map's own biomes for plains", [f"number {biome}" for biome in custom])
    return draft


def _area(land: Land, cells: list[int]) -> float:
    return sum(land.cells[cell].outline.area for cell in cells)


def _zones(land: Land, graph: "nx.Graph[int]", provinces: list[list[int]]) -> list[list[int]]:
    """The cells outside provinces, cut to a province's size. Islets and ponds join what is nearest."""
    dry = _area(land, [cell for cell in graph if not land.cells[cell].water])
    size = max(float(np.median([_area(land, cells) for cells in provinces] or [dry / 80])), dry / 1000)
    taken = {cell for cells in provinces for cell in cells}
    kinds = defaultdict(list)
    for index in graph:
        if index not in taken:
            kinds[land.cells[index].water, 0 if land.cells[index].water else land.cells[index].state].append(
                index
            )

    zones: list[list[int]] = []
    scraps = []
    for (water, _), cells in sorted(kinds.items()):
        for body in sorted(map(sorted, nx.connected_components(graph.subgraph(cells)))):
            share = _area(land, body) / size
            if share < 0.15 and (provinces or zones):
                scraps.append(body)
            else:
                zones += _divided(land, graph, body, round(share / (_SEA_ZONE_PROVINCES if water else 1)))

    homes = [cells for cells in (*provinces, *zones) if not land.cells[cells[0]].water]
    shores = shapely.STRtree(
        [shapely.GeometryCollection([land.cells[c].outline for c in home]) for home in homes]
    )
    for scrap in scraps:
        cell = land.cells[scrap[0]]
        near = shores.query_nearest(cell.outline, max_distance=math.sqrt(size), all_matches=False).tolist()
        if near and (cell.water or cell.state in (0, land.cells[homes[near[0]][0]].state)):
            homes[near[0]].extend(scrap)
        else:
            zones.append(scrap)
    return zones


def _divided(land: Land, graph: "nx.Graph[int]", body: list[int], count: int) -> list[list[int]]:
    """Connected cells as `count` compact, connected pieces."""
    count = min(count, len(body), 500)
    if count <= 1:
        return [body]
    outlines = [land.cells[cell].outline for cell in body]
    middles, areas = shapely.get_coordinates(shapely.centroid(outlines)) @ (1, 1j), shapely.area(outlines)
    inside: nx.Graph[int] = nx.relabel_nodes(graph.subgraph(body), {cell: at for at, cell in enumerate(body)})
    for one, other, edge in inside.edges(data=True):
        edge["weight"] = abs(middles[one] - middles[other]) + 1e-9

    seeds, distances = [0], np.abs(middles - middles[0])
    while len(seeds) < count:
        seeds.append(int(distances.argmax()))
        distances = np.minimum(distances, np.abs(middles - middles[seeds[-1]]))
    for _ in range(4):
        pieces = [sorted(piece) for piece in nx.voronoi_cells(inside, set(seeds)).values()]
        seeds = [
            piece[np.abs(middles[piece] - np.average(middles[piece], weights=areas[piece])).argmin()]
            for piece in pieces
        ]
    return sorted([body[at] for at in piece] for piece in pieces)


def _zone_names(land: Land, zones: list[list[int]]) -> list[str]:
    """A zone is called after its lake or its largest town, or else numbered."""
    towns = {town.cell: town for town in land.towns}
    numbers: Counter[str] = Counter()
    names = []
    for cells in zones:
        first = land.cells[cells[0]]
        within = [towns[cell] for cell in cells if cell in towns]
        if first.water and (lake := land.lakes.get(first.body)):
            stem, numbered = f"Lake {lake[:150]}", False
        elif within:
            stem, numbered = max(within, key=lambda town: town.population).name[:150], False
        else:
            stem, numbered = "Sea" if first.water else "Wilds", True
        numbers[stem] += 1
        repeats = numbers[stem] + (stem in land.provinces.values())
        names.append(f"{stem} {repeats}" if numbered or repeats > 1 else stem)
    return names


def _region(land: Land, name: str, indexes: list[int]) -> Region:
    cells = [land.cells[index] for index in indexes]
    region = Region(name, polygonal(shapely.union_all([cell.outline for cell in cells])), cells[0].water)
    if not region.sea:
        terrains: dict[str, float] = defaultdict(float)
        for cell in cells:
            terrains[_terrain(cell)] += 0 if cell.water else cell.outline.area
        region.values["terrain"] = max(terrains, key=terrains.__getitem__)
        state = Counter(cell.state for cell in cells if not cell.water).most_common(1)[0][0]
        if realm := land.realms.get(state) or land.realms.get(cells[0].state):
            region.values["ruler"] = realm.name
    return region


def _terrain(cell: Cell) -> str:
    biome = _BIOMES.get(cell.biome, "plains")
    relief = next((terrain for height, terrain in _HEIGHTS.items() if cell.height >= height), biome)
    return biome if biome == "glacier" else relief


def _set_levels(land: Land, draft: Draft, groups: list[list[int]]) -> None:
    """A level grows with the root of the population. Land that no state holds stays wild, at level 0."""
    populations = [max(0.0, sum(land.cells[cell].population for cell in cells)) for cells in groups]
    settled = [
        people for people, region in zip(populations, draft.regions, strict=True) if "ruler" in region.values
    ]
    typical = float(np.median([people for people in settled or populations if people] or [1]))
    for region, people in zip(draft.regions, populations, strict=True):
        if not region.sea:
            level = min(round(_TYPICAL_LEVEL * math.sqrt(people / typical)), 10)
            region.values["level"] = str(level if "ruler" in region.values or not settled else 0)


def _add_towns(land: Land, draft: Draft, region_of: dict[int, int]) -> None:
    """A province's chief town is its seat, and a place besides only if it has another name."""
    for town in sorted(
        land.towns, key=lambda town: (town.capital, town.is_seat, town.population), reverse=True
    ):
        region = draft.regions[region_of[town.cell]] if town.cell in region_of else None
        at, cell = town.at, land.cells[town.cell].outline
        if region and not region.sea and region.label is None:
            # A port stands on the very shore, and a seat must be inside its province.
            inland = cell.buffer(-0.1 * math.sqrt(cell.area))
            if not inland.is_empty:
                at = points_of(shapely.shortest_line(inland, shapely.Point(at)))[0]
                region.label = at
                if fold(town.name) == fold(region.name):
                    continue
        draft.places.append(Place(name=town.name, at=at, kind=town.kind))
    draft.places += land.markers


def _add_realms(land: Land, draft: Draft, region_of: dict[int, int]) -> None:
    for town in land.towns:
        if town.capital and (realm := land.realms.get(land.cells[town.cell].state)):
            realm.capital = region_of.get(town.cell)
    rulers = {region.values.get("ruler") for region in draft.regions}
    draft.realms = [realm for _, realm in sorted(land.realms.items()) if realm.name in rulers]
