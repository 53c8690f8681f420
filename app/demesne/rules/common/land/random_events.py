"""Seasonal events, which do harm each turn until the regent answers them on a d20."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from demesne.engine import Attempt, Charge, Check, D20Check, Dice, Due, Game, Named, Quote, Section, amounts
from demesne.engine.figures import FigureTable
from demesne.model import Entity, Order, Regent
from demesne.rules.common.court.succession import is_dead, risk_death
from demesne.rules.common.dice import NO_DICE, Percent, pick
from demesne.rules.common.land import troubles
from demesne.rules.common.land.troubles import event_places, find_trouble


class RandomEvent(Named, frozen=True, kw_only=True):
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
    death: Percent = 0
    """The chance that it kills the regent when it first does harm, after which it is over."""
    is_personal: bool = False
    """Whether it follows the regent, and not the province."""
    is_negotiable: bool = False
    """Whether diplomacy can answer it, in rules that allow that."""


class EventRoll(FigureTable, frozen=True):
    dice: Dice
    most_unanswered: Annotated[int, Meta(ge=0)]
    """A regent with so many unanswered events rolls for no more."""


EVENTS = Section("events", "Events", dict[str, RandomEvent])
EVENT_ROLL = Section("event_roll", "Event roll", EventRoll)


class Trouble(troubles.Trouble, frozen=True, kw_only=True):
    with_province = "passes"

    since: int = 0

    def announce(self, game: Game, details: Iterable[str] = ()) -> None:
        text = f"{self.title(game)}. {game.figures[EVENTS][self.event].text}"
        place = self.province
        game.tell(
            self.kind,
            text,
            regent=self.regent,
            province=place,
            details=details,
            headline=True,
            about=[self.row()],
        )

    def rests_on(self, game: Game) -> Entity | None:
        event = game.figures[EVENTS].get(self.event)
        return None if event and event.is_personal else super().rests_on(game)

    def lapse(self, game: Game) -> str:
        event = game.figures[EVENTS].get(self.event)
        is_aimless = event and event.is_personal and is_dead(game.world.regents[self.regent])
        return "the regent is dead" if is_aimless else ""

    def charges(self, game: Game) -> Iterator[Charge]:
        """It does no harm in the turn that it arises, when orders have already been given."""
        if (event := game.figures[EVENTS].get(self.event)) and self.since < game.turn:
            harm = amounts(gold=event.gold.mean, regency=event.regency.mean)
            yield Charge(self.title(game), harm, Due.HARM, partial(self._suffer, game, event))

    def foretell(self, game: Game) -> str:
        if not (event := game.figures[EVENTS].get(self.event)):
            return ""
        death = f"has a {event.death}% chance to kill the regent" * bool(event.death)
        return self.toll_in_words(game, death, loyalty=event.loyalty, gold=event.gold, regency=event.regency)

    def _suffer(self, game: Game, event: RandomEvent) -> None:
        gold, regency = (game.roll(dice, "harm", self.province) for dice in (event.gold, event.regency))
        harms = self.harm(game, amounts(gold=gold, regency=regency), event.loyalty)
        text = f"{self.describe(game)}: left unanswered, it {' and '.join(harms) or 'lingers'}."
        game.tell("trouble_harm", text, regent=self.regent, province=self.province, headline=bool(harms))
        if event.death:
            self.end(game)
            strike_at(game, self.regent, event.death)


def strike_at(game: Game, regent: int, percent: int) -> bool:
    """An attempt on the regent's life. Says whether they are dead."""
    victim = game.world.regents[regent]
    return is_dead(victim) or risk_death(game, victim, "at an assassin's hand", percent)


def start_trouble(game: Game, regent: int, province: int, event: str, details: Iterable[str] = ()) -> None:
    """Unless the regent has that trouble there already."""
    if event in game.figures[EVENTS] and not find_trouble(game, regent, province, event):
        trouble = Trouble(regent=regent, province=province, event=event, since=game.turn)
        trouble.save(game).announce(game, details)


def roll_event(game: Game, regent: Regent) -> None:
    figures, places = game.figures[EVENT_ROLL], event_places(game, regent.id)
    if is_dead(regent) or len(Trouble.all(game, regent=regent.id)) >= figures.most_unanswered:
        return
    roll = game.roll(figures.dice, "event")
    key = next((key for key, event in game.figures[EVENTS].items() if roll in event.rolls), None)
    if key and places:
        details = [f"Rolled {roll} on {figures.dice}"]
        start_trouble(game, regent.id, pick(game, places, "event place"), key, details)


class AnswerEvent(troubles.AnswerEvent, frozen=True):
    help = "Deal with an event that is troubling your domain."
    wordings: ClassVar[tuple[str, ...]] = (
        "Answer [the] {event} in {province}",
        "Respond to [the] {event} in {province}",
    )
    example = "Answer brigands in Alder"

    def quote(self, game: Game, order: Order) -> Quote:
        self.trouble(game, order.regent)
        return Quote(game.terms(self).cost, self.roll_against(game.figures[EVENTS][self.event].target))

    def roll_against(self, target: int) -> Check:
        return D20Check(target)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.trouble(game, attempt.regent).settle(game, game.figures[EVENTS][self.event].reward_loyalty)
        return "The matter is settled."
