"""Commands, each declared once for the menus, the toolbars, the shortcut list and Ctrl+K."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from demesne.ui.busy import BusyNotices
from demesne.ui.theme import set_icon

Shortcut = str | QKeySequence.StandardKey

_MENUS = ("&File", "&Edit", "&View", "&Map", "&Orders", "&Turn", "&Rules", "&Help")


class Commands:
    def __init__(self, window: QMainWindow, working: BusyNotices) -> None:
        self._window, self._working = window, working
        self.menus: dict[str, QMenu] = {
            title.replace("&", ""): window.menuBar().addMenu(title) for title in _MENUS
        }
        self.all: list[QAction] = []

    def add(
        self, menu: str, text: str, run: Callable[[], object], shortcut: Shortcut = "", icon: str = ""
    ) -> QAction:
        action = QAction(text, self._window)
        action.setObjectName(text.rstrip("…"))
        if isinstance(shortcut, QKeySequence.StandardKey):
            action.setShortcuts(shortcut)
        else:
            action.setShortcut(shortcut)
        if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            action.setToolTip(f"{action.objectName()} ({keys})")
        if icon:
            set_icon(action, icon)
        action.triggered.connect(lambda: self._run(action, run))
        self.menus[menu].addAction(action)
        self.all.append(action)
        return action

    def toggle(
        self, menu: str, text: str, run: Callable[[bool], object], shortcut: Shortcut = "", icon: str = ""
    ) -> QAction:
        action: QAction = self.add(menu, text, lambda: run(action.isChecked()), shortcut, icon)
        action.setCheckable(True)
        return action

    def separate(self, menu: str) -> None:
        self.menus[menu].addSeparator()

    def _run(self, action: QAction, run: Callable[[], object]) -> None:
        with self._working(action.objectName(), action.text(), action.isChecked()):
            run()
