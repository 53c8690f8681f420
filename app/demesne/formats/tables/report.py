"""What an import did, and what it passed over."""

from collections import Counter
from dataclasses import dataclass, field

from demesne.engine import Game
from demesne.engine.records import value_of
from demesne.formats.tables.kinds import Kind, kinds_of
from demesne.formats.tables.rows import Row
from demesne.model import Border, Change, ChangeSet, Entity
from demesne.model.names import counted, listed

_NOUNS = {
    "provinces": "province",
    "regents": "regent",
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "borders": "border",
}
_MAX_DESCRIBED = 10_000


@dataclass
class ImportReport:
    summary: str
    warnings: list[str] = field(default_factory=list)
    changes: ChangeSet = field(default_factory=ChangeSet)
    doubts: dict[str, list[int]] = field(default_factory=dict)
    """Each name that found no one province, with the provinces that it may mean."""


class Warnings:
    """Each is given once for a table, however many of its rows call for it."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, str], tuple[str, set[int]]] = {}

    def add(self, text: str, row: Row | None = None) -> None:
        key, first = (row.grid.title, row.place) if row else ("", "")
        self._lines.setdefault((key, text), (first, set()))[1].add(row.line if row else 0)

    def texts(self) -> list[str]:
        return [
            f"{place}{f' and {len(lines) - 1} more' if len(lines) > 1 else ''}: {text}" if place else text
            for (_, text), (place, lines) in self._lines.items()
        ]


def summarise(changes: ChangeSet) -> str:
    counts = Counter((_verb(change), change.table) for change in changes.changes)
    sentences = []
    for verb in ("Added", "Changed"):
        parts = [counted(counts[verb, table], noun) for table, noun in _NOUNS.items() if counts[verb, table]]
        if parts:
            sentences.append(f"{verb} {listed(parts)}.")
    return " ".join(sentences) or "Nothing changed."


def describe(game: Game, changes: ChangeSet) -> list[tuple[str, ...]]:
    """For each change that has been made: added or changed, the kind, and which one with its values."""
    kinds = {kind.entity.table: kind for kind in kinds_of(game)}
    shown = [change for change in changes.changes if change.table in kinds]
    shown.sort(key=lambda change: (list(_NOUNS).index(change.table), change.id))
    lines = [_described(game, kinds[change.table], change) for change in shown[:_MAX_DESCRIBED]]
    return lines + [(f"And {len(shown) - len(lines):,} more.",)] * (len(shown) > len(lines))


def _described(game: Game, kind: Kind, change: Change) -> tuple[str, ...]:
    before, after = change.before, change.after
    if isinstance(border := after or before, Border):
        bare = Border(low=border.low, high=border.high)
        before, after = before or bare, after or bare
    assert after

    def shown(entity: Entity, name: str) -> str:
        if name == "name":
            return str(value_of(game, entity, name))
        return kind.columns[name].param.show(game, value_of(game, entity, name)) or "none"

    which, values = [], []
    for name, column in kind.columns.items():
        if not column.stored:
            continue
        if column.required and name != "level":
            which.append(shown(after, name))
        if before and value_of(game, before, name) != value_of(game, after, name):
            values.append(f"{column.param.label}: {shown(before, name)} → {shown(after, name)}")
        elif not before and (name == "level" or (not column.required and value_of(game, after, name))):
            values.append(f"{column.param.label}: {shown(after, name)}")
    details = " · ".join(which) + (f" — {', '.join(values)}" if values else "")
    return _verb(change), _NOUNS[change.table].capitalize(), details


def _verb(change: Change) -> str:
    # A bare border is not stored, but to the GM it was there all along.
    return "Added" if change.before is None and change.table != "borders" else "Changed"
