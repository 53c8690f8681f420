"""The caption over a turn that is being played back, with the way out of it."""

from PySide6.QtCore import Qt

from demesne.ui.map.replaying import Replaying
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import Panel
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row


class ReplayCaption(Panel):
    def __init__(self, session: Session, view: MapView, replaying: Replaying) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter, width=520)
        self._replaying = replaying
        self.heading, self.text = label(role="heading", wrap=False), label()
        self.arrange(
            column(row(self.heading, None, button("Back to the present", replaying.stop)), self.text)
        )
        replaying.shown.connect(self._follow)
        replaying.ended.connect(self.hide)

    def _follow(self) -> None:
        game, (step, steps) = self.session.game, self._replaying.progress
        if event := self._replaying.event_shown:
            self.heading.setText(f"Turn {game.turn} again: {step} of {steps}")
            self.text.setText(
                f"{game.regent_name(event.regent)}: {event.text}" if event.regent else event.text
            )
            self.pop_up()
