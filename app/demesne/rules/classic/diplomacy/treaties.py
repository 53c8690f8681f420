"""Diplomacy: alliances, peace, tribute and the other bargains that need two regents."""

from typing import Annotated

from demesne.engine import Action, Attempt, D20Check, Game, Ongoing, Quote, Ref, Section, Text, total
from demesne.engine.figures import Figure
from demesne.model import Order, Refusal
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.dice import D20
from demesne.rules.common.diplomacy import vassalage
from demesne.rules.common.diplomacy.consent import Joint, Party
from demesne.rules.common.refusals import require_other, require_text
from demesne.rules.common.ties import ties_between
from demesne.rules.common.vocabulary import OtherRegent, RegentRef
from demesne.rules.common.war import declarations
from demesne.rules.common.war.marching import Passage

DIPLOMACY = "diplomacy"
"""The kind of action that needs a court, and that an embassy makes free."""

Partner = Annotated[int, Ref("With", "regents")]


class Court(Figure, frozen=True):
    modifier: dict[Band, int]
    """By the gold spent on it."""


COURT = Section("court", "Court", Court)


def _court_modifier(game: Game, regent: int) -> int:
    return banded(game.figures[COURT].modifier, game.world.regents[regent].court) or 0


class Negotiation(Joint, frozen=True):
    """What is proposed to the GM for a regent with no player comes from a roll that the court sways."""

    kind = DIPLOMACY
    group = "Diplomacy"
    on = "regent"

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.named("regents")[0], self.id)]

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        return D20Check(game.terms(self).target - _court_modifier(game, order.regent)).chance

    def weigh(self, game: Game, order: Order, party: Party) -> Party:
        court = _court_modifier(game, order.regent)
        roll, target = order.die or game.roll(D20, "reaction"), game.terms(self).target
        mood = f"Their reaction is {roll}, {court:+} for the court; {target} would persuade them."
        return party._replace(willing=roll + court >= target, mood=mood)

    def bargain(self, game: Game, order: Order) -> Quote:
        require_other(order, self.named("regents")[0])
        return self.pending(game, order, Quote(game.terms(self).cost))


class Diplomacy(Negotiation, frozen=True):
    id = "diplomacy"
    name = "Diplomacy"
    help = "Seek any other agreement. It is recorded, and the GM enters what follows from it."
    wordings = ("Diplomacy with {partner} : {what}", "Negotiate with {partner} : {what}")
    example = "Diplomacy with Duke: a marriage between our houses"
    icon = "forum"

    partner: OtherRegent
    what: Annotated[str, Text("Proposal")]

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.what, "Say what is proposed.")
        return self.bargain(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Treaty(regent=attempt.regent, partner=self.partner, terms=self.what).save(game)
        game.log(f"Agrees with {game.regent_name(attempt.regent)}: {self.what}", regent=self.partner)
        return "Agreed."


class Treaty(Ongoing, frozen=True, kw_only=True):
    kind = "treaty"
    name = "Treaty"

    regent: RegentRef
    partner: Partner
    terms: Annotated[str, Text("Terms")] = ""

    def describe(self, game: Game) -> str:
        between = f"{self.name} between {game.regent_name(self.regent)} and {game.regent_name(self.partner)}"
        return f"{between}: {self.terms}" if self.terms else between

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.partner)


class TradePact(Treaty, frozen=True, kw_only=True):
    kind = "trade_pact"
    name = "Trade agreement"


def has_trade_pact(game: Game, one: int, other: int) -> bool:
    return other not in declarations.enemies(game, one) and bool(ties_between(game, TradePact, one, other))


