"""What a tap on a province shows."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from operator import attrgetter

from demesne.engine import HOLDING_TYPES, ActiveEffect, Field, Game
from demesne.engine.records import free_levels, shown_level
from demesne.engine.troops import describe_troops
from demesne.model import Province
from demesne.render.modes import Colouring
from demesne.reports.possessions import cell, columns

Detail = tuple[str, str]
"""A label and its text. The first has no label."""


class Details:
    def __init__(self, game: Game, changes: Colouring, domain: Collection[int] = ()) -> None:
        self._game, self._changes, self._domain = game, changes, domain
        self._fields = columns(game, Province)
        self._plain_fields = [field for field in self._fields if field.name in Province.__struct_fields__]
        self._values = attrgetter(*(field.name for field in self._plain_fields))
        self._alike: dict[object, list[Detail]] = {}

    def of(self, id: int) -> Iterator[Detail]:
        game, province = self._game, self._game.world.provinces[id]
        yield from self._facts(province)
        if province.note:
            yield "Note", province.note
        if province.secret_note:
            yield "GM's note", province.secret_note
        if id in self._changes.fills:
            yield "Last turn", dict(self._changes.legend)[self._changes.fills[id]]
        yield from _holders(game, province)
        armies = defaultdict(list)
        for unit in game.world.units.by("province", id):
            armies[unit.regent].append(unit)
        for regent, units in armies.items():
            yield "Troops", f"{game.regent_name(regent)}: {describe_troops(game, units)}"
        for effect in ActiveEffect.all(game, province=id):
            yield effect.name, effect.describe(game)
        for sheet in game.ruleset.province_sheets(game, province) if id in self._domain else ():
            yield from ((sheet.title, f"{label}: {value}") for label, value in sheet.rows)

    def _facts(self, province: Province) -> list[Detail]:
        if province.sea or not province.terrain:
            return [("", "Sea" if province.sea else "Unexplored")]
        if province.traits:
            return _described(self._game, province, self._fields)
        # A trait that the fog has taken away would read as its default.
        if (key := self._values(province)) not in self._alike:
            self._alike[key] = _described(self._game, province, self._plain_fields)
        return self._alike[key]


def _holders(game: Game, province: Province) -> Iterator[Detail]:
    here = game.world.holdings.by("province", province.id)
    for type, row in game.figures[HOLDING_TYPES].items() if here or province.level else ():
        holdings = sorted((one for one in here if one.type == type), key=lambda one: -one.level)
        parts = []
        for one in holdings:
            marks = [shown_level(game, one)] + ["secret"] * one.secret
            marks += ["contested"] * one.contested + [f"fort {one.fortified}"] * bool(one.fortified)
            parts.append(f"{game.regent_name(one.regent)} ({', '.join(marks)})")
        free = free_levels(game, province, type)
        if parts := parts + [f"{free} free"] * (free is not None and free > 0):
            yield row.name, ", ".join(parts)


def _described(game: Game, province: Province, fields: list[Field]) -> list[Detail]:
    facts = (f"{field.param.label}: {text}" for field in fields if (text := cell(game, province, field)))
    return [("", " · ".join(facts))]
