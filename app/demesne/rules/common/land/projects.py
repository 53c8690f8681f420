"""Works that are paid for by instalments over several turns."""

from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine import Amount, Dice, Estimate, Game, Mark, Number, Ongoing, Quote, Section, amounts
from demesne.engine.figures import Figure
from demesne.engine.money import plain
from demesne.model import Regent
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, in_gold


class Building(Figure, frozen=True):
    pace: Dice
    """The gold that a project takes each turn."""


BUILDING = Section("building", "Building", Building)


class Project(Ongoing, frozen=True, kw_only=True):
    """Subclasses say what is being built, and what happens when it is done."""

    icon: ClassVar[str] = "hammer"
    public = True

    regent: RegentRef
    province: ProvinceRef
    price: Annotated[Decimal, Amount("Price")]
    paid: Annotated[Decimal, Amount("Paid so far")] = Decimal()
    crews: Annotated[int, Number("Dice a turn", 1, 9)] = 1
    worked_on: int = 0
    """The last turn in which an instalment was paid."""

    def subject(self, game: Game) -> str:
        return f"{self.name} in {game.province_name(self.province)}"

    def finish(self, game: Game) -> None:
        raise NotImplementedError

    def describe(self, game: Game) -> str:
        return f"{self.subject(game)}: {self.progress(game)}"

    def progress(self, game: Game) -> str:
        return f"{plain(self.paid)} of {in_gold(game, self.price)} paid"

    def mark(self, game: Game) -> Mark:
        return Mark(self.icon, (self.province,))

    def begin(self, game: Game) -> str:
        """Start the work and pay its first instalment."""
        return self.save(game).work(game)

    def roll_pace(self, game: Game) -> int:
        return sum(
            game.roll(game.figures[BUILDING].pace, "building", self.province) for _ in range(self.crews)
        )

    def work(self, game: Game, instalment: int | None = None) -> str:
        if instalment is None:
            instalment = self.roll_pace(game)
        due = amounts(gold=min(Decimal(instalment), self.price - self.paid))
        paid = game.pay(self.regent, due, self.subject(game)).get("gold", Decimal())
        project = self.save(game, paid=self.paid + paid, worked_on=game.turn)
        if project.paid < project.price:
            return f"{project.progress(game)}."
        project.end(game)
        project.finish(game)
        text = f"{self.subject(game)} is finished."
        game.log(text, province=self.province, regent=self.regent, public=self.known_to(game, None))
        return f"{project.progress(game)}."


def later_gold(quote: Quote) -> Decimal:
    """What the quote leaves to be paid by instalments."""
    return quote.later.get("gold", Decimal())


def continue_projects(game: Game, regent: Regent, kind: type[Project] = Project) -> None:
    for project in kind.all(game, regent=regent.id):
        if project.worked_on < game.turn:
            game.log(
                f"{project.subject(game)}: {project.work(game)}", regent=regent.id, province=project.province
            )


def expected_instalments(game: Game, regent: Regent, kind: type[Project] = Project) -> Estimate:
    pace = game.figures[BUILDING].pace.mean
    due = (
        min(pace * project.crews, project.price - project.paid)
        for project in kind.all(game, regent=regent.id)
    )
    return Estimate("Works in progress", "gold", -sum(due, Decimal()))
