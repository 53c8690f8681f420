"""Guessing what a table holds, where its header is, and what each column means."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from demesne.engine import Choice, Game
from demesne.engine.naming import is_province_name
from demesne.formats.tables.grids import Grid, Line
from demesne.formats.tables.headers import Fit, Offer, joined, may_mean_something, offers
from demesne.formats.tables.kinds import HOLDINGS_OF, Column, Kind, header_key, kinds_of
from demesne.formats.tables.regent_columns import settle_names
from demesne.formats.tables.secrecy import Secrecy, label_secrecy, secrecy_of
from demesne.model import Character, Holding, Province, Refusal, Regent, Unit
from demesne.model.names import did_you_mean, fold, listed

TITLE_LINES = 30
_SAMPLE_LINES = 50
_OTHER_SUBJECTS = {
    *"building structure settlement spell spy agent ambassador advisor adviser leader hero npc item".split()
}
_OF_ANYTHING = {"", "name", "ruler", "level", "character_class", "bloodline", "remarks", "secret", "public"}
_SHORT_LABEL = re.compile(r"[^\s:=]+(?:\s+[^\s:=]+){0,3}:?")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: int = 0
    """Which of the grid's lines holds the headers."""
    kind: Kind | None = None
    columns: tuple[str, ...] = ()
    """For each header, the name of the kind's column; empty to ignore it."""
    secrecy: Secrecy = Secrecy.OPEN
    superseded_by: str = ""
    """The table of which this is an old copy, if it is passed over for that."""

    @cached_property
    def headers(self) -> list[str]:
        if not self.grid.lines:
            return []
        number, cells = self.grid.lines[self.header]
        comments = [
            self.grid.comments.get((number, index), "") for index in range(len(self._joined or cells))
        ]
        return [
            f"{text} (secret)" if text and comment and secrecy_of(comment) else text
            for text, comment in zip(self._joined or cells, comments, strict=True)
        ]

    @cached_property
    def _joined(self) -> list[str] | None:
        if not self.header:
            return None
        upper, lower = self.grid.lines[self.header - 1 : self.header + 1]
        return joined(upper.cells, lower.cells) if upper.number + 1 == lower.number else None

    @property
    def titles(self) -> list[Line]:
        """The lines above the headers."""
        return self.grid.lines[: self.header - bool(self._joined)]

    @property
    def body(self) -> list[Line]:
        return self.grid.lines[self.header + 1 :]

    def sample(self, index: int) -> list[str]:
        """The first few cells under a header that are not empty."""
        lines = self.grid.lines[self.header + 1 : self.header + 1 + _SAMPLE_LINES]
        return [cell for _, cells in lines for cell in cells[index : index + 1] if cell]

    def missing(self) -> list[Column]:
        columns = self.kind.columns.values() if self.kind else ()
        return [column for column in columns if column.required and column.name not in self.columns]

    def problem(self) -> str:
        """Why it cannot be imported as it is mapped, if it cannot."""
        if not self.grid.lines:
            return f"{self.grid.title} is empty."
        place = self.grid.place(self.grid.lines[self.header].number)
        found = listed(f'"{header[:40]}"' for header in self.headers[:12] if header)
        if self.kind is None and self.grid.hidden:
            return f"{self.grid.title} is hidden."
        if self.kind is None and self.superseded_by:
            return f"{self.grid.title} is taken for an old copy of {self.superseded_by}."
        if self.kind is None and (subject := _other_subject(self)):
            return f'{place}: it has a row for each "{subject}", and such a table is not read.'
        if self.kind is None:
            return (
                f"{place}: the headers {found} fit no kind of table. "
                'A table needs a row of headers with "province" or "regent" among them.'
            )
        if missing := self.missing():
            names = listed((f'"{column.heading}"' for column in missing), "or")
            hidden = " A hidden column is not read." * bool(self.grid.hidden_columns)
            return (
                f"{place}: this table of {self.kind.title} has no {names} column. "
                f"Its headers are {found}.{hidden}"
            )
        for name in filter(None, self.columns):
            if self.columns.count(name) > 1 and not name.startswith(HOLDINGS_OF):
                rivals = listed(
                    f'"{h}"' for h, n in zip(self.headers, self.columns, strict=True) if n == name
                )
                return (
                    f'{place}: more than one column could be "{self.kind.columns[name].heading}": {rivals}. '
                    "Choose one, or rename the others."
                )
        return ""


