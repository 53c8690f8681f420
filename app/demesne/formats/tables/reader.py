"""The values in rows, with names turned into ids."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from demesne.engine import Choice, Game, Ref
from demesne.engine.records import create, fields_of, value_of
from demesne.formats.tables.cells import (
    ABSENT,
    Unusable,
    allowed,
    check_name,
    is_blank,
    read_cell,
    write_cell,
)
from demesne.formats.tables.kinds import Column
from demesne.formats.tables.report import Warnings
from demesne.formats.tables.roster import Roster
from demesne.formats.tables.rows import Row
from demesne.model import Entity, Refusal, Regent
from demesne.model.names import did_you_mean, fold, listed

Values = dict[str, Any]

NOBODY = {"none", "nobody", "no one", "unruled", "unclaimed", "uncontrolled", "unowned", "wild"}


class RowReader:
    def __init__(self, game: Game, meanings: Mapping[str, int]) -> None:
        self.game = game
        self.warnings = Warnings()
        self.provinces = Roster(game.world.provinces, meanings)
        self.regents = Roster(game.world.regents)
        self.added: set[int] = set()
        """The regents whom this import has added."""
        self.unplaced: dict[Row, str] = {}
        """Those left out for a province's name, with that name."""
        self.listed: set[int] = set()
        """The provinces that have a row of their own, and so are not what another name means."""
        self._known: dict[tuple[Column, str, Hashable], tuple[Any, str]] = {}

    def key(self, row: Row, *optional: str) -> Values | None:
        """The values that say which entity the row is about, or None if it has to be left out."""
        values, empty, problem = {}, [], ""
        # Regents are read last, so that a row which is left out adds none.
        for name, text in sorted(row.cells.items(), key=lambda cell: row.kind.columns[cell[0]].names_regent):
            column = row.kind.columns[name]
            if (column.required or name in optional) and not (problem and column.names_regent):
                value, note = self._read(row, column, text)
                if isinstance(value, Unusable):
                    problem = problem or str(value)
                    if column.param.refers_to("provinces"):
                        self.unplaced.setdefault(row, text)
                elif value is not ABSENT:
                    values[name] = value
                    if note:
                        self.warnings.add(note, row)
                elif column.names_regent:
                    problem = problem or "It names no regent."
                elif column.required:
                    empty.append(column.heading)
        if problem:
            self.warnings.add(f"{problem} Left out.", row)
            return None
        if empty:
            raise row.refusal(f'the "{empty[0]}" cell is empty.')
        return values

    def values(
        self, rows: Iterable[Row], entity: Entity | None, names: Iterable[str] | None = None
    ) -> Values:
        """What the optional cells say. A later row overrides an earlier one."""
        values = {}
        for row in rows:
            for name in row.cells if names is None else row.cells.keys() & names:
                column = row.kind.columns[name]
                if not column.required and (value := self._optional(row, column, entity)) is not ABSENT:
                    values[name] = value
        return values

    def is_name(self, text: str) -> bool:
        """Not a realm's, which often stands as a heading over its rows."""
        regents = self.regents
        return bool(regents.named(text) or text in regents.others.abbreviations or self.provinces.find(text))

    def learn_regents(self) -> None:
        self.regents.learn(self.game.world.regents)
        self._known = {key: known for key, known in self._known.items() if not key[0].names_regent}

    def note_initials(self, rows: list[Row]) -> None:
        names = (
            text for row in rows for name, text in row.cells.items() if row.kind.columns[name].names_regent
        )
        for group in self.regents.keep_apart(names):
            self.warnings.add(f"{listed(group)} differ only in case, and are taken for different regents.")

    def doubt_new_regent(self, name: str) -> str:
        """A warning, if it may be a slip for one who is there."""
        # All initials and codes are near one another.
        suggestion = self.regents.suggestion(name) if len(name) > 3 and not name[-1].isdigit() else ""
        return suggestion and f'"{name}" is added as a new regent.{suggestion}'

    def add_regent(self, name: str, values: Mapping[str, Any]) -> int:
        regent = create(self.game, Regent, {**values, "name": check_name(name)}, "Imported")
        self.regents.add(regent.id, name)
        self.added.add(regent.id)
        return regent.id

    def add_listed(self, name: str, rows: list[Row]) -> int:
        """With the values of their rows, but for those that name others."""
        fields = fields_of(self.game, Regent)
        values = self.values(
            rows, None, [n for n, field in fields.items() if not isinstance(field.param, Ref)]
        )
        try:
            return self.add_regent(name, values)
        except Refusal as error:
            raise rows[0].refusal(error) from error

    def _optional(self, row: Row, column: Column, entity: Entity | None) -> Any:
        text = row.cells[column.name]
        # Play can leave a value that no form would accept, and a workbook must carry it back.
        if entity and text and column.stored:
            current = value_of(self.game, entity, column.name)
            if text == write_cell(self.game, column, current).strip():
                return current
        value, note = self._read(row, column, text)
        if isinstance(value, Unusable):
            value, note = ABSENT, f"{value} The cell is ignored."
        if note:
            self.warnings.add(note, row)
        return value

    def _read(self, row: Row, column: Column, text: str) -> tuple[Any, str]:
        """A value, `ABSENT` or an `Unusable`, and any warning that goes with it."""
        key = column, text, row.notation
        if key not in self._known:
            try:
                self._known[key] = self._parse(row, column, text)
            except Unusable as problem:
                self._known[key] = problem, ""
            except Refusal as error:
                raise row.refusal(error) from error
        return self._known[key]

    def _parse(self, row: Row, column: Column, text: str) -> tuple[Any, str]:
        param = column.param
        if isinstance(param, Ref) and not param.many and param.table in ("provinces", "regents"):
            return self._named(column, param.table, text)
        value = read_cell(self.game, column, text, row.notation)
        if isinstance(param, Choice) and param.open and value is not ABSENT:
            spellings = param.spellings(self.game)
            parts = (
                re.split("[/,+&]| and ", text.partition("(")[0]) if column.name == "character_class" else []
            )
            is_blend = parts and all(param.parse(self.game, part) in spellings for part in parts)
            if spellings and value not in spellings and not is_blend:
                near = did_you_mean(text, [words[0] for words in spellings.values()])
                near = near or f" The rules have {allowed(self.game, param, 'and')}."
                return value, f'{param.label}: "{text}" is not in these rules, and is kept as written.{near}'
        return value, ""

    def _named(self, column: Column, table: str, text: str) -> tuple[Any, str]:
        roster = self.provinces if table == "provinces" else self.regents
        found = roster.find(text)
        if len(found) == 1:
            return found[0], ""
        if found:
            roster.misses[text] = found
            noun = "name" if roster.named(text) else "realm or abbreviation"
            raise Unusable(f'"{text}" is the {noun} of {len(found)} {table}. Write {roster.options(found)}.')
        if is_blank(text):
            return ABSENT, ""
        if fold(text) in NOBODY and not column.required:
            return None, ""
        if roster is self.provinces:
            raise Unusable(f'"{text}" is not on the map.{roster.suggestion(text)}')
        doubt = self.doubt_new_regent(text)
        return self.add_regent(text, {}), doubt
