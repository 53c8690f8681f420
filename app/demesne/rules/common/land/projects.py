"""Works that are paid for by instalments over several turns."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated, Self

from msgspec.structs import replace

from demesne.engine import (
    ActiveEffect,
    Amount,
    Charge,
    Dice,
    Due,
    Game,
    Mark,
    Number,
    Quote,
    Section,
    amounts,
)
from demesne.engine.action import Action, Attempt
from demesne.engine.figures import FigureTable
from demesne.engine.money import plain
from demesne.engine.params import Flag
from demesne.model import Regent
from demesne.rules.common.land.troubles import Trouble
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, in_gold


class Pace(FigureTable, frozen=True):
    pace: Dice
    """The gold that a project takes each turn."""


BUILDING = Section("building", "Building", Pace)


class Project(ActiveEffect, frozen=True, kw_only=True):
    """Subclasses say what is being built, and what happens when it is done."""

    icon = "hammer"
    public = True
    with_province = "passes"

    regent: RegentRef
    province: ProvinceRef
    price: Annotated[Decimal, Amount("Price")]
    paid: Annotated[Decimal, Amount("Paid so far")] = Decimal()
    crews: Annotated[int, Number("Dice a turn", 1, 9)] = 1
    worked_on: int = 0
    """The last turn in which an instalment was paid."""
    is_halted: Annotated[bool, Flag("Stopped")] = False

    def subject(self, game: Game) -> str:
        return f"{self.name} in {game.province_name(self.province)}"

    def finish(self, game: Game) -> None:
        raise NotImplementedError

    def describe(self, game: Game) -> str:
        return f"{self.subject(game)}: {self.progress(game)}{', stopped' * self.is_halted}"

    def as_taken_over(self, game: Game) -> Self:
        return replace(self, is_halted=True)

    def progress(self, game: Game) -> str:
        return f"{plain(self.paid)} of {in_gold(game, self.price)} paid"

    def mark(self, game: Game) -> Mark:
        return Mark(self.icon, (self.province,), meaning="Works under way")

    def begin(self, game: Game) -> str:
        """Start the work and pay its first instalment."""
        return self.save(game).work(game)

    def stoppage(self, game: Game) -> str:
        """Why no work can be done on it for now."""
        troubles = (one for site in self.mark(game).provinces for one in Trouble.all(game, province=site))
        return next(filter(None, (trouble.stops_work(game) for trouble in troubles)), "")

    def go_on(self, game: Game) -> None:
        text = f"{self.subject(game)}: {self.stoppage(game) or self.work(game)}"
        game.tell("works", text, regent=self.regent, province=self.province)

    def roll_pace(self, game: Game) -> int:
        return sum(
            game.roll(game.figures[BUILDING].pace, "building", self.province) for _ in range(self.crews)
        )

    def work(self, game: Game, instalment: int | None = None) -> str:
        if instalment is None:
            instalment = self.roll_pace(game)
        due = amounts(gold=min(Decimal(instalment), self.price - self.paid))
        paid = game.pay(self.regent, due, self.subject(game)).get("gold", Decimal())
        project = self.save(game, paid=self.paid + paid, worked_on=game.turn, is_halted=False)
        if project.paid < project.price:
            return f"{project.progress(game)}."
        project.end(game)
        project.finish(game)
        text = f"{self.subject(game)} is finished."
        is_public = self.known_to(game, None)
        game.tell("works_finished", text, province=self.province, regent=self.regent, public=is_public)
        return f"{project.progress(game)}."


def later_gold(quote: Quote) -> Decimal:
    """What the quote leaves to be paid by instalments."""
    return quote.later.get("gold", Decimal())


def instalments(game: Game, regent: Regent, kind: type[Project] = Project) -> Iterator[Charge]:
    """For the works of that kind that go on by themselves, and have not been worked on this turn."""
    for project in kind.all(game, regent=regent.id):
        if project.worked_on < game.turn and not project.is_halted:
            due = min(game.figures[BUILDING].pace.mean * project.crews, project.price - project.paid)
            price = {} if project.stoppage(game) else amounts(gold=due)
            yield Charge(project.subject(game), price, Due.WORKS, partial(project.go_on, game))


class StartWorks(Action, frozen=True):
    kind = "free"
    group = "Works"

    def project(self, game: Game, attempt: Attempt) -> Project:
        raise NotImplementedError

    def apply(self, game: Game, attempt: Attempt) -> str:
        return self.project(game, attempt).begin(game)
