"""Blood challenges, and the senate that turns them into an expense."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import Action, ActiveEffect, Amount, Attempt, Charge, Game, Quote, amounts, total
from demesne.model import Order, Refusal
from demesne.rules.common.tally import given_before
from demesne.rules.common.vocabulary import RegentRef, in_gold
from demesne.rules.gold.checks import percent, refuse_backing


class BloodChallenge(ActiveEffect, frozen=True, kw_only=True):
    kind = "blood_challenge"
    name = "Blood challenge"
    personal = True
    public = True

    regent: RegentRef
    since: int = 0
    answered: bool = False
    """It is kept to the end of the turn, whose other actions are lost all the same."""

    def describe(self, game: Game) -> str:
        state = "has been upheld" if self.answered else "is challenged"
        return f"{game.regent_name(self.regent)}'s right to rule {state}"


class Senate(ActiveEffect, frozen=True, kw_only=True):
    kind = "senate"
    name = "Senate"
    reads = "A senate sits, at {upkeep} gold a turn"

    regent: RegentRef
    upkeep: Annotated[Decimal, Amount("Upkeep")] = Decimal(1)

    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge(self.name, amounts(gold=self.upkeep))

    def grow_dearer(self, game: Game) -> str:
        dearer = self.save(game, upkeep=self.upkeep + game.terms(FormSenate).figures["upkeep_rise"])
        return f"The senate now costs {in_gold(game, dearer.upkeep)} a turn."


def challenge(game: Game, regent: int) -> str:
    """Challenge the regent's right to rule, and say what that means for them."""
    if senates := Senate.all(game, regent=regent):
        return f"The challenger takes a seat. {senates[0].grow_dearer(game)}"
    if all(standing.answered for standing in BloodChallenge.all(game, regent=regent)):
        BloodChallenge(regent=regent, since=game.turn).save(game)
    return "From next turn the domain can do nothing else until it answers or forms a senate."


class AnswerChallenge(Action, frozen=True):
    id = "answer_challenge"
    name = "Answer Blood Challenge"
    help = "Buy off or face down a challenger. Until then your domain takes no other action."
    wordings: ClassVar[tuple[str, ...]] = ("Answer|Resolve|Meet [the] [blood] challenge",)
    example = "Answer the blood challenge"
    icon = "shield-crown"
    on = "regent"
    public = True

    def require(self, game: Game, order: Order) -> None:
        if all(standing.answered for standing in BloodChallenge.all(game, regent=order.regent)):
            raise Refusal(f"{game.regent_name(order.regent)} faces no blood challenge.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        for standing in BloodChallenge.all(game, regent=attempt.regent):
            standing.save(game, answered=True, since=min(standing.since, game.turn - 1), until=game.turn)
        return "The challenge is over."


class FormSenate(AnswerChallenge, frozen=True):
    id = "form_senate"
    name = "Form Senate"
    help = "Answer a blood challenge by seating your rivals. Each later one only makes the senate dearer."
    wordings = ("Form|Convene [a] senate", "Senate formation")
    example = "Form a senate"
    icon = "bank"

    def quote(self, game: Game, order: Order) -> Quote:
        if Senate.all(game, regent=order.regent):
            raise Refusal("A senate sits already.")
        upkeep = game.terms(self).figures["upkeep"]
        return Quote(
            total(super().quote(game, order).cost, amounts(gold=upkeep)),
            notes=(f"It then costs {in_gold(game, upkeep)} a turn.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        Senate(regent=attempt.regent, upkeep=game.terms(self).figures["upkeep"]).save(game)
        return f"The senate sits. {super().apply(game, attempt)}"


class DissolveSenate(Action, frozen=True):
    id = "dissolve_senate"
    name = "Dissolve Senate"
    help = "Pay the senate's upkeep for a chance to be rid of it. A failure makes it dearer."
    wordings = ("Dissolve [the] senate", "Senate dissolution")
    example = "Dissolve the senate, bid 5 gold"
    icon = "bank-remove"
    on = "regent"
    public = True

    def senate(self, game: Game, regent: int) -> Senate:
        for senate in Senate.all(game, regent=regent):
            return senate
        raise Refusal(f"{game.regent_name(regent)} has no senate.")

    def quote(self, game: Game, order: Order) -> Quote:
        upkeep = self.senate(game, order.regent).upkeep
        refuse_backing(order, self)
        if given_before(game, order):
            raise Refusal("A dissolution can be called only once a turn.")
        return Quote(total(game.terms(self).cost, amounts(gold=upkeep)), percent(game, self))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.senate(game, attempt.regent).end(game)
        return "The senate is dissolved."

    def fail(self, game: Game, attempt: Attempt) -> str:
        return self.senate(game, attempt.regent).grow_dearer(game)
