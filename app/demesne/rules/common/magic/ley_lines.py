"""Ley lines, which lend the power of a wizard's best source to every province that they join."""

from collections.abc import Callable, Collection

from demesne.engine import (
    Attempt,
    Charge,
    Check,
    D20Check,
    Due,
    Game,
    Quote,
    RouteState,
    amounts,
    total,
)
from demesne.engine.money import times
from demesne.model import Order, Province, Refusal, Route
from demesne.routes import steps_from
from demesne.rules.common.land.holdings import find_holding, holdings_in, land, working_holding, working_level
from demesne.rules.common.land.paths import describe_path, finder
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import FromRef, ToRef

LEY = "ley"


def ley_lines(game: Game, regent: int) -> list[Route]:
    return [route for route in game.world.routes.by("regent", regent) if route.kind == LEY]


def ley_path(game: Game, start: int, end: int) -> tuple[int, ...]:
    """The fewest provinces, by land or sea."""
    return finder(game, LEY, lambda: lambda a, b: 1)(start, end)


def trace_ley_line(game: Game, line: Route) -> RouteState:
    path = ley_path(game, line.start, line.end) or (line.start, line.end)
    return RouteState(
        path, "" if source_power(game, line.regent, line.start) else "It joins no working source."
    )


def source_power(game: Game, regent: int, province: int, without: Collection[int] = ()) -> int:
    """The level of the regent's best working source there, or anywhere that their lines lead from there."""
    if province in without:
        return 0
    web = ((line.start, line.end) for line in ley_lines(game, regent))
    joined = steps_from([province], (ends for ends in web if not any(end in without for end in ends)))
    return max(working_level(game, regent, id, "source") for id in joined)


def ley_charge(game: Game, line: Route, fade: Callable[[Game, Route], None]) -> Charge:
    due = amounts(regency=game.terms(ForgeLeyLine).figures["regency_upkeep"])

    def feed() -> None:
        if game.can_pay(line.regent, due):
            game.pay(line.regent, due, "Ley lines")
        else:
            fade(game, line)

    return Charge("Ley lines", due, Due.SERVANTS, feed)


def collapse(game: Game, line: Route, cause: str = "it has gone unfed") -> None:
    """Whatever is hooked up to it goes too."""
    lost = [line, *game.world.routes.by("traits.hookup", line.id)]
    text = f"Ley line {game.route_ends(line)} collapses: {cause}."
    game.tell("route_lost", text, regent=line.regent, headline=True, about=lost)
    for route in lost:
        game.world.remove(route)


class ForgeLeyLine(Local, frozen=True):
    id = "forge_ley_line"
    name = "Forge Ley Line"
    help = "Join your source to another province, so that you can cast there with its power."
    wordings = ("Forge [a] ley line from {start} to {end}", "Forge [a] ley line between {start} and {end}")
    example = "Forge ley line from Alder to Cedar"
    group = "Magic"
    icon = "vector-line"
    called = ("Ley line",)

    start: FromRef
    end: ToRef

    def roll_against(self, target: int) -> Check:
        return D20Check(target)

    def quote(self, game: Game, order: Order) -> Quote:
        working_holding(game, order.regent, self.start, "source")
        if self.start == land(game, self.end).id:
            raise Refusal("Choose two different provinces.")
        if any({line.start, line.end} == {self.start, self.end} for line in ley_lines(game, order.regent)):
            raise Refusal("A ley line joins them already.")
        if not (path := ley_path(game, self.start, self.end)):
            raise Refusal("No way leads from one to the other.")
        terms, modifiers = game.terms(self), []
        per_province = {name: terms.figures[f"{name}_per_province"] for name in ("gold", "regency")}
        heard: set[int] = set()
        for end in (self.start, self.end):
            wizards = {source.regent for source in holdings_in(game, end, "source")} - heard
            bids = interventions(game, order, self, end, (), wizards)
            heard |= {bid.payer for bid in bids if bid.payer}
            modifiers += bids
        cost = total(terms.cost, times(per_province, len(path) - 1))
        check = self.roll_against(terms.target).plus(*modifiers)
        return Quote(cost, check, notes=(describe_path(game, path),), path=path)

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.put(Route(regent=attempt.regent, start=self.start, end=self.end, kind=LEY, secret=True))
        return f"It carries a source of level {source_power(game, attempt.regent, self.end)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(find_holding(game, regent, province.id, "source"))
