"""Finding references that lead nowhere."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from demesne.model.entities import Entity, Province, Shape
from demesne.model.world import World


def faults(world: World, entities: Iterable[Entity]) -> Iterator[str]:
    for _, run in groupby(entities, type):
        rows = list(run)
        kind = type(rows[0])
        for name, table in kind.references.items():
            for id in set(map(attrgetter(name), rows)) - {None}:
                if id not in world.tables[table]:
                    yield f"one of the {kind.table} has {name} {id}, which is not among the {table}"
        for row in rows if kind in (Province, Shape) else ():
            if isinstance(row, Province) and row.id not in world.shapes:
                yield f"the province {row.name} has no shape"
            if isinstance(row, Shape) and not all(map(world.shapes.__contains__, row.touching)):
                yield f"shape {row.id} touches one that is missing"
