"""What trade routes and chains are worth, and what stops or destroys them."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, NamedTuple

from demesne.engine import Figure, Game, Ref, RouteState, Section, amounts
from demesne.engine.params import Args
from demesne.model import Holding, Province, Refusal, Regent, Route, Unit, World
from demesne.rules.common.bands import Band
from demesne.rules.common.court.transfers import Asset
from demesne.rules.common.dice import Percent, happens
from demesne.rules.common.economy.trade import SEA, cargo_of, routes_at, trade_routes
from demesne.rules.common.land.holdings import find_holding, working_holding
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.land.roads import joined_by_road, road_between
from demesne.rules.common.land.waterways import water_between
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.traits import set_traits
from demesne.rules.common.vocabulary import ProvinceRef


class Trade(Figure, frozen=True):
    routes_by_level: dict[Band, int]
    """How many routes a guild of each level can support."""
    chain_bonus: Decimal
    """For each guild after the first two."""
    port_level: int
    most_sea_areas: int
    ruinous_events: tuple[str, ...]
    ruin_percent: Percent
    """The chance, each turn that such an event goes unanswered, that it destroys a route ending there."""
    goods: dict[str, tuple[str, ...]]
    """What a new world's provinces may produce, by terrain."""


TRADE = Section("trade", "Trade routes", Trade)


class ChainLink(Asset, frozen=True, kw_only=True):
    kind = "trade_chain"
    name = "Trade chain"
    public = True

    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes")]

    def describe(self, game: Game) -> str:
        return f"Trade route {game.route_name(self.route)} goes on to {game.province_name(self.province)}"


class Stop(NamedTuple):
    """One guild on a route."""

    regent: int
    province: int

    def guild(self, game: Game) -> Holding | None:
        return find_holding(game, self.regent, self.province, "guild")


def routes_ending_in(game: Game, province: int) -> list[Route]:
    """Oldest first."""
    return [game.world.routes[id] for id in sorted({route.id for route in routes_at(game, province)})]


def partner_of(route: Route) -> int:
    """Whose guild stands at the far end."""
    return int(route.traits.get("partner", route.regent))


def shares(route: Route) -> dict[int, Decimal]:
    if partner_of(route) == route.regent:
        return {route.regent: Decimal(1)}
    own = Decimal(route.traits.get("share", 50)) / 100
    return {route.regent: own, partner_of(route): 1 - own}


def routes_of(game: Game, regent: int) -> list[Route]:
    """The routes that the regent owns, or shares as a partner."""

    def by_partner() -> dict[int, list[Route]]:
        joint = defaultdict(list)
        for route in game.world.routes:
            if route.kind != LEY and partner_of(route) != route.regent:
                joint[partner_of(route)].append(route)
        return dict(joint)

    shared = game.world.memo("joint routes", [game.world.routes], by_partner)
    return [*trade_routes(game, "regent", regent), *shared.get(regent, ())]


def links_of(game: Game, route: Route) -> list[ChainLink]:
    links = [link for owner in shares(route) for link in ChainLink.all(game, regent=owner)]
    return sorted((link for link in links if link.route == route.id), key=lambda link: link.id)


def stops_of(game: Game, route: Route) -> list[Stop]:
    links = [Stop(link.regent, link.province) for link in links_of(game, route)]
    return [Stop(route.regent, route.start), Stop(partner_of(route), route.end), *links]


def routes_supported(game: Game, stop: Stop) -> int:
    ending = sum(stop in stops_of(game, route)[:2] for route in routes_ending_in(game, stop.province))
    return ending + len(ChainLink.all(game, regent=stop.regent, province=stop.province))


def goods_of(game: Game, stop: Stop) -> str:
    """A speciality guild deals in its speciality. A province with no goods set has those of its terrain."""
    guild, province = stop.guild(game), game.world.provinces[stop.province]
    speciality = guild.traits.get("speciality", "") if guild else ""
    return str(speciality) or province.goods or f"the goods of {game.terrain(province).name.lower()}"


def worth(game: Game, stops: Sequence[Stop]) -> Decimal:
    levels = [guild.level if (guild := stop.guild(game)) else 0 for stop in stops]
    average = round(Decimal(sum(levels)) / len(levels), 2)
    return average + game.figures[TRADE].chain_bonus * (len(stops) - 2)


def fleet_of(game: Game, route: Route) -> list[Unit]:
    units = [unit for owner in shares(route) for unit in game.world.units.by("regent", owner)]
    return [unit for unit in units if unit.ship and unit.traits.get("route") == route.id]


