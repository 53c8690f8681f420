"""Trade routes over land."""

from decimal import Decimal

from demesne.engine import Action, Attempt, Estimate, Game, Modifier, Quote, RouteState, Section, amounts
from demesne.engine.figures import Figure
from demesne.model import Order, Province, Refusal, Regent, Route
from demesne.model.names import counted, fold, listed
from demesne.rules.classic.checks import d20
from demesne.rules.common.holdings import holdings_in, land, working_holding
from demesne.rules.common.paths import describe_path
from demesne.rules.common.roads import joined_by_road, missing_road, road_between
from demesne.rules.common.stances import holding_levers, interventions
from demesne.rules.common.vocabulary import Band, FromRef, ToRef, banded


class Trade(Figure, frozen=True):
    toll: Decimal
    """Paid to the ruler at each end."""
    routes_by_level: dict[Band, int]


TRADE = Section("trade", "Trade routes", Trade)


def trade_routes(game: Game, field: str, value: int) -> list[Route]:
    return [route for route in game.world.routes.by(field, value) if route.kind != "ley"]


def route_value(game: Game, route: Route) -> Decimal:
    return Decimal(game.world.provinces[route.start].level + game.world.provinces[route.end].level) / 2


def route_problem(game: Game, route: Route) -> str:
    """Why the route earns nothing for now, if it does not."""
    try:
        working_holding(game, route.regent, route.start, "guild")
    except Refusal as refusal:
        return str(refusal)
    return "" if joined_by_road(game, route.start, route.end) else "Its road or one of its bridges is gone."


def trace_route(game: Game, route: Route) -> RouteState:
    path = road_between(game, (route.start, route.end)) or (route.start, route.end)
    return RouteState(path, route_problem(game, route))


def tolls(game: Game, route: Route) -> list[tuple[int, Decimal]]:
    """Each other ruler at an end, and what they take. Together they never take more than it earns."""
    taken, left = [], route_value(game, route)
    for end in (route.start, route.end):
        ruler = game.world.provinces[end].ruler
        if ruler and ruler != route.regent and (toll := min(game.figures[TRADE].toll, left)):
            taken.append((ruler, toll))
            left -= toll
    return taken


def trade_income(game: Game, regent: Regent) -> Decimal:
    working = (route for route in trade_routes(game, "regent", regent.id) if not route_problem(game, route))
    return sum((route_value(game, route) for route in working), Decimal())


def expected_trade(game: Game, regent: Regent) -> list[Estimate]:
    ruled = [province.id for province in game.world.provinces.by("ruler", regent.id)]
    routes = {
        route.id: route for end in ("start", "end") for id in ruled for route in trade_routes(game, end, id)
    }
    routes |= {route.id: route for route in trade_routes(game, "regent", regent.id)}
    due = [
        (r.regent, *toll) for r in routes.values() if not route_problem(game, r) for toll in tolls(game, r)
    ]
    return [
        Estimate("Trade routes", "gold", trade_income(game, regent)),
        Estimate(
            "Tolls taken", "gold", sum((gold for _, ruler, gold in due if ruler == regent.id), Decimal())
        ),
        Estimate(
            "Tolls paid", "gold", -sum((gold for owner, _, gold in due if owner == regent.id), Decimal())
        ),
    ]


def collect_trade(game: Game, regent: Regent) -> None:
    for route in trade_routes(game, "regent", regent.id):
        name = f"Trade route from {game.province_name(route.start)} to {game.province_name(route.end)}"
        if problem := route_problem(game, route):
            game.log(f"{name} earns nothing. {problem}", regent=regent.id, province=route.start)
            continue
        earned, details = amounts(gold=route_value(game, route)), []
        game.receive(regent.id, earned, name)
        for ruler, gold in tolls(game, route):
            toll = game.pay(regent.id, amounts(gold=gold), f"Toll to {game.regent_name(ruler)}")
            game.receive(ruler, toll, f"Toll from {regent.name}")
            details.append(f"Toll of {game.money(toll)} to {game.regent_name(ruler)}")
        game.log(
            f"{name} earns {game.money(earned)}.", regent=regent.id, province=route.start, details=details
        )


class OpenTradeRoute(Action, frozen=True):
    id = "trade_route"
    name = "Trade Route"
    help = "Open a route from your guild to a province of another terrain or race, along a road."
    wordings = ("[Create|Open] [a] [land] trade route from {start} to {end}",)
    example = "Trade route from Alder to Cedar"
    group = "Trade"
    icon = "swap-horizontal-bold"
    called = ("Trade route",)

    start: FromRef
    end: ToRef

    def quote(self, game: Game, order: Order) -> Quote:
        guild = working_holding(game, order.regent, self.start, "guild")
        start, end = land(game, self.start), land(game, self.end)
        if start == end:
            raise Refusal("Choose two different provinces.")
        if start.terrain == end.terrain and fold(start.race) == fold(end.race):
            raise Refusal(f"{start.name} and {end.name} have the same terrain and race, so nothing to trade.")
        for province in (start, end):
            _require_free_slot(game, province)
        path = road_between(game, (self.start, self.end))
        if not path:
            return missing_road(game, self.start, self.end)
        levers = [
            one
            for one in holding_levers(game, self.start, "guild", "law")
            if one[:2] != (order.regent, "guild")
        ]
        modifiers = [
            Modifier("own guild", guild.level),
            *interventions(game, order, self, self.start, levers),
        ]
        terms, route = game.terms(self), Route(regent=order.regent, start=self.start, end=self.end)
        return Quote(terms.cost, d20(terms.target, modifiers), notes=_prospects(game, route, path), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        route = game.world.put(Route(regent=attempt.regent, start=self.start, end=self.end))
        return f"Opened, worth {game.money(amounts(gold=route_value(game, route)))} a turn."

    def is_public(self, game: Game, order: Order) -> bool:
        return True


def _require_free_slot(game: Game, province: Province) -> None:
    slots = banded(game.figures[TRADE].routes_by_level, province.level) or 0
    if len(trade_routes(game, "start", province.id) + trade_routes(game, "end", province.id)) >= slots:
        raise Refusal(f"{province.name} has no free slot: its level allows {counted(slots, 'trade route')}.")


def _prospects(game: Game, route: Route, path: tuple[int, ...]) -> tuple[str, ...]:
    notes = [describe_path(game, path), f"Earns {game.money(amounts(gold=route_value(game, route)))} a turn."]
    notes += [
        f"{game.regent_name(ruler)} takes a toll of {game.money(amounts(gold=gold))}."
        for ruler, gold in tolls(game, route)
    ]
    laws = [
        f"{game.regent_name(law.regent)} ({law.level}) in {game.province_name(law.province)}"
        for province in path
        for law in holdings_in(game, province, "law")
        if law.regent != route.regent and law.level and not (law.secret or law.contested)
    ]
    return (*notes, f"Others' law on the way: {listed(laws)}.") if laws else tuple(notes)
