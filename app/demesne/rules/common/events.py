"""Random events, which linger and do harm each turn until the regent answers them."""

from typing import Annotated

from msgspec import Meta

from demesne.engine import (
    Action,
    Attempt,
    Check,
    Choice,
    D20Check,
    Dice,
    Game,
    Mark,
    Named,
    Number,
    Ongoing,
    Quote,
    Section,
    amounts,
)
from demesne.engine.figures import Figure
from demesne.engine.params import Args
from demesne.model import Order, Refusal, Regent
from demesne.rules.common.dice import NO_DICE, pick
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef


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


class Trouble(Ongoing, frozen=True, kw_only=True):
    kind = "trouble"
    name = "Unanswered event"

    regent: RegentRef
    province: ProvinceRef
    event: Annotated[str, Choice.rows("Event", EVENTS, open=True)]
    since: int = 0

    def describe(self, game: Game) -> str:
        return f"{self.params()['event'].show(game, self.event)} in {game.province_name(self.province)}"

    def mark(self, game: Game) -> Mark:
        return Mark("alert", (self.province,))


def shift_loyalty(game: Game, province: int, steps: int) -> None:
    """Move loyalty within the scale of the ruleset's own field."""
    place = game.world.provinces[province]
    scale = next(f.param for f in game.ruleset.fields[type(place)] if f.name == "loyalty")
    bounds = [scale.low, scale.high] if isinstance(scale, Number) else list(scale.values(game))
    game.world.update(place, loyalty=min(max(place.loyalty + steps, min(bounds)), max(bounds)))


def roll_event(game: Game, regent: Regent) -> None:
    if len(Trouble.all(game, regent=regent.id)) >= game.figures[EVENT_ROLL].most_unanswered:
        return
    world = game.world
    places = [province.id for province in world.provinces.by("ruler", regent.id)]
    places = places or sorted({holding.province for holding in world.holdings.by("regent", regent.id)})
    roll = game.roll(game.figures[EVENT_ROLL].dice, "event")
    key = next((key for key, event in game.figures[EVENTS].items() if roll in event.rolls), None)
    if key and places:
        province = pick(game, places, "event place")
        if not any(known.event == key for known in Trouble.all(game, regent=regent.id, province=province)):
            trouble = Trouble(regent=regent.id, province=province, event=key, since=game.turn).save(game)
            details = [
                f"Rolled {roll} on {game.figures[EVENT_ROLL].dice}",
                "It does harm from next turn unless answered",
            ]
            text = f"{trouble.describe(game)}. {game.figures[EVENTS][key].text}"
            game.log(text, regent=regent.id, province=province, details=details)


def suffer_troubles(game: Game, regent: Regent) -> None:
    """An event does no harm in the turn that it arises, when orders have already been given."""
    for trouble in Trouble.all(game, regent=regent.id):
        event = game.figures[EVENTS].get(trouble.event)
        if event is None or trouble.since >= game.turn:
            continue
        gold, regency = (game.roll(dice, "harm", trouble.province) for dice in (event.gold, event.regency))
        lost = game.pay(regent.id, amounts(gold=gold, regency=regency), trouble.describe(game))
        harms = [f"costs {game.money(lost)}"] if lost else []
        if event.loyalty and game.world.provinces[trouble.province].ruler == regent.id:
            shift_loyalty(game, trouble.province, -event.loyalty)
            harms.append("lowers loyalty")
        text = f"{trouble.describe(game)}: left unanswered, it {' and '.join(harms) or 'lingers'}."
        game.log(text, regent=regent.id, province=trouble.province)


def _events_here(game: Game, regent: int, args: Args) -> list[str]:
    return [trouble.event for trouble in Trouble.all(game, regent=regent, province=args.get("province"))]


class AnswerEvent(Action, frozen=True):
    id = "answer_event"
    name = "Answer Event"
    help = "Deal with an event that is troubling your domain."
    wordings = ("Answer [the] {event} in {province}", "Respond to [the] {event} in {province}")
    example = "Answer brigands in Alder"
    group = "Province"
    icon = "alert-outline"

    province: ProvinceRef
    event: Annotated[str, Choice.rows("Event", EVENTS, among=_events_here, spread=True)]

    def trouble(self, game: Game, regent: int) -> Trouble:
        for trouble in Trouble.all(game, regent=regent, province=self.province):
            if trouble.event == self.event:
                return trouble
        raise Refusal(
            f"No such event troubles {game.regent_name(regent)} in {game.province_name(self.province)}."
        )

    def quote(self, game: Game, order: Order) -> Quote:
        self.trouble(game, order.regent)
        return Quote(game.terms(self).cost, self.roll_against(game.figures[EVENTS][self.event].target))

    def roll_against(self, target: int) -> Check:
        return D20Check(target)

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.trouble(game, attempt.regent).end(game)
        if game.world.provinces[self.province].ruler == attempt.regent:
            shift_loyalty(game, self.province, game.figures[EVENTS][self.event].reward_loyalty)
        return "The matter is settled."
