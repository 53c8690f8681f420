"""The actions that every game of holdings words alike, and prices and resolves in its own way."""

from typing import ClassVar

from demesne.engine import Action, Game
from demesne.model import Order, Province, Refusal
from demesne.rules.common.holdings import RivalOwner, RivalType, find_holding, holding_wordings, land
from demesne.rules.common.tally import given_before
from demesne.rules.common.vocabulary import Direction, HoldingType, OwnHoldingType, ProvinceRef


class CreateHolding(Action, frozen=True):
    id = "create_holding"
    name = "Create Holding"
    wordings: ClassVar[tuple[str, ...]] = (
        "Create {type} holding in|at [province] {province}",
        "Create|Establish [a] {type} [holding] in|at {province}",
    )
    example = "Create law holding in Birch"
    group = "Holdings"
    icon = "flag-plus"
    called = ("Create",)

    province: ProvinceRef
    type: HoldingType

    def site(self, game: Game, regent: int) -> Province:
        """The province, where the regent must not have such a holding yet."""
        province = land(game, self.province)
        if find_holding(game, regent, self.province, self.type):
            raise Refusal(f"{game.regent_name(regent)} already has a {self.type} holding in {province.name}.")
        return province


class RuleHolding(Action, frozen=True):
    id = "rule_holding"
    name = "Rule Holding"
    wordings = ("Rule [up] [my] {type} [holding] in|at [province] {province}",)
    group = "Holdings"
    icon = "arrow-up-bold"
    called = ("Rule",)

    province: ProvinceRef
    type: OwnHoldingType

    def require_first(self, game: Game, order: Order) -> None:
        """For rules that allow each holding one attempt a turn."""
        earlier = [(other.args["province"], other.args["type"]) for other in given_before(game, order)]
        if (self.province, self.type) in earlier:
            raise Refusal("A holding can be ruled only once a turn.")


class ContestHolding(Action, frozen=True):
    id = "contest_holding"
    name = "Contest Holding"
    wordings = holding_wordings("Contest")
    group = "Holdings"
    icon = "sword-cross"
    called = ("Contest",)

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner


class RuleProvince(Action, frozen=True):
    id = "rule_province"
    name = "Rule Province"
    wordings = ("Rule [up] [the] province [of] {province}",)
    example = "Rule province Alder"
    group = "Province"
    icon = "home-city"
    called = ("Rule province",)

    province: ProvinceRef


class Agitate(Action, frozen=True):
    id = "agitate"
    name = "Agitate"
    wordings: ClassVar[tuple[str, ...]] = (
        "Agitate in|at [province] {province} {direction} the ruler",
        "Agitate in|at [province] {province} {direction} [ruler|myself|me]",
        "Agitate {direction} [the] [ruler|myself|me] in|at [province] {province}",
    )
    example = "Agitate in Alder against the ruler"
    group = "Province"
    icon = "bullhorn"
    called = ("Agitate",)

    province: ProvinceRef
    direction: Direction
