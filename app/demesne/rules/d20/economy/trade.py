"""What trade routes and chains are worth, and what stops or destroys them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated, Self

from msgspec.structs import replace

from demesne.engine import ActiveEffect, FigureTable, Game, Ref, Section
from demesne.engine.params import Args, Flag, Number
from demesne.model import Province, Regent, Route
from demesne.rules.common.bands import Band
from demesne.rules.common.dice import Percent, happens
from demesne.rules.common.economy.income import LOOT, LOST_TO_RAIDS
from demesne.rules.common.economy.trade import (
    TRADE_INCOME,
    Payment,
    Stop,
    TradeRules,
    carried,
    partner_of,
    routes_at,
    stoppage,
)
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.d20.economy.plunder import Plunder, cuts, route_raids


class Trade(FigureTable, frozen=True):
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


class ChainLink(ActiveEffect, frozen=True, kw_only=True):
    kind = "trade_chain"
    name = "Trade chain"
    public = True
    reads = "Trade route {route} goes on to {province}"

    regent: RegentRef
    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes")]
    share: Annotated[int, Number("Share (%)", 0, 100)] = 0
    """What its regent gets of the earnings of the one who brought them in."""
    from_partner: Annotated[bool, Flag("Brought in by the route's partner")] = False

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        route = game.world.routes.get(self.route)
        return self if route and viewer in earners(game, route) else replace(self, share=0)


def shares(route: Route) -> dict[int, Decimal]:
    if partner_of(route) == route.regent:
        return {route.regent: Decimal(1)}
    own = Decimal(route.traits.get("share", 50)) / 100
    return {route.regent: own, partner_of(route): 1 - own}


def links_of(game: Game, route: Route) -> list[ChainLink]:
    links = game.world.memo("chain links", lambda: ChainLink.all(game))
    return [link for link in links if link.route == route.id]


def earners(game: Game, route: Route) -> dict[int, Decimal]:
    """The shares of the whole chain."""
    parts = shares(route)
    for link in links_of(game, route):
        host = partner_of(route) if link.from_partner else route.regent
        given = parts[host] * link.share / 100
        parts[host] -= given
        parts[link.regent] = parts.get(link.regent, Decimal()) + given
    return parts


def routes_supported(game: Game, stop: Stop) -> int:
    ending = sum(stop in RULES.stops(game, route)[:2] for route in routes_at(game, stop.province))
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


class ChainTrade(TradeRules):
    def stops(self, game: Game, route: Route) -> list[Stop]:
        return [
            *super().stops(game, route),
            *(Stop(link.regent, link.province) for link in links_of(game, route)),
        ]

    def payments(self, game: Game, route: Route) -> list[Payment]:
        gold, raiders = carried(game, route, self._worth(game, route)), cuts(route_raids(game, route.id))
        parts = shares(route) if self._break(game, route) else earners(game, route)
        paid = [Payment(owner, TRADE_INCOME, gold * share) for owner, share in parts.items()]
        if lost := sum(share for _, share in raiders):
            paid += [Payment(one.regent, LOST_TO_RAIDS, -one.gold * lost) for one in paid]
        return paid + [Payment(raider, LOOT, gold * share) for raider, share in raiders]

    def taxed_by(self, game: Game, regent: int) -> Iterable[Route]:
        claims: list[ChainLink | Plunder] = [
            *ChainLink.all(game, regent=regent),
            *Plunder.all(game, regent=regent),
        ]
        return filter(None, (game.world.routes.get(claim.route) for claim in claims))

    def remark(self, game: Game, route: Route) -> str:
        value = self._worth(game, route)
        return (
            "Its ships cannot carry all the profit."
            if carried(game, route, value) < value
            else self._break(game, route)
        )

    def _break(self, game: Game, route: Route) -> str:
        """What cuts the chain off from its first two guilds."""
        chain = self.stops(game, route)[1:]
        return stoppage(game, route, chain, [stop.province for stop in chain]) if len(chain) > 1 else ""

    def _worth(self, game: Game, route: Route) -> Decimal:
        return worth(game, self.stops(game, route)[: 2 if self._break(game, route) else None])


RULES = ChainTrade()


def passes(game: Game, route: Route, province: int) -> bool:
    return route.kind != LEY and province in RULES.path(game, route)


def routes_through(game: Game, regent: int, args: Args) -> list[int]:
    routes = [route for route in game.world.routes if not route.secret]
    return [route.id for route in routes if "province" not in args or passes(game, route, args["province"])]


def working_routes(game: Game, regent: Regent) -> int:
    return sum(not RULES.problem(game, route) for route in RULES.routes_of(game, regent.id))


def pass_trade(game: Game, guild: Stop, heir: int) -> None:
    """A guild's part in its routes and chains goes with it. Where that makes a route joint, it is halved."""
    for route in routes_at(game, guild.province):
        stops = RULES.stops(game, route)[:2]
        owner, partner = (heir if stop == guild else stop.regent for stop in stops)
        if guild in stops:
            share = route.traits.get("share") if len(shares(route)) > 1 else None
            game.set_traits(
                game.world.update(route, regent=owner),
                partner=None if partner == owner else partner,
                share=share,
            )
    for link in ChainLink.all(game, regent=guild.regent, province=guild.province):
        link.save(game, regent=heir)


def end_orphaned_trade(game: Game, province: Province) -> None:
    """A route goes with either of its first two guilds; a later guild takes only the chain with it."""
    for route in routes_at(game, province.id):
        if not all(stop.guild(game) for stop in RULES.stops(game, route)[:2]):
            RULES.close(game, route, "one of its guilds is gone")
    for link in ChainLink.all(game, province=province.id):
        if not (chained := game.world.routes.get(link.route)):
            link.end(game)
        elif not Stop(link.regent, link.province).guild(game):
            parties = earners(game, chained)
            for fallen in links_of(game, chained):
                fallen.end(game)
            ends = game.route_ends(chained)
            text = f"Trade route from {ends} goes no further: the guild in {province.name} is gone."
            game.tell("trade_chain_ended", text, concerns=parties, province=province.id, headline=True)


def suffer_ruin(game: Game, regent: Regent) -> None:
    figures = game.figures[TRADE]
    for trouble in Trouble.all(game, regent=regent.id):
        if trouble.event in figures.ruinous_events and trouble.since < game.turn:
            routes = [r for r in routes_at(game, trouble.province) if regent.id in shares(r)]
            if routes and happens(game, figures.ruin_percent, "ruin", trouble.province):
                RULES.close(game, routes[0], f"{trouble.describe(game)} went unanswered")
