"""Investiture. A cleric or a paladin must officiate, even for an oath, an heir or a gift of regency."""

from decimal import Decimal
from typing import Annotated, Self

from demesne.engine import Amount, Attempt, Game, Quote, amounts, total
from demesne.engine.params import Args, Ref
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.court import investiture, succession
from demesne.rules.common.court.affairs import tell_gift
from demesne.rules.common.court.lieutenants import AnyLieutenant, household, lieutenant_of, own_lieutenants
from demesne.rules.common.court.succession import is_dead
from demesne.rules.common.diplomacy import proposals
from demesne.rules.common.diplomacy.clauses import EachTurn
from demesne.rules.common.diplomacy.offers import Consent, Party
from demesne.rules.common.economy.regency import casts_as
from demesne.rules.common.economy.trade import Stop
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent
from demesne.rules.d20.checks import AgainstDC
from demesne.rules.d20.economy.trade import pass_trade
from demesne.rules.d20.land.provinces import contesters
from demesne.rules.d20.slots import RealmAction


def _has_priest(game: Game, regent: int) -> bool:
    is_alive = not is_dead(game.world.regents[regent])
    return is_alive and any("priest" in casts_as(game, who) for who in household(game, regent))


def priests(game: Game, regent: int, args: Args) -> list[int]:
    return [id for id in game.world.regents.ids if _has_priest(game, id)]


class Officiate(investiture.Officiate, frozen=True):
    help = "Agree that you, or a priest who serves you, will perform another's investitures this turn."

    def require(self, game: Game, order: Order) -> None:
        require_other(order, self.partner)
        if not _has_priest(game, order.regent):
            raise Refusal(f"{game.regent_name(order.regent)} is not a priest, and none serves them.")


Chaplain = Annotated[int | None, Ref("Or a lieutenant", "characters", among=own_lieutenants)]


class Rite(investiture.Rite, frozen=True, kw_only=True):
    """A priest who is a lieutenant officiates for their regent. Each subclass declares `chaplain`."""

    clauses = (*investiture.Rite.clauses, "with [lieutenant] {chaplain} officiating")

    def officiant(self, game: Game, order: Order) -> int:
        if chaplain := getattr(self, "chaplain", None):
            lieutenant = lieutenant_of(game, order.regent, chaplain)
            if "priest" not in casts_as(game, lieutenant):
                raise Refusal(f"{lieutenant.name} is not a priest.")
            return order.regent
        agreed = (
            one.regent for one in Consent.all(game) if (one.partner, one.deed) == (order.regent, Officiate.id)
        )
        able = (
            id for id in ([self.priest] if self.priest else [order.regent, *agreed]) if _has_priest(game, id)
        )
        return next(able, None) or super().officiant(game, order)

    def as_offered(self, game: Game, order: Order) -> Self:
        return self if getattr(self, "chaplain", None) else super().as_offered(game, order)


class InvestProvince(AgainstDC, RealmAction, Rite, investiture.InvestProvince, frozen=True, kw_only=True):
    help = "Become the ruler of a province that you contest, have conquered, or are given."

    chaplain: Chaplain = None

    def givers(self, game: Game, order: Order) -> list[int]:
        contests = order.regent in contesters(game, game.world.provinces[self.province])
        return [] if contests else super().givers(game, order)

    def is_conquered(self, game: Game, order: Order) -> bool:
        return not self.givers(game, order) or super().is_conquered(game, order)


class InvestHolding(AgainstDC, RealmAction, Rite, investiture.InvestHolding, frozen=True, kw_only=True):
    chaplain: Chaplain = None

    def apply(self, game: Game, attempt: Attempt) -> str:
        if self.type == "guild":
            pass_trade(game, Stop(self.owner, self.province), attempt.regent)
        return super().apply(game, attempt)


class Coronation(AgainstDC, Rite, investiture.Coronation, frozen=True, kw_only=True):
    chaplain: Chaplain = None


class InvestRegency(RealmAction, Rite, frozen=True, kw_only=True):
    id = "invest_regency"
    name = "Transfer Regency"
    help = "Pass regency to another regent."
    wordings = ("Transfer {regency} RP|regency to {recipient}",)
    example = "Transfer 5 RP to Duke, with Bensien officiating"
    news = "{regent} passes {regency} RP to {recipient}."
    on = "regent"

    regency: Annotated[Decimal, Amount("Regency", 1)]
    recipient: OtherRegent
    chaplain: Chaplain = None

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.recipient)
        return self.pending(game, order, Quote(total(game.terms(self).cost, amounts(regency=self.regency))))

    def stake(self, game: Game) -> Amounts:
        return amounts(regency=self.regency)

    def apply(self, game: Game, attempt: Attempt) -> str:
        giver, gift = game.regent_name(attempt.regent), amounts(regency=self.regency)
        game.receive(self.recipient, gift, f"Invested by {giver}")
        tell_gift(game, attempt.regent, self.recipient, gift)
        return "Invested."

    def is_public(self, game: Game, order: Order) -> bool:
        return False


class SwearFealty(Rite, frozen=True, kw_only=True):
    id = proposals.SwearFealty.id
    name = proposals.SwearFealty.name
    help = proposals.SwearFealty.help
    wordings = proposals.SwearFealty.wordings
    clauses = (*proposals.SwearFealty.clauses, *Rite.clauses)
    asks = proposals.SwearFealty.asks
    makes = proposals.SwearFealty.makes
    example = "Swear fealty to Duke, paying 2 RP, with Bensien officiating"
    news = "{regent} swears fealty to {partner}."
    on = "regent"

    partner: OtherRegent
    tribute: EachTurn = {}
    chaplain: Chaplain = None

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [*self._oath().parties(game, order), *super().parties(game, order)]

    def quote(self, game: Game, order: Order) -> Quote:
        return self.pending(game, order, Quote(self._oath().quote(game, order).cost))

    def offered_terms(self, game: Game, regent: int) -> str:
        return self._oath().offered_terms(game, regent)

    def apply(self, game: Game, attempt: Attempt) -> str:
        return self._oath().apply(game, attempt)

    def is_public(self, game: Game, order: Order) -> bool:
        """The oath announces itself, without its tribute."""
        return False

    def _oath(self) -> proposals.SwearFealty:
        return proposals.SwearFealty(self.partner, self.tribute)


class NameHeir(Rite, frozen=True, kw_only=True):
    id = succession.NameHeir.id
    name = succession.NameHeir.name
    help = succession.NameHeir.help
    wordings = succession.NameHeir.wordings
    example = "Name Dan as heir, with Bensien officiating"
    news = "{regent} names {heir} as heir."
    icon = succession.NameHeir.icon
    on = "regent"

    heir: succession.AnyHeir = None
    lieutenant: AnyLieutenant = None
    chaplain: Chaplain = None

    def quote(self, game: Game, order: Order) -> Quote:
        return self.pending(game, order, succession.NameHeir(self.heir, self.lieutenant).quote(game, order))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return succession.NameHeir(self.heir, self.lieutenant).apply(game, attempt)

    def is_public(self, game: Game, order: Order) -> bool:
        return False
