"""Playing the turn: a step, a round, or all of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolBar

from demesne.engine.game import DIE
from demesne.engine.phases import ActionRound, phases_left, rounds_left
from demesne.engine.turn import Stop
from demesne.model import Answer, Event
from demesne.ui.busy import busy
from demesne.ui.commands import Commands
from demesne.ui.dialogs.forecast import ForecastDialog
from demesne.ui.dialogs.history import HistoryDialog
from demesne.ui.map.view import MapView
from demesne.ui.panels.battle import AftermathPanel
from demesne.ui.panels.earlier_turns import TimePanel
from demesne.ui.panels.ruling import RulingPanel
from demesne.ui.session import Retry, Session
from demesne.ui.widgets import button, label

_TABLE_RULES = {"players_roll": "Players roll", "orders_at_once": "Carry out orders as they are given"}
_MOST_ANNOUNCED = 4


class TurnMenu(QObject):
    resolved = Signal()

    def __init__(
        self,
        session: Session,
        view: MapView,
        commands: Commands,
        toolbar: QToolBar,
        show_log: Callable[[], None],
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._show_log = view, session, show_log
        self._until: Stop = "step"
        """How far to go on after a ruling. One found waiting never leads further than was asked."""
        self.may_begin: Callable[[], bool] = lambda: True
        """Asked before a turn is begun."""
        self.date = label(wrap=False)
        self.date.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.date.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.date.setMinimumWidth(60)
        self.date.setContentsMargins(0, 0, 8, 0)
        toolbar.addWidget(self.date)
        commands.add("Turn", "Play one step", partial(self.play, "step"), "F7", "step-forward")
        phase = commands.add("Turn", "Play one phase", partial(self.play, "phase"), "Shift+F7", "play")
        one_round = commands.add("Turn", "Play one round", partial(self.play, "round"), "F8", "skip-next")
        whole = commands.add("Turn", "Resolve the turn", partial(self.play, "turn"), "F9", "fast-forward")
        commands.separate("Turn")
        self._table_rules = {
            name: commands.toggle("Turn", text, partial(self._set, text, name))
            for name, text in _TABLE_RULES.items()
        }
        commands.separate("Turn")
        self.time = TimePanel(session, view)
        commands.add("Turn", "Forecast…", partial(ForecastDialog, view, session), "F6", "chart-bell-curve")
        commands.add("Turn", "Earlier turns", self.time.pop_up, "Ctrl+Shift+H", "history")
        commands.add(
            "Turn", "Charts of the regents…", partial(HistoryDialog, view, session), icon="chart-line"
        )
        commands.add(
            "Turn",
            "Chronicle of a province…",
            partial(HistoryDialog, view, session, True),
            icon="book-open-variant",
        )
        self.resolve = button("Resolve turn", whole.trigger, primary=True)
        # A stray Enter or Space must not play another turn.
        self.resolve.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.resolve.setDefault(False)
        self.resolve.setToolTip(whole.toolTip())
        toolbar.addActions([phase, one_round])
        toolbar.addWidget(self.resolve)
        self.aftermath = AftermathPanel(session, view)
        self.ruling = RulingPanel(session, view, lambda *ruled: self.play(self._until, *ruled))
        session.changed.connect(self._follow)
        session.ordered.connect(self._carry_out_given)
        self._follow()

    def play(self, until: Stop, answer: Answer | None = None, accepts_proposals: bool = False) -> None:
        session, turn = self._session, self._session.game.turn
        if until != "given" and not session.game.world.clock.phase and not self.may_begin():
            return
        self._until = until
        self._view.use(None)
        lost, battlefield = "", self.ruling.battlefield if answer else None
        told = len(session.game.world.log)
        if session.attempt(session.require_live):
            with (
                busy(self._view, f"Playing turn {turn}…", after=0.05, repaints=True) as progress,
                session.working("Playing", until),
            ):
                resolve = partial(
                    session.campaign.resolve,
                    until,
                    accepts_proposals,
                    answer=answer,
                    progress=progress,
                    stewarded=session.stewarded(),
                    waits_for_the_table=bool(answer and DIE not in answer.key),
                )
                retry = Retry(
                    f"Turn {turn} has not been played.", partial(self.play, until, answer, accepts_proposals)
                )
                session.is_playing = True
                try:
                    lost = session.campaign.lost() if session.attempt(resolve, retry) else ""
                finally:
                    session.is_playing = False
        if until != "given":
            self._show_log()
        if session.game.turn == turn and until != "turn" and not battlefield:
            self._announce(list(session.game.world.log)[told:])
        if battlefield:
            self.aftermath.tell(list(session.records(turn).log)[told:], battlefield)
        if session.game.turn > turn:
            text = f"Turn {turn} is resolved. Undo takes it back{' to your last ruling' * bool(answer)}."
            if session.game.turn in session.game.world.settings.kept_orders:
                text += " The next turn's earlier orders wait under Needs you."
            session.say(text)
            self.resolved.emit()
        if lost:
            played = f"Turn {turn} is {'resolved' if session.game.turn > turn else 'under way'}."
            session.said.emit(f"{played} The campaign and its backups have lost {lost}.", True)

    def _carry_out_given(self) -> None:
        """After an order has been queued, if the GM plays that way."""
        game = self._session.game
        if game.world.settings.orders_at_once and rounds_left(game) and not game.world.clock.ruling:
            self.play("given")

    def _announce(self, events: list[Event]) -> None:
        """What has just befallen anyone, and how the acting regent's orders went."""
        acting = self._session.regent
        told = [e for e in events if e.headline or (e.regent == acting and e.success is not None)]
        if told:
            lines = [f"{e.text} (Rolled {e.roll}.)" if e.roll else e.text for e in told[-_MOST_ANNOUNCED:]]
            self._session.say("\n".join(lines))

    def _set(self, label: str, name: str, is_on: bool) -> None:
        self._session.edit(label, lambda game: game.world.update(game.world.settings, **{name: is_on}))
        self._follow()

    def _follow(self) -> None:
        game = self._session.game
        for name, action in self._table_rules.items():
            action.setChecked(getattr(self._session.campaign.world.settings, name))
        text = f"Turn {game.turn} · {game.ruleset.calendar(game.turn)}"
        if self._session.past_turn:
            text = f"End of turn {game.turn}"
        elif game.world.clock.phase:
            phase = phases_left(game)[0]
            is_open = isinstance(phase, ActionRound) and game.world.settings.orders_at_once
            text = f"Turn {game.turn} · {'now' if is_open else 'next'}: {phase.name}"
        if self._session.fogged and self._session.regent:
            text = f"As they see it · Turn {game.turn}"
        self.date.setText(text)
        self.resolve.setEnabled(self._session.is_live)
