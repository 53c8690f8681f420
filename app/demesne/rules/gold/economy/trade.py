"""Trade routes between two guilds: their way, what stops them, and who gets the gold."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta

from demesne.engine import Amount, Estimate, Figure, Game, Ongoing, Ref, RouteState, Section, amounts
from demesne.model import Regent, Route
from demesne.routes import adjacency
from demesne.rules.common.land.holdings import find_holding, holdings_in, working_level
from demesne.rules.common.land.roads import between, road_between
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, in_gold
from demesne.rules.gold.land.holdings import holding_name
from demesne.rules.gold.land.random_events import EVENTS, Trouble
from demesne.rules.gold.land.structures import Palace
from demesne.rules.gold.land.works import PRICES
from demesne.rules.gold.war.wars import besieged

RouteRef = Annotated[int, Ref("Route", "routes")]


class Trade(Figure, frozen=True):
    highest_tax: Decimal
    """The most that one decree can take for each domain in the route."""
    free_turns: Annotated[int, Meta(ge=0)]
    """How long after a route is stopped it can be sent another way for nothing."""


TRADE = Section("trade", "Trade routes", Trade)


class Charter(Ongoing, frozen=True, kw_only=True):
    """The terms of a route, filed under the province where it starts."""

    kind = "charter"
    name = "Trade route's way"
    public = True

    province: ProvinceRef
    route: RouteRef
    partner: Annotated[int, Ref("Guild at the far end", "regents")]
    path: Annotated[tuple[int, ...], Ref("Way", "provinces", many=True)]
    stopped: int = 0
    """The turn in which it was first found stopped; 0 while it runs."""

    def describe(self, game: Game) -> str:
        return f"Route {game.route_name(self.route)}, to {game.regent_name(self.partner)}'s guild"


class Edict(Ongoing, frozen=True, kw_only=True):
    """A decree on a route that passes through a province."""

    public = True

    regent: RegentRef
    province: ProvinceRef
    route: RouteRef


class Tariff(Edict, frozen=True, kw_only=True):
    kind = "tariff"
    name = "Tax on a trade route"

    gold: Annotated[Decimal, Amount("Gold a turn")]

    def describe(self, game: Game) -> str:
        taxer, place = game.regent_name(self.regent), game.province_name(self.province)
        return f"{taxer} taxes route {game.route_name(self.route)} {in_gold(game, self.gold)} in {place}"


class Suppression(Edict, frozen=True, kw_only=True):
    kind = "suppression"
    name = "Suppressed trade route"

    def describe(self, game: Game) -> str:
        ruler, place = game.regent_name(self.regent), game.province_name(self.province)
        return f"{ruler} suppresses route {game.route_name(self.route)} in {place}"


class Payment(NamedTuple):
    regent: int
    source: str
    gold: Decimal


def likely_partner(game: Game, regent: int, end: int) -> int:
    """The regent themselves if they have a guild at the far end, or else whoever has the largest."""
    guilds = holdings_in(game, end, "guild")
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


def routes_of(game: Game, regent: int) -> list[Route]:
    """Those that the regent opened or is the partner in."""
    ids = {route.id for route in game.world.routes.by("regent", regent)}
    for holding in game.world.holdings.by("regent", regent):
        if holding.type == "guild":
            ids.update(guild_routes(game, regent, holding.province))
    return [game.world.routes[id] for id in sorted(ids)]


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
    if place.occupier not in (None, *parties(route, charter)):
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
        elif (
            guild.known_level is not None and route.id in guild_routes(game, regent, province)[guild.level :]
        ):
            yield f"{holding_name(game, guild)} has more routes than levels."
    if not charter.path:
        yield f"No road runs {between(game, route.start, route.end)}."
    for pair in pairwise(charter.path):
        if not (game.world.border(*pair).has_open_road and adjacency(game.world).has_edge(*pair)):
            yield f"The road or bridge {between(game, *pair)} is gone."
    yield from filter(None, (blockage(game, route, charter, province) for province in charter.path))


def problem_of(game: Game, route: Route, charter: Charter) -> str:
    return next(_problems(game, route, charter), "")


def trace_route(game: Game, route: Route) -> RouteState:
    charter = charter_of(game, route)
    return RouteState(charter.path or (route.start, route.end), problem_of(game, route, charter))


def payments(game: Game, route: Route, charter: Charter) -> list[Payment]:
    """What a running route pays in a turn. The partners share its gold and its taxes evenly."""
    ends, owners = ((route.regent, route.start), (charter.partner, route.end)), parties(route, charter)
    left = Decimal(sum(working_level(game, *end, "guild") for end in ends)) / 2
    paid = [Payment(owner, "Trade routes", left / len(owners)) for owner in owners]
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


def earnings(game: Game, route: Route, charter: Charter, regent: int) -> Decimal:
    return sum((paid.gold for paid in payments(game, route, charter) if paid.regent == regent), Decimal())


def review(game: Game, route: Route) -> tuple[Charter, str]:
    """File the charter, noting since when the route has been stopped; and say what stops it."""
    charter = charter_of(game, route)
    problem = problem_of(game, route, charter)
    if charter.path:
        charter = charter.save(game, stopped=(charter.stopped or game.turn) if problem else 0)
    return charter, problem


def collect_trade(game: Game) -> None:
    for route in game.world.routes:
        charter, problem = review(game, route)
        name = f"route {game.route_ends(route)}"
        paid = [] if problem else payments(game, route, charter)
        for regent, source, gold in paid:
            game.receive(regent, amounts(gold=gold), f"{source}, {name}")
        for regent in dict.fromkeys((*parties(route, charter), *(payment.regent for payment in paid))):
            own = [payment for payment in paid if payment.regent == regent]
            game.log(
                f"Trade {name} brings {in_gold(game, sum(p.gold for p in own))}. {problem}".strip(),
                regent=regent,
                province=route.start,
                details=[f"{in_gold(game, p.gold)}: {p.source}" for p in own] if len(own) > 1 else (),
            )


def review_routes(game: Game) -> None:
    """A decree lapses when its route no longer comes that way."""
    charters = {route.id: review(game, route)[0] for route in game.world.routes}
    for filed in Charter.all(game):
        if filed.route not in charters or charters[filed.route].id != filed.id:
            filed.end(game)
    for edict in Edict.all(game):
        if edict.route not in charters or edict.province not in charters[edict.route].path:
            edict.end(game)


def expected_trade(game: Game, regent: Regent) -> list[Estimate]:
    taxed = (game.world.routes.get(tariff.route) for tariff in Tariff.all(game, regent=regent.id))
    sums: dict[str, Decimal] = {}
    for route in {route.id: route for route in (*routes_of(game, regent.id), *filter(None, taxed))}.values():
        charter = charter_of(game, route)
        for payee, source, gold in () if problem_of(game, route, charter) else payments(game, route, charter):
            if payee == regent.id:
                sums[source] = sums.get(source, Decimal()) + gold
    return [Estimate(source, "gold", gold) for source, gold in sums.items()]
