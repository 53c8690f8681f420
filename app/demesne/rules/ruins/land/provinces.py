"""Ruling and agitating provinces."""

from demesne.engine import Attempt, Game, Quote
from demesne.model import Order, Refusal
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import land, ruled_by
from demesne.rules.common.land.stances import holding_sways
from demesne.rules.ruins.checks import domain_check
from demesne.rules.ruins.land.welfare import SCALES, add_growth, growth_needed, growth_of, shift_prosperity

MONTHS = 3


class RuleProvince(domain_actions.RuleProvince, frozen=True):
    help = "Spend the whole season adding to a province's growth. Manors and guilds may take sides."
    rounds = MONTHS

    def quote(self, game: Game, order: Order) -> Quote:
        province = ruled_by(game, order.regent, self.province)
        level = self.next_level(game, province)
        sways = holding_sways(game, self.province, "manor", "guild")
        return Quote(
            game.terms(self).cost,
            domain_check(game, order, self, province, sways, prosperity=province.prosperity),
            notes=(
                f"Growth is {growth_of(game, province)}; level {level} takes {growth_needed(game, level)}.",
            ),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        return add_growth(game, self.province, game.terms(self).whole("growth"))


class Agitate(domain_actions.Agitate, frozen=True):
    help = "Raise or lower prosperity, by more on a wide margin. Manors and temples may take sides."
    wordings = (
        "Agitate in|at {province} {direction} the ruler",
        "Agitate in|at {province} {direction} [ruler|prosperity|myself|me]",
        "Agitate {direction} [the] [ruler|prosperity|myself|me] in|at {province}",
    )
    public = True

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        if province.prosperity * self.direction >= game.figures[SCALES].prosperity:
            raise Refusal(
                f"Prosperity in {province.name} can go no {'higher' if self.direction > 0 else 'lower'}."
            )
        sways = holding_sways(game, self.province, "manor", "temple")
        return Quote(
            game.terms(self).cost,
            domain_check(game, order, self, province, sways, prosperity=-province.prosperity),
            notes=(
                f"{'Raises' if self.direction > 0 else 'Lowers'} prosperity from {province.prosperity:+}.",
            ),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        margins = (game.terms(self).whole(f"margin_for_{steps}_steps") for steps in ("two", "three"))
        steps = 1 + sum(attempt.outcome.margin >= margin for margin in margins)
        return shift_prosperity(game, self.province, steps * self.direction)
