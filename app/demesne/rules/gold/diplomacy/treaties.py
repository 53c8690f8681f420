"""Alliances, trade agreements and concessions. The other side decides whether they succeed."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from demesne.engine import Action, Amount, Attempt, Choice, Flag, Game, Ongoing, Quote, Text, amounts
from demesne.model import Order, Province, Refusal
from demesne.rules.common.court.transfers import transfer_province
from demesne.rules.common.diplomacy import consent
from demesne.rules.common.diplomacy.consent import Consent, Joint, Party
from demesne.rules.common.diplomacy.vassalage import Tribute, set_tribute
from demesne.rules.common.land.holdings import land
from demesne.rules.common.local import Local
from demesne.rules.common.refusals import require_other
from demesne.rules.common.ties import ties_between
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, in_gold
from demesne.rules.common.war.declarations import enemies
from demesne.rules.common.war.marching import Passage
from demesne.rules.gold.economy.trade_routes import OpenTradeRoute


class Alliance(Passage, frozen=True, kw_only=True):
    """One for each side."""

    kind = "alliance"
    name = "Alliance"

    def describe(self, game: Game) -> str:
        return f"{game.regent_name(self.regent)} is allied with {game.regent_name(self.guest)}"


def _trade_agreements(game: Game, one: int, other: int) -> list[Consent]:
    """Consent to each other's trade routes that does not lapse."""
    return [consent for consent in ties_between(game, Consent, one, other) if consent.until is None]


class Agree(consent.Agree, frozen=True):
    example = "Agree to Duke's trade route"


class Treaty(Joint, frozen=True):
    group = "Diplomacy"
    on = "regent"

    partner: OtherRegent

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id)]

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        return self.pending(game, order, Quote(game.terms(self).cost))

    def require_peace(self, game: Game, regent: int) -> None:
        if self.partner in enemies(game, regent):
            raise Refusal(f"Make peace with {game.regent_name(self.partner)} first.")

    def tell_partner(self, game: Game, text: str) -> str:
        game.log(text, regent=self.partner)
        return text


class Ally(Treaty, frozen=True):
    id = "alliance"
    name = "Alliance"
    help = "Open your lands to each other's troops, if the other regent agrees."
    wordings = ("Propose|Create|Form|Make [an] alliance with {partner}", "Ally with {partner}")
    example = "Propose an alliance with Duke"
    icon = "handshake"

    def quote(self, game: Game, order: Order) -> Quote:
        self.require_peace(game, order.regent)
        if ties_between(game, Alliance, order.regent, self.partner):
            raise Refusal("They are allies already.")
        return super().quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Alliance(regent=self.partner, guest=attempt.regent).save(game)
        made = Alliance(regent=attempt.regent, guest=self.partner).save(game)
        return self.tell_partner(game, f"{made.describe(game)}.")


class TradeAgreement(Treaty, frozen=True):
    id = "trade_agreement"
    name = "Trade Agreement"
    help = "Agree once and for all to each other's trade routes."
    wordings = ("Propose|Create|Make [a] trade agreement with {partner}",)
    example = "Propose a trade agreement with Bensien"
    icon = "file-sign"

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, willing=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        self.require_peace(game, order.regent)
        if _trade_agreements(game, order.regent, self.partner):
            raise Refusal("They have a trade agreement already.")
        return super().quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for one, other in ((attempt.regent, self.partner), (self.partner, attempt.regent)):
            Consent(regent=one, partner=other, deed=OpenTradeRoute.id).save(game)
        names = game.regent_name(attempt.regent), game.regent_name(self.partner)
        return self.tell_partner(game, f"{names[0]} and {names[1]} agree to trade.")


