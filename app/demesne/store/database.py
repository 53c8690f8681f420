"""`campaign.json` as a TinyDB database, with its format version and migrations."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from demesne.model import Refusal
from demesne.store.atomic import write_atomically
from demesne.store.errors import Damaged

FORMAT = 1
HEADER_TABLE = "demesne"

MIGRATIONS: dict[int, Callable[[TinyDB], None]] = {}
"""For each older format, what turns it into the next. They work on the buffer, never on the file."""


class Tables(dict[str, Any]):
    """A table stays as JSON until TinyDB asks for it, since entities decode far quicker from that."""

    def __getitem__(self, name: str) -> Any:
        if isinstance(table := super().__getitem__(name), msgspec.Raw):
            table = self[name] = msgspec.json.decode(table, type=dict[str, dict[str, Any]])
        return table


class AtomicStorage(Storage):
    """Buffers TinyDB's writes until `commit`. Its own storage rewrites the file in place, on every write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tables: Tables | None = None

    def read(self) -> Tables:
        if self._tables is None:
            text = self._path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            self._tables = Tables(msgspec.json.decode(text, type=dict[str, msgspec.Raw]))
        return self._tables

    def write(self, data: dict[str, Any]) -> None:
        self._tables = Tables(data)

    def commit(self) -> None:
        write_atomically(self._path, msgspec.json.encode(self._tables))


def open_database(path: Path) -> TinyDB:
    return TinyDB(path, storage=AtomicStorage)


def upgrade(database: TinyDB) -> bool:
    """Bring the buffer to today's format, and say whether that took any migration."""
    headers = database.table(HEADER_TABLE)
    found = headers.all()[0].get("format") if len(headers) else None
    if not isinstance(found, int) or found < 1:
        raise Damaged("it has no format version")
    if found > FORMAT:
        raise Refusal(
            f"This campaign was saved by a newer Demesne (format {found}; this one reads up to {FORMAT}). "
            "Upgrade Demesne to open it."
        )
    for format in range(found, FORMAT):
        MIGRATIONS[format](database)
        headers.update({"format": format + 1})
    return found < FORMAT
