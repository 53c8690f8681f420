"""Trade routes: their guilds, their way and their ships, and paying out what they earn."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from demesne.engine import Estimate, Game, RouteState, amounts
from demesne.engine.belongings import told_as_one
from demesne.model import Holding, Refusal, Regent, Route, Unit
from demesne.rules.common.land.holdings import find_holding, working_holding
from demesne.rules.common.land.roads import joined_by_road, road_between
from demesne.rules.common.land.waterways import water_between
from demesne.rules.common.magic.ley_lines import LEY, trace_ley_line
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.common.war.fleets import Blockade
from demesne.rules.common.war.troops import SHIPS

LAND, SEA = "land", "sea"
TRADE_INCOME = "Trade routes"


class Stop(NamedTuple):
    """One guild on a route."""

    regent: int
    province: int

    def guild(self, game: Game) -> Holding | None:
        return find_holding(game, self.regent, self.province, "guild")


class Payment(NamedTuple):
    regent: int
    source: str
    gold: Decimal


class TradeRules:
    """A ruleset gives its formulas by overriding `payments`, and whatever else differs."""

    def payments(self, game: Game, route: Route) -> list[Payment]:
        """What a running route pays each turn, and what is taken from that."""
        raise NotImplementedError

    def stops(self, game: Game, route: Route) -> list[Stop]:
        return [Stop(route.regent, route.start), Stop(partner_of(route), route.end)]

    def path(self, game: Game, route: Route) -> tuple[int, ...]:
        path = [route.start]
        for leg in pairwise(stop.province for stop in self.stops(game, route)):
            path += (way_between(game, route.kind, leg) or leg)[1:]
        return tuple(path)

    def problem(self, game: Game, route: Route) -> str:
        """Why it earns nothing for now."""
        return stoppage(game, route, self.stops(game, route)[:2], (route.start, route.end))

    def remark(self, game: Game, route: Route) -> str:
        """Why it earns less than it might."""
        return ""

    def taxed_by(self, game: Game, regent: int) -> Iterable[Route]:
        """Others' routes from which the regent may take something."""
        return ()

    def owners(self, game: Game, route: Route) -> list[int]:
        return list(dict.fromkeys(stop.regent for stop in self.stops(game, route)[:2]))

    def routes_of(self, game: Game, regent: int) -> list[Route]:
        """Those that the regent has opened or is the partner in, oldest first."""
        guilds = (
            holding.province
            for holding in game.world.holdings.by("regent", regent)
            if holding.type == "guild"
        )
        joint = (
            route
            for end in guilds
            for route in trade_routes(game, "end", end)
            if regent in self.owners(game, route)
        )
        return _distinct([*trade_routes(game, "regent", regent), *joint])

    def earnings(self, game: Game, route: Route, regent: int, source: str = "") -> Decimal:
        paid = (
            one for one in self.payments(game, route) if one.regent == regent and source in ("", one.source)
        )
        return sum((one.gold for one in paid), Decimal())

    def trace(self, game: Game, route: Route) -> RouteState:
        if route.kind == LEY:
            return trace_ley_line(game, route)
        return RouteState(self.path(game, route) or (route.start, route.end), self.problem(game, route))

    def expected(self, game: Game, regent: Regent) -> list[Estimate]:
        routes = _distinct([*self.routes_of(game, regent.id), *self.taxed_by(game, regent.id)])
        paid = (
            one for route in routes if not self.problem(game, route) for one in self.payments(game, route)
        )
        return [Estimate(source, "gold", gold) for payee, source, gold in paid if payee == regent.id]

    def collect(self, game: Game, regent: Regent) -> None:
        """Pay out the routes that the regent opened, to all who have a part in them."""
        for route in trade_routes(game, "regent", regent.id):
            problem, ends = self.problem(game, route), game.route_ends(route)
            paid = [] if problem else [one for one in self.payments(game, route) if one.gold]
            for payee, source, gold in paid:
                game.receive(payee, amounts(gold=gold), f"{source}, {ends}")
            for payee in dict.fromkeys((*self.owners(game, route), *(one.regent for one in paid))):
                own = [one for one in paid if one.regent == payee]
                is_theirs, gold_in_all = payee in self.owners(game, route), sum(one.gold for one in own)
                whose, verb = ("Trade route", "earns") if is_theirs else ("Another's trade route", "pays you")
                text = f"{whose} from {ends} {verb} {in_gold(game, gold_in_all)}."
                details = [f"{in_gold(game, one.gold)}: {one.source}" for one in own if len(own) > 1]
                text = f"{text} {problem or self.remark(game, route)}".strip()
                game.tell("trade", text, regent=payee, province=route.start, details=details)

    def close(self, game: Game, route: Route, cause: str, is_public: bool = False) -> None:
        text = f"Trade route from {game.route_ends(route)} is lost: {cause}."
        with told_as_one(
            game,
            "route_lost",
            text,
            concerns=self.owners(game, route),
            province=route.start,
            public=is_public,
        ):
            game.world.remove(route)


def trade_routes(game: Game, field: str, value: int) -> list[Route]:
    """They share their table with ley lines."""
    return [route for route in game.world.routes.by(field, value) if route.kind != LEY]


def routes_at(game: Game, province: int) -> list[Route]:
    """Oldest first."""
    return _distinct(trade_routes(game, "start", province) + trade_routes(game, "end", province))


def partner_of(route: Route) -> int:
    """Whose guild stands at the far end."""
    return int(route.traits.get("partner", route.regent))


def way_between(game: Game, kind: str, stops: Sequence[int]) -> tuple[int, ...]:
    return (water_between if kind == SEA else road_between)(game, stops)


def stoppage(game: Game, route: Route, guilds: Iterable[Stop], provinces: Sequence[int]) -> str:
    """Why these guilds cannot trade through these provinces for now."""
    try:
        for stop in guilds:
            working_holding(game, stop.regent, stop.province, "guild")
    except Refusal as refusal:
        return str(refusal)
    legs = list(pairwise(provinces))
    if route.kind != SEA:
        return (
            ""
            if all(joined_by_road(game, *leg) for leg in legs)
            else "Its road or one of its bridges is gone."
        )
    for blockade in (one for id in provinces for one in Blockade.all(game, province=id)):
        if not blockade.lapse(game):
            return f"{blockade.describe(game)}."
    if not all(water_between(game, leg) for leg in legs):
        return "No sea or river joins its ends."
    return "" if cargo_of(game, fleet_of(game, route)) else "No ship is assigned to it."


def fleet_of(game: Game, route: Route) -> list[Unit]:
    return game.world.units.by("traits.route", route.id)


def cargo_of(game: Game, ships: Sequence[Unit]) -> int:
    return sum(game.figures[SHIPS][ship.type].cargo for ship in ships if ship.type in game.figures[SHIPS])


def carried(game: Game, route: Route, worth: Decimal) -> Decimal:
    """By water, a route earns no more than its ships can carry."""
    return min(worth, Decimal(cargo_of(game, fleet_of(game, route)))) if route.kind == SEA else worth


def _distinct(routes: Iterable[Route]) -> list[Route]:
    return [route for _, route in sorted({route.id: route for route in routes}.items())]
