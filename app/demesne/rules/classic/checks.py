"""The d20 check of these rules, with its automatic 1 and 20 and its criticals."""

from collections.abc import Iterable
from dataclasses import dataclass

from demesne.engine import Action, Attempt, Check, D20Check, Game, Modifier, Section
from demesne.engine.checks import Outcome, PercentCheck
from demesne.engine.figures import FigureTable
from demesne.engine.ruleset import OwnCheck
from demesne.model import Amounts
from demesne.rules.common.land import random_events


class Criticals(FigureTable, frozen=True):
    margin: int
    prize: Amounts
    forfeit: Amounts


CRITICALS = Section("criticals", "Critical results", Criticals)


def d20(target: int, modifiers: Iterable[Modifier] = ()) -> Check:
    return D20Check(target, naturals=True).plus(*modifiers)


CHECKS = {"action": OwnCheck("d20, where 1 fails and 20 succeeds", lambda game, order, target: d20(target))}


@dataclass(frozen=True)
class NeverCertain(PercentCheck):
    """A d100 with the d20's automatic results: a twentieth of its faces at each end."""

    @property
    def need(self) -> int:
        return min(max(self.base + self.bonus, 5), 95)

    def judge(self, roll: int) -> Outcome:
        return Outcome(roll <= self.need, roll, self.need - roll)

    def describe_need(self) -> str:
        return f"{self.need} or less on d100"


def settle_criticals(game: Game, attempt: Attempt) -> str:
    figures, outcome = game.figures[CRITICALS], attempt.outcome
    if not isinstance(attempt.quote.check, D20Check):
        return ""
    if outcome.roll == 20 and outcome.margin >= figures.margin:
        game.receive(attempt.regent, figures.prize, "Critical success")
        return f"Critical success: gains {game.money(figures.prize)}"
    if outcome.roll == 1 and outcome.margin <= -figures.margin:
        lost = game.pay(attempt.regent, figures.forfeit, "Critical failure")
        return f"Critical failure: loses {game.money(lost)}"
    return ""


class WithCriticals(Action, frozen=True):
    """Puts a shared action's check on this d20."""

    def roll_against(self, target: int) -> Check:
        return d20(target)


class AnswerEvent(WithCriticals, random_events.AnswerEvent, frozen=True):
    pass
