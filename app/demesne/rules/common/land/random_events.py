"""Seasonal events, which do harm each turn until the regent answers them on a d20."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from demesne.engine import Attempt, Check, D20Check, Dice, Game, Named, Quote, Section, amounts
from demesne.engine.figures import Figure
from demesne.model import Order, Regent
from demesne.rules.common.dice import NO_DICE, pick
from demesne.rules.common.land import troubles
from demesne.rules.common.land.troubles import event_places, find_trouble


class Event(Named, frozen=True, kw_only=True):
    rolls: tuple[int, ...]
    text: str
    target: int = 10
    """What an answer must roll."""
    gold: Dice = NO_DICE
    """Lost in each later turn until it is answered, as are `regency` and `loyalty`."""
    regency: Dice = NO_DICE
    loyalty: int = 0
    reward_loyalty: int = 0
    """Gained by answering it."""


class EventRoll(Figure, frozen=True):
    dice: Dice
    most_unanswered: Annotated[int, Meta(ge=0)]
    """A regent with so many unanswered events rolls for no more."""


EVENTS = Section("events", "Events", dict[str, Event])
EVENT_ROLL = Section("event_roll", "Event roll", EventRoll)


class Trouble(troubles.Trouble, frozen=True, kw_only=True):
    since: int = 0

    def announce(self, game: Game, details: Iterable[str] = ()) -> None:
        text = f"{self.title(game)}. {game.figures[EVENTS][self.event].text}"
        game.log(text, regent=self.regent, province=self.province, details=details)


def start_trouble(game: Game, regent: int, province: int, event: str, details: Iterable[str] = ()) -> None:
    """Unless the regent has that trouble there already."""
    if event in game.figures[EVENTS] and not find_trouble(game, regent, province, event):
        trouble = Trouble(regent=regent, province=province, event=event, since=game.turn)
        trouble.save(game).announce(game, details)


def roll_event(game: Game, regent: Regent) -> None:
    figures, places = game.figures[EVENT_ROLL], event_places(game, regent.id)
    if len(Trouble.all(game, regent=regent.id)) >= figures.most_unanswered:
        return
    roll = game.roll(figures.dice, "event")
    key = next((key for key, event in game.figures[EVENTS].items() if roll in event.rolls), None)
    if key and places:
        details = [f"Rolled {roll} on {figures.dice}", "It does harm from next turn unless answered"]
        start_trouble(game, regent.id, pick(game, places, "event place"), key, details)


def suffer_troubles(game: Game, regent: Regent) -> None:
    """An event does no harm in the turn that it arises, when orders have already been given."""
    for trouble in Trouble.all(game, regent=regent.id):
        event = game.figures[EVENTS].get(trouble.event)
        if event is None or trouble.since >= game.turn:
            continue
        gold, regency = (game.roll(dice, "harm", trouble.province) for dice in (event.gold, event.regency))
        harms = trouble.harm(game, amounts(gold=gold, regency=regency), event.loyalty)
        text = f"{trouble.describe(game)}: left unanswered, it {' and '.join(harms) or 'lingers'}."
        game.log(text, regent=regent.id, province=trouble.province)


class AnswerEvent(troubles.AnswerEvent, frozen=True):
    help = "Deal with an event that is troubling your domain."
    wordings = ("Answer [the] {event} in {province}", "Respond to [the] {event} in {province}")
    example = "Answer brigands in Alder"

    def quote(self, game: Game, order: Order) -> Quote:
        self.trouble(game, order.regent)
        return Quote(game.terms(self).cost, self.roll_against(game.figures[EVENTS][self.event].target))

    def roll_against(self, target: int) -> Check:
        return D20Check(target)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.trouble(game, attempt.regent).settle(game, game.figures[EVENTS][self.event].reward_loyalty)
        return "The matter is settled."
