"""Full-size tables of every regent, province, holding and unit, to sort, edit, copy and paste."""

import csv
import io
import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QCompleter,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTabWidget,
    QWidget,
)

from demesne.campaign.corrections import correct
from demesne.engine.game import Game
from demesne.engine.params import Amount, Choice, Field, Flag, Text
from demesne.engine.records import value_of
from demesne.model import Entity, Holding, Province, Refusal, Regent, Unit
from demesne.render.arms import arms_of
from demesne.render.surface import Symbol
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.records import editable_fields, is_optional, reason_box
from demesne.ui.dialogs.relations import RelationsView
from demesne.ui.rows import Row, RowsModel
from demesne.ui.session import Session
from demesne.ui.widgets import column, label, row

_Index = QModelIndex | QPersistentModelIndex
_TITLES: dict[type[Entity], str] = {
    Regent: "Regents",
    Province: "Provinces",
    Holding: "Holdings",
    Unit: "Units",
}
_WIDEST_COLUMN = 220
_OF_TABLES = "Type in a cell to change it. Ctrl+C and Ctrl+V work with a spreadsheet."
_OF_RELATIONS = "Regents with no tie are left out. Click a regent's arms to act for them."


class EntityModel(RowsModel):
    def __init__(self, session: Session, kind: type[Entity], reason: QLineEdit) -> None:
        super().__init__()
        self._session, self._kind, self._reason = session, kind, reason
        self.is_scrolled = False
        self.fields = [
            f for f in editable_fields(session.game, kind).values() if f.name not in ("arms", "colour")
        ]

    def refresh(self) -> None:
        game = self._session.game
        rows = [
            Row([_cell(game, entity, field) for field in self.fields], entity, arms=_arms(game, entity))
            for entity in game.world.tables[self._kind.table]
        ]
        self.show([field.param.label for field in self.fields], rows)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        """A unit's row is headed by its number, and another's by its name once that has scrolled away."""
        if orientation == Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return super().headerData(section, orientation, role)
        entity = self.rows[section].entity if section < len(self.rows) else None
        if isinstance(entity, Unit):
            return str(entity.id)
        return (
            shorten(self.rows[section].cells[0], 26, placeholder="…") if entity and self.is_scrolled else None
        )

    def choices(self, column: int) -> list[str]:
        game, param = self._session.game, self.fields[column].param
        return [param.show(game, value) for value in param.values(game)]

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self._session.is_live else flags

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return super().data(index, Qt.ItemDataRole.DisplayRole if role == Qt.ItemDataRole.EditRole else role)

    def enter(self, cells: Sequence[tuple[int, int, str]]) -> None:
        """Each is a row, a column and its text. All are taken, or none."""
        changed = [(row, at, text.strip()) for row, at, text in cells if text != self.rows[row].cells[at]]

        def change(game: Game) -> None:
            for line, group in groupby(changed, lambda cell: cell[0]):
                if entity := self.rows[line].entity:
                    try:
                        values = {
                            self.fields[at].name: _value(game, entity, self.fields[at], t)
                            for _, at, t in group
                        }
                        correct(game, entity, values, self._reason.text())
                    except Refusal as refusal:
                        raise Refusal(f"Row {line + 1}: {refusal} Nothing was changed.") from None

        if changed:
            self._session.commit(f"Edit {_TITLES[self._kind].lower()}", change)


class EntityTable(QTableView):
    entered = Signal(list)

    def __init__(self, source: EntityModel) -> None:
        super().__init__(wordWrap=False)
        self.setAlternatingRowColors(True)
        self.source = source
        self.setModel(source)
        self.setItemDelegate(_Completing(self))
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setResizeContentsPrecision(100)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.horizontalScrollBar().valueChanged.connect(self._head_rows)

    def _head_rows(self, scrolled: int) -> None:
        self.source.is_scrolled = scrolled > 0
        self.source.headerDataChanged.emit(Qt.Orientation.Vertical, 0, max(len(self.source.rows) - 1, 0))

    def refresh(self) -> None:
        """The cursor stays on its row's entity."""
        at, is_first = self.currentIndex(), not self.source.headers
        entity = self.source.rows[at.row()].entity if at.isValid() else None
        self.source.refresh()
        for index, shown in enumerate(self.source.rows if entity else ()):
            if entity and shown.entity and shown.entity.id == entity.id:
                self.setCurrentIndex(self.source.index(index, at.column()))
        if is_first:
            self.resizeColumnsToContents()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter moves down, as in a spreadsheet."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)

    def copy(self) -> None:
        """The selection. With the whole table, or with nothing selected, the headings too."""
        source, chosen = self.source, self.selectedIndexes()
        rows = sorted({index.row() for index in chosen}) or range(len(source.rows))
        columns = sorted({index.column() for index in chosen}) or range(len(source.headers))
        is_whole = (len(rows), len(columns)) == (len(source.rows), len(source.headers))
        text = io.StringIO()
        csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(
            [_inert(cells[column]) for column in columns]
            for cells in [*[source.headers] * is_whole, *(source.rows[row].cells for row in rows)]
        )
        QApplication.clipboard().setText(text.getvalue())

    def paste(self) -> None:
        """From the top left of the selection. One value fills every selected cell."""
        source, chosen = self.source, self.selectedIndexes()
        lines = [
            [_ESCAPED.sub("", cell) for cell in line or [""]]
            for line in csv.reader(io.StringIO(QApplication.clipboard().text(), newline=""), csv.excel_tab)
        ]
        lines = lines[1:] if lines[:1] == [list(source.headers)] else lines
        if not (lines and chosen):
            return
        top, left = min(index.row() for index in chosen), min(index.column() for index in chosen)
        cells = [(top + y, left + x, text) for y, line in enumerate(lines) for x, text in enumerate(line)]
        if len(cells) == 1:
            cells = sorted((index.row(), index.column(), lines[0][0]) for index in chosen)
        self.entered.emit(cells)


