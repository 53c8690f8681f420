"""Writing tables into a campaign."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from demesne.engine import Game
from demesne.engine.assumptions import ARCHETYPE
from demesne.engine.records import create, revise, value_of
from demesne.formats.tables.armies import pair_moved, split_numbers
from demesne.formats.tables.assuming import assume_unsaid
from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.concealing import conceal
from demesne.formats.tables.extras import adds_up, may_use_alias, spell_out_aliases, write_extras
from demesne.formats.tables.grids import MAX_ROWS, read_grids
from demesne.formats.tables.kinds import OTHER_NAMES, kinds_of
from demesne.formats.tables.layout import Layout, check_chosen, guess_layout
from demesne.formats.tables.leftovers import without_leftovers
from demesne.formats.tables.pairing import LIEUTENANTS, UNITS, Likeness, pair_up, route_likenesses
from demesne.formats.tables.reader import NOBODY, RowReader, Values
from demesne.formats.tables.regent_list import list_regents, shared_realms
from demesne.formats.tables.report import ImportReport, seen_changes, summarise, unread_parts
from demesne.formats.tables.rows import Body, Row, expand
from demesne.formats.tables.shared_codes import share_holdings
from demesne.formats.tables.splitting import split_tables
from demesne.formats.tables.unit_types import add_unit_types
from demesne.formats.tables.unplaced import keep_unplaced, renamed, revived
from demesne.model import Border, Character, Entity, Holding, Province, Refusal, Regent, Route, Unit
from demesne.model.entities import MAX_NAME
from demesne.model.names import fold, listed

_MAX_SHEETS_LISTED = 3


def import_files(
    game: Game, paths: Sequence[Path], columns: Mapping[str, str] = {}, encoding: str | None = None
) -> ImportReport:
    """Add to or update the campaign. `columns` gives the header of some fields, where a table has it."""
    files = [read_grids(path, encoding) for path in dict.fromkeys(paths)]
    files = [[part for grid in grids for part in split_tables(game, grid, columns)] for grids in files]
    check_chosen(game, [grid for grids in files for grid in grids], columns)
    layouts = []
    for grids in files:
        guessed = [guess_layout(game, grid, columns) for grid in grids]
        # A workbook may have sheets of notes beside its tables.
        if not any(layout.kind for layout in guessed):
            problems = [layout.problem() for layout in guessed[:_MAX_SHEETS_LISTED]]
            raise Refusal(" ".join([*problems, *guessed[0].grid.unread]))
        layouts += guessed
    return import_layouts(game, without_leftovers(layouts))


def import_layouts(game: Game, layouts: Sequence[Layout], meanings: Mapping[str, int] = {}) -> ImportReport:
    """Import tables as they are mapped, passing over those of no kind. A Refusal leaves all as it was.

    `meanings` gives the province that the GM chose for a name in doubt.
    """
    job = _Import(game, meanings)
    with game.world.recording() as changes:
        with game.world.recording() as read:
            job.write(job.rows_of(layouts))
        keep_unplaced(job.reader, lambda row: row.source in {layout.grid.source for layout in layouts})
        assumed, defaults = assume_unsaid(game, job.reader.added, job.stated, seen_changes(read))
    warnings = [*job.reader.warnings.texts(), *defaults, *game.ruleset.breaches(game)]
    return ImportReport(summarise(game, changes), warnings, changes, job.reader.provinces.misses, assumed)


def place_rows(game: Game, name: str, province: int | None) -> list[str]:
    """Take in the rows that wait on that name, as the province's. With None they are dropped."""
    job = _Import(game, {})
    if province:  # A row may wait on two names.
        game.world.update(game.world.settings, unplaced=renamed(game, name, province))
    rows = [row for row in game.world.settings.unplaced if row.name == name]
    with game.world.recording() as read:
        job.write(revived(game, rows) if province else (), is_whole=False)
    keep_unplaced(job.reader, lambda row: row.name == name)
    assume_unsaid(game, job.reader.added, job.stated, seen_changes(read))
    done = f"is {game.province_name(province)}. {summarise(game, read)}" if province else "is left out."
    return [f'"{name}" {done}']


