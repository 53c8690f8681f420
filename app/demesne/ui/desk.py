"""Opening, creating and leaving campaigns. One window is in use at a time."""

from contextlib import nullcontext
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from demesne.campaign import Campaign
from demesne.campaign.samples import Sample
from demesne.campaign.side_files import name_side_files
from demesne.model import Refusal
from demesne.store import CampaignFolder, Damaged
from demesne.store.archives import ARCHIVE_SUFFIXES, unpack_campaign
from demesne.store.backups import Backup, list_copies, restore
from demesne.store.layout import DATABASE, conflicted_copies
from demesne.ui.busy import busy
from demesne.ui.dialogs.backups import BackupsDialog
from demesne.ui.preferences import campaigns_home, remember_campaign, vacant_folder
from demesne.ui.start import StartWindow
from demesne.ui.window import CampaignWindow


class Desk:
    def __init__(self) -> None:
        self.window: StartWindow | CampaignWindow | None = None

    def show_start(self) -> None:
        self._switch(StartWindow(self))

    def show_campaign(self, campaign: Campaign) -> None:
        remember_campaign(campaign.folder.path)
        self._switch(CampaignWindow(campaign, self))

    def new_campaign(self, map_file: Path | None = None) -> None:
        with busy(self._parent(), "Gathering the rules and maps…"):
            from demesne.ui.dialogs.new_campaign import NewCampaignDialog

            NewCampaignDialog(self._parent(), self._show_new, map_file)

    def choose_campaign(self) -> None:
        patterns = f"Campaigns ({DATABASE} *.zip *.demesne)"
        if name := QFileDialog.getOpenFileName(
            self._parent(), "Open a campaign", str(campaigns_home()), patterns
        )[0]:
            self.open_path(Path(name))

    def open_path(self, path: Path) -> None:
        """A campaign's folder, database or zip; any other file is taken for a map to start from."""
        is_database = path.name == DATABASE or path in conflicted_copies(path.parent)
        path = (path.parent if is_database else path).resolve()
        if isinstance(self.window, CampaignWindow) and self.window.session.campaign.folder.path == path:
            return
        try:
            if path.is_file() and path.suffix.lower() not in ARCHIVE_SUFFIXES:
                self.new_campaign(path)
                return
            archive, lost = path if path.is_file() else None, ""
            with busy(self.window, f"Opening {path.name}…") if self.window else nullcontext():
                if archive:
                    path = vacant_folder(campaigns_home(), archive.stem)
                    folder = CampaignFolder(path)
                    lost = name_side_files(unpack_campaign(archive, folder), folder.side_files.lost)
                self.show_campaign(Campaign.open(path))
            if archive and isinstance(self.window, CampaignWindow):
                lacking = f" The file lacks {lost}." if lost else ""
                self.window.session.say(
                    f"You are working on a copy of {archive.name}, kept in {path}.{lacking}"
                )
        except Damaged as fault:
            self.restore_backup(path, str(fault))
        except Refusal as refusal:
            self._complain(refusal)

    def open_sample(self, sample: Sample) -> None:
        try:
            with busy(self._parent(), f"Setting out {sample.name}…") as progress:
                game = sample.build(progress)
                campaign = Campaign.create(vacant_folder(campaigns_home(), sample.name), game)
        except Refusal as refusal:
            self._complain(refusal)
            return
        self.show_campaign(campaign)
        if isinstance(self.window, CampaignWindow):
            self.window.help_menu.tour.offer()
            self.window.session.say(sample.opening)

    def restore_backup(self, path: Path, fault: str = "") -> None:
        BackupsDialog(self._parent(), CampaignFolder(path), lambda backup: self._go_back(path, backup), fault)

    def open_version(self, campaign: Campaign, other: Path) -> None:
        """Leave the open campaign, which becomes a backup, for the version in that file of its folder."""
        folder = campaign.folder
        if other == folder.database:
            campaign.yield_to_conflict()
            self.show_start()
            self.open_path(folder.path)
        elif copy := next((copy for copy in list_copies(folder) if copy.path == other), None):
            self._go_back(folder.path, copy)
        else:
            raise Refusal(f"{other.name} is no longer there.")

    def _show_new(self, campaign: Campaign) -> None:
        self.show_campaign(campaign)
        if isinstance(self.window, CampaignWindow):
            self.window.map_menu.check.offer()

    def _go_back(self, path: Path, backup: Backup) -> None:
        self.show_start()
        folder = CampaignFolder(path)
        try:
            lost = name_side_files(restore(folder, backup), folder.side_files.lost)
        except Refusal as refusal:
            self._complain(refusal)
        else:
            self.open_path(path)
            if lost:
                self._complain(Refusal(f"That backup lacks {lost}."))

    def _parent(self) -> QWidget:
        if self.window is None:
            self.show_start()
        assert self.window is not None
        return self.window

    def _complain(self, refusal: Refusal) -> None:
        window = self._parent()
        if isinstance(window, CampaignWindow):
            window.session.said.emit(str(refusal), True)
        elif isinstance(window, StartWindow):
            window.problem.setText(str(refusal))

    def _switch(self, window: StartWindow | CampaignWindow) -> None:
        """The new window shows before the old one closes, or the application would quit."""
        window.show()
        if self.window is None or self.window.close():
            old, self.window = self.window, window
        else:
            old = window
            window.close()
        if old:
            old.deleteLater()
