"""Opening trade routes by land and sea, alone or jointly."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import Action, Attempt, Game, Modifier, Number, Offer, Quote, Ref
from demesne.engine.money import times
from demesne.model import Order, Province, Refusal, Route, Trait
from demesne.model.names import counted, fold, listed
from demesne.rules.common.bands import banded
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.economy import trade_routes
from demesne.rules.common.economy.trade import LAND, SEA, Stop, routes_at
from demesne.rules.common.economy.trade_routes import guilders_at_end
from demesne.rules.common.land.holdings import (
    best_holding,
    holdings_in,
    land,
    rival_holding,
    working_holding,
    working_holdings,
)
from demesne.rules.common.land.paths import describe_path
from demesne.rules.common.land.roads import missing_road, road_between
from demesne.rules.common.land.stances import holding_sways, interventions
from demesne.rules.common.land.waterways import is_port, water_between
from demesne.rules.common.vocabulary import in_gold
from demesne.rules.d20.checks import dc
from demesne.rules.d20.economy.trade import RULES, TRADE, goods_of, routes_supported, worth
from demesne.rules.d20.sequence import InSequence
from demesne.rules.d20.slots import RealmAction

WAYS = {LAND: "Land|Road|Overland|Trade", SEA: "Sea|River|Ship"}


class OpenTradeRoute(Joint, RealmAction, trade_routes.OpenTradeRoute, frozen=True):
    help = "Link two guilds by road between provinces of different goods. A partner must give the same order."
    wordings: ClassVar[tuple[str, ...]] = (
        "[Create|Open] [a] [land] trade route from {start} to {end} [with {partner}]",
    )
    clauses = ("keeping {share} percent|%",)
    called = ("Trade route",)
    by: ClassVar[str] = LAND
    private_result = True
    is_mutual = needs_reply = True
    public = True

    partner: Annotated[int | None, Ref("Partner at the far end", "regents", among=guilders_at_end)] = None
    share: Annotated[int | None, Number("Your share (%)", 0, 100)] = None

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return best_holding(game, regent, province.id, "guild") is not None

    def stops(self, regent: int) -> list[Stop]:
        return [Stop(regent, self.start), Stop(self.partner or regent, self.end)]

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id)] if self.partner else []

    def offered_terms(self, game: Game, regent: int) -> str:
        ends = f"{game.province_name(self.start)} to {game.province_name(self.end)}"
        return f"a joint {self.by} route from {ends}; {game.regent_name(regent)} keeps {self._kept(None)}%"

    def offer_turns(self, game: Game) -> int:
        return game.terms(self).whole("offer_turns")

    def reply(self, game: Game, proposer: int) -> Action:
        return type(self)(self.end, self.start, proposer, 100 - self._kept(None))

    def is_reply_to(self, game: Game, offer: Offer) -> bool:
        return (offer.order.args["start"], offer.order.args["end"]) == (self.end, self.start)

    def _kept(self, offer: Offer | None) -> int:
        if offer:
            return 100 - int(offer.order.args.get("share", 50))
        return 50 if self.share is None else self.share

    def quote(self, game: Game, order: Order) -> Quote:
        stops, terms = self.stops(order.regent), game.terms(self)
        self._check_parties(game, order)
        way = quote_leg(game, self.by, stops, newcomers=stops)
        if not way.ok:
            return way
        rolling = stops[:1] if self.partner else stops
        check = dc(terms.target, guild_modifiers(game, order, self, rolling, stops))
        notes = [*way.notes, f"Earns {in_gold(game, worth(game, stops))} a turn."]
        notes += ["Only what its ships can carry is earned."] * (self.by == SEA)
        cost = times(terms.cost, Decimal("0.5") if self.partner else 1)
        return self.pending(game, order, replace(way, cost=cost, check=check, notes=tuple(notes)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        share = self._kept(self.standing_offer(game, attempt.order, self.partner))
        traits: dict[str, Trait] = {"partner": self.partner, "share": share} if self.partner else {}
        game.world.put(
            Route(regent=attempt.regent, start=self.start, end=self.end, kind=self.by, traits=traits)
        )
        return f"Opened, worth {in_gold(game, worth(game, self.stops(attempt.regent)))} a turn."

    def _check_parties(self, game: Game, order: Order) -> None:
        regent = order.regent
        if self.partner == regent:
            raise Refusal("The partner must be another guilder.")
        if self.partner:
            rival_holding(game, regent, self.partner, self.end, "guild")
        if self.share is not None and not self.partner:
            raise Refusal("Only a joint route is shared: name the partner.")
        guilders = [guild.regent for guild in working_holdings(game, self.end, "guild") if not guild.secret]
        if guilders and not self.partner and not Stop(regent, self.end).guild(game):
            names = listed(map(game.regent_name, guilders), "or")
            raise Refusal(f"With no guild in {game.province_name(self.end)}, you need a partner: {names}.")
        offer = self.standing_offer(game, order, self.partner)
        if offer and self.share not in (None, self._kept(offer)):
            raise Refusal(f"The shares do not agree. {offer.describe(game)}.")
        stops = set(self.stops(regent))
        if any(set(RULES.stops(game, route)[:2]) == stops for route in routes_at(game, self.start)):
            raise Refusal("A route links these two guilds already.")


class OpenSeaRoute(OpenTradeRoute, frozen=True):
    id = "sea_trade_route"
    name = "Sea Trade Route"
    help = "Link two guilds in ports of level 4 or more. It earns only what the ships assigned to it carry."
    wordings = ("[Create|Open] [a] sea trade route from {start} to {end} [with {partner}]",)
    example = "Sea trade route from Gorse to Ivy"
    news = "{regent} opens a trade route by sea from {start} to {end}."
    icon = "sail-boat"
    called = ("Sea trade route",)
    by = SEA

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return is_port(game, province.id) and super().suits(game, regent, province)


class AssignShips(InSequence, trade_routes.AssignShips, frozen=True):
    trade = RULES


def quote_leg(game: Game, kind: str, ends: Sequence[Stop], newcomers: Sequence[Stop]) -> Quote:
    """The way between two guilds, or why they cannot trade. Newcomers need room for another route."""
    start, end = (land(game, stop.province) for stop in ends)
    if start == end:
        raise Refusal("Choose two different provinces.")
    for stop in ends:
        guild = working_holding(game, stop.regent, stop.province, "guild")
        most = banded(game.figures[TRADE].routes_by_level, guild.level) or 0
        if stop in newcomers and routes_supported(game, stop) >= most:
            place = game.province_name(stop.province)
            raise Refusal(f"The guild in {place} can support only {counted(most, 'trade route')}.")
    if fold(goods := goods_of(game, ends[0])) == fold(goods_of(game, ends[1])):
        raise Refusal(f"{start.name} and {end.name} both produce {goods}, so they have nothing to trade.")
    path = _by_water(game, start.id, end.id) if kind == SEA else road_between(game, (start.id, end.id))
    return (
        Quote(path=path, notes=(describe_path(game, path),)) if path else missing_road(game, start.id, end.id)
    )


def guild_modifiers(
    game: Game, order: Order, action: Action, rolling: Sequence[Stop], ends: Sequence[Stop]
) -> list[Modifier]:
    """The average of the guilds that roll, and the other guilders at the ends. Each of those bids once."""
    levels = [guild.level if (guild := stop.guild(game)) else 0 for stop in rolling]
    label = "own guild" if len(levels) == 1 else "the guilds' average level"
    modifiers, parties = [Modifier(label, sum(levels) // len(levels))], {stop.regent for stop in ends}
    heard: set[int] = set()
    for province in (stop.province for stop in ends):
        sways = [one for one in holding_sways(game, province, "guild") if one.regent not in parties]
        bidders = {guild.regent for guild in holdings_in(game, province, "guild")} - heard
        found = interventions(game, order, action, province, sways, bidders)
        heard |= {modifier.payer for modifier in found if modifier.payer and modifier.price}
        modifiers += found
    return modifiers


def _by_water(game: Game, start: int, end: int) -> tuple[int, ...]:
    figures, provinces = game.figures[TRADE], game.world.provinces
    for province in (provinces[start], provinces[end]):
        if not is_port(game, province.id):
            raise Refusal(f"{province.name} has neither coast nor river.")
        if province.level < figures.port_level:
            raise Refusal(
                f"A port needs level {figures.port_level}, and {province.name} has {province.level}."
            )
    if not (path := water_between(game, (start, end))):
        raise Refusal(f"No waterway joins {provinces[start].name} and {provinces[end].name}.")
    if (areas := sum(provinces[id].sea for id in path)) > figures.most_sea_areas:
        raise Refusal(f"It crosses {areas} sea areas, and {figures.most_sea_areas} is the most: use a chain.")
    return path
