"""`campaign.json` as a TinyDB database, with its format version and migrations."""

from collections.abc import Callable
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from demesne.model import Refusal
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


class BufferStorage(Storage):
    """Keeps TinyDB's writes in memory. Its own storage rewrites the file in place, on every write."""

    def __init__(self, content: bytes) -> None:
        text = content.removeprefix(b"\xef\xbb\xbf")
        self._tables = Tables(msgspec.json.decode(text, type=dict[str, msgspec.Raw]))

    def read(self) -> Tables:
        return self._tables

    def write(self, data: dict[str, Any]) -> None:
        self._tables = Tables(data)


def open_database(content: bytes) -> TinyDB:
    return TinyDB(content, storage=BufferStorage)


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
