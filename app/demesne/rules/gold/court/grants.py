"""Gifts, titles and expeditions. A gift is made whatever the roll, which only says whether it is resented."""

from dataclasses import dataclass, replace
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
from demesne.engine.checks import Outcome, PercentCheck
from demesne.engine.wording import write_action
from demesne.model import Order, Regent
from demesne.rules.common.court.affairs import tell_gift
from demesne.rules.common.land.holdings import present_in
from demesne.rules.common.local import InOwnDomain
from demesne.rules.common.refusals import require_other
from demesne.rules.common.vocabulary import OtherRegent, ProvinceRef, RegentRef, in_gold
from demesne.rules.gold.checks import STEP, percent, refuse_backing
from demesne.rules.gold.land.random_events import EVENTS, settle_troubles, start_event

_RESENTMENTS = ("corruption", "intrigue", "unrest")
_GRUMBLING = "Some resent it, but no harm follows."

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
    return Modifier(f"for spending {in_gold(game, gold)}", -STEP * ceil(gold))


@dataclass(frozen=True)
class Reception(PercentCheck):
    """A roll that cannot fail the order. A margin below 0 means that the gift is resented."""

    def judge(self, roll: int) -> Outcome:
        return replace(super().judge(roll), success=True)

    def describe_base(self) -> str:
        return f"Base chance {self.base}% that it is well received"

    def describe_need(self) -> str:
        return f"{max(self.base + self.bonus, 0)} or less on d100 to be well received"


class Bounty(Action, frozen=True):
    group = "Treasury"

    def give(self, game: Game, regent: int) -> str:
        raise NotImplementedError

    def offer(self, game: Game, order: Order, gold: Decimal, *modifiers: Modifier) -> Quote:
        refuse_backing(order, self)
        return Quote(
            total(game.terms(self).cost, amounts(gold=gold)),
            Reception(game.terms(self).target).plus(_spending(game, gold), *modifiers),
            notes=("It is given whatever the roll, which only says whether someone resents it.",),
        )

    def apply(self, game: Game, attempt: Attempt) -> str:
        given = self.give(game, attempt.regent)
        if attempt.outcome.roll is None:  # A rehearsal can count on the gift, but not on its welcome.
            return given
        reception = self.welcome if attempt.outcome.margin >= 0 else self.resent
        return f"{given} {reception(game, game.world.regents[attempt.regent])}"

    def welcome(self, game: Game, regent: Regent) -> str:
        return "Nobody resents it."

    def resent(self, game: Game, regent: Regent) -> str:
        held = [holding.province for holding in game.world.holdings.by("regent", regent.id)]
        if (place := self.where(game) or regent.capital or next(iter(held), None)) is None:
            return _GRUMBLING
        events = game.figures[EVENTS]
        options = ("It served the domain", *(f"It breeds {events[key].name.lower()}" for key in _RESENTMENTS))
        question = (
            f'{regent.name}\'s order "{write_action(game, self)}" is resented. Was it plainly a bad one?'
        )
        if answer := game.ask(question, options, province=place).value:
            start_event(game, regent.id, place, _RESENTMENTS[answer - 1], "A resented grant")
            return f"It is resented, and breeds {events[_RESENTMENTS[answer - 1]].name.lower()}."
        return _GRUMBLING


class Grant(Bounty, frozen=True):
    id = "grant"
    name = "Grant"
    help = (
        "Give gold to another regent. It always arrives, but each gold makes it 5% likelier that someone at"
        " home resents it."
    )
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

    def welcome(self, game: Game, regent: Regent) -> str:
        """A grant that answers no event gives what the GM says."""
        if settle_troubles(game, regent.id, self.province, "grant"):
            return "It is well received."
        question = f"{regent.name}: {write_action(game, self)}. What comes of it?"
        reward = ask_reward(game, question, self.province, "It is well received")
        return reward.grant(game, regent.id, self.purpose(game), self.province)


class Endow(LocalBounty, frozen=True):
    id = "endow"
    name = "Sponsor a Cause"
    help = (
        "Spend gold on the arts, the sciences or charity. If it is well received, it settles any event "
        "there that a grant can answer, or else the GM says what it brings."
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
    help = (
        "Ennoble someone, at no price. If it is well received, it settles any event there that a grant can "
        "answer, or else the GM says what it brings."
    )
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
        Title(regent=regent, province=self.province, holder=self.holder).save(game)
        return "The title is bestowed."


class Expedition(Action, frozen=True):
    id = "expedition"
    name = "Fund Expedition"
    help = "Outfit an expedition, which brings back d3 gold if it succeeds."
    wordings = ("Fund an expedition", "Fund|Grant|Outfit|Sponsor|Send [an] expedition")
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

    def fail(self, game: Game, attempt: Attempt) -> str:
        return "It comes home empty-handed."
