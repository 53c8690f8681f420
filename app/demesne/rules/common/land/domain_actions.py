"""The actions on holdings and provinces that rulesets word alike, and price and roll in their own way."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Choice, Game, Quote, Spot, total
from demesne.engine.conditions import given_before
from demesne.engine.money import times
from demesne.model import Amounts, Holding, Order, Province, Refusal
from demesne.rules.common.economy.income import TAX, expected_tax
from demesne.rules.common.land.holdings import (
    RivalOwner,
    RivalType,
    contest,
    end_contest,
    find_holding,
    holding_of,
    holding_wordings,
    is_occupied,
    land,
    require_free_level,
    ruled_by,
)
from demesne.rules.common.vocabulary import Direction, HoldingType, OwnHoldingType, ProvinceRef


class CreateHolding(Action, frozen=True):
    id = "create_holding"
    name = "Create Holding"
    wordings: ClassVar[tuple[str, ...]] = (
        "Create {type} holding in|at [province] {province}",
        "Create|Establish [a] {type} [holding] in|at {province}",
    )
    example = "Create law holding in Birch"
    news = "{regent} founds a {type} holding in {province}."
    group = "Holdings"
    icon = "flag-plus"
    called = ("Create",)
    public = True

    province: ProvinceRef
    type: HoldingType

    def site(self, game: Game, regent: int) -> Province:
        """The province, where the regent must not have such a holding yet."""
        province = land(game, self.province)
        if find_holding(game, regent, self.province, self.type):
            raise Refusal(f"{game.regent_name(regent)} already has a {self.type} holding in {province.name}.")
        return province

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.put(Holding(province=self.province, regent=attempt.regent, type=self.type))
        return "Founded at level 0."


class RuleHolding(Action, frozen=True):
    id = "rule_holding"
    name = "Rule Holding"
    news = "{regent} builds up the {type} holding in {province}. {result}"
    wordings = ("Rule [up] [my] {type} [holding] in|at [province] {province}",)
    group = "Holdings"
    icon = "arrow-up-bold"
    called = ("Rule",)

    province: ProvinceRef
    type: OwnHoldingType

    def holding(self, game: Game, regent: int) -> Holding:
        holding = holding_of(game, regent, self.province, self.type)
        if is_occupied(holding):
            raise Refusal("The holding is occupied: the troops must be driven out first.")
        return holding

    def change(self, game: Game, holding: Holding) -> tuple[int, str]:
        """The level that the holding will have, and what the order does."""
        if holding.contested:
            return holding.level, "Ends the contest."
        self.require_room(game, game.world.provinces[self.province])
        return holding.level + 1, f"Raises it to level {holding.level + 1}."

    def require_room(self, game: Game, province: Province) -> None:
        require_free_level(game, province, self.type)

    def require_first(self, game: Game, order: Order) -> None:
        """For rules that allow each holding one attempt a turn."""
        earlier = [(other.args["province"], other.args["type"]) for other in given_before(game, order)]
        if (self.province, self.type) in earlier:
            raise Refusal("A holding can be ruled only once a turn.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.holding(game, attempt.regent)
        if holding.contested:
            end_contest(game, holding)
            return "The contest is ended."
        game.world.update(holding, level=holding.level + 1)
        return f"It rises to level {holding.level + 1}."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.holding(game, order.regent).secret


class ContestHolding(Action, frozen=True):
    id = "contest_holding"
    name = "Contest Holding"
    news = "{regent} contests the {type} holding of {owner} in {province}. {result}"
    wordings = holding_wordings("Contest")
    group = "Holdings"
    icon = "sword-cross"
    called = ("Contest",)

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner

    def defender(self, game: Game) -> Holding:
        return holding_of(game, self.owner, self.province, self.type)

    def apply(self, game: Game, attempt: Attempt) -> str:
        return contest(game, self.defender(game), attempt.regent)

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.defender(game).secret


class Relent(Action, frozen=True):
    id = "relent"
    name = "Relent"
    help = "Let a holding that you contested work again."
    wordings = (
        "Relent on [the] {type} [holding] of {owner} in|at {province}",
        "Stop contesting [the] {type} [holding] of {owner} in|at {province}",
    )
    example = "Relent on guild of Bensien in Alder"
    kind = "free"
    group = "Holdings"
    icon = "handshake-outline"

    province: ProvinceRef
    type: RivalType
    owner: RivalOwner

    def require(self, game: Game, order: Order) -> None:
        holding = find_holding(game, self.owner, self.province, self.type)
        if holding is None or holding.contested_by != order.regent:
            raise Refusal(f"{game.regent_name(order.regent)} is not contesting that holding.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        end_contest(game, holding_of(game, self.owner, self.province, self.type))
        return "The contest is ended."

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        for args in super().offers(game, regent, spot):
            holding = find_holding(game, args.get("owner"), args.get("province", 0), args.get("type", ""))
            if holding is None or holding.contested_by == regent:
                yield args


class RuleProvince(Action, frozen=True):
    id = "rule_province"
    name = "Rule Province"
    wordings = ("Rule [up] [the] province [of] {province}",)
    example = "Rule province Alder"
    news = "{province} prospers under {regent}. {result}"
    group = "Province"
    icon = "home-city"
    called = ("Rule province",)
    public = True

    province: ProvinceRef

    def next_level(self, game: Game, province: Province) -> int:
        terrain = game.terrain(province)
        if province.level >= terrain.max_level:
            raise Refusal(f"{terrain.name} cannot rise above level {terrain.max_level}.")
        return province.level + 1

    def price(self, game: Game, level: int) -> Amounts:
        """For rules that charge gold and regency by the new level."""
        terms = game.terms(self)
        per_level = {name: terms.figures[f"{name}_per_level"] for name in ("gold", "regency")}
        return total(terms.cost, times(per_level, level))


class Agitate(Action, frozen=True):
    id = "agitate"
    name = "Agitate"
    wordings: ClassVar[tuple[str, ...]] = (
        "Agitate in|at [province] {province} {direction} the ruler",
        "Agitate in|at [province] {province} {direction} [ruler|myself|me]",
        "Agitate {direction} [the] [ruler|myself|me] in|at [province] {province}",
    )
    example = "Agitate in Alder against the ruler"
    news = "{regent} stirs up {province} {direction} its ruler. {result}"
    group = "Province"
    icon = "bullhorn"
    called = ("Agitate",)

    province: ProvinceRef
    direction: Direction


class SetTax(Action, frozen=True):
    id = "set_tax"
    name = "Set Tax Rate"
    help = "Change how hard you tax a province that you rule or occupy."
    wordings = (
        "Set|Change tax|taxes [rate] to {rate} in {province}",
        "Set|Change tax|taxes [rate] in|for|of {province} to {rate}",
        "Set {rate} tax|taxes in {province}",
    )
    example = "Set tax to severe in Alder"
    kind = "free"
    group = "Province"
    icon = "cash"

    province: ProvinceRef
    rate: Annotated[str, Choice.rows("Rate", TAX, spread=True)]

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        province = game.world.provinces.get(args.get("province"))
        return {"rate": province.tax} if province else {}

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        if province.occupier is None:
            ruled_by(game, order.regent, self.province)
        elif province.occupier != order.regent:
            raise Refusal(f"{province.name} is occupied by {game.regent_name(province.occupier)}.")
        gold = expected_tax(game, replace(province, tax=self.rate))
        note = f"Yields about {gold:.1f} {game.ruleset.resource('gold').unit} a turn."
        return Quote(game.terms(self).cost, notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(game.world.provinces[self.province], tax=self.rate)
        return "Decreed."
