"""A table's lines as rows of named cells, with the shorthand of one row a province written out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from demesne.engine import Amount, Game, Number
from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.grids import Grid, Line
from demesne.formats.tables.headers import holds_notes
from demesne.formats.tables.kinds import HOLDINGS_OF, Kind
from demesne.formats.tables.layout import Layout
from demesne.formats.tables.numbers import Notation
from demesne.formats.tables.roster import Roster
from demesne.formats.tables.secrecy import (
    Secrecy,
    label_secrecy,
    marks_secret,
    mentions_secret,
    only_says_secret,
    read_secret,
    says_public,
    secrecy_of,
    without_secrecy,
)
from demesne.formats.tables.sheets import ERROR, Look, cell_name, nearest_whole
from demesne.model import Character, Province, Refusal, Regent, Route
from demesne.model.names import fold

_TOTAL = re.compile(r"(?:grand |sub ?)?totals?|sum|summe|gesamt")
_SHIPS = re.compile(r"\b(?:ships?|fleets?|navy|navies)\b")
_TROOPS = re.compile(r"\b(?:troops?|army|armies|units)\b")
_UNSEEN = (Look.STRUCK, Look.INVISIBLE)
_RATING = r"(\d+)(?:\s*/\s*(\d+|[-–—?]))?"
_RATED_NAME = re.compile(rf"(.*\S)\s*\(\s*{_RATING}\s*\)|(.*\S)\s+(\d+)/(\d+)", re.DOTALL)
_BRACKETED_HOLDING = re.compile(r"(\S.{0,200}?)\s*\(\s*(\d+)\s*\)[\s,;/&]*")
_BARE_HOLDING = re.compile(r"([^\s,;][^,;\n]{0,200}?)[\s:]+(\d+)(?:\s*[,;/\n]\s*|$)")


@dataclass(slots=True, eq=False)
class Row:
    grid: Grid
    line: int
    kind: Kind
    cells: dict[str, str]
    notation: Notation
    secrecy: Secrecy = Secrecy.OPEN
    lists: list[tuple[str, str, bool]] = field(default_factory=list)
    """Holdings in shorthand: their type, the text, and whether their column says secret."""
    lists_ships: bool = False
    """Whether its table says that it is of ships alone."""

    @property
    def place(self) -> str:
        return self.grid.place(self.line)

    def refusal(self, cause: object) -> Refusal:
        return Refusal(f"{self.place}: {cause}")


class Body:
    """The lines under a table's headers."""

    def __init__(
        self, game: Game, layout: Layout, is_name: Callable[[str], object], warn: Callable[[str, Row], None]
    ) -> None:
        assert layout.kind
        self._game, self._layout, self._is_name, self._warn = game, layout, is_name, warn
        self._grid, self._kind = layout.grid, layout.kind
        self._used = [(at, layout.kind.columns[name]) for at, name in enumerate(layout.columns) if name]
        self._telling = [at for at, column in self._used if not column.is_incidental]
        self._unused = [at for at, name in enumerate(layout.columns) if not name]
        self._remarks = [at for at, column in self._used if column.name == "remarks"]
        self._unused_notes = [at for at in self._unused if _is_for_notes(layout.headers[at])]
        self._required = [at for at, column in self._used if column.required]
        self._secret_lists = {at for at, _ in self._used if secrecy_of(layout.headers[at])}
        amounts = [at for at, column in self._used if isinstance(column.param, Amount)]
        self._notation = Notation.of(
            {line.cell(at) for line in layout.body for at in amounts}, self._grid.separator
        )
        self._secrecy = layout.secrecy
        if layout.secrecy is Secrecy.GAME_MASTERS and {"secret", "public", "secret_note"} & {*layout.columns}:
            self._secrecy = Secrecy.OPEN
        types = [layout.headers[at] for at, column in self._used if column.name == "type"]
        label = fold(" ".join([*types, self._grid.sheet or self._grid.file]))
        self._of_ships = bool(_SHIPS.search(label)) and not _TROOPS.search(label)
        comments = self._grid.comments.items()
        self._marked = {number for (number, _), text in comments if secrecy_of(text) is Secrecy.SECRET}

    def rows(self) -> Iterator[Row]:
        last, headers = self._grid.lines[self._layout.header]
        secrecy, is_adrift = self._secrecy, False
        for line in self._layout.body:
            row = Row(self._grid, line.number, self._kind, {}, self._notation, secrecy, [], self._of_ships)
            # The lines that continue a struck or hidden province must not join the one above it.
            is_adrift |= any(map(self._lacks_key, range(last + 1, line.number)))
            follows_gap, last = line.number > last + 1, line.number
            if line.cells == headers:
                continue
            if self._is_heading(line, follows_gap):
                secrecy = self._under_heading(line.lone_text, secrecy)
                self._warn("A heading or remark is not imported.", row)
            elif _TOTAL.fullmatch(fold(first := next(filter(None, line.cells)))) and not self._is_name(first):
                self._warn("This row of totals is left out.", row)
            elif self._lacks_key(line.number):
                is_adrift = True
                self._warn("A cell that the row needs is struck through or hidden. Left out.", row)
            elif is_adrift and self._kind.entity is Province and not any(map(line.cell, self._required)):
                self._warn("It continues a row that is struck through or hidden. Left out.", row)
            elif self._fill(row, line):
                is_adrift = False
                yield row

    def _under_heading(self, text: str, before: Secrecy) -> Secrecy:
        if label_secrecy(self._game, text):
            return Secrecy.SECRET
        return self._secrecy if says_public(text) else before

    def _lacks_key(self, number: int) -> bool:
        return any(self._grid.looks.get((number, at)) in _UNSEEN for at in self._required)

    def _is_heading(self, line: Line, follows_gap: bool) -> bool:
        text = line.lone_text
        if not text or self._is_name(text):
            return False
        if line.number in self._grid.banners or (line.cell(0).startswith("#") and not ERROR.fullmatch(text)):
            return True
        at = line.cells.index(text)
        if len(self._telling) < 2 or at > self._telling[0]:
            return False
        # Any words at all could be the name of a new regent.
        if self._kind.entity is Regent:
            return text.endswith(":") or (follows_gap and " " in text) or only_says_secret(text)
        return bool(label_secrecy(self._game, text)) or says_public(text)

    def _fill(self, row: Row, line: Line) -> bool:
        """Whether the line has anything to import."""
        if any(line.cells[(width := len(self._layout.headers)) :]):
            raise row.refusal(
                f"it has {len(line.cells)} cells under {width} headers. "
                f'Put quotation marks around a cell that holds "{self._grid.separator}".'
            )
        for at, column in self._used:
            text, look = line.cell(at), self._grid.looks.get((line.number, at))
            if look or (self._grid.separator and ERROR.fullmatch(text)):
                _refuse_broken(row, at, column.param.label, text, look or Look.ERROR)
            if look is Look.ROUNDED and isinstance(column.param, Number):
                text = nearest_whole(text)
            if column.name.startswith(HOLDINGS_OF):
                row.lists.append((column.name.removeprefix(HOLDINGS_OF), text, at in self._secret_lists))
            elif look not in _UNSEEN:
                row.cells[column.name] = text
        said = (text for name, text in row.cells.items() if (self._kind.entity, name) != (Province, "realm"))
        if not any(said) and not any(text for _, text, _ in row.lists):
            return False
        self._settle_secrecy(row, line)
        is_route = self._kind.entity is Route and "kind" in self._kind.columns
        if is_route and not row.cells.get("kind") and (kind := self._magic_kind()):
            row.cells["kind"] = kind
        return True

    def _magic_kind(self) -> str:
        """The kind of route that the table is named for, if it is one of magic."""
        titles = [line.lone_text for line in self._layout.titles] if self._grid.part else []
        name = fold(" ".join(titles) or self._grid.sheet or self._grid.file)
        return next((kind for kind in self._game.ruleset.magic_routes if re.search(rf"\b{kind}", name)), "")

    def _settle_secrecy(self, row: Row, line: Line) -> None:
        """The row's own word comes before its table's."""
        said = []
        try:
            if "secret" in row.cells:
                said.append(read_secret(self._game, row.cells.pop("secret")))
            if "public" in row.cells:
                answer = read_secret(self._game, row.cells.pop("public"), yes_means=False)
                said.append(answer is not False)
        except Refusal as error:
            raise row.refusal(error) from error
        if True in said or any(only_says_secret(line.cell(at)) for at in (*self._unused, *self._remarks)):
            row.secrecy = Secrecy.SECRET
        elif False in said:
            row.secrecy = Secrecy.OPEN
        elif self._has_secret_note(line):
            row.secrecy = Secrecy.SECRET
        elif self._kind.entity is Province and row.lists and self._notes_mark_secret(line):
            row.secrecy = max(row.secrecy, Secrecy.GAME_MASTERS)
        elif line.number in self._marked:
            # A comment may be about anything, so it hides only what can be secret.
            row.secrecy = max(row.secrecy, Secrecy.GAME_MASTERS)
        if said and self._kind.columns["secret"].stored:
            row.cells["secret"] = "no"

    def _has_secret_note(self, line: Line) -> bool:
        """The note is not imported, so the row must not arrive as if it had none."""
        if self._kind.entity is Province:
            return False
        if any(marks_secret(line.cell(at)) for at in self._unused):
            return True
        # A person's secret is a story about them, and does not make them unknown.
        notes = () if self._kind.entity in (Regent, Character) else map(line.cell, self._unused_notes)
        return any(mentions_secret(note, self._secret_names) for note in notes if note)

    def _notes_mark_secret(self, line: Line) -> bool:
        return any(marks_secret(line.cell(at)) for at in (*self._unused, *self._remarks))

    @cached_property
    def _secret_names(self) -> list[str]:
        """Such as that of a province called Hidden Vale."""
        world = self._game.world
        names = (*(p.name for p in world.provinces), *(r.name for r in world.regents))
        return [name for name in names if mentions_secret(name) and without_secrecy(name)]


