"""Playing the turn, step by step. After any step it can stop and be saved."""

from collections.abc import Callable
from typing import Literal

from demesne.engine.consequences import end_lapsed, follow_up
from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.phases import ActionRound, Once, phases_left, rounds_left
from demesne.engine.ruleset import Step
from demesne.engine.rulings import RulingNeeded
from demesne.engine.standing import carry_over, lasting_orders
from demesne.model import Answer, Clock, Event, LedgerLine
from demesne.model.snapshot import make_annal, take_moment

Stop = Literal["given", "step", "phase", "round", "turn"]


def play(
    game: Game,
    until: Stop = "turn",
    keeps_annals: bool = True,
    progress: Callable[[str, float], None] = lambda phase, share: None,
) -> None:
    """Play on until that point, or until the clock holds a ruling for the GM.

    A step is one order or one other phase. The last round runs on to the end of the turn.
    "given" goes as far as the orders of the next round, and leaves that round open for more.
    """
    phases = phases_left(game)
    if keeps_annals and not game.world.clock.phase:
        game.world.update(game.world.clock, opening=take_moment(game.world))
    if not game.world.clock.phase:
        game.phase_name = phases[0].name
        end_lapsed(game, ActiveEffect.answering(game, "lapse", game.world.regents.ids))
    try:
        for phase, following in zip(phases, (*phases[1:], None), strict=True):
            is_round = isinstance(phase, ActionRound)
            game.phase_name = phase.name
            share = (phases.index(phase) + 1) / (len(phases) + 1)
            game.world.update(game.world.clock, phase=phase.id)
            logged = len(game.world.log)
            if until == "given" and isinstance(phase, ActionRound):
                for step in phase.given(game):
                    _take(game, step)
                return
            for step in phase.steps(game):
                progress(phase.name, share)
                _take(game, step)
                if until == "step" and isinstance(phase, ActionRound) and phase.waiting(game):
                    return
            if following is None:
                _close(game, keeps_annals)
                return
            game.world.update(game.world.clock, phase=following.id, done=())
            if _stops(game, until, is_round, has_news=len(game.world.log) > logged):
                return
    except RulingNeeded as need:
        game.world.update(game.world.clock, ruling=need.rulings[0], done=need.done)
    finally:
        game.phase_name = ""


def waiting_form(game: Game, draft: Answer | None = None) -> RulingNeeded | None:
    """What the waiting step asks as the world now stands, with any answers that are being filled in."""
    game.draft = draft
    try:
        with game.world.trial():
            for step in phases_left(game)[0].steps(game):  # An edit or an upgrade may have put others first.
                _take(game, step)
    except RulingNeeded as need:
        return need
    finally:
        game.draft = None
    return None


def _stops(game: Game, until: Stop, after_a_round: bool, has_news: bool) -> bool:
    """Between two phases. Walking by phases stops before each round, so that orders can be given."""
    if until == "phase":
        following, *later = phases_left(game)
        leads_in = isinstance(following, Once) and any(isinstance(one, ActionRound) for one in later[:1])
        return after_a_round or isinstance(following, ActionRound) or (has_news and not leads_in)
    return has_news if until == "step" else until == "round" and after_a_round and bool(rounds_left(game))


def _take(game: Game, step: Step) -> None:
    key, work = step
    with game.step(key) as start:
        deed = work()
        follow_up(game, start, deed)
        for answer in game.world.clock.answers:
            if answer.note and answer.key.startswith(f"{key}: "):
                _log_note(game, start, answer.note)


def _log_note(game: Game, start: int, note: str) -> None:
    """The GM's words join the step's first event, unless its rule has found a place for them."""
    events = [one.after for one in game.world.changes_since(start) if isinstance(one.after, Event)]
    if not events:
        game.tell("ruling", note)
    elif not any(note.rstrip(".") in event.text for event in events):
        game.world.update(events[0], text=f"{events[0].text} {note}")


def _close(game: Game, keeps_annals: bool) -> None:
    world = game.world
    for row in world.effects:
        if row.params.get("until", game.turn + 1) <= game.turn and row.id in world.effects:
            ActiveEffect.of(game, row).expire(game)
    lasting = lasting_orders(game)
    if keeps_annals:
        world.put(make_annal(world))
    for table in (world.orders, world.log, world.ledger):
        world.clear(table)
    world.put(Clock(id=1, turn=game.turn + 1))
    for regent in world.regents:
        for resource, amount in regent.treasury.items():
            world.put(
                LedgerLine(regent=regent.id, resource=resource, amount=amount, reason="Brought forward")
            )
    carry_over(game, lasting)
