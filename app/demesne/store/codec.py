"""Between a World and what is stored: TinyDB tables, and side files named by their content."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
from tinydb import TinyDB

from demesne.model import Blob, Entity, Shape, Table, World
from demesne.model.integrity import faults
from demesne.model.migrations import FORMAT
from demesne.model.snapshot import load_map, pack_shapes
from demesne.store.database import HEADER_TABLE, Tables
from demesne.store.errors import Damaged

_ROWS_AT_ONCE = 500
"""The encoder holds the interpreter throughout a call, and the window's thread waits."""


class Header(msgspec.Struct):
    format: int
    map: str
    last_ids: dict[str, int]


@dataclass(frozen=True)
class Snapshot:
    """The world at one moment. Entities are immutable, so another thread can save it at leisure."""

    rows: dict[str, list[Entity]]
    revisions: dict[str, int]
    last_ids: dict[str, int]

    @classmethod
    def of(cls, world: World) -> "Snapshot":
        tables = world.tables.items()
        return cls(
            {name: list(t) for name, t in tables}, {name: t.revision for name, t in tables}, world.last_ids()
        )


class Codec:
    """Remembers each table's encoding, so that a save encodes only the tables that changed."""

    def __init__(self) -> None:
        self._tables: dict[str, tuple[int, msgspec.Raw, list[Blob]]] = {}
        self._map: tuple[int, Blob] | None = None

    def encode(self, snapshot: Snapshot) -> tuple[Tables, Blob, list[Blob]]:
        """The tables, the map's side file, and the other side files."""
        if self._map is None or self._map[0] != snapshot.revisions["shapes"]:
            self._map = snapshot.revisions["shapes"], Blob.of(pack_shapes(snapshot.rows["shapes"]))
        tables = Tables({HEADER_TABLE: {"1": Header(FORMAT, self._map[1].digest, snapshot.last_ids)}})
        blobs = []
        for name, rows in snapshot.rows.items():
            if name != "shapes":
                if name not in self._tables or self._tables[name][0] != snapshot.revisions[name]:
                    self._tables[name] = snapshot.revisions[name], *_encode_rows(rows)
                tables[name] = self._tables[name][1]
                blobs += self._tables[name][2]
        return tables, self._map[1], blobs

    def decode(self, database: TinyDB, side_file: Callable[[str], Blob]) -> World:
        world, header = World(), read_header(database)
        if strange := database.tables() - {HEADER_TABLE, *world.tables}:
            raise Damaged(f'it has an unknown table, "{min(strange)}"')
        if absent := {*world.tables} - {"shapes"} - database.tables():
            raise Damaged(f'its "{min(absent)}" table is missing')
        for name, documents in (database.storage.read() or {}).items():
            if name != HEADER_TABLE:
                _load_rows(world.tables[name], msgspec.json.encode(documents), side_file)
        packed_map = side_file(header.map).read()
        load_map(world, packed_map)
        self._map = world.shapes.revision, Blob(header.map, lambda: packed_map)
        for name, table in world.tables.items():
            table.last_id = max(table.last_id, header.last_ids.get(name, 0))
        for name in ("settings", "clock"):
            if 1 not in world.tables[name]:
                raise Damaged(f'its "{name}" table is empty')
        for fault in faults(world, chain.from_iterable(world.tables.values())):
            raise Damaged(fault)
        return world


def read_header(database: TinyDB) -> Header:
    return msgspec.convert(dict(database.table(HEADER_TABLE).all()[0]), Header)


def validate(entities: Iterable[Entity]) -> None:
    """Raise unless the entities would load again as they are."""
    by_kind: dict[type[Entity], list[Entity]] = {}
    for entity in entities:
        by_kind.setdefault(type(entity), []).append(entity)
    kind: Any
    for kind, rows in by_kind.items():
        if kind is not Shape:
            encoded = msgspec.json.encode(rows, enc_hook=lambda blob: blob.digest)
            msgspec.json.decode(encoded, type=list[kind], dec_hook=_unread_blob)


def _encode_rows(rows: list[Entity]) -> tuple[msgspec.Raw, list[Blob]]:
    blobs = []

    def name_side_file(blob: Blob) -> str:
        blobs.append(blob)
        return blob.digest

    parts = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
    encoded = (msgspec.json.encode({row.id: row for row in part}, enc_hook=name_side_file) for part in parts)
    return msgspec.Raw(b"{%b}" % b",".join(text[1:-1] for text in encoded)), blobs


def _load_rows(table: Table[Any], documents: bytes, side_file: Callable[[str], Blob]) -> None:
    kind: Any = table.kind
    try:
        rows = msgspec.json.decode(documents, type=dict[str, kind], dec_hook=lambda _, name: side_file(name))
    except msgspec.ValidationError as error:
        raise Damaged(f'in its "{kind.table}" table{_first_bad_row(kind, documents)}: {error}') from error
    table.load(rows.values())
    if 0 in table or len(table) < len(rows):
        raise Damaged(f'ids are missing or repeated in its "{kind.table}" table')


def _first_bad_row(kind: type[Entity], documents: bytes) -> str:
    """The library's own message leaves the key out."""
    for key, row in msgspec.json.decode(documents, type=dict[str, msgspec.Raw]).items():
        try:
            msgspec.json.decode(row, type=kind, dec_hook=_unread_blob)
        except msgspec.ValidationError:
            return f", row {key}"
    return ""


def _unread_blob(_: type, digest: str) -> Blob:
    return Blob(digest, bytes)
