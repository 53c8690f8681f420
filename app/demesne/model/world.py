"""The whole state of a campaign, and the record of any change to it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from demesne.model.entities import (
    Border,
    Character,
    Course,
    Effect,
    Entity,
    Holding,
    Place,
    Province,
    Regent,
    Route,
    Shape,
    Unit,
)
from demesne.model.memos import Memos
from demesne.model.play import Annal, Clock, Event, LedgerLine, Order, Settings
from demesne.model.table import E, Table

T = TypeVar("T")


class Change(NamedTuple):
    table: str
    id: int
    before: Entity | None
    after: Entity | None


@dataclass
class ChangeSet:
    """Entities before and after one step. Undoing it swaps the two sides."""

    changes: list[Change] = field(default_factory=list)
    last_ids_before: dict[str, int] = field(default_factory=dict)
    last_ids_after: dict[str, int] = field(default_factory=dict)

    def inverted(self) -> "ChangeSet":
        swapped = [Change(table, id, after, before) for table, id, before, after in self.changes]
        return ChangeSet(swapped, self.last_ids_after, self.last_ids_before)

    def tables(self) -> set[str]:
        return {change.table for change in self.changes}


class _Write(Struct, gc=False):
    table: Table[Any]
    id: int
    before: Entity | None
    revision: int
    last_id: int


class World:
    def __init__(self, shared: Iterable[Table[Any]] = ()) -> None:
        """It starts with forks of the `shared` tables, and the others empty."""
        given = {table.kind: table for table in shared}

        def table(kind: type[E]) -> Table[E]:
            return given[kind].fork() if kind in given else Table(kind)

        self.provinces = table(Province)
        self.shapes = table(Shape)
        self.borders = table(Border)
        self.rivers = table(Course)
        self.places = table(Place)
        self.regents = table(Regent)
        self.holdings = table(Holding)
        self.units = table(Unit)
        self.characters = table(Character)
        self.routes = table(Route)
        self.effects = table(Effect)
        self.orders = table(Order)
        self.ledger = table(LedgerLine)
        self.log = table(Event)
        self.annals = table(Annal)
        self._settings = table(Settings)
        self._clock = table(Clock)
        self.tables: dict[str, Table[Any]] = {rows.kind.table: rows for rows in vars(self).values()}
        self._referring: defaultdict[str, list[tuple[Table[Any], str]]] = defaultdict(list)
        for rows in self.tables.values():
            for name, target in rows.kind.references.items():
                self._referring[target].append((rows, name))
        self.after_removal: Callable[[Entity], None] = lambda entity: None
        """For references that only a ruleset can see."""
        self._journal: list[_Write] = []
        self._depth = 0
        self._border_index: tuple[int, dict[tuple[int, int], Border]] = (0, {})
        self.memos = Memos()

    @classmethod
    def begin(cls, settings: Settings, shared: Iterable[Table[Any]] = ()) -> "World":
        """An empty world at the start of turn 1."""
        world = cls(shared)
        world.put(replace(settings, id=1))
        world.put(Clock(id=1))
        return world

    @property
    def settings(self) -> Settings:
        return self._settings[1]

    @property
    def clock(self) -> Clock:
        return self._clock[1]

    def put(self, entity: E) -> E:
        """Store the entity, giving it the next id if it has none."""
        table = self.tables[entity.table]
        if not entity.id:
            entity = replace(entity, id=table.next_id(entity))
        self._write(table, entity.id, entity)
        return entity

    def update(self, entity: E, **values: object) -> E:
        """Change some fields. The others keep their stored values, even if `entity` is an older copy."""
        table: Table[E] = self.tables[entity.table]
        self._write(table, entity.id, changed := replace(table[entity.id], **values))
        return changed

    def remove(self, entity: Entity) -> None:
        """Remove the entity and what cannot exist without it; optional references to it are cleared."""
        self._write(self.tables[entity.table], entity.id, None)
        for row, name in self.referrers(entity):
            if row.id not in self.tables[row.table]:
                continue
            if row.outlives(name):
                self.update(row, **{name: None})
            else:
                self.remove(row)
        self.after_removal(entity)

    def clear(self, table: Table[Any]) -> None:
        """Remove all the rows of a table that nothing refers to."""
        if self._depth:
            self._journal += [_Write(table, row.id, row, table.revision, table.last_id) for row in table]
        table.clear()

    def referrers(self, entity: Entity) -> list[tuple[Entity, str]]:
        """Each entity that refers to this one, with the field that does."""
        return [
            (row, name) for table, name in self._referring[entity.table] for row in table.by(name, entity.id)
        ]

    def border(self, one: int, other: int) -> Border:
        low, high = (one, other) if one < other else (other, one)
        self.borders.was_read = True
        if self._border_index[0] != self.borders.revision:
            self._border_index = self.borders.revision, {(b.low, b.high): b for b in self.borders}
        return self._border_index[1].get((low, high)) or Border(low=low, high=high)

    def set_border(self, one: int, other: int, **values: object) -> None:
        low, high = sorted((one, other))
        bare = Border(low=low, high=high)
        border = replace(next((b for b in self.borders.by("low", low) if b.high == high), bare), **values)
        if not border.river:
            border = replace(border, course=None)
        if not border.road:
            border = replace(border, road_name="", way=())
        if replace(border, id=0) != bare:
            self.put(border)
        elif border.id:
            self.remove(border)

    def borders_of(self, province: int) -> list[Border]:
        """Those that have something on them."""
        return [*self.borders.by("low", province), *self.borders.by("high", province)]

    def neighbours(self, province: int) -> list[int]:
        """The provinces across an edge or a link, less those behind an impassable border."""
        shape = self.shapes.get(province)
        found = set(shape.touching if shape else ())
        for border in self.borders_of(province):
            other = border.low + border.high - province
            if border.blocked:
                found.discard(other)
            elif border.link:
                found.add(other)
        return sorted(found)

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, remembered until a table that it reads changes. All else belongs in the key."""
        return self.memos.recall(key, self.tables, compute)

    @contextmanager
    def recording(self) -> Iterator[ChangeSet]:
        """Fill the yielded ChangeSet with the block's changes. An exception takes them all back."""
        recorded = ChangeSet(last_ids_before=self.last_ids())
        with self.atomic() as start:
            yield recorded
            recorded.changes, recorded.last_ids_after = self.changes_since(start), self.last_ids()

    def changes_since(self, start: int) -> list[Change]:
        """Since the point that an open `atomic` block gave."""
        first: defaultdict[Table[Any], dict[int, Entity | None]] = defaultdict(dict)
        for write in self._journal[start:]:
            first[write.table].setdefault(write.id, write.before)
        return [
            Change(table.kind.table, id, before, after)
            for table, rows in first.items()
            for id, before in rows.items()
            if (after := table.get(id)) != before
        ]

    @contextmanager
    def atomic(self) -> Iterator[int]:
        """Take the block's changes back if it raises."""
        start = len(self._journal)
        self._depth += 1
        try:
            yield start
        except BaseException:
            self._roll_back(start)
            raise
        finally:
            self._depth -= 1
            if not self._depth:
                self._journal.clear()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Take the block's changes back whatever happens."""
        with self.atomic() as start:
            yield
            self._roll_back(start)

    def apply(self, changes: ChangeSet) -> None:
        for table, id, _, after in changes.changes:
            self._write(self.tables[table], id, after)
        for name, last_id in changes.last_ids_after.items():
            self.tables[name].last_id = last_id

    def last_ids(self) -> dict[str, int]:
        return {name: table.last_id for name, table in self.tables.items()}

    def _write(self, table: Table[Any], id: int, entity: Entity | None) -> None:
        before = table.get(id)
        if before is entity or (before is not None and before == entity):
            return
        if self._depth:
            self._journal.append(_Write(table, id, before, table.revision, table.last_id))
        table.write(id, entity)

    def _roll_back(self, start: int) -> None:
        while len(self._journal) > start:
            undone = self._journal.pop()
            undone.table.unwrite(undone.id, undone.before, undone.revision, undone.last_id)
