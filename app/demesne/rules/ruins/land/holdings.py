"""Creating, ruling and contesting holdings."""

from demesne.engine import Attempt, Game, Quote, amounts, total
from demesne.engine.conditions import given_before
from demesne.model import Order, Refusal
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import land
from demesne.rules.ruins.checks import domain_check, levers_on_holding


class CreateHolding(domain_actions.CreateHolding, frozen=True):
    help = "Gain a foothold of level 0. Law and holdings of the same type may take sides."

    def quote(self, game: Game, order: Order) -> Quote:
        province = self.site(game, order.regent)
        sways = levers_on_holding(game, province, self.type)
        check = domain_check(game, order, self, province, sways, prosperity=province.prosperity)
        return Quote(game.terms(self).cost, check)


class RuleHolding(domain_actions.RuleHolding, frozen=True):
    help = "Raise a holding by one level. Law and holdings of the same type may take sides."
    example = "Rule guild in Alder, supported by my law"

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = land(game, self.province), game.terms(self)
        level, note = self.change(game, self.holding(game, order.regent))
        sways = [
            sway
            for sway in levers_on_holding(game, province, self.type)
            if (sway.regent, sway.source) != (order.regent, self.type)
        ]
        notes = [note]
        if any(other.args == order.args and other.status == "queued" for other in given_before(game, order)):
            notes.append("Each level that an earlier order wins raises this one's price and DC.")
        return Quote(
            total(terms.cost, amounts(gold=level * terms.figures["gold_per_level"])),
            domain_check(game, order, self, province, sways, prosperity=province.prosperity, harder_by=level),
            notes=tuple(notes),
        )


class ContestHolding(domain_actions.ContestHolding, frozen=True):
    help = "Take a level from a rival's holding, or destroy one of level 0."
    example = "Contest guild of Bensien in Alder"

    def quote(self, game: Game, order: Order) -> Quote:
        if self.owner == order.regent:
            raise Refusal("A regent cannot contest their own holding.")
        province, level = land(game, self.province), self.defender(game).level
        sways = levers_on_holding(game, province, self.type)
        return Quote(
            game.terms(self).cost,
            domain_check(game, order, self, province, sways, prosperity=0, harder_by=level),
            notes=(f"Lowers it to level {level - 1}." if level else "Destroys it.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        holding = self.defender(game)
        if not holding.level:
            game.world.remove(holding)
            return "The holding is destroyed."
        game.world.update(holding, level=holding.level - 1)
        return f"It falls to level {holding.level - 1}."
