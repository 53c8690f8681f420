"""Past states of the world, packed for the annals."""

import zlib
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
import shapely
from msgspec.structs import replace

from demesne.model.blob import Blob, PendingBlob
from demesne.model.entities import Shape
from demesne.model.errors import Refusal, Withheld
from demesne.model.migrations import FORMAT, migrate
from demesne.model.play import Annal, Moment
from demesne.model.world import Change, ChangeSet, World

_LEFT_OUT = {"shapes", "annals", "settings"}

_packed_maps = WeakKeyDictionary[World, tuple[int, bytes | Blob]]()
"""Each world's shapes at one revision: as they were loaded, or as the annals keep them."""


def pack_shapes(shapes: list[Any]) -> bytes:
    # In parts, because one long call would keep the window's thread waiting while a map is saved.
    parts = np.array_split(np.array([shape.outline for shape in shapes], dtype=object), 100)
    outlines = np.concatenate([shapely.to_wkb(part, byte_order=1) for part in parts])
    return msgspec.msgpack.encode([(s.id, wkb, s.touching) for s, wkb in zip(shapes, outlines, strict=True)])


def unpack_shapes(content: bytes) -> list[Shape]:
    stored = msgspec.msgpack.decode(content, type=list[tuple[int, bytes, tuple[int, ...]]])
    outlines = shapely.from_wkb(np.array([wkb for _, wkb, _ in stored], dtype=object))
    return [
        Shape(id=row[0], outline=outline, touching=row[2])
        for row, outline in zip(stored, outlines, strict=True)
    ]


def take_moment(world: World) -> Moment:
    tables = {name: list(table) for name, table in world.tables.items() if name not in _LEFT_OUT}
    tables["clock"] = [replace(world.clock, opening=None)]
    return Moment(_compressed(msgspec.json.encode(tables), level=1), _map_blob(world), FORMAT)


def make_annal(world: World) -> Annal:
    return Annal(id=world.clock.turn, opening=world.clock.opening, close=take_moment(world))


def past_world(world: World, turn: int, only: set[str] | None = None) -> World:
    """The world as that turn ended. `only` names the tables worth unpacking."""
    return _unpack(world, turn, world.annals[turn].close, only)


def opening_world(world: World, turn: int) -> World | None:
    opening = world.annals[turn].opening
    return _unpack(world, turn, opening, None) if opening else None


def rewind(world: World, turn: int) -> None:
    """Go back to just before that turn was played, with its orders waiting."""
    if (past := opening_world(world, turn)) is None:
        raise Refusal(f"The start of turn {turn} was not recorded.")
    past.annals.load(annal for annal in world.annals if annal.id < turn)
    changes = [
        Change(name, id, table.get(id), past.tables[name].get(id))
        for name, table in world.tables.items()
        for id in sorted({row.id for rows in (table, past.tables[name]) for row in rows})
    ]
    world.apply(ChangeSet(changes))


def load_map(world: World, packed: bytes) -> None:
    """Fill an empty world's shapes, and spare its first turn the packing of them."""
    world.shapes.load(unpack_shapes(packed))
    _packed_maps[world] = world.shapes.revision, packed


def _map_blob(world: World) -> Blob:
    """Named by its content, so turns on an unchanged map share one file."""
    revision, packed = _packed_maps.get(world, (None, b""))
    if revision != world.shapes.revision:
        packed = pack_shapes(list(world.shapes))
    blob = packed if isinstance(packed, Blob) else _compressed(packed, level=0)
    _packed_maps[world] = world.shapes.revision, blob
    return blob


def _compressed(content: bytes, level: int) -> Blob:
    """Compressing and hashing let go of the interpreter, so the turn plays on meanwhile."""
    return PendingBlob(lambda: zlib.compress(content, level))


def _read(record: Blob, turn: int) -> bytes:
    try:
        return zlib.decompress(record.read())
    except Withheld as fault:
        advice = "Try again once no other program is using its file, and you have the right to read it."
        raise type(fault)(f"The record of turn {turn} cannot be read just now. {advice}") from fault
    except Refusal as fault:
        # The file's own name is a digest, which tells the GM nothing.
        cause = "its file is missing from the campaign's folder, or damaged"
        advice = "Play can go on without it, or from a backup taken before that turn."
        raise type(fault)(f"The record of turn {turn} cannot be read: {cause}. {advice}") from fault


def _unpack(world: World, turn: int, moment: Moment, only: set[str] | None) -> World:
    past = World.begin(world.settings)
    packed = _read(moment.tables, turn)
    if moment.format < FORMAT:
        old = msgspec.json.decode(packed)
        migrate(old, world.settings.ruleset, moment.format)
        packed = msgspec.json.encode(old)
    for name, rows in msgspec.json.decode(packed, type=dict[str, msgspec.Raw]).items():
        if only is None or name in only:
            kind: Any = past.tables[name].kind
            past.tables[name].load(msgspec.json.decode(rows, type=list[kind]))
    if only is None or "shapes" in only:
        is_unchanged = moment.map == _map_blob(world)
        past.shapes.load(world.shapes if is_unchanged else unpack_shapes(_read(moment.map, turn)))
    return past
