"""What a regent does at court: gifts, its level, and whatever the rules do not cover."""

from typing import Annotated, Any, ClassVar

from demesne.engine import Action, Attempt, Game, Money, Number, Quote, Text, total
from demesne.engine.boons import ask_reward
from demesne.model import Amounts, Order, Province, Refusal
from demesne.rules.common.economy.upkeep import set_court
from demesne.rules.common.land.holdings import concerned, present_in
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef


def tell_gift(game: Game, giver: int, recipient: int, gift: Amounts) -> None:
    text = f"{game.regent_name(recipient)} receives {game.money(gift)} from {game.regent_name(giver)}."
    game.tell("gift", text, regent=giver, concerns=[recipient], headline=True)


class Grant(Action, frozen=True):
    id = "grant"
    name = "Grant"
    help = "Give from your treasury to another regent."
    wordings = ("Grant|Give|Send {gift} to {recipient}", "Grant|Give|Send {recipient} {gift}")
    example = "Grant 2 GB to Bensien"
    kind = "free"
    icon = "gift"
    on = "regent"

    gift: Annotated[Amounts, Money("Gift")]
    recipient: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        if self.recipient == order.regent:
            raise Refusal("A grant goes to another regent.")
        if not total(self.gift):
            raise Refusal("Name an amount to give.")
        return Quote(total(game.terms(self).cost, self.gift))

    def apply(self, game: Game, attempt: Attempt) -> str:
        giver = game.regent_name(attempt.regent)
        game.receive(self.recipient, self.gift, f"Grant from {giver}")
        tell_gift(game, attempt.regent, self.recipient, self.gift)
        return "Given."


class SetCourt(Action, frozen=True):
    id = "set_court"
    name = "Set Court"
    help = "Change the level of your court. The upkeep charges the highest level that it has had in the turn."
    wordings = ("Set|Change court [level] to [level] {level} [GB|gold]",)
    example = "Set court to 6"
    kind = "free"
    icon = "crown-outline"
    on = "regent"

    level: Annotated[int, Number("Level", 0, 99)]

    @classmethod
    def in_force(cls, game: Game, regent: int, args: dict[str, Any]) -> dict[str, Any]:
        return {"level": game.world.regents[regent].court}

    def apply(self, game: Game, attempt: Attempt) -> str:
        set_court(game, game.world.regents[attempt.regent], self.level)
        return f"The court is at level {self.level}."


class MoveCapital(Local, frozen=True):
    id = "move_capital"
    name = "Move Capital"
    help = "Make your base in a province that you rule or have a holding in."
    wordings: ClassVar[tuple[str, ...]] = (
        "Move|Change|Relocate [my] capital|base|HQ|headquarters to {province}",
    )
    example = "Move capital to Birch"
    kind = "free"
    icon = "star-outline"

    province: ProvinceRef

    def require(self, game: Game, order: Order) -> None:
        province = present_in(game, order.regent, self.province)
        if game.world.regents[order.regent].capital == self.province:
            raise Refusal(f"{province.name} is the capital already.")

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(game.world.regents[attempt.regent], capital=self.province)
        return "The court has moved."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return regent in concerned(game, province.id) and game.world.regents[regent].capital != province.id


class CatchAll(Action, frozen=True):
    id = "other"
    name = "Other Action"
    help = "Anything that the rules do not cover. Its cost is charged, and the GM rules on what comes of it."
    wordings = ("Other [action] : {what}",)
    clauses = ("costing|cost {cost}",)
    example = "Other: hold a tourney, costing 2 GB"
    icon = "gavel"
    on = "regent"

    what: Annotated[str, Text("What")]
    cost: Annotated[Amounts, Money("Cost")] = {}

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.what, "Say what the regent attempts.")
        return Quote(total(game.terms(self).cost, self.cost), notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        text = f"{game.regent_name(attempt.regent)} attempts: {self.what}"
        return ask_reward(game, text, None, "It succeeds", "It fails").grant(
            game, attempt.regent, self.what, None
        )
