"""A route earns the average of its provinces' levels, and pays a toll to whoever holds each end."""

from collections.abc import Iterable
from decimal import Decimal

from demesne.engine import FigureTable, Game, Section
from demesne.model import Province, Regent, Route
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.economy.trade import (
    TRADE_INCOME,
    Payment,
    Stop,
    TradeRules,
    carried,
    routes_at,
    stoppage,
    trade_routes,
)
from demesne.rules.common.land.rebellion import rebels_against
from demesne.rules.common.war.territory import holder


class Trade(FigureTable, frozen=True):
    toll: Decimal
    """Paid to the ruler at each end."""
    routes_by_level: dict[Band, int]


TRADE = Section("trade", "Trade routes", Trade)


def route_slots(game: Game, province: Province) -> int:
    return banded(game.figures[TRADE].routes_by_level, province.level) or 0


def slots_taken(game: Game, province: Province) -> int:
    """A view has the count as a trait: smugglers are hidden, but the slots that they take are not."""
    return int(province.traits.get("slots_taken", len(routes_at(game, province.id))))


def full_value(game: Game, route: Route) -> Decimal:
    return Decimal(game.world.provinces[route.start].level + game.world.provinces[route.end].level) / 2


def _stoppage(game: Game, route: Route) -> str:
    """Only the guild at its start is needed."""
    return stoppage(game, route, [Stop(route.regent, route.start)], (route.start, route.end))


def _toll_taker(game: Game, province: Province) -> int | None:
    return None if rebels_against(game, province, holder(province)) else holder(province)


class ClassicTrade(TradeRules):
    def problem(self, game: Game, route: Route) -> str:
        """A province that has shrunk keeps its oldest working routes."""
        if problem := _stoppage(game, route):
            return problem
        for province in (game.world.provinces[end] for end in (route.start, route.end)):
            older = [one for one in routes_at(game, province.id) if one.id < route.id]
            slots = route_slots(game, province)
            if len(older) >= slots and sum(not _stoppage(game, one) for one in older) >= slots:
                return f"{province.name} is too small to support it."
        return ""

    def payments(self, game: Game, route: Route) -> list[Payment]:
        """Tolls come to no more than it earns, and smugglers pay none."""
        left = carried(game, route, full_value(game, route))
        paid = [Payment(route.regent, TRADE_INCOME, left)]
        for end in () if route.secret else (route.start, route.end):
            ruler = _toll_taker(game, game.world.provinces[end])
            if ruler and ruler != route.regent and (toll := min(game.figures[TRADE].toll, left)):
                paid += [Payment(route.regent, "Tolls paid", -toll), Payment(ruler, TOLLS, toll)]
                left -= toll
        return paid

    def taxed_by(self, game: Game, regent: int) -> Iterable[Route]:
        held = (place for field in ("ruler", "occupier") for place in game.world.provinces.by(field, regent))
        return (route for place in held for route in routes_at(game, place.id))


RULES = ClassicTrade()
TOLLS = "Tolls taken"


def trade_income(game: Game, regent: Regent) -> Decimal:
    working = (route for route in trade_routes(game, "regent", regent.id) if not RULES.problem(game, route))
    return sum((RULES.earnings(game, route, regent.id, TRADE_INCOME) for route in working), Decimal())
