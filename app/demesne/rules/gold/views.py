"""What the docks show of a regent's trade."""

from collections.abc import Iterator

from demesne.engine import Game, Sheet
from demesne.model import Regent, Route
from demesne.rules.gold.checks import in_gold
from demesne.rules.gold.routes import charter_of, payments, problem_of, routes_of


def _route_row(game: Game, route: Route, regent: int) -> tuple[str, str]:
    charter = charter_of(game, route)
    gold = sum(payment.gold for payment in payments(game, route, charter) if payment.regent == regent)
    return f"Route {game.title('routes', route.id)}", problem_of(
        game, route, charter
    ) or f"{in_gold(game, gold)} a turn"


def regent_sheets(game: Game, regent: Regent) -> Iterator[Sheet]:
    if routes := routes_of(game, regent.id):
        yield Sheet("Trade", [_route_row(game, route, regent.id) for route in routes])
