"""Which unit, route or lieutenant of the campaign a row is about, where several may be alike."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from demesne.model import Entity
from demesne.model.names import fold

Likeness = Callable[[Mapping[str, Any]], Hashable]
"""What a row and an entity must have in common; None if this way does not apply."""


def _post(unit: Mapping[str, Any]) -> Hashable:
    return unit["regent"], unit["province"], fold(unit["type"])


def _called(entity: Mapping[str, Any]) -> Hashable:
    return (entity["regent"], fold(entity["name"])) if entity.get("name") else None


LIEUTENANTS: Sequence[Likeness] = (_called,)
UNITS: Sequence[Likeness] = (lambda unit: (_post(unit), _called(unit)), _called, _post)


def route_likenesses(magic_kinds: Collection[str]) -> Sequence[Likeness]:
    """A trade route may change its kind, but never into a route of magic."""

    def ends(route: Mapping[str, Any]) -> Hashable:
        return route["regent"], frozenset((route["start"], route["end"])), route.get("kind") in magic_kinds

    return lambda route: (ends(route), route["start"], route.get("kind")), ends


def pair_up(
    rows: Sequence[Mapping[str, Any]], entities: Iterable[Entity], ways: Sequence[Likeness]
) -> list[Entity | None]:
    """For each row an entity that no other row has, trying the ways in order. Renaming is never inferred."""
    free = {entity.id: entity for entity in entities}
    found: list[Entity | None] = [None] * len(rows)
    for likeness in ways:
        pools: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for entity in free.values():
            pools[likeness(asdict(entity))].append(entity.id)
        pools.pop(None, None)
        for index, row in enumerate(rows):
            pool = pools.get(likeness(row)) if found[index] is None else None
            if pool and (not _called(row) or _called(asdict(free[pool[0]])) in (None, _called(row))):
                found[index] = free.pop(pool.popleft())
    return found
