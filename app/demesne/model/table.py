"""The entities of one kind, by id and by any field."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, KeysView
from itertools import count
from operator import attrgetter
from typing import Generic, TypeVar

from demesne.model.entities import Entity

E = TypeVar("E", bound=Entity)

_revisions = count(1)
_ID = attrgetter("id")


class Table(Generic[E]):
    """Read it freely; write through the World. Rows always come in order of id."""

    def __init__(self, kind: type[E]) -> None:
        self.kind = kind
        self.last_id = 0
        self.revision = 0
        """Equal revisions mean equal rows, so it serves as a cache key."""
        self._rows: dict[int, E] = {}
        self._in_order = True
        self._indexes: dict[str, defaultdict[Hashable, list[E]]] = {}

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

    @property
    def ids(self) -> KeysView[int]:
        return self._rows.keys()

    def get(self, id: int | None) -> E | None:
        return None if id is None else self._rows.get(id)

    def by(self, field: str, value: Hashable) -> list[E]:
        """The rows whose `field` has this value."""
        if (index := self._indexes.get(field)) is None:
            index = self._indexes[field] = defaultdict(list)
            for row in self:
                index[getattr(row, field)].append(row)
        return [*index.get(value, ())]

    def load(self, rows: Iterable[E]) -> None:
        """Fill an empty table at once. Of two rows with one id, the later counts."""
        ordered = sorted(rows, key=_ID)
        self._rows, self._in_order = dict(zip(map(_ID, ordered), ordered, strict=True)), True
        self._indexes.clear()
        self.last_id = ordered[-1].id if ordered else 0
        self.revision = next(_revisions)

    def clear(self) -> None:
        """Ids that have been given out stay used."""
        self._rows.clear()
        self._indexes.clear()
        self.revision = next(_revisions)

    def write(self, id: int, row: E | None) -> None:
        old = self._rows.get(id)
        for field, index in self._indexes.items():
            if old is not None:
                rows = index[getattr(old, field)]
                del rows[bisect_left(rows, id, key=_ID)]
            if row is not None:
                insort(index[getattr(row, field)], row, key=_ID)
        if row is None:
            self._rows.pop(id, None)
        else:
            self._rows[id] = row
            if id > self.last_id:
                self.last_id = id
            elif old is None:
                self._in_order = False
        self.revision = next(_revisions)
