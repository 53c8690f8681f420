"""Accepting, declining and withdrawing offers, and agreeing to one before it comes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as amend
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from demesne.engine import Action, Attempt, Choice, Game, Number, Offer, Outcome, Quote, Ref, Spot, total
from demesne.engine.action import RuledFailure
from demesne.engine.belongings import told_as_one
from demesne.engine.execution import quote_order
from demesne.engine.params import Args, Text
from demesne.engine.wording import news_words, write_action
from demesne.model import Amounts, Order, Refusal
from demesne.model.names import listed
from demesne.rules.common.diplomacy.offers import Consent, Joint, Limit, joint_deeds
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import AnyProvince, OtherRegent


def _deed_of(game: Game, offer: Offer) -> Joint:
    action = game.action_of(offer.order)
    assert isinstance(action, Joint)
    return action


def _offers_to(game: Game, regent: int) -> list[Offer]:
    return [
        offer for offer in Offer.all(game) if regent in offer.awaited and offer.order.action in game.actions
    ]


def _proposers(game: Game, regent: int, args: Args) -> list[int]:
    return sorted({offer.regent for offer in _offers_to(game, regent)})


class AnswerOffer(Action, frozen=True):
    kind = "free"
    group = "Diplomacy"
    on = "regent"

    partner: Annotated[int, Ref("Offered by", "regents", among=_proposers)]
    deed: Annotated[str | None, Choice("Which, if several", joint_deeds)] = None
    province: Annotated[int | None, Ref("Where, if several are alike", "provinces")] = None
    offer: Annotated[int, Number("Offer", 0, 10**9, hidden=True)] = 0
    """The one that stood when the order was given, so that no other takes its place."""

    @classmethod
    def candidates(cls, game: Game, regent: int) -> list[tuple[int, Offer]]:
        """Each with the regent on its other side."""
        return [(offer.regent, offer) for offer in _offers_to(game, regent)]

    def matching(self, game: Game, regent: int) -> list[Offer]:
        return [
            offer
            for other, offer in self.candidates(game, regent)
            if other == self.partner
            and self.offer in (0, offer.id)
            and self.deed in (None, offer.order.action)
            if self.province in (None, _deed_of(game, offer).where(game))
        ]

    def chosen(self, game: Game, regent: int) -> Offer:
        found, name = self.matching(game, regent), game.regent_name(self.partner)
        if not found:
            raise Refusal(f"No such offer stands between {game.regent_name(regent)} and {name}.")
        if len(found) > 1:
            ways = (
                f'"{write_action(game, self.from_args(self._naming(game, self.partner, one)))}"'
                for one in found
            )
            raise Refusal(f"More than one offer stands. Write {listed(ways, 'or')}.")
        return found[0]

    def settle(self, game: Game, order: Order) -> Self:
        return replace(self, offer=self.chosen(game, order.regent).id)

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(notes=(f"{self.chosen(game, order.regent).describe(game)}.",))

    @classmethod
    def answers_to(cls, game: Game, regent: int, offer: int) -> Iterator[dict[str, Any]]:
        found = cls.candidates(game, regent)
        for other, one in found:
            if one.id == offer:
                yield (
                    {"partner": other}
                    if sum(id == other for id, _ in found) == 1
                    else cls._naming(game, other, one)
                )

    @classmethod
    def offers(cls, game: Game, regent: int, spot: Spot | None) -> Iterator[dict[str, Any]]:
        """One for each that stands."""
        standing = cls.candidates(game, regent)
        if spot is None:
            yield from [args for _, one in standing for args in cls.answers_to(game, regent, one.id)] or [{}]

    @classmethod
    def _naming(cls, game: Game, other: int, offer: Offer) -> dict[str, Any]:
        return {"partner": other, "deed": offer.order.action, "province": _deed_of(game, offer).where(game)}


def _wordings(verbs: str) -> tuple[str, ...]:
    return (
        f"{verbs} {{partner}}'s offer|proposal|demand [of|for {{deed}}] [in {{province}}]",
        f"{verbs} [the] offer|proposal|demand from|of {{partner}}",
        f"{verbs} {{partner}}'s {{deed}} [offer] [in {{province}}]",
    )


class Accept(AnswerOffer, frozen=True):
    id = "accept"
    name = "Accept Offer"
    help = (
        "Take another regent's offer as it stands, by the end of the turn after it is made. "
        "Where the rules want both sides to act, as for an alliance, it takes that action."
    )
    wordings = _wordings("Accept")
    example = "Accept Duke's offer"
    icon = "check-decagram"

    def stands_for(self, game: Game, order: Order) -> Action:
        deed = _deed_of(game, self.chosen(game, order.regent))
        return deed.reply(game, self.partner) if deed.needs_reply else self

    def quote(self, game: Game, order: Order) -> Quote:
        offer = self.chosen(game, order.regent)
        return amend(super().quote(game, order), pledged=_due(game, offer, order.regent))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return accept_offer(game, self.chosen(game, attempt.regent), attempt.regent)


def _due(game: Game, offer: Offer, regent: int) -> Amounts:
    try:
        parties = _deed_of(game, offer).parties(game, offer.order)
    except Refusal:
        return {}
    return total(*(party.pays_now for party in parties if party.regent == regent))


def accept_offer(game: Game, offer: Offer, regent: int) -> str:
    name, deed = game.regent_name(regent), _deed_of(game, offer)
    if not game.can_pay(regent, due := _due(game, offer, regent)):
        return RuledFailure(f"It needs {game.money(due)}.")
    offer = offer.save(game, accepted=(*offer.accepted, regent))
    if offer.awaited:
        return f"It waits for {listed(map(game.regent_name, offer.awaited))}."
    if (quote := _still_possible(game, offer)) is None:
        offer.end_because(game, "it can no longer be carried out")
        return RuledFailure("It can no longer be carried out.")
    is_public = deed.is_public(game, offer.order) and not deed.private_result
    text = f"{name} accepts {offer.describe(game)}."
    with told_as_one(
        game,
        "agreed",
        text,
        regent=regent,
        concerns=offer.parties,
        province=deed.where(game),
        public=is_public,
        news=deed.news.format(**news_words(game, offer.regent, deed), result="").strip() if is_public else "",
    ):
        game.pay(offer.regent, deed.stake(game), write_action(game, deed))
        result = deed.apply(game, Attempt(offer.order, quote, Outcome()))
        offer.end(game)
    return "Accepted." if deed.private_result else result


def _still_possible(game: Game, offer: Offer) -> Quote | None:
    """Whoever has come to have a say since the offer was made has not agreed to it."""
    deed, quote = _deed_of(game, offer), quote_order(game, offer.order)
    if not (quote.ok and game.can_pay(offer.regent, deed.stake(game))):
        return None
    parties = deed.parties(game, offer.order)
    return (
        quote
        if all(one.regent in offer.parties and game.can_pay(one.regent, one.pays_now) for one in parties)
        else None
    )


class Decline(AnswerOffer, frozen=True):
    id = "decline"
    name = "Decline Offer"
    help = "Turn down another regent's offer."
    wordings: ClassVar[tuple[str, ...]] = _wordings("Decline|Reject|Refuse")
    example = "Decline Duke's offer"
    icon = "close-octagon"
    verb: ClassVar[str] = "declined"
    clauses = ("because|as {reason}",)

    reason: Annotated[str, Text("Reason, if any")] = ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        offer = self.chosen(game, attempt.regent)
        text = f"{game.regent_name(attempt.regent)} has {self.verb} {offer.describe(game)}."
        text = text.replace(f"withdrawn {game.regent_name(attempt.regent)}'s", "withdrawn the", 1)
        text += f" The reason given: {self.reason.rstrip('.')}." if self.reason else ""
        others = set(offer.parties) - {attempt.regent}
        game.tell(self.verb, text, regent=attempt.regent, concerns=others, headline=True, about=[offer.row()])
        offer.end(game)
        return f"{self.verb.capitalize()}."


class WithdrawOffer(Decline, frozen=True):
    id = "withdraw_offer"
    name = "Withdraw Offer"
    help = "Take back an offer of yours that has not been accepted."
    wordings = ("Withdraw [my|the] offer [of|for {deed}] to {partner} [in {province}]",)
    example = "Withdraw offer to Duke"
    icon = "undo-variant"
    verb = "withdrawn"

    partner: OtherRegent

    @classmethod
    def candidates(cls, game: Game, regent: int) -> list[tuple[int, Offer]]:
        return [
            (one.partner, one) for one in Offer.all(game, regent=regent) if one.order.action in game.actions
        ]


class Agree(Action, frozen=True):
    id = "agree"
    name = "Agree"
    help = "Accept another regent's action of this turn beforehand. State any sum or province at stake."
    wordings = ("Agree|Consent to {partner}'s {deed} [of|for {most}] [in|of {province}]",)
    clauses = ("paying at most {most}",)
    example = "Agree to Duke's invest province in Birch"
    kind = "free"
    group = "Diplomacy"
    icon = "handshake"
    on = "regent"
    announces = True

    partner: OtherRegent
    deed: Annotated[str, Choice("Action", joint_deeds)]
    province: AnyProvince = None
    most: Limit = {}

    def consent(self, game: Game, regent: int) -> Consent:
        return Consent.from_args({**self.to_args(), "regent": regent, "until": game.turn})

    def covered(self, game: Game, regent: int) -> Iterator[Offer]:
        """The standing offers whose terms it states."""
        for offer in Accept(self.partner, self.deed, self.province).matching(game, regent):
            deed = _deed_of(game, offer)
            with suppress(Refusal):
                mine = [party for party in deed.parties(game, offer.order) if party.regent == regent]
                if all(
                    self.consent(game, regent).covers(offer.regent, party, deed.where(game)) for party in mine
                ):
                    yield offer

    def stands_for(self, game: Game, order: Order) -> Action:
        """An offer that stands has been seen, so its terms need no stating."""
        accept = Accept(self.partner, self.deed, self.province)
        return (
            accept.stands_for(game, order) if not self.most and accept.matching(game, order.regent) else self
        )

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.partner)
        if getattr(game.actions[self.deed], "needs_reply", False):
            raise Refusal(f"{game.actions[self.deed].name} is agreed to by giving the same order.")
        return Quote(notes=("Any sum or province that it does not state comes as an offer instead.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        for offer in self.covered(game, attempt.regent):
            return accept_offer(game, offer, attempt.regent)
        self.consent(game, attempt.regent).save(game)
        return "Agreed."
