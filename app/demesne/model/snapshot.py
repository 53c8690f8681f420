"""A past state of the world, packed for the annals."""

import zlib
from typing import Any

import msgspec

from demesne.model.blob import Blob
from demesne.model.play import Annal
from demesne.model.world import World

_LEFT_OUT = {"shapes", "annals", "settings"}


def make_annal(world: World) -> Annal:
    tables = {name: list(table) for name, table in world.tables.items() if name not in _LEFT_OUT}
    return Annal(id=world.clock.turn, content=Blob.of(zlib.compress(msgspec.json.encode(tables), level=1)))


def past_world(world: World, turn: int, only: set[str] | None = None) -> World:
    """The world as that turn ended, on today's map. `only` names the tables worth unpacking."""
    packed = zlib.decompress(world.annals[turn].content.read())
    past = World.begin(world.settings)
    for name, rows in msgspec.json.decode(packed, type=dict[str, msgspec.Raw]).items():
        if only is None or name in only:
            kind: Any = past.tables[name].kind
            past.tables[name].load(msgspec.json.decode(rows, type=list[kind]))
    past.shapes.load(shape for shape in world.shapes if shape.id in past.provinces)
    return past
