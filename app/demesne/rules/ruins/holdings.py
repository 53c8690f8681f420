"""Creating, ruling and contesting holdings."""

from demesne.engine import Action, Attempt, Game, Quote, amounts, total
from demesne.model import Holding, Order, Refusal
from demesne.rules.common.holdings import (
    RivalOwner,
    RivalType,
    find_holding,
    holding_of,
    land,
    require_free_level,
)
from demesne.rules.common.vocabulary import HoldingType, OwnHoldingType, ProvinceRef
from demesne.rules.ruins.checks import domain_check, levers_on_holding


class HoldingAction(Action, frozen=True):
    group = "Holdings"

    def is_public(self, game: Game, order: Order) -> bool:
        return True


class CreateHolding(HoldingAction, frozen=True):
    id = "create_holding"
    name = "Create Holding"
    help = "Gain a foothold of level 0. Law and holdings of the same type may take sides."
    wordings = (
        "Create {type} holding in|at {province}",
        "Create|Establish [a] {type} [holding] in|at {province}",
    )
    example = "Create law holding in Birch"
    icon = "flag-plus"
    called = ("Create",)

    province: ProvinceRef
    type: HoldingType

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        if find_holding(game, order.regent, self.province, self.type):
            owner = game.regent_name(order.regent)
            raise Refusal(f"{owner} already has a {self.type} holding in {province.name}.")
        levers = levers_on_holding(game, province, self.type)
        check = domain_check(game, order, self, province, levers, prosperity=province.prosperity)
        return Quote(game.terms(self).cost, check)

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.put(Holding(province=self.province, regent=attempt.regent, type=self.type))
        return "Founded at level 0."


class RuleHolding(HoldingAction, frozen=True):
    id = "rule_holding"
    name = "Rule Holding"
    help = "Raise a holding by one level. Law and holdings of the same type may take sides."
    wordings = ("Rule [up] [my] {type} [holding] in|at {province}",)
    example = "Rule guild in Alder, supported by my law"
    icon = "arrow-up-bold"
    called = ("Rule",)

    province: ProvinceRef
    type: OwnHoldingType

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = land(game, self.province), game.terms(self)
        level = holding_of(game, order.regent, self.province, self.type).level + 1
        require_free_level(game, province, self.type)
        levers = [
            lever
            for lever in levers_on_holding(game, province, self.type)
            if (lever.regent, lever.source) != (order.regent, self.type)
        ]
        return Quote(
            total(terms.cost, amounts(gold=level * terms.figures["gold_per_level"])),
            domain_check(
                game, order, self, province, levers, prosperity=province.prosperity, harder_by=level
            ),
            notes=(f"Raises it to level {level}.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = holding_of(game, attempt.regent, self.province, self.type)
        game.world.update(holding, level=holding.level + 1)
        return f"It rises to level {holding.level + 1}."


class ContestHolding(HoldingAction, frozen=True):
    id = "contest_holding"
    name = "Contest Holding"
    help = "Take a level from a rival's holding, or destroy one of level 0."
    wordings = (
        "Contest [the] {type} [holding] of {owner} in|at {province}",
        "Contest {owner}'s {type} [holding] in|at {province}",
    )
    example = "Contest guild of Bensien in Alder"
    icon = "sword-cross"
    called = ("Contest",)

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner

    def quote(self, game: Game, order: Order) -> Quote:
        if self.owner == order.regent:
            raise Refusal("A regent cannot contest their own holding.")
        province, level = (
            land(game, self.province),
            holding_of(game, self.owner, self.province, self.type).level,
        )
        levers = levers_on_holding(game, province, self.type)
        return Quote(
            game.terms(self).cost,
            domain_check(game, order, self, province, levers, prosperity=0, harder_by=level),
            notes=(f"Lowers it to level {level - 1}." if level else "Destroys it.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = holding_of(game, self.owner, self.province, self.type)
        if not holding.level:
            game.world.remove(holding)
            return "The holding is destroyed."
        game.world.update(holding, level=holding.level - 1)
        return f"It falls to level {holding.level - 1}."