def guess_layout(game: Game, grid: Grid, chosen: Mapping[str, str] = {}) -> Layout:
    """The likeliest reading. `chosen` gives the header of some fields, where the table has that header."""
    best = likeliest(game, kinds_of(game), grid, chosen)
    if best is None:
        widths = [sum(map(bool, cells)) for _, cells in grid.lines[:TITLE_LINES]]
        best = Layout(grid, widths.index(max(widths)) if widths else 0)
    best = replace(best, secrecy=_secrecy(game, best))
    # The level of a regent's spy or a province's building is not their own.
    is_bare = best.kind and best.kind.entity in (Regent, Province) and {*best.columns} <= _OF_ANYTHING
    is_foreign = is_bare and not chosen and _other_subject(best)
    return replace(best, kind=None, columns=()) if grid.hidden or is_foreign else best


def _other_subject(layout: Layout) -> str:
    """The header of something that no kind of table holds, if a level or a class follows it."""
    keys = [header_key(header).removesuffix("name") for header in layout.headers]
    last = max((at for at, key in enumerate(keys) if key in ("level", "lvl", "lv", "class")), default=0)
    return next((layout.headers[at] for at in range(last) if keys[at] in _OTHER_SUBJECTS), "")


def likeliest(game: Game, kinds: Sequence[Kind], grid: Grid, chosen: Mapping[str, str] = {}) -> Layout | None:
    layouts = [
        map_columns(grid, header, kind, chosen)
        for header in range(min(len(grid.lines), TITLE_LINES))
        for kind in kinds
    ]
    best = max(layouts, key=lambda layout: _score(game, layout), default=None)
    return best if best and _score(game, best) else None


def map_columns(grid: Grid, header: int, kind: Kind, chosen: Mapping[str, str] = {}) -> Layout:
    """The table read as this kind. Headers that fit a column equally well all take it, which is a problem."""
    bare = Layout(grid, header)
    fields = {header_key(text): _column_called(kind, field) for field, text in chosen.items()}
    names = [column.name if (column := fields.get(header_key(text))) else "" for text in bare.headers]
    is_chosen = "name" in names
    if "note" in kind.columns and "note" not in names and {"note", "secret note"} <= {*bare.headers}:
        # So a workbook from an earlier release heads the public note and the GM's.
        at = bare.headers.index("note")
        names[at] = names[at] or "note"
    found = sorted(
        offer
        for at, text in enumerate(bare.headers)
        if text and not names[at] and may_mean_something(kind, text)
        for offer in offers(kind, at, text, bare.sample(at))
        # Hiding the column that marks the secrets must not give them away.
        if at not in grid.hidden_columns or offer.name in ("secret", "public")
    )
    for offer in found:
        if names[offer.at]:
            continue
        if offer.name.startswith(HOLDINGS_OF):
            names[offer.at] = offer.name
        elif offer.name not in names:
            for at in _rivals(bare, offer, [other for other in found if not names[other.at]]):
                names[at] = offer.name
    if kind.entity is Regent and any(names):
        seen = ["" if at in grid.hidden_columns else text for at, text in enumerate(bare.headers)]
        settle_names(seen, grid.lines[header + 1 : header + 1 + _SAMPLE_LINES], names, is_chosen)
    if "name" not in names:
        aliases = [name for name, column in kind.columns.items() if column.extra and column.extra.is_alias]
        names = ["name" if name in aliases else name for name in names]
    if kind.entity is Province and "ruler" not in names:
        # A realm is only that beside its ruler's name.
        names = ["" if name == "realm" else name for name in names]
    return Layout(grid, header, kind, tuple(names))


def check_chosen(game: Game, grids: Sequence[Grid], chosen: Mapping[str, str]) -> None:
    """Refuse a field that no kind of table has, or a header that no table has."""
    kinds = kinds_of(game)
    headers = {cell for grid in grids for _, cells in grid.lines[:TITLE_LINES] for cell in cells}
    for field, header in chosen.items():
        if not any(_column_called(kind, field) for kind in kinds):
            headings = {column.heading for kind in kinds for column in kind.columns.values()}
            raise Refusal(f'These rules have no field "{field}".{did_you_mean(field, sorted(headings))}')
        if header_key(header) not in map(header_key, headers):
            raise Refusal(f'No table has a column "{header}".{did_you_mean(header, sorted(headers))}')


def _column_called(kind: Kind, field: str) -> Column | None:
    if (key := header_key(field)) == "note":
        return kind.columns.get(key)
    found = [column for column in kind.columns.values() if key in column.words]
    return min(found, key=lambda column: column.words.index(key), default=None)


def _rivals(layout: Layout, best: Offer, others: list[Offer]) -> list[int]:
    """The columns that fit as well as the best does, but for any that only repeat it or are empty."""
    rivals = [
        other.at
        for other in others
        if (other.name, other.rank) == (best.name, best.rank) and other.fit in (best.fit, Fit.NEW)
    ]
    if len(rivals) < 2 or best.name in ("secret_note", "remarks"):
        return [best.at]
    first, *rest = sorted(rivals, key=lambda at: not layout.sample(at))
    return [
        first,
        *(at for at in rest if any(line.cell(at) not in ("", line.cell(first)) for line in layout.body)),
    ]


