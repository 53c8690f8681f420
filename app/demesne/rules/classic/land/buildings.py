"""Palaces, and other buildings that a regent agrees with the GM."""

from decimal import Decimal
from typing import Annotated

from demesne.engine import Amount, Attempt, Estimate, Game, Mark, Number, Quote, Text, amounts
from demesne.model import Order, Regent
from demesne.rules.common.court.transfers import Asset
from demesne.rules.common.land.holdings import present_in
from demesne.rules.common.land.projects import Project
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import ProvinceRef, in_gold

Title = Annotated[str, Text("Building")]
Price = Annotated[int, Number("Price in GB", 1)]


class Edifice(Asset, frozen=True, kw_only=True):
    kind = "building"
    name = "Building"
    public = True

    province: ProvinceRef
    title: Title

    def describe(self, game: Game) -> str:
        return f"{self.title} in {game.province_name(self.province)}"

    def mark(self, game: Game) -> Mark:
        return Mark("domain", (self.province,))


class Palace(Asset, frozen=True, kw_only=True):
    kind = "palace"
    name = "Palace"
    public = True

    province: ProvinceRef
    worth: Annotated[Decimal, Amount("Gold spent on it")]

    def describe(self, game: Game) -> str:
        return f"Palace worth {in_gold(game, self.worth)} in {game.province_name(self.province)}"

    def mark(self, game: Game) -> Mark:
        return Mark("bank", (self.province,))


class BuildingWorks(Project, frozen=True, kw_only=True):
    kind = "building_works"
    name = "Building works"

    title: Title

    def subject(self, game: Game) -> str:
        return f"{self.title} in {game.province_name(self.province)}"

    def finish(self, game: Game) -> None:
        Edifice(regent=self.regent, province=self.province, title=self.title).save(game)


class PalaceWorks(Project, frozen=True, kw_only=True):
    kind = "palace_works"
    name = "Palace"

    def finish(self, game: Game) -> None:
        Palace(regent=self.regent, province=self.province, worth=self.price).save(game)


class Construction(InOwnDomain, frozen=True, kw_only=True):
    kind = "free"
    group = "Works"

    province: ProvinceRef
    price: Price

    def priced(self, game: Game, order: Order, note: str) -> Quote:
        present_in(game, order.regent, self.province)
        return Quote(game.terms(self).cost, later=amounts(gold=self.price), notes=(note,))


class BuildPalace(Construction, frozen=True, kw_only=True):
    id = "build_palace"
    name = "Build Palace"
    help = "A palace has an upkeep of its own, and pays part of your court's for each 6 GB spent on it."
    wordings = ("Build [a] palace in|at {province} for|costing {price} GB|gold",)
    example = "Build palace in Alder for 18 GB"
    icon = "bank"

    price: Price = 18

    def quote(self, game: Game, order: Order) -> Quote:
        saving = in_gold(game, _saving(game, Decimal(self.price)))
        return self.priced(game, order, f"Saves up to {saving} of the court's cost each turn.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        return PalaceWorks(regent=attempt.regent, province=self.province, price=Decimal(self.price)).begin(
            game
        )


class BuildBuilding(Construction, frozen=True, kw_only=True):
    id = "build_building"
    name = "Build Building"
    help = "Start a shipyard, an academy or the like. The GM agrees its price, and says what it does."
    wordings = (
        "Construct [a|an] {title} in|at {province} for|costing {price} GB|gold",
        "Build [a] building : {title} in|at {province} for|costing {price} GB|gold",
    )
    example = "Construct shipyard in Gorse for 12 GB"
    icon = "domain"

    title: Title

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.title, "Say what is to be built.")
        return self.priced(game, order, "The GM must agree to the building and its price.")

    def setback(self, game: Game, order: Order) -> str:
        question = f"{game.regent_name(order.regent)} would build {self.title} for {self.price} GB."
        answer = game.ask(question, ("Allowed", "Not at that price"), province=self.province)
        if answer.note and not answer.value:
            game.log(f"{self.title}: {answer.note}", regent=order.regent, province=self.province)
        return f"The GM does not allow it. {answer.note}" if answer.value else ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        title = self.title.strip()
        works = BuildingWorks(
            regent=attempt.regent,
            province=self.province,
            title=title[0].upper() + title[1:],
            price=Decimal(self.price),
        )
        return works.begin(game)


def _saving(game: Game, worth: Decimal) -> Decimal:
    return worth // max(game.terms(BuildPalace).figures["gold_per_saving"], Decimal(1))


def with_palaces(game: Game, regent: Regent, charges: list[Estimate]) -> list[Estimate]:
    """The charges, with the palaces' own upkeep, and the court's less what they save."""
    palaces = Palace.all(game, regent=regent.id)
    if not palaces:
        return charges
    saved = sum(_saving(game, palace.worth) for palace in palaces)
    charges = [
        c._replace(amount=min(c.amount + saved, Decimal())) if c.source == "Court" else c for c in charges
    ]
    return [*charges, Estimate("Palaces", "gold", -len(palaces) * game.terms(BuildPalace).figures["upkeep"])]
