"""Opening trade routes by land and sea, alone or jointly, and extending them into chains."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import Action, Attempt, Choice, Game, Modifier, Number, Ongoing, Quote, Ref
from demesne.engine.money import times
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal, Route, Trait
from demesne.model.names import counted, fold, listed
from demesne.rules.common.bands import banded
from demesne.rules.common.economy.trade import LAND, SEA
from demesne.rules.common.land.holdings import (
    best_holding,
    holdings_in,
    land,
    working_holding,
    working_holdings,
)
from demesne.rules.common.land.paths import describe_path
from demesne.rules.common.land.roads import missing_road, road_between
from demesne.rules.common.land.stances import holding_levers
from demesne.rules.common.land.waterways import is_port, water_between
from demesne.rules.common.local import Local
from demesne.rules.common.magic.ley_lines import LEY
from demesne.rules.common.vocabulary import FromRef, ProvinceRef, RegentRef, ToRef, in_gold
from demesne.rules.d20.checks import dc, influences
from demesne.rules.d20.economy.trade import (
    TRADE,
    ChainLink,
    Stop,
    goods_of,
    routes_ending_in,
    routes_of,
    routes_supported,
    shares,
    stops_of,
    worth,
)
from demesne.rules.d20.slots import RealmAction

WAYS = {LAND: "Land|Road|Overland|Trade", SEA: "Sea|River|Ship"}


class RouteOffer(Ongoing, frozen=True, kw_only=True):
    """One guilder's half of a joint route, which waits for the other's."""

    kind = "route_offer"
    name = "Half of a joint trade route"

    regent: RegentRef
    province: ProvinceRef
    partner: Annotated[int, Ref("Partner", "regents")]
    far_end: ToRef
    by: Annotated[str, Choice.of("Kind", WAYS)] = LAND
    share: Annotated[int, Number("Keeps (%)", 0, 100)] = 50

    def describe(self, game: Game) -> str:
        ends = f"{game.province_name(self.province)} to {game.province_name(self.far_end)}"
        return (
            f"{game.regent_name(self.regent)} offers {game.regent_name(self.partner)} "
            f"{100 - self.share}% of a {self.by} route from {ends}"
        )

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.partner)


def _guilders_at_end(game: Game, regent: int, args: Args) -> list[int]:
    return [
        guild.regent
        for guild in working_holdings(game, args.get("end", 0), "guild")
        if guild.regent != regent
    ]


class OpenTradeRoute(RealmAction, frozen=True):
    id = "trade_route"
    name = "Trade Route"
    help = "Link two guilds by road between provinces of different goods. A partner must give the same order."
    wordings: ClassVar[tuple[str, ...]] = (
        "[Create|Open] [a] [land] trade route from {start} to {end} [with {partner}]",
    )
    clauses = ("keeping {share} percent|%",)
    example = "Trade route from Alder to Cedar"
    group = "Trade"
    icon = "swap-horizontal-bold"
    called = ("Trade route",)
    by: ClassVar[str] = LAND
    private_result = True

    start: FromRef
    end: ToRef
    partner: Annotated[int | None, Ref("Partner at the far end", "regents", among=_guilders_at_end)] = None
    share: Annotated[int | None, Number("Your share (%)", 0, 100)] = None

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return best_holding(game, regent, province.id, "guild") is not None

    def stops(self, regent: int) -> list[Stop]:
        return [Stop(regent, self.start), Stop(self.partner or regent, self.end)]

    def offer(self, game: Game, regent: int) -> RouteOffer | None:
        """The partner's half, if they have made it."""
        for offer in RouteOffer.all(game, province=self.end):
            if (offer.regent, offer.partner, offer.far_end, offer.by) == (
                self.partner,
                regent,
                self.start,
                self.by,
            ):
                return offer
        return None

    def quote(self, game: Game, order: Order) -> Quote:
        stops, terms = self.stops(order.regent), game.terms(self)
        self._check_parties(game, order.regent)
        way = quote_leg(game, self.by, stops, newcomers=stops)
        if not way.ok:
            return way
        rolling = stops[:1] if self.partner else stops
        check = dc(terms.target, guild_modifiers(game, order, self, rolling, stops))
        notes = [*way.notes, f"Earns {in_gold(game, worth(game, stops))} a turn."]
        notes += ["Only what its ships can carry is earned."] * (self.by == SEA)
        if self.partner and not self.offer(game, order.regent):
            notes.append(f"It opens once {game.regent_name(self.partner)} has made the other half.")
        cost = times(terms.cost, Decimal("0.5") if self.partner else 1)
        return replace(way, cost=cost, check=check, notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        traits: dict[str, Trait] = {}
        if self.partner:
            if not (offer := self.offer(game, attempt.regent)):
                return self._make_offer(game, attempt.regent, self.partner)
            offer.end(game)
            traits = {"partner": self.partner, "share": 100 - offer.share}
        game.world.put(
            Route(regent=attempt.regent, start=self.start, end=self.end, kind=self.by, traits=traits)
        )
        value = in_gold(game, worth(game, self.stops(attempt.regent)))
        return f"Opened, worth {value} a turn."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.partner or self.offer(game, order.regent) is not None

    def _check_parties(self, game: Game, regent: int) -> None:
        if self.partner == regent:
            raise Refusal("The partner must be another guilder.")
        if self.share is not None and not self.partner:
            raise Refusal("Only a joint route is shared: name the partner.")
        guilders = [guild.regent for guild in working_holdings(game, self.end, "guild") if not guild.secret]
        if guilders and not self.partner and not Stop(regent, self.end).guild(game):
            names = listed(map(game.regent_name, guilders), "or")
            raise Refusal(f"With no guild in {game.province_name(self.end)}, you need a partner: {names}.")
        offer = self.offer(game, regent)
        if offer and self.share not in (None, 100 - offer.share):
            raise Refusal(f"The shares do not agree. {offer.describe(game)}.")
        stops = set(self.stops(regent))
        if any(set(stops_of(game, route)[:2]) == stops for route in routes_ending_in(game, self.start)):
            raise Refusal("A route links these two guilds already.")

    def _make_offer(self, game: Game, regent: int, partner: int) -> str:
        for earlier in RouteOffer.all(game, regent=regent, province=self.start):
            if (earlier.partner, earlier.far_end) == (partner, self.end):
                earlier.end(game)
        offer = RouteOffer(
            regent=regent,
            province=self.start,
            partner=partner,
            far_end=self.end,
            by=self.by,
            share=50 if self.share is None else self.share,
            until=game.turn + game.terms(self).whole("offer_turns"),
        ).save(game)
        game.log(f"{offer.describe(game)}.", regent=partner, province=self.end)
        return f"It waits for {game.regent_name(partner)}'s half."


class OpenSeaRoute(OpenTradeRoute, frozen=True):
    id = "sea_trade_route"
    name = "Sea Trade Route"
    help = "Link two guilds in ports of level 4 or more. It earns only what the ships assigned to it carry."
    wordings = ("[Create|Open] [a] sea trade route from {start} to {end} [with {partner}]",)
    example = "Sea trade route from Gorse to Ivy"
    icon = "sail-boat"
    called = ("Sea trade route",)
    by = SEA

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return is_port(game, province.id) and super().suits(game, regent, province)


def _extendable(game: Game, regent: int, args: Args) -> list[int]:
    return [route.id for route in routes_of(game, regent)]


class TradeChain(Local, frozen=True):
    id = "trade_chain"
    name = "Trade Chain"
    help = (
        "Carry a route on from its last stop to another guild of yours. Each added guild is worth 1 GB more."
    )
    wordings = (
        "Extend [trade] route|chain {route} to {province}",
        "Trade chain from route {route} to {province}",
    )
    example = "Extend route 1 to Fir"
    group = "Trade"
    icon = "link-variant"
    called = ("Trade chain",)

    province: ProvinceRef
    route: Annotated[int, Ref("Route", "routes", among=_extendable)]

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(best_holding(game, regent, province.id, "guild") and routes_of(game, regent))

    def quote(self, game: Game, order: Order) -> Quote:
        route, terms = game.world.routes[self.route], game.terms(self)
        if route.kind == LEY or order.regent not in shares(route):
            raise Refusal(
                f"{game.regent_name(order.regent)} has no share in a trade route {game.route_name(route.id)}."
            )
        stops = stops_of(game, route)
        if self.province in [stop.province for stop in stops]:
            raise Refusal(f"The route reaches {game.province_name(self.province)} already.")
        stops.append(Stop(order.regent, self.province))
        way = quote_leg(game, route.kind, stops[-2:], newcomers=stops[-1:])
        if not way.ok:
            return way
        check = dc(terms.target, guild_modifiers(game, order, self, stops, stops[-2:]))
        note = f"The whole chain earns {in_gold(game, worth(game, stops))} a turn."
        return replace(way, cost=terms.cost, check=check, notes=(*way.notes, note))

    def apply(self, game: Game, attempt: Attempt) -> str:
        ChainLink(regent=attempt.regent, province=self.province, route=self.route).save(game)
        value = worth(game, stops_of(game, game.world.routes[self.route]))
        return f"The chain is worth {in_gold(game, value)} a turn."

    def is_public(self, game: Game, order: Order) -> bool:
        return True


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
        levers = [one for one in holding_levers(game, province, "guild") if one.regent not in parties]
        bidders = {guild.regent for guild in holdings_in(game, province, "guild")} - heard
        found = influences(game, order, action, province, levers, bidders)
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
