"""Searches over the adjacency graph.

networkx is imported where it is used: it takes a tenth of the time in which a large campaign opens.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from demesne.model import Border, World

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[int]"

StepCost = Callable[[int, int], float | None]
"""The cost of going from one province into the next, or None if the way is closed."""


def adjacency(world: World) -> Graph:
    """Provinces joined where one can pass between them. Shared, so do not change it."""

    def build() -> Graph:
        import networkx as nx

        graph: Graph = nx.Graph()
        graph.add_nodes_from(shape.id for shape in world.shapes)
        graph.add_edges_from((s.id, other) for s in world.shapes for other in s.touching if other < s.id)
        graph.add_edges_from(sorted(links))
        graph.remove_edges_from(blocks)
        return graph

    def overrides() -> tuple[frozenset[tuple[int, int]], ...]:
        return _pairs(world, lambda b: b.link), _pairs(world, lambda b: b.blocked)

    # Keyed on the overrides alone, so that a new road or bridge does not rebuild the graph.
    links, blocks = world.memo("adjacency overrides", overrides)
    return world.memo(("adjacency", links, blocks), build)


def islands(world: World) -> list[set[int]]:
    """The groups of provinces, land or sea, that can reach each other."""
    import networkx as nx

    return list(nx.connected_components(adjacency(world)))


def components(world: World, counts: Callable[[Border], bool]) -> dict[int, int]:
    """A number for each province that such borders join to another; joined provinces share theirs."""
    import networkx as nx

    graph = adjacency(world)
    joined: Graph = nx.Graph(pair for pair in _pairs(world, counts) if graph.has_edge(*pair))
    return {province: min(group) for group in nx.connected_components(joined) for province in group}


def steps_from(starts: Iterable[int], pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """How many of the pairs lie between the nearest start and each province that they lead to."""
    import networkx as nx

    graph: Graph = nx.Graph(list(pairs))
    graph.add_nodes_from(starts := list(starts))
    return {id: steps for steps, layer in enumerate(nx.bfs_layers(graph, starts)) for id in layer}


def cheapest_path(world: World, start: int, end: int, step: StepCost) -> tuple[int, ...]:
    """One way, both ends included; empty if there is none. It explores no further than it must."""
    import networkx as nx

    try:
        _, path = nx.bidirectional_dijkstra(adjacency(world), start, end, lambda a, b, _: step(a, b))
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return ()
    return tuple(path)


class Search:
    """Every cheapest way out of one province that costs no more than `reach`."""

    def __init__(self, world: World, start: int, step: StepCost, reach: float) -> None:
        import networkx as nx

        graph, self._start = adjacency(world), start
        self._previous, self.costs = nx.dijkstra_predecessor_and_distance(
            graph, start, reach, lambda a, b, _: step(a, b)
        )
        edge = ((a, b) for a in self.costs for b in graph[a] if b not in self.costs)
        further = (self.costs[a] + cost for a, b in edge if (cost := step(a, b)) is not None)
        self.beyond = min(further, default=None)
        """The cost of the nearest province that is out of reach, if any."""

    def path(self, end: int) -> tuple[int, ...]:
        """Both ends included; empty if `end` cannot be reached."""
        if end not in self.costs:
            return ()
        path = [end]
        while path[-1] != self._start:
            path.append(self._previous[path[-1]][0])
        return tuple(reversed(path))


def _pairs(world: World, counts: Callable[[Border], bool]) -> frozenset[tuple[int, int]]:
    return frozenset((border.low, border.high) for border in world.borders if counts(border))
