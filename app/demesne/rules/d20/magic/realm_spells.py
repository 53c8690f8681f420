"""Lending sources, and casting realm spells with one's own or borrowed power."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Clause, Game, Number, Quote, Ref
from demesne.engine.params import Args
from demesne.engine.phases import rounds_left
from demesne.model import Order, Refusal
from demesne.model.names import listed
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import working_holding
from demesne.rules.common.magic import spells
from demesne.rules.common.magic.ley_lines import source_power
from demesne.rules.common.magic.spells import Spell
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent
from demesne.rules.d20.checks import dc
from demesne.rules.d20.magic.ley import ForgeLeyLine, HookUp
from demesne.rules.d20.slots import ROUNDS


def month_of(game: Game, round: int = 0) -> int:
    """Months count on across turns. With no round, or one that is over, it is the next to be played."""
    coming = next((phase.number for phase in rounds_left(game)), len(ROUNDS) + 1)
    return (game.turn - 1) * len(ROUNDS) + max(round, coming)


def _own_sources(game: Game, regent: int, args: Args) -> list[int]:
    return [
        holding.province for holding in game.world.holdings.by("regent", regent) if holding.type == "source"
    ]


Sources = Annotated[tuple[int, ...], Ref("Sources in", "provinces", many=True, among=_own_sources)]


class SourceLoan(Clause, frozen=True, kw_only=True):
    kind = "ley_link"
    name = "Ley link"
    ended_by = "break_ley_link"

    sources: Sources
    last_month: Annotated[int, Number("Last month", 0, 1_000_000)]

    def forbids(self, game: Game, order: Order, action: Action) -> str:
        is_forging = order.regent == self.regent and isinstance(action, ForgeLeyLine | HookUp)
        if (
            is_forging
            and self.last_month >= month_of(game, order.round)
            and {*self.sources} & {*action.named("provinces")}
        ):
            return f"{self.describe(game)}."
        return ""

    def describe(self, game: Game) -> str:
        turn, round = divmod(self.last_month - 1, len(ROUNDS))
        return (
            f"{game.regent_name(self.regent)} lends {game.regent_name(self.partner)} the sources in "
            f"{listed(map(game.province_name, self.sources))} through round {round + 1} of turn {turn + 1}"
        )


def end_expired_loans(game: Game) -> None:
    for loan in SourceLoan.all(game):
        if loan.last_month < month_of(game):
            loan.end(game)


def _lent(game: Game, regent: int, month: int) -> set[int]:
    return {
        id for loan in SourceLoan.all(game, regent=regent) if loan.last_month >= month for id in loan.sources
    }


def power_in(game: Game, regent: int, province: int, spell: Spell, round: int = 0) -> int:
    if spell.holding != "source":
        return spells.power_in(game, regent, province, spell)
    month = month_of(game, round)
    loans = game.world.memo("ley links", lambda: SourceLoan.all(game))
    borrowed = [
        source_power(game, loan.regent, province)
        for loan in loans
        if loan.partner == regent and province in loan.sources and loan.last_month >= month
    ]
    return max([source_power(game, regent, province, without=_lent(game, regent, month)), *borrowed])


class LeyLink(Action, frozen=True):
    id = "ley_link"
    name = "Ley Link"
    help = "Lend sources, with the power of their ley lines, to another wizard for two months."
    wordings = ("Lend [my] source|sources in {sources} to {borrower}", "Ley link {sources} to {borrower}")
    example = "Lend sources in Alder and Birch to Bensien"
    kind = "free"
    group = "Magic"
    icon = "link"
    on = "regent"
    announces = True

    sources: Sources
    borrower: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.borrower)
        for wizard in (game.world.regents[order.regent], game.world.regents[self.borrower]):
            if "wizard" not in classes_of(game, wizard) or not _own_sources(game, wizard.id, {}):
                raise Refusal(f"{wizard.name} is not a wizard with a source.")
        if not self.sources:
            raise Refusal("Choose at least one source.")
        for province in self.sources:
            working_holding(game, order.regent, province, "source")
            if province in _lent(game, order.regent, month_of(game, order.round)):
                raise Refusal(f"The source in {game.province_name(province)} is lent already.")
        return Quote(game.terms(self).cost, notes=("You cannot draw on them meanwhile.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        last = month_of(game, attempt.order.round) + game.terms(self).whole("months") - 1
        loan = SourceLoan(regent=attempt.regent, partner=self.borrower, sources=self.sources, last_month=last)
        loan.save(game)
        return "Lent."


def _borrowers(game: Game, regent: int, args: Args) -> list[int]:
    return sorted({loan.partner for loan in SourceLoan.all(game, regent=regent)})


class BreakLink(Ending, frozen=True):
    id = "break_ley_link"
    name = "Break Ley Link"
    help = "Take back the sources that you have lent to a wizard, before the time is up."
    wordings = ("Break [the] ley link with|to {borrower}",)
    example = "Break ley link with Bensien"
    kind = "free"
    group = "Magic"
    icon = "link-off"
    on = "regent"
    nothing_to_end = "Nothing is lent to {borrower}."

    borrower: Annotated[int, Ref("Borrower", "regents", among=_borrowers)]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [loan for loan in SourceLoan.all(game, regent=regent) if loan.partner == self.borrower]


def _castable(game: Game, regent: int, args: Args) -> list[str]:
    known, province = spells.castable(game, regent, None), args.get("province")
    rows = game.figures[spells.SPELLS]
    return [
        key
        for key in known
        if province is None or power_in(game, regent, province, rows[key]) >= rows[key].holding_level
    ]


class CastSpell(spells.CastSpell, frozen=True):
    name = "Realm Spell"

    spell: Annotated[str, Choice.rows("Spell", spells.SPELLS, among=_castable, spread=True)]

    def power(self, game: Game, order: Order) -> int:
        return power_in(
            game, order.regent, self.province, game.figures[spells.SPELLS][self.spell], order.round
        )

    def quote(self, game: Game, order: Order) -> Quote:
        quote, target = super().quote(game, order), game.terms(self).figures.get(self.spell)
        return replace(quote, check=dc(int(target))) if target else quote
