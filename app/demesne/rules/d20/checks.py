"""Checks against a difficulty class, and what others can do to sway them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Check, Game, Modifier, Number, Ref
from demesne.model import Character, Holding, Order, Regent
from demesne.rules.common.dice import DifficultyCheck
from demesne.rules.common.land import random_events
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


def dc(difficulty: int, modifiers: Iterable[Modifier] = ()) -> Check:
    return DifficultyCheck(difficulty).plus(*modifiers)


class AgainstDC(Action, frozen=True):
    """Words a shared action's target as a DC."""

    def roll_against(self, target: int) -> Check:
        return dc(target)


class Arrests(ActiveEffect, frozen=True, kw_only=True):
    kind = "arrests"
    name = "Arrests"
    with_province = "ends"
    public = True
    reads = "{target}'s people are held in {province}"

    regent: RegentRef
    province: ProvinceRef
    target: Annotated[int, Ref("Whose people", "regents")]
    penalty: Annotated[int, Number("Penalty")]

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        if order.regent == self.target and self.province in action.named("provinces"):
            yield Modifier(f"arrests by {game.regent_name(self.regent)}", -self.penalty)


def helping(holding: Holding | None) -> Modifier:
    return Modifier(f"own {holding.type}", holding.level) if holding else Modifier("no holding", 0)


def hindering(game: Game, holding: Holding | None) -> Modifier:
    if holding is None:
        return Modifier("no holding", 0)
    label = f"{game.regent_name(holding.regent)}'s {holding.type}"
    return Modifier(label, -holding.level, secret=holding.secret)


def skill(who: Regent | Character, name: str) -> int:
    return int(who.traits.get(name, 0))


class AnswerEvent(AgainstDC, random_events.AnswerEvent, frozen=True):
    pass
