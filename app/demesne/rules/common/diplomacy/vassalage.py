"""Oaths of fealty, and tribute paid each turn."""

from typing import Annotated

from demesne.engine import Action, Attempt, Estimate, Game, Money, Ongoing, Quote, Ref, total
from demesne.model import Amounts, Order, Refusal, Regent
from demesne.rules.common.diplomacy.consent import Joint, Party
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, RegentRef
from demesne.rules.common.war.declarations import enemies

EachTurn = Annotated[Amounts, Money("Tribute each turn")]


class Tribute(Ongoing, frozen=True, kw_only=True):
    kind = "tribute"
    name = "Tribute"

    regent: RegentRef
    recipient: Annotated[int, Ref("Paid to", "regents")]
    amount: EachTurn

    def describe(self, game: Game) -> str:
        payer, recipient = game.regent_name(self.regent), game.regent_name(self.recipient)
        return f"{payer} pays {recipient} {game.money(self.amount, ' and ')} a turn"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.recipient)


def set_tribute(game: Game, payer: int, recipient: int, amount: Amounts) -> None:
    """It takes the place of any earlier one; nothing ends it."""
    for tribute in Tribute.all(game, regent=payer):
        if tribute.recipient == recipient:
            tribute.end(game)
    if total(amount):
        Tribute(regent=payer, recipient=recipient, amount=amount).save(game)


def pay_tribute(game: Game, regent: Regent) -> None:
    """War between the two ends it."""
    for tribute in Tribute.all(game, regent=regent.id):
        if tribute.recipient in enemies(game, regent.id):
            tribute.end(game)
            continue
        recipient = game.regent_name(tribute.recipient)
        paid = game.pay(regent.id, tribute.amount, f"Tribute to {recipient}")
        game.receive(tribute.recipient, paid, f"Tribute from {regent.name}")
        short = "" if paid == total(tribute.amount) else f", of {game.money(tribute.amount)} due"
        text = f"{regent.name} pays {recipient} {game.money(paid)} in tribute{short}."
        game.log(text, regent=regent.id, seen_by=[tribute.recipient])


def expected_tribute(game: Game, regent: Regent) -> list[Estimate]:
    tributes = game.world.memo("tributes", [game.world.effects], lambda: Tribute.all(game))
    paid = total(*(tribute.amount for tribute in tributes if tribute.regent == regent.id))
    received = total(*(tribute.amount for tribute in tributes if tribute.recipient == regent.id))
    return [
        *(Estimate("Tribute received", resource, amount) for resource, amount in received.items()),
        *(Estimate("Tribute paid", resource, -amount) for resource, amount in paid.items()),
    ]


def lieges(game: Game, regent: int) -> list[int]:
    """The regent's liege, that liege's, and so on."""
    chain: list[int] = []
    while (liege := game.world.regents[chain[-1] if chain else regent].liege) and liege not in chain:
        chain.append(liege)
    return chain


class SwearFealty(Joint, frozen=True):
    id = "swear_fealty"
    name = "Swear Fealty"
    help = "Become the vassal of a regent who will have you. Each may then cross the other's land."
    wordings = ("Swear fealty|vassalage to {partner}",)
    clauses = ("paying {tribute} [a|each|per turn]",)
    example = "Swear fealty to Duke, paying 2 GB and 1 RP"
    group = "Diplomacy"
    icon = "hand-heart"
    on = "regent"
    asks = ("Fealty", "Vassalage")

    partner: OtherRegent
    tribute: EachTurn = {}

    def parties(self, game: Game, order: Order) -> list[Party]:
        return [Party(self.partner, self.id, willing=True)]

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        if order.regent in lieges(game, self.partner):
            raise Refusal(
                f"{game.regent_name(self.partner)} owes fealty to {game.regent_name(order.regent)}."
            )
        if (liege := game.world.regents[order.regent].liege) not in (None, self.partner):
            raise Refusal(f"The oath to {game.regent_name(liege or 0)} must be renounced first.")
        if self.partner in enemies(game, order.regent):
            raise Refusal("Make peace first.")
        return self.pending(game, order, Quote(game.terms(self).cost))

    def apply(self, game: Game, attempt: Attempt) -> str:
        game.world.update(game.world.regents[attempt.regent], liege=self.partner)
        set_tribute(game, attempt.regent, self.partner, self.tribute)
        game.log(
            f"{game.regent_name(attempt.regent)} swears fealty to {game.regent_name(self.partner)}.",
            public=True,
        )
        return "Sworn."


class Renounce(Action, frozen=True):
    id = "renounce"
    name = "Renounce Oath"
    help = "Throw off your fealty to a regent, and stop any tribute that you pay them."
    wordings = ("Renounce [my] fealty|oath|tribute to {partner}",)
    example = "Renounce fealty to Duke"
    group = "Diplomacy"
    icon = "link-variant-off"
    on = "regent"

    partner: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        owed = {tribute.recipient for tribute in Tribute.all(game, regent=order.regent)}
        if self.partner not in {*owed, game.world.regents[order.regent].liege}:
            raise Refusal(f"Nothing is owed to {game.regent_name(self.partner)}.")
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent = game.world.regents[attempt.regent]
        set_tribute(game, regent.id, self.partner, {})
        if regent.liege == self.partner:
            game.world.update(regent, liege=None)
        return f"{regent.name} owes {game.regent_name(self.partner)} nothing more."

    def is_public(self, game: Game, order: Order) -> bool:
        return True
