"""Ways from one province to another through waypoints."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from itertools import pairwise

from demesne.engine import Game
from demesne.model import Refusal, Unit
from demesne.routes import Search, StepCost, adjacency

Finder = Callable[[int, int], tuple[int, ...]]


def finder(game: Game, key: Hashable, stepping: Callable[[], StepCost]) -> Finder:
    """Finds cheapest paths. `key` must tell this kind of step from every other.

    A search widens until it reaches its end. It is remembered, as a preview asks for many from one start.
    """
    world = game.world

    def search(start: int, reach: float) -> Search:
        return world.memo(("search", key, start, reach), lambda: Search(world, start, stepping(), reach))

    def find(start: int, end: int) -> tuple[int, ...]:
        found = search(start, 0)
        while end not in found.costs and found.beyond:
            found = search(start, 2 * found.beyond)
        return found.path(end)

    return find


def through(stops: Sequence[int], find: Finder) -> tuple[int, ...]:
    """The legs between the stops, joined; empty if one has no way."""
    path = [stops[0]]
    for start, end in pairwise(stops):
        if not (leg := find(start, end)):
            return ()
        path += leg[1:]
    return tuple(path)


def path_cost(game: Game, path: Sequence[int], step: StepCost) -> Decimal:
    """The sum of the steps, each of which must still be open."""
    graph, steps = adjacency(game.world), Counter[float]()
    for start, end in pairwise(path):
        if not graph.has_edge(start, end) or (points := step(start, end)) is None:
            raise Refusal(f"The way from {game.province_name(start)} to {game.province_name(end)} is closed.")
        steps[points] += 1
    return sum((Decimal(str(points)) * count for points, count in steps.items()), Decimal())


def describe_path(game: Game, path: Sequence[int]) -> str:
    names = [game.province_name(id) for id in (path if len(path) < 9 else (*path[:4], *path[-4:]))]
    return " – ".join(names if len(path) < 9 else [*names[:4], "…", *names[4:]])


def require_start(game: Game, leader: Unit, path: Sequence[int], journey: str) -> None:
    if len(path) < 2:
        raise Refusal(f"They are already in {game.province_name(path[0])}.")
    if leader.province != path[0]:
        raise Refusal(f"They are no longer in {game.province_name(path[0])}, where the {journey} begins.")
