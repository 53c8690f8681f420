"""The d100 events, which do their harm at the end of each month in which they are ignored."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from demesne.engine import Attempt, Charge, Choice, Dice, Due, Flag, Game, Named, Quote, Section, amounts
from demesne.model import UNKNOWN, Character, Order, Refusal, Regent
from demesne.model.names import listed
from demesne.rules.common.court.succession import is_dead, risk_death
from demesne.rules.common.dice import D100, NO_DICE, Percent, happens, pick
from demesne.rules.common.economy.trade import routes_at
from demesne.rules.common.land import troubles
from demesne.rules.common.land.holdings import concerned, working_level
from demesne.rules.common.land.projects import Project
from demesne.rules.common.land.troubles import event_places, find_trouble
from demesne.rules.gold.checks import percent, sway
from demesne.rules.gold.court.senate import challenge
from demesne.rules.gold.land.structures import break_crossing, stone_bridges

Means = Literal["decree", "grant", "agitate", "diplomacy", "force", "build"]

_MEANS = {
    "decree": "Decree",
    "grant": "Grant|Gift",
    "agitate": "Agitation",
    "diplomacy": "Diplomacy|Talks",
    "force": "Force|Troops",
}


class RandomEvent(Named, frozen=True, kw_only=True):
    first_roll: int
    last_roll: int
    text: str
    nature: Literal["trouble", "strike", "challenge", "windfall"] = "trouble"
    answers: tuple[Means, ...] = ()
    """What settles it without a ruling."""
    gold: Dice = NO_DICE
    """Gained from a windfall; otherwise lost, like `loyalty`, in each month that it is ignored."""
    loyalty: int = 0
    reward_loyalty: int = 0
    stops_trade: bool = False
    """Whether ignoring it stops the regent's trade routes through the province."""
    can_be_incited: bool = False
    spreads: Percent = 0
    kills_regent: Percent = 0
    kills_lieutenant: Percent = 0
    """Each month that it is ignored, it strikes at one of those whom it can kill."""
    breaks_road: Percent = 0
    lasts: Annotated[int, Meta(ge=0)] = 0
    """The months after which it blows over; 0 for never."""


EVENTS = Section("events", "Events", dict[str, RandomEvent])


class Trouble(troubles.Trouble, frozen=True, kw_only=True):
    halts: Annotated[str, Choice.of("Halts", {"": "Nothing", "building": "Building", "trade": "Trade"})] = ""
    ignored: Annotated[bool, Flag("Ignored")] = False
    heeded: int = 0
    """The last turn in which it arose or was worked on, and so was not ignored."""

    def describe(self, game: Game) -> str:
        return f"{self.title(game)}, halting {self.halts}" if self.halts else self.title(game)

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return bool(self.halts) or viewer == self.regent

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        """A strike is plain to see, but not whose it is: it may have fallen on a secret guild."""
        return self if viewer == self.regent else replace(self, regent=UNKNOWN, ignored=False, heeded=0)

    def stops_work(self, game: Game) -> str:
        is_struck = self.halts == "building"
        return (
            f"A labour dispute halts all building in {game.province_name(self.province)}."
            if is_struck
            else ""
        )

    def lapse(self, game: Game) -> str:
        return "" if self.regent in concerned(game, self.province) else "the regent has nothing left there"

    def charges(self, game: Game) -> Iterator[Charge]:
        if (event := game.figures[EVENTS].get(self.event)) and self.heeded < game.turn:
            yield Charge(
                self.title(game), amounts(gold=event.gold.mean), Due.HARM, partial(self._suffer, game, event)
            )

    def foretell(self, game: Game) -> str:
        if not (event := game.figures[EVENTS].get(self.event)):
            return ""
        return self.toll_in_words(
            game,
            f"stops {self.halts or 'trade'}" * bool(self.halts or event.stops_trade),
            "may kill someone at court" * bool(event.kills_regent or event.kills_lieutenant),
            "may spread" * bool(event.spreads),
            loyalty=event.loyalty,
            gold=event.gold,
        )

    def _suffer(self, game: Game, event: RandomEvent) -> None:
        if harms := _harms(game, self.save(game, ignored=True), event):
            text = f"{self.title(game)}: left unanswered, it {listed(harms)}."
            game.tell("trouble_harm", text, regent=self.regent, province=self.province, headline=True)
        if happens(game, event.spreads, "spread", self.province):
            _spread(game, self)


def roll_event(game: Game, regent: Regent) -> None:
    places, roll = event_places(game, regent.id), game.roll(D100, "event")
    events = game.figures[EVENTS].items()
    key = next((key for key, event in events if event.first_roll <= roll <= event.last_roll), None)
    if key and places:
        start_event(game, regent.id, pick(game, places, "event place"), key, f"Rolled {roll} on d100")


def start_event(game: Game, regent: int, province: int, key: str, cause: str = "", halts: str = "") -> None:
    event, causes = game.figures[EVENTS][key], [cause] if cause else []
    if event.nature == "challenge":
        text = f"{event.name} to {game.regent_name(regent)}. {event.text}"
        game.tell(
            "challenge",
            text,
            regent=regent,
            details=[*causes, challenge(game, regent)],
            public=True,
            headline=True,
        )
    elif event.nature == "windfall":
        gain = amounts(gold=game.roll(event.gold, "windfall"))
        game.receive(regent, gain, event.name)
        text = f"{event.name} in {game.province_name(province)}. {event.text} It brings {game.money(gain)}."
        game.tell("windfall", text, regent=regent, province=province, details=causes)
    elif not find_trouble(game, regent, province, key):
        trouble = Trouble(
            regent=regent,
            province=province,
            event=key,
            halts=halts or (_struck_work(game, province) if event.nature == "strike" else ""),
            heeded=game.turn,
            until=game.turn + event.lasts if event.lasts else None,
        ).save(game)
        means = (_MEANS.get(key, "Building").partition("|")[0].lower() for key in event.answers)
        advice = f"Answer it by {listed(means, 'or')}"
        details = [*causes, advice] if event.answers else causes
        text = f"{trouble.describe(game)}. {event.text}"
        game.tell(
            trouble.kind,
            text,
            regent=regent,
            province=province,
            details=details,
            headline=True,
            about=[trouble.row()],
        )
        if trouble.halts:
            game.tell("strike", f"{trouble.describe(game)}.", province=province, public=True)
        if happens(game, event.breaks_road, "flood"):
            _wash_out(game, province)


