"""Opening trade routes, giving them ships, and suppressing them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from demesne.engine import Action, Attempt, Choice, Flag, Game, Modifier, Quote, Ref, Spot, amounts
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal, Route
from demesne.model.names import counted, fold, listed
from demesne.rules.classic.checks import d20
from demesne.rules.classic.diplomacy.treaties import has_trade_pact
from demesne.rules.classic.economy import trade
from demesne.rules.classic.realm_actions import Realm, in_one_realm
from demesne.rules.common.economy.trade import LAND, SEA, routes_at
from demesne.rules.common.intrigue.knowledge import KnownRoute, knows_route
from demesne.rules.common.land.holdings import find_holding, holdings_in, land, working_holding, working_level
from demesne.rules.common.land.paths import describe_path
from demesne.rules.common.land.roads import missing_road, road_between
from demesne.rules.common.land.stances import holding_levers, interventions
from demesne.rules.common.land.waterways import is_port, water_between
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.traits import set_traits
from demesne.rules.common.vocabulary import AnyProvince, FromRef, ToRef, in_gold
from demesne.rules.common.war.ships import ForShips, OwnShips, own_ships

WAYS = {LAND: "Land|Road|Overland|Trade", SEA: "Sea|River|Water"}


class OpenTradeRoute(Realm, frozen=True):
    id = "trade_route"
    name = "Trade Route"
    help = "Open a route from your guild to a province of another terrain or race, by road or with ships."
    wordings = (
        "[Create|Open] [a] [{smuggling}] [{way}] trade route from {start} to {end}",
        "[Create|Open] [a] {smuggling} [{way}] route from {start} to {end}",
    )
    clauses = ("by {way}",)
    example = "Trade route from Alder to Cedar"
    group = "Trade"
    icon = "swap-horizontal-bold"
    called = ("Trade route",)
    private_result = True

    start: FromRef
    end: ToRef
    way: Annotated[str, Choice.of("By", WAYS)] = LAND
    smuggling: Annotated[bool, Flag("Smuggling", "smuggling|secret")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        guild = working_holding(game, order.regent, self.start, "guild")
        self._require_markets(game)
        path = (water_between if self.way == SEA else road_between)(game, (self.start, self.end))
        if not path and self.way == LAND:
            return missing_road(game, self.start, self.end)
        if not path:
            raise Refusal("No sea or river joins them.")
        levers = [
            one
            for one in holding_levers(game, self.start, "guild", "law")
            if one[:2] != (order.regent, "guild")
        ]
        modifiers = [
            Modifier("own guild", guild.level),
            *interventions(game, order, self, self.start, levers),
        ]
        terms = game.terms(self)
        cost = times(terms.cost, terms.figures["smuggling_cost_factor"] if self.smuggling else 1)
        with game.world.trial():
            notes = _prospects(game, self._open(game, order.regent), path)
        return Quote(cost, d20(terms.target, modifiers), notes=notes, path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = self._open(game, attempt.regent)
        worth = in_gold(game, trade.route_value(game, route))
        return f"Opened, worth {worth} a turn."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.smuggling

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        routes = (self, *others)
        return (
            order.realm
            and len(routes) <= game.terms(self).whole("most_in_realm_action")
            and len({route.way for route in routes}) == 1
            and sum(route.smuggling for route in routes) <= 1
            and in_one_realm(game, (route.start for route in routes))
        )

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        if spot is None:
            yield {}
        elif find_holding(game, regent, spot.province, "guild"):
            yield {"start": spot.province}
            if is_port(game, spot.province):
                yield {"start": spot.province, "way": SEA}

    def _require_markets(self, game: Game) -> None:
        start, end = land(game, self.start), land(game, self.end)
        if start == end:
            raise Refusal("Choose two different provinces.")
        if start.terrain == end.terrain and fold(start.race) == fold(end.race):
            raise Refusal(f"{start.name} and {end.name} have the same terrain and race, so nothing to trade.")
        for province in (start, end):
            if len(routes_at(game, province.id)) >= (slots := trade.route_slots(game, province)):
                raise Refusal(
                    f"{province.name} has no free slot: its level allows {counted(slots, 'trade route')}."
                )

    def _open(self, game: Game, regent: int) -> Route:
        """By water, it takes idle ships at its ends until it has enough."""
        route = game.world.put(
            Route(regent=regent, start=self.start, end=self.end, kind=self.way, secret=self.smuggling)
        )
        if self.way == SEA and not trade.idle_ships(game, route):
            raise Refusal("A route by water needs an idle ship of yours at one of its ends.")
        for ship in trade.idle_ships(game, route):
            if trade.route_value(game, route) < trade.full_value(game, route):
                set_traits(game, ship, route=route.id)
        return route


def _prospects(game: Game, route: Route, path: tuple[int, ...]) -> tuple[str, ...]:
    value, full = trade.route_value(game, route), trade.full_value(game, route)
    more = f", or {in_gold(game, full)} with more ships" if value < full else ""
    notes = [describe_path(game, path), f"Earns {in_gold(game, value)} a turn{more}."]
    notes += [
        f"{game.regent_name(ruler)} takes a toll of {in_gold(game, gold)}."
        for ruler, gold in trade.tolls(game, route)
    ]
    laws = [
        f"{game.regent_name(law.regent)} ({law.level}) in {game.province_name(law.province)}"
        for province in path
        for law in holdings_in(game, province, "law")
        if law.regent != route.regent and law.level and not (law.secret or law.contested)
    ]
    return (*notes, f"Others' law on the way: {listed(laws)}.") if laws else tuple(notes)


def _own_sea_routes(game: Game, regent: int, args: Args) -> list[int]:
    return [route.id for route in game.world.routes.by("regent", regent) if route.kind == SEA]


class AssignShips(ForShips, frozen=True):
    id = "assign_ships"
    name = "Assign to Trade Route"
    help = "Set ships that lie at either end of your route by water to carry its cargo."
    wordings = ("Assign ship|ships {ships} to [trade] route {route}",)
    example = "Assign ship 4 to trade route 1"
    icon = "package-variant"

    ships: OwnShips
    route: Annotated[int, Ref("Route", "routes", among=_own_sea_routes, spread=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.route not in _own_sea_routes(game, order.regent, {}):
            raise Refusal(
                f"{game.regent_name(order.regent)} has no route {game.route_name(self.route)} by water."
            )
        for ship in own_ships(game, order.regent, self.ships):
            if ship not in trade.ships_at_ends(game, game.world.routes[self.route]):
                raise Refusal(f"Ship {ship.id} must first sail to one end of the route.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for ship in own_ships(game, attempt.regent, self.ships):
            set_traits(game, ship, route=self.route)
        worth = amounts(gold=trade.route_value(game, game.world.routes[self.route]))
        return f"The route now carries {game.money(worth)} a turn."


def _can_suppress(game: Game, regent: int, route: Route, province: Province) -> bool:
    guild = find_holding(game, route.regent, route.start, "guild")
    outranks = working_level(game, regent, province.id, "law") > (guild.level if guild else 0)
    return regent in (route.regent, province.occupier) or outranks


def _routes_here(game: Game, regent: int, args: Args) -> list[int]:
    if (province := game.world.provinces.get(args.get("province"))) is None:
        return [
            route.id for route in game.world.routes if route.kind != LEY and knows_route(game, regent, route)
        ]
    has_say = province.occupier == regent or working_level(game, regent, province.id, "law")
    routes = routes_at(game, province.id)
    return [
        route.id
        for route in routes
        if route.regent == regent or (has_say and knows_route(game, regent, route))
    ]


class SuppressRoute(Action, frozen=True):
    id = "suppress_route"
    name = "Suppress Trade Route"
    help = "Close your own route, or one at whose end your law outranks its guild or your troops occupy."
    wordings = (
        "Suppress|Destroy|Close [trade|smuggling] route {route} [in {province}] [by decree]",
        "Suppress|Destroy|Close [the] smuggling [route] in|at {province} [by decree]",
    )
    example = "Suppress trade route 1 by decree"
    kind = "free"
    group = "Trade"
    icon = "cancel"

    route: Annotated[int | None, Ref("Route", "routes", among=_routes_here, spread=True)] = None
    """Left out, it is a smuggler's that spies have found in the province. They do not learn its ends."""
    province: AnyProvince = None

    def target(self, game: Game, regent: int) -> Route:
        if self.route is not None:
            route = game.world.routes[self.route]
            if route.kind == LEY or not knows_route(game, regent, route):
                raise Refusal(f"There is no route {self.route}.")
            return route
        if self.province is None:
            raise Refusal("Choose a route, or the province where spies have found smuggling.")
        place = game.world.provinces[self.province]
        found = {known.route for known in KnownRoute.all(game, regent=regent, province=place.id)}
        if routes := [route for route in routes_at(game, place.id) if route.id in found]:
            return max(routes, key=lambda route: _can_suppress(game, regent, route, place))
        raise Refusal(f"{game.regent_name(regent)} knows of no smuggling in {place.name}.")

    def quote(self, game: Game, order: Order) -> Quote:
        route = self.target(game, order.regent)
        ends = [game.world.provinces[id] for id in (route.start, route.end) if self.province in (None, id)]
        if not any(_can_suppress(game, order.regent, route, end) for end in ends):
            raise Refusal(
                "It takes a law holding above the level of the route's guild, or an occupation, at one end."
            )
        if has_trade_pact(game, order.regent, route.regent) and not route.secret:
            raise Refusal(f"A trade agreement with {game.regent_name(route.regent)} protects it.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = self.target(game, attempt.regent)
        text = f"{game.regent_name(attempt.regent)} closes trade route {game.route_ends(route)}."
        game.log(text, regent=route.regent, province=route.start, public=not route.secret)
        game.world.remove(route)
        return "The route is destroyed."
