"""Trade routes between two guilds: their way, what stops them, and who gets the gold."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from demesne.engine import ActiveEffect, Amount, FigureTable, Game, Ref, Section
from demesne.model import Route
from demesne.routes import adjacency
from demesne.rules.common.economy.trade import TRADE_INCOME, Payment, Stop, TradeRules
from demesne.rules.common.land.holdings import find_holding, holdings_in, working_level
from demesne.rules.common.land.roads import between, road_between
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.gold.land.holdings import holding_name
from demesne.rules.gold.land.random_events import EVENTS, Trouble
from demesne.rules.gold.land.structures import PRICES, Palace
from demesne.rules.gold.war.wars import besieged

RouteRef = Annotated[int, Ref("Route", "routes")]


class Trade(FigureTable, frozen=True):
    highest_tax: Decimal
    """The most that one decree can take for each domain in the route."""
    free_turns: Annotated[int, Meta(ge=0)]
    """How long after a route is stopped it can be sent another way for nothing. Then it is lost."""


TRADE = Section("trade", TRADE_INCOME, Trade)


class Charter(ActiveEffect, frozen=True, kw_only=True):
    """The terms of a route, filed under the province where it starts."""

    kind = "charter"
    name = "Trade route's way"
    public = True
    reads = "Route {route}, to {partner}'s guild"

    province: ProvinceRef
    route: RouteRef
    partner: Annotated[int, Ref("Guild at the far end", "regents")]
    path: Annotated[tuple[int, ...], Ref("Way", "provinces", many=True)]
    stopped: int = 0
    """The turn in which it was first found stopped; 0 while it runs."""

    def concerns(self, game: Game) -> set[int]:
        return set()


class Edict(ActiveEffect, frozen=True, kw_only=True):
    """A decree on a route that passes through a province."""

    public = True

    regent: RegentRef
    province: ProvinceRef
    route: RouteRef

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, *RULES.owners(game, game.world.routes[self.route])}


class Tariff(Edict, frozen=True, kw_only=True):
    kind = "tariff"
    name = "Tax on a trade route"
    reads = "{regent} taxes route {route} {gold} gold in {province}"

    gold: Annotated[Decimal, Amount("Gold a turn")]


class Suppression(Edict, frozen=True, kw_only=True):
    kind = "suppression"
    name = "Suppressed trade route"
    reads = "{regent} suppresses route {route} in {province}"


def likely_partner(game: Game, regent: int, end: int) -> int:
    """The regent themselves if they have a guild at the far end, or else whoever has the largest open one."""
    guilds = [
        guild for guild in holdings_in(game, end, "guild") if guild.regent == regent or not guild.secret
    ]
    return max(guilds, key=lambda guild: (guild.regent == regent, guild.level)).regent if guilds else regent


def charter_of(game: Game, route: Route) -> Charter:
    """A route that was imported or drawn by the GM takes the likely partner and the shortest road."""
    filed = next((c for c in Charter.all(game, province=route.start) if c.route == route.id), None)
    if filed and filed.path[:1] + filed.path[-1:] == (route.start, route.end):
        return filed
    return Charter(
        id=filed.id if filed else 0,
        province=route.start,
        route=route.id,
        partner=likely_partner(game, route.regent, route.end),
        path=road_between(game, (route.start, route.end)),
    )


def parties(route: Route, charter: Charter) -> list[int]:
    return list(dict.fromkeys((route.regent, charter.partner)))


def guild_routes(game: Game, regent: int, province: int) -> list[int]:
    """The routes that the regent's guild there carries, oldest first."""
    routes = game.world.routes
    found = [route.id for route in routes.by("start", province) if route.regent == regent]
    found += [route.id for route in routes.by("end", province) if charter_of(game, route).partner == regent]
    return sorted(found)


def cannot_suppress(game: Game, regent: int, province: int, route: Route) -> str:
    if game.world.provinces[province].ruler != regent:
        return f"Only the ruler of {game.province_name(province)} can suppress a route there."
    guild = find_holding(game, route.regent, route.start, "guild")
    if working_level(game, regent, province, "law") < max(guild.level if guild else 0, 1):
        return "The ruler's law there must be at least the level of the guild that opened the route."
    return ""


def tariffs_in(game: Game, province: int, route: int) -> list[Tariff]:
    levied = [tariff for tariff in Tariff.all(game, province=province) if tariff.route == route]
    return [tariff for tariff in levied if working_level(game, tariff.regent, province, "law")]


