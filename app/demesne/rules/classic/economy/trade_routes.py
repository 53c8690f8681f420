"""Opening trade routes, giving them ships, and suppressing them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from demesne.engine import Action, Attempt, Choice, Flag, Game, Modifier, Quote, Ref, Spot
from demesne.engine.knowledge import Dossier, knows_of
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal, Route
from demesne.model.names import counted, fold
from demesne.rules.classic.checks import d20
from demesne.rules.classic.economy import trade
from demesne.rules.classic.realm_actions import RealmAction, in_one_realm
from demesne.rules.common.diplomacy.clauses import TradePact
from demesne.rules.common.economy import trade_routes
from demesne.rules.common.economy.trade import LAND, SEA, carried, routes_at, way_between
from demesne.rules.common.economy.trade_routes import laws_on_the_way
from demesne.rules.common.land.giving_up import CloseRoute
from demesne.rules.common.land.holdings import find_holding, working_holding, working_level
from demesne.rules.common.land.paths import describe_path
from demesne.rules.common.land.roads import missing_road
from demesne.rules.common.land.stances import holding_sways, interventions
from demesne.rules.common.land.waterways import is_port
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.vocabulary import AnyProvince, in_gold

WAYS = {LAND: "Land|Road|Overland|Trade", SEA: "Sea|River|Water"}


class OpenTradeRoute(RealmAction, trade_routes.OpenTradeRoute, frozen=True):
    help = "Open a route from your guild to a province of another terrain or race, by road or with ships."
    wordings = (
        "[Create|Open] [a] [{smuggling}] [{way}] trade route from {start} to {end}",
        "[Create|Open] [a] {smuggling} [{way}] route from {start} to {end}",
    )
    clauses = ("by {way}",)
    called = ("Trade route",)
    private_result = True

    way: Annotated[str, Choice.of("By", WAYS)] = LAND
    smuggling: Annotated[bool, Flag("Smuggling", "smuggling|secret")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        guild = working_holding(game, order.regent, self.start, "guild")
        self._require_markets(game)
        path = way_between(game, self.way, (self.start, self.end))
        if not path and self.way == LAND:
            return missing_road(game, self.start, self.end)
        if not path:
            raise Refusal("No sea or river joins them.")
        sways = [
            one
            for one in holding_sways(game, self.start, "guild", "law")
            if one[:2] != (order.regent, "guild")
        ]
        modifiers = [
            Modifier("own guild", guild.level),
            *interventions(game, order, self, self.start, sways),
        ]
        terms = game.terms(self)
        cost = times(terms.cost, terms.figures["smuggling_cost_factor"] if self.smuggling else 1)
        with game.world.trial():
            notes = tuple(_prospects(game, self._open(game, order.regent), path))
        return Quote(cost, d20(terms.target, modifiers), notes=notes, path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = self._open(game, attempt.regent)
        worth = in_gold(game, carried(game, route, trade.full_value(game, route)))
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
        start, end = self.ends(game)
        if start.terrain == end.terrain and fold(start.race) == fold(end.race):
            raise Refusal(
                f"{start.name} and {end.name} have the same terrain and race, so they have nothing to trade."
            )
        for province in (start, end):
            if trade.slots_taken(game, province) >= (slots := trade.route_slots(game, province)):
                raise Refusal(
                    f"{province.name} has no free slot: its level allows {counted(slots, 'trade route')}."
                )

    def _open(self, game: Game, regent: int) -> Route:
        """By water, it takes idle ships at its ends until it has enough."""
        route = game.world.put(
            Route(regent=regent, start=self.start, end=self.end, kind=self.way, secret=self.smuggling)
        )
        moored = (unit for end in (self.start, self.end) for unit in game.world.units.by("province", end))
        idle = [unit for unit in moored if unit.ship and unit.regent == regent and "route" not in unit.traits]
        if self.way == SEA and not idle:
            raise Refusal("A route by water needs an idle ship of yours at one of its ends.")
        for ship in idle:
            if carried(game, route, full := trade.full_value(game, route)) < full:
                game.set_traits(ship, route=route.id)
        return route


def _prospects(game: Game, route: Route, path: tuple[int, ...]) -> Iterator[str]:
    full = trade.full_value(game, route)
    value = carried(game, route, full)
    yield describe_path(game, path)
    more = f", or {in_gold(game, full)} with more ships" if value < full else ""
    yield f"Earns {in_gold(game, value)} a turn{more}."
    for ruler, source, gold in trade.RULES.payments(game, route):
        if source == trade.TOLLS:
            yield f"{game.regent_name(ruler)} takes a toll of {in_gold(game, gold)}."
    yield from laws_on_the_way(game, [route.regent], path)


class AssignShips(trade_routes.AssignShips, frozen=True):
    trade = trade.RULES


def _can_suppress(game: Game, regent: int, route: Route, province: Province) -> bool:
    guild = find_holding(game, route.regent, route.start, "guild")
    outranks = working_level(game, regent, province.id, "law") > (guild.level if guild else 0)
    return regent in (route.regent, province.occupier) or outranks


def _routes_here(game: Game, regent: int, args: Args) -> list[int]:
    if (province := game.world.provinces.get(args.get("province"))) is None:
        return [
            route.id for route in game.world.routes if route.kind != LEY and knows_of(game, regent, route)
        ]
    has_say = province.occupier == regent or working_level(game, regent, province.id, "law")
    routes = routes_at(game, province.id)
    return [
        route.id for route in routes if route.regent == regent or (has_say and knows_of(game, regent, route))
    ]


class SuppressRoute(Action, frozen=True):
    id = "suppress_route"
    name = "Suppress Trade Route"
    help = (
        "Destroy a trade route for good. Unless it is your own, you must occupy one of its ends, or have "
        "law there above the level of its guild."
    )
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
            if route.kind == LEY or not knows_of(game, regent, route):
                raise Refusal(f"There is no route {self.route}.")
            return route
        if self.province is None:
            raise Refusal("Choose a route, or the province where spies have found smuggling.")
        place = game.world.provinces[self.province]
        found = {id for known in Dossier.all(game, regent=regent, province=place.id) for id in known.routes}
        if routes := [route for route in routes_at(game, place.id) if route.id in found]:
            return max(routes, key=lambda route: _can_suppress(game, regent, route, place))
        raise Refusal(f"{game.regent_name(regent)} knows of no smuggling in {place.name}.")

    def require(self, game: Game, order: Order) -> None:
        route = self.target(game, order.regent)
        ends = [game.world.provinces[id] for id in (route.start, route.end) if self.province in (None, id)]
        if not any(_can_suppress(game, order.regent, route, end) for end in ends):
            raise Refusal(
                "It takes a law holding above the level of the route's guild, or an occupation, at one end."
            )
        if TradePact.between(game, order.regent, route.regent) and not route.secret:
            raise Refusal(f"A trade agreement with {game.regent_name(route.regent)} protects it.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = self.target(game, attempt.regent)
        trade.RULES.close(game, route, f"{game.regent_name(attempt.regent)} has closed it", not route.secret)
        return "The route is destroyed."


class DropRoute(CloseRoute, frozen=True):
    """Here "Close route" is a ruler's decree."""

    help = "Give up a trade route or a ley line of your own."
    name = "Drop Route"
    wordings = ("Drop|Discontinue|Abandon [my|the] [trade] route {route}", CloseRoute.wordings[1])
    example = "Drop route 1"
