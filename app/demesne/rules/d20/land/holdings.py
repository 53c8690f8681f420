"""Creating, ruling, contesting and disbanding holdings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from demesne.engine import Attempt, Flag, Game, Quote, Text, amounts, total
from demesne.engine.action import Action
from demesne.engine.boons import Boon, ask_reward
from demesne.engine.checks import Modifier
from demesne.model import Amounts, Holding, Order, Refusal
from demesne.rules.common.land import domain_actions, giving_up
from demesne.rules.common.land.holdings import find_holding, holdings_in, rival_holding, working_holding
from demesne.rules.common.land.stances import holding_sways, interventions, with_ruler
from demesne.rules.common.vocabulary import HoldingType
from demesne.rules.d20.checks import dc, helping, hindering
from demesne.rules.d20.slots import RealmAction


class CreateHolding(domain_actions.CreateHolding, frozen=True):
    help = "Gain a foothold: a holding of level 0. The ruler and holders of the same type may take sides."

    def quote(self, game: Game, order: Order) -> Quote:
        self.site(game, order.regent)
        terms = game.terms(self)
        sways = with_ruler(game, self.province, holding_sways(game, self.province, self.type))
        bidders = {holding.regent for holding in holdings_in(game, self.province, self.type)}
        bidders |= {sway.regent for sway in sways}
        modifiers = interventions(game, order, self, self.province, sways, bidders)
        return Quote(terms.cost, dc(terms.target, modifiers))


class Speciality(Boon, frozen=True, kw_only=True):
    """What the GM rules that a speciality holding gives, for as long as it is one and works."""

    kind = "speciality"
    is_addable = False
    with_province = "ends"

    type: HoldingType

    def rests_on(self, game: Game) -> Holding | None:
        return find_holding(game, self.regent, self.province or 0, self.type)

    def lapse(self, game: Game) -> str:
        holding = self.rests_on(game)
        return "" if holding and holding.traits.get("speciality") == self.title else "that speciality is gone"

    def is_working(self, game: Game) -> bool:
        return (holding := self.rests_on(game)) is not None and not holding.contested

    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        return super().modifiers(game, order, action) if self.is_working(game) else iter(())

    def yields(self, game: Game) -> tuple[str, Amounts]:
        return super().yields(game) if self.is_working(game) else ("", {})


class RuleHolding(RealmAction, domain_actions.RuleHolding, frozen=True):
    help = "Raise a holding by a level, end a contest of it, or change its speciality: once a turn for each."
    clauses = ("specialising|specializing in {speciality}", "{ordinary}")
    example = "Rule guild in Alder, bid 3 RP"

    speciality: Annotated[str, Text("Specialise in")] = ""
    ordinary: Annotated[bool, Flag("Drop its speciality", "back to ordinary")] = False

    def change(self, game: Game, holding: Holding) -> tuple[int, str]:
        if not (self.speciality or self.ordinary):
            return super().change(game, holding)
        working_holding(game, holding.regent, self.province, self.type)
        if self.speciality and self.ordinary:
            raise Refusal("Either give it a speciality or make it ordinary.")
        if self.speciality == holding.traits.get("speciality", ""):
            raise Refusal("It has that speciality already." if self.speciality else "It has no speciality.")
        return holding.level, f"It specialises in {self.speciality or 'nothing'}, at the same level."

    def quote(self, game: Game, order: Order) -> Quote:
        holding, terms = self.holding(game, order.regent), game.terms(self)
        self.require_first(game, order)
        level, note = self.change(game, holding)
        rivals = [one for one in holding_sways(game, self.province, self.type) if one.regent != order.regent]
        modifiers = interventions(game, order, self, self.province, with_ruler(game, self.province, rivals))
        cost = total(terms.cost, amounts(regency=level * terms.figures["regency_per_level"]))
        return Quote(cost, dc(terms.target + level, modifiers), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        if not (self.speciality or self.ordinary):
            return super().apply(game, attempt)
        game.set_traits(self.holding(game, attempt.regent), speciality=self.speciality or None)
        if self.ordinary:
            return "It is an ordinary holding again."
        return f"It now specialises in {self.speciality}. {self._benefit(game, attempt.regent)}"

    def _benefit(self, game: Game, regent: int) -> str:
        question = f"{game.regent_name(regent)}'s {self.type} specialises in {self.speciality}."
        reward = ask_reward(game, question, self.province, "Allowed", has_term=False)
        if not (reward.modifier or reward.income):
            return reward.grant(game, regent, self.speciality, self.province)
        gift = {name: getattr(reward, name) for name in ("modifier", "deed", "is_local", "income")}
        boon = Speciality(
            regent=regent, title=self.speciality, province=self.province, type=self.type, **gift
        )
        return f"{reward.words} {boon.save(game).describe(game)}."


class ContestHolding(RealmAction, domain_actions.ContestHolding, frozen=True):
    help = (
        "Shut a rival's holding with yours of the same type. At level 0, or a second time, it is destroyed."
    )
    example = "Contest guild of Bensien in Alder, bid 2 RP"

    def quote(self, game: Game, order: Order) -> Quote:
        defender = rival_holding(game, order.regent, self.owner, self.province, self.type)
        attacker = working_holding(game, order.regent, self.province, self.type)
        sways = holding_sways(game, self.province, self.type)
        others = [sway for sway in sways if sway.regent not in (order.regent, self.owner)]
        modifiers = [helping(attacker), hindering(game, defender)]
        modifiers += interventions(game, order, self, self.province, others)
        return Quote(game.terms(self).cost, dc(game.terms(self).target, modifiers))


class DisbandHolding(giving_up.DisbandHolding, frozen=True):
    help = "Wind up a holding of yours. Those who live by it make that hard."
    kind = "court"

    def quote(self, game: Game, order: Order) -> Quote:
        return replace(super().quote(game, order), check=dc(game.terms(self).target))
