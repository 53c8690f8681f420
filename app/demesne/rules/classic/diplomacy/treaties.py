"""Diplomacy in these rules: it needs a court, which sways the answer of a regent with no player."""

from typing import Annotated

from demesne.engine import D20Check, FigureTable, Game, Ref, Section
from demesne.engine.action import Attempt
from demesne.engine.checks import Modifier
from demesne.engine.params import Args
from demesne.engine.quote import Quote
from demesne.model import Amounts, Order, Refusal
from demesne.rules.classic.checks import d20
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court.succession import require_alive
from demesne.rules.common.court.transfers import transfer_province
from demesne.rules.common.dice import D20
from demesne.rules.common.diplomacy import bargains, clauses, proposals
from demesne.rules.common.diplomacy.clauses import give_ways_home
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.land import random_events
from demesne.rules.common.land.holdings import ruled_by
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent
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
        target, whose = game.terms(self).target, f"{game.regent_name(party.regent)}'s reaction"
        terms = [f"{court:+} for the court", f"Needs {target} in all"]
        roll = order.die or game.roll_for(order.regent, D20.sides, whose, "reaction", 0, terms)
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


def _their_provinces(game: Game, regent: int, args: Args) -> list[int]:
    return [province.id for province in game.world.provinces.by("ruler", args.get("partner", 0))]


class DemandProvince(Negotiation, frozen=True):
    id = "demand_province"
    name = "Demand Province"
    help = "Have another regent cede a province to you, castle and all, if they will agree to it."
    wordings = (
        "Demand [the] province|territory [of] {province} from|of {partner}",
        "Demand {province} from {partner}",
    )
    example = "Demand province Birch from Bensien"
    news = "{regent} demands {province}, and gets it."
    icon = "map-marker-right"
    on = "regent"
    asks = ("Territory", "Cession")
    public = True

    partner: OtherRegent
    province: Annotated[int, Ref("Province", "provinces", among=_their_provinces)]

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, must_state="the province")]

    def offered_terms(self, game: Game, regent: int) -> str:
        place, giver = game.province_name(self.province), game.regent_name(self.partner)
        return f"{giver} cedes {place} to {game.regent_name(regent)}"

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        require_alive(game.world.regents[self.partner])
        province = ruled_by(game, self.partner, self.province)
        if province.occupier not in (None, order.regent, self.partner):
            raise Refusal(f"{province.name} is occupied by {game.regent_name(province.occupier or 0)}.")
        return self.pending(game, order, Quote(game.terms(self).cost))

    def apply(self, game: Game, attempt: Attempt) -> str:
        transfer_province(game, game.world.provinces[self.province], attempt.regent)
        give_ways_home(game, attempt.regent, self.partner)
        return f"{game.regent_name(attempt.regent)} now rules {game.province_name(self.province)}."


class NegotiateEvent(random_events.AnswerEvent, frozen=True):
    id = "negotiate_event"
    name = "Settle by Diplomacy"
    help = "Answer a feud, unrest, brigands or the like with envoys. A good court makes it easier."
    wordings = (
        "Diplomacy to answer|settle|end [the] {event} in {province}",
        "Diplomacy to respond to [the] {event} in {province}",
        "Answer|Settle [the] {event} in {province} with|through|by diplomacy",
        "Respond to [the] {event} in {province} with|through|by diplomacy",
    )
    example = "Diplomacy to settle the feud in Alder"
    kind = DIPLOMACY
    icon = "forum-outline"

    def quote(self, game: Game, order: Order) -> Quote:
        self.trouble(game, order.regent)
        event, terms = game.figures[random_events.EVENTS][self.event], game.terms(self)
        if not event.is_negotiable:
            raise Refusal(f"{event.name} cannot be settled by talk.")
        court = Modifier("the court", _court_modifier(game, order.regent))
        return Quote(terms.cost, d20(event.target, [Modifier("diplomacy", terms.whole("bonus")), court]))


class MakePeace(Negotiation, declarations.MakePeace, frozen=True):
    pass


class SwearFealty(Negotiation, proposals.SwearFealty, frozen=True):
    pass


class Alliance(clauses.Alliance, frozen=True, kw_only=True):
    public = True


class Ally(Negotiation, proposals.Ally, frozen=True):
    id = "ally"
    name = "Make Alliance"
    news = "{regent} allies with {partner}."
    help = "Open your lands to each other's troops. The other must take this action too, by next turn."
    needs_reply = True
    alliance = Alliance


def _allies(game: Game, regent: int, args: object) -> list[int]:
    return sorted({id for alliance in Alliance.binding(game, regent) for id in alliance.parties} - {regent})


class BreakAlliance(proposals.EndAgreement, frozen=True):
    id = "break_alliance"
    name = "Break Alliance"
    help = "End an alliance. Your ally need not agree, but it costs what other diplomacy does."
    wordings = ("Break|End [the] alliance with {partner}",)
    example = "Break alliance with Duke"
    news = "{regent} breaks the alliance with {partner}."
    kind = DIPLOMACY

    partner: Annotated[int, Ref("Ally", "regents", among=_allies)]

    def ending(self, game: Game, regent: int) -> list[Alliance]:
        return Alliance.between(game, regent, self.partner)


class BreakTreaty(proposals.BreakTreaty, frozen=True):
    help = (
        "End a treaty, trade agreement, tribute or the like, without the other's consent. "
        "Alliances and embassies have their own actions."
    )


class Propose(bargains.Propose, frozen=True, kw_only=True):
    kind = DIPLOMACY
