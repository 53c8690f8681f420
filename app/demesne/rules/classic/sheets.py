"""What the docks say of a regent and a province."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.engine.money import plain
from demesne.model import Province, Regent
from demesne.model.names import counted, listed
from demesne.rules.classic.economy import power_of
from demesne.rules.classic.trade import route_slots
from demesne.rules.classic.view import UNSEEN_ROUTES
from demesne.rules.common.territory import castellan, garrison
from demesne.rules.common.trade import routes_at
from demesne.rules.common.war import enemies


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
