"""Renaming a province in place, and asking before a cut, a merge or a deletion."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSpinBox

from demesne.model.entities import MAX_NAME
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row

_TOP_RIGHT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
_LOSSES_SHOWN = 10


class NameEditor(QLineEdit):
    def __init__(self, session: Session, view: MapView, province: int) -> None:
        super().__init__(session.game.world.provinces[province].name, view, maxLength=MAX_NAME)
        self._session = session
        self._view, self._province = view, province
        self.setAccessibleName("Name of the province")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resize(170, self.sizeHint().height())
        self.move(view.viewport.to_screen(view.map.anchor(province)).toPoint() - QPoint(85, 2))
        self.editingFinished.connect(self._finish)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self._finish()
        else:
            super().keyPressEvent(event)
        event.accept()

    def _finish(self) -> None:
        self.blockSignals(True)
        if (name := self.text().strip()) and (
            province := self._session.game.world.provinces.get(self._province)
        ):
            self._session.edit("Rename", lambda game: game.world.update(province, name=name))
        self._view.setFocus()
        self.hide()
        self.deleteLater()


class _Question(PassingPanel):
    """One that Enter agrees to."""

    ok: QPushButton

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.ok.click()
        else:
            super().keyPressEvent(event)


class SubdividePanel(_Question):
    def __init__(self, session: Session, view: MapView, subdivide: Callable[[int], None]) -> None:
        super().__init__(session, view, _TOP_RIGHT)
        self.count = QSpinBox(minimum=2, maximum=200, value=4, suffix=" provinces")
        self.count.setAccessibleName("How many provinces")
        self.ok = button("Subdivide", lambda: subdivide(self.count.value()), primary=True)
        self.ok.clicked.connect(self.leave)
        self.arrange(
            row(
                label("Cut the selection into", wrap=False), self.count, self.ok, button("Cancel", self.leave)
            )
        )


class LossPanel(_Question):
    """Says what a change would cost. It goes if the selection or the campaign changes, being out of date."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, _TOP_RIGHT, width=420)
        self.question, self.losses = label(role="heading"), label()
        self._go_ahead: Callable[[], None] = lambda: None
        self.ok = button("", self._agree, primary=True)
        self.arrange(column(self.question, self.losses, row(None, self.ok, button("Cancel", self.leave))))
        session.selection_changed.connect(self.hide)
        session.changed.connect(self.hide)

    def ask(self, question: str, verb: str, losses: list[str], go_ahead: Callable[[], None]) -> None:
        more = [f"And {len(losses) - _LOSSES_SHOWN} more."] if losses[_LOSSES_SHOWN:] else []
        self._go_ahead = go_ahead
        self.question.setText(question)
        self.ok.setText(verb)
        self.losses.setText("\n".join([*losses[:_LOSSES_SHOWN], *more]))
        self.pop_up()
        self.setFocus()

    def _agree(self) -> None:
        self.leave()
        self._go_ahead()
