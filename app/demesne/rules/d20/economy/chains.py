"""Carrying a trade route on to more guilds, one's own or a partner's, and leaving such a chain."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from demesne.engine.action import Action, Attempt
from demesne.engine.agreements import Offer
from demesne.engine.game import Game
from demesne.engine.money import times
from demesne.engine.params import Args, Number, Ref
from demesne.engine.quote import Quote
from demesne.model import Order, Province, Refusal
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.economy.trade import Stop
from demesne.rules.common.economy.trade_routes import guilders_at_end, known_guilds
from demesne.rules.common.land import giving_up
from demesne.rules.common.land.holdings import rival_holding
from demesne.rules.common.local import Local
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.vocabulary import ProvinceRef, in_gold
from demesne.rules.d20.checks import dc
from demesne.rules.d20.economy.trade import RULES, ChainLink, earners, links_of, shares, worth
from demesne.rules.d20.economy.trade_routes import guild_modifiers, quote_leg


def _extendable(game: Game, regent: int, args: Args) -> list[int]:
    return [route.id for route in RULES.routes_of(game, regent)]


def _guilders(game: Game, regent: int, args: Args) -> list[int]:
    return guilders_at_end(game, regent, {"end": args.get("province", 0)})


class TradeChain(Joint, Local, frozen=True):
    id = "trade_chain"
    name = "Trade Chain"
    help = "Carry a route on to another guild, for 1 GB more a turn. A partner must give the same order."
    wordings = (
        "Extend [trade] route|chain {route} to {province} [with {partner}]",
        "Trade chain from route {route} to {province} [with {partner}]",
    )
    clauses = ("keeping {share} percent|%",)
    example = "Extend route 1 to Fir"
    news = "{regent} extends the trade route from {route} as far as {province}."
    group = "Trade"
    icon = "link-variant"
    called = ("Trade chain",)
    public = private_result = True
    is_mutual = needs_reply = True

    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes", among=_extendable)]
    partner: Annotated[int | None, Ref("Partner", "regents", among=_guilders)] = None
    share: Annotated[int | None, Number("Your share (%)", 0, 100)] = None

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(known_guilds(game, regent, province.id) and RULES.routes_of(game, regent))

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id)] if self.partner else []

    def offered_terms(self, game: Game, regent: int) -> str:
        link = self.link(game, Order(regent=regent, action=self.id))
        way = f"route {game.route_name(self.route)} on to {game.province_name(self.province)}"
        return f"a chain that carries {way}; {game.regent_name(link.regent)} gets {link.share}%"

    def reply(self, game: Game, proposer: int) -> Action:
        return TradeChain(self.province, self.route, proposer)

    def is_reply_to(self, game: Game, offer: Offer) -> bool:
        return (offer.order.args["route"], offer.order.args["province"]) == (self.route, self.province)

    def link(self, game: Game, order: Order) -> ChainLink:
        """What the order would add. One side has a share in the route, and the other the guild."""
        route = game.world.routes[self.route]
        if offer := self.standing_offer(game, order, self.partner):
            link = TradeChain.from_args(offer.order.args).proposed(game, offer.regent)
            if self.share not in (None, link.share if link.regent == order.regent else 100 - link.share):
                raise Refusal(f"The shares do not agree. {offer.describe(game)}.")
            return link
        if route.kind == LEY:
            raise Refusal(
                f"{game.regent_name(order.regent)} has no share in a trade route {game.route_name(route.id)}."
            )
        return self.proposed(game, order.regent)

    def proposed(self, game: Game, regent: int) -> ChainLink:
        route, other = game.world.routes[self.route], self.partner or regent
        host, guilder = (regent, other) if regent in shares(route) else (other, regent)
        if guilder in shares(route) and not Stop(guilder, self.province).guild(game):
            host, guilder = guilder, host
        if host not in shares(route):
            raise Refusal(
                f"{game.regent_name(regent)} has no share in a trade route {game.route_name(route.id)}."
            )
        if guilder != regent:
            rival_holding(game, regent, guilder, self.province, "guild")
        if self.share is not None:
            share = self.share if guilder == regent else 100 - self.share
        else:
            share = 0 if guilder in shares(route) else 100 // (len(RULES.stops(game, route)) + 1)
        return ChainLink(
            regent=guilder,
            province=self.province,
            route=self.route,
            share=share,
            from_partner=host != route.regent,
        )

    def quote(self, game: Game, order: Order) -> Quote:
        if self.partner == order.regent:
            raise Refusal("The partner must be another guilder.")
        if self.share is not None and not self.partner:
            raise Refusal("Only a joint chain is shared: name the partner.")
        link, route, terms = self.link(game, order), game.world.routes[self.route], game.terms(self)
        stops = RULES.stops(game, route)
        if self.province in [stop.province for stop in stops]:
            raise Refusal(f"The route reaches {game.province_name(self.province)} already.")
        stops.append(Stop(link.regent, self.province))
        way = quote_leg(game, route.kind, stops[-2:], newcomers=stops[-1:])
        if not way.ok:
            return way
        rolling = [stop for stop in stops if stop.regent == order.regent][-1:] if self.partner else stops
        check = dc(terms.target, guild_modifiers(game, order, self, rolling, stops[-2:]))
        notes = (*way.notes, f"The whole chain earns {in_gold(game, worth(game, stops))} a turn.")
        cost = times(terms.cost, Decimal("0.5") if self.partner else 1)
        return self.pending(game, order, replace(way, cost=cost, check=check, notes=notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.link(game, attempt.order).save(game)
        value = worth(game, RULES.stops(game, game.world.routes[self.route]))
        return f"The chain is worth {in_gold(game, value)} a turn."


class CloseRoute(giving_up.CloseRoute, frozen=True):
    """One who has only a link in the chain takes the chain down, and leaves the first route standing."""

    def chain(self, game: Game, regent: int) -> list[ChainLink]:
        route = game.world.routes[self.route]
        return links_of(game, route) if regent in earners(game, route).keys() - shares(route) else []

    def require(self, game: Game, order: Order) -> None:
        if not self.chain(game, order.regent):
            super().require(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        if not (chain := self.chain(game, attempt.regent)):
            return super().apply(game, attempt)
        for link in chain:
            link.end_because(game, f"{game.regent_name(attempt.regent)} has left the chain")
        return "The chain is broken up."
