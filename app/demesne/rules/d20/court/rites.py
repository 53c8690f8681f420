"""Investiture. A cleric or a paladin must officiate, even for an oath, an heir or a gift of regency."""

from decimal import Decimal
from typing import Annotated

from demesne.engine import Amount, Attempt, Game, Quote, amounts, total
from demesne.model import Amounts, Order
from demesne.rules.common.court import investiture, succession
from demesne.rules.common.court.affairs import tell_gift
from demesne.rules.common.court.lieutenants import AnyLieutenant
from demesne.rules.common.diplomacy import proposals
from demesne.rules.common.diplomacy.clauses import EachTurn
from demesne.rules.common.diplomacy.offers import Party
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent
from demesne.rules.d20.checks import AgainstDC
from demesne.rules.d20.land.provinces import contesters
from demesne.rules.d20.slots import RealmAction


class InvestProvince(AgainstDC, RealmAction, investiture.InvestProvince, frozen=True, kw_only=True):
    help = "Become the ruler of a province that you contest, have conquered, or are given."

    def givers(self, game: Game, order: Order) -> list[int]:
        contests = order.regent in contesters(game, game.world.provinces[self.province])
        return [] if contests else super().givers(game, order)

    def is_conquered(self, game: Game, order: Order) -> bool:
        return not self.givers(game, order) or super().is_conquered(game, order)


class InvestHolding(AgainstDC, RealmAction, investiture.InvestHolding, frozen=True, kw_only=True):
    pass


class Coronation(AgainstDC, investiture.Coronation, frozen=True, kw_only=True):
    pass


class InvestRegency(RealmAction, investiture.Rite, frozen=True, kw_only=True):
    id = "invest_regency"
    name = "Transfer Regency"
    help = "Pass regency to another regent."
    wordings = ("Transfer {regency} RP|regency to {recipient}",)
    example = "Transfer 5 RP to Duke, with Bensien officiating"
    on = "regent"

    regency: Annotated[Decimal, Amount("Regency", 1)]
    recipient: OtherRegent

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


class SwearFealty(investiture.Rite, frozen=True, kw_only=True):
    id = proposals.SwearFealty.id
    name = proposals.SwearFealty.name
    help = proposals.SwearFealty.help
    wordings = proposals.SwearFealty.wordings
    clauses = (*proposals.SwearFealty.clauses, *investiture.Rite.clauses)
    asks = proposals.SwearFealty.asks
    makes = proposals.SwearFealty.makes
    example = "Swear fealty to Duke, paying 2 RP, with Bensien officiating"
    on = "regent"

    partner: OtherRegent
    tribute: EachTurn = {}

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


class NameHeir(investiture.Rite, frozen=True, kw_only=True):
    id = succession.NameHeir.id
    name = succession.NameHeir.name
    help = succession.NameHeir.help
    wordings = succession.NameHeir.wordings
    example = "Name Dan as heir, with Bensien officiating"
    icon = succession.NameHeir.icon
    on = "regent"

    heir: succession.AnyHeir = None
    lieutenant: AnyLieutenant = None

    def quote(self, game: Game, order: Order) -> Quote:
        return self.pending(game, order, succession.NameHeir(self.heir, self.lieutenant).quote(game, order))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return succession.NameHeir(self.heir, self.lieutenant).apply(game, attempt)

    def is_public(self, game: Game, order: Order) -> bool:
        return False
