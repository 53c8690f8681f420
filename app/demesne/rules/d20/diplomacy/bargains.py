"""Offers of clauses. The court makes them, but each clause is priced as the action that it stands in for."""

from collections.abc import Iterator
from dataclasses import replace as amend
from typing import Annotated, Any, Self

from msgspec.structs import replace

from demesne.engine import Attempt, Game, Quote, Ref, amounts, total
from demesne.model import Holding, Order, Province
from demesne.rules.common.diplomacy import bargains, counter_offers
from demesne.rules.common.diplomacy.appraisal import Advice
from demesne.rules.common.diplomacy.offers import Party
from demesne.rules.common.economy.trade import Stop
from demesne.rules.d20.checks import dc
from demesne.rules.d20.court import rites
from demesne.rules.d20.court.grants import Grant
from demesne.rules.d20.economy.trade import pass_trade


class _Ceremony(rites.Rite, frozen=True, kw_only=True):
    """Finds the priest for an offer, as for any investiture."""

    chaplain: rites.Chaplain = None


class Propose(bargains.Propose, frozen=True, kw_only=True):
    help = (
        "Offer another regent any terms at once. It is a court action, but peace takes a domain action, and "
        "so do land, holdings, fealty and regency, which also need a priest."
    )
    clauses = (*bargains.Propose.clauses, *rites.Rite.clauses)
    kind = "court"

    priest: Annotated[int | None, Ref("Priest, for an investiture", "regents", among=rites.priests)] = None
    chaplain: rites.Chaplain = None

    @property
    def is_rite(self) -> bool:
        sums = total(
            self.pays, self.asks_for, self.gives, self.takes, self.lends, self.borrows, self.instalment
        )
        return any((self.fealty, self.cedes, self.demands, self.hands, self.wants, "regency" in sums))

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("domain",) if self.is_rite or self.peace else (self.kind,)

    def is_grant(self, game: Game, regent: int) -> bool:
        return "gold" in total(self.gives, self.takes, self.lends, self.borrows)

    def parties(self, game: Game, order: Order) -> list[Party]:
        priests = self._ceremony().parties(game, order) if self.is_rite else []
        return [*super().parties(game, order), *priests]

    def advice(self, game: Game, order: Order, party: Party) -> Advice | None:
        return super().advice(game, order, party) if party.deed == self.id else None

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        return super().likelihood(game, order, party) if party.deed == self.id else float(party.willing)

    def as_offered(self, game: Game, order: Order) -> Self:
        if not self.is_rite:
            return self
        return replace(self, priest=self._ceremony().as_offered(game, order).priest)

    def quote(self, game: Game, order: Order) -> Quote:
        """One roll serves the whole offer, against the hardest DC of its parts."""
        quote = super().quote(game, order)
        targets = [game.terms(Grant).target] * self.is_grant(game, order.regent)
        costs = [game.terms(rites.SwearFealty if self.fealty else rites.InvestRegency).cost] * self.is_rite
        things = [
            one for *_, one in self.handovers(game, order.regent) if isinstance(one, Province | Holding)
        ]
        if things and not self.fealty:
            costs = []  # Regency passes in the same rite.
        for thing in things:
            terms = game.terms(rites.InvestProvince if isinstance(thing, Province) else rites.InvestHolding)
            costs += [terms.cost, amounts(regency=thing.level * terms.figures["regency_per_level"])]
            targets.append(terms.whole("willing_target"))
        return amend(quote, cost=total(quote.cost, *costs), check=dc(max(targets)) if targets else None)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for giver, taker, thing in list(self.handovers(game, attempt.regent)):
            if isinstance(thing, Holding) and thing.type == "guild":
                pass_trade(game, Stop(giver, thing.province), taker)
        return super().apply(game, attempt)

    def fail(self, game: Game, attempt: Attempt) -> str:
        game.receive(attempt.regent, self.stake(game), f"{self.name}: not taken")
        return "The talks come to nothing, and nothing changes hands."

    def _ceremony(self) -> _Ceremony:
        return _Ceremony(priest=self.priest, chaplain=self.chaplain)


class CounterOffer(counter_offers.CounterOffer, Propose, frozen=True, kw_only=True):
    help = "Answer an offer with other terms, in its place. It takes no action, unless it is an investiture."

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("domain",) if self.is_rite else (self.kind,)

    def is_grant(self, game: Game, regent: int) -> bool:
        """Haggling over a sum that has been rolled for needs no new roll."""
        earlier = (game.action_of(offer.order) for offer in self.countered(game, regent))
        is_rolled = any(isinstance(one, Propose) and Propose.is_grant(one, game, regent) for one in earlier)
        return super().is_grant(game, regent) and not is_rolled

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        """The other side's lieutenant does not officiate for this one."""
        for args in super().answers_to(game, regent, offer):
            yield {name: value for name, value in args.items() if name != "chaplain"}