def _is_for_notes(header: str) -> bool:
    return fold(header) in ("", "status") or holds_notes(header) or bool(secrecy_of(header))


def _refuse_broken(row: Row, at: int, label: str, text: str, look: Look) -> None:
    cell = f"cell {cell_name((row.line, at))}" if row.grid.sheet else "the cell"
    if look is Look.ERROR:
        raise row.refusal(f'{label}: {cell} shows the error "{text}".')
    if look is Look.UNCALCULATED:
        raise row.refusal(
            f"{label}: {cell} has a formula with no saved value. "
            "Open the file in a spreadsheet, recalculate it and save it."
        )


def expand(rows: list[Row], provinces: Roster, holdings: Kind) -> Iterator[Row]:
    """The rows, with "Alder (5/2)" as three cells and each of "RA (3), EH (2)" as a row of holdings."""
    province, written, secrecy = "", dict[str, str](), Secrecy.OPEN
    for row in rows:
        if row.kind.entity is not Province:
            yield row
            continue
        # A province with many holdings runs on over further lines, where merged cells repeat it.
        filled = {name: text for name, text in row.cells.items() if text}
        if not province or (filled and not (row.lists and filled.items() <= written.items())):
            written, secrecy = filled, row.secrecy
            _split_rating(row, provinces)
            province = row.cells["name"]
            yield row
        for type, text, is_secret in row.lists:
            for regent, level in _holdings_in(row, text):
                cells = {"province": province, "regent": regent, "type": type, "level": level}
                kept = Secrecy.SECRET if is_secret else max(secrecy, row.secrecy)
                yield replace(row, kind=holdings, cells=cells, secrecy=kept, lists=[])


def _split_rating(row: Row, provinces: Roster) -> None:
    cells, rating = row.cells, list[str]()
    if match := re.fullmatch(rf"\(?{_RATING}\)?", cells.get("level", "")):
        rating, cells["level"] = list(match.groups()), ""
    name = cells["name"]
    if len(name) < 300 and not provinces.find(name) and (match := _RATED_NAME.fullmatch(name)):
        cells["name"], *in_name = filter(None, match.groups())
        rating = [*filter(None, rating), *in_name[len([*filter(None, rating)]) :]]
    for column, value in zip(("level", "magic"), rating, strict=False):
        if value and column in row.kind.columns and not cells.get(column):
            cells[column] = value


def _holdings_in(row: Row, text: str) -> Iterator[tuple[str, str]]:
    if is_blank(text) or fold(text) in ("none", "0"):
        return
    pattern, start = _BRACKETED_HOLDING if "(" in text else _BARE_HOLDING, 0
    while start < len(text):
        match = pattern.match(text, start)
        if not match or re.search("[,;]", match[1]):
            raise row.refusal(f'"{text}" is not a list of holdings such as "RA (3), EH (2)".')
        yield match[1], match[2]
        start = match.end()
