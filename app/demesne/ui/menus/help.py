"""The manual, the tour and the list of shortcuts."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLayout

from demesne import __version__
from demesne.ui.commands import Commands
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.reading import Manual
from demesne.ui.map.view import MapView
from demesne.ui.panels.tour import Tour
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row

_GESTURES = {
    "Orders for a province, border or army": "Right-click, Menu",
    "Add to the selection; add a waypoint": "Shift+click",
    "Aim an order at the selected province": "Enter",
    "Pan": "Drag, or arrows",
    "Zoom at the pointer": "Wheel",
    "Cancel": "Esc",
}
_ABOUT = (
    "A campaign manager for games of realms and regents, under the MIT licence.\n\n"
    "It uses Qt, PySide6, GEOS and connected-components-3d under the GNU LGPL, and other libraries under "
    "their own licences. The installers put these in NOTICES.txt, beside the program."
)


class HelpMenu(QObject):
    def __init__(self, session: Session, view: MapView, commands: Commands) -> None:
        super().__init__(view)
        self._view, self._commands = view, commands
        self.tour = Tour(session, view)
        commands.add(
            "Help",
            "Manual",
            partial(Manual, view),
            QKeySequence.StandardKey.HelpContents,
            "book-open-variant",
        )
        commands.add("Help", "Tour of a first turn", self.tour.start)
        commands.add("Help", "Shortcuts", self._show_shortcuts, "Ctrl+/", "keyboard-outline")
        about = commands.add("Help", "About Demesne", self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_shortcuts(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        keys = {command.objectName(): command.shortcut().toString(native) for command in self._commands.all}
        table = RowsView("Shortcuts", stretch=0)
        table.show_rows(("To do this", "Use"), [Row(pair) for pair in (_GESTURES | keys).items() if pair[1]])
        self._show("Shortcuts", column(table), 480, 620)

    def _show_about(self) -> None:
        self._show(
            "About Demesne", column(label(f"Demesne {__version__}", "heading"), label(_ABOUT)), 440, 220
        )

    def _show(self, title: str, layout: QLayout, width: int, height: int) -> None:
        dialog = Dialog(self._view, title)
        dialog.setLayout(column(layout, row(None, button("Close", dialog.reject))))
        dialog.resize(width, height)
        dialog.show()
