"""The tree of figures in which the GM makes house rules."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from demesne.engine import Game, Text
from demesne.engine import house_rules as figures
from demesne.engine.figures import HOUSE_ACTIONS
from demesne.formats.house_rules import import_house_rules, write_house_rules
from demesne.model import Refusal
from demesne.model.names import fold
from demesne.store.outputs import write_output
from demesne.ui.dialogs.house_action import edit_house_action
from demesne.ui.dialogs.records import FormDialog
from demesne.ui.forms import Form
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row

_VALUE = 1
_ADVICE = "Double-click a figure to change it. Past turns stay as they were, and Undo takes a change back."
_STEP = "House rules"
_FILES = "House rules (*.toml)"


class _ValueOnly(QStyledItemDelegate):
    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> Any:
        return super().createEditor(parent, option, index) if index.column() == _VALUE else None


class HouseRulesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.items: dict[figures.Path, QTreeWidgetItem] = {}
        self._entries: dict[figures.Path, figures.Entry] = {}
        self.search = QLineEdit(placeholderText="Find a figure", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a figure")
        self.only_changed = QCheckBox("Only what differs from stock")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Figures")
        self.tree.setHeaderLabels(["Figure", "In force", "Stock", ""])
        self.tree.setAlternatingRowColors(True)
        self.tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.tree.setItemDelegate(_ValueOnly(self.tree))
        for index, width in enumerate((330, 230, 160)):
            self.tree.setColumnWidth(index, width)
        self.problem = label(role="problem")
        buttons = row(
            button("Add an action…", lambda: edit_house_action(self, session)),
            button("Edit the action…", self._edit_action),
            button("Add a row like this…", self._add_row),
            button("Reset this", self._reset),
            button("Reset all", lambda: self._change(lambda game: figures.reset(game, ()))),
            None,
            button("Import…", self._import),
            button("Export…", self._export),
        )
        self.outcome = label(_ADVICE, "quiet")
        self.setLayout(
            column(row(self.search, self.only_changed), self.tree, self.outcome, self.problem, buttons)
        )
        self.setFocusProxy(self.search)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        # The tree cannot be rebuilt from inside its own signal.
        self._rebuilding = QTimer(self, singleShot=True)
        self._rebuilding.timeout.connect(self._rebuild)
        self.tree.itemChanged.connect(self._edited)
        self.tree.itemActivated.connect(self._start_editing)
        self.search.textChanged.connect(self._filter)
        self.only_changed.toggled.connect(self._filter)
        session.changed.connect(self._follow)
        self._rebuild()

    def _start_editing(self, item: QTreeWidgetItem) -> None:
        if item.flags() & Qt.ItemFlag.ItemIsEditable:
            self.tree.editItem(item, _VALUE)
        elif len(path := self._current_path()) == 2 and path[0] == HOUSE_ACTIONS.key:
            self._edit_action()

    def _follow(self, tables: set[str]) -> None:
        if "settings" in tables:
            self._rebuilding.start()

    def _rebuild(self) -> None:
        opened = {path for path, item in self.items.items() if item.isExpanded()}
        current, scrolled = self._current_path(), self.tree.verticalScrollBar().value()
        self.tree.blockSignals(True)
        self.tree.clear()
        self._entries = {
            entry.path: entry for section in figures.entries(self._session.game) for entry in section.walk()
        }
        self.items = {}
        for path, entry in self._entries.items():
            self.items[path] = _item(self.items.get(path[:-1], self.tree.invisibleRootItem()), entry)
            self.items[path].setExpanded(path in opened)
        self.tree.blockSignals(False)
        self._filter()
        if current in self.items:
            self.tree.setCurrentItem(self.items[current])
        self.tree.verticalScrollBar().setValue(scrolled)

    def _filter(self) -> None:
        words, only_changed = fold(self.search.text()).split(), self.only_changed.isChecked()
        shown = set()
        for path, entry in self._entries.items():
            trail = fold(" ".join(self._entries[path[:depth]].label for depth in range(1, len(path) + 1)))
            if all(word in trail for word in words) and (entry.differs or not only_changed):
                shown |= {path[:depth] for depth in range(1, len(path) + 1)}
        for path, item in self.items.items():
            item.setHidden(path not in shown)
            if (words or only_changed) and path in shown and len(shown) < 200:
                item.setExpanded(True)

    def _current_path(self) -> figures.Path:
        return next((path for path, item in self.items.items() if item is self.tree.currentItem()), ())

    def _edited(self, item: QTreeWidgetItem) -> None:
        entry = self._entries[next(path for path, known in self.items.items() if known is item)]
        is_ticked = item.checkState(_VALUE) == Qt.CheckState.Checked
        text = figures.write_figure(is_ticked) if isinstance(entry.value, bool) else item.text(_VALUE)
        self._change(lambda game: figures.set_figure(game, entry, text))

    def _change(self, change: Callable[[Game], object], done: str = _ADVICE) -> None:
        self.problem.clear()
        self.outcome.setText(_ADVICE)
        try:
            self._session.commit(_STEP, change)
            self.outcome.setText(done)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        self._rebuilding.start()

    def _undo(self) -> None:
        """Only what was done here: the rest of the campaign is out of sight."""
        campaign = self._session.campaign
        if self._session.is_live and campaign.done and campaign.done[-1].label == _STEP:
            campaign.undo()

    def _reset(self) -> None:
        if path := self._current_path():
            self._change(lambda game: figures.reset(game, path))
        else:
            self.problem.setText("Select a figure or a table first.")

    def _add_row(self) -> None:
        path = self._current_path()
        while len(path) > 1 and not self._entries[path[:-1]].takes_rows:
            path = path[:-1]
        if len(path) < 2:
            self.problem.setText("Select a row of a table, such as a terrain, a unit, a spell or an event.")
            return
        table, like = self._entries[path[:-1]], self._entries[path]
        form = Form(self._session.game, {"name": Text("Name")}, {}, lambda _: False)
        FormDialog(
            self,
            self._session,
            f"Add to {table.label}",
            form,
            lambda game, values: figures.add_row(game, table, values["name"], like),
        )

    def _edit_action(self) -> None:
        path = self._current_path()
        if len(path) > 1 and path[0] == HOUSE_ACTIONS.key:
            edit_house_action(self, self._session, path[1])
        else:
            self.problem.setText(f'Select one under "{HOUSE_ACTIONS.title}" first.')

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import house rules", filter=_FILES)[0]:
            self._change(lambda game: import_house_rules(game, Path(name)), f"Read {name}.")

    def _export(self) -> None:
        beside = self._session.campaign.folder.path.with_name("house-rules.toml")
        if name := QFileDialog.getSaveFileName(self, "Export house rules", str(beside), _FILES)[0]:
            kept: list[str] = []
            self._change(
                lambda game: kept.extend(write_output(Path(name), write_house_rules(game))), f"Wrote {name}."
            )
            self.outcome.setText(" ".join([self.outcome.text(), *kept]))


def _item(parent: QTreeWidgetItem, entry: figures.Entry) -> QTreeWidgetItem:
    note = "added" if entry.is_added else "our default" if entry.is_ours else ""
    item = QTreeWidgetItem(parent, [entry.label, "", "", note])
    if isinstance(entry.value, bool):
        item.setCheckState(_VALUE, Qt.CheckState.Checked if entry.value else Qt.CheckState.Unchecked)
    elif not entry.is_table:
        item.setText(_VALUE, figures.write_figure(entry.value))
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    if entry.differs:
        item.setText(2, "" if entry.is_table else figures.write_figure(entry.stock))
        font = item.font(0)
        font.setBold(True)
        for index in (0, _VALUE):
            item.setFont(index, font)
    return item
