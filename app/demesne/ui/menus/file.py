"""Opening, importing and exporting, and what to do when saving fails."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from demesne.campaign.exporting import EXPORTS, export_file
from demesne.model import Refusal
from demesne.render.ground import require_background
from demesne.render.pictures import MAX_SIDE
from demesne.store.archives import ARCHIVE_SUFFIXES
from demesne.ui.busy import busy
from demesne.ui.commands import Commands
from demesne.ui.map.trouble_panels import DamagePanel, UnsavedPanel
from demesne.ui.map.view import MapView
from demesne.ui.preferences import remember_campaign, vacant_folder
from demesne.ui.session import Retry

if TYPE_CHECKING:
    from demesne.ui.desk import Desk

_Key = QKeySequence.StandardKey


class FileMenu(QObject):
    def __init__(self, view: MapView, commands: Commands, desk: "Desk") -> None:
        super().__init__(view)
        self._view, self._session, self._desk = view, view.session, desk
        commands.add("File", "New campaign…", desk.new_campaign, _Key.New, "plus")
        commands.add("File", "Open…", desk.choose_campaign, _Key.Open, "folder-open-outline")
        commands.add("File", "Close campaign", desk.show_start, _Key.Close)
        commands.separate("File")
        commands.add("File", "Import tables…", self.import_tables, "Ctrl+I", "table-arrow-left")
        commands.add("File", "Export…", self.export, "Ctrl+Shift+E", "export")
        commands.separate("File")
        commands.add("File", "Back up now", self.back_up, _Key.Save, "content-save-outline")
        commands.add("File", "Restore a backup…", self.restore_backup, icon="history")
        commands.add("File", "Save elsewhere…", self.save_elsewhere, _Key.SaveAs)
        commands.separate("File")
        commands.add("File", "Quit", lambda: view.window().close(), "Ctrl+Q")

        self.unsaved = UnsavedPanel(view, self.save_elsewhere)
        self.damage = DamagePanel(view, self.restore_backup)
        view.session.attempt(lambda: require_background(view.session.campaign.world))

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
            ImportTablesDialog(self._view, self._session, paths)

    def export(self) -> None:
        filters = {f"{name} (*.{suffix})": suffix for suffix, name in EXPORTS.items()}
        folder = self._session.campaign.folder.path
        dialog = QFileDialog(self._view, "Export", str(folder.parent), ";;".join(filters))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The dialog adds the suffix, so that it is the real file that it asks about replacing.
        dialog.setDefaultSuffix("png")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(f"{folder.name}, turn {self._session.game.turn}")
        dialog.fileSelected.connect(self._export_to, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _export_to(self, name: str) -> None:
        target = Path(name)
        width, agreed = 2400, True
        if target.suffix.lower() == ".png":
            width, agreed = QInputDialog.getInt(
                self._view, "Export", "Width in pixels", width, 100, MAX_SIDE, 400
            )
        if agreed and self._session.attempt(lambda: self._write(target, width)):
            self._session.say(f"Wrote {target}.")

    def back_up(self) -> None:
        retry = Retry("No backup has been kept.", self.back_up)
        if self._session.attempt(lambda: self._session.campaign.back_up("on request"), retry):
            self._session.say("Every change is saved as you make it. A backup has been kept as well.")

    def restore_backup(self) -> None:
        self._desk.restore_backup(self._session.campaign.folder.path)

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
        try:
            self._session.campaign.flush()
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

    def _write(self, target: Path, width: int) -> None:
        session = self._session
        with busy(self._view, f"Writing {target.name}…"):
            if target.suffix.lower() in ARCHIVE_SUFFIXES:
                session.campaign.flush()
            export_file(
                session.game, session.campaign.folder.path, target, self._view.mode, width, session.regent
            )
