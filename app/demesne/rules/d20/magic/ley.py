"""Ley lines between sources, their hook-ups and their upkeep."""

from collections.abc import Iterator
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Game, Modifier, Quote, Ref
from demesne.engine.params import Args
from demesne.model import Order, Province, Refusal, Route
from demesne.rules.common.land.holdings import find_holding, holdings_in, working_holding
from demesne.rules.common.land.stances import interventions
from demesne.rules.common.local import Local
from demesne.rules.common.magic import ley_lines
from demesne.rules.common.magic.ley_lines import LEY, ley_path, source_power
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, ToRef
from demesne.rules.d20.checks import AgainstDC, dc


class FadedLine(ActiveEffect, frozen=True, kw_only=True):
    kind = "faded_ley_line"
    name = "Faded ley line"
    personal = True
    reads = "The faded ley line from {province} to {far_end} is easier to reforge"

    regent: RegentRef
    province: ProvinceRef
    far_end: ToRef

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        if isinstance(action, ForgeLeyLine) and action.faded(game, order.regent)[:1] == [self]:
            yield Modifier("reforging", game.terms(action).whole("reforging_bonus"))


class ForgeLeyLine(AgainstDC, ley_lines.ForgeLeyLine, frozen=True):
    help = "Link two of your sources, so that the weaker casts at the level of the stronger."

    def faded(self, game: Game, regent: int) -> list[FadedLine]:
        lines = FadedLine.all(game, regent=regent)
        return [line for line in lines if {line.province, line.far_end} == {self.start, self.end}]

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        working_holding(game, order.regent, self.end, "source")
        return quote

    def apply(self, game: Game, attempt: Attempt) -> str:
        for line in self.faded(game, attempt.regent):
            line.end(game)
        return super().apply(game, attempt)


def main_lines(game: Game, regent: int) -> list[Route]:
    return [line for line in ley_lines.ley_lines(game, regent) if "hookup" not in line.traits]


def _lines_near(game: Game, regent: int, args: Args) -> list[int]:
    province = args.get("province", 0)
    near = {province, *game.world.neighbours(province)}
    lines = [line for line in main_lines(game, regent) if province not in (line.start, line.end)]
    return [line.id for line in lines if near & set(ley_path(game, line.start, line.end))]


class HookUp(Local, frozen=True):
    id = "hook_up_ley_line"
    name = "Forge Ley Line Hook-up"
    help = "Join a source, at no cost, to a ley line of yours that crosses its province or the next."
    wordings = ("Hook up [my] [source] [in] {province} to [ley] line {line}",)
    example = "Hook up source in Birch to ley line 1"
    group = "Magic"
    icon = "source-branch"
    called = ("Hook up", "Hookup")

    province: ProvinceRef
    line: Annotated[int, Ref("Ley line", "routes", among=_lines_near)]

    def quote(self, game: Game, order: Order) -> Quote:
        working_holding(game, order.regent, self.province, "source")
        if self.line not in _lines_near(game, order.regent, {"province": self.province}):
            raise Refusal(f"No ley line {game.route_name(self.line)} of yours passes close to that source.")
        lines = ley_lines.ley_lines(game, order.regent)
        if any((line.start, line.traits.get("hookup")) == (self.province, self.line) for line in lines):
            raise Refusal("It is hooked up already.")
        terms, wizards = game.terms(self), {one.regent for one in holdings_in(game, self.province, "source")}
        modifiers = [Modifier("a hook-up", terms.whole("bonus"))]
        return Quote(
            terms.cost,
            dc(terms.target, modifiers + interventions(game, order, self, self.province, (), wizards)),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        end = game.world.routes[self.line].start
        hookup = Route(regent=attempt.regent, start=self.province, end=end, kind=LEY, secret=True)
        game.set_traits(game.world.put(hookup), hookup=self.line)
        return f"It carries a source of level {source_power(game, attempt.regent, self.province)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        has_source = find_holding(game, regent, province.id, "source")
        return bool(has_source and _lines_near(game, regent, {"province": province.id}))


def fade(game: Game, line: Route) -> None:
    ley_lines.collapse(game, line)
    until = game.turn + game.terms(ForgeLeyLine).whole("reforging_turns")
    FadedLine(regent=line.regent, province=line.start, far_end=line.end, until=until).save(game)


def end_orphaned_lines(game: Game, province: Province) -> None:
    routes = game.world.routes
    for line in (*routes.by("start", province.id), *routes.by("end", province.id)):
        if (
            line.kind == LEY
            and line.id in routes
            and not find_holding(game, line.regent, province.id, "source")
        ):
            ley_lines.collapse(game, line, f"the source in {province.name} is gone")
