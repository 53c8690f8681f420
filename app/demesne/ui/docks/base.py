"""What every dock does: refresh when it can be seen, go to places, and open forms."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QDockWidget, QLineEdit, QMainWindow, QWidget

from demesne.store import Damaged
from demesne.ui.dialogs.records import edit_entities
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.widgets import Part, boxed, column, row


class Dock(QDockWidget):
    def __init__(self, session: Session, title: str, stretch: int, sortable: bool = True) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self.setMinimumWidth(360)
        self.session = session
        self.view = RowsView(title, stretch, sortable)
        self.view.picked.connect(self.pick)
        self.view.opened.connect(self.open_row)
        self._in_sight = False
        self._stale = True
        self._refreshing = QTimer(self, singleShot=True)
        self._refreshing.timeout.connect(self._refresh_if_needed)
        self._retitling = QTimer(self, singleShot=True)
        self._retitling.timeout.connect(self._retitle)
        self._no_title = QWidget(self)
        self._no_title.hide()
        self.dockLocationChanged.connect(lambda: self._retitling.start())
        self.visibilityChanged.connect(self._note_sight)
        session.changed.connect(self.invalidate)
        session.regent_changed.connect(self.invalidate)
        session.selection_changed.connect(self.follow_selection)

    def arrange(self, *controls: Part) -> None:
        layout = column(row(*controls), self.view)
        layout.setSpacing(3)
        self.setWidget(boxed(layout, margin=3))

    def filter_box(self) -> QWidget:
        box = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        box.setAccessibleName(f"Filter {self.windowTitle().lower()}")
        box.textChanged.connect(self.view.source.filter)
        return box

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = True
        self._refreshing.start()

    def follow_selection(self) -> None:
        self.view.select_first(lambda row: row.province is not None and row.province == self.session.province)

    def pick(self, row: Row) -> None:
        self.session.go_to(row.province)

    def open_row(self, row: Row) -> None:
        if row.entity:
            edit_entities(self, self.session, [row.entity])

    def _note_sight(self, in_sight: bool) -> None:
        self._in_sight = in_sight
        self._retitling.start()
        self._refreshing.start()

    def _retitle(self) -> None:
        """A tab names the dock and drags it, so a title bar under one would only take room."""
        window = self.parent()
        is_tabbed = isinstance(window, QMainWindow) and bool(window.tabifiedDockWidgets(self))
        if is_tabbed != (self.titleBarWidget() is not None):
            self.setTitleBarWidget(self._no_title if is_tabbed else None)  # type: ignore[arg-type]

    def _refresh_if_needed(self) -> None:
        if self._stale and self._in_sight and not self.session.is_playing:
            self._stale = False
            choices = [box.currentText() for box in self.findChildren(QComboBox)]
            with self.session.working(
                self.windowTitle(), self.session.game.turn, self.session.is_live, *choices
            ):
                try:
                    self.refresh()
                except Damaged as fault:
                    self.view.show_rows(("",), [Row([str(fault)], tone="problem")])
