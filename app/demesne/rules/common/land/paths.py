"""Ways from one province to another through waypoints."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from itertools import pairwise

from demesne.engine import Game
from demesne.model import Refusal, Unit
from demesne.routes import Search, StepCost, adjacency, cheapest_path

Finder = Callable[[int, int], tuple[int, ...]]

_SHORT_SEARCHES = 5


def finder(game: Game, key: Hashable, step: StepCost) -> Finder:
    """Finds cheapest paths. `key` must tell this kind of step from every other.

    One order needs one short search. A preview asks for many destinations from one start, so after
    a few requests the whole map is searched and the rest are look-ups.
    """
    world = game.world
    sources = [
        world.tables[name] for name in ("provinces", "borders", "shapes", "effects", "regents", "settings")
    ]

    def find(start: int, end: int) -> tuple[int, ...]:
        asked: dict[int, tuple[int, ...]] = world.memo(("asked", key, start), sources, dict)
        if end not in asked and len(asked) < _SHORT_SEARCHES:
            asked[end] = cheapest_path(world, start, end, step)
        if end in asked:
            return asked[end]
        return world.memo(("search", key, start), sources, lambda: Search(world, start, step)).path(end)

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
