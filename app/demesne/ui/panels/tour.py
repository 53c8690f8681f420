"""A short tour of the first turn. Each step gives way when the GM has done it."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from demesne.ui.map.view import MapView
from demesne.ui.panels.base import Panel
from demesne.ui.preferences import preferences
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row

_SEEN = "tour seen"


class Tour(Panel):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, width=330)
        self._steps: list[tuple[str, Callable[[], bool]]] = [
            (
                "Click a province to see it on the right. The wheel zooms, and a drag pans.",
                lambda: bool(session.provinces),
            ),
            (
                "Right-click one of {regent}'s provinces. Each order shows its cost and "
                "chance. Choose one, and queue it.",
                lambda: bool(session.game.world.orders.by("regent", session.regent)),
            ),
            ("Now press Resolve turn. The digest shows each roll.", lambda: session.game.turn > self._turn),
            (
                "That is a turn, and Undo takes it back. The Orders and Turn menus hold players' "
                "orders, stewards and reports; the tools on the left redraw the map.",
                lambda: False,
            ),
        ]
        self._step, self._turn = 0, 0
        self.heading, self.text = label(role="heading"), label()
        self.next = button("Next", self._advance)
        self.arrange(
            column(self.heading, self.text, row(None, self.next, button("Close the tour", self._dismiss)))
        )
        session.changed.connect(self._follow)
        session.selection_changed.connect(self._follow)

    def offer(self) -> None:
        if not preferences().contains(_SEEN):
            self.start()

    def start(self) -> None:
        self._step, self._turn = -1, self.session.game.turn
        self._advance()

    def _advance(self) -> None:
        self._step += 1
        session = self.session
        self.heading.setText(f"Your first turn: {self._step + 1} of {len(self._steps)}")
        regent = session.game.regent_name(session.regent) if session.regent else "a regent"
        self.text.setText(self._steps[self._step][0].format(regent=regent))
        self.next.setVisible(self._step < len(self._steps) - 1)
        self.pop_up()

    def _follow(self) -> None:
        if self.isVisible() and self._steps[self._step][1]():
            self._advance()

    def _dismiss(self) -> None:
        preferences().setValue(_SEEN, True)
        self.hide()
