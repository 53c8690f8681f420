"""Players' messages on the left, and how each line is read on the right. Every fix is an edit of the text."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QPlainTextEdit, QSplitter, QWidget

from demesne.campaign.ordering import Reviewed, players, queue_read, without_orders
from demesne.campaign.refusals import tell_refusals
from demesne.engine import Game
from demesne.engine.wording import write_order
from demesne.formats.mail.html import html_text
from demesne.formats.mail.markers import Marker
from demesne.formats.order_files import read_orders_file, split_lines
from demesne.formats.orders import read_orders, readings_of, write_with_round
from demesne.formats.written_order import ACCEPTED, QUEUED, WrittenOrder
from demesne.model import Refusal
from demesne.model.names import counted, fold, listed
from demesne.ui.dialogs.correct_order import CorrectionDialog
from demesne.ui.preferences import keep_unqueued, unqueued
from demesne.ui.quotes import quote_lines, quote_summary
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.widgets import boxed, button, column, combo, dropped_files, fill_combo, label, row, tooltip

_PAUSE_MS = 350
_MOST_NAMED = 12

_Changes = list[tuple[WrittenOrder, str]]
"""Lines, from the top down, and the text to put in the place of each."""


class _MessagesEdit(QPlainTextEdit):
    refused = Signal(str)

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            self.insertPlainText(_pasted_text(source))
        except Refusal as refusal:
            self.refused.emit(f"Nothing was pasted. {refusal}")


class OrdersInDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setAcceptDrops(True)
        self.setWindowTitle("Take in players' orders")
        self._session = session
        self._turn = session.campaign.game.turn
        self._lines: list[Reviewed] = []
        self._fixes: dict[str, _Changes] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.review)
        self.text = _MessagesEdit(
            placeholderText="Paste players' messages here, or drop .eml and text files."
        )
        self.text.setAccessibleName("Messages")
        self.text.setAcceptDrops(False)
        self.text.setPlainText(unqueued(session.campaign.folder.path, self._turn))
        self.text.refused.connect(self._complain)
        self.text.textChanged.connect(lambda: self._pause.start())
        self.table = RowsView("How each line is read", stretch=2, sortable=False)
        self.table.hint = "Each line appears here, with how it is read and what it would cost."
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.fixes = combo("Fix the selected line", width=30)
        self.fix = button("Apply", self._apply_fix)
        self.correct = button("Correct…", self._correct)
        self.forgetting = combo("Forget a taught word", width=18)
        self.forgetting.activated.connect(self._forget)
        self.replacing = QCheckBox("Replace these regents' queued orders")
        self.replacing.toggled.connect(self.review)
        self.awaited, self.problem = label(role="quiet"), label(role="problem")
        self.ok = button("Queue orders", self.queue, primary=True)

        sides = QSplitter(childrenCollapsible=False)
        sides.addWidget(
            boxed(column(self.text, row(button("Add files…", self._choose_files), None, self.forgetting)))
        )
        fixing = row(self.fixes, self.fix, self.correct)
        fixing.setStretch(0, 1)
        sides.addWidget(boxed(column(self.table, fixing)))
        sides.setSizes([400, 660])
        ending = row(self.replacing, None, button("Close", self.reject), self.ok)
        layout = column(sides, self.awaited, self.problem, ending)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(1080, 620)

    def open_with(self, paths: Sequence[Path]) -> None:
        """What was left from another turn gives way, as an edit that Ctrl+Z takes back."""
        if self._turn != (turn := self._session.campaign.game.turn):
            self._turn = turn
            self.text.selectAll()
            self.text.insertPlainText(unqueued(self._session.campaign.folder.path, turn))
            self.replacing.setChecked(False)
        self.add_files(paths)
        self.open()
        self.text.setFocus()

    def remind(self) -> bool:
        """Whether any order waits to be queued. If none does, it closes."""
        if self.ok.isEnabled():
            self._complain(
                "These orders are not queued, so the turn waits. Queue them, or close this and play on."
            )
        else:
            self.reject()
        return self.ok.isEnabled()

    def add_files(self, paths: Sequence[Path]) -> None:
        problems = []
        for path in paths:
            try:
                self.text.appendPlainText(read_orders_file(path).among_others() + "\n")
            except Refusal as refusal:
                problems.append(str(refusal))
        self.review()
        if problems:
            self._complain(" ".join(problems))

    def review(self) -> None:
        self._pause.stop()
        self._complain("")
        game = self._session.campaign.game
        self._keep_text()
        with self._session.working("Reading the orders", self.text.blockCount() // 20), game.world.trial():
            try:
                self._lines = self._take(game)
            except Refusal as refusal:
                self._lines = []
                self._complain(str(refusal))
            self.awaited.setText(_awaited(game))
        headers = ("Line", "Regent", "What is written, and how it is read", "Cost and odds")
        self.table.show_rows(headers, [_row(game, line) for line in self._lines])
        count = sum(_is_queued(line) for line in self._lines)
        self.ok.setText(f"Queue {counted(count, 'order')}")
        self.ok.setEnabled(bool(count))
        taught = {word: f"{word} = {meaning}" for word, meaning in sorted(game.world.settings.words.items())}
        fill_combo(self.forgetting, {"": "Forget a word…", **taught}, "")
        self.forgetting.setVisible(bool(taught))
        self._follow_selection()

    def queue(self) -> None:
        """Lines that are refused stay to be mended, among the others struck out."""
        lines: list[Reviewed] = []
        if not self._session.edit("Queue players' orders", lambda game: lines.extend(self._take(game))):
            return
        queued = [line.written for line in lines if _is_queued(line)]
        self._session.say(f"Queued {counted(len(queued), 'order')}.")
        self.replacing.setChecked(False)
        left = defaultdict[int, str](str)  # The refused orders of a line of which others were queued.
        for line in lines:
            if line.order and line.written.draft and not line.quote.ok:
                left[line.written.line] += "\n" + write_with_round(
                    self._session.campaign.game, line.written.draft
                )
        if refused := sum(not line.quote.ok for line in lines):
            self._rewrite(
                [(written, QUEUED + written.text + left.get(written.line, "")) for written in queued]
            )
            self._complain(
                f"Queued {counted(len(queued), 'order')}. Left in red: {counted(refused, 'line')}."
            )
        else:
            self.text.clear()
            self.accept()

    def done(self, result: int) -> None:
        self._keep_text()
        super().done(result)

    def _keep_text(self) -> None:
        keep_unqueued(self._session.campaign.folder.path, self._turn, self.text.toPlainText())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)) or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_files(event):
            self.add_files(paths)
        else:
            self.text.appendPlainText("")
            self.text.moveCursor(QTextCursor.MoveOperation.End)
            self.text.insertFromMimeData(event.mimeData())

    def _take(self, game: Game) -> list[Reviewed]:
        lines = list(read_orders(game, self.text.toPlainText(), as_messages=True))
        reviewed = queue_read(game, lines, self.replacing.isChecked())
        tell_refusals(game, reviewed, self.replacing.isChecked())
        return reviewed

    def _choose_files(self) -> None:
        patterns = "Messages (*.eml *.mbox *.txt);;All files (*)"
        self.add_files([Path(name) for name in QFileDialog.getOpenFileNames(self, "Add", "", patterns)[0]])

    def _selected(self) -> WrittenOrder | None:
        chosen = self.table.selectionModel().selectedRows()
        return self._lines[chosen[0].row()].written if chosen else None

    def _follow_selection(self) -> None:
        written = self._selected()
        self._fixes = self._fixes_for(written) if written and not written.passed else {}
        names = list(self._fixes) or ["Select a line to see other readings"]
        fill_combo(self.fixes, {name: name for name in names}, names[0])
        self.fixes.setToolTip(tooltip(*list(self._fixes)[:4]))
        for widget in (self.fixes, self.fix):
            widget.setEnabled(bool(self._fixes))
        self.correct.setEnabled(bool(written and written.regent and written.labels and not written.passed))
        if written and not self.text.hasFocus():
            cursor = QTextCursor(self.text.document().findBlockByNumber(written.line - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)

    def _fixes_for(self, written: WrittenOrder) -> dict[str, _Changes]:
        game, lines = self._session.campaign.game, split_lines(self.text.toPlainText())

        def source(one: WrittenOrder) -> str:
            return "\n".join(lines[one.line - 1 : one.line - 1 + one.length])

        cause = written.line if written.held_by is None else written.held_by
        held = [line.written for line in self._lines if line.written.held_by == cause]
        fixes: dict[str, _Changes] = {}
        if written in held:
            fixes["Accept this order"] = [(written, ACCEPTED + source(written))]
        if held and held != [written]:
            accepting = f"Accept the {counted(len(held), 'order')} held back by line {cause}"
            fixes[accepting] = [(one, ACCEPTED + source(one)) for one in held]
        if written.regent is None:
            for name in self._likely_writers(game, "\n".join(lines[: written.line][-30:])):
                fixes[f"From here on, for {name}"] = [
                    (written, f"{Marker.ACCEPTED.line(name)}\n{source(written)}")
                ]
        for text in readings_of(game, written):
            fixes[f"Read as: {'; '.join(text.splitlines())}"] = [(written, text)]
        # Without the sentence, the orders that it holds back would be queued.
        others = [] if written in held else held
        leaving = (
            f"Leave it out, with the {counted(len(others), 'order')} held back" if others else "Leave it out"
        )
        fixes[leaving] = [
            (one, f"# {one.text}") for one in sorted([written, *others], key=lambda one: one.line)
        ]
        return fixes

    def _likely_writers(self, game: Game, above: str) -> list[str]:
        """Whoever was last named above the line, then the players, the acting regent first."""
        acting, said = self._session.regent, fold(above)
        regents = sorted(
            game.world.regents,
            key=lambda one: (-said.rfind(fold(one.name)), not one.player, one.id != acting, one.name),
        )
        return [game.regent_name(regent.id) for regent in regents]

    def _apply_fix(self) -> None:
        if self._pause.isActive():
            self.review()  # The text has moved under the table, so the choice may be for another line.
        elif changes := self._fixes.get(self.fixes.currentData()):
            self._rewrite(changes)

    def _correct(self) -> None:
        if self._pause.isActive():
            self.review()
        elif (written := self._selected()) and written.regent and written.labels:
            game = self._session.campaign.game
            form = CorrectionDialog(self, game, written.regent, written.text, written.labels)

            def apply() -> None:
                if form.taught:
                    self._set_words("Teach a word", game.world.settings.words | form.taught)
                self._rewrite([(written, form.text)])

            form.accepted.connect(apply)
            form.finished.connect(form.deleteLater)
            form.open()

    def _forget(self) -> None:
        if forgotten := self.forgetting.currentData():
            words = self._session.campaign.game.world.settings.words
            self._set_words("Forget a word", {word: words[word] for word in words if word != forgotten})
            self.review()

    def _set_words(self, title: str, words: dict[str, str]) -> None:
        self._session.edit(title, lambda game: game.world.update(game.world.settings, words=words))

    def _rewrite(self, changes: _Changes) -> None:
        """As one edit that Ctrl+Z takes back. The next line with a problem is then selected."""
        lines = self.text.toPlainText().splitlines()
        # A line that stands for several orders has several entries, and is changed once.
        for written, text in reversed({written.line: (written, text) for written, text in changes}.values()):
            lines[written.line - 1 : written.line - 1 + written.length] = [text]
        self.text.selectAll()
        self.text.insertPlainText("\n".join(lines))
        self.review()
        self.table.select_first(lambda shown: shown.tone == "problem")

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))


def _pasted_text(source: QMimeData) -> str:
    """The plain text that a mail program copies has lost its striking and its quotation bars."""
    text = html_text(source.html()) if source.hasHtml() else ""
    if "~~" not in text and "\n>" not in f"\n{text}":
        text = source.text() or text
    split_lines(text)
    return text


def _is_queued(line: Reviewed) -> bool:
    return line.order is not None and line.quote.ok


def _row(game: Game, line: Reviewed) -> Row:
    written, order, quote = line.written, line.order, line.quote
    start = [str(written.line), game.regent_name(written.regent) if written.regent else ""]
    if written.passed:
        return Row([*start, written.text[:200], written.passed.capitalize()], tone="quiet")
    reading = [f"→ {write_order(game, order)}"] if order else []
    if order is None or not quote.ok:
        said = "\n".join([written.text[:400], *reading, *quote.refusals])
        return Row([*start, said, "Refused" if order else "Unclear"], tone="problem")
    summary = f"{quote_summary(game, quote)}\nRound {order.round}"
    return Row([*start, "\n".join([written.text, *reading]), summary], tip=quote_lines(game, quote))


def _awaited(game: Game) -> str:
    names = sorted(regent.name for regent in without_orders(game, players(game) or list(game.world.regents)))
    if len(names) > _MOST_NAMED * 4:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return f"No orders yet from {listed(names)}." if names else "Every player has sent orders."
