"""Mustering troops and militia, disbanding them, and a ruler's right to forbid a muster."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from demesne.engine import HOLDING_TYPES, Action, ActiveEffect, Attempt, Choice, Game, Quote, Ref, amounts
from demesne.engine.params import Args
from demesne.model import Holding, Order, Province, Refusal, Unit
from demesne.rules.common.land.holdings import (
    best_holding,
    concerned,
    holdings_in,
    land,
    present_in,
    working_holding,
    working_holdings,
)
from demesne.rules.common.land.rebellion import require_loyal
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.vocabulary import OtherRegent, RegentRef, in_gold, own_types_here
from demesne.rules.common.war import troops
from demesne.rules.common.war.territory import drop_unheld
from demesne.rules.common.war.troops import MUSTERED, UNITS
from demesne.rules.gold.war.militia import Militia, settle_militia


class MusterBan(ActiveEffect, frozen=True, kw_only=True):
    kind = "muster_ban"
    name = "Ban on mustering"
    reads = "{barred} may raise no troops in {regent}'s land"
    shared = True

    regent: RegentRef
    barred: Annotated[int, Ref("Barred", "regents")]

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        is_here = isinstance(action, Muster) and game.world.provinces[action.province].ruler == self.regent
        return f"{self.describe(game)}." if is_here and order.regent == self.barred else ""


def _bans(game: Game, ruler: int, barred: int) -> list[MusterBan]:
    return [ban for ban in MusterBan.all(game, regent=ruler) if ban.barred == barred]


def _working(game: Game, regent: int, province: int) -> list[Holding]:
    return [holding for holding in working_holdings(game, province) if holding.regent == regent]


def _best_level(game: Game, regent: int, province: int) -> int:
    levels = (holding.level for holding in _working(game, regent, province))
    return max([*levels, game.terms(Muster).whole("without_holding")])


def _within_reach(game: Game, regent: int, args: Args) -> list[str]:
    level = _best_level(game, regent, args["province"]) if args.get("province") else 99
    return [key for key, row in game.figures[UNITS].items() if row.law <= level]


class Muster(troops.Muster, Local, frozen=True, kw_only=True):
    help = (
        "Raise and pay for up to a unit for each level that you hold there or, if you rule it, each level "
        "of the province. One action covers all of a turn's musters."
    )
    clauses = ("from [my] {source} [holding]",)
    kind = "domain"

    type: Annotated[str, Choice.rows("Type", UNITS, among=_within_reach, spread=True)]
    source: Annotated[str | None, Choice.rows("Militia from", HOLDING_TYPES, among=own_types_here)] = None

    def home(self, game: Game, regent: int) -> Holding | None:
        """The holding that militia come from; none for other troops."""
        if "levy" not in game.figures[UNITS][self.type].tags:
            return None
        if self.source:
            return working_holding(game, regent, self.province, self.source)
        if best := best_holding(game, regent, self.province):
            return best
        raise Refusal("Militia are drawn from a working holding in the province.")

    def require_site(self, game: Game, regent: int) -> None:
        province, row = land(game, self.province), game.figures[UNITS][self.type]
        require_loyal(game, province, regent)
        if province.ruler:
            present_in(game, regent, self.province)
        if province.occupier not in (None, regent):
            raise Refusal(f"{province.name} is occupied.")
        if _best_level(game, regent, self.province) < row.law:
            raise Refusal(f"Mustering {row.name.lower()} needs a holding of level {row.law} there.")

    def quote(self, game: Game, order: Order) -> Quote:
        province, row, regent = land(game, self.province), game.figures[UNITS][self.type], order.regent
        self.require_site(game, regent)
        notes = [f"Upkeep is {in_gold(game, row.upkeep * self.count)} a turn."]
        left = self.room(game, regent)
        if home := self.home(game, regent):
            left = min(left, home.level)
            notes.append(
                f"The {home.type} falls to level {home.level - self.count} until they are disbanded."
            )
        if self.count > left:
            name = game.regent_name(regent)
            raise Refusal(f"{name} can raise {troops.units_left(left)} in {province.name} this turn.")
        return Quote(amounts(gold=row.muster * self.count), notes=tuple(notes))

    def room(self, game: Game, regent: int) -> int:
        """Levels that became militia this turn have raised their unit, and still count."""
        called_up = [
            m for m in Militia.all(game, regent=regent, province=self.province) if m.since == game.turn
        ]
        levels = sum(holding.level for holding in _working(game, regent, self.province)) + len(called_up)
        province = game.world.provinces[self.province]
        has_holding = any(holding.regent == regent for holding in holdings_in(game, self.province))
        if province.ruler == regent or not has_holding:
            levels = max(levels, province.level)
        if province.ruler in (None, regent):
            levels = max(levels, game.terms(self).whole("without_holding"))
        return max(levels - tally(game, MUSTERED, regent=regent, province=self.province).count, 0)

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent = attempt.regent
        recruit = Unit(
            regent=regent, province=self.province, type=self.type, traits={"mustered_in": game.turn}
        )
        ids = [game.world.put(recruit).id for _ in range(self.count)]
        add_to_tally(game, tally(game, MUSTERED, regent=regent, province=self.province), self.count)
        if home := self.home(game, regent):
            game.world.update(home, level=home.level - self.count)
            for id in ids:
                Militia(regent=regent, province=self.province, type=home.type, unit=id, since=game.turn).save(
                    game
                )
        return f"Raised as {troops.name_units(ids)}."

    def joins(self, game: Game, order: Order, others: Sequence[Self]) -> bool:
        return True

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return not province.sea and (province.ruler is None or regent in concerned(game, province.id))


class Disband(troops.Disband, frozen=True):
    help = "Dismiss units, and stop paying for them. Militia give their holding its level back."
    clauses = ("at|in province {province}",)

    def apply(self, game: Game, attempt: Attempt) -> str:
        places = {game.world.units[id].province for id in self.units}
        result = super().apply(game, attempt)
        settle_militia(game, attempt.regent, disbanded=self.units)
        for province in sorted(places):
            drop_unheld(game, province)
        return result


class ForbidMuster(Action, frozen=True):
    id = "forbid_muster"
    name = "Forbid Mustering"
    help = "Bar another regent from raising troops in the provinces that you rule."
    wordings: ClassVar[tuple[str, ...]] = ("Forbid {barred} to muster", "Bar {barred} from mustering")
    example = "Forbid Bensien to muster"
    kind = "free"
    group = "Armies"
    icon = "account-cancel"
    on = "regent"
    announces = True

    barred: OtherRegent

    def require(self, game: Game, order: Order) -> None:
        require_other(order, self.barred)
        if _bans(game, order.regent, self.barred):
            raise Refusal(f"{game.regent_name(self.barred)} is barred already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        MusterBan(regent=attempt.regent, barred=self.barred).save(game)
        return "The ban is proclaimed."


class AllowMuster(ForbidMuster, frozen=True):
    id = "allow_muster"
    name = "Allow Mustering"
    help = "Let a regent whom you barred raise troops in your provinces again."
    wordings = ("Allow {barred} to muster",)
    example = "Allow Bensien to muster"
    icon = "account-check"

    def require(self, game: Game, order: Order) -> None:
        if not _bans(game, order.regent, self.barred):
            raise Refusal(f"{game.regent_name(self.barred)} has not been barred.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for ban in _bans(game, attempt.regent, self.barred):
            ban.end(game)
        return "The ban is lifted."