class TradeAgreement(Negotiation, frozen=True):
    id = "trade_agreement"
    name = "Trade Agreement"
    help = "Agree that, while you are at peace, neither of you will suppress the other's trade routes."
    wordings = ("[Make|Sign] [a] trade agreement with {partner}",)
    example = "Trade agreement with Duke"
    icon = "file-sign"

    partner: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        if has_trade_pact(game, order.regent, self.partner):
            raise Refusal("There is one already.")
        return self.bargain(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        return (
            f"{TradePact(regent=attempt.regent, partner=self.partner).save(game).describe(game)} is signed."
        )


class DemandTribute(Negotiation, frozen=True):
    id = "demand_tribute"
    name = "Demand Tribute"
    help = "Have another regent pay you gold or regency each turn, if they will agree to it."
    wordings = ("Demand tribute of {tribute} from {partner}", "Demand {tribute} [a|each turn] from {partner}")
    example = "Demand tribute of 2 GB from Bensien"
    icon = "hand-coin"
    asks = ("Tribute", "Demand")

    partner: OtherRegent
    tribute: vassalage.EachTurn

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, price=self.tribute)]

    def quote(self, game: Game, order: Order) -> Quote:
        if not total(self.tribute):
            raise Refusal("Name an amount.")
        if self.partner in declarations.enemies(game, order.regent):
            raise Refusal("Make peace first.")
        return self.bargain(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        vassalage.set_tribute(game, self.partner, attempt.regent, self.tribute)
        return "It will be paid each turn."


class MakePeace(Negotiation, declarations.MakePeace, frozen=True):
    pass


class SwearFealty(Negotiation, vassalage.SwearFealty, frozen=True):
    pass


class Alliance(Passage, frozen=True, kw_only=True):
    """Each ally has one, which opens their land to the other."""

    kind = "alliance"
    name = "Alliance"
    public = True

    def describe(self, game: Game) -> str:
        return f"{game.regent_name(self.regent)} is allied with {game.regent_name(self.guest)}"


class Overture(Treaty, frozen=True, kw_only=True):
    kind = "overture"
    name = "Offer of alliance"


class Ally(Action, frozen=True):
    id = "ally"
    name = "Make Alliance"
    help = "Open your lands to each other's troops. Both regents must take this action in the same turn."
    wordings = ("Ally with {partner}", "Make|Propose|Create [an] alliance with {partner}")
    example = "Ally with Duke"
    kind = DIPLOMACY
    group = "Diplomacy"
    icon = "handshake"
    on = "regent"

    partner: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        name = game.regent_name(self.partner)
        if ties_between(game, Alliance, order.regent, self.partner):
            raise Refusal(f"{name} is an ally already.")
        if self.partner in declarations.enemies(game, order.regent):
            raise Refusal("Make peace first.")
        return Quote(game.terms(self).cost, notes=(f"{name} must take the same action this turn.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        offers = [o for o in Overture.all(game, regent=self.partner) if o.partner == attempt.regent]
        if not offers:
            Overture(regent=attempt.regent, partner=self.partner, until=game.turn).save(game)
            game.log(f"{game.regent_name(attempt.regent)} offers an alliance.", regent=self.partner)
            return "The offer stands until the end of the turn."
        for offer in offers:
            offer.end(game)
        Alliance(regent=self.partner, guest=attempt.regent).save(game)
        game.log(
            f"{Alliance(regent=attempt.regent, guest=self.partner).save(game).describe(game)}.", public=True
        )
        return "The alliance is sealed."


def _allies(game: Game, regent: int, args: object) -> list[int]:
    return [alliance.guest for alliance in Alliance.all(game, regent=regent)]


class BreakAlliance(Action, frozen=True):
    id = "break_alliance"
    name = "Break Alliance"
    help = "End an alliance. It needs no agreement."
    wordings = ("Break|End [the] alliance with {partner}",)
    example = "Break alliance with Duke"
    kind = DIPLOMACY
    group = "Diplomacy"
    icon = "link-variant-off"
    on = "regent"

    partner: Annotated[int, Ref("Ally", "regents", among=_allies)]

    def quote(self, game: Game, order: Order) -> Quote:
        if not ties_between(game, Alliance, order.regent, self.partner):
            raise Refusal(f"{game.regent_name(self.partner)} is not an ally.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for alliance in ties_between(game, Alliance, attempt.regent, self.partner):
            alliance.end(game)
        return f"{game.regent_name(attempt.regent)} is an ally no longer."

    def is_public(self, game: Game, order: Order) -> bool:
        return True
