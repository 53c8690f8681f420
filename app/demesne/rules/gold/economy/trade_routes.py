"""Opening, re-routing and closing trade routes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Self

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Game, Offer, Quote, Ref, Spot
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Order, Refusal, Route
from demesne.model.names import counted
from demesne.routes import cheapest_path
from demesne.rules.common.diplomacy.clauses import TradePact
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.economy import trade_routes
from demesne.rules.common.economy.trade_routes import guilders_at_end, known_guilds, laws_on_the_way
from demesne.rules.common.land import giving_up
from demesne.rules.common.land.holdings import working_holding
from demesne.rules.common.land.paths import describe_path, path_cost, through
from demesne.rules.common.land.roads import by_road, missing_road, road_between
from demesne.rules.common.vocabulary import PathRef, Waypoints, in_gold
from demesne.rules.common.war.enemies import enemies
from demesne.rules.gold.economy.trade import (
    RULES,
    TRADE,
    Charter,
    blockage,
    charter_of,
    guild_routes,
    likely_partner,
    parties,
    payments,
    tariffs_in,
)
from demesne.rules.gold.land.holdings import holding_name
from demesne.rules.gold.land.works import BuildRoad

# More than any detour, so that a taxed province is crossed only if there is no other way.
_TAXED_STEP = 100_000


def _own_routes(game: Game, regent: int, args: Args) -> list[int]:
    return [route.id for route in RULES.routes_of(game, regent)]


OwnRoute = Annotated[int, Ref("Route", "routes", among=_own_routes)]


def own_route(game: Game, regent: int, id: int) -> tuple[Route, Charter]:
    route = game.world.routes[id]
    charter = charter_of(game, route)
    if regent not in parties(route, charter):
        raise Refusal(f"{game.regent_name(regent)} has no part in route {game.route_name(id)}.")
    return route, charter


def _prospects(game: Game, regent: int, route: Route, charter: Charter) -> tuple[str, ...]:
    gold = sum(paid.gold for paid in payments(game, route, charter) if paid.regent == regent)
    earned = f"Earns {game.regent_name(regent)} {in_gold(game, gold)} a turn."
    return (
        describe_path(game, charter.path),
        earned,
        *laws_on_the_way(game, parties(route, charter), charter.path),
    )


class OpenTradeRoute(Joint, trade_routes.OpenTradeRoute, frozen=True):
    help = (
        "Link your guild by road to another, yours or a willing partner's, who then pays as much as you. A "
        "guild carries one route for each level."
    )
    wordings = ("[Create|Open] [a] trade route from {start} to {end}",)
    clauses = ("with {partner}", "via|through {via}")
    asks = ("Trade",)
    is_mutual = True
    public = True

    partner: Annotated[int | None, Ref("With the guild of", "regents", among=guilders_at_end)] = None
    via: Waypoints = ()

    def plan(self, game: Game, regent: int) -> tuple[Route, Charter]:
        partner = self.partner or likely_partner(game, regent, self.end)
        path = road_between(game, (self.start, *self.via, self.end))
        route = Route(regent=regent, start=self.start, end=self.end)
        return route, Charter(province=self.start, route=0, partner=partner, path=path)

    def parties(self, game: Game, order: Order) -> list[Party]:
        partner = self.partner or likely_partner(game, order.regent, self.end)
        return [
            Party(
                partner, self.id, partner not in enemies(game, order.regent), pays_now=game.terms(self).cost
            )
        ]

    def has_agreed(self, game: Game, order: Order, party: Party) -> bool:
        """A trade agreement is consent, and so is ordering the same route from the other end."""
        mirrored = (
            (other.action, other.args.get("start"), other.args.get("end")) == (self.id, self.end, self.start)
            and other.args.get("partner", order.regent) == order.regent
            for other in game.world.orders.by("regent", party.regent)
        )
        return (
            super().has_agreed(game, order, party)
            or any(mirrored)
            or bool(TradePact.between(game, order.regent, party.regent))
        )

    def is_reply_to(self, game: Game, offer: Offer) -> bool:
        return (offer.order.args["start"], offer.order.args["end"]) == (self.end, self.start)

    def as_offered(self, game: Game, order: Order) -> Self:
        return replace(self, partner=self.plan(game, order.regent)[1].partner)

    def quote(self, game: Game, order: Order) -> Quote:
        self.ends(game)
        route, charter = self.plan(game, order.regent)
        if charter.partner not in {guild.regent for guild in known_guilds(game, order.regent, self.end)}:
            raise Refusal(f"There is no such guild in {game.province_name(self.end)} to trade with.")
        _require_room(game, (order.regent, self.start), (charter.partner, self.end))
        if not charter.path:
            legs = pairwise((self.start, *self.via, self.end))
            return missing_road(game, *next(leg for leg in legs if not road_between(game, leg)))
        cost, notes = game.terms(self).cost, _prospects(game, order.regent, route, charter)
        if charter.partner != order.regent:
            notes += (f"{game.regent_name(charter.partner)} pays {game.money(cost)} too.",)
        return self.pending(game, order, Quote(cost, notes=notes, path=charter.path))

    def apply(self, game: Game, attempt: Attempt) -> str:
        route, charter = self.plan(game, attempt.regent)
        if charter.partner != attempt.regent:
            reason = f"Trade route with {game.regent_name(attempt.regent)}"
            game.pay(charter.partner, game.terms(self).cost, reason)
        route = game.world.put(route)
        charter.save(game, route=route.id)
        return "The route is open."


def _require_room(game: Game, *ends: tuple[int, int]) -> None:
    guilds = [working_holding(game, *end, "guild") for end in ends]
    carried = [guild_routes(game, *end) for end in ends]
    if set(carried[0]) & set(carried[1]):
        raise Refusal("A route links these two guilds already.")
    for guild, routes in zip(guilds, carried, strict=True):
        if len(routes) >= guild.level:
            raise Refusal(
                f"{holding_name(game, guild)} can carry only {counted(guild.level, 'trade route')}."
            )


class Reroute(Action, frozen=True):
    id = "reroute"
    name = "Re-route"
    help = (
        "Send a route round a tax or a stoppage, at the price of opening it. In the turn that it is stopped"
        " and the next, this costs nothing and uses no action."
    )
    wordings = ("Reroute|Divert [trade] route {route}", "Re route [trade] route {route}")
    clauses = ("around|round|avoiding {avoid}", "via|through {via}")
    example = "Reroute route 1, around Birch"
    news = "{regent} diverts the trade route from {route}. {result}"
    group = "Trade"
    icon = "directions-fork"
    public = True

    route: OwnRoute
    avoid: Annotated[tuple[int, ...], Ref("Avoiding", "provinces", many=True)] = ()
    via: Waypoints = ()
    path: PathRef = ()

    def is_free(self, game: Game) -> bool:
        if (route := game.world.routes.get(self.route)) is None:
            return False
        charter = charter_of(game, route)
        in_time = game.turn <= (charter.stopped or game.turn) + game.figures[TRADE].free_turns
        return in_time and bool(RULES.problem(game, route))

    def way(self, game: Game, route: Route, charter: Charter, on_roads: bool) -> tuple[int, ...]:
        def step(start: int, end: int) -> float | None:
            if on_roads and not game.world.border(start, end).has_open_road:
                return None
            if end in self.avoid or (end != route.end and blockage(game, route, charter, end)):
                return None
            cost = 1 if on_roads else BuildRoad.step(game, start, end)
            return cost and cost + _TAXED_STEP * bool(tariffs_in(game, end, route.id))

        stops = (route.start, *self.via, route.end)
        return through(stops, lambda start, end: cheapest_path(game.world, start, end, step))

    def settle(self, game: Game, order: Order) -> Self:
        return replace(self, path=self.way(game, *own_route(game, order.regent, self.route), on_roads=True))

    def quote(self, game: Game, order: Order) -> Quote:
        route, charter = own_route(game, order.regent, self.route)
        if {route.start, route.end} & set(self.avoid):
            raise Refusal("A route cannot avoid one of its own ends.")
        path = self.path or self.way(game, route, charter, on_roads=True)
        if not path:
            detour = self.way(game, route, charter, on_roads=False)
            roads = (BuildRoad(route.start, route.end, detour[1:-1]),) if detour else ()
            return Quote(refusals=("There is no other way by road.",), path=detour, suggestions=roads)
        if path == charter.path:
            raise Refusal("It takes the best way by road already.")
        if order.id and not order.slots and not self.is_free(game):
            raise Refusal("The route is running again.")
        path_cost(game, path, by_road(game))
        notes = _prospects(game, order.regent, route, replace(charter, path=path))
        if self.is_free(game):
            return Quote(
                notes=(
                    *notes,
                    "It costs nothing and uses no action, because the route has just been stopped.",
                ),
                path=path,
            )
        return Quote(times(game.terms(self).cost, len(parties(route, charter))), notes=notes, path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        route, charter = own_route(game, attempt.regent, self.route)
        charter = charter.save(game, path=attempt.quote.path)
        if not RULES.problem(game, route):
            charter.save(game, stopped=0)
        return f"It now runs {describe_path(game, attempt.quote.path)}."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None:
            yield {}
        elif spot.across is None:
            for route in RULES.routes_of(game, regent):
                charter = charter_of(game, route)
                if spot.province in charter.path[1:-1]:
                    yield {"route": route.id, "avoid": [spot.province]}
                elif spot.province in (route.start, route.end) and RULES.problem(game, route):
                    yield {"route": route.id}


class CloseRoute(giving_up.CloseRoute, frozen=True):
    help = "Give up a trade route in which you have a part. It closes for your partner too."
