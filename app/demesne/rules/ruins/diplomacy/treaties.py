"""Offers, and what breaks a peace in rules that have no war."""

from decimal import Decimal
from typing import ClassVar

from demesne.engine.action import Action, Attempt
from demesne.engine.agreements import Clause
from demesne.engine.game import Game
from demesne.engine.money import total
from demesne.model.names import listed
from demesne.rules.common.diplomacy import bargains, counter_offers, proposals
from demesne.rules.common.diplomacy.clauses import Alliance, Peace, give_ways_home
from demesne.rules.ruins.economy.regency import shed_regency
from demesne.rules.ruins.land.holdings import ContestHolding
from demesne.rules.ruins.land.provinces import Agitate
from demesne.rules.ruins.magic.casting import CastSpell
from demesne.rules.ruins.magic.spells import SPELLS


class Propose(bargains.Propose, frozen=True, kw_only=True):
    wordings: ClassVar[tuple[str, ...]] = (*bargains.Propose.wordings, *bargains.ONE_CLAUSE)
    kind = "free"
    lacks = {"trade": "These rules have no trade routes to agree on. A trade holding can be handed over."}

    def apply(self, game: Game, attempt: Attempt) -> str:
        result = super().apply(game, attempt)
        for taker, sums in (
            (self.partner, total(self.gives, self.lends)),
            (attempt.regent, total(self.takes, self.borrows)),
        ):
            shed_regency(game, taker, sums.get("regency", Decimal()))
        return result


class CounterOffer(counter_offers.CounterOffer, Propose, frozen=True, kw_only=True):
    pass


class BreakTreaty(proposals.BreakTreaty, frozen=True):
    kind = "free"


class Renounce(proposals.Renounce, frozen=True):
    kind = "free"


def pacts_against(game: Game, regent: int, action: Action) -> list[Clause]:
    """The peace and the alliance with whoever the action would harm."""
    victim = _victim(game, action)
    between = Clause.between(game, regent, victim) if victim else []
    return [clause for clause in between if isinstance(clause, Peace | Alliance)]


def break_faith(game: Game, attempt: Attempt) -> str:
    """Only a success does, since a failure may go unnoticed."""
    action = game.action_of(attempt.order)
    broken = pacts_against(game, attempt.regent, action) if attempt.outcome.success else []
    for pact in broken:
        pact.breach(game, attempt.regent, "a hostile act")
        pact.end(game)
        if isinstance(pact, Alliance):
            give_ways_home(game, *pact.parties)
    return f"It breaks the {listed(pact.name.lower() for pact in broken)}." if broken else ""


def _victim(game: Game, action: Action) -> int | None:
    if isinstance(action, ContestHolding):
        return action.owner
    if (isinstance(action, Agitate) and action.direction < 0) or (
        isinstance(action, CastSpell) and game.figures[SPELLS][action.spell].harms
    ):
        return game.world.provinces[action.province].ruler
    return None
