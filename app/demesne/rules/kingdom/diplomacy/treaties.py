"""Offers between kingdoms."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, ClassVar

from demesne.engine.game import Game
from demesne.engine.params import Choice, Param
from demesne.engine.quote import Quote
from demesne.engine.view import View
from demesne.model import Order, Province, Refusal
from demesne.rules.common.diplomacy import bargains, counter_offers, proposals
from demesne.rules.common.diplomacy.appraisal import Advice
from demesne.rules.common.diplomacy.offers import Party
from demesne.rules.kingdom.court.unrest import Anarchy, in_anarchy
from demesne.rules.kingdom.diplomacy.pacts import PACTS
from demesne.rules.kingdom.diplomacy.valuation import weigh_offer
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.exploration import join_hex
from demesne.rules.kingdom.land.territory import AbandonHex, ClaimHex
from demesne.rules.kingdom.land.works import hex_ref

_NO_HOLDINGS = "These rules have no holdings."
AnyHolding = Annotated[str | None, Choice("Holding", lambda game: {}, open=True)]


def _monthly(*phrases: str) -> tuple[str, ...]:
    """A turn may be called a month."""
    return tuple(re.sub(r"\bturn\b", "turn|month|months", phrase) for phrase in phrases)


def _ceded(label: str, name: str) -> Param:
    """The shared parameter, which here may name a hex by its settlement."""
    return replace(hex_ref(label), many=True, among=bargains.Propose.params()[name].among)


class Propose(bargains.Propose, frozen=True, kw_only=True):
    help = "Offer another kingdom any terms at once. What it accepts is carried out for you both."
    wordings: ClassVar[tuple[str, ...]] = _monthly(*bargains.Propose.wordings, *bargains.ONE_CLAUSE)
    clauses = _monthly(*bargains.Propose.clauses)
    example = "Offer Duke, a trade agreement, I pay 2 BP a turn, for 4 turns"
    kind = "free"
    lacks = {
        "peace": "These rules have no war, so there is no peace to make.",
        "passage": "These rules have no troops to give passage to.",
        "fealty": "These rules have no vassals. A kingdom can pay a tribute.",
        **dict.fromkeys(("hands", "hands_in", "wants", "wants_in"), _NO_HOLDINGS),
    }
    smallest_sum = Decimal(1)

    cedes: Annotated[tuple[int, ...], _ceded("I cede", "cedes")] = ()
    demands: Annotated[tuple[int, ...], _ceded("They cede", "demands")] = ()
    hands: AnyHolding = None
    wants: AnyHolding = None

    def quote(self, game: Game, order: Order) -> Quote:
        quote, notes = super().quote(game, order), []
        for kingdom in (order.regent, self.partner):
            if in_anarchy(game, kingdom) or Anarchy.all(game, regent=kingdom):
                raise Refusal(f"{game.regent_name(kingdom)} is in anarchy: nobody can treat for it.")
        sums = (self.pays, self.asks_for, self.gives, self.takes, self.lends, self.borrows, self.instalment)
        if any(amount % 1 for one in sums for amount in one.values()):
            raise Refusal("Build points are paid in whole numbers.")
        _require_joined(game, self.partner, self.cedes, self.demands)
        _require_joined(game, order.regent, self.demands, self.cedes)
        for giver, hexes in ((order.regent, self.cedes), (self.partner, self.demands)):
            if unrest := sum(AbandonHex(hex).unrest(game) for hex in hexes):
                notes.append(f"Ceding adds {unrest} unrest in {game.regent_name(giver)}.")
        figures = game.figures[PACTS]
        notes += [f"Each side gains {figures.economy_per_trade:+} Economy."] * self.trade
        notes += [f"Each side gains {figures.stability_per_alliance:+} Stability."] * self.alliance
        return replace(quote, notes=(*quote.notes, *notes))

    def cede(self, game: Game, province: Province, taker: int) -> None:
        """The giver abandons it. It is governed already, so the taker need not wait a month."""
        if giver := province.ruler:
            text = AbandonHex(province.id).give_up(game, giver)
            game.tell("unrest", f"{province.name} is ceded. {text}", regent=giver)
        join_hex(game, taker, province.id)

    def advice(self, game: Game, order: Order, party: Party) -> Advice | None:
        return None if isinstance(game, View) or self.terms else weigh_offer(game, party.regent, self, order)


class CounterOffer(counter_offers.CounterOffer, Propose, frozen=True, kw_only=True):
    help = "Answer an offer with other terms, in its place."
    example = "Counter Duke's offer, an alliance, they pay 3 BP a turn"


class BreakTreaty(proposals.BreakTreaty, frozen=True):
    kind = "free"


def _require_joined(game: Game, taker: int, gained: Sequence[int], lost: Sequence[int]) -> None:
    """Ceded hexes must adjoin their new kingdom, or each other, as claimed ones must."""
    if len(set(gained)) < len(gained):
        raise Refusal("A hex is named twice.")
    reached = [hex for hex in census(game, taker).hexes if hex not in lost] or list(gained[:1])
    for hex in reached:
        reached += [one for one in game.world.neighbours(hex) if one in gained and one not in reached]
    apart = [hex for hex in gained if hex not in reached]
    if apart and game.terms(ClaimHex).figures["must_adjoin"]:
        raise Refusal(f"{game.province_name(apart[0])} does not adjoin {game.regent_name(taker)}.")
