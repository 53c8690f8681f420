"""Actions that need others' agreement. The GM speaks for a regent with no player; a player gets an offer."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from demesne.engine import Action, ActiveEffect, Attempt, Choice, Game, Money, Offer, Quote, Ref
from demesne.engine.action import Pending
from demesne.engine.belongings import told_as_one
from demesne.engine.wording import write_action
from demesne.model import Amounts, Order
from demesne.model.names import listed
from demesne.rules.common.diplomacy.appraisal import Advice, appraise
from demesne.rules.common.vocabulary import AnyProvince, RegentRef

ANSWERS = ("Agrees", "Refuses")


class Party(NamedTuple):
    """Someone whose agreement an order needs."""

    regent: int
    deed: str
    """The id of the action that they must agree to."""
    willing: bool = False
    """What to propose to the GM."""
    price: Amounts = {}
    """What they would be bound to pay. Consent given beforehand must state as much."""
    must_state: Literal["nothing", "the province", "everything"] = "nothing"
    """What else it must state. Nobody can state everything, so that waits for an offer."""
    pays_now: Amounts = {}
    mood: str = ""
    """Anything more that the GM should weigh."""


def joint_deeds(game: Game) -> dict[str, tuple[str, ...]]:
    return {id: (a.name, *a.asks) for id, a in game.actions.items() if issubclass(a, Joint)}


Limit = Annotated[Amounts, Money("Paying at most")]


class Consent(ActiveEffect, frozen=True, kw_only=True):
    """An acceptance that is given before the offer, for this turn."""

    kind = "consent"
    name = "Consent given"
    personal = True
    shared = True

    regent: RegentRef
    partner: Annotated[int, Ref("Given to", "regents")]
    deed: Annotated[str, Choice("Action", joint_deeds, open=True)]
    province: AnyProvince = None
    most: Limit = {}

    def describe(self, game: Game) -> str:
        deed = game.actions[self.deed].name if self.deed in game.actions else self.deed.capitalize()
        place = f" in {game.province_name(self.province)}" if self.province else ""
        most = f", up to {game.money(self.most, ' and ')}" if self.most else ""
        giver, partner = game.regent_name(self.regent), game.regent_name(self.partner)
        return f"{giver} agrees with {partner}: {deed}{place}{most}"

    def audience(self, game: Game) -> set[int]:
        """The other hears of it if they act on it."""
        return {self.regent}

    def covers(self, proposer: int, party: Party, province: int | None) -> bool:
        """Nobody is bound to terms that they have neither seen nor stated."""
        return (
            (self.partner, self.deed) == (proposer, party.deed)
            and party.must_state != "everything"
            and self.province in (province, None if party.must_state == "nothing" else province)
            and all(self.most.get(resource, 0) >= due for resource, due in party.price.items())
        )


class Joint(Action, frozen=True):
    asks: ClassVar[tuple[str, ...]] = ()
    """Short names by which others agree to it."""
    makes: ClassVar[str] = ""
    """The kind of agreement that it leads to, if that is not its id."""
    is_weighed: ClassVar[bool] = False
    """Whether a steward answers it, by what it would bring."""
    is_mutual: ClassVar[bool] = False
    """Whether the same order from the other side accepts it."""
    needs_reply: ClassVar[bool] = False
    """Whether only that order accepts it, at its full price and from any regent."""

    def parties(self, game: Game, order: Order) -> list[Party]:
        raise NotImplementedError

    def offered_terms(self, game: Game, regent: int) -> str:
        return write_action(game, self)

    def as_offered(self, game: Game, order: Order) -> Self:
        """With whatever was settled just now written in, since the answer may come next turn."""
        return self

    def offer_turns(self, game: Game) -> int:
        return 1

    def stake(self, game: Game) -> Amounts:
        """The part of its cost that is handed over. The regent keeps it until all have agreed."""
        return {}

    def reply(self, game: Game, proposer: int) -> Action:
        """The same order, from the other side."""
        return type(self).from_args({**self.to_args(), "partner": proposer})

    def is_reply_to(self, game: Game, offer: Offer) -> bool:
        return True

    def standing_offer(self, game: Game, order: Order, party: int | None) -> Offer | None:
        """The party's own offer that this order accepts."""
        for offer in Offer.all(game, regent=party) if self.is_mutual and party else ():
            if (
                offer.order.action == self.id
                and order.regent in offer.awaited
                and self.is_reply_to(game, offer)
            ):
                return offer
        return None

    def has_agreed(self, game: Game, order: Order, party: Party) -> bool:
        if party.regent == order.regent or self.standing_offer(game, order, party.regent):
            return True
        given = () if self.needs_reply else Consent.all(game, regent=party.regent)
        return any(consent.covers(order.regent, party, self.where(game)) for consent in given)

    def awaited(self, game: Game, order: Order) -> list[Party]:
        return [party for party in self.parties(game, order) if not self.has_agreed(game, order, party)]

    def answers_by_order(self, game: Game, party: Party) -> bool:
        return self.needs_reply or bool(game.world.regents[party.regent].player)

    def pending(self, game: Game, order: Order, quote: Quote) -> Quote:
        """The quote, saying who has yet to agree. They may still do so before the order's moment."""
        for party in self.awaited(game, order):
            name, odds = game.regent_name(party.regent), quote.odds
            if self.answers_by_order(game, party):
                note = (
                    f"It is an offer, which {name} can accept until the end of turn {self._last_turn(game)}."
                )
            else:
                advice = self.advice(game, order, party)
                odds *= advice.is_willing if advice else self.likelihood(game, order, party)
                why = "; the odds are those of the ruling proposed" * (odds < 1)
                note = f"The GM rules on whether {name} agrees{why}."
            quote = replace(quote, odds=odds, notes=tuple(dict.fromkeys((*quote.notes, note))))
        return quote

    def advice(self, game: Game, order: Order, party: Party) -> Advice | None:
        """What their steward makes of it, if they have one and it is theirs to weigh."""
        is_weighed = self.is_weighed and party.deed == self.id and game.world.regents[party.regent].steward
        return appraise(game, party.regent, self, order) if is_weighed else None

    def subject(self, game: Game, regent: int) -> str:
        return self.makes or self.id

    def likelihood(self, game: Game, order: Order, party: Party) -> float:
        """The chance that the GM is advised to agree for them."""
        return float(party.willing)

    def weigh(self, game: Game, order: Order, party: Party) -> Party:
        """The party as the GM is asked about them. Dice may be rolled here."""
        return party

    def ask_gm(self, game: Game, order: Order, question: str, party: Party) -> bool:
        """Whether a regent with no player agrees."""
        return not game.ask(question, ANSWERS, int(not party.willing), self.where(game)).value

    def before_roll(self, game: Game, order: Order) -> str:
        awaited = self.awaited(game, order)
        for party in self.parties(game, order):
            if party.regent == order.regent or (party in awaited and self.answers_by_order(game, party)):
                continue
            if not game.can_pay(party.regent, party.pays_now) or (
                party in awaited and not self._gm_agrees(game, order, party)
            ):
                game.receive(order.regent, self.stake(game), f"{self.name}: not taken")
                advice = self.advice(game, order, party)
                why = f", as {advice.reason}" if advice and not advice.is_willing else ""
                text = (
                    f"{game.regent_name(party.regent)} has declined {game.regent_name(order.regent)}'s offer."
                )
                game.tell("declined", text, regent=order.regent, concerns=[party.regent])
                kept = f" The {game.money(self.stake(game))} comes back." if self.stake(game) else ""
                return f"{game.regent_name(party.regent)} did not agree{why}.{kept}"
        return ""

    def succeed(self, game: Game, attempt: Attempt) -> str:
        order = attempt.order
        parties = list(dict.fromkeys(party.regent for party in self.parties(game, order)))
        awaited = [party.regent for party in self.awaited(game, order) if self.answers_by_order(game, party)]
        if awaited:
            return self._make_offer(game, order, [id for id in parties if id != order.regent], awaited)
        accepted = [offer for id in parties if (offer := self.standing_offer(game, order, id))]
        others = set(parties) - {order.regent}
        if not others:
            return self.apply(game, attempt)
        text = f"{listed(map(game.regent_name, [order.regent, *sorted(others)]))} have agreed: "
        with told_as_one(
            game,
            "agreed",
            f"{text}{self.offered_terms(game, order.regent)}.",
            regent=order.regent,
            concerns=others,
        ):
            result = self.apply(game, attempt)
            for offer in accepted:
                offer.end(game)
        return result

    def _make_offer(self, game: Game, order: Order, parties: list[int], awaited: list[int]) -> str:
        game.receive(order.regent, self.stake(game), f"{self.name}: kept until it is accepted")
        first, *others = sorted(parties, key=lambda id: id not in awaited)
        replaced = [
            earlier
            for earlier in Offer.all(game, regent=order.regent)
            if (earlier.order.action, earlier.partner) == (self.id, first)
            and game.action_of(earlier.order).where(game) == self.where(game)
        ]
        for earlier in replaced:
            earlier.end(game)
        offer = Offer(
            regent=order.regent,
            partner=first,
            others=tuple(others),
            accepted=tuple(id for id in others if id not in awaited),
            subject=self.subject(game, order.regent),
            terms=self.offered_terms(game, order.regent),
            deed={"action": self.id, "args": self.as_offered(game, order).to_args()},
            until=self._last_turn(game),
        ).save(game)
        standing = f"It stands until the end of turn {offer.until}."
        game.tell(
            Offer.kind,
            f"{offer.describe(game)}. {standing}",
            regent=order.regent,
            concerns=parties,
            province=self.where(game),
            headline=True,
            about=[one.row() for one in (offer, *replaced)],
        )
        kept = f" The {game.money(self.stake(game))} comes back until it is accepted." * bool(
            self.stake(game)
        )
        return Pending(f"Offered to {listed(map(game.regent_name, offer.awaited))}. {standing}{kept}")

    def _last_turn(self, game: Game) -> int:
        return game.turn + self.offer_turns(game)

    def _gm_agrees(self, game: Game, order: Order, party: Party) -> bool:
        actor = game.regent_name(order.regent)
        if advice := self.advice(game, order, party):
            mood = f"Their steward would {'agree' if advice.is_willing else 'refuse'}, as {advice.reason}."
            party = party._replace(willing=advice.is_willing, mood=mood)
        else:
            party = self.weigh(game, order, party)
        question = f"{actor}: {write_action(game, self)}. Does {game.regent_name(party.regent)} agree?"
        return self.ask_gm(game, order, f"{question} {party.mood}".strip(), party)