class _Import:
    def __init__(self, game: Game, meanings: Mapping[str, int]) -> None:
        self.game, self.world = game, game.world
        self.reader = RowReader(game, meanings)
        self.warn = self.reader.warnings.add
        self.rows: defaultdict[type[Entity], list[Row]] = defaultdict(list)
        self.stated: defaultdict[int, set[str]] = defaultdict(set)
        """For each regent, the values that the tables give."""
        self._lists_borders = False
        self.given: dict[int, set[str]] = {}
        """For each province, the columns of its rows."""

    def rows_of(self, layouts: Sequence[Layout]) -> Iterator[Row]:
        holdings = next(kind for kind in kinds_of(self.game) if kind.entity is Holding)
        for layout in layouts:
            self._lists_borders |= bool(layout.kind and layout.kind.entity is Border)
            rows = list(expand(self._rows_of(layout), self.reader.provinces, holdings))
            rows = [row for row in rows if conceal(row, self.reader)]
            self.reader.note_initials(rows)
            yield from rows

    def write(self, rows: Iterable[Row], is_whole: bool = True) -> None:
        for row in rows:
            self.rows[row.kind.entity].append(row)
        # Regents come first, since all else names them, and last, since they name all else.
        realms = {regent.id: regent.realm for regent in self.world.regents}
        list_regents(self.reader, [row for row in self.rows[Regent] if row.cells.keys() & OTHER_NAMES])
        self._add_regents(self.rows[Regent])
        self._archetypes()
        # A row that goes by another name must wait for the row that gives that name.
        later = {row: None for row in self.rows[Province] if may_use_alias(self.reader, row)}
        self._provinces([row for row in self.rows[Province] if row not in later])
        spell_out_aliases(self.reader, [row for rows in self.rows.values() for row in rows])
        self._provinces(list(later))
        self._borders()
        self._holdings()
        self._lieutenants()
        self._units(is_whole)
        self._routes()
        self._regents()
        self._complete_provinces()
        self.reader.learn_regents()
        for note in shared_realms(self.reader, realms):
            self.warn(note)

    def _rows_of(self, layout: Layout) -> list[Row]:
        is_wanted = layout.kind and layout.kind.in_rules
        if is_wanted and (problem := layout.problem()):
            raise Refusal(problem)
        for text in unread_parts(layout):
            self.warn(text)
        return list(Body(self.game, layout, self.reader.is_name, self.warn).rows()) if is_wanted else []

    def _archetypes(self) -> None:
        for row in self.rows[Regent]:
            if not is_blank(text := row.cells.get(ARCHETYPE, "")) and (key := self.reader.key(row)):
                self.game.set_traits(self.world.regents[key["name"]], **{ARCHETYPE: text[:MAX_NAME]})

    def _regents(self) -> None:
        for (id,), (_, rows) in self._grouped(self.rows[Regent], "name").items():
            values = self.reader.values(rows, self.world.regents[id])
            values.pop(ARCHETYPE, None)
            write_extras(self.reader, rows, self.world.regents[id], values)
            self._save(rows, self.world.regents[id], values)
            self.stated[id].update(values)

    def _add_regents(self, listing: list[Row]) -> None:
        new: defaultdict[str, list[Row]] = defaultdict(list)
        for row in listing:
            if not is_blank(name := row.cells["name"]) and not self.reader.regents.find(name):
                new[self.reader.regents.identity(name)].append(row)
        # Before any is added, since the names in one list may well be alike.
        for row, *_ in new.values():
            if doubt := self.reader.doubt_new_regent(row.cells["name"]):
                self.warn(doubt, row)
        for rows in new.values():
            self.reader.add_listed(rows[0].cells["name"], rows)

    def _provinces(self, listing: list[Row]) -> None:
        realms: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for (id,), (_, rows) in self._grouped(listing, "name").items():
            province = self.world.provinces[id]
            self.reader.listed.add(id)
            values = self.reader.values(rows, province)
            if remarks := values.pop("remarks", ""):
                values["secret_note"] = _with_remarks(
                    values.get("secret_note", province.secret_note), remarks
                )
            is_capital = not rows[0].kind.columns["capital"].stored and values.pop("capital", False)
            realm = values.pop("realm", "")
            if values.get("ruler") and any(map(str.isalpha, realm)) and fold(realm) not in NOBODY:
                realms[values["ruler"]][realm] += 1
            self.given.setdefault(id, set()).update(name for row in rows for name in row.cells)
            write_extras(self.reader, rows, province, values)
            self._save(rows, self.world.provinces[id], values)
            if is_capital and (ruler := self.world.regents.get(self.world.provinces[id].ruler)):
                self.world.update(ruler, capital=id)
                self.stated[ruler.id].add("capital")
        self._name_realms(realms)

    def _complete_provinces(self) -> None:
        capitals = {regent.id: regent.capital for regent in self.world.regents}
        borders = {"borders"} if self._lists_borders else set()
        for id, given in self.given.items():
            self.game.ruleset.complete_province(
                self.game, province := self.world.provinces[id], given | borders
            )
            if (ruler := self.world.regents.get(province.ruler)) and ruler.capital != capitals[ruler.id]:
                self.stated[ruler.id].add("capital")

    def _name_realms(self, realms: Mapping[int, Counter[str]]) -> None:
        """A ruler's realm, if it has no name, takes the one that most of their provinces give."""
        for id, names in realms.items():
            if not (ruler := self.world.regents[id]).realm:
                self.world.update(ruler, realm=names.most_common(1)[0][0])
        self.reader.learn_regents()

    def _borders(self) -> None:
        sides: defaultdict[tuple[int, ...], list[Row]] = defaultdict(list)
        for pair, (_, rows) in self._grouped(self.rows[Border], "low", "high").items():
            sides[tuple(sorted(pair))] += rows
        for (low, high), rows in sides.items():
            stored = next((b for b in self.world.borders.by("low", low) if b.high == high), None)
            values: Values = {}
            # A border is often listed from both sides, with its river on only one of them.
            for row in rows:
                values |= {n: v or values.get(n, v) for n, v in self.reader.values([row], None).items()}
            if isinstance(river := values.get("river"), bool):
                values["river"] = ((stored and stored.river) or "moderate") if river else ""
            shape = self.world.shapes.get(low)
            if low != high and (stored or values.get("link") or (shape and high in shape.touching)):
                self.world.set_border(low, high, **values)
            else:
                names = listed(map(self.game.province_name, (low, high)))
                self.warn(f"{names} do not touch on the map. Left out.", rows[0])

    def _holdings(self) -> None:
        share_holdings(self.reader, self.rows[Holding])
        held = {(h.province, h.regent, h.type): h for h in self.world.holdings}
        for identity, (key, rows) in self._grouped(self.rows[Holding], "province", "regent", "type").items():
            values = key | self.reader.values(rows, holding := held.get(identity))
            if values.get("fortified") is True:
                values["fortified"] = (holding and holding.fortified) or max(key["level"], 1)
            self._save(rows, holding, values)

    def _lieutenants(self) -> None:
        self._match(Character, self._keyed(Character), *LIEUTENANTS)

    def _routes(self) -> None:
        wanted = self._keyed(Route, "kind")
        for row, key in wanted:
            if key["start"] == key["end"]:
                self.warn("A route needs two different provinces. Left out.", row)
        wanted = [(row, key) for row, key in wanted if key["start"] != key["end"]]
        self._match(Route, wanted, *route_likenesses(self.game.ruleset.magic_routes))

    def _units(self, is_whole: bool) -> None:
        wanted: list[tuple[Row, Values]] = []
        split_numbers(self.game, self.rows[Unit])
        add_unit_types(self.reader, self.rows[Unit])
        for row, key in self._keyed(Unit, "name"):
            wanted += [(row, key)] * self.reader.values([row], None, ["number"]).get("number", 1)
            if len(wanted) > MAX_ROWS:
                raise row.refusal(f"there are more than the limit of {MAX_ROWS:,} units.")
        self._match(Unit, wanted, *UNITS, may_move=is_whole)

    def _match(
        self, entity: type[Entity], wanted: list[tuple[Row, Values]], *ways: Likeness, may_move: bool = False
    ) -> None:
        """Give each row an entity of its own: one that is there already, or else a new one."""
        keys = [key for _, key in wanted]
        found = pair_up(keys, self.world.tables[entity.table], ways)
        for note in pair_moved(self.game, keys, found) if may_move else ():
            self.warn(note)
        seen: dict[Hashable, Row] = {}
        for (row, key), existing in zip(wanted, found, strict=True):
            first = seen.setdefault(frozenset((name, fold(text)) for name, text in row.cells.items()), row)
            if entity is not Unit and first is not row and not existing:
                names = [name for name in row.cells if name in key]
                self.warn(f"It repeats {_entry(row, first, names)}. Left out.", row)
                continue
            values = self.reader.values([row], existing) | key
            values.pop("number", None)
            if getattr(existing, "name", ""):
                values.pop("name", None)
            self._save([row], existing, values)

    def _grouped(self, listing: list[Row], *names: str) -> dict[tuple[Any, ...], tuple[Values, list[Row]]]:
        """The rows about each entity, from all tables, and the required values of the last."""
        groups: dict[tuple[Any, ...], tuple[Values, list[Row]]] = {}
        for row in listing:
            if key := self.reader.key(row):
                identity = tuple([key[name] for name in names])
                rows = groups[identity][1] if identity in groups else []
                if rows and rows[-1].grid is row.grid:
                    if not adds_up(row):
                        self.warn(f"It repeats {_entry(row, rows[-1], names)}; the later values count.", row)
                elif rows and _disagree(rows[-1], row):
                    self.warn(f"It differs from {rows[-1].grid.title}; the later values count.", row)
                rows.append(row)
                groups[identity] = key, rows
        return groups

    def _keyed(self, entity: type[Entity], *optional: str) -> list[tuple[Row, Values]]:
        return [(row, key) for row in self.rows[entity] if (key := self.reader.key(row, *optional))]

    def _save(self, rows: list[Row], entity: Entity | None, values: Values) -> None:
        try:
            if entity is None:
                create(self.game, rows[0].kind.entity, values)
            elif changed := {n: v for n, v in values.items() if v != value_of(self.game, entity, n)}:
                revise(self.game, entity, changed, "Imported")
        except Refusal as error:
            raise rows[-1].refusal(error) from error


def _with_remarks(note: str, remarks: str) -> str:
    """A column of plain notes never takes the place of what the GM wrote elsewhere."""
    if remarks in note:
        return note
    return remarks if note in remarks else f"{note}\n{remarks}"


def _disagree(earlier: Row, later: Row) -> bool:
    pairs = ((earlier.cells.get(name), text) for name, text in later.cells.items())
    return any(first and second and fold(first) != fold(second) for first, second in pairs)


def _entry(row: Row, earlier: Row, names: Iterable[str]) -> str:
    place = earlier.place.removeprefix(f"{row.grid.source}, ")
    return f"{place} ({', '.join(row.cells[name] for name in names)})"
