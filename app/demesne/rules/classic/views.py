"""What the docks say of a regent and a province, and what players see or do not."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.engine.money import plain
from demesne.model import Province, Regent, World
from demesne.model.names import counted, listed
from demesne.rules.classic.economy.accounts import power_of
from demesne.rules.classic.economy.trade import route_slots, slots_taken
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.territory import castellan, garrison


def conceal(game: Game, public: World) -> None:
    for regent in game.world.regents.ids:
        for unit in game.world.units.by("traits.flag", regent):
            public.update(unit, regent=regent)
    _count_smugglers(game, public)


def reveal(game: Game, viewer: int, view: World) -> tuple[()]:
    _count_smugglers(game, view)
    return ()


def _count_smugglers(game: Game, view: World) -> None:
    for route in game.world.routes.by("secret", True):
        for end in () if route.kind == LEY else (route.start, route.end):
            traits = {**view.provinces[end].traits, "slots_taken": len(routes_at(game, end))}
            view.update(view.provinces[end], traits=traits)


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    if power := power_of(game, regent):
        rows = [(source.capitalize(), plain(amount)) for source, amount in power.items()]
        yield Sheet("Domain power", [*rows, ("Limit (bloodline)", str(regent.bloodline))])
    if hostile := enemies(game, regent.id):
        yield Sheet("War", [("Enemies", listed(map(game.regent_name, sorted(hostile))))])


def province_sheets(game: Game, province: Province) -> Iterator[Sheet]:
    if slots := route_slots(game, province):
        free = max(slots - slots_taken(game, province), 0)
        yield Sheet("Trade", [("Free route slots", f"{free} of {slots}")])
    if keeper := castellan(game, province):
        inside = f"{counted(len(garrison(game, province)), 'unit')}, with room for {province.castle}"
        yield Sheet("Castle", [("Held by", game.regent_name(keeper)), ("Garrison", inside)])
