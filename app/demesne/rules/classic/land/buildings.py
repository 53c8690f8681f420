"""Fortifying, palaces, and other buildings that a regent agrees with the GM."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated

from msgspec.structs import replace

from demesne.engine import Attempt, Charge, Game, Number, Quote, amounts
from demesne.engine.action import RuledFailure
from demesne.engine.boons import ask_reward
from demesne.model import Order
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.common.land import buildings, fortify
from demesne.rules.common.land.buildings import BuildingWorks, PalaceWorks, Title
from demesne.rules.common.land.holdings import present_in
from demesne.rules.common.land.projects import Project, StartWorks
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import ProvinceRef, in_gold

Price = Annotated[int, Number("Price in GB", 1)]


class Palace(buildings.Palace, frozen=True, kw_only=True):
    def label(self, game: Game) -> str:
        return f"Palace worth {in_gold(game, self.worth)}"

    def charges(self, game: Game) -> Iterator[Charge]:
        yield Charge("Palaces", amounts(gold=game.terms(BuildPalace).figures["upkeep"]))


def court_saving(game: Game, worth: Decimal) -> int:
    return int(worth // max(game.terms(BuildPalace).figures["gold_per_saving"], Decimal(1)))


class Construction(StartWorks, InOwnDomain, frozen=True, kw_only=True):
    province: ProvinceRef
    price: Price

    def priced(self, game: Game, order: Order, note: str) -> Quote:
        present_in(game, order.regent, self.province)
        return Quote(game.terms(self).cost, later=amounts(gold=self.price), notes=(note,))


class BuildPalace(Construction, frozen=True, kw_only=True):
    id = "build_palace"
    name = "Build Palace"
    help = (
        "Build a palace by instalments. Each 6 GB spent on it takes 1 GB off your court's cost, but it has "
        "an upkeep of its own."
    )
    wordings = ("Build [a] palace in|at {province} for|costing {price} GB|gold",)
    example = "Build palace in Alder for 18 GB"
    icon = "bank"

    price: Price = 18

    def quote(self, game: Game, order: Order) -> Quote:
        saving = in_gold(game, court_saving(game, Decimal(self.price)))
        return self.priced(game, order, f"Saves up to {saving} of the court's cost each turn.")

    def project(self, game: Game, attempt: Attempt) -> Project:
        return PalaceWorks(regent=attempt.regent, province=self.province, price=Decimal(self.price))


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

    def apply(self, game: Game, attempt: Attempt) -> str:
        title, price = self.title.strip(), Decimal(self.price)
        works = BuildingWorks(regent=attempt.regent, province=self.province, title=title, price=price)
        question = f"{game.regent_name(attempt.regent)} would build {title} for {price} GB."
        reward = ask_reward(game, question, self.province, "Allowed", "Not at that price", has_term=False)
        if not reward.is_granted:
            return RuledFailure(f"The GM does not allow it. {reward.words}")
        return f"{reward.words} {replace(works, reward=replace(reward, words='')).begin(game)}"


class Fortify(fortify.Fortify, RealmAction, frozen=True, kw_only=True):
    """It may be called a realm action, though one action covers any number either way."""
