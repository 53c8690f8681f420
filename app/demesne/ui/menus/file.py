"""Opening, importing and exporting, and what to do when saving fails."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMessageBox

from demesne.model import Refusal
from demesne.render.background import require_background
from demesne.store import Conflict
from demesne.ui.commands import Commands
from demesne.ui.dialogs.export import Exporter
from demesne.ui.map.view import MapView
from demesne.ui.navigation import Navigation
from demesne.ui.panels.save_trouble import DamagePanel, UnsavedPanel
from demesne.ui.panels.versions import VersionsPanel
from demesne.ui.preferences import remember_campaign, vacant_folder
from demesne.ui.session import Retry, Session

_Key = QKeySequence.StandardKey


class FileMenu(QObject):
    imported = Signal()

    def __init__(self, session: Session, view: MapView, commands: Commands, desk: Navigation) -> None:
        super().__init__(view)
        self._view, self._session, self._desk = view, session, desk
        commands.add("File", "New campaign…", desk.new_campaign, _Key.New, "plus")
        commands.add("File", "Open…", desk.choose_campaign, _Key.Open, "folder-open-outline")
        commands.add("File", "Close campaign", desk.show_start, _Key.Close)
        commands.separate("File")
        commands.add("File", "Import tables…", self.import_tables, "Ctrl+I", "table-arrow-left")
        exporter = Exporter(session, view)
        commands.add("File", "Export…", exporter.choose_file, "Ctrl+Shift+E", "export")
        commands.add("File", "Export tables…", exporter.choose_workbook, icon="table-arrow-right")
        commands.add("File", "Map handout…", exporter.make_handout, "Ctrl+P", "printer-outline")
        commands.separate("File")
        commands.add("File", "Back up now", self.back_up, _Key.Save, "content-save-outline")
        commands.add("File", "Restore a backup…", self.restore_backup, icon="history")
        commands.add("File", "Save elsewhere…", self.save_elsewhere, _Key.SaveAs)
        commands.separate("File")
        commands.add("File", "Quit", lambda: view.window().close(), "Ctrl+Q")

        self.unsaved = UnsavedPanel(session, view, self.save_elsewhere)
        self.damage = DamagePanel(session, view, self.restore_backup)
        self.versions = VersionsPanel(session, view, self._open_version)
        session.attempt(lambda: require_background(session.campaign.world))

    def take_files(self, paths: list[Path]) -> None:
        """Files dropped on the window."""
        from demesne.formats.tables import TABLE_SUFFIXES

        if tables := [path for path in paths if path.suffix.lower() in TABLE_SUFFIXES]:
            self.import_tables(tables)
        else:
            self._desk.open_path(paths[0])

    def import_tables(self, paths: Sequence[Path] = ()) -> None:
        from demesne.ui.dialogs.import_tables import ImportTablesDialog

        if self._session.attempt(self._session.require_live):
            ImportTablesDialog(self._view, self._session, paths).accepted.connect(self.imported)

    def back_up(self) -> None:
        retry = Retry("No backup has been kept.", self.back_up)
        if self._session.attempt(lambda: self._session.campaign.back_up("on request"), retry):
            lost = self._session.campaign.lost()
            lacking = f" It lacks {lost}, of which no copy is left." if lost else ""
            self._session.said.emit(
                f"Every change is saved as you make it. A backup has been kept as well.{lacking}", bool(lost)
            )

    def restore_backup(self) -> None:
        self._desk.restore_backup(self._session.campaign.folder.path)

    def _open_version(self, other: Path) -> None:
        self._session.attempt(lambda: self._desk.open_version(self._session.campaign, other))

    def save_elsewhere(self) -> bool:
        campaign = self._session.campaign
        parent = QFileDialog.getExistingDirectory(self._view, "Keep the campaign in")
        folder = vacant_folder(Path(parent), campaign.world.settings.name)
        lost: list[str] = []
        if not (parent and self._session.attempt(lambda: lost.extend(campaign.move_to(folder)))):
            return False
        remember_campaign(folder)
        self._session.say(" ".join([f"The campaign is now kept in {folder}.", *lost[:3]]))
        return True

    def may_close(self) -> bool:
        campaign = self._session.campaign
        try:
            # A window that was only looked at has nothing to set against a version that has arrived since.
            with suppress(OSError):
                if not (campaign.done or campaign.undone) and campaign.folder.has_conflict():
                    return True
            campaign.flush()
        except Conflict:
            pass  # This version is saved beside the other, and the choice is offered at the next opening.
        except Refusal as failure:
            buttons = QMessageBox.StandardButton
            box = QMessageBox(
                QMessageBox.Icon.Warning,
                "Demesne",
                "",
                buttons.Save | buttons.Discard | buttons.Cancel,
                self._view,
            )
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(f"{failure}\n\nSave it somewhere else?")
            choice = box.exec()
            return choice == buttons.Discard or (choice == buttons.Save and self.save_elsewhere())
        return True
