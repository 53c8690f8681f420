"""Results that are remembered for as long as the tables that they were read from stay as they are."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from demesne.model.table import Table

T = TypeVar("T")

_MOST_KEYS = 128
_MOST_VERSIONS = 3
"""Of one key: a preview goes to and fro between the world as it is and as it would be."""


class _Memo(NamedTuple):
    revisions: list[tuple[str, int]]
    value: object


class Memos:
    """Equal revisions mean equal rows in any world, so forks of one world can share these."""

    def __init__(self) -> None:
        self._known: dict[Hashable, list[_Memo]] = {}

    def recall(self, key: Hashable, tables: Mapping[str, Table[Any]], compute: Callable[[], T]) -> T:
        versions = self._known[key] = self._known.pop(key, [])
        for revisions, value in versions:
            if all(tables[name].revision == revision for name, revision in revisions):
                for name, _ in revisions:  # A result that is built on this one rests on them too.
                    tables[name].was_read = True
                return cast(T, value)
        if len(self._known) > _MOST_KEYS:
            del self._known[next(iter(self._known))]
        read_before = [table for table in tables.values() if table.was_read]
        for table in read_before:
            table.was_read = False
        try:
            found = compute()
            revisions = [(name, table.revision) for name, table in tables.items() if table.was_read]
        finally:
            for table in read_before:
                table.was_read = True
        versions[:] = [_Memo(revisions, found), *versions[: _MOST_VERSIONS - 1]]
        return found
