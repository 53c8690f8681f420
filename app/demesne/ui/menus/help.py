"""The manual, the tour and the list of shortcuts."""

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QLayout, QListWidget

from demesne import __version__
from demesne.content import shipped
from demesne.ui.commands import Commands
from demesne.ui.dialogs.reading import Reader
from demesne.ui.docks.rows import Row, RowsView
from demesne.ui.map.tour import Tour
from demesne.ui.map.view import MapView
from demesne.ui.widgets import column, label, row

_FIRST_PAGES = (
    "first-turn",
    "drawing",
    "importing-maps",
    "importing-tables",
    "playing-by-post",
    "house-rules",
    "stewards-and-history",
)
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
    def __init__(self, view: MapView, commands: Commands) -> None:
        super().__init__(view)
        self._view, self._commands = view, commands
        self.tour = Tour(view)
        commands.add(
            "Help", "Manual", self._show_manual, QKeySequence.StandardKey.HelpContents, "book-open-variant"
        )
        commands.add("Help", "Tour of a first turn", self.tour.start)
        commands.add("Help", "Shortcuts", self._show_shortcuts, "Ctrl+/", "keyboard-outline")
        about = commands.add("Help", "About Demesne", self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_manual(self) -> None:
        order = {stem: index for index, stem in enumerate(_FIRST_PAGES)}
        pages = sorted(
            shipped("docs").rglob("*.md"),
            key=lambda p: (order.get(p.stem, len(order)), p.parent.name != "rules", p.stem),
        )
        contents, reader = QListWidget(), Reader("manual")
        contents.setAccessibleName("Contents")
        contents.setFixedWidth(220)
        contents.setWordWrap(True)
        contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents.addItems(
            [page.read_text("utf-8").partition("\n")[0].lstrip("# ").replace("`", "") for page in pages]
        )
        contents.currentRowChanged.connect(lambda at: reader.page.setSource(QUrl.fromLocalFile(pages[at])))
        contents.setCurrentRow(0)
        self._show("Manual", row(contents, reader), 1040, 640)

    def _show_shortcuts(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        keys = {command.objectName(): command.shortcut().toString(native) for command in self._commands.all}
        table = RowsView("Shortcuts", stretch=0)
        table.show_rows(("To do this", "Use"), [Row(pair) for pair in (_GESTURES | keys).items() if pair[1]])
        self._show("Shortcuts", column(table), 480, 620)

    def _show_about(self) -> None:
        self._show(
            "About Demesne", column(label(f"Demesne {__version__}", "heading"), label(_ABOUT)), 440, 190
        )

    def _show(self, title: str, layout: QLayout, width: int, height: int) -> None:
        dialog = QDialog(self._view)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        dialog.setLayout(layout)
        dialog.resize(width, height)
        dialog.show()
