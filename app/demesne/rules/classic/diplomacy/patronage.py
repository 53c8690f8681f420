"""The three agreements by which a ruler backs another regent throughout the realm."""

from collections.abc import Sequence
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Clause, Game, Quote
from demesne.model import Order, Refusal
from demesne.rules.classic.land.holdings import CreateHolding, RuleHolding
from demesne.rules.common.ending import Ending
from demesne.rules.common.land.holdings import find_holding
from demesne.rules.common.land.stances import Partisan, Stance
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent

_STATUSES = Choice.of(
    "Status", {"guild": "Official guild", "temple": "State religion", "source": "Court mage"}
)
Status = Annotated[str, _STATUSES]


class Patronage(Clause, Partisan, frozen=True, kw_only=True):
    kind = "patronage"
    name = "Official status"
    called = ("Status", "Patronage")
    public = True
    reads = "{partner} is {regent}'s {status}"

    status: Status

    def stance_on(self, game: Game, actor: int, action: Action, province: int) -> Stance | None:
        """Not on a secret holding, of which the ruler knows nothing."""
        if actor != self.partner or game.world.provinces[province].ruler != self.regent:
            return None
        if isinstance(action, RuleHolding):
            holding = find_holding(game, actor, province, action.type)
            is_backed = not (holding and holding.secret)
        else:
            is_backed = isinstance(action, CreateHolding) and not action.secret
        return Stance(regent=self.regent, side="support", target=actor) if is_backed else None


def _granted(game: Game, ruler: int, status: str) -> list[Patronage]:
    return [patronage for patronage in Patronage.all(game, regent=ruler) if patronage.status == status]


class GrantStatus(Action, frozen=True):
    id = "grant_status"
    name = "Make Agreement"
    help = (
        "Name your official guild, state religion or court mage. Your provinces then support them when they"
        " create or rule an open holding there."
    )
    wordings = ("Make|Name|Appoint {partner} [as] my|the|our {status}",)
    example = "Make Bensien my official guild"
    news = "{regent} names {partner} as {status}."
    group = "Diplomacy"
    icon = "seal"
    on = "regent"
    public = True

    partner: OtherRegent
    status: Status

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        if not game.world.provinces.by("ruler", order.regent):
            raise Refusal("Only the ruler of a province can grant this.")
        former = _granted(game, order.regent, self.status)
        if any(patronage.partner == self.partner for patronage in former):
            raise Refusal(f"{former[0].describe(game)} already.")
        return Quote(game.terms(self).cost, notes=tuple(f"Ends this: {p.describe(game)}." for p in former))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for former in _granted(game, attempt.regent, self.status):
            former.end(game)
        patronage = Patronage(regent=attempt.regent, partner=self.partner, status=self.status).save(game)
        return f"{patronage.describe(game)}."


class RevokeStatus(Ending, frozen=True):
    id = "revoke_status"
    name = "End Agreement"
    help = "Take away the standing of your official guild, state religion or court mage."
    wordings = ("Abolish [my|the] {status}",)
    example = "Abolish my state religion"
    news = "{regent} abolishes the {status}."
    kind = "free"
    group = "Diplomacy"
    icon = "seal-variant"
    on = "regent"
    public = True
    nothing_to_end = "{regent} has no {status}."

    status: Status

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return _granted(game, regent, self.status)