def _struck_work(game: Game, province: int) -> str:
    """Those who are at work there strike; if both or neither are, the dice choose."""
    building = bool(Project.all(game, province=province))
    trade = bool(routes_at(game, province))
    if building != trade:
        return "building" if building else "trade"
    return pick(game, ("building", "trade"), "strikers")


def _wash_out(game: Game, province: int) -> None:
    frail = []
    for other in game.world.neighbours(province):
        border = game.world.border(province, other)
        if border.bridge and not stone_bridges(game, province, other):
            frail.append((other, "bridge"))
        elif border.road and not border.bridge:
            frail.append((other, "road"))
    if frail:
        text = break_crossing(game, province, *pick(game, frail, "flooded way"))
        game.tell("flood", text, province=province, public=True)


def _harms(game: Game, trouble: Trouble, event: RandomEvent) -> list[str]:
    due = amounts(gold=game.roll(event.gold, "harm", trouble.province))
    harms = trouble.harm(game, due, event.loyalty)
    if event.stops_trade or trouble.halts:
        harms.append(f"stops {trouble.halts or 'trade'}")
    regent = game.world.regents[trouble.regent]
    court: list[Regent | Character] = [regent] if event.kills_regent and not is_dead(regent) else []
    court += game.world.characters.by("regent", regent.id) if event.kills_lieutenant else []
    if court:
        victim = pick(game, court, "victim")
        risk = event.kills_regent if victim is regent else event.kills_lieutenant
        if risk_death(game, victim, "at an assassin's hand", risk, trouble.province):
            trouble.end(game)
            harms.append(f"ends in the death of {victim.name}")
    return harms


def _spread(game: Game, trouble: Trouble) -> None:
    calm = [
        other
        for other in game.world.neighbours(trouble.province)
        if trouble.regent in concerned(game, other)
        and not any(known.event == trouble.event for known in Trouble.all(game, province=other))
    ]
    if calm:
        cause = f"Spread from {game.province_name(trouble.province)}"
        start_event(game, trouble.regent, pick(game, calm, "spread to"), trouble.event, cause, trouble.halts)


def settle_troubles(game: Game, regent: int, province: int, means: Means) -> bool:
    """End the regent's events in the province to which this is a fitting answer. Were there any?"""
    settled = False
    for trouble in Trouble.all(game, regent=regent, province=province):
        event = game.figures[EVENTS].get(trouble.event)
        if event and means in event.answers:
            trouble.settle(game, event.reward_loyalty)
            game.tell("trouble_ended", f"{trouble.title(game)} is settled.", regent=regent, province=province)
            settled = True
    return settled


class AnswerEvent(troubles.AnswerEvent, frozen=True):
    help = "Deal with an event in your domain. Means that the event does not list need the GM's approval."
    wordings = (
        "Answer [the] {event} in|at [province] {province}",
        "Respond to [the] {event} in|at [province] {province}",
    )
    clauses = ("with|by [a] {means}",)
    example = "Answer labour dispute in Alder, with a grant"

    means: Annotated[str | None, Choice.of("Means", _MEANS)] = None

    def lack(self, game: Game, regent: int, means: str | None) -> str:
        if means == "decree" and not working_level(game, regent, self.province, "law"):
            return "A decree needs a law holding there."
        here = game.world.units.by("province", self.province)
        if means == "force" and not any(unit.regent == regent for unit in here):
            return "Force needs troops there."
        return ""

    def fitting(self, game: Game, regent: int) -> bool:
        """With no means named, any that the event lists and the regent has will do."""
        usable = [m for m in game.figures[EVENTS][self.event].answers if m in _MEANS]
        return any(self.means in (None, means) and not self.lack(game, regent, means) for means in usable)

    def quote(self, game: Game, order: Order) -> Quote:
        self.trouble(game, order.regent)
        if lack := self.lack(game, order.regent, self.means):
            raise Refusal(lack)
        return Quote(
            game.terms(self).cost,
            percent(game, self, sway(game, order, self, [self.province])),
            notes=() if self.fitting(game, order.regent) else ("The GM must approve this answer.",),
        )

    def before_roll(self, game: Game, order: Order) -> str:
        if self.fitting(game, order.regent):
            return ""
        title, name = self.trouble(game, order.regent).title(game), game.regent_name(order.regent)
        means = self.params()["means"].write(game, self.means) or "other means"
        question = f"{title}: can {name} hope to settle it by {means}?"
        refused = game.ask(question, ("It may work", "It cannot"), province=self.province).value
        return "That is no answer to it." if refused else ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        self.trouble(game, attempt.regent).settle(game, game.figures[EVENTS][self.event].reward_loyalty)
        return "The matter is settled."

    def fail(self, game: Game, attempt: Attempt) -> str:
        self.trouble(game, attempt.regent).save(game, heeded=game.turn, ignored=False)
        return "The effort keeps it from growing worse this month."
