"""The event phase. Only the GM sees how an event came about, so a story's look like the dice's."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from msgspec.structs import replace

from demesne.engine import ActiveEffect, Choice, Dice, FigureTable, Game, Number, Ref, Section, Text
from demesne.engine.records import revise, value_of
from demesne.model import Regent
from demesne.rules.common.dice import D100, Percent, pick
from demesne.rules.kingdom.court.attributes import Circumstance, kingdom_check, log_check
from demesne.rules.kingdom.court.succession import endanger_ruler
from demesne.rules.kingdom.court.unrest import add_unrest, watch_for_anarchy
from demesne.rules.kingdom.economy.census import census, control_dc
from demesne.rules.kingdom.land.works import Building, HexRef, place_name, standing_works
from demesne.rules.kingdom.vocabulary import (
    Attribute,
    Divisor,
    Influence,
    KingdomRef,
    Whole,
    attribute_changes,
    bp,
)

_SETTLEMENT = "settlement"


class RandomEvent(Influence, frozen=True, kw_only=True):
    text: str = ""
    weight: Whole = 2
    """How often it comes, against the others. At 0 it comes only as a story event."""
    needs: str = ""
    """What its hex must have: "settlement", or the key of an improvement or a building."""
    check: Attribute | None = None
    """The attribute that averts it, against the Control DC plus `harder_by`."""
    harder_by: int = 0
    lasting: bool = False
    """Whether it strikes again each month until the check is passed."""
    gain: Dice | None = None
    loss: Dice | None = None
    destroys: bool = False
    """Whether it ruins one building or improvement in its hex."""
    kills: Percent = 0
    """The chance that the ruler dies of it, on which the GM rules."""
    months: Divisor = 1
    """How long its changes to the attributes last."""


class EventChance(FigureTable, frozen=True):
    usual: Percent
    after_quiet: Percent


EVENTS = Section("events", "Events", dict[str, RandomEvent])
EVENT_CHANCE = Section("event_chance", "Chance of an event", EventChance)
EVENT = Choice.rows("Event", EVENTS)


class Crisis(ActiveEffect, frozen=True, kw_only=True):
    kind = "crisis"
    name = "Continuing event"
    icon = "alert"

    regent: KingdomRef
    province: HexRef
    event: Annotated[str, EVENT]
    title: Annotated[str, Text("Under the name")] = ""

    def describe(self, game: Game) -> str:
        return f"{self.title or EVENT.show(game, self.event)} in {place_name(game, self.province)}"

    def foretell(self, game: Game) -> str:
        check = game.figures[EVENTS].get(self.event, RandomEvent(name="")).check
        return f"it strikes again each month until a check of {check} is passed" if check else ""


class StoryEvent(ActiveEffect, frozen=True, kw_only=True):
    """The GM's plan for an event phase. It takes the place of that month's roll."""

    kind = "story_event"
    name = "Story event"

    regent: KingdomRef
    title: Annotated[str, Text("Name")] = ""
    text: Annotated[str, Text("What the players hear", long=True)] = ""
    event: Annotated[str | None, Choice.rows("Works like", EVENTS)] = None
    province: Annotated[int | None, Ref("Hex (blank for any)", "provinces")] = None
    turn: Annotated[int | None, Number("Turn (blank for this one)", 1, 99_999)] = None
    build_points: Annotated[int, Number("BP gained or lost", -9999, 9999)] = 0
    unrest: Annotated[int, Number("Unrest added", -99, 99)] = 0

    def as_event(self, game: Game) -> RandomEvent:
        """The listed event that it works like, with whatever the GM has given in place of that one's own."""
        event = game.figures[EVENTS].get(self.event or "", RandomEvent(name="Tidings"))
        if self.build_points:
            points = Dice(0, 1, abs(self.build_points))
            gain, loss = (points, None) if self.build_points > 0 else (None, points)
            event = replace(event, gain=gain, loss=loss)
        return replace(
            event,
            name=self.title or event.name,
            text=self.text or event.text,
            unrest=self.unrest or event.unrest,
        )

    def describe(self, game: Game) -> str:
        when = game.ruleset.calendar(max(self.turn or 0, game.turn))
        return f"Story event for {when}: {self.as_event(game).name}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return False


def event_chance(game: Game, regent: Regent) -> int:
    chances = game.figures[EVENT_CHANCE]
    return chances.after_quiet if value_of(game, regent, "quiet") else chances.usual


def play_events(game: Game, regent: Regent) -> None:
    for crisis in Crisis.all(game, regent=regent.id):
        _continue(game, crisis)
    stories = [story for story in StoryEvent.all(game, regent=regent.id) if (story.turn or 0) <= game.turn]
    for story in stories:
        story.end(game)
        event, hexes = story.as_event(game), census(game, regent.id).hexes
        places = _places(game, regent.id).get(event.needs) or hexes
        hex = story.province or (pick(game, places, "event place") if places else None)
        _befall(game, regent.id, story.event, event, hex, "A story event")
    if stories or census(game, regent.id).hexes:
        is_quiet = not stories and not _roll_event(game, regent)
        revise(game, game.world.regents[regent.id], {"quiet": is_quiet})
    watch_for_anarchy(game, regent.id)


