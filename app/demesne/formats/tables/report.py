"""What an import did, and what it passed over."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from demesne.engine import ActiveEffect, Game
from demesne.engine.assumptions import ASSUMED
from demesne.engine.money import plain
from demesne.engine.records import value_of
from demesne.formats.tables.kinds import Kind, kinds_of
from demesne.formats.tables.layout import Layout
from demesne.formats.tables.rows import Row
from demesne.formats.tables.secrecy import secrecy_of
from demesne.formats.tables.sheets import column_letters
from demesne.formats.tables.visible import name_rows
from demesne.model import Border, Change, ChangeSet, Effect, Entity, Province, Regent
from demesne.model.names import counted, fold, listed

_NOUNS = {
    "provinces": "province",
    "regents": "regent",
    "holdings": "holding",
    "units": "unit",
    "characters": "lieutenant",
    "routes": "route",
    "borders": "border",
    "effects": "",
}
_MAX_DESCRIBED = 10_000
_MAX_TREASURIES = 50
_WIDEST_CELL = 40
HOW_ASSUMED = (
    "These were not in the tables. A class follows the archetype or the holdings, a treasury is the "
    "rules' default, and the rest fits the domain."
)


class Assumption(NamedTuple):
    regent: str
    values: dict[str, str]
    """As people read them, by their labels."""


@dataclass
class ImportReport:
    summary: str
    warnings: list[str] = field(default_factory=list)
    changes: ChangeSet = field(default_factory=ChangeSet)
    doubts: dict[str, list[int]] = field(default_factory=dict)
    """Each name that found no one province, with the provinces that it may mean."""
    assumed: list[Assumption] = field(default_factory=list)

    def assumed_table(self) -> list[tuple[str, ...]]:
        """The headers and a row for each regent, in which a value that the tables gave is blank."""
        fullest = sorted((one.values for one in self.assumed), key=len, reverse=True)
        labels = list(dict.fromkeys(label for values in fullest for label in values))
        rows = [(one.regent, *(one.values.get(label, "") for label in labels)) for one in self.assumed]
        return [("Regent", *labels), *sorted(rows, key=lambda row: fold(row[0]))]

    def assumed_lines(self) -> list[str]:
        if not self.assumed:
            return []
        table = [
            [cell if len(cell) <= _WIDEST_CELL else f"{cell[: _WIDEST_CELL - 3]}..." for cell in row]
            for row in self.assumed_table()
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return [f"Assumed for {counted(len(self.assumed), 'regent')}. {HOW_ASSUMED}", *lines]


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


def unread_parts(layout: Layout) -> Iterator[str]:
    """Name the table if it is not imported, or else whatever is passed over around its rows."""
    grid, kind = layout.grid, layout.kind
    if kind is None and layout.superseded_by:
        yield (
            f"{grid.title} is not imported: its name marks it as an old copy beside {layout.superseded_by}. "
            "If it is wanted, rename it."
        )
        return
    if kind is None and grid.lines:
        yield f"{grid.title} is {'hidden, and is ' * grid.hidden}not imported."
        return
    if kind and not kind.in_rules:
        yield f"{grid.title} is not imported: these rules have no {kind.title}."
        return
    yield from (f"{grid.source}: {text}" for text in grid.unread)
    if titles := name_rows((line.number for line in layout.titles), grid.line_noun):
        yield f"{grid.title}: Not imported, being above the headers: {titles}."
    ignored: dict[str, list[str]] = {}
    for at, (header, name) in enumerate(zip(layout.headers, layout.columns, strict=False)):
        if name == "note" and secrecy_of(header):
            yield f'{grid.title}: "{header}" is imported as a public note, which every player can read.'
        elif name == "remarks" and any(line.cell(at) for line in layout.body):
            yield (
                f'{grid.title}: "{header}" goes into the GM\'s notes, which no player sees. '
                'To publish it, head it "Public notes".'
            )
        elif name and at in grid.hidden_columns:
            yield f'{grid.title}: "{header}" is hidden, but is read all the same.'
        elif not name and _holds_more(layout, at):
            cause = "hidden" if at in grid.hidden_columns else "secret" if secrecy_of(header) else ""
            ignored.setdefault(cause, []).append(f'"{header}"' if header else f"column {column_letters(at)}")
    for cause, names in ignored.items():
        verb = "is" if len(names) == 1 else "are"
        yield f"{grid.title}: {listed(names)} {verb} {f'{cause}, and {verb} ' * bool(cause)}not imported."


def _holds_more(layout: Layout, at: int) -> bool:
    """Whether a column is neither blank nor a copy of the one before it, as merging makes."""
    header, before = layout.headers[at], layout.headers[at - 1] if at else None
    if header and header != before:
        return True
    return any(line.cell(at) not in ("", at and line.cell(at - 1)) for line in layout.body)


def seen_changes(changes: ChangeSet) -> list[Change]:
    """Without those that only note which of a regent's values are still assumptions."""

    def bare(thing: Entity | None) -> Entity | None:
        if not isinstance(thing, Regent):
            return thing
        return replace(thing, traits={name: v for name, v in thing.traits.items() if name != ASSUMED})

    return [change for change in changes.changes if bare(change.before) != bare(change.after)]


