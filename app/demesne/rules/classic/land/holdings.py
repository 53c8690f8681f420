"""Creating, ruling and contesting holdings."""

from typing import Annotated

from demesne.engine import Attempt, Flag, Game, Modifier, Quote, amounts, total
from demesne.engine.money import times
from demesne.model import Holding, Order, Refusal
from demesne.rules.classic.checks import d20
from demesne.rules.classic.realm_actions import RealmAction
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import land, rival_holding, working_holding
from demesne.rules.common.land.stances import holding_sways, interventions, with_ruler


class CreateHolding(RealmAction, domain_actions.CreateHolding, frozen=True):
    help = "Gain a foothold: a holding of level 0. A secret one is harder and costs double."
    wordings = (
        "Create [{secret}] {type} holding in|at {province}",
        "Create|Establish [a] [{secret}] {type} [holding] in|at {province}",
    )
    clauses = ("{secret}",)

    secret: Annotated[bool, Flag("Secret", "secret|secretly|in secret")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        self.site(game, order.regent)
        terms = game.terms(self)
        sways = with_ruler(game, self.province, holding_sways(game, self.province, self.type))
        target = terms.whole("secret_target") if self.secret else terms.target
        cost = times(terms.cost, terms.figures["secret_cost_factor"] if self.secret else 1)
        return Quote(cost, d20(target, interventions(game, order, self, self.province, sways)))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.put(
            Holding(province=self.province, regent=attempt.regent, type=self.type, secret=self.secret)
        )
        return "Founded at level 0."

    def is_public(self, game: Game, order: Order) -> bool:
        return not self.secret


class RuleHolding(RealmAction, domain_actions.RuleHolding, frozen=True):
    help = (
        "Raise a holding by one level or, if it is contested, end the contest. The regency that it costs "
        "grows with the level, and a secret one costs double."
    )
    example = "Rule guild in Alder, bid 3 RP"

    def quote(self, game: Game, order: Order) -> Quote:
        holding, terms = self.holding(game, order.regent), game.terms(self)
        level, note = self.change(game, holding)
        cost = total(terms.cost, amounts(regency=level * terms.figures["regency_per_level"]))
        rivals = [one for one in holding_sways(game, self.province, self.type) if one.regent != order.regent]
        modifiers = interventions(game, order, self, self.province, with_ruler(game, self.province, rivals))
        return Quote(
            times(cost, terms.figures["secret_cost_factor"] if holding.secret else 1),
            d20(level + (terms.whole("secret_target") if holding.secret else terms.target), modifiers),
            notes=(note,),
        )


class ContestHolding(RealmAction, domain_actions.ContestHolding, frozen=True):
    help = "Stop a rival's holding from earning. At level 0, or contested a second time, it is destroyed."
    example = "Contest guild of Bensien in Alder, bid 2 gold"

    def quote(self, game: Game, order: Order) -> Quote:
        if self.owner == order.regent:
            raise Refusal("A regent cannot contest their own holding.")
        defender = rival_holding(game, order.regent, self.owner, self.province, self.type)
        province = land(game, self.province)
        if province.ruler == order.regent:
            attack = Modifier("own province's level", province.level)
        else:
            attack = Modifier(
                f"own {self.type}", working_holding(game, order.regent, self.province, self.type).level
            )
        # The formula has counted both sides' levels already.
        sways = with_ruler(game, self.province, holding_sways(game, self.province, self.type))
        sways = [sway for sway in sways if sway.regent not in (order.regent, self.owner)]
        modifiers = [attack, Modifier(f"the defending {self.type}", -defender.level, secret=defender.secret)]
        modifiers += interventions(game, order, self, self.province, sways)
        return Quote(game.terms(self).cost, d20(game.terms(self).target, modifiers))
