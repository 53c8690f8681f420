"""Gifts, the court, tax rates, initiative, and the action that stands for everything else."""

from typing import Annotated

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Choice, Dice, Game, Money, Number, Quote, Text, total
from demesne.engine.action import verdict
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.holdings import land, ruled_by
from demesne.rules.common.income import TAX, expected_tax
from demesne.rules.common.refusals import require_text
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef

_INITIATIVE_DIE = Dice(1, 10)


def roll_initiative(game: Game) -> None:
    scores = {r.id: game.roll(_INITIATIVE_DIE, "initiative", r.id) + r.level for r in game.world.regents}
    order = sorted(scores, key=lambda regent: -scores[regent])
    game.world.update(game.world.clock, initiative=tuple(order))
    if order:
        details = [f"{scores[regent]} {game.regent_name(regent)}" for regent in order]
        game.log(f"{game.regent_name(order[0])} has the initiative.", details=details, public=True)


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
        game.log(f"Receives {game.money(self.gift)} from {giver}.", regent=self.recipient)
        return "Given."


class SetCourt(Action, frozen=True):
    id = "set_court"
    name = "Set Court"
    help = "Change the level of your court, which is paid for with the upkeep."
    wordings = ("Set|Change court [level] to [level] {level} [GB|gold]",)
    example = "Set court to 6"
    kind = "free"
    icon = "crown-outline"
    on = "regent"

    level: Annotated[int, Number("Level", 0, 99)]

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(game.world.regents[attempt.regent], court=self.level)
        return f"The court is at level {self.level}."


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
        options = ("It succeeds", "It fails")
        answer = game.ask(f"{game.regent_name(attempt.regent)} attempts: {self.what}", options)
        return verdict(options, answer)
