"""Diplomacy in these rules: it needs a court, which sways the answer of a regent with no player."""

from typing import Annotated

from demesne.engine import D20Check, FigureTable, Game, Ref, Section
from demesne.model import Amounts, Order
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.dice import D20
from demesne.rules.common.diplomacy import clauses, proposals
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.war import declarations

DIPLOMACY = "diplomacy"
"""The kind of action that needs a court, and that an embassy makes free."""


class Court(FigureTable, frozen=True):
    modifier: dict[Band, int]
    """By the gold spent on it."""


COURT = Section("court", "Court", Court)


def _court_modifier(game: Game, regent: int) -> int:
    return banded(game.figures[COURT].modifier, game.world.regents[regent].court) or 0


class Negotiation(Joint, frozen=True):
    """What is proposed to the GM for a regent with no player comes from a roll that the court sways."""

    kind = DIPLOMACY
    group = "Diplomacy"

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        return D20Check(game.terms(self).target - _court_modifier(game, order.regent)).chance

    def weigh(self, game: Game, order: Order, party: Party) -> Party:
        court = _court_modifier(game, order.regent)
        roll, target = order.die or game.roll(D20, "reaction"), game.terms(self).target
        mood = f"Their reaction is {roll}, {court:+} for the court; {target} would persuade them."
        return party._replace(willing=roll + court >= target, mood=mood)


class Diplomacy(Negotiation, proposals.Diplomacy, frozen=True):
    pass


class TradeAgreement(Negotiation, proposals.TradeAgreement, frozen=True):
    help = "Agree that, while you are at peace, neither of you will suppress the other's trade routes."


class DemandTribute(Negotiation, proposals.DemandTribute, frozen=True):
    help = "Have another regent pay you gold or regency each turn, if they will agree to it."
    wordings = ("Demand tribute of {tribute} from {partner}", "Demand {tribute} [a|each turn] from {partner}")
    example = "Demand tribute of 2 GB from Bensien"

    tribute: clauses.EachTurn

    def amount(self) -> Amounts:
        return self.tribute


class MakePeace(Negotiation, declarations.MakePeace, frozen=True):
    pass


class SwearFealty(Negotiation, proposals.SwearFealty, frozen=True):
    pass


class Alliance(clauses.Alliance, frozen=True, kw_only=True):
    public = True


class Ally(Negotiation, proposals.Ally, frozen=True):
    id = "ally"
    name = "Make Alliance"
    help = "Open your lands to each other's troops. The other must take this action too, by next turn."
    needs_reply = True
    alliance = Alliance


def _allies(game: Game, regent: int, args: object) -> list[int]:
    return sorted({id for alliance in Alliance.binding(game, regent) for id in alliance.parties} - {regent})


class BreakAlliance(proposals.EndAgreement, frozen=True):
    id = "break_alliance"
    name = "Break Alliance"
    help = "End an alliance. It needs no agreement."
    wordings = ("Break|End [the] alliance with {partner}",)
    example = "Break alliance with Duke"
    kind = DIPLOMACY

    partner: Annotated[int, Ref("Ally", "regents", among=_allies)]

    def ending(self, game: Game, regent: int) -> list[Alliance]:
        return Alliance.between(game, regent, self.partner)
