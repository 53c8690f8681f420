"""The closed turns and the background picture, which stay on disk until they are needed."""

from collections.abc import Collection, Iterator

from demesne.model import Annal, Blob, Clock, Entity, Settings, World
from demesne.model.names import listed
from demesne.store.errors import Damaged, Unreadable

_MOST_NAMED = 6


def read_side_files(world: World) -> None:
    """Raise, naming what is lost, if a closed turn or the background picture is missing or altered."""
    if faults := _faults(world):
        first = next(iter(faults.values()))
        if isinstance(first, Unreadable):
            raise first
        raise Damaged(f"The campaign has lost {name_side_files(world, faults)}: {first}")


def name_side_files(world: World, blobs: Collection[Blob]) -> str:
    """What they hold, since their own names tell the GM nothing."""
    names = [_name(row) for row in _holders(world, blobs)]
    more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
    return listed([*names[:_MOST_NAMED], *more])


def drop_unreadable(world: World) -> list[str]:
    """Let go of what can no longer be read from disk, so that the rest can be saved, and name it."""
    rows = list(_holders(world, _faults(world)))
    for row in rows:
        if isinstance(row, Annal):
            world.remove(row)
        else:
            world.update(row, **{"opening" if isinstance(row, Clock) else "background": None})
    return [_name(row) for row in rows]


def _faults(world: World) -> dict[Blob, Damaged]:
    faults = {}
    for blob in dict.fromkeys(blob for row in _rows(world) for blob in _side_files(row)):
        try:
            blob.read()
        except Damaged as fault:
            faults[blob] = fault
    return faults


def _rows(world: World) -> list[Entity]:
    return [*world.annals, world.clock, world.settings]


def _holders(world: World, blobs: Collection[Blob]) -> Iterator[Entity]:
    return (row for row in _rows(world) if blobs and any(blob in blobs for blob in _side_files(row)))


def _name(row: Entity) -> str:
    if isinstance(row, Annal):
        return f"the record of turn {row.id}"
    return "the record of how this turn began" if isinstance(row, Clock) else "the background picture"


def _side_files(row: Entity) -> list[Blob]:
    if isinstance(row, Settings):
        return [row.background.picture] if row.background else []
    moments = (getattr(row, name, None) for name in ("opening", "close"))
    return [blob for moment in moments if moment for blob in (moment.tables, moment.map)]
