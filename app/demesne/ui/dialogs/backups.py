"""Choosing a backup to go back to."""

from collections.abc import Callable

from PySide6.QtWidgets import QListWidget, QWidget

from demesne.store import CampaignFolder
from demesne.store.backups import Backup, list_backups, list_copies
from demesne.ui.dialogs.base import Dialog
from demesne.ui.widgets import button, column, label, row


class BackupsDialog(Dialog):
    def __init__(
        self, parent: QWidget, folder: CampaignFolder, restore: Callable[[Backup], None], fault: str = ""
    ) -> None:
        super().__init__(parent, "Restore a backup")
        self._backups, self._restore = [*list_backups(folder), *list_copies(folder)], restore
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.list.addItems([f"{backup.taken:%d %B %Y, %H:%M}: {backup.label}" for backup in self._backups])
        self.list.setCurrentRow(0)
        self.ok = button("Restore", self._choose, primary=True)
        self.ok.setEnabled(bool(self._backups))
        advice = (
            "What is there now is kept as another backup." if self._backups else "There is no backup yet."
        )
        faults = [label(fault, "problem")] if fault else []
        self.setLayout(
            column(
                *faults, self.list, label(advice, "quiet"), row(None, button("Cancel", self.reject), self.ok)
            )
        )
        self.resize(480, 380)
        self.open()

    def _choose(self) -> None:
        backup = self._backups[self.list.currentRow()]
        self.accept()
        self._restore(backup)
