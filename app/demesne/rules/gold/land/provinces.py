"""Agitating provinces, and taking them by contest."""

from collections.abc import Sequence
from typing import Annotated

from demesne.engine import ActiveEffect, Attempt, Game, Modifier, Number, Quote, amounts, total
from demesne.engine.conditions import given_before
from demesne.model import Order, Province, Refusal
from demesne.model.names import counted
from demesne.rules.common.court.transfers import transfer_province
from demesne.rules.common.ending import Ending
from demesne.rules.common.land import domain_actions
from demesne.rules.common.land.holdings import best_holding, concerned, holdings_in, land, present_in
from demesne.rules.common.land.loyalty import LOYALTY, shift_loyalty
from demesne.rules.common.local import InOwnDomain, Local
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef
from demesne.rules.common.war.territory import castellan, lift_occupation, troops_in
from demesne.rules.gold.checks import STEP, knows_levels, percent, sway
from demesne.rules.gold.land.random_events import settle_troubles


class Agitate(InOwnDomain, domain_actions.Agitate, frozen=True):
    help = (
        "Move a province's loyalty one step. Agitating in the ruler's favour also settles any unrest, "
        "heresy or labour dispute of yours there."
    )
    public = True

    def quote(self, game: Game, order: Order) -> Quote:
        present_in(game, order.regent, self.province)
        return Quote(game.terms(self).cost, percent(game, self, sway(game, order, self, [self.province])))

    def apply(self, game: Game, attempt: Attempt) -> str:
        shift_loyalty(game, self.province, self.direction)
        if self.direction > 0:
            settle_troubles(game, attempt.regent, self.province, "agitate")
        return f"Loyalty is now {LOYALTY.write(game, game.world.provinces[self.province].loyalty)}."


class Claim(ActiveEffect, frozen=True, kw_only=True):
    """A peaceful contest for a province. It is judged at the month's end, when all troops have moved."""

    kind = "claim"
    name = "Contested province"
    public = True
    icon = "flag-variant"

    regent: RegentRef
    province: ProvinceRef
    wins: Annotated[int, Number("Contests won", 1, 99)] = 1

    def describe(self, game: Game) -> str:
        claimant, place = game.regent_name(self.regent), game.province_name(self.province)
        return f"{claimant} has won {counted(self.wins, 'contest')} for {place}"

    def concerns(self, game: Game) -> set[int]:
        return {self.regent, game.world.provinces[self.province].ruler or self.regent}


def _obstacle(game: Game, regent: int, province: Province) -> str:
    """Why the regent cannot contest the province peacefully, if they cannot."""
    if province.ruler == regent:
        return f"{game.regent_name(regent)} rules {province.name} already."
    here = holdings_in(game, province.id)
    if not any(holding.regent == regent for holding in here):
        return f"{game.regent_name(regent)} has no holding in {province.name}."
    held = [holding.level for holding in here if holding.regent == province.ruler]
    if len(held) > 1 or sum(held) > 1:
        return f"Its ruler holds more in {province.name} than a single holding of level 1."
    return f"There are troops in {province.name}." if troops_in(game, province.id) else ""


class ContestProvince(Local, frozen=True):
    id = "contest_province"
    name = "Contest Province"
    help = (
        "Win a weakly held province that has no troops by two contests, or one that you occupy by one. Each"
        " costs its level in gold."
    )
    wordings = ("Contest [the] province [of] {province}",)
    example = "Contest province Birch"
    news = "{regent} contests the rule of {province}. {result}"
    group = "Province"
    icon = "flag-variant"
    called = ("Contest province",)
    public = True

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province, terms = land(game, self.province), game.terms(self)
        conquered = province.occupier == order.regent != province.ruler
        if not conquered and (obstacle := _obstacle(game, order.regent, province)):
            raise Refusal(obstacle)
        if conquered and castellan(game, province) not in (None, order.regent):
            raise Refusal(f"The castle of {province.name} still holds out.")
        if any(other.args == order.args for other in given_before(game, order)):
            raise Refusal("A province can be contested only once a turn.")
        known = knows_levels(game, order.regent, self.province)
        modifiers, counted_already = [], []
        for regent, label, step in ((order.regent, "own", STEP), (province.ruler, "the ruler's", -STEP)):
            if best := best_holding(game, regent, self.province):
                modifiers.append(
                    Modifier(f"{label} {best.type}", step * best.level, secret=best.secret or not known)
                )
                counted_already.append(best.id)
        modifiers += sway(game, order, self, [self.province], counted_already)
        return Quote(
            total(terms.cost, amounts(gold=max(province.level, 1) * terms.figures["gold_per_level"])),
            percent(game, self, modifiers),
            notes=() if conquered else ("It fails if any troops are there at the month's end.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        province = game.world.provinces[self.province]
        if province.occupier == attempt.regent:
            _hand_over(game, province, attempt.regent)
            return "The conquest is complete."
        if claims := Claim.all(game, regent=attempt.regent, province=self.province):
            claims[0].save(game, wins=claims[0].wins + 1)
            return "Won again. It is judged at the month's end."
        Claim(regent=attempt.regent, province=self.province).save(game)
        return "The province is contested and pays no tax."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler != regent and regent in {province.occupier, *concerned(game, province.id)}


class DropClaim(Ending, frozen=True):
    id = "drop_claim"
    name = "Relent on Province"
    help = "Give up your contest for a province."
    wordings = ("Relent on [the] province [of] {province}", "Stop contesting [the] province [of] {province}")
    example = "Relent on province Birch"
    news = "{regent} drops the claim to {province}."
    kind = "free"
    group = "Province"
    icon = "handshake-outline"
    public = True
    nothing_to_end = "{regent} is not contesting {province}."

    province: ProvinceRef

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return Claim.all(game, regent=regent, province=self.province)


def judge_claims(game: Game, regent: int) -> None:
    for claim in Claim.all(game, regent=regent):
        province = game.world.provinces[claim.province]
        if obstacle := _obstacle(game, regent, province):
            claim.end(game)
            text = f"{game.regent_name(regent)}'s contest for {province.name} fails."
            game.tell(
                "claim_ended",
                text,
                regent=regent,
                province=province.id,
                secrets=(obstacle,),
                public=True,
                concerns=claim.concerns(game),
                about=[claim.row()],
                headline=True,
            )
        elif claim.wins >= game.terms(ContestProvince).whole("wins_needed"):
            _hand_over(game, province, regent)


def _hand_over(game: Game, province: Province, regent: int) -> None:
    for claim in Claim.all(game, province=province.id):
        claim.end(game)
    if province.occupier:
        lift_occupation(game, province)
    transfer_province(game, game.world.provinces[province.id], regent)
    text = f"{province.name} passes to {game.regent_name(regent)}."
    game.tell("province_gained", text, regent=regent, province=province.id, public=True, headline=True)
