"""What stands in a hex, and a kingdom's bonuses, as columns of their tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial

from demesne.engine import Choice, Flag, Game, Number, Ref, Text
from demesne.engine.table_columns import ExtraColumn
from demesne.model import Entity, Province, Refusal, Regent
from demesne.model.names import fold
from demesne.rules.kingdom.court.attributes import Circumstance, breakdown
from demesne.rules.kingdom.economy.census import control_dc
from demesne.rules.kingdom.land.exploration import Claim, Explored, choose_capital
from demesne.rules.kingdom.land.improving import join_roads
from demesne.rules.kingdom.land.works import (
    BUILDING,
    IMPROVEMENT,
    IMPROVEMENTS,
    MOST_DISTRICTS,
    Building,
    Improvement,
    Settlement,
    settlement_in,
)
from demesne.rules.kingdom.vocabulary import ATTRIBUTES, attribute_changes

_NONE = ("none", "no", "n", "false", "0")
_YES = ("yes", "y", "x", "true", "1", "✓", "✔")
_COUNTED = re.compile(
    r"(?:(\d{1,3}) ?[x×*]? )?(.+?)(?: ?[×*] ?(\d{1,3})| x ?(\d{1,3})| \(x?(\d{1,3})\)| (\d{1,3}))?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(.+): ([^:]+?)(?: until turn (\d{1,6}))?")
_CHANGE = re.compile(rf"([+-]?\d\d?) ({'|'.join(ATTRIBUTES)})", re.IGNORECASE)
_MOST_WORKS = 10_000
_FIGURE = Number("Worked out", -99_999, 99_999)


def table_columns(game: Game, kind: type[Entity]) -> Iterator[ExtraColumn]:
    if kind is Regent:
        yield ExtraColumn("bonuses|bonuses and penalties", Text("Bonuses", long=True), _bonuses, _set_bonuses)
        for name in ATTRIBUTES:
            yield ExtraColumn(f"{name} in all", _FIGURE, partial(_attribute, name), _worked_out)
        yield ExtraColumn(
            "control DC", _FIGURE, lambda game, regent: control_dc(game, regent.id), _worked_out
        )
    if kind is not Province:
        return
    for type, row in game.figures[IMPROVEMENTS].items():
        names = (name.lower() + ending for name in (row.name, *row.aliases) for ending in ("", "s"))
        yield ExtraColumn("|".join(names), Flag(row.name), partial(_has, type), partial(_improve, type))
    yield ExtraColumn(
        "improvements|improvement|terrain improvements", Text("Improvements"), None, _set_improvements, True
    )
    yield ExtraColumn(
        "settlement|settlement name|town|city|village", Text("Settlement"), _title, _settle, is_alias=True
    )
    yield ExtraColumn(
        "districts|district count", Number("Districts", 0, MOST_DISTRICTS), _districts, _set_districts
    )
    yield ExtraColumn("buildings|building", Text("Buildings"), _buildings, _set_buildings, True)
    for header, record in (("explored by", Explored), ("joining", Claim)):
        kingdoms = Ref(header.capitalize(), "regents", many=True)
        yield ExtraColumn(header, kingdoms, partial(_kingdoms, record), partial(_set_kingdoms, record))


def complete_hex(game: Game, hex: Province, given: Collection[str]) -> None:
    """What the orders would have brought with them, where the tables do not say otherwise."""
    if hex.traits.get("road") and "borders" not in given and not {"road", "improvements"}.isdisjoint(given):
        join_roads(game, hex)
    if "settlement" in given and settlement_in(game, hex.id):
        if "cleared" not in given:
            game.set_traits(hex, cleared=True)
        if hex.ruler and game.world.regents[hex.ruler].capital is None:
            choose_capital(game, hex.ruler)


def _attribute(name: str, game: Game, regent: Regent) -> int:
    return sum(part.value for part in breakdown(game, regent.id, name))


def _worked_out(game: Game, regent: Regent, figure: int) -> None:
    """It follows from the rest, and is exported only to be read."""


def _has(type: str, game: Game, hex: Province) -> bool:
    return any(one.type == type for one in Improvement.all(game, province=hex.id))


def _improve(type: str, game: Game, hex: Province, is_there: bool) -> None:
    if is_there and not _has(type, game, hex):
        Improvement(province=hex.id, type=type).save(game)
    for one in () if is_there else Improvement.all(game, province=hex.id):
        if one.type == type:
            one.end(game)


def _set_improvements(game: Game, hex: Province, text: str) -> list[str]:
    choice = Choice("Improvement", lambda game: {**IMPROVEMENT.spellings(game), "road": ("Road",)})
    wanted, unknown = _read_list(game, choice, text)
    if wanted.pop("road", 0):
        game.set_traits(hex, road=True)
    _match(game, Improvement, hex, wanted, may_remove=not unknown)
    return unknown


def _title(game: Game, hex: Province) -> str:
    return town.title if (town := settlement_in(game, hex.id)) else ""


def _settle(game: Game, hex: Province, text: str) -> None:
    town, title = settlement_in(game, hex.id), " ".join(text.split())
    if town and (fold(title) in _YES or title == " ".join(town.title.split())):
        return
    if fold(title) in _NONE:
        for work in (*Settlement.all(game, province=hex.id), *Building.all(game, province=hex.id)):
            work.end(game)
    elif town:
        town.save(game, title=title)
    else:
        Settlement(province=hex.id, title=hex.name if fold(title) in _YES else title).save(game)


def _districts(game: Game, hex: Province) -> int | None:
    return town.districts if (town := settlement_in(game, hex.id)) else None


def _set_districts(game: Game, hex: Province, districts: int) -> Iterator[str]:
    town = settlement_in(game, hex.id)
    if town and districts:
        town.save(game, districts=districts)
    elif town or districts:
        cause = "A settlement has at least one district" if town else "Districts need a settlement"
        yield f"{cause}. The cell is ignored."


def _buildings(game: Game, hex: Province) -> str:
    counts = Counter(one.type for one in Building.all(game, province=hex.id))
    return "; ".join(BUILDING.show(game, type) + f" x{count}" * (count > 1) for type, count in counts.items())


def _set_buildings(game: Game, hex: Province, text: str) -> list[str]:
    if text == _buildings(game, hex):
        return []
    wanted, unknown = _read_list(game, BUILDING, text)
    _match(game, Building, hex, wanted, may_remove=not unknown)
    return unknown


def _read_list(game: Game, choice: Choice, text: str) -> tuple[Counter[str], list[str]]:
    """Such as "Cottages x2, 3 shrines; well", with a warning for each name that is not known."""
    wanted, unknown = Counter[str](), []
    for item in (" ".join(part.split()) for part in re.split(r"[,;\n+/]", text)):
        if fold(item) not in ("", *_NONE) and (match := _COUNTED.fullmatch(item[:200])):
            before, name, *after = match.groups()
            try:
                wanted[choice.parse(game, name)] += int(next(filter(None, (before, *after)), 1))
            except Refusal as refusal:
                cause = str(refusal).partition(" Choose from")[0]
                unknown.append(f"{cause} It is left out; house rules can add it.")
        if wanted.total() + len(unknown) > _MOST_WORKS or len(unknown) > 100:
            raise Refusal(f"{choice.label}: the list is too long for one hex.")
    return wanted, unknown


def _match(
    game: Game, kind: type[Building | Improvement], hex: Province, wanted: Counter[str], may_remove: bool
) -> None:
    """A list with a slip in it removes nothing, as the slip may stand for what is there."""
    for work in kind.all(game, province=hex.id):
        wanted[work.type] -= 1
        if wanted[work.type] < 0 and may_remove:
            work.end(game)
    for type in wanted.elements():
        kind(province=hex.id, type=type).save(game)


def _kingdoms(kind: type[Explored], game: Game, hex: Province) -> list[int] | None:
    return [one.regent for one in kind.all(game, province=hex.id) if type(one) is kind] or None


def _set_kingdoms(kind: type[Explored], game: Game, hex: Province, kingdoms: tuple[int, ...]) -> None:
    for kingdom in kingdoms:
        if kingdom not in (_kingdoms(kind, game, hex) or ()):
            kind(regent=kingdom, province=hex.id).save(game)


def _bonuses(game: Game, regent: Regent) -> str:
    return "\n".join(
        f"{one.title or one.name}: {', '.join(attribute_changes(one)) or '+0 Economy'}"
        + f" until turn {one.until}" * bool(one.until)
        for one in Circumstance.all(game, regent=regent.id)
    )


def _set_bonuses(game: Game, regent: Regent, text: str) -> None:
    if text == _bonuses(game, regent).strip():
        return
    for one in Circumstance.all(game, regent=regent.id):
        one.end(game)
    for line in () if fold(text) in _NONE else filter(None, map(str.strip, text.splitlines())):
        match = _BONUS.fullmatch(line[:500])
        changes = [_CHANGE.fullmatch(part.strip()) for part in match[2].split(",")] if match else []
        if not match or not all(changes):
            raise Refusal(
                f'Bonuses: "{line[:60]}" is not written like "Good harvest: +2 Economy, -1 Loyalty".'
            )
        values = {change[2].lower(): int(change[1]) for change in changes if change}
        until = int(match[3]) if match[3] else None
        Circumstance.from_args({"regent": regent.id, "title": match[1], "until": until, **values}).save(game)
