"""The orders about trade routes that rulesets share: opening one, and giving it ships."""

from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar

from demesne.engine import Attempt, Game, Quote, Ref
from demesne.engine.knowledge import knows_of
from demesne.engine.params import Args
from demesne.model import Holding, Order, Province, Refusal
from demesne.model.names import listed
from demesne.rules.common.economy.trade import SEA, TradeRules, cargo_of, fleet_of
from demesne.rules.common.land.holdings import find_holding, holdings_in, land, working_holdings
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import FromRef, ToRef, in_gold
from demesne.rules.common.war.ships import ForShips, OwnShips, own_ships


class OpenTradeRoute(Local, frozen=True):
    id = "trade_route"
    name = "Trade Route"
    example = "Trade route from Alder to Cedar"
    news = "{regent} opens a trade route from {start} to {end}."
    group = "Trade"
    icon = "swap-horizontal-bold"

    start: FromRef
    end: ToRef

    def ends(self, game: Game) -> tuple[Province, Province]:
        if self.start == self.end:
            raise Refusal("Choose two different provinces.")
        return land(game, self.start), land(game, self.end)

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return find_holding(game, regent, province.id, "guild") is not None


def known_guilds(game: Game, regent: int, province: int) -> list[Holding]:
    return [guild for guild in holdings_in(game, province, "guild") if knows_of(game, regent, guild)]


def guilders_at_end(game: Game, regent: int, args: Args) -> list[int]:
    return [
        guild.regent for guild in known_guilds(game, regent, args.get("end", 0)) if guild.regent != regent
    ]


def laws_on_the_way(game: Game, owners: Collection[int], path: Sequence[int]) -> tuple[str, ...]:
    """A note for the quote, if there are any."""
    laws = [
        f"{game.regent_name(law.regent)} in {game.province_name(province)}"
        for province in path
        for law in working_holdings(game, province, "law")
        if law.regent not in owners and law.level and not law.secret
    ]
    return (f"Others' law on the way: {listed(laws)}.",) if laws else ()


def _sea_routes(game: Game, regent: int, args: Args) -> list[int]:
    routes = (*game.world.routes.by("regent", regent), *game.world.routes.by("traits.partner", regent))
    return [route.id for route in routes if route.kind == SEA]


class AssignShips(ForShips, frozen=True):
    id = "assign_ships"
    name = "Assign Ships"
    help = "Give ships in one of its ports to a trade route by water. They carry its profit until they sail."
    wordings = ("Assign ship|ships {ships} to [sea] [trade] route {route}",)
    example = "Assign ship 4 to trade route 1"
    icon = "package-variant"
    trade: ClassVar[TradeRules]

    ships: OwnShips
    route: Annotated[int, Ref("Route", "routes", among=_sea_routes, spread=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.route not in _sea_routes(game, order.regent, {}):
            raise Refusal(f"{game.regent_name(order.regent)} has no share in such a route by water.")
        route, joining = game.world.routes[self.route], own_ships(game, order.regent, self.ships)
        ports = [stop.province for stop in self.trade.stops(game, route)]
        for ship in joining:
            if ship.province not in ports or game.world.units.by("aboard", ship.id):
                raise Refusal(f"Ship {ship.id} must lie empty in one of the route's ports.")
        fleet = [*joining, *(ship for ship in fleet_of(game, route) if ship not in joining)]
        return Quote(
            game.terms(self).cost,
            notes=(f"Its ships will carry up to {in_gold(game, cargo_of(game, fleet))}.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        for ship in own_ships(game, attempt.regent, self.ships):
            game.set_traits(ship, route=self.route)
        return "Assigned."
