"""The GM's notes, and writing the reports."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from demesne.campaign.campaign import on_saved
from demesne.campaign.ordering import players
from demesne.campaign.reporting import WHOSE_FILES, Extra, Written, batches, write_reports
from demesne.model import Refusal
from demesne.model.names import counted
from demesne.reports.notes import note_to, set_note
from demesne.ui.dialogs.base import Dialog
from demesne.ui.jobs import Job
from demesne.ui.preferences import remember
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row, working_bar

_EXTRAS: dict[Extra, str] = {"eml": "Mail drafts", "txt": "Short texts for chat", "pdf": "PDFs"}


def reports_folder(session: Session) -> Path:
    """Beside the campaign's own, so that sharing it shares no secrets of the save."""
    home = session.campaign.folder.path.absolute()
    return home.with_name(f"{home.name} reports") / f"turn {session.campaign.game.turn}"


class ReportsOutDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Write reports")
        self._session, self._game = session, session.campaign.game
        self._players = [regent.id for regent in players(self._game)]
        regents = sorted(
            self._game.world.regents, key=lambda r: (r.id not in self._players, r.name.casefold())
        )
        self._readers: list[int | None] = [None, *(regent.id for regent in regents)]
        self._shown = 0
        self.readers = QListWidget()
        self.readers.setMaximumWidth(240)
        self.readers.setAccessibleName("Whom the note is for")
        self.readers.addItems([self._title(reader) for reader in self._readers])
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setAccessibleName("Note")
        self._show_note()
        self.readers.setCurrentRow(0)
        self.readers.currentRowChanged.connect(self._turn_to)

        self.extras = {extra: QCheckBox(text) for extra, text in _EXTRAS.items()}
        self.extras["eml"].setChecked(any(regent.email for regent in regents))
        self.players_only = QCheckBox("Only regents with a player")
        self.players_only.setEnabled(bool(self._players))
        self.folder = QLineEdit(str(reports_folder(session)))
        self.folder.setAccessibleName("Folder")
        self.progress, self.outcome = working_bar(), label()
        self.show_folder = button("Open the folder", self._open_folder)
        self.ok = button("Write reports", self.write, primary=True)
        players_only = {"players_only": self.players_only} if self._players else {}
        remember("reports", self.ok.clicked, **self.extras, **players_only)
        self._jobs: list[Job] = []
        self.setLayout(
            column(
                label("Notes go at the top of the reports, until this turn is resolved.", "quiet"),
                row(self.readers, self.note),
                row(label("Beside each page:", wrap=False), *self.extras.values(), None, self.players_only),
                row(label("Folder", wrap=False), self.folder, button("Choose…", self._choose_folder)),
                self.progress,
                self.outcome,
                row(self.show_folder, None, button("Close", self.reject), self.ok),
            )
        )
        self._settle("")
        self.resize(760, 500)
        self.open()

    def write(self) -> None:
        self._keep_note()
        campaign = self._session.campaign
        try:
            if not self.folder.text().strip():
                raise Refusal("Choose a folder.")
            campaign.flush()
        except Refusal as refusal:
            self._settle(str(refusal))
            return
        extras = [extra for extra, box in self.extras.items() if box.isChecked()]
        only = self._players if self.players_only.isChecked() else None
        self._settle("Writing… Closing this stops it.")
        self.ok.setEnabled(False)
        self.progress.show()
        for batch in batches(len(only or self._game.world.regents)):
            self._jobs.append(job := Job(self))
            job.finished.connect(self._finish)
            job.failed.connect(self._settle)
            job.start(on_saved, campaign.folder.path, write_reports, self._target(), extras, only, batch)

    def done(self, result: int) -> None:
        self._stop()
        self._keep_note()
        super().done(result)

    def _stop(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def _target(self) -> Path:
        return Path(self.folder.text().strip()).absolute()

    def _title(self, reader: int | None) -> str:
        name = "Everyone" if reader is None else self._game.regent_name(reader)
        return f"{name} (note)" if note_to(self._game, reader) else name

    def _turn_to(self, index: int) -> None:
        self._keep_note()
        self._shown = index
        self._show_note()

    def _show_note(self) -> None:
        reader = self._readers[self._shown]
        whom = f"{self._game.regent_name(reader)} alone" if reader else "every report and the gazette"
        self.note.setPlaceholderText(f"A note for {whom}")
        self.note.setPlainText(note_to(self._game, reader))

    def _keep_note(self) -> None:
        reader, text = self._readers[self._shown], self.note.toPlainText()
        if self.note.document().isModified():
            self._session.edit("Write a note", lambda game: set_note(game, reader, text))
            self.note.document().setModified(False)
            self.readers.item(self._shown).setText(self._title(reader))

    def _finish(self, written: Written) -> None:
        if any(job.is_running for job in self._jobs):
            return
        wrote = f"Wrote the gazette, your own report and reports for {counted(written.regents, 'regent')}."
        self._settle(" ".join([wrote, WHOSE_FILES, *written.first_warnings(3)]))
        self.show_folder.show()

    def _settle(self, text: str) -> None:
        self._stop()
        self.outcome.setText(text)
        self.ok.setEnabled(True)
        self.progress.hide()
        self.show_folder.hide()

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Write the reports in", self.folder.text()):
            self.folder.setText(name)

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._target()))
