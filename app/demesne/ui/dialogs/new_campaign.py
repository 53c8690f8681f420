"""The New Campaign wizard."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from demesne.campaign import Campaign
from demesne.campaign.founding import found
from demesne.model import Refusal
from demesne.rules import RULESET_IDS, load_ruleset
from demesne.ui.busy import busy
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.map_source import MapSource
from demesne.ui.preferences import campaigns_home, preferences, vacant_folder
from demesne.ui.widgets import boxed, button, column, combo, icon_button, label, row


class NewCampaignDialog(Dialog):
    def __init__(
        self, parent: QWidget, created: Callable[[Campaign], None], map_file: Path | None = None
    ) -> None:
        super().__init__(parent, "New campaign")
        self._created = created
        self.name = QLineEdit(
            map_file.stem.replace("_", " ").title() if map_file else "My campaign", maxLength=100
        )
        self.home = QLineEdit(str(campaigns_home()))
        self.home.setAccessibleName("Keep it in")
        self.rules = combo("Rules", {id: load_ruleset(id).name for id in RULESET_IDS})
        self.summary, self.problem = label(role="quiet"), label(role="problem")
        self.summary.setMinimumHeight(self.fontMetrics().height() * 3)
        self.map = MapSource(map_file)
        browse = icon_button("folder-outline", "Choose a folder", self._choose_home)
        for index, (text, widget) in enumerate(
            (("Name", self.name), ("Keep it in", boxed(row(self.home, browse))), ("Rules", self.rules))
        ):
            self.map.rows.insertRow(index, text, widget)
        self.map.rows.insertRow(3, self.summary)
        self.ok = button("Create", self._create, primary=True)
        cancel = button("Cancel", self.reject)
        self.setLayout(column(self.map, row(self.problem, None, cancel, self.ok)))
        for pair in pairwise((self.map.notes, cancel, self.ok, self.name, self.home, browse, self.rules)):
            self.setTabOrder(*pair)
        self.resize(1020, 620)
        self.rules.currentIndexChanged.connect(self._follow)
        self.rules.currentIndexChanged.connect(self._suit_map)
        self.map.changed.connect(self._follow)
        self.finished.connect(self.map.stop)
        self._follow()
        self.name.selectAll()
        self.name.setFocus()
        self.open()

    def _follow(self) -> None:
        self.summary.setText(load_ruleset(self.rules.currentData()).summary)
        self.ok.setEnabled(self.map.atlas is not None)

    def _suit_map(self) -> None:
        self.map.on_hexes.setChecked(load_ruleset(self.rules.currentData()).on_hexes)

    def _choose_home(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Keep campaigns in", self.home.text()):
            self.home.setText(folder)

    def _create(self) -> None:
        if self.map.atlas is None:
            return
        name, home = self.name.text().strip() or "My campaign", Path(self.home.text()).expanduser()
        try:
            with busy(self, "Creating the campaign…"):
                game, _ = found(
                    name,
                    self.rules.currentData(),
                    self.map.seed.value(),
                    self.map.atlas,
                    self.map.wants_people,
                )
                campaign = Campaign.create(vacant_folder(home, name), game)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            return
        preferences().setValue("home", str(home))
        self.accept()
        self._created(campaign)
