"""Loans, repaid with simple interest when their term is up."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, ClassVar, Literal

from demesne.engine import (
    Action,
    Amount,
    Attempt,
    Charge,
    Clause,
    Due,
    Estimate,
    Flag,
    Game,
    Number,
    Quote,
    Ref,
    amounts,
    total,
)
from demesne.engine.money import plain
from demesne.model import Amounts, Order, Refusal
from demesne.model.names import counted
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, in_gold, other_regents
from demesne.rules.gold.phases import phases_ahead

MONTHS_A_YEAR = 12

Lender = Annotated[int | None, Ref("Lender", "regents", among=other_regents)]


def _lender_name(game: Game, lender: int | None) -> str:
    return game.regent_name(lender) if lender else "the moneylenders"


class Loan(Clause, frozen=True, kw_only=True):
    """The regent owes it to the partner or, with none, to the moneylenders."""

    kind = "loan"
    name = "Loan"
    called = ("Debt",)
    personal = False
    survives_war = True

    partner: Lender = None  # type: ignore[assignment]
    owed: Annotated[Decimal, Amount("Owed")]
    due: Annotated[int, Number("Due in turn", 1, 1_000_000)]
    overdue: Annotated[bool, Flag("Overdue")] = False

    @property
    def parties(self) -> tuple[int, ...]:
        return (self.regent, self.partner) if self.partner else (self.regent,)

    def describe(self, game: Game) -> str:
        when = "overdue" if self.overdue else f"due in {game.ruleset.calendar(self.due)}"
        debtor, lender = game.regent_name(self.regent), _lender_name(game, self.partner)
        return f"{debtor} owes {lender} {in_gold(game, self.owed)}, {when}"

    def binds(self, regent: int) -> bool:
        return regent == self.regent

    def is_due(self, game: Game) -> bool:
        return self.due <= game.turn and not self.overdue

    def is_withheld(self, game: Game) -> bool:
        """An order to default comes up only after the maintenance, which must leave the loan alone."""
        return any(
            (order.regent, order.status, order.args.get("lender")) == (self.regent, "queued", self.partner)
            for order in game.world.orders.by("action", Default.id)
        )

    def charges(self, game: Game) -> Iterator[Charge]:
        if self.is_due(game) and not self.is_withheld(game):
            source = f"Loan repaid to {_lender_name(game, self.partner)}"
            yield Charge(source, amounts(gold=self.owed), Due.DEBTS, partial(self._fall_due, game, source))

    def close(self, game: Game) -> None:
        """Hand over what the debtor has paid."""
        self.end(game)
        debtor, lender = game.regent_name(self.regent), _lender_name(game, self.partner)
        if self.partner:
            game.receive(self.partner, amounts(gold=self.owed), f"Loan repaid by {debtor}")
        text = f"{debtor} repays {in_gold(game, self.owed)} to {lender}."
        game.tell("loan_repaid", text, regent=self.regent, concerns=self.parties, about=[self.row()])

    def default(self, game: Game) -> None:
        self.save(game, overdue=True, until=game.turn + game.terms(Default).whole("written_off_after"))
        debtor = game.world.regents[self.regent]
        game.set_traits(debtor, defaulted=True)
        text = f"{debtor.name} defaults on a loan from {_lender_name(game, self.partner)}."
        game.tell("default", text, regent=self.regent, concerns=self.parties, public=True, headline=True)

    def expire(self, game: Game) -> None:
        self.end_because(game, "it has been written off")

    def _fall_due(self, game: Game, source: str) -> None:
        if game.can_pay(self.regent, owed := amounts(gold=self.owed)):
            game.pay(self.regent, owed, source)
            self.close(game)
        else:
            self.default(game)


def expected_repayments(game: Game, regent: int) -> Iterator[Estimate]:
    for loan in Loan.binding(game, regent):
        if loan.partner == regent and loan.is_due(game):
            yield Estimate(f"Loan repaid by {game.regent_name(loan.regent)}", "gold", loan.owed)


class Finance(Joint, frozen=True, kw_only=True):
    clauses = ("at {interest} percent|% [interest]", "for {months} months|month|turns|turn")
    group = "Treasury"
    on = "regent"
    makes = Loan.kind

    gold: Annotated[Decimal, Amount("Gold", 1, 10_000)]
    interest: Annotated[Decimal | None, Amount("Interest (% a year)", 0, 500)] = None
    months: Annotated[int | None, Number("Months", 1, 120)] = None

    def is_usual(self, game: Game) -> bool:
        return self.interest is None or self.interest <= game.terms(Lend).figures["interest"]

    def loan(self, game: Game, debtor: int, lender: int | None) -> Loan:
        usual = game.terms(Lend)
        rate = usual.figures["interest"] if self.interest is None else self.interest
        months = self.months or max(usual.whole("months"), 1)
        owed = round(self.gold * (1 + max(rate, Decimal()) / 100 * months / MONTHS_A_YEAR), 2)
        return Loan(regent=debtor, partner=lender, owed=owed, due=game.turn + months)

    def terms(self, game: Game, loan: Loan) -> str:
        term = counted(loan.due - game.turn, "month")
        return f"{in_gold(game, self.gold)}, repaid as {plain(loan.owed)} after {term}"

    def offered_loan(self, game: Game, debtor: int, lender: int | None) -> str:
        return f"a loan to {game.regent_name(debtor)} of {self.terms(game, self.loan(game, debtor, lender))}"

    def warning(self, game: Game, debtor: int) -> tuple[str, ...]:
        defaulted = game.world.regents[debtor].traits.get("defaulted")
        return (f"{game.regent_name(debtor)} has defaulted before.",) if defaulted else ()


class Lend(Finance, frozen=True, kw_only=True):
    id = "lend"
    name = "Lend"
    help = (
        "Lend gold, by default for a year at 10%. A player is bound to interest only by accepting the offer."
    )
    wordings = ("Lend|Loan {gold} gold|GB to|at {borrower}", "Lend|Loan {borrower} {gold} gold|GB")
    example = "Lend 10 gold to Bensien, at 10%, for 12 months"
    icon = "bank-transfer-out"
    asks = ("Loan",)

    borrower: OtherRegent

    def parties(self, game: Game, order: Order) -> list[Party]:
        """The GM is not asked about a loan on the usual terms, nor anyone about one without interest."""
        owed = self.loan(game, self.borrower, order.regent).owed
        if owed <= self.gold or (self.is_usual(game) and not game.world.regents[self.borrower].player):
            return []
        return [Party(self.borrower, self.id, price=amounts(gold=owed))]

    def stake(self, game: Game) -> Amounts:
        return amounts(gold=self.gold)

    def offered_terms(self, game: Game, regent: int) -> str:
        return self.offered_loan(game, self.borrower, regent)

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.borrower)
        notes = (
            f"{self.terms(game, self.loan(game, self.borrower, order.regent))}.",
            *self.warning(game, self.borrower),
        )
        return self.pending(
            game, order, Quote(total(game.terms(self).cost, amounts(gold=self.gold)), notes=notes)
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        loan, lender = self.loan(game, self.borrower, attempt.regent), game.regent_name(attempt.regent)
        game.receive(self.borrower, amounts(gold=self.gold), f"Loan from {lender}")
        return f"{loan.save(game).describe(game)}."


class Borrow(Finance, frozen=True, kw_only=True):
    id = "borrow"
    name = "Borrow"
    help = "Ask a regent for a loan, or the moneylenders, for whom the GM answers."
    wordings = ("Borrow {gold} gold|GB [from {lender}]",)
    example = "Borrow 10 gold from Duke"
    icon = "bank-transfer-in"

    lender: Lender = None

    def parties(self, game: Game, order: Order) -> list[Party]:
        if self.lender is None:
            return []
        mood = " ".join(self.warning(game, order.regent))
        gold, is_usual = amounts(gold=self.gold), self.interest is None and self.months is None
        unstated: Literal["nothing", "everything"] = "nothing" if is_usual else "everything"
        return [Party(self.lender, self.id, price=gold, must_state=unstated, pays_now=gold, mood=mood)]

    def offered_terms(self, game: Game, regent: int) -> str:
        return self.offered_loan(game, regent, self.lender)

    def quote(self, game: Game, order: Order) -> Quote:
        if self.lender is not None:
            require_other(order, self.lender)
        terms = self.terms(game, self.loan(game, order.regent, self.lender))
        ruling = () if self.lender else ("The GM answers for the moneylenders.",)
        notes = (f"{terms}.", *ruling, *self.warning(game, order.regent))
        return self.pending(game, order, Quote(game.terms(self).cost, notes=notes))

    def before_roll(self, game: Game, order: Order) -> str:
        if self.lender is not None:
            return super().before_roll(game, order)
        terms = self.terms(game, self.loan(game, order.regent, None))
        question = f"{game.regent_name(order.regent)} asks the moneylenders for {terms}."
        proposed = 0 if self.is_sound(game, order.regent) else 1
        return "They refuse." if game.ask(question, ("They lend it", "They refuse"), proposed).value else ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        loan, gold = self.loan(game, attempt.regent, self.lender), amounts(gold=self.gold)
        debtor, lender = game.regent_name(attempt.regent), _lender_name(game, self.lender)
        if self.lender:
            game.pay(self.lender, gold, f"Loan to {debtor}")
        game.receive(attempt.regent, gold, f"Loan from {lender}")
        return f"{loan.save(game).describe(game)}."

    def is_sound(self, game: Game, debtor: int) -> bool:
        debts = self.gold + sum(loan.owed for loan in Loan.all(game, regent=debtor))
        cheap = self.interest is not None and self.interest < game.terms(Lend).figures["interest"]
        risky = self.warning(game, debtor) or debts > game.terms(self).figures["credit"]
        return not (cheap or risky)


class Repay(Action, frozen=True):
    id = "repay"
    name = "Repay Loan"
    help = (
        "Pay off all that you owe a lender, early or late, with the full interest. In the month that it is "
        "due, the maintenance repays it without an order."
    )
    wordings: ClassVar[tuple[str, ...]] = ("Repay [the] loan|loans [to|from {lender}]", "Repay {lender}")
    example = "Repay loan to Duke"
    kind = "free"
    group = "Treasury"
    icon = "cash-check"
    on = "regent"

    lender: Lender = None

    def loans(self, game: Game, regent: int) -> list[Loan]:
        if loans := [loan for loan in Loan.all(game, regent=regent) if loan.partner == self.lender]:
            return loans
        raise Refusal(f"{game.regent_name(regent)} owes {_lender_name(game, self.lender)} nothing.")

    def quote(self, game: Game, order: Order) -> Quote:
        loans = self.loans(game, order.regent)
        if "maintenance" in phases_ahead(game, order.regent):
            loans = [loan for loan in loans if not any(loan.charges(game))]
        if not loans:
            raise Refusal(
                "That loan falls due this month, and the maintenance repays it if the gold is there."
            )
        return Quote(amounts(gold=sum(loan.owed for loan in loans)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for loan in self.loans(game, attempt.regent):
            loan.close(game)
        return "The debt is cleared."


class Default(Repay, frozen=True):
    id = "default_on_loan"
    name = "Default on Loan"
    help = (
        "Refuse to repay a lender, even in the month that it is due. Everyone hears of it, and in time the "
        "debt is written off."
    )
    wordings = ("Default on [the] loan|loans [to|from {lender}]",)
    example = "Default on loan from Duke"
    icon = "cash-remove"

    def quote(self, game: Game, order: Order) -> Quote:
        if all(loan.overdue for loan in self.loans(game, order.regent)):
            raise Refusal("That debt is in default already.")
        return Quote()

    def apply(self, game: Game, attempt: Attempt) -> str:
        for loan in self.loans(game, attempt.regent):
            if not loan.overdue:
                loan.default(game)
        return "Nothing will be paid."
