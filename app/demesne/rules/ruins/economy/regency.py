"""The regency score, which a regent's `bloodline` holds, and turning regency into gold."""

from dataclasses import replace
from decimal import ROUND_DOWN, Decimal
from typing import Annotated

from msgspec import Meta

from demesne.engine import (
    Action,
    ActiveEffect,
    Amount,
    Attempt,
    FigureTable,
    Flag,
    Game,
    Number,
    Quote,
    Section,
    amounts,
    total,
)
from demesne.engine.house_actions import HouseAction
from demesne.model import Amounts, Order, Refusal, Regent
from demesne.rules.common.court import affairs
from demesne.rules.common.court.succession import require_alive
from demesne.rules.common.vocabulary import RegentRef

HIGHEST_SCORE = 999
OVER_THE_CAP = "Over the regency cap"


class Regency(FigureTable, frozen=True):
    cap_per_score: Annotated[int, Meta(ge=0)]
    per_gold: Annotated[int, Meta(ge=1)]
    per_gold_for_magic: Annotated[int, Meta(ge=1)]


REGENCY_RULES = Section("regency", "Regency", Regency)


def regency_cap(game: Game, regent: Regent) -> int:
    return regent.bloodline * game.figures[REGENCY_RULES].cap_per_score


def shed_regency(game: Game, regent: int, most: Decimal | None = None) -> None:
    """Lose what the score cannot hold, up to `most`."""
    holder = game.world.regents[regent]
    cap = regency_cap(game, holder)
    excess = game.funds(regent, "regency") - cap
    if (loss := excess if most is None else min(excess, most)) > 0:
        lost = game.pay(regent, amounts(regency=loss), OVER_THE_CAP)
        text = f"Loses {game.money(lost)}: a regency score of {holder.bloodline} holds only {cap}."
        game.tell("regency", text, regent=regent)


def cap_rewards(game: Game, attempt: Attempt) -> str:
    """After an order whose gains the GM decides."""
    action = game.action_of(attempt.order)
    if isinstance(action, affairs.CatchAll | HouseAction):
        for regent in (attempt.regent, *action.named("regents")):
            shed_regency(game, regent)
    return ""


def to_hundredths(amount: Decimal) -> Decimal:
    return (amount * 100).to_integral_value(ROUND_DOWN) / 100


class MagicFund(ActiveEffect, frozen=True, kw_only=True):
    """Gold bought at the better rate. It is kept out of the treasury so that it can pay for nothing else."""

    kind = "magic_fund"
    name = "Gold for magic"
    reads = "{gold} GB set aside for realm spells"

    regent: RegentRef
    gold: Annotated[Decimal, Amount("Gold")] = Decimal()


def magic_funds(game: Game, regent: int) -> Decimal:
    return sum((fund.gold for fund in MagicFund.all(game, regent=regent)), Decimal())


def change_magic_funds(game: Game, regent: int, by: Decimal) -> None:
    gold = magic_funds(game, regent) + by
    for fund in MagicFund.all(game, regent=regent):
        fund.end(game)
    if gold > 0:
        MagicFund(regent=regent, gold=gold).save(game)


class IncreaseRegency(Action, frozen=True):
    id = "increase_regency"
    name = "Increase Regency"
    help = "Raise your regency score by one, and with it the regency that you can hold."
    wordings = ("Increase regency score", "Increase|Raise [my] regency [score]")
    example = "Increase regency"
    kind = "free"
    icon = "crown"
    on = "regent"

    def quote(self, game: Game, order: Order) -> Quote:
        score, terms = game.world.regents[order.regent].bloodline + 1, game.terms(self)
        if score > HIGHEST_SCORE:
            raise Refusal(f"A regency score cannot pass {HIGHEST_SCORE}.")
        cap = game.money(amounts(regency=score * game.figures[REGENCY_RULES].cap_per_score))
        return Quote(
            total(terms.cost, amounts(regency=score * terms.figures["regency_per_level"])),
            notes=(f"A score of {score} holds {cap}.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent = game.world.regents[attempt.regent]
        game.world.update(regent, bloodline=regent.bloodline + 1)
        return f"The score is now {regent.bloodline + 1}."


class ConvertRegency(Action, frozen=True):
    id = "convert_regency"
    name = "Convert Regency"
    help = "Call in favours for gold. The rate is better for gold that only realm spells can spend."
    wordings = ("Convert {points} RP|regency [to|into gold|GB]",)
    clauses = ("{magic}",)
    example = "Convert 5 RP"
    kind = "free"
    icon = "cash-sync"
    on = "regent"

    points: Annotated[int, Number("Regency points", 1, 9999)]
    magic: Annotated[bool, Flag("For magic", "for magic|for spells")] = False

    def proceeds(self, game: Game) -> Amounts:
        rates = game.figures[REGENCY_RULES]
        rate = rates.per_gold_for_magic if self.magic else rates.per_gold
        return {"gold": to_hundredths(Decimal(self.points) / rate)}

    def quote(self, game: Game, order: Order) -> Quote:
        cost = total(game.terms(self).cost, amounts(regency=self.points))
        return Quote(cost, notes=(self._summary(game),))

    def apply(self, game: Game, attempt: Attempt) -> str:
        if self.magic:
            change_magic_funds(game, attempt.regent, self.proceeds(game)["gold"])
        else:
            game.receive(attempt.regent, self.proceeds(game), "Regency converted")
        return self._summary(game)

    def _summary(self, game: Game) -> str:
        return f"Yields {game.money(self.proceeds(game))}{', kept for realm spells' if self.magic else ''}."


class Grant(affairs.Grant, frozen=True):
    def quote(self, game: Game, order: Order) -> Quote:
        require_alive(game.world.regents[self.recipient])
        notes = ("Regency that their score cannot hold is lost.",) if self.gift.get("regency") else ()
        return replace(super().quote(game, order), notes=notes)

    def apply(self, game: Game, attempt: Attempt) -> str:
        result = super().apply(game, attempt)
        shed_regency(game, self.recipient, self.gift.get("regency", Decimal()))
        return result
