"""The entities of one kind, by id and by any field."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView
from copy import copy
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar

from demesne.model.entities import Entity
from demesne.model.names import fold

E = TypeVar("E", bound=Entity)

SECRET_IDS = 10_000_000
"""Secret things are numbered from here, each regent's apart, so that no gap in a series betrays them."""
_SECRETS_OF_ONE_REGENT = 1000

_MOST_UNDONE = 1000
_revisions = count(1)
_ID = attrgetter("id")


class Table(Generic[E]):
    """Read it freely; write through the World. Rows always come in order of id."""

    def __init__(self, kind: type[E]) -> None:
        self.kind = kind
        self.last_id = 0
        self.revision = 0
        """Equal revisions mean equal rows, so it serves as a cache key."""
        self.was_read = False
        """How a memo learns what it depends on."""
        self._undone: dict[int, tuple[int, E | None, int]] = {}
        """By revision: the write that was taken back from there, and the revision that it had made."""
        self._rows: dict[int, E] = {}
        self._in_order, self._shares_rows = True, False
        self._indexes: dict[str, defaultdict[Hashable, list[E]]] = {}
        self._base: Table[E] | None = None
        self._written: set[int] | None = None
        """In a fork, the ids that may differ from the base's."""

    def __getitem__(self, id: int) -> E:
        self.was_read = True
        return self._rows[id]

    def __contains__(self, id: object) -> bool:
        self.was_read = True
        return id in self._rows

    def __len__(self) -> int:
        self.was_read = True
        return len(self._rows)

    def __iter__(self) -> Iterator[E]:
        self.was_read = True
        if not self._in_order:
            self._rows = {id: self._rows[id] for id in sorted(self._rows)}
            self._in_order = True
        return iter(list(self._rows.values()))

    @property
    def ids(self) -> KeysView[int]:
        self.was_read = True
        return self._rows.keys()

    def get(self, id: int | None) -> E | None:
        self.was_read = True
        return None if id is None else self._rows.get(id)

    def by(self, field: str, value: Hashable) -> list[E]:
        """The rows whose `field` has this value. It may be as "traits.garrison" or "folded.name" are."""
        self.was_read = True
        table = self._base if self._base is not None and not self._written else self
        return [*(table._indexes.get(field) or table._index(field)).get(value, ())]

    def next_id(self, row: E) -> int:
        owner = getattr(row, "regent", None) if getattr(row, "secret", False) else None
        if owner is None:
            return self.last_id + 1
        return next(
            id for id in count(SECRET_IDS + int(owner) * _SECRETS_OF_ONE_REGENT + 1) if id not in self
        )

    def load(self, rows: Iterable[E]) -> None:
        """Fill an empty table at once. Of two rows with one id, the later counts."""
        ordered = sorted(rows, key=_ID)
        self._rows, self._in_order = dict(zip(map(_ID, ordered), ordered, strict=True)), True
        self._indexes, self._base = {}, None
        public = bisect_left(ordered, SECRET_IDS, key=_ID)
        self.last_id = ordered[public - 1].id if public else 0
        self.revision = next(_revisions)

    def clear(self) -> None:
        """Ids that have been given out stay used."""
        self._rows, self._indexes, self._base = {}, {}, None
        self.revision = next(_revisions)

    def write(self, id: int, row: E | None) -> None:
        self._store(id, row)
        undone = self._undone.pop(self.revision, None)
        self.revision = undone[2] if undone and undone[:2] == (id, row) else next(_revisions)

    def unwrite(self, id: int, row: E | None, revision: int, last_id: int) -> None:
        """Take a write back. Made again, it gets the same revision, so one preview's memos serve the next."""
        undone = id, self._rows.get(id), self.revision
        self._store(id, row)
        if len(self._undone) > _MOST_UNDONE:
            self._undone.clear()
        self._undone[revision], self.revision, self.last_id = undone, revision, last_id

    def fork(self) -> Self:
        """A copy that shares this table's rows until one of the two is written to.

        It borrows the indexes too, which are good only for as long as this one does not change.
        """
        self._shares_rows = True
        twin = copy(self)
        twin._indexes, twin._base, twin._written, twin._undone = {}, self, set(), {}
        return twin

    def detach(self) -> None:
        """Let a fork outlive its base, keeping the indexes that were made there."""
        for field in self._base._indexes if self._base is not None else ():
            self._index(field)
        self._base = None

    def changed_since(self, earlier: "Table[E]") -> list[int]:
        before = earlier._rows.get
        return [*(id for id, row in self._rows.items() if before(id) is not row), *(earlier.ids - self.ids)]

    def _store(self, id: int, row: E | None) -> None:
        if self._shares_rows:
            self._rows, self._shares_rows = dict(self._rows), False
        old = self._rows.get(id)
        for field, index in self._indexes.items():
            self._move(index, _reader(field), old, row)
        if self._written is not None:
            self._written.add(id)
        if row is None:
            self._rows.pop(id, None)
        else:
            if old is None and id < next(reversed(self._rows), 0):
                self._in_order = False
            self._rows[id] = row
            if self.last_id < id < SECRET_IDS:
                self.last_id = id

    def _index(self, field: str) -> defaultdict[Hashable, list[E]]:
        if field not in self._indexes:
            read, base = _reader(field), self._base
            if base is None:
                index = defaultdict[Hashable, list[E]](list)
                for row in self:
                    index[read(row)].append(row)
            else:
                index = base._index(field).copy()
                for id in self._written or ():
                    self._move(index, read, base.get(id), self.get(id))
            self._indexes[field] = index
        return self._indexes[field]

    def _move(
        self, index: defaultdict[Hashable, list[E]], read: Callable[[E], Any], old: E | None, new: E | None
    ) -> None:
        if self._written is not None:
            # A fork's lists may still be its base's.
            index.update({read(row): [*index[read(row)]] for row in (old, new) if row is not None})
        if old is not None:
            rows = index[read(old)]
            del rows[bisect_left(rows, old.id, key=_ID)]
        if new is not None:
            insort(index[read(new)], new, key=_ID)


@cache
def _reader(field: str) -> Callable[[Any], Any]:
    name, _, key = field.partition(".")
    if name == "unbracketed":
        return lambda row: fold(getattr(row, key).partition(" (")[0])
    if name == "folded":
        return lambda row: fold(getattr(row, key))
    return (lambda row: getattr(row, name).get(key)) if key else attrgetter(name)
