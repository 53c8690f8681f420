"""What the window, the reports and the checks show of a game."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.engine.money import plain
from demesne.model import Entity, Province, Regent, World
from demesne.rules.common.land.holdings import cap_breaches, find_holding
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.d20.economy import trade
from demesne.rules.d20.economy.accounts import power_of
from demesne.rules.d20.land.building import site_factor
from demesne.rules.d20.slots import court_actions


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    yield Sheet("Court", [("Court actions a round", str(court_actions(game, regent)))])
    if power := power_of(game, regent):
        yield Sheet(
            "Domain power", [(source.capitalize(), plain(amount)) for source, amount in power.items()]
        )


def province_sheets(game: Game, province: Province) -> Iterator[Sheet]:
    if not province.sea:
        yield Sheet("Building", [("Price here", f"{site_factor(game, province):.0%}")])


def reveal(game: Game, viewer: int, view: World) -> Iterator[tuple[Entity, str]]:
    yield from ((route, "share") for route in view.routes.by("traits.partner", viewer))
    for contested in game.world.holdings.by("contested_by", viewer):
        if seen := view.holdings.get(contested.id):
            yield seen, "contested_by"


def breaches(game: Game) -> Iterator[str]:
    yield from cap_breaches(game)
    for route in game.world.routes:
        name, type = ("Ley line", "source") if route.kind == LEY else ("Trade route", "guild")
        for owner, province in trade.RULES.stops(game, route)[:2]:
            if not find_holding(game, owner, province, type):
                lack = f"{game.regent_name(owner)} has no {type} in {game.province_name(province)}"
                yield f"{name} {game.route_ends(route)} will be lost this turn: {lack}."
