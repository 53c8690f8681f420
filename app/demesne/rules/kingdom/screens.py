"""The kingdom sheet and the settlement screen."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from demesne.engine import Action, Game
from demesne.engine.money import plain
from demesne.engine.planning import committed, queued
from demesne.engine.records import value_of
from demesne.engine.screens import (
    Board,
    Gauge,
    Line,
    Listing,
    NewRecord,
    Opens,
    Plot,
    Screens,
    Site,
    Tile,
    Ware,
)
from demesne.model import Character, Order, Province, Regent
from demesne.model.names import counted
from demesne.rules.kingdom.court.attributes import holidays_of, kingdom_check
from demesne.rules.kingdom.court.edicts import HolidayEdict, MakeCheck
from demesne.rules.kingdom.court.leaders import ROLES, Appoint, bonus, council, living, served
from demesne.rules.kingdom.court.unrest import UNREST, in_anarchy, unrest_of, unrest_penalty
from demesne.rules.kingdom.economy.census import census, control_dc, overhead
from demesne.rules.kingdom.land.exploration import Claim
from demesne.rules.kingdom.land.settling import AddBuilding, AddDistrict, FoundSettlement
from demesne.rules.kingdom.land.works import (
    BUILDINGS,
    Building,
    BuildingType,
    Settlement,
    buildings_in,
    lots_used,
    settlement_in,
)
from demesne.rules.kingdom.vocabulary import ATTRIBUTES, BUILD_POINTS, GOVERNMENT


def kingdom_board(game: Game, regent: Regent) -> Board:
    checks = {name: kingdom_check(game, regent.id, name) for name in ATTRIBUTES}
    sources = [
        Listing(
            f"{name.title()} {check.bonus:+}",
            ("From", ""),
            [Line((one.label, f"{one.value:+}"), is_trouble=one.value < 0) for one in check.modifiers],
        )
        for name, check in checks.items()
    ]
    gauges = [
        Gauge(name.title(), f"{check.bonus:+}", f"passes {check.chance:.0%}", check.chance < 0.5)
        for name, check in checks.items()
    ]
    leaders = Listing("Leaders", ("Role", "Leader", "Gives"), list(_seats(game, regent.id)), 1)
    towns = Listing("Settlements", ("Name", "Districts", "Lots", "Gives"), list(_towns(game, regent.id)), 3)
    return Board(
        [*gauges, *_gauges(game, regent)],
        [*([one] for one in sources), [leaders, towns]],
        {
            "Edit the kingdom": regent,
            "New leader": NewRecord(Character, {"regent": regent.id}),
            **{
                one.name: _draft(regent.id, one)
                for one in (Appoint, HolidayEdict, MakeCheck)
                if one.id in game.actions
            },
        },
    )


def _gauges(game: Game, regent: Regent) -> Iterator[Gauge]:
    id, has = regent.id, census(game, regent.id)
    size = f"{counted(len(has.hexes), 'hex', 'hexes')}, {counted(has.districts, 'district')}"
    yield Gauge("Control DC", str(control_dc(game, id)), size)
    penalty, is_anarchy = unrest_penalty(game, id), in_anarchy(game, id)
    note = f"{penalty:+} on checks" if penalty else f"anarchy at {game.figures[UNREST].anarchy_from}"
    yield Gauge(
        "Unrest", str(unrest_of(game, id)), "anarchy" if is_anarchy else note, bool(penalty) or is_anarchy
    )
    funds, ordered = game.funds(id, BUILD_POINTS.id), committed(game, id)
    note = f"{game.money(ordered)} ordered" if ordered else "nothing ordered"
    yield Gauge("Treasury", f"{plain(funds)} {BUILD_POINTS.unit}", note)
    upkeep = overhead(game, id) + holidays_of(game, id).cost
    holidays = counted(value_of(game, regent, "holidays"), "holiday")
    yield Gauge("Upkeep", f"{upkeep} {BUILD_POINTS.unit}", f"with {holidays} a year", upkeep > funds)


def _seats(game: Game, kingdom: int) -> Iterator[Line]:
    seated, people = council(game, kingdom), {one.id: one for one in living(game, kingdom)}
    named = {o.args["role"]: o for o in _waiting(game, kingdom, Appoint) if o.args["leader"] in people}
    spoken_for = {one.id for one in seated.values()} | {o.args["leader"] for o in named.values()}
    idle = [one for one in people.values() if one.id not in spoken_for]
    free = [one for one in idle if not one.traits.get("deposed") and Appoint.id in game.actions]
    is_settled = bool(census(game, kingdom).settlements)
    for key, role in game.figures[ROLES].items():
        next_up = f"; {people[named[key].args['leader']].name} is to be appointed" if key in named else ""
        if leader := seated.get(key):
            gives = f"{bonus(game, role, leader):+} {served(role, leader.traits.get('serves')).title()}"
            yield Line((role.name, leader.name + next_up, gives), leader)
            continue
        form: Opens = NewRecord(Character, {"regent": kingdom, "role": key})
        if free:
            best = max(free, key=lambda one: bonus(game, role, one))
            form = _draft(kingdom, Appoint, role=key, leader=best.id)
        cost = f"{-role.vacancy:+} {role.attributes[0].title()}" if role.vacancy and is_settled else ""
        yield Line((role.name, "Vacant" + next_up, cost), named.get(key) or form, bool(cost))
    for one in idle:
        yield Line(("Deposed" if one.traits.get("deposed") else "No role", one.name, ""), one)


def _towns(game: Game, kingdom: int) -> Iterator[Line]:
    for town in census(game, kingdom).settlements:
        lots = f"{lots_used(game, town.province)} of {town.lots(game)}"
        yield Line(
            (town.title, str(town.districts), lots, _gives(game, town.province)),
            game.world.provinces[town.province],
        )


def _gives(game: Game, hex: int) -> str:
    sums = {name: sum(getattr(one, name) for one in buildings_in(game, hex)) for name in ATTRIBUTES}
    return ", ".join(f"{value:+} {name.title()}" for name, value in sums.items() if value)


def settlements(game: Game) -> dict[int, str]:
    """With those that are about to be founded, which can be built in already."""
    planned = {
        hex.id: order.args.get("title") or hex.name
        for order in game.world.orders.by("action", FoundSettlement.id)
        if order.status == "queued" and (hex := game.world.provinces.get(order.args["province"]))
    }
    return planned | {one.province: one.title for one in reversed(Settlement.all(game))}


def settlement_site(game: Game, hex: Province) -> Site:
    town, rows, lots = (
        settlement_in(game, hex.id),
        game.figures[BUILDINGS],
        game.figures[GOVERNMENT].district_lots,
    )
    claimants = (one.regent for one in Claim.all(game, province=hex.id))
    ruler = hex.ruler or next(claimants, None)
    ordered = [o for o in _waiting(game, ruler, AddBuilding) if o.args["province"] == hex.id]
    standing = town.districts if town else 0
    planned = (not town) + sum(o.args["province"] == hex.id for o in _waiting(game, ruler, AddDistrict))
    works = [(one.type, None, game.world.effects[one.id]) for one in Building.all(game, province=hex.id)]
    tiles = [
        (
            type,
            Tile(
                rows[type].name,
                rows[type].lots,
                rows[type].benefits(lasting=not order),
                _shade(rows[type]),
                order,
                record,
            ),
        )
        for type, order, record in [*works, *((o.args["type"], o, None) for o in ordered)]
        if type in rows
    ]
    districts = _share_out(game, tiles, standing + planned)
    facts = [
        game.regent_name(ruler) if ruler else "No ruler",
        f"{lots_used(game, hex.id)} of {standing * lots} lots built on" if town else "To be founded",
        _gives(game, hex.id),
    ]
    buttons: dict[str, Opens] = {"Edit the settlement": game.world.effects[town.id]} if town else {}
    if ruler and AddDistrict.id in game.actions:
        buttons[AddDistrict.name] = _draft(ruler, AddDistrict, province=hex.id)
    return Site(
        settlements(game)[hex.id],
        " · ".join(filter(None, facts)),
        ruler,
        [Plot(f"District {at + 1}", lots, its, at >= standing) for at, its in enumerate(districts)],
        [name.title() for name in ATTRIBUTES],
        ("Building", BUILD_POINTS.unit, "Lots", "Econ", "Loy", "Stab", "Unrest", "Income"),
        {3: 1, 4: 1, 5: 1, 6: -1, 7: 1},
        [
            Ware(
                (
                    row.name,
                    row.price,
                    row.lots,
                    row.economy,
                    row.loyalty,
                    row.stability,
                    row.unrest,
                    row.income - row.upkeep,
                ),
                row.benefits(),
                AddBuilding.id,
                {"province": hex.id, "type": type},
            )
            for type, row in rows.items()
        ],
        buttons,
    )


def _share_out(game: Game, tiles: list[tuple[str, Tile]], count: int) -> list[list[Tile]]:
    """The rules count a settlement's lots together. Each is drawn in the first district with room."""
    districts: list[list[Tile]] = [[] for _ in range(count)]
    free, held = [game.figures[GOVERNMENT].district_lots] * count, Counter[tuple[int, str]]()
    for type, tile in tiles:
        limit = game.figures[BUILDINGS][type].limit
        at = min(range(count), key=lambda at: (free[at] < tile.lots, held[at, type] >= limit))
        districts[at].append(tile)
        free[at] -= tile.lots
        held[at, type] += 1
    return districts


def _shade(row: BuildingType) -> int | None:
    """The attribute that it does most for."""
    values = [getattr(row, name) for name in ATTRIBUTES]
    return values.index(max(values)) if max(values) > 0 else None


def _waiting(game: Game, kingdom: int | None, action: type[Action]) -> list[Order]:
    return [order for order in queued(game, kingdom) if order.action == action.id] if kingdom else []


def _draft(kingdom: int, action: type[Action], **args: Any) -> Order:
    return Order(regent=kingdom, action=action.id, args=args)


SCREENS = Screens("Kingdom sheet", kingdom_board, "Settlement", settlements, settlement_site)
