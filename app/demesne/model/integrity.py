"""Finding references that lead nowhere."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from demesne.model.entities import Entity, Province, Shape
from demesne.model.world import World


def faults(world: World, entities: Iterable[Entity]) -> Iterator[str]:
    shapes = world.shapes.ids
    for _, run in groupby(entities, type):
        rows: list[Any] = list(run)
        kind = type(rows[0])
        for name, table in kind.references.items():
            for id in set(map(attrgetter(name), rows)) - world.tables[table].ids - {None}:
                yield f"one of the {kind.table} has {name} {id}, which is not among the {table}"
        if kind is Province:
            yield from (f"the province {row.name} has no shape" for row in rows if row.id not in shapes)
        if kind is Shape:
            for id in set(chain.from_iterable(map(attrgetter("touching"), rows))) - shapes:
                yield f"a shape touches shape {id}, which is missing"
