"""The form that a paused turn puts to the GM. It follows any edit of the world."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QListWidget, QWidget

from demesne.engine.rulings import Question, RulingForm
from demesne.engine.turn import waiting_form
from demesne.model import Answer, Refusal
from demesne.ui.forms import Form
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import Panel
from demesne.ui.panels.battle import battle_view
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row, scrolling

_TALLEST_FORM = 260


class RulingPanel(Panel):
    def __init__(
        self, session: Session, view: MapView, answered: Callable[[Answer | None, bool], None]
    ) -> None:
        """`answered` also learns whether to accept all later proposals."""
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter, width=500)
        self._asked: RulingForm | None = None
        self._main: Question | None = None
        """The first question, if it is a choice. Its options are listed in full."""
        self.heading, self.question, self._battle = label(role="heading"), label(), scrolling(QWidget())
        self.options = QListWidget()
        self.options.setWordWrap(True)
        self.options.setAccessibleName("Ruling")
        self.options.currentRowChanged.connect(self._reconsider)
        self.form = Form(session.game, {}, {}, lambda name: False)
        self._scroller = scrolling(self.form)
        self.note = QLineEdit(
            placeholderText="Your words, if any: players who hear of the result will read them"
        )
        self.problem = label(role="problem")
        self.ok = button("Rule and go on", lambda: answered(self._answer(), False), primary=True)
        self.ok.setToolTip("You can edit anything before you go on.")
        self.accept_rest = button(
            "Rule, and accept the later proposals", lambda: answered(self._answer(), True)
        )
        self.arrange(
            column(
                self.heading,
                self.question,
                self._battle,
                self.options,
                self._scroller,
                self.problem,
                self.note,
                row(self.accept_rest, None, self.ok),
            )
        )
        session.changed.connect(self._follow)
        self._follow()

    def area(self) -> QRect:
        """Beside an order's form."""
        return super().area().adjusted(0, 0, -self.view.covered, 0)

    def _answer(self) -> Answer | None:
        if self._asked is None:
            return None
        values = self.form.readable()
        if self._main:
            values[self._main.name] = self._main.options(self._asked.game)[self.options.currentRow()]
        return Answer(note=self.note.text().strip(), key=self._asked.key, form=values)

    def _follow(self) -> None:
        game = self.session.game
        if (ruling := game.world.clock.ruling) is None or not self.session.is_live:
            self._asked = None
            self.hide()
            return
        earlier, clock = self._asked, game.world.clock
        # A step may have several forms, and one that has been answered is no longer being filled in.
        is_done = (
            earlier and earlier.key != ruling.key and any(one.key == earlier.key for one in clock.answers)
        )
        need = waiting_form(game, None if is_done else self._answer())
        is_new = not (earlier and need and need.form.key == earlier.key)
        self._show(need.form if need else None)
        if is_new:
            self.note.clear()
            self._focus_first()
            self.session.go_to(need.form.province if need else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.ok.click()

    def _check(self) -> None:
        try:
            self.form.values()
            self.problem.clear()
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        self.problem.setVisible(bool(self.problem.text()))
        for control in (self.ok, self.accept_rest):
            control.setEnabled(not self.problem.text())

    def _focus_first(self) -> None:
        """A lone number, such as a die, can be typed at once."""
        boxes = self.form.findChildren(QAbstractSpinBox)
        if len(boxes) == 1 and not self._main:
            boxes[0].setFocus()
            boxes[0].selectAll()
        else:
            (self.options if self._main else self.ok).setFocus()

    def _reconsider(self) -> None:
        """Later questions, and what is proposed for them, may hang on the first answer."""
        if (answer := self._answer()) and self._main:
            first = replace(answer, form={self._main.name: answer.form[self._main.name]})
            need = waiting_form(self.session.game, first)
            self._show(need.form if need else None)

    def _show(self, asked: RulingForm | None) -> None:
        game, questions = self.session.game, asked.questions if asked else []
        self._asked, self._main = asked, next((one for one in questions[:1] if one.options(game)), None)
        self.question.setText(
            asked.text if asked else "After your edit there is nothing left to rule on here."
        )
        self.options.setVisible(self._main is not None)
        if self._main:
            values = self._main.options(game)
            self.options.blockSignals(True)
            self.options.clear()
            self.options.addItems([self._main.param.show(game, value) for value in values])
            self.options.setCurrentRow(values.index(self._main.value))
            self.options.blockSignals(False)
            self.options.setFixedHeight(min(max(len(values), 3), 8) * (self.fontMetrics().height() + 4) + 8)
        rest = [one for one in questions if one is not self._main]
        self.form = Form(
            game,
            {one.name: one.param for one in rest},
            {one.name: one.value for one in rest},
            lambda name: False,
        )
        self.form.changed.connect(self._check)
        self._check()
        self._scroller.setWidget(self.form)
        self._scroller.setFixedHeight(min(self.form.sizeHint().height() + 4, _TALLEST_FORM))
        card = asked.battle if asked else None
        self._scroller.setVisible(bool(rest) and not card)
        self.heading.setText(f"Battle in {card.province.name}" if card else "Your ruling")
        self.question.setVisible(not card)
        self._battle.setVisible(bool(card))
        self._width = 660 if card else 500
        if card:
            self._battle.setWidget(shown := battle_view(self.session, self.view, card, self.form.editors))
            self._battle.setFixedHeight(min(shown.heightForWidth(620) + 4, self.area().height() - 230))
        self.pop_up()

    @property
    def battlefield(self) -> int | None:
        return self._asked.province if self._asked and self._asked.battle else None
