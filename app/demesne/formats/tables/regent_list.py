"""Settling who each row of a table of regents is, where rows give codes or realms beside names."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from rapidfuzz import fuzz

from demesne.engine.assumptions import ASSUMED
from demesne.engine.naming import whole_name
from demesne.formats.tables.cells import check_name, is_blank
from demesne.formats.tables.kinds import OTHER_NAMES
from demesne.formats.tables.reader import RowReader
from demesne.formats.tables.roster import LISTED_AS
from demesne.formats.tables.rows import Row
from demesne.formats.tables.shared_codes import SHARED_CODE
from demesne.model import Refusal, Regent
from demesne.model.entities import MAX_NAME
from demesne.model.names import fold, listed

_ALIKE = 85


@dataclass(eq=False)
class _Person:
    written: str
    code: str
    realm: str
    name: str
    """As written, or with a code or realm after it to tell namesakes apart."""
    rows: list[Row] = field(default_factory=list)
    regent: Regent | None = None


def list_regents(reader: RowReader, rows: list[Row]) -> None:
    """Find or add each row's regent, and write in the row a name that means only them."""
    said = {row: names for row in rows if (names := _names_in(reader, row))[0]}
    marks: defaultdict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for written, code, realm in said.values():
        codes, realms = marks[reader.regents.identity(written)]
        codes.update(filter(None, [code]))
        realms.update(filter(None, [fold(realm)]))
    namesakes: defaultdict[str, list[str]] = defaultdict(list)
    for _, table in groupby(said, key=lambda row: id(row.grid)):
        people: dict[tuple[str, str], _Person] = {}
        for row in table:
            written, code, realm = said[row]
            codes, realms = marks[key := reader.regents.identity(written)]
            mark = code if len(codes) > 1 else realm if len(realms) > 1 and not codes else ""
            name = f"{written[: MAX_NAME // 2]} ({mark[: MAX_NAME // 3]})" if mark else written
            person = people.setdefault(
                (key, mark if codes else fold(mark)), _Person(written, code, realm, name)
            )
            person.rows.append(row)
        _recognise(reader, list(people.values()))
        for (key, mark), person in people.items():
            if mark and not person.regent:
                namesakes[key].append(f'"{person.name}"')
        _enter(reader, list(people.values()))
    for group in namesakes.values():
        reader.warnings.add(f"Regents who share a name are told apart: {listed(group)}.")


def _names_in(reader: RowReader, row: Row) -> tuple[str, str, str]:
    others = reader.values([row], None, OTHER_NAMES)
    code = others.get("abbreviation", "")
    try:
        name = code if is_blank(row.cells["name"]) else check_name(row.cells["name"])
    except Refusal as error:
        raise row.refusal(error) from error
    return name, code, others.get("realm", "")


def _recognise(reader: RowReader, people: list[_Person]) -> None:
    """Try the surest signs first, and give no regent to two rows."""
    regents, roster, taken = reader.game.world.regents, reader.regents, set[int]()

    def called(text: str) -> list[Regent]:
        return [regents[id] for id in roster.named(text)] if text else []

    def coded(person: _Person) -> Iterable[Regent]:
        return regents.by("abbreviation", person.code) if person.code else ()

    signs: tuple[Callable[[_Person], Iterable[Regent]], ...] = (
        lambda p: (r for r in coded(p) if r in called(p.written) or r in called(p.name)),
        lambda p: called(p.name) if len(called(p.name)) == 1 else (),
        lambda p: (r for r in called(p.written) if p.realm and fold(r.realm) == fold(p.realm)),
        lambda p: (r for r in called(p.written) if p.name != p.written and not (r.abbreviation or r.realm)),
        # Another table may have brought the regent in under their code or their realm.
        lambda p: (r for r in called(p.code) if r.name == p.code or len(p.code) > 3),
        lambda p: (r for r in called(p.realm) if ASSUMED in r.traits and not (r.abbreviation or r.realm)),
        lambda p: (r for r in coded(p) if fuzz.token_set_ratio(r.name, p.written, processor=fold) >= _ALIKE),
        lambda p: () if p.code else (regents[id] for id in roster.others.find(p.name)),
    )
    for sign in signs:
        for person in people:
            found = [] if person.regent else [one for one in sign(person) if one.id not in taken]
            if len(found) == 1:
                person.regent = found[0]
                taken.add(found[0].id)


def _enter(reader: RowReader, people: list[_Person]) -> None:
    game, world = reader.game, reader.game.world
    # A name that several regents have is left for the row's own warning.
    people = [p for p in people if p.regent or p.code or p.realm or not reader.regents.find(p.name)]
    for person in people:
        is_plain = not (person.regent or person.code) and person.name == person.written
        if is_plain and (doubt := reader.doubt_new_regent(person.name)):
            reader.warnings.add(doubt, person.rows[0])
    ids = []
    for person in people:
        regent = person.regent or world.regents[reader.add_listed(person.name, person.rows)]
        if regent.name != person.name and fold(regent.name) in (fold(person.code), fold(person.realm)):
            # Unless it is the GM who has called them so since.
            regent = world.update(regent, name=regent.name if LISTED_AS in regent.traits else person.name)
        if (person.code or person.name != person.written) and (regent != person.regent):
            game.set_traits(regent, **{LISTED_AS: person.written})
        ids.append(regent.id)
        _keep_code_single(reader, person, regent)
        world.update(regent, **reader.values(person.rows, regent, OTHER_NAMES))
    reader.learn_regents()
    for person, id in zip(people, ids, strict=True):
        if person.code and not reader.regents.find(person.written):
            reader.regents.add_alias(id, person.written)
        for row in person.rows:
            row.cells["name"] = whole_name(world, "regents", id)


def _keep_code_single(reader: RowReader, person: _Person, regent: Regent) -> None:
    """A code that meant two regents would leave out every row that uses it."""
    holders = reader.game.world.regents.by("abbreviation", person.code) if person.code else []
    if holders and regent.abbreviation != person.code and not (person.regent and regent.abbreviation):
        for row in person.rows:
            row.cells.pop("abbreviation", None)
        reader.game.set_traits(regent, **{SHARED_CODE: person.code})
        reader.warnings.add(
            f'"{person.code}" is the code of both {holders[0].name} and {regent.name}. '
            f'They stay two regents. What other tables give to "{person.code}" goes to the first, but for '
            "holdings that suit only the other's class. If that is wrong, give one of them another code.",
            person.rows[0],
        )


def shared_realms(reader: RowReader, before: dict[int, str]) -> Iterable[str]:
    """A note on each realm that this import has given to more than one regent."""
    regents = reader.game.world.regents
    for ids in reader.regents.others.realms.values():
        if len(ids) > 1 and any(regents[id].realm != before.get(id) for id in ids):
            yield (
                f'{listed(regents[id].name for id in ids)} share the realm "{regents[ids[0]].realm}". '
                "They stay separate regents, whom tables and orders must call by name or code."
            )
