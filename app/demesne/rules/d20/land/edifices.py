"""Buildings and prestige holdings, whose price is agreed with the GM."""

from decimal import Decimal
from typing import Annotated

from msgspec.structs import replace

from demesne.engine import Amount, Attempt, Flag, Game, Quote, Text, amounts
from demesne.engine.action import RuledFailure
from demesne.engine.boons import ask_reward
from demesne.model import Order, Regent
from demesne.rules.common.land import giving_up
from demesne.rules.common.land.buildings import Building, BuildingWorks
from demesne.rules.common.land.holdings import land, present_in
from demesne.rules.common.land.projects import Project, later_gold
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import ProvinceRef, in_gold
from demesne.rules.d20.land.building import Build, Supervised, site_factor

Prestige = Annotated[bool, Flag("Prestige holding", "prestige holding")]


class PrestigeHolding(Building, frozen=True, kw_only=True):
    kind = "prestige_holding"
    name = "Prestige holding"
    icon = "bank"

    def describe(self, game: Game) -> str:
        return f"{super().describe(game)}, a prestige holding"


class PrestigeWorks(BuildingWorks, frozen=True, kw_only=True):
    kind = "prestige_works"
    name = "Prestige works"
    builds = PrestigeHolding.kind


class BuildEdifice(Build, InOwnDomain, frozen=True):
    id = "build_building"
    name = "Raise Building"
    help = "Start a building at a price agreed with the GM. A prestige holding adds to domain power."
    wordings = ("Build in|at {province} for {worth} GB|gold : {title}",)
    clauses = ("as [a] {prestige}", "{supervised}")
    example = "Build in Alder for 10 GB: Great Library, as a prestige holding"
    icon = "bank"

    province: ProvinceRef
    title: Annotated[str, Text("Name")]
    worth: Annotated[Decimal, Amount("Base price (GB)", 1)]
    prestige: Prestige = False
    supervised: Supervised = False

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        require_text(self.title, "Name the building.")
        present_in(game, order.regent, self.province)
        price = amounts(gold=self.worth * site_factor(game, province))
        note = "The GM must agree to the building and its price."
        return self.with_check(game, order, Quote(game.terms(self).cost, later=price, notes=(note,)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        what = f"{self.title}{', a prestige holding,' * self.prestige} for {in_gold(game, self.worth)}"
        question = f"{game.regent_name(attempt.regent)} would build {what}."
        reward = ask_reward(game, question, self.province, "Allowed", "Not at that price", has_term=False)
        if not reward.is_granted:
            return RuledFailure(reward.words)
        works = self.project(game, attempt).save(game, reward=replace(reward, words=""))
        return f"{reward.words} {self.advance(game, attempt.order, works)}"

    def project(self, game: Game, attempt: Attempt) -> Project:
        return (PrestigeWorks if self.prestige else BuildingWorks)(
            regent=attempt.regent,
            province=self.province,
            price=later_gold(attempt.quote),
            title=self.title,
            worth=self.worth,
        )


class RazeEdifice(giving_up.RazeBuilding, frozen=True):
    help = "Pull down a building or prestige holding of yours."
    kind = "court"


def prestige(game: Game, regent: Regent) -> int:
    rate = game.terms(BuildEdifice).figures["prestige_per_gold"]
    return sum(int(one.worth * rate) for one in PrestigeHolding.all(game, regent=regent.id))
