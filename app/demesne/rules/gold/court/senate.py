"""Blood challenges, and the senate that turns them into an expense."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, ClassVar

from demesne.engine import Action, ActiveEffect, Amount, Attempt, Charge, Game, Quote, amounts, total
from demesne.engine.conditions import given_before
from demesne.engine.money import Due
from demesne.model import Order, Refusal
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

    def foretell(self, game: Game) -> str:
        return "" if self.answered else "it leaves the domain unable to take any other action"


class Settlement(ActiveEffect, frozen=True, kw_only=True):
    """What a regent could not pay a challenger at once."""

    kind = "settlement"
    name = "Debt to a challenger"
    reads = "Owes a challenger {owed} gold"

    regent: RegentRef
    owed: Annotated[Decimal, Amount("Owed")]

    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge(self.name, amounts(gold=self.owed), Due.DEBTS, partial(self.pay, game))

    def pay(self, game: Game) -> str:
        paid = game.pay(self.regent, amounts(gold=self.owed), self.name).get("gold", Decimal())
        if paid < self.owed:
            return f"{self.save(game, owed=self.owed - paid).describe(game)}."
        self.end(game)
        return ""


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


def settle_ignored_challenge(game: Game, regent: int) -> None:
    """A challenger who has held up the domain for long enough takes the price of an answer."""
    terms = game.terms(AnswerChallenge)
    for standing in BloodChallenge.all(game, regent=regent):
        if not standing.answered and game.turn - standing.since >= terms.whole("patience"):
            standing.end(game)
            debt = Settlement(regent=regent, owed=terms.cost.get("gold", Decimal())).pay(game)
            text = f"The challenge to {game.regent_name(regent)} ends: the challenger is bought off."
            details = [debt] if debt else []
            game.tell("challenge_ended", text, regent=regent, details=details, public=True, headline=True)


class AnswerChallenge(Action, frozen=True):
    id = "answer_challenge"
    name = "Answer Blood Challenge"
    help = (
        "Pay to end a blood challenge, which holds up your domain until you do. It takes all of that turn's"
        " actions."
    )
    wordings: ClassVar[tuple[str, ...]] = ("Answer|Resolve|Meet [the] [blood] challenge",)
    example = "Answer the blood challenge"
    news = "{regent} meets the blood challenge. {result}"
    icon = "shield-crown"
    on = "regent"
    public = True

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        if any(one.id == offer and not one.answered for one in BloodChallenge.all(game, regent=regent)):
            yield {}

    def require(self, game: Game, order: Order) -> None:
        if all(standing.answered for standing in BloodChallenge.all(game, regent=order.regent)):
            raise Refusal(f"{game.regent_name(order.regent)} faces no blood challenge.")

    def quote(self, game: Game, order: Order) -> Quote:
        quote = super().quote(game, order)
        if game.can_pay(order.regent, quote.cost):
            return quote
        return Quote(later=quote.cost, notes=("What the treasury lacks is owed, and paid as gold comes in.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for standing in BloodChallenge.all(game, regent=attempt.regent):
            standing.save(game, answered=True, since=min(standing.since, game.turn - 1), until=game.turn)
        Settlement(regent=attempt.regent, owed=attempt.quote.later.get("gold", Decimal())).pay(game)
        return "The challenge is over."


class FormSenate(AnswerChallenge, frozen=True):
    id = "form_senate"
    name = "Form Senate"
    help = (
        "Answer a blood challenge by seating your rivals, at an upkeep each turn. Later challenges cost no "
        "actions, but each adds to that upkeep."
    )
    wordings = ("Form|Convene [a] senate", "Senate formation")
    example = "Form a senate"
    news = "{regent} convenes a senate."
    icon = "bank"

    def quote(self, game: Game, order: Order) -> Quote:
        if Senate.all(game, regent=order.regent):
            raise Refusal("A senate sits already.")
        self.require(game, order)
        upkeep = game.terms(self).figures["upkeep"]
        return Quote(
            total(game.terms(self).cost, amounts(gold=upkeep)),
            notes=(f"It then costs {in_gold(game, upkeep)} a turn.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        Senate(regent=attempt.regent, upkeep=game.terms(self).figures["upkeep"]).save(game)
        return f"The senate sits. {super().apply(game, attempt)}"


class DissolveSenate(Action, frozen=True):
    id = "dissolve_senate"
    name = "Dissolve Senate"
    help = "Try to be rid of the senate, whose upkeep is still due this month. A failure makes it dearer."
    wordings = ("Dissolve [the] senate", "Senate dissolution")
    example = "Dissolve the senate, bid 5 gold"
    news = "{regent} dissolves the senate."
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
        note = f"Its price is the month's upkeep of {in_gold(game, upkeep)}, which is paid at maintenance."
        return Quote(game.terms(self).cost, percent(game, self), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.senate(game, attempt.regent).end(game)
        return "The senate is dissolved."

    def fail(self, game: Game, attempt: Attempt) -> str:
        return self.senate(game, attempt.regent).grow_dearer(game)