class DemandTribute(Treaty, frozen=True):
    id = "demand_tribute"
    name = "Demand Tribute"
    help = "Press another regent for gold, once or each turn."
    wordings = ("Demand [tribute of] {gold} gold|GB [{lasting}] from {partner}",)
    clauses = ("{lasting}",)
    example = "Demand 2 gold each turn from Duke"
    icon = "treasure-chest"
    asks = ("Tribute", "Demand")

    gold: Annotated[Decimal, Amount("Gold", 1)]
    lasting: Annotated[bool, Flag("Each turn", "each turn|a turn|each month|a month")] = False

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, price=amounts(gold=self.gold))]

    def quote(self, game: Game, order: Order) -> Quote:
        if self.lasting:
            self.require_peace(game, order.regent)
        return super().quote(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        payer, payee = game.regent_name(self.partner), game.regent_name(attempt.regent)
        if self.lasting:
            set_tribute(game, self.partner, attempt.regent, amounts(gold=self.gold))
            return self.tell_partner(game, f"{payer} will pay {payee} {in_gold(game, self.gold)} a turn.")
        paid = game.pay(self.partner, amounts(gold=self.gold), f"Tribute to {payee}")
        game.receive(attempt.regent, paid, f"Tribute from {payer}")
        return self.tell_partner(game, f"{payer} pays {payee} {game.money(paid)}.")


class DemandProvince(Joint, Local, frozen=True):
    id = "demand_province"
    name = "Demand Province"
    help = "Press a ruler to cede a province to you."
    wordings = ("Demand [the] province [of] {province}",)
    example = "Demand province Birch"
    group = "Diplomacy"
    icon = "map-marker-alert"
    asks = ("Cession",)

    province: ProvinceRef

    def parties(self, game: Game, order: Order) -> list[Party]:
        province = land(game, self.province)
        if province.ruler is None or province.ruler == order.regent:
            raise Refusal(f"No other regent rules {province.name}.")
        return [Party(province.ruler, self.id)]

    def quote(self, game: Game, order: Order) -> Quote:
        return self.pending(game, order, Quote(game.terms(self).cost))

    def apply(self, game: Game, attempt: Attempt) -> str:
        transfer_province(game, game.world.provinces[self.province], attempt.regent)
        return f"It is ceded to {game.regent_name(attempt.regent)}."

    def is_public(self, game: Game, order: Order) -> bool:
        return True

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler not in (None, regent)


class BreakTreaty(Action, frozen=True):
    id = "break_treaty"
    name = "Break Treaty"
    help = "End an alliance, a trade agreement or a tribute between you and another regent."
    wordings = ("Break|End [the] {treaty} with|to {partner}",)
    example = "Break alliance with Duke"
    group = "Diplomacy"
    icon = "link-variant-off"
    on = "regent"

    treaty: Annotated[
        str, Choice.of("Treaty", {"alliance": "Alliance", "trade": "Trade agreement", "tribute": "Tribute"})
    ]
    partner: OtherRegent

    def ties(self, game: Game, regent: int) -> Sequence[Ongoing]:
        if self.treaty == "alliance":
            return ties_between(game, Alliance, regent, self.partner)
        if self.treaty == "trade":
            return _trade_agreements(game, regent, self.partner)
        return ties_between(game, Tribute, regent, self.partner)

    def quote(self, game: Game, order: Order) -> Quote:
        if not self.ties(game, order.regent):
            raise Refusal(f"There is no such treaty with {game.regent_name(self.partner)}.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        for tie in self.ties(game, attempt.regent):
            tie.end(game)
        treaty = self.params()["treaty"].write(game, self.treaty)
        game.log(f"{game.regent_name(attempt.regent)} ends your {treaty}.", regent=self.partner)
        return "It is ended."


class Diplomacy(Treaty, frozen=True):
    id = "diplomacy"
    name = "Diplomacy"
    help = "Put any other proposal to a regent. The GM sees to whatever is agreed."
    wordings = ("Diplomacy|Negotiate with {partner} : {proposal}",)
    example = "Diplomacy with Duke: a marriage between our houses"
    icon = "account-voice"

    proposal: Annotated[str, Text("Proposal")]

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.tell_partner(game, f"Agreed with {game.regent_name(attempt.regent)}: {self.proposal}")
        return "Agreed."
