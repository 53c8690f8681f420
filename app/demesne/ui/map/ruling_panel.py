"""The question that a paused turn puts to the GM."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QSpinBox

from demesne.model import Answer, Ruling
from demesne.ui.map.panel import Panel
from demesne.ui.map.view import MapView
from demesne.ui.widgets import button, column, label, row


class RulingPanel(Panel):
    def __init__(self, view: MapView, answered: Callable[[Answer], None]) -> None:
        super().__init__(view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter, width=460)
        self._ruling: Ruling | None = None
        self.question = label()
        self.options = QListWidget()
        self.options.setWordWrap(True)
        self.options.setAccessibleName("Ruling")
        self.number = QSpinBox(minimum=0, maximum=999_999)
        self.number.setAccessibleName("Ruling")
        self.note = QLineEdit(placeholderText="Words for the log, if any")
        self.ok = button("Rule and go on", lambda: answered(self._answer()), primary=True)
        self.note.returnPressed.connect(self.ok.click)
        advice = label("You can edit anything before you go on.", "quiet", wrap=False)
        self.arrange(
            column(
                label("Your ruling", "heading"),
                self.question,
                self.options,
                self.number,
                self.note,
                row(advice, None, self.ok),
            )
        )
        view.session.changed.connect(self._follow)
        self._follow()

    def _answer(self) -> Answer:
        has_options = self._ruling and self._ruling.options
        return Answer(
            self.options.currentRow() if has_options else self.number.value(), self.note.text().strip()
        )

    def _follow(self) -> None:
        ruling = self.view.session.game.world.clock.ruling
        if ruling is self._ruling:
            return
        self._ruling = ruling
        if ruling is None:
            self.hide()
            return
        self.question.setText(ruling.question)
        self.options.clear()
        self.options.addItems(ruling.options)
        self.options.setCurrentRow(ruling.proposed)
        self.options.setFixedHeight(
            min(max(len(ruling.options), 3), 8) * (self.fontMetrics().height() + 4) + 8
        )
        self.options.setVisible(bool(ruling.options))
        self.number.setValue(ruling.proposed)
        self.number.setVisible(not ruling.options)
        self.note.clear()
        self.pop_up()
        (self.options if ruling.options else self.number).setFocus()
        self.view.session.go_to(ruling.province)
