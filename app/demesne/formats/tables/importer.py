"""Writing tables into a campaign."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from demesne.engine import Game, Ref
from demesne.engine.records import create, fields_of, revise, value_of
from demesne.formats.tables.armies import pair_moved, split_numbers
from demesne.formats.tables.cells import is_blank
from demesne.formats.tables.concealing import conceal
from demesne.formats.tables.grids import MAX_ROWS, read_grids
from demesne.formats.tables.kinds import OTHER_NAMES, kinds_of
from demesne.formats.tables.layout import Layout, check_chosen, guess_layout
from demesne.formats.tables.leftovers import without_leftovers
from demesne.formats.tables.pairing import LIEUTENANTS, UNITS, Likeness, pair_up, route_likenesses
from demesne.formats.tables.reader import NOBODY, RowReader, Values
from demesne.formats.tables.report import ImportReport, summarise, unread_parts
from demesne.formats.tables.rows import Body, Row, expand
from demesne.formats.tables.splitting import split_tables
from demesne.model import Border, Character, Entity, Holding, Province, Refusal, Regent, Route, Unit
from demesne.model.names import counted, fold, listed

_MAX_NAMES_LISTED = 100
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
        job.run(layouts)
    warnings = [*job.reader.warnings.texts(), *game.ruleset.breaches(game)]
    return ImportReport(summarise(changes), warnings, changes, job.reader.provinces.misses)


class _Import:
    def __init__(self, game: Game, meanings: Mapping[str, int]) -> None:
        self.game, self.world = game, game.world
        self.reader = RowReader(game, meanings)
        self.warn = self.reader.warnings.add
        self.rows: defaultdict[type[Entity], list[Row]] = defaultdict(list)

    def run(self, layouts: Sequence[Layout]) -> None:
        holdings = next(kind for kind in kinds_of(self.game) if kind.entity is Holding)
        for layout in layouts:
            rows = list(expand(self._rows_of(layout), self.reader.provinces, holdings))
            rows = [row for row in rows if conceal(row, self.reader)]
            self.reader.note_initials(rows)
            for row in rows:
                self.rows[row.kind.entity].append(row)
        # Regents come first, since all else names them, and last, since they name all else.
        self._give_other_names([row for row in self.rows[Regent] if row.cells.keys() & OTHER_NAMES])
        self._add_regents(self.rows[Regent])
        self._provinces()
        self._borders()
        self._holdings()
        self._lieutenants()
        self._units()
        self._routes()
        for (id,), (_, rows) in self._grouped(Regent, "name").items():
            self._save(rows, self.world.regents[id], self.reader.values(rows, self.world.regents[id]))
        self._list_defaults()

    def _rows_of(self, layout: Layout) -> list[Row]:
        is_wanted = layout.kind and layout.kind.in_rules
        if is_wanted and (problem := layout.problem()):
            raise Refusal(problem)
        for text in unread_parts(layout):
            self.warn(text)
        return list(Body(self.game, layout, self.reader.is_name, self.warn).rows()) if is_wanted else []

    def _give_other_names(self, rows: list[Row]) -> None:
        """Before any other table is read, since it may call the regents by these."""
        self._add_regents(rows)
        for row in rows:
            if key := self.reader.key(row):
                regent = self.world.regents[key["name"]]
                self._save([row], regent, self.reader.values([row], regent, OTHER_NAMES))
        self.reader.learn_other_names()

    def _add_regents(self, listing: list[Row]) -> None:
        fields = fields_of(self.game, Regent)
        plain = [name for name, field in fields.items() if not isinstance(field.param, Ref)]
        new: defaultdict[str, list[Row]] = defaultdict(list)
        for row in listing:
            if not is_blank(name := row.cells["name"]) and not self.reader.regents.find(name):
                new[self.reader.regents.identity(name)].append(row)
        # Before any is added, since the names in one list may well be alike.
        for row, *_ in new.values():
            if doubt := self.reader.doubt_new_regent(row.cells["name"]):
                self.warn(doubt, row)
        for rows in new.values():
            values = self.reader.values(rows, None, plain)
            try:
                self.reader.add_regent(rows[0].cells["name"], values)
            except Refusal as error:
                raise rows[0].refusal(error) from error

    def _provinces(self) -> None:
        realms: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for (id,), (_, rows) in self._grouped(Province, "name").items():
            province = self.world.provinces[id]
            values = self.reader.values(rows, province)
            if remarks := values.pop("remarks", ""):
                values["secret_note"] = _with_remarks(
                    values.get("secret_note", province.secret_note), remarks
                )
            is_capital = not rows[0].kind.columns["capital"].stored and values.pop("capital", False)
            realm = values.pop("realm", "")
            if values.get("ruler") and any(map(str.isalpha, realm)) and fold(realm) not in NOBODY:
                realms[values["ruler"]][realm] += 1
            self._save(rows, province, values)
            if is_capital and (ruler := self.world.regents.get(self.world.provinces[id].ruler)):
                self.world.update(ruler, capital=id)
        self._name_realms(realms)

    def _name_realms(self, realms: Mapping[int, Counter[str]]) -> None:
        """A ruler's realm, if it has no name, takes the one that most of their provinces give."""
        for id, names in realms.items():
            if not (ruler := self.world.regents[id]).realm:
                self.world.update(ruler, realm=names.most_common(1)[0][0])
        self.reader.learn_other_names()

    def _borders(self) -> None:
        sides: defaultdict[tuple[int, ...], list[Row]] = defaultdict(list)
        for pair, (_, rows) in self._grouped(Border, "low", "high").items():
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
        held = {(h.province, h.regent, h.type): h for h in self.world.holdings}
        for identity, (key, rows) in self._grouped(Holding, "province", "regent", "type").items():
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

    def _units(self) -> None:
        wanted: list[tuple[Row, Values]] = []
        split_numbers(self.game, self.rows[Unit])
        for row, key in self._keyed(Unit, "name"):
            wanted += [(row, key)] * self.reader.values([row], None, ["number"]).get("number", 1)
            if len(wanted) > MAX_ROWS:
                raise row.refusal(f"there are more than the limit of {MAX_ROWS:,} units.")
        self._match(Unit, wanted, *UNITS)

    def _match(self, entity: type[Entity], wanted: list[tuple[Row, Values]], *ways: Likeness) -> None:
        """Give each row an entity of its own: one that is there already, or else a new one."""
        keys = [key for _, key in wanted]
        found = pair_up(keys, self.world.tables[entity.table], ways)
        for note in pair_moved(self.game, keys, found) if entity is Unit else ():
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

    def _grouped(self, entity: type[Entity], *names: str) -> dict[tuple[Any, ...], tuple[Values, list[Row]]]:
        """The rows about each entity, from all tables, and the required values of the last."""
        groups: dict[tuple[Any, ...], tuple[Values, list[Row]]] = {}
        for row in self.rows[entity]:
            if key := self.reader.key(row):
                identity = tuple([key[name] for name in names])
                rows = groups[identity][1] if identity in groups else []
                if rows and rows[-1].grid is row.grid:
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

    def _list_defaults(self) -> None:
        vital = {"character_class", "bloodline", *(resource.id for resource in self.game.ruleset.resources)}
        for name, field in fields_of(self.game, Regent).items():
            ids = [id for id, given in self.reader.given.items() if name not in given]
            if name in vital and field.default is not None and ids:
                names = [self.game.regent_name(id) for id in ids[:_MAX_NAMES_LISTED]]
                if len(ids) > len(names):
                    names.append(f"{len(ids) - len(names)} more")
                self.warn(
                    f"{field.param.label} takes the default of {field.param.show(self.game, field.default)} "
                    f"for {counted(len(ids), 'new regent')}: {listed(names)}."
                )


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
