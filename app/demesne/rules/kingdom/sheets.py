"""The kingdom sheet, a hex's sheet, and what in a world breaks these rules."""

from collections import Counter
from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.model import Province, Regent
from demesne.rules.kingdom.court.attributes import kingdom_check
from demesne.rules.kingdom.court.leaders import ROLES, council, shared_roles
from demesne.rules.kingdom.court.unrest import in_anarchy, unrest_of, unrest_penalty
from demesne.rules.kingdom.economy.census import census, control_dc
from demesne.rules.kingdom.land.random_events import event_chance
from demesne.rules.kingdom.land.works import (
    Building,
    Settlement,
    buildings_in,
    has_road,
    improvements_in,
    lots_used,
)
from demesne.rules.kingdom.vocabulary import ATTRIBUTES


def kingdom_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    counted, leaders = census(game, regent.id), council(game, regent.id)
    checks = {attribute: kingdom_check(game, regent.id, attribute) for attribute in ATTRIBUTES}
    yield Sheet(
        "Kingdom",
        [
            *(
                (name.title(), f"{check.bonus:+} (passes {check.chance:.0%})")
                for name, check in checks.items()
            ),
            ("Control DC", str(control_dc(game, regent.id))),
            ("Unrest", _describe_unrest(game, regent.id)),
            ("Hexes", str(len(counted.hexes))),
            ("Districts", str(counted.districts)),
            ("Improvements", str(len(counted.improvements) + counted.roads)),
            ("Chance of an event", f"{event_chance(game, regent)}%"),
        ],
    )
    for name, check in checks.items():
        if check.modifiers:
            yield Sheet(
                f"{name.title()} {check.bonus:+}", [(m.label, f"{m.value:+}") for m in check.modifiers]
            )
    roles = game.figures[ROLES].items()
    yield Sheet(
        "Leaders", [(role.name, leaders[key].name if key in leaders else "Vacant") for key, role in roles]
    )
    if counted.settlements:
        yield Sheet("Settlements", [(one.title, _describe_lots(game, one)) for one in counted.settlements])


def hex_sheets(game: Game, hex: Province) -> Iterator[Sheet]:
    for settlement in Settlement.all(game, province=hex.id):
        buildings = Counter(buildings_in(game, hex.id))
        rows = [
            (row.name + f" × {count}" * (count > 1), row.benefits(lasting=True))
            for row, count in buildings.items()
        ]
        size = [("Districts", str(settlement.districts)), ("Built on", _describe_lots(game, settlement))]
        yield Sheet(settlement.title, size + rows)
    rows = [(row.name, row.benefits(lasting=True)) for row in improvements_in(game, hex.id)]
    if rows := rows + [("Road", "Built")] * has_road(game, hex.id):
        yield Sheet("Improvements", rows)


def breaches(game: Game) -> Iterator[str]:
    yield from shared_roles(game)
    settlements = Settlement.all(game)
    settled = Counter(settlement.province for settlement in settlements)
    for hex, count in settled.items():
        if count > 1:
            yield f"{game.province_name(hex)} has {count} settlements; orders reach only the first."
    for settlement in settlements:
        if lots_used(game, settlement.province) > settlement.lots(game):
            yield f"{settlement.title} has more buildings than its districts have room for."
    for building in Building.all(game):
        if building.province not in settled:
            yield f"{building.describe(game)} has no settlement to stand in."


def _describe_unrest(game: Game, kingdom: int) -> str:
    if in_anarchy(game, kingdom):
        return f"{unrest_of(game, kingdom)}: anarchy"
    penalty = unrest_penalty(game, kingdom)
    return str(unrest_of(game, kingdom)) + (f" ({penalty:+} on checks)" if penalty else "")


def _describe_lots(game: Game, settlement: Settlement) -> str:
    return f"{lots_used(game, settlement.province)} of {settlement.lots(game)} lots"
