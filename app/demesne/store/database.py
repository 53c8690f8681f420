"""`campaign.json` as a TinyDB database, with its format version."""

from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from demesne.model import Refusal
from demesne.model.migrations import FORMAT, migrate
from demesne.store.errors import Damaged

HEADER_TABLE = "demesne"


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


def turn_of(content: bytes) -> int | None:
    """None if it cannot be read."""
    try:
        return int(open_database(content).table("clock").all()[0].get("turn", 1))
    except (msgspec.MsgspecError, ValueError, TypeError, LookupError, RecursionError):
        return None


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
    if found < FORMAT:
        _migrate(database, found)
        headers.update({"format": FORMAT})
    return found < FORMAT


def _migrate(database: TinyDB, format: int) -> None:
    """It works on the buffer, never on the file."""
    tables = database.storage.read() or {}
    rows = {name: list(tables[name].values()) for name in list(tables) if name != HEADER_TABLE}
    try:
        migrate(rows, rows["settings"][0]["ruleset"], format)
        tables.update({name: {str(row["id"]): row for row in table} for name, table in rows.items()})
    except (LookupError, TypeError, AttributeError, StopIteration) as error:
        raise Damaged(f"it cannot be upgraded from format {format} ({error!r})") from error