def _secrecy(game: Game, layout: Layout) -> Secrecy:
    grid = layout.grid
    found = [
        label_secrecy(game, grid.file),
        Secrecy.SECRET if label_secrecy(game, grid.sheet) else Secrecy.OPEN,
    ]
    for line, text in ((title, cell) for title in layout.titles for cell in title.cells if cell):
        secrecy = label_secrecy(game, text)
        # A longer line may only say who the GM is, or explain a column of secrets.
        is_label = line.lone_text and _SHORT_LABEL.fullmatch(text)
        if is_label or (secrecy is Secrecy.SECRET and "secret" not in layout.columns):
            found.append(secrecy)
    return Secrecy.SECRET if _secret_keys(layout) else max(found)


def _secret_keys(layout: Layout) -> set[str]:
    """The required columns whose headers say secret, as "Secret owner" does."""
    columns = layout.kind.columns if layout.kind else {}
    pairs = zip(layout.headers, layout.columns, strict=False)
    return {name for header, name in pairs if name and columns[name].required and secrecy_of(header)}


def _score(game: Game, layout: Layout) -> int:
    """How well the kind fits: by its columns above all, then by the name of the file or sheet."""
    assert layout.kind
    # A column of names, or of secrets, could belong to any table.
    incidental = {name for name, column in layout.kind.columns.items() if column.is_incidental}
    pairs = [pair for pair in zip(layout.headers, layout.columns, strict=True) if pair[1] not in incidental]
    names = {name for header, name in pairs if header_key(header) != "name"} - {"", "secret", "public"}
    complete = not layout.missing()
    matched = len(names) - len(_secret_keys(layout)) + ("name" not in names and _has_codes(layout))
    unread = {header_key(header) for header, name in pairs if not name}
    matched += len(unread & layout.kind.usual) if complete else 0
    written = {cell for _, cells in layout.grid.lines[: layout.header + 1][-2:] for cell in cells}
    joins_lines = any(name and header not in written for header, name in pairs)
    title = fold(layout.grid.sheet or layout.grid.file)
    hinted = any(hint in title for hint in layout.kind.hints)
    if matched + complete + hinted < 2:
        return 0
    score = 4 * matched + 3 * hinted + 2 * complete + joins_lines + 7 * _has_own_types(game, layout)
    return score + 9 * (complete and _lists_lieutenants(layout, title)) - _is_off_the_map(game, layout)


def _is_off_the_map(game: Game, layout: Layout) -> bool:
    """The headers "name" and "regent" fit provinces and regents alike."""
    if not layout.kind or layout.kind.entity is not Province or "name" not in layout.columns:
        return False
    at = layout.columns.index("name")
    is_vague = header_key(layout.headers[at]) == "name" and (sample := layout.sample(at))
    return bool(is_vague) and not any(is_province_name(game.world, text) for text in sample)


def _has_codes(layout: Layout) -> bool:
    """Whether a column of names stands beside one that can only be of regents' codes."""
    assert layout.kind
    pairs = zip(layout.headers, layout.columns, strict=True)
    codes = (header_key(header) for header, name in pairs if name == "abbreviation")
    return "name" in layout.columns and any(key in layout.kind.meanings for key in codes)


def _lists_lieutenants(layout: Layout, title: str) -> bool:
    """They have much the same headers as regents, but the table is named for them or regents have several."""
    if not layout.kind or layout.kind.entity is not Character:
        return False
    if (layout.kind.hints[0] in title or "lieutenant" in title) and "regent" not in title:
        return True
    regents, names = (layout.sample(layout.columns.index(name)) for name in ("regent", "name"))
    keys = set(map(header_key, layout.headers))
    is_of_people = {"regent", "class"} <= keys and keys.isdisjoint(("gold", "regency", "realm"))
    return is_of_people and 0 < 4 * len({*regents}) <= 3 * len({*names})


def _has_own_types(game: Game, layout: Layout) -> bool:
    """Holdings and units have much the same headers, and differ in their types."""
    if not layout.kind or layout.kind.entity not in (Holding, Unit) or "type" not in layout.columns:
        return False
    param, sample = layout.kind.columns["type"].param, layout.sample(layout.columns.index("type"))
    if not isinstance(param, Choice):
        return False
    known, found = param.spellings(game), 0
    for cell in sample:
        with suppress(Refusal):
            found += param.parse(game, cell) in known
    return found * 2 > len(sample)