def _roll_event(game: Game, regent: Regent) -> bool:
    chance = event_chance(game, regent)
    terms = [f"One comes on {chance} or less"]
    roll = game.roll_for(regent.id, D100.sides, "This month's event", "event chance", terms=terms)
    origin = f"Rolled {roll} against a {chance}% chance"
    places = _places(game, regent.id)
    current = {crisis.event for crisis in Crisis.all(game, regent=regent.id)}
    events = [
        (key, event)
        for key, event in game.figures[EVENTS].items()
        if event.weight and event.needs in places and key not in current
    ]
    if roll > chance or not events:
        game.tell("quiet", "A quiet month.", regent=regent.id, secrets=(origin,))
        return False
    bounds = list(accumulate(event.weight for _, event in events))
    drawn = game.roll(Dice(1, bounds[-1]), "event")
    key, event = events[sum(bound < drawn for bound in bounds)]
    _befall(game, regent.id, key, event, pick(game, places[event.needs], "event place"), origin)
    return True


def _places(game: Game, kingdom: int) -> dict[str, list[int]]:
    """The hexes that have each thing that an event may need."""
    counted = census(game, kingdom)
    places = {"": counted.hexes}
    for settlement in counted.settlements:
        places.setdefault(_SETTLEMENT, []).append(settlement.province)
    for hex in counted.hexes:
        for work in standing_works(game, hex):
            places.setdefault(work.type, []).append(hex)
    return places


def _befall(
    game: Game, kingdom: int, key: str | None, event: RandomEvent, hex: int | None, origin: str
) -> None:
    heading = f"{event.name}{f' in {place_name(game, hex)}' if hex else ''}. {event.text}".strip()
    if not _strike(game, kingdom, event, hex, heading, [origin]) and event.lasting and key and hex:
        Crisis(regent=kingdom, province=hex, event=key, title=event.name).save(game)


def _continue(game: Game, crisis: Crisis) -> None:
    """It ends when its check is passed, or when its hex leaves the kingdom."""
    event = game.figures[EVENTS].get(crisis.event)
    if event and game.world.provinces[crisis.province].ruler == crisis.regent:
        event = replace(event, name=crisis.title or event.name)
        if not _strike(game, crisis.regent, event, crisis.province, f"{crisis.describe(game)}, again.", []):
            return
    crisis.end(game)


def _strike(
    game: Game, kingdom: int, event: RandomEvent, hex: int | None, heading: str, secrets: list[str]
) -> bool:
    """Roll any check, let the event take effect unless that is passed, and say whether it is over."""
    if event.check is None:
        text = " ".join([heading, *_take_effect(game, kingdom, event, hex)])
        game.tell("trouble", text, regent=kingdom, province=hex, secrets=tuple(secrets), headline=True)
        _shake_throne(game, kingdom, event, hex)
        return True
    check = kingdom_check(game, kingdom, event.check, control_dc(game, kingdom) + event.harder_by)
    what = f"{event.check.title()}, against {heading.rstrip('.')}"
    outcome = check.judge(game.roll_check(kingdom, check, what, "event check"))
    results = ["No harm comes of it."] if outcome.success else list(_take_effect(game, kingdom, event, hex))
    if event.lasting and not outcome.success:
        results.append("It goes on until the check is passed.")
    verdict = f"{event.check.title()} check {'passed' if outcome.success else 'failed'}."
    log_check(game, kingdom, " ".join([heading, verdict, *results]), check, outcome, hex, secrets)
    if not outcome.success:
        _shake_throne(game, kingdom, event, hex)
    return outcome.success


def _shake_throne(game: Game, kingdom: int, event: RandomEvent, hex: int | None) -> None:
    if event.kills:
        endanger_ruler(game, kingdom, event.kills, hex)
    watch_for_anarchy(game, kingdom)


def _take_effect(game: Game, kingdom: int, event: RandomEvent, hex: int | None) -> Iterator[str]:
    if event.gain:
        gained = bp(game.roll(event.gain, "event size"))
        game.receive(kingdom, gained, event.name)
        yield f"Gains {game.money(gained)}."
    if event.loss:
        yield f"Loses {game.money(game.pay(kingdom, bp(game.roll(event.loss, 'event size')), event.name))}."
    if event.unrest:
        yield add_unrest(game, kingdom, event.unrest)
    if changes := attribute_changes(event):
        until = game.turn + event.months
        Circumstance(regent=kingdom, title=event.name, until=until).save(
            game, economy=event.economy, loyalty=event.loyalty, stability=event.stability
        )
        yield f"{' and '.join(changes)} through {game.ruleset.calendar(until).lower()}."
    if event.destroys and hex:
        exposed = [
            work
            for work in standing_works(game, hex)
            if event.needs in ("", work.type) or (event.needs == _SETTLEMENT and isinstance(work, Building))
        ]
        if exposed:
            ruined = pick(game, exposed, "event ruin")
            ruined.end(game)
            yield f"Destroyed: {ruined.describe(game)}."
