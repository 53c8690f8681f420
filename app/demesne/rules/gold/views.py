"""What the docks show of a regent's trade, and what players are not shown."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.model import Entity, Regent, Route, World
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.gold.economy.trade import RULES


def _route_row(game: Game, route: Route, regent: int) -> tuple[str, str]:
    state = RULES.problem(game, route) or f"{in_gold(game, RULES.earnings(game, route, regent))} a turn"
    return f"Route {game.route_ends(route)}", state


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    if routes := RULES.routes_of(game, regent.id):
        yield Sheet("Trade", [_route_row(game, route, regent.id) for route in routes])


def reveal(game: Game, viewer: int, view: World) -> Iterator[tuple[Entity, str]]:
    """Strangers to a province know who holds what there, but not how much."""
    present = {holding.province for holding in view.holdings.by("regent", viewer)}
    for province in present | {province.id for province in view.provinces.by("ruler", viewer)}:
        for holding in view.holdings.by("province", province):
            yield from ((holding, "level"), (holding, "fortified"))