class _Completing(QStyledItemDelegate):
    def __init__(self, table: EntityTable) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        editor, completer = QLineEdit(parent), QCompleter(self._table.source.choices(index.column()), parent)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        editor.setCompleter(completer)
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != " ".join(index.data().split("\n")):
            rows = {index.row(), *(one.row() for one in self._table.selectedIndexes())}
            self._table.entered.emit([(row, index.column(), editor.text()) for row in sorted(rows)])


class TablesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, page: str = "") -> None:
        super().__init__(parent, "Tables")
        self._session, self.tabs, self.reason = session, QTabWidget(), reason_box()
        self.problem, self.tables = label(role="problem"), dict[str, EntityTable]()
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        for kind, title in _TITLES.items():
            if kind in session.game.ruleset.fields:
                table = self.tables[title] = EntityTable(EntityModel(session, kind, self.reason))
                table.setAccessibleName(title)
                table.entered.connect(partial(self._enter, table.source))
                self.filter.textChanged.connect(table.source.filter)
                self.tabs.addTab(table, title)
        self.relations = RelationsView(session)
        self.tabs.addTab(self.relations, "Relations")
        self.tabs.setCurrentWidget(self.relations if page == "Relations" else self.tables["Regents"])
        self._hint = label(role="quiet", wrap=False)
        self.setLayout(column(row(self.filter, self.reason), self.tabs, self.problem, self._hint))
        self._refreshing = QTimer(self, singleShot=True)
        self._refreshing.timeout.connect(self._refresh)
        self.tabs.currentChanged.connect(self._refresh)
        session.changed.connect(self._invalidate)
        QShortcut(QKeySequence.StandardKey.Undo, self, session.campaign.undo)
        self._refresh()
        self.resize(parent.window().size() * 0.9)
        self.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc leaves a cell, and one too many must not close the window."""
        if event.key() == Qt.Key.Key_Escape:
            self.problem.clear()
        else:
            super().keyPressEvent(event)

    def _invalidate(self) -> None:
        self._refreshing.start()

    def _refresh(self) -> None:
        self._hint.setText(_OF_RELATIONS if self.tabs.currentWidget() is self.relations else _OF_TABLES)
        if isinstance(table := self.tabs.currentWidget(), EntityTable):
            with self._session.working("Setting out the table", self.tabs.currentIndex()):
                table.refresh()

    def _enter(self, source: EntityModel, cells: list[tuple[int, int, str]]) -> None:
        try:
            if any(row >= len(source.rows) or column >= len(source.headers) for row, column, _ in cells):
                raise Refusal(
                    "What you pasted runs past the table's edge. To add rows, import it as a table."
                )
            source.enter(cells)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        else:
            self.problem.clear()
            self.reason.clear()


_FORMULA = re.compile(r"[=@]|[+-](?![\d.]+$)")
_ESCAPED = re.compile(r"^'(?=[=@+-])")


def _inert(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _arms(game: Game, entity: Entity) -> Symbol | None:
    return arms_of(game.world, entity.id) if isinstance(entity, Regent) else None


def _cell(game: Game, entity: Entity, field: Field) -> str:
    if not game.knows(entity, field.name):
        return "?"
    value = value_of(game, entity, field.name)
    return "" if value is None or value is False else field.param.show(game, value)


def _value(game: Game, entity: Entity, field: Field, text: str) -> Any:
    param = field.param
    if not text:
        if isinstance(param, Flag):
            return False
        if is_optional(game, type(entity), field.name):
            return None
        if isinstance(param, Text) and field.name != "name":
            return ""
        raise Refusal(f"{param.label} is needed.")
    if isinstance(param, Amount) and param.low >= 0 and text[0] in "+-":
        step = param.parse(game, text[1:])
        text = str((value_of(game, entity, field.name) or 0) + (step if text[0] == "+" else -step))
    listed = (
        [one for one in param.values(game) if param.show(game, one) == text]
        if isinstance(param, Choice)
        else []
    )
    value = listed[0] if listed else param.parse(game, text)
    param.check(game, value)
    return value
