"""What the docks say of a regent and a province, and what players see or do not."""

from collections.abc import Iterator

from msgspec.structs import replace

from demesne.engine import Game, Sheet
from demesne.engine.money import plain
from demesne.model import Province, Regent, World
from demesne.model.names import counted, listed
from demesne.rules.classic.economy.accounts import power_of
from demesne.rules.classic.economy.trade import route_slots
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.intrigue.knowledge import show_discoveries
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.war.declarations import enemies
from demesne.rules.common.war.territory import castellan, garrison

UNSEEN_ROUTES = "unseen_routes"
"""A province's trait in a view: smugglers are hidden, but the slots that they take are not."""


def adjust_view(game: Game, viewer: int | None, view: World) -> None:
    show_discoveries(game, viewer, view)
    for unit in game.world.units:
        if unit.regent == viewer:
            continue
        # A regent knows that units in their colours are not their own.
        flag = unit.traits.get("flag")
        owner = int(flag) if flag and flag != viewer and flag in game.world.regents else unit.regent
        traits = {name: value for name, value in unit.traits.items() if name == "garrison"}
        view.put(replace(view.units[unit.id], regent=owner, traits=traits))
    for route in game.world.routes:
        if route.kind != LEY and route.id not in view.routes:
            for end in (view.provinces[route.start], view.provinces[route.end]):
                view.update(end, traits={UNSEEN_ROUTES: int(end.traits.get(UNSEEN_ROUTES, 0)) + 1})
    for regent in filter(is_dead, game.world.regents):
        view.update(regent, traits={**view.regents[regent.id].traits, "dead": True})


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    if power := power_of(game, regent):
        rows = [(source.capitalize(), plain(amount)) for source, amount in power.items()]
        yield Sheet("Domain power", [*rows, ("Bloodline, the limit", str(regent.bloodline))])
    if hostile := enemies(game, regent.id):
        yield Sheet("War", [("Enemies", listed(map(game.regent_name, sorted(hostile))))])


def province_sheets(game: Game, province: Province) -> Iterator[Sheet]:
    if slots := route_slots(game, province):
        free = max(slots - len(routes_at(game, province.id)) - int(province.traits.get(UNSEEN_ROUTES, 0)), 0)
        yield Sheet("Trade", [("Free route slots", f"{free} of {slots}")])
    if keeper := castellan(game, province):
        inside = f"{counted(len(garrison(game, province)), 'unit')}, with room for {province.castle}"
        yield Sheet("Castle", [("Held by", game.regent_name(keeper)), ("Garrison", inside)])
