"""The slider that shows the map as any turn left it."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from demesne.campaign.going_back import go_back
from demesne.engine import Game
from demesne.model.names import counted
from demesne.model.snapshot import opening_world
from demesne.render.modes import changed_provinces
from demesne.store import Damaged
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Retry, Session
from demesne.ui.widgets import button, column, icon_button, label, row


class TimePanel(PassingPanel):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter, width=560)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Turn to show")
        self.slider.setPageStep(1)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.caption = label(wrap=False)
        self.replay = button("Go back to its start", self._rewind)
        self.arrange(
            column(
                row(self.slider, icon_button("close", "Back to the present", self.leave)),
                row(self.caption, None, self.replay),
            )
        )
        self.slider.valueChanged.connect(self._travel)
        session.changed.connect(self._follow)

    def pop_up(self) -> None:
        self.show()
        self._follow()
        super().pop_up()
        self.slider.setFocus()

    def leave(self) -> None:
        super().leave()
        self._travel(0)

    def _travel(self, turn: int) -> None:
        self.session.look(self.session.fogged, turn if turn in self.session.campaign.world.annals else None)

    def _follow(self) -> None:
        session, world, turn = self.session, self.session.campaign.world, self.session.past_turn
        changed = self._changed_in(turn) if turn and not session.fogged and not self.isHidden() else []
        self.view.point_out(changed)
        if self.isHidden():
            return
        self.slider.blockSignals(True)
        self.slider.setRange(1, world.clock.turn)
        self.slider.setValue(turn or world.clock.turn)
        self.slider.blockSignals(False)
        marked = f": {counted(len(changed), 'province')} changed, in blue" * bool(changed)
        self.caption.setText(
            f"The end of turn {turn}{marked}." if turn else "The present. Slide left for earlier turns."
        )
        self.replay.setEnabled(turn is not None and not session.fogged)

    def _changed_in(self, turn: int) -> list[int]:
        """None are marked if the start of the turn cannot be read: its end is still worth seeing."""
        with suppress(Damaged):
            if before := opening_world(self.session.campaign.world, turn):
                return list(changed_provinces(before, self.session.game.world))
        return []

    def _rewind(self) -> None:
        turn = self.session.past_turn
        self.leave()
        if turn:
            self._go_back_to(turn)

    def _go_back_to(self, turn: int) -> None:
        session = self.session
        retry = Retry(f"The campaign has not gone back to turn {turn}.", lambda: self._go_back_to(turn))

        def abandon(game: Game) -> None:
            session.campaign.back_up(f"abandoned at turn {game.turn}")
            go_back(game, turn)

        if session.edit(f"Go back to turn {turn}", abandon, retry):
            session.say(
                f"Back at the start of turn {turn}. The later turns are kept as a backup, "
                "and their orders will be offered again."
            )
