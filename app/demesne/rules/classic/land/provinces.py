"""Ruling and agitating provinces."""

from demesne.engine import Attempt, Game, Modifier, Quote
from demesne.model import Order, Province, Refusal
from demesne.rules.classic.checks import d20
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import change_province_level, holdings_in, land, ruled_by
from demesne.rules.common.land.loyalty import AVERAGE, GOOD, LOYALTY, shift_loyalty
from demesne.rules.common.land.stances import holding_sways, interventions
from demesne.rules.common.tally import add_to_tally, tally

RULED = "Levels gained"


def _losers_by_growth(game: Game, province: Province) -> set[int]:
    """The owners of the sources that one more level would cut."""
    sources = holdings_in(game, province.id, "source")
    with game.world.trial():
        change_province_level(game, province, 1)
        return {one.regent for one in sources if game.world.holdings[one.id].level < one.level}


class RuleProvince(domain_actions.RuleProvince, frozen=True):
    help = (
        "Raise a province of at least average loyalty by one level, for the new level in both GB and RP. "
        "Newcomers cost it a step of loyalty, and its magic wanes."
    )

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = ruled_by(game, order.regent, self.province), game.terms(self)
        if province.occupier:
            raise Refusal(f"{province.name} is occupied.")
        if province.loyalty < AVERAGE:
            raise Refusal(f"{province.name}'s loyalty is below average.")
        level = self.next_level(game, province)
        if tally(game, RULED, province=self.province).count:
            raise Refusal(f"{province.name} has already grown this turn.")
        penalty = {AVERAGE: terms.whole("average_loyalty"), GOOD: terms.whole("good_loyalty")}
        modifiers = [
            Modifier(f"{LOYALTY.write(game, province.loyalty)} loyalty", penalty.get(province.loyalty, 0))
        ]
        wizards = _losers_by_growth(game, province)
        modifiers += [
            bid for bid in interventions(game, order, self, self.province, (), wizards) if bid.value < 0
        ]
        return Quote(
            self.price(game, level),
            d20(terms.target + level, modifiers),
            notes=(f"Raises it to level {level}.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        change_province_level(game, game.world.provinces[self.province], 1)
        shift_loyalty(game, self.province, -1)
        add_to_tally(game, tally(game, RULED, province=self.province))
        return f"It rises to level {game.world.provinces[self.province].level}."


class Agitate(RealmAction, domain_actions.Agitate, frozen=True):
    help = (
        "Move a province's loyalty one step, or two on a wide margin, for gold and regency. Once a turn, a "
        "priest regent can do it without using an action, at the same price."
    )

    def quote(self, game: Game, order: Order) -> Quote:
        province = land(game, self.province)
        sways = [one for one in holding_sways(game, self.province) if one.regent == order.regent]
        if not sways and not (province.ruler == order.regent and self.direction > 0):
            raise Refusal(f"{game.regent_name(order.regent)} has no working holding in {province.name}.")
        best = max(sways, key=lambda sway: sway.value, default=None)
        modifiers = [Modifier(f"own {best.source}", best.value)] if best else []
        modifiers.append(Modifier("the province's level", -province.level))
        law = [one for one in holding_sways(game, self.province, "law") if one.regent == province.ruler]
        modifiers += interventions(game, order, self, self.province, law)
        return Quote(game.terms(self).cost, d20(game.terms(self).target, modifiers))

    def apply(self, game: Game, attempt: Attempt) -> str:
        steps = 2 if attempt.outcome.margin >= game.terms(self).whole("margin_for_two_steps") else 1
        shift_loyalty(game, self.province, steps * self.direction)
        return f"Loyalty is now {LOYALTY.write(game, game.world.provinces[self.province].loyalty)}."

    def is_public(self, game: Game, order: Order) -> bool:
        return any(
            one.regent == order.regent and not one.secret for one in holding_sways(game, self.province)
        )
