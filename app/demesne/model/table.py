"""The entities of one kind, by id and by any field."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Generic, TypeVar

from demesne.model.entities import Entity

E = TypeVar("E", bound=Entity)

_revisions = count(1)


class Table(Generic[E]):
    """Read it freely; write through the World. Rows always come in order of id."""

    def __init__(self, kind: type[E]) -> None:
        self.kind = kind
        self.last_id = 0
        self.revision = 0
        """Equal revisions mean equal rows, so it serves as a cache key."""
        self._rows: dict[int, E] = {}
        self._in_order = True
        self._indexes: dict[str, defaultdict[Hashable, set[int]]] = {}
        self._found: dict[tuple[str, Hashable], list[E]] = {}

    def __getitem__(self, id: int) -> E:
        return self._rows[id]

    def __contains__(self, id: object) -> bool:
        return id in self._rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[E]:
        if not self._in_order:
            self._rows = {id: self._rows[id] for id in sorted(self._rows)}
            self._in_order = True
        return iter(list(self._rows.values()))

    def get(self, id: int | None) -> E | None:
        return None if id is None else self._rows.get(id)

    def by(self, field: str, value: Hashable) -> list[E]:
        """The rows whose `field` has this value."""
        if (found := self._found.get((field, value))) is None:
            if field not in self._indexes:
                index = self._indexes[field] = defaultdict(set)
                for row in self._rows.values():
                    index[getattr(row, field)].add(row.id)
            found = self._found[field, value] = [
                self._rows[id] for id in sorted(self._indexes[field].get(value, ()))
            ]
        return found.copy()

    def load(self, rows: Iterable[E]) -> None:
        """Fill an empty table at once."""
        self._rows = {row.id: row for row in rows}
        self._in_order = False
        self._indexes.clear()
        self._found.clear()
        self.last_id = max(self._rows, default=0)
        self.revision = next(_revisions)

    def write(self, id: int, row: E | None) -> None:
        old = self._rows.get(id)
        for field, index in self._indexes.items():
            if old is not None:
                index[value := getattr(old, field)].discard(id)
                self._found.pop((field, value), None)
            if row is not None:
                index[value := getattr(row, field)].add(id)
                self._found.pop((field, value), None)
        if row is None:
            self._rows.pop(id, None)
        else:
            self._in_order &= old is not None or id > self.last_id
            self._rows[id] = row
            self.last_id = max(self.last_id, id)
        self.revision = next(_revisions)
