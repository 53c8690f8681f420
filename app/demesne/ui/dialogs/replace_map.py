"""Importing a changed map into a running campaign."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from demesne.campaign.map_editing import replace_map
from demesne.model import Refusal
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.map_source import MapSource
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row


class ReplaceMapDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, file: Path | None = None) -> None:
        super().__init__(parent, "Import a changed map")
        self._session = session
        self.map = MapSource(file)
        self.map.source.setCurrentIndex(self.map.source.findData("file"))
        self.map.rows.setRowVisible(self.map.source, False)
        self.problem = label(role="problem")
        self.ok = button("Replace the map", self._replace, primary=True)
        self.ok.setEnabled(False)
        advice = (
            "Provinces keep their holdings, armies and history where their names match. Undo takes it back."
        )
        self.setLayout(
            column(label(advice), self.map, self.problem, row(None, button("Cancel", self.reject), self.ok))
        )
        self.resize(1020, 620)
        self.map.changed.connect(lambda: self.ok.setEnabled(self.map.atlas is not None))
        self.finished.connect(self.map.stop)
        self.open()

    def _replace(self) -> None:
        notes: list[str] = []
        try:
            if atlas := self.map.atlas:
                self._session.commit("Import a map", lambda game: notes.extend(replace_map(game, atlas)))
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        else:
            self._session.say(" ".join(notes[:5]))
            self.accept()
