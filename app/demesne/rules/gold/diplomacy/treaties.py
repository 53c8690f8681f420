"""Alliances, trade agreements and concessions. The other side decides whether they succeed."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from demesne.engine import Amount, Attempt, Clause, Flag, Game, Quote, amounts
from demesne.model import Amounts, Order, Province, Refusal
from demesne.rules.common.court.transfers import transfer_province
from demesne.rules.common.diplomacy import answers, proposals
from demesne.rules.common.diplomacy.clauses import Tribute
from demesne.rules.common.diplomacy.offers import Joint, Party
from demesne.rules.common.land.holdings import land
from demesne.rules.common.local import Local
from demesne.rules.common.vocabulary import ProvinceRef
from demesne.rules.common.war.enemies import enemies


class Agree(answers.Agree, frozen=True):
    example = "Agree to Duke's trade route"


class Ally(proposals.Ally, frozen=True):
    id = "alliance"
    name = "Alliance"
    help = "Open your lands to each other's troops, if the other regent agrees."
    wordings = ("Propose|Create|Form|Make [an] alliance with {partner}", "Ally with {partner}")
    example = "Propose an alliance with Duke"
    news = "{regent} allies with {partner}."


class TradeAgreement(proposals.TradeAgreement, frozen=True):
    help = "Consent to each other's trade routes, until either of you ends the agreement."
    example = "Propose a trade agreement with Bensien"
    is_welcome = True


class DemandTribute(proposals.DemandTribute, frozen=True):
    help = "Press another regent for gold, once or each turn. Nothing is paid unless they agree."
    wordings = ("Demand [tribute of] {gold} gold|GB [{lasting}] from {partner}",)
    clauses = ("{lasting}",)
    example = "Demand 2 gold each turn from Duke"
    needs_peace = False

    gold: Annotated[Decimal, Amount("Gold", 1)]
    lasting: Annotated[bool, Flag("Each turn", "each turn|a turn|each month|a month")] = False

    def amount(self) -> Amounts:
        return amounts(gold=self.gold)

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        if self.lasting and self.partner in enemies(game, regent):
            raise Refusal(f"Make peace with {game.regent_name(self.partner)} first.")
        return super().agreed(game, regent)

    def offered_terms(self, game: Game, regent: int) -> str:
        terms = super().offered_terms(game, regent)
        return terms if self.lasting else f"{terms.removesuffix(' a turn')}, once"

    def apply(self, game: Game, attempt: Attempt) -> str:
        if self.lasting:
            return super().apply(game, attempt)
        payer, payee = game.regent_name(self.partner), game.regent_name(attempt.regent)
        paid = game.pay(self.partner, self.amount(), f"Tribute to {payee}")
        game.receive(attempt.regent, paid, f"Tribute from {payer}")
        return f"{payer} pays {payee} {game.money(paid)}."


class DemandProvince(Joint, Local, frozen=True):
    id = "demand_province"
    name = "Demand Province"
    help = "Press a ruler to cede a province to you. It passes only if they agree."
    wordings = ("Demand [the] province [of] {province}",)
    example = "Demand province Birch"
    news = "{regent} demands {province}, and gets it."
    group = "Diplomacy"
    icon = "map-marker-alert"
    asks = ("Cession",)
    public = True

    province: ProvinceRef

    def parties(self, game: Game, order: Order) -> list[Party]:
        province = land(game, self.province)
        if province.ruler is None or province.ruler == order.regent:
            raise Refusal(f"No other regent rules {province.name}.")
        return [Party(province.ruler, self.id, must_state="the province")]

    def offered_terms(self, game: Game, regent: int) -> str:
        return f"{game.province_name(self.province)} is ceded to {game.regent_name(regent)}"

    def quote(self, game: Game, order: Order) -> Quote:
        return self.pending(game, order, Quote(game.terms(self).cost))

    def apply(self, game: Game, attempt: Attempt) -> str:
        transfer_province(game, game.world.provinces[self.province], attempt.regent)
        return f"It is ceded to {game.regent_name(attempt.regent)}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return province.ruler not in (None, regent)


class BreakTreaty(proposals.BreakTreaty, frozen=True):
    help = (
        "End any agreement but a loan that you owe, without the other's consent. Ending a tribute that you "
        "pay costs nothing."
    )
    example = "Break alliance with Duke"

    def gives_up(self, game: Game, regent: int) -> bool:
        return self.treaty == Tribute.kind and all(one.regent == regent for one in self.ending(game, regent))

    def quote(self, game: Game, order: Order) -> Quote:
        """A tribute may leave its payer no gold with which to end it."""
        quote = super().quote(game, order)
        return replace(quote, cost={}) if self.gives_up(game, order.regent) else quote