def problem_with(game: Game, kind: str, stops: Sequence[Stop]) -> str:
    """Why trade cannot flow between these guilds for now, if it cannot."""
    try:
        for stop in stops:
            working_holding(game, stop.regent, stop.province, "guild")
    except Refusal as refusal:
        return str(refusal)
    legs = list(pairwise(stop.province for stop in stops))
    if kind == SEA:
        return "" if all(water_between(game, leg) for leg in legs) else "No waterway joins its ports."
    return (
        "" if all(joined_by_road(game, *leg) for leg in legs) else "Its road or one of its bridges is gone."
    )


def route_income(game: Game, route: Route) -> tuple[Decimal, str]:
    """What it earns this turn, and why that is less than it might be."""
    stops = stops_of(game, route)
    if problem := problem_with(game, route.kind, stops[:2]):
        return Decimal(), problem
    if len(stops) > 2 and (problem := problem_with(game, route.kind, stops[1:])):
        stops = stops[:2]
    value = worth(game, stops)
    if route.kind == SEA and (cargo := cargo_of(game, fleet_of(game, route))) < value:
        return Decimal(cargo), "Its ships cannot carry all the profit." if cargo else "It has no ships."
    return value, problem


def trace_trade(game: Game, route: Route) -> RouteState:
    path = [route.start]
    for leg in pairwise(stop.province for stop in stops_of(game, route)):
        path += ((water_between(game, leg) if route.kind == SEA else road_between(game, leg)) or leg)[1:]
    income, problem = route_income(game, route)
    return RouteState(tuple(path), "" if income else problem)


def passes(game: Game, route: Route, province: int) -> bool:
    return route.kind != LEY and province in trace_trade(game, route).path


def routes_through(game: Game, regent: int, args: Args) -> list[int]:
    routes = [route for route in game.world.routes if not route.secret]
    return [route.id for route in routes if "province" not in args or passes(game, route, args["province"])]


def trade_income(game: Game, regent: Regent) -> Decimal:
    routes = routes_of(game, regent.id)
    return sum((route_income(game, route)[0] * shares(route)[regent.id] for route in routes), Decimal())


def working_routes(game: Game, regent: Regent) -> int:
    routes = routes_of(game, regent.id)
    return sum(not problem_with(game, route.kind, stops_of(game, route)[:2]) for route in routes)


def show_partners_and_ships(game: Game, viewer: int | None, view: World) -> None:
    """Anyone can see who trades on an open route, and with what. Only its owners know the shares."""
    for seen in view.routes:
        route = game.world.routes[seen.id]
        if "partner" in route.traits:
            view.update(
                seen, traits=route.traits if viewer in shares(route) else {"partner": partner_of(route)}
            )
        for ship in fleet_of(game, route) if route.kind == SEA else ():
            view.update(ship, traits={**view.units[ship.id].traits, "route": route.id})


def route_name(game: Game, route: Route) -> str:
    return f"Trade route from {game.route_ends(route)}"


def collect_trade(game: Game, regent: Regent) -> None:
    for route in routes_of(game, regent.id):
        (gold, problem), name = route_income(game, route), route_name(game, route)
        earned = amounts(gold=gold * shares(route)[regent.id])
        game.receive(regent.id, earned, name)
        game.log(
            f"{name} earns {game.money(earned)}. {problem}".strip(), regent=regent.id, province=route.start
        )


def destroy_route(game: Game, route: Route, cause: str) -> None:
    for link in links_of(game, route):
        link.end(game)
    for ship in fleet_of(game, route):
        set_traits(game, ship, route=None)
    game.world.remove(route)
    text = f"{route_name(game, route)} is lost: {cause}."
    game.log(text, regent=route.regent, province=route.start, seen_by=shares(route))


def end_orphaned_trade(game: Game, province: Province) -> None:
    """A route goes with either of its first two guilds; a later guild takes only the chain with it."""
    for route in routes_ending_in(game, province.id):
        if not all(stop.guild(game) for stop in stops_of(game, route)[:2]):
            destroy_route(game, route, "one of its guilds is gone")
    for link in ChainLink.all(game, province=province.id):
        if not (chained := game.world.routes.get(link.route)) or link.regent not in shares(chained):
            link.end(game)
        elif not Stop(link.regent, link.province).guild(game):
            for fallen in links_of(game, chained):
                fallen.end(game)
            text = f"{route_name(game, chained)} goes no further: the guild in {province.name} is gone."
            game.log(text, regent=chained.regent, province=province.id, seen_by=shares(chained))


def suffer_ruin(game: Game, regent: Regent) -> None:
    figures = game.figures[TRADE]
    for trouble in Trouble.all(game, regent=regent.id):
        if trouble.event in figures.ruinous_events and trouble.since < game.turn:
            routes = [r for r in routes_ending_in(game, trouble.province) if regent.id in shares(r)]
            if routes and happens(game, figures.ruin_percent, "ruin", trouble.province):
                destroy_route(game, routes[0], f"{trouble.describe(game)} went unanswered")
