"""Ctrl+K: find any province, regent, action or command by typing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget
from rapidfuzz import fuzz, process

from demesne.model.names import fold
from demesne.ui.dialogs.base import Dialog
from demesne.ui.widgets import column

_SHOWN = 30


class Findable(NamedTuple):
    name: str
    kind: str
    run: Callable[[], object]
    other_names: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.name, *self.other_names))))


class Finder(Dialog):
    def __init__(self, parent: QWidget, entries: Sequence[Findable]) -> None:
        super().__init__(parent, "Find")
        self._entries = [entry for entry in entries for _ in entry.names]
        self._keys = [fold(name) for entry in entries for name in entry.names]
        self._found: list[Findable] = []
        self.query = QLineEdit(placeholderText="A province, a regent, an action or a command")
        self.query.setAccessibleName("Find")
        self.results = QListWidget()
        self.results.setAccessibleName("Matches")
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.query, self.results))
        self.resize(480, 360)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._run)
        self.results.clicked.connect(self._run)
        self.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.results.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _search(self, text: str) -> None:
        wanted, keys = fold(text), self._keys
        holding = [index for index, key in enumerate(keys) if wanted and wanted in key]
        holding.sort(key=lambda index: (not keys[index].startswith(wanted), len(keys[index])))
        near = process.extract(wanted, keys, scorer=fuzz.ratio, limit=5, score_cutoff=60)
        self._found = list(
            dict.fromkeys(self._entries[i] for i in [*holding[:_SHOWN], *(i for _, _, i in near)])
        )
        self.results.clear()
        self.results.addItems([f"{', '.join(entry.names)}  —  {entry.kind}" for entry in self._found])
        self.results.setCurrentRow(0)
        if wanted and not self._found:
            self.results.addItem("Nothing has that name.")

    def _run(self) -> None:
        if self._found:
            self.accept()
            self._found[self.results.currentRow()].run()
