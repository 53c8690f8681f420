"""Finding trade routes, which share their table with ley lines, and what ships carry on them."""

from collections.abc import Sequence

from demesne.engine import Game
from demesne.model import Route, Unit
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.war.troops import SHIPS

LAND, SEA = "land", "sea"


def trade_routes(game: Game, field: str, value: int) -> list[Route]:
    return [route for route in game.world.routes.by(field, value) if route.kind != LEY]


def routes_at(game: Game, province: int) -> list[Route]:
    return trade_routes(game, "start", province) + trade_routes(game, "end", province)


def cargo_of(game: Game, ships: Sequence[Unit]) -> int:
    return sum(game.figures[SHIPS][ship.type].cargo for ship in ships if ship.type in game.figures[SHIPS])
