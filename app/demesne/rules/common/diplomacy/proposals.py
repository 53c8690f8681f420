"""Proposing agreements and ending them. Each ruleset gives these their price, and may reword them."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from demesne.engine import Attempt, Choice, Clause, Game, Offer, Quote, Ref, Text, total
from demesne.engine.agreements import Agreement, Fealty, conclude
from demesne.engine.boons import ask_reward, reward_in
from demesne.engine.params import Args
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.court.succession import require_alive
from demesne.rules.common.diplomacy.clauses import (
    Alliance,
    EachTurn,
    Passage,
    TradePact,
    Treaty,
    Tribute,
    WayHome,
    give_ways_home,
)
from demesne.rules.common.diplomacy.offers import ANSWERS, Joint, Party
from demesne.rules.common.ending import Ending
from demesne.rules.common.refusals import require_other, require_text
from demesne.rules.common.vocabulary import OtherRegent
from demesne.rules.common.war.enemies import enemies


class Proposal(Joint, frozen=True):
    """An action that brings clauses into force between its regent and a partner."""

    group = "Diplomacy"
    on = "regent"
    is_weighed = True
    is_welcome: ClassVar[bool] = False
    """What to propose to the GM for a partner with no player."""
    needs_peace: ClassVar[bool] = True

    partner: OtherRegent

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        """Raise Refusal if they cannot be."""
        raise NotImplementedError

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, self.is_welcome)]

    def offered_terms(self, game: Game, regent: int) -> str:
        return Agreement(0, self.agreed(game, regent)).describe(game)

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        require_alive(game.world.regents[self.partner])
        if self.needs_peace and self.partner in enemies(game, order.regent):
            raise Refusal(f"Make peace with {game.regent_name(self.partner)} first.")
        self.agreed(game, order.regent)
        return self.pending(game, order, Quote(game.terms(self).cost))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return f"{conclude(game, *self.agreed(game, attempt.regent)).describe(game)}."


class Ally(Proposal, frozen=True):
    wordings: ClassVar[tuple[str, ...]] = (
        "Ally with {partner}",
        "Make|Propose|Create|Form [an] alliance with {partner}",
    )
    example = "Ally with Duke"
    icon = "handshake"
    asks = ("Alliance",)
    makes = Alliance.kind
    is_mutual = True
    alliance: ClassVar[type[Alliance]] = Alliance

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        if Alliance.between(game, regent, self.partner):
            raise Refusal(f"{game.regent_name(self.partner)} is an ally already.")
        return [self.alliance(regent=regent, partner=self.partner)]

    def offered_terms(self, game: Game, regent: int) -> str:
        return "an alliance, which opens each one's land to the other's troops"

    def is_public(self, game: Game, order: Order) -> bool:
        return self.alliance.public


class TradeAgreement(Proposal, frozen=True):
    id = "trade_agreement"
    name = "Trade Agreement"
    wordings = ("[Make|Sign|Propose|Create] [a] trade agreement with {partner}",)
    example = "Trade agreement with Duke"
    icon = "file-sign"
    makes = TradePact.kind
    is_mutual = True

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        if TradePact.between(game, regent, self.partner):
            raise Refusal("They have a trade agreement already.")
        return [TradePact(regent=regent, partner=self.partner)]


class Diplomacy(Proposal, frozen=True):
    id = "diplomacy"
    name = "Diplomacy"
    help = "Seek any other agreement. It stands as a treaty, and the GM says what it brings."
    wordings = ("Diplomacy|Negotiate with {partner} : {what}",)
    example = "Diplomacy with Duke: a marriage between our houses"
    icon = "forum"
    makes = Treaty.kind
    needs_peace = is_weighed = False

    what: Annotated[str, Text("Proposal")]

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, must_state="everything")]

    def ask_gm(self, game: Game, order: Order, question: str, party: Party) -> bool:
        with game.ruling(question) as form:
            choice = form.choose([*ANSWERS, "Agrees, and something comes of it"], int(not party.willing))
            reward = reward_in(game, form, "It is agreed") if choice == len(ANSWERS) else None
        if reward:
            game.tell("ruling", reward.grant(game, order.regent, self.what, None), regent=order.regent)
        return choice != 1

    def apply(self, game: Game, attempt: Attempt) -> str:
        """For a partner with no player, the GM has said already what it brings."""
        if self.answers_by_order(game, *self.parties(game, attempt.order)):
            proposer, partner = game.regent_name(attempt.regent), game.regent_name(self.partner)
            text = f"{partner} accepts: {self.what}. What does it bring {proposer}?"
            said = ask_reward(game, text, None, "It is agreed").grant(game, attempt.regent, self.what, None)
            game.tell("ruling", said, regent=attempt.regent)
        return super().apply(game, attempt)

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        require_text(self.what, "Say what is proposed.")
        return [Treaty(regent=regent, partner=self.partner, terms=self.what)]


class DemandTribute(Proposal, frozen=True):
    id = "demand_tribute"
    name = "Demand Tribute"
    icon = "hand-coin"
    asks = ("Tribute", "Demand")
    makes = Tribute.kind

    def amount(self) -> Amounts:
        raise NotImplementedError

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, price=self.amount())]

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        if not total(self.amount()):
            raise Refusal("Name an amount.")
        return [Tribute(regent=self.partner, partner=regent, amount=self.amount())]


def lieges(game: Game, regent: int) -> list[int]:
    """The regent's liege, that liege's, and so on."""
    chain: list[int] = []
    while (liege := game.world.regents[chain[-1] if chain else regent].liege) and liege not in chain:
        chain.append(liege)
    return chain


class SwearFealty(Proposal, frozen=True):
    id = "swear_fealty"
    name = "Swear Fealty"
    help = "Become the vassal of a regent who will have you. Each may then cross the other's land."
    wordings = ("Swear fealty|vassalage to {partner}",)
    clauses = ("paying {tribute} [a|each|per turn]",)
    example = "Swear fealty to Duke, paying 2 GB and 1 RP"
    icon = "hand-heart"
    asks = ("Fealty", "Vassalage")
    makes = Fealty.kind
    is_welcome = True

    tribute: EachTurn = {}

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        if regent in lieges(game, self.partner):
            raise Refusal(f"{game.regent_name(self.partner)} owes fealty to {game.regent_name(regent)}.")
        if (liege := game.world.regents[regent].liege) not in (None, self.partner):
            raise Refusal(f"The oath to {game.regent_name(liege or 0)} must be renounced first.")
        oath = Fealty(regent=regent, partner=self.partner)
        return (
            [oath, Tribute(regent=regent, partner=self.partner, amount=self.tribute)]
            if total(self.tribute)
            else [oath]
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        """Everyone hears of the oath, but not of its tribute."""
        clauses = self.agreed(game, attempt.regent)
        for former in _owed(game, attempt.regent, self.partner):
            former.end(game)
        conclude(game, *clauses)
        text = f"{game.regent_name(attempt.regent)} swears fealty to {game.regent_name(self.partner)}."
        game.tell("oath", text, regent=attempt.regent, concerns=(), public=True)
        return "Sworn."


def _owed(game: Game, regent: int, partner: int) -> list[Clause]:
    owed: list[Clause] = [*Fealty.all(game, regent=regent), *Tribute.all(game, regent=regent)]
    return [clause for clause in owed if clause.partner == partner]


def _breakable(game: Game) -> dict[str, tuple[str, ...]]:
    kinds = game.ruleset.effects_like(Clause).values()
    return {
        k.kind: (k.name, *k.called)
        for k in kinds
        if k not in (Offer, WayHome) and k.ended_by not in game.actions
    }


def _partners(game: Game, regent: int, args: Args) -> list[int]:
    kinds = _breakable(game)
    return sorted(
        {id for one in Clause.binding(game, regent) if one.kind in kinds for id in one.parties} - {regent}
    )


class EndAgreement(Ending, frozen=True):
    """Either party can end an agreement, and the other is told."""

    group = "Diplomacy"
    icon = "link-variant-off"
    on = "regent"
    nothing_to_end = "There is no such agreement with {partner}."

    partner: OtherRegent

    def ending(self, game: Game, regent: int) -> Sequence[Clause]:
        raise NotImplementedError

    def quote(self, game: Game, order: Order) -> Quote:
        if any(clause.binds(order.regent) for clause in self.ending(game, order.regent)):
            raise Refusal(f"Only {game.regent_name(self.partner)} can end it.")
        return super().quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        ending = self.ending(game, attempt.regent)
        for clause in ending[:1] if any(one.openness and one.until for one in ending) else ():
            clause.breach(game, attempt.regent, "ending it before its term")
        result = super().apply(game, attempt)
        if any(isinstance(one, Passage | Fealty) and not isinstance(one, WayHome) for one in ending):
            give_ways_home(game, attempt.regent, self.partner)
        return result

    def is_public(self, game: Game, order: Order) -> bool:
        return any(clause.known_to(game, None) for clause in self.ending(game, order.regent))


class BreakTreaty(EndAgreement, frozen=True):
    id = "break_treaty"
    name = "Break Treaty"
    help = "End an agreement of any kind between you and another regent. It needs no consent."
    wordings = ("Break|End|Cancel|Drop [the|my] {treaty} with|to|from {partner}",)
    example = "Break tribute with Duke"
    news = "{regent} breaks off the {treaty} with {partner}."

    partner: Annotated[int, Ref("With", "regents", among=_partners)]
    treaty: Annotated[str, Choice("Agreement", _breakable)]

    def ending(self, game: Game, regent: int) -> list[Clause]:
        """A clause takes along those that were agreed as its price, or with it in one offer. Debts stay."""
        between = Clause.between(game, regent, self.partner)
        named = [clause for clause in between if clause.kind == self.treaty]
        whole = {clause.agreement if clause.openness else clause.id for clause in named} | {
            one.id for one in named
        }
        others = (one for one in between if one not in named and not one.survives_war)
        return [*named, *(one for one in others if {one.id, one.agreement} & (whole - {0}))]


class Renounce(EndAgreement, frozen=True):
    id = "renounce"
    name = "Renounce Oath"
    help = "Throw off your fealty to a regent, and stop any tribute that you pay them."
    wordings = ("Renounce [my] fealty|oath|tribute to {partner}",)
    example = "Renounce fealty to Duke"
    news = "{regent} renounces fealty to {partner}."

    def ending(self, game: Game, regent: int) -> list[Clause]:
        return _owed(game, regent, self.partner)

    def is_public(self, game: Game, order: Order) -> bool:
        return True
