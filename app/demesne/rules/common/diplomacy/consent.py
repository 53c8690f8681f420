"""Actions that need another regent's agreement. A player gives it by an order; the GM speaks for the rest."""

from dataclasses import replace
from typing import Annotated, ClassVar, NamedTuple

from demesne.engine import Action, Attempt, Choice, Game, Money, Ongoing, Quote, Ref
from demesne.engine.wording import write_action
from demesne.model import Amounts, Order
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import AnyProvince, OtherRegent, RegentRef


class Party(NamedTuple):
    """Someone whose agreement an order needs."""

    regent: int
    deed: str
    """The id of the action that they must agree to."""
    willing: bool = False
    """What to propose to the GM."""
    price: Amounts = {}
    """What they would be agreeing to pay."""
    mood: str = ""
    """Anything more that the GM should weigh."""


class Joint(Action, frozen=True):
    asks: ClassVar[tuple[str, ...]] = ()
    """Short names by which others agree to it."""

    def parties(self, game: Game, order: Order) -> list[Party]:
        raise NotImplementedError

    def has_agreed(self, game: Game, order: Order, party: Party) -> bool:
        return party.regent == order.regent or any(
            (consent.partner, consent.deed) == (order.regent, party.deed)
            and consent.province in (None, self.where(game))
            and (not consent.most or all(consent.most.get(r, 0) >= due for r, due in party.price.items()))
            for consent in Consent.all(game, regent=party.regent)
        )

    def awaited(self, game: Game, order: Order) -> list[Party]:
        return [party for party in self.parties(game, order) if not self.has_agreed(game, order, party)]

    def pending(self, game: Game, order: Order, quote: Quote) -> Quote:
        """The quote, saying who has yet to agree. They may still do so before the order's moment."""
        for party in self.awaited(game, order):
            name = game.regent_name(party.regent)
            if game.world.regents[party.regent].player:
                quote = replace(quote, odds=0, notes=(*quote.notes, f"It fails unless {name} agrees."))
            else:
                note = f"The GM rules on whether {name} agrees; the odds are those of the ruling proposed."
                odds = quote.odds * self.likelihood(game, order, party)
                quote = replace(quote, odds=odds, notes=(*quote.notes, note))
        return quote

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        """The chance that the GM is advised to agree for them."""
        return float(party.willing)

    def weigh(self, game: Game, order: Order, party: Party) -> Party:
        """The party as the GM is asked about them. Dice may be rolled here."""
        return party

    def setback(self, game: Game, order: Order) -> str:
        for party in self.awaited(game, order):
            if game.world.regents[party.regent].player or not self._gm_agrees(game, order, party):
                return f"{game.regent_name(party.regent)} did not agree."
        return ""

    def _gm_agrees(self, game: Game, order: Order, party: Party) -> bool:
        party, actor = self.weigh(game, order, party), game.regent_name(order.regent)
        question = f"{actor}: {write_action(game, self)}. Does {game.regent_name(party.regent)} agree?"
        options = ("Agrees", "Refuses")
        return not game.ask(
            f"{question} {party.mood}".strip(), options, int(not party.willing), self.where(game)
        ).value


def _joint_deeds(game: Game) -> dict[str, tuple[str, ...]]:
    return {id: (a.name, *a.asks) for id, a in game.actions.items() if issubclass(a, Joint)}


Limit = Annotated[Amounts, Money("Paying at most")]


class Consent(Ongoing, frozen=True, kw_only=True):
    kind = "consent"
    name = "Agreement given"

    regent: RegentRef
    partner: Annotated[int, Ref("Given to", "regents")]
    deed: Annotated[str, Choice("Action", _joint_deeds, open=True)]
    province: AnyProvince = None
    most: Limit = {}

    def describe(self, game: Game) -> str:
        deed = game.actions[self.deed].name if self.deed in game.actions else "an action"
        place = f" in {game.province_name(self.province)}" if self.province else ""
        return f"{game.regent_name(self.regent)} agrees with {game.regent_name(self.partner)}: {deed}{place}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.partner)


class Agree(Action, frozen=True):
    id = "agree"
    name = "Agree"
    help = "Consent, for this turn, to another regent's action that needs it."
    wordings = ("Agree|Consent to {partner}'s {deed} [in|of {province}]",)
    clauses = ("paying at most {most}",)
    example = "Agree to Duke's invest province in Birch"
    kind = "free"
    group = "Diplomacy"
    icon = "handshake"
    on = "regent"
    announces = True

    partner: OtherRegent
    deed: Annotated[str, Choice("Action", _joint_deeds)]
    province: AnyProvince = None
    most: Limit = {}

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        return Quote()

    def apply(self, game: Game, attempt: Attempt) -> str:
        Consent(
            regent=attempt.regent,
            partner=self.partner,
            deed=self.deed,
            province=self.province,
            most=self.most,
            until=game.turn,
        ).save(game)
        return "Agreed."