def summarise(game: Game, changes: ChangeSet) -> str:
    seen = _in_order(game, seen_changes(changes))
    counts = Counter((_verb(change), _noun(game, change)) for change in seen)
    sentences = []
    for verb in ("Added", "Changed", "Removed"):
        parts = [counted(count, noun, _plural(noun)) for (its, noun), count in counts.items() if its == verb]
        if parts:
            sentences.append(f"{verb} {listed(parts)}.")
    return " ".join(sentences) or "Nothing changed."


def changed_treasuries(game: Game, changes: ChangeSet) -> list[str]:
    """A table from an earlier turn would set them back, which a count of regents does not show."""
    lines = []
    for change in changes.changes:
        if isinstance(before := change.before, Regent) and isinstance(after := change.after, Regent):
            amounts = [
                f"{plain(old)} → {plain(new)} {resource.unit}"
                for resource in game.ruleset.resources
                if (old := value_of(game, before, resource.id)) != (new := value_of(game, after, resource.id))
            ]
            lines += [f"Treasury of {after.name}: {', '.join(amounts)}."] * bool(amounts)
    more = len(lines) - _MAX_TREASURIES
    return lines[:_MAX_TREASURIES] + [f"And {counted(more, 'more treasury', 'more treasuries')}."] * (
        more > 0
    )


def describe(game: Game, changes: ChangeSet) -> list[tuple[str, ...]]:
    """For each change that has been made: added or changed, the kind, and which one with its values."""
    kinds = {kind.entity.table: kind for kind in kinds_of(game)}
    shown = _in_order(game, seen_changes(changes))
    lines = [
        _described(game, kinds[change.table], change)
        if change.table in kinds
        else (_verb(change), _noun(game, change).capitalize(), _effect(game, change).describe(game))
        for change in shown[:_MAX_DESCRIBED]
    ]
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
    return _verb(change), _noun(game, change).capitalize(), details


def _in_order(game: Game, changes: list[Change]) -> list[Change]:
    """Effects are listed where columns stand for them. Elsewhere they only follow from other changes."""
    has_extras = any(game.ruleset.table_columns(game, Province))
    tables = [table for table in _NOUNS if has_extras or table != "effects"]
    return sorted(
        (one for one in changes if one.table in tables), key=lambda one: (tables.index(one.table), one.id)
    )


def _effect(game: Game, change: Change) -> ActiveEffect:
    row = change.after or change.before
    assert isinstance(row, Effect)
    return ActiveEffect.of(game, row)


def _noun(game: Game, change: Change) -> str:
    if change.table == "characters":
        return game.ruleset.servant.lower()
    return _NOUNS[change.table] or _effect(game, change).name.lower()


def _plural(noun: str) -> str:
    """An effect's name can be a phrase, such as "bonus or penalty"."""
    head, *rest = re.split("(?= or | being )", noun, maxsplit=1)
    plural = re.sub("(?<=[^aeiou])y$", "ie", head) + ("es" if head.endswith(("s", "x")) else "s")
    return plural + "".join(f" or {_plural(part[4:])}" if part.startswith(" or ") else part for part in rest)


def _verb(change: Change) -> str:
    if change.after is None and change.table == "effects":
        return "Removed"
    # A bare border is not stored, but to the GM it was there all along.
    return "Added" if change.before is None and change.table != "borders" else "Changed"
