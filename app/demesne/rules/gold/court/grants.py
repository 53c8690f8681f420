"""Gifts, titles and expeditions. A gift is made whatever the roll, which only says whether it is resented."""

from decimal import Decimal
from math import ceil
from typing import Annotated

from demesne.engine import (
    Action,
    ActiveEffect,
    Amount,
    Attempt,
    Dice,
    Game,
    Modifier,
    Quote,
    Text,
    amounts,
    total,
)
from demesne.engine.boons import ask_reward
from demesne.engine.wording import write_action
from demesne.model import Order
from demesne.rules.common.court.affairs import tell_gift
from demesne.rules.common.land.holdings import present_in
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, RegentRef, in_gold
from demesne.rules.gold.checks import STEP, percent, refuse_backing
from demesne.rules.gold.land.random_events import EVENTS, settle_troubles, start_event

_RESENTMENTS = ("corruption", "intrigue", "unrest")

Gift = Annotated[Decimal, Amount("Gold", 1)]


class Title(ActiveEffect, frozen=True, kw_only=True):
    kind = "title"
    name = "Noble title"
    public = True

    regent: RegentRef
    province: ProvinceRef
    holder: Annotated[str, Text("Holder")] = ""

    def describe(self, game: Game) -> str:
        return f"{self.holder or 'A noble'} holds a title in {game.province_name(self.province)}"


def _spending(game: Game, gold: Decimal) -> Modifier:
    return Modifier(f"{in_gold(game, gold)} granted", -STEP * ceil(gold))


class Bounty(Action, frozen=True):
    group = "Treasury"

    def give(self, game: Game, regent: int) -> str:
        raise NotImplementedError

    def offer(self, game: Game, order: Order, gold: Decimal, *modifiers: Modifier) -> Quote:
        refuse_backing(order, self)
        return Quote(
            total(game.terms(self).cost, amounts(gold=gold)),
            percent(game, self, [_spending(game, gold), *modifiers]),
            notes=("It is given whatever the roll; the chance is that nobody resents it.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        return self.give(game, attempt.regent)

    def fail(self, game: Game, attempt: Attempt) -> str:
        given = self.give(game, attempt.regent)
        regent = game.world.regents[attempt.regent]
        held = [holding.province for holding in game.world.holdings.by("regent", regent.id)]
        if (place := self.where(game) or regent.capital or next(iter(held), None)) is None:
            return given
        events = game.figures[EVENTS]
        options = ("It served the domain", *(f"It breeds {events[key].name.lower()}" for key in _RESENTMENTS))
        question = (
            f'{regent.name}\'s order "{write_action(game, self)}" is resented. Was it plainly a bad one?'
        )
        if answer := game.ask(question, options, province=place).value:
            start_event(game, regent.id, place, _RESENTMENTS[answer - 1], "A resented grant")
        return f"{given} It is resented{'' if answer else ', but nothing comes of that'}."


class Grant(Bounty, frozen=True):
    id = "grant"
    name = "Grant"
    help = "Give gold to another regent. Each gold makes it 5% likelier that someone at home is angered."
    wordings = (
        "Grant|Give|Send {gold} gold|GB to|at {recipient}",
        "Grant|Give|Send {recipient} {gold} gold|GB",
    )
    example = "Grant 2 gold to Bensien"
    icon = "gift"
    on = "regent"

    gold: Gift
    recipient: OtherRegent

    def quote(self, game: Game, order: Order) -> Quote:
        require_other(order, self.recipient)
        return self.offer(game, order, self.gold)

    def give(self, game: Game, regent: int) -> str:
        giver = game.regent_name(regent)
        game.receive(self.recipient, amounts(gold=self.gold), f"Grant from {giver}")
        tell_gift(game, regent, self.recipient, amounts(gold=self.gold))
        return "The gold is given."


class LocalBounty(Bounty, InOwnDomain, frozen=True):
    province: ProvinceRef

    def purpose(self, game: Game) -> str:
        raise NotImplementedError

    def apply(self, game: Game, attempt: Attempt) -> str:
        """A grant that answers no event gives what the GM says."""
        given, purpose = super().apply(game, attempt), self.purpose(game)
        if settle_troubles(game, attempt.regent, self.province, "grant"):
            return given
        question = f"{game.regent_name(attempt.regent)}: {write_action(game, self)}. What comes of it?"
        reward = ask_reward(game, question, self.province, "It is well received")
        return f"{given} {reward.grant(game, attempt.regent, purpose, self.province)}"


class Endow(LocalBounty, frozen=True):
    id = "endow"
    name = "Sponsor a Cause"
    help = (
        "Spend gold on the arts, the sciences or charity. Well received, it settles events that a grant can."
    )
    wordings = ("Grant|Donate {gold} gold|GB in|at [province] {province} for|to {cause}",)
    example = "Grant 5 gold in Alder for an orphanage"
    icon = "hand-heart"

    gold: Gift
    cause: Annotated[str, Text("Cause")]

    def quote(self, game: Game, order: Order) -> Quote:
        present_in(game, order.regent, self.province)
        return self.offer(game, order, self.gold)

    def purpose(self, game: Game) -> str:
        return self.cause

    def give(self, game: Game, regent: int) -> str:
        return "The gold is spent."


class GrantTitle(LocalBounty, frozen=True):
    id = "grant_title"
    name = "Grant Title"
    help = "Ennoble someone. Well received, it settles events there that a grant can."
    wordings = (
        "Grant|Bestow [a] title [to|on {holder}] in [province] {province}",
        "Grant|Bestow [a] title at|to [a] noble of [province] {province}",
    )
    example = "Grant title to Maud in Alder"
    icon = "medal"

    holder: Annotated[str, Text("To")] = ""

    def quote(self, game: Game, order: Order) -> Quote:
        present_in(game, order.regent, self.province)
        return self.offer(game, order, Decimal(), Modifier("a noble title", -STEP))

    def purpose(self, game: Game) -> str:
        return f"the title of {self.holder or 'a noble'}"

    def give(self, game: Game, regent: int) -> str:
        return (
            f"{Title(regent=regent, province=self.province, holder=self.holder).save(game).describe(game)}."
        )


class Expedition(Action, frozen=True):
    id = "expedition"
    name = "Fund Expedition"
    help = "Outfit an expedition, which brings back d3 gold if it succeeds."
    wordings = ("Fund|Grant|Outfit|Sponsor|Send [an] expedition",)
    example = "Fund an expedition"
    group = "Treasury"
    icon = "compass-outline"
    on = "regent"

    def quote(self, game: Game, order: Order) -> Quote:
        refuse_backing(order, self)
        cost = game.terms(self).cost
        return Quote(cost, percent(game, self, [_spending(game, cost.get("gold", Decimal()))]))

    def apply(self, game: Game, attempt: Attempt) -> str:
        gold = game.roll(Dice(1, max(game.terms(self).whole("prize_die"), 1)), "expedition")
        game.receive(attempt.regent, amounts(gold=gold), "Brought home by an expedition")
        return f"It brings back {in_gold(game, gold)}."
