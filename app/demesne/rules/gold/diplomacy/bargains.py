"""Offers built from clauses, and letters."""

from collections.abc import Iterable

from msgspec.structs import replace

from demesne.engine import Game
from demesne.engine.agreements import Clause
from demesne.engine.knowledge import Dossier
from demesne.model import Refusal
from demesne.rules.common.diplomacy import bargains, counter_offers, letters
from demesne.rules.gold.intrigue.covert import Watch, seat_of
from demesne.rules.gold.intrigue.moles import Mole


class Propose(bargains.Propose, frozen=True, kw_only=True):
    example = "Offer Duke, an alliance, I pay 2 gold a turn, for 4 turns"

    def clauses_for(self, game: Game, regent: int) -> list[Clause]:
        """The month's payments are over before anything is agreed, so a term counts from the next."""
        return [
            replace(clause, until=clause.until + 1) if clause.until else clause
            for clause in super().clauses_for(game, regent)
        ]


class CounterOffer(counter_offers.CounterOffer, Propose, frozen=True, kw_only=True):
    example = "Counter Duke's offer, an alliance, they pay 3 gold a turn"


class Letter(letters.Letter, frozen=True):
    def spies(self, game: Game, regent: int) -> Iterable[int]:
        """Moles at that court; and whoever has spied on its seat this month or last, unless it is watched."""
        moles = [mole.regent for mole in Mole.all(game) if mole.host(game) == regent]
        try:
            seat = seat_of(game, regent)
        except Refusal:
            return moles
        if Watch.all(game, regent=regent, province=seat):
            return moles
        return [
            *moles,
            *(one.regent for one in Dossier.all(game, province=seat) if one.turn >= game.turn - 1),
        ]