def blockage(game: Game, route: Route, charter: Charter, province: int) -> str:
    """What keeps the route from passing through the province, if anything does."""
    place = game.world.provinces[province]
    is_host = province in (route.start, route.end)
    if place.occupier and (is_host or place.occupier not in parties(route, charter)):
        return f"{place.name} is occupied."
    for trouble in Trouble.all(game, province=province):
        event = game.figures[EVENTS].get(trouble.event)
        ignored = (
            trouble.ignored and event and event.stops_trade and trouble.regent in parties(route, charter)
        )
        if ignored or trouble.halts == "trade":
            return f"{trouble.title(game)} stops it."
    for ban in Suppression.all(game, province=province):
        if ban.route == route.id and not cannot_suppress(game, ban.regent, province, route):
            return f"{game.regent_name(ban.regent)} suppresses it in {place.name}."
    return ""


def _problems(game: Game, route: Route, charter: Charter) -> Iterator[str]:
    for regent, province in ((route.regent, route.start), (charter.partner, route.end)):
        guild = find_holding(game, regent, province, "guild")
        if guild is None:
            yield f"{game.regent_name(regent)} has no guild in {game.province_name(province)}."
        elif guild.contested or besieged(game, guild):
            yield f"{holding_name(game, guild)} is {'contested' if guild.contested else 'besieged'}."
        elif game.knows(guild, "level") and route.id in guild_routes(game, regent, province)[guild.level :]:
            yield f"{holding_name(game, guild)} has more routes than levels."
    if not charter.path:
        yield f"No road runs {between(game, route.start, route.end)}."
    for pair in pairwise(charter.path):
        if not (game.world.border(*pair).has_open_road and adjacency(game.world).has_edge(*pair)):
            yield f"The road or bridge {between(game, *pair)} is gone."
    yield from filter(None, (blockage(game, route, charter, province) for province in charter.path))


def payments(game: Game, route: Route, charter: Charter) -> list[Payment]:
    """What a running route pays in a turn. The partners share its gold and its taxes evenly."""
    ends, owners = ((route.regent, route.start), (charter.partner, route.end)), parties(route, charter)
    left = Decimal(sum(working_level(game, *end, "guild") for end in ends)) / 2
    paid = [Payment(owner, TRADE_INCOME, left / len(owners)) for owner in owners]
    for tariff in (
        t for province in dict.fromkeys(charter.path) for t in tariffs_in(game, province, route.id)
    ):
        tax = max(min(tariff.gold, game.figures[TRADE].highest_tax * len(owners), left), Decimal())
        left -= tax
        paid += [Payment(owner, "Taxes paid on trade", -tax / len(owners)) for owner in owners]
        paid.append(Payment(tariff.regent, "Taxes on others' trade", tax))
    for regent, province in ends:
        if Palace.all(game, regent=regent, province=province):
            paid.append(Payment(regent, "Palace trade", game.figures[PRICES].palace_trade))
    return [payment for payment in paid if payment.gold]


class CharteredTrade(TradeRules):
    def stops(self, game: Game, route: Route) -> list[Stop]:
        return [Stop(route.regent, route.start), Stop(charter_of(game, route).partner, route.end)]

    def path(self, game: Game, route: Route) -> tuple[int, ...]:
        return charter_of(game, route).path

    def problem(self, game: Game, route: Route) -> str:
        return next(_problems(game, route, charter_of(game, route)), "")

    def payments(self, game: Game, route: Route) -> list[Payment]:
        return payments(game, route, charter_of(game, route))

    def taxed_by(self, game: Game, regent: int) -> Iterable[Route]:
        return (game.world.routes[tariff.route] for tariff in Tariff.all(game, regent=regent))


RULES = CharteredTrade()


def review_routes(game: Game) -> None:
    """File each charter, with since when its route is stopped. A decree lapses if that goes elsewhere."""
    for route in game.world.routes:
        if (charter := charter_of(game, route)).path:
            charter.save(game, stopped=(charter.stopped or game.turn) if RULES.problem(game, route) else 0)
    for filed in Charter.all(game):
        if charter_of(game, game.world.routes[filed.route]).id != filed.id:
            filed.end(game)
    for edict in Edict.all(game):
        if edict.province not in RULES.path(game, game.world.routes[edict.route]):
            edict.end(game)


def lose_stopped_routes(game: Game) -> None:
    """At the end of the last turn in which they could have been sent another way."""
    for charter in Charter.all(game):
        if charter.stopped and charter.stopped + game.figures[TRADE].free_turns <= game.turn:
            RULES.close(game, game.world.routes[charter.route], "it has been stopped for too long")
