"""What trade routes and chains are worth, and what stops or destroys them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from demesne.engine import ActiveEffect, FigureTable, Game, Ref, Section
from demesne.engine.params import Args
from demesne.model import Province, Regent, Route
from demesne.rules.common.bands import Band
from demesne.rules.common.dice import Percent, happens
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


def shares(route: Route) -> dict[int, Decimal]:
    if partner_of(route) == route.regent:
        return {route.regent: Decimal(1)}
    own = Decimal(route.traits.get("share", 50)) / 100
    return {route.regent: own, partner_of(route): 1 - own}


def links_of(game: Game, route: Route) -> list[ChainLink]:
    links = [link for owner in shares(route) for link in ChainLink.all(game, regent=owner)]
    return sorted((link for link in links if link.route == route.id), key=lambda link: link.id)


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
        gold = carried(game, route, self._worth(game, route))
        return [Payment(owner, TRADE_INCOME, gold * share) for owner, share in shares(route).items()]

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


def end_orphaned_trade(game: Game, province: Province) -> None:
    """A route goes with either of its first two guilds; a later guild takes only the chain with it."""
    for route in routes_at(game, province.id):
        if not all(stop.guild(game) for stop in RULES.stops(game, route)[:2]):
            RULES.close(game, route, "one of its guilds is gone")
    for link in ChainLink.all(game, province=province.id):
        if not (chained := game.world.routes.get(link.route)) or link.regent not in shares(chained):
            link.end(game)
        elif not Stop(link.regent, link.province).guild(game):
            for fallen in links_of(game, chained):
                fallen.end(game)
            ends = game.route_ends(chained)
            text = f"Trade route from {ends} goes no further: the guild in {province.name} is gone."
            game.tell(
                "trade_chain_ended", text, concerns=shares(chained), province=province.id, headline=True
            )


def suffer_ruin(game: Game, regent: Regent) -> None:
    figures = game.figures[TRADE]
    for trouble in Trouble.all(game, regent=regent.id):
        if trouble.event in figures.ruinous_events and trouble.since < game.turn:
            routes = [r for r in routes_at(game, trouble.province) if regent.id in shares(r)]
            if routes and happens(game, figures.ruin_percent, "ruin", trouble.province):
                RULES.close(game, routes[0], f"{trouble.describe(game)} went unanswered")
