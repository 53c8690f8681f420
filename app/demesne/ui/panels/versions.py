"""Choosing between two versions of the campaign, when a sync program has brought in another."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt

from demesne.campaign.comparing import describe_differences
from demesne.model import Refusal
from demesne.store import Conflict
from demesne.store.backups import describe_version, set_aside
from demesne.store.layout import conflicted_copies
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row


class VersionsPanel(PassingPanel):
    """The other version has taken the database's place, or lies beside it as a conflicted copy."""

    def __init__(self, session: Session, view: MapView, open_version: Callable[[Path], object]) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter, width=560)
        self._other = Path()
        self.versions, self.differences = label(), label()
        choices = row(
            button("Decide later", self.leave),
            None,
            button("Open the other", lambda: open_version(self._other)),
            button("Keep this one", self._keep),
        )
        self.arrange(
            column(
                label("There are two versions of this campaign", "heading"),
                self.versions,
                self.differences,
                label("The one that you do not choose is kept under File > Restore a backup.", "quiet"),
                choices,
            )
        )
        session.saved.connect(self._follow_save)
        session.held_up.connect(self._follow_save)
        self._offer_copy()

    def _follow_save(self, failure: Refusal | None) -> None:
        database = self.session.campaign.folder.database
        if isinstance(failure, Conflict):
            arrival = "Another program, such as a sync tool, has put a different version in its folder"
            self._offer(database, arrival, " No turn can be played until you choose.")
        elif failure is None and self._other.name == database.name:
            self._offer_copy()

    def _offer_copy(self) -> None:
        self._other = Path()
        self.hide()
        if copies := conflicted_copies(self.session.campaign.folder.path):
            self._offer(copies[0], f"Its folder holds another version, “{copies[0].name}”")

    def _offer(self, other: Path, where: str, urgency: str = "") -> None:
        campaign = self.session.campaign
        # Every save during a conflict leads here, and a large campaign is slow to compare.
        if other != self._other or self.isHidden():
            self.differences.setText(" ".join(describe_differences(campaign.world, other)))
        self._other = other
        is_database = other == campaign.folder.database
        own = f"at turn {campaign.game.turn}" if is_database else describe_version(campaign.folder.database)
        self.versions.setText(
            f"{where}, {describe_version(other)}.\nThe one in this window is {own}.{urgency}"
        )
        self.pop_up()

    def _keep(self) -> None:
        campaign, other = self.session.campaign, self._other

        def keep() -> None:
            if other == campaign.folder.database:
                campaign.overrule_conflict()
            else:
                set_aside(campaign.folder, other)

        if self.session.attempt(keep):
            self.leave()
            self.session.say("The other version is kept as a backup.")
            self._offer_copy()
