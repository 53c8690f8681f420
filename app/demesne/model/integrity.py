"""Finding references that lead nowhere."""

from collections.abc import Iterable, Iterator

from demesne.model.entities import Entity, Province, Shape
from demesne.model.world import World


def faults(world: World, entities: Iterable[Entity]) -> Iterator[str]:
    for entity in entities:
        for name, table in entity.references.items():
            if (id := getattr(entity, name)) is not None and id not in world.tables[table]:
                yield f"entry {entity.id} of {entity.table} has {name} {id}, which is not among the {table}"
        if isinstance(entity, Province) and entity.id not in world.shapes:
            yield f"the province {entity.name} has no shape"
        if isinstance(entity, Shape) and any(other not in world.shapes for other in entity.touching):
            yield f"shape {entity.id} touches one that is missing"
