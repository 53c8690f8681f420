"""What trade routes earn, by land and by water, and who takes a share."""

from decimal import Decimal

from demesne.engine import Estimate, Game, RouteState, Section, amounts
from demesne.engine.figures import Figure
from demesne.model import Province, Refusal, Regent, Route, Unit
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.economy.trade import SEA, cargo_of, routes_at, trade_routes
from demesne.rules.common.land.holdings import working_holding
from demesne.rules.common.land.roads import joined_by_road, road_between
from demesne.rules.common.land.waterways import water_between
from demesne.rules.common.magic.ley_lines import LEY, trace_ley_line

TRADE_INCOME = "Trade route"


class Trade(Figure, frozen=True):
    toll: Decimal
    """Paid to the ruler at each end."""
    routes_by_level: dict[Band, int]


TRADE = Section("trade", "Trade routes", Trade)


def route_slots(game: Game, province: Province) -> int:
    return banded(game.figures[TRADE].routes_by_level, province.level) or 0


def ships_at_ends(game: Game, route: Route) -> list[Unit]:
    moored = (unit for end in (route.start, route.end) for unit in game.world.units.by("province", end))
    return [unit for unit in moored if unit.ship and unit.regent == route.regent]


def idle_ships(game: Game, route: Route) -> list[Unit]:
    return [ship for ship in ships_at_ends(game, route) if ship.traits.get("route") not in game.world.routes]


def full_value(game: Game, route: Route) -> Decimal:
    return Decimal(game.world.provinces[route.start].level + game.world.provinces[route.end].level) / 2


def route_value(game: Game, route: Route) -> Decimal:
    """By water, no more than its ships can carry."""
    if route.kind != SEA:
        return full_value(game, route)
    assigned = [ship for ship in ships_at_ends(game, route) if ship.traits.get("route") == route.id]
    return min(full_value(game, route), Decimal(cargo_of(game, assigned)))


def route_problem(game: Game, route: Route) -> str:
    """Why the route earns nothing for now, if it does not."""
    try:
        working_holding(game, route.regent, route.start, "guild")
    except Refusal as refusal:
        return str(refusal)
    if route.kind != SEA:
        return (
            "" if joined_by_road(game, route.start, route.end) else "Its road or one of its bridges is gone."
        )
    if not route_value(game, route):
        return "No ship is assigned to it."
    return "" if water_between(game, (route.start, route.end)) else "No sea or river joins its ends."


def trace_route(game: Game, route: Route) -> RouteState:
    if route.kind == LEY:
        return trace_ley_line(game, route)
    ends = route.start, route.end
    path = water_between(game, ends) if route.kind == SEA else road_between(game, ends)
    return RouteState(path or ends, route_problem(game, route))


def tolls(game: Game, route: Route) -> list[tuple[int, Decimal]]:
    """What each other ruler at an end takes: no more than it earns, and nothing from smugglers."""
    taken, left = [], route_value(game, route)
    for end in () if route.secret else (route.start, route.end):
        ruler = game.world.provinces[end].ruler
        if ruler and ruler != route.regent and (toll := min(game.figures[TRADE].toll, left)):
            taken.append((ruler, toll))
            left -= toll
    return taken


def trade_income(game: Game, regent: Regent) -> Decimal:
    working = (route for route in trade_routes(game, "regent", regent.id) if not route_problem(game, route))
    return sum((route_value(game, route) for route in working), Decimal())


def expected_trade(game: Game, regent: Regent) -> list[Estimate]:
    ruled = [province.id for province in game.world.provinces.by("ruler", regent.id)]
    routes = {route.id: route for id in ruled for route in routes_at(game, id)}
    routes |= {route.id: route for route in trade_routes(game, "regent", regent.id)}
    due = [
        (r.regent, *toll) for r in routes.values() if not route_problem(game, r) for toll in tolls(game, r)
    ]
    return [
        Estimate("Trade routes", "gold", trade_income(game, regent)),
        Estimate(
            "Tolls taken", "gold", sum((gold for _, ruler, gold in due if ruler == regent.id), Decimal())
        ),
        Estimate(
            "Tolls paid", "gold", -sum((gold for owner, _, gold in due if owner == regent.id), Decimal())
        ),
    ]


def collect_trade(game: Game, regent: Regent) -> None:
    for route in trade_routes(game, "regent", regent.id):
        name = f"{TRADE_INCOME} from {game.route_ends(route)}"
        if problem := route_problem(game, route):
            game.log(f"{name} earns nothing. {problem}", regent=regent.id, province=route.start)
            continue
        earned, details = amounts(gold=route_value(game, route)), []
        game.receive(regent.id, earned, name)
        for ruler, gold in tolls(game, route):
            toll = game.pay(regent.id, amounts(gold=gold), f"Toll to {game.regent_name(ruler)}")
            game.receive(ruler, toll, f"Toll from {regent.name}")
            details.append(f"Toll of {game.money(toll)} to {game.regent_name(ruler)}")
        game.log(
            f"{name} earns {game.money(earned)}.", regent=regent.id, province=route.start, details=details
        )
