"""The Turn digest: what happened, headlines first, and the controls that play it on the map."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from demesne.campaign.digest import headlines, leads
from demesne.campaign.replay import is_worth_showing
from demesne.engine.game import Game
from demesne.model import Event
from demesne.model.names import listed
from demesne.render.arms import arms_of
from demesne.ui.docks.base import Dock
from demesne.ui.map.replaying import Replaying
from demesne.ui.map.view import MapView
from demesne.ui.panels.replay import ReplayCaption
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, combo, fill_combo, icon_button, row

_WHOSE = {"all": "Everyone", "players": "Players", "regent": "This regent"}
_KINDS = {"": "Everything", "headlines": "Headlines", "orders": "Orders", "failures": "Failures"}


class LogDock(Dock):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, "Turn digest", stretch=1, sortable=False)
        self.view.hint = "What happens appears here as the turn is played."
        self._latest = 0, False
        self.turn, self.scope = combo("Turn", width=6), combo("Whose happenings", _WHOSE, 8)
        self.kind = combo("Kind of event", _KINDS, 8)
        for box in (self.turn, self.scope, self.kind):
            box.currentIndexChanged.connect(self._start_afresh)
        self.replaying = Replaying(session, view)
        self.caption = ReplayCaption(session, view, self.replaying)
        self.replaying.shown.connect(self._mark)
        self.replaying.ended.connect(self._show_controls)
        self.play = button("Play on the map", self._play)
        self.play.setMinimumWidth(self.play.sizeHint().width())
        self.step = icon_button("step-forward", "Show the next step", self._step)
        self.stop = icon_button("stop", "Back to the present", self.replaying.stop)
        self.visibilityChanged.connect(lambda is_shown: None if is_shown else self.replaying.stop())
        self.arrange(
            column(
                row(self.turn, self.scope, self.kind), row(self.play, self.step, self.stop, self.filter_box())
            )
        )

    def follow_selection(self) -> None:
        """It would scroll the headlines out of sight."""

    def refresh(self) -> None:
        if self.replaying.is_on:
            return
        game, turns = self.session.game, self.session.turns()
        is_under_way = game.world.clock.phase or (len(game.world.log) and self.session.past_turn)
        latest = turns[0] if is_under_way or len(turns) == 1 else turns[1]
        is_new = (latest, latest == game.turn) != self._latest
        fill_combo(self.turn, {turn: f"Turn {turn}" for turn in turns}, latest if is_new else None)
        before, self._latest = len(self.view.source.rows), (latest, latest == game.turn)
        events = list(self.session.records(self.turn.currentData()).log)
        topics = sorted({_topic(game, event) for event in events})
        fill_combo(self.kind, {**_KINDS, **{topic: topic for topic in topics}})
        self.view.show_rows(("", ""), list(self._rows(game, list(filter(self._is_wanted, events)))))
        if self.turn.currentData() != game.turn:
            self.view.verticalScrollBar().setValue(0 if is_new else self.view.verticalScrollBar().value())
        elif len(self.view.source.rows) > before:
            self.view.show_end()
        self._show_controls()

    def _rows(self, game: Game, events: list[Event]) -> Iterator[Row]:
        """A turn that is under way is told as it goes."""
        leading = [] if self.turn.currentData() == game.turn else headlines(game, events)
        if leading:
            yield Row(["Headlines"], tone="heading")
        for event, text, consequences in leading:
            yield _row(game, event, text, [one.text for one in consequences])
        told = {one.event.id for one in leading if not one.consequences}
        for phase, entries in groupby((e for e in events if e.id not in told), lambda entry: entry.phase):
            if phase:
                yield Row([phase], tone="heading")
            yield from (_row(game, event) for event in entries)

    def _is_wanted(self, event: Event) -> bool:
        game, scope, kind = self.session.game, self.scope.currentData(), self.kind.currentData()
        whose = [game.world.regents.get(id) for id in (event.regent, *event.concerns)]
        if scope != "all" and not any(
            one and (one.player if scope == "players" else one.id == self.session.regent) for one in whose
        ):
            return False
        kinds = {
            "headlines": leads(game, event),
            "orders": event.success is not None,
            "failures": event.success is False,
        }
        return not kind or kinds.get(kind, kind == _topic(game, event))

    def _start_afresh(self) -> None:
        self.replaying.stop()
        self.invalidate()

    def _begin(self) -> bool:
        """With the events that the filters leave, in the order in which they happened."""
        events = {row.about.id: row.about for row in self.view.source.rows if row.about}
        steps = sorted(filter(is_worth_showing, events.values()), key=lambda event: event.id)
        if not self.kind.currentData() and self.scope.currentData() == "all":
            steps = [event for event in steps if event.way or leads(self.session.game, event)] or steps
        return self.replaying.is_on or self.session.attempt(
            lambda: self.replaying.begin(self.turn.currentData(), steps)
        )

    def _play(self) -> None:
        if self._begin():
            self.replaying.run(not self.replaying.is_running)
            self._show_controls()

    def _step(self) -> None:
        if self._begin():
            self.replaying.run(False)
            self.replaying.advance()

    def _mark(self, event: int) -> None:
        self.view.show_first(lambda row: bool(row.about) and row.about.id == event)
        self._show_controls()

    def _show_controls(self) -> None:
        self.play.setText("Pause" if self.replaying.is_running else "Play on the map")
        for control in (self.play, self.step):
            control.setEnabled(self.turn.currentData() in self.session.campaign.world.annals)
        self.stop.setEnabled(self.replaying.is_on)


def _topic(game: Game, event: Event) -> str:
    action = game.actions.get(event.kind) if event.success is not None else None
    return action.group if action else "Battles" if event.winners else event.phase or "Between turns"


def _row(game: Game, event: Event, text: str = "", consequences: Iterable[str] = ()) -> Row:
    details = [*consequences, *event.details, *event.secrets]
    unseen = event.secrets if event.success is False and not event.roll else ()
    lines = [text or event.text, *unseen, *([f"Rolled {event.roll}."] if event.roll else [])]
    whose = listed(map(game.regent_name, [event.regent] if event.regent else event.concerns))
    return Row(
        [whose, "\n".join(lines)],
        province=event.province,
        arms=arms_of(game.world, event.regent),
        tone="problem" if event.success is False else "",
        tip=details[:40],
        about=event,
    )
