"""Playing by post: orders in, notices before a round, and reports out."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from demesne.engine.phases import rounds_left
from demesne.engine.stewards import give_orders
from demesne.model import Refusal
from demesne.model.names import counted
from demesne.ui.busy import busy
from demesne.ui.commands import Commands
from demesne.ui.map.view import MapView
from demesne.ui.preferences import unqueued
from demesne.ui.session import Session

if TYPE_CHECKING:
    from demesne.ui.dialogs.orders_in import OrdersInDialog


class PostMenu(QObject):
    def __init__(self, session: Session, view: MapView, commands: Commands) -> None:
        super().__init__(view)
        self._view, self._session = view, session
        self.orders_in: OrdersInDialog | None = None
        """It is kept, so that closing it loses no pasted text."""
        self._reminded_of = ""
        commands.separate("Orders")
        commands.add(
            "Orders", "Take in players' orders…", self.take_orders, "Ctrl+Shift+V", "email-receive-outline"
        )
        commands.add("Orders", "Write notices of the next round", self.write_notices)
        commands.separate("Turn")
        commands.add("Turn", "Write reports…", self.write_reports, "Ctrl+Shift+R", "email-send-outline")

    def take_orders(self, paths: list[Path] | None = None, text: str = "") -> None:
        from demesne.ui.dialogs.orders_in import OrdersInDialog

        if self._session.attempt(self._session.require_live):
            self.orders_in = self.orders_in or OrdersInDialog(self._view, self._session)
            self.orders_in.open_with(paths or [])
            if text and text.splitlines()[0] not in self.orders_in.text.toPlainText():
                self.orders_in.text.appendPlainText(text)
                self.orders_in.review()

    def nothing_is_forgotten(self) -> bool:
        """Otherwise it shows the pasted orders that are valid and not queued. It asks once for each text."""
        campaign = self._session.campaign
        text = unqueued(campaign.folder.path, campaign.game.turn)
        if not text or text == self._reminded_of or not self._session.is_live:
            return True
        self._reminded_of = text
        self.take_orders()
        return not (self.orders_in and self.orders_in.remind())

    def take_messages(self, paths: list[Path]) -> list[Path]:
        """Open the mail among files dropped on the window, with any text beside it. Returns the rest."""
        if not any(path.suffix.lower() == ".eml" for path in paths):
            return paths
        messages = [path for path in paths if path.suffix.lower() in (".eml", ".txt")]
        self.take_orders(messages)
        return [path for path in paths if path not in messages]

    def write_reports(self) -> None:
        if self._session.attempt(self._session.require_live):
            with busy(self._view, "Listing the regents…"):
                from demesne.ui.dialogs.reports_out import ReportsOutDialog

                ReportsOutDialog(self._view, self._session)

    def write_notices(self) -> None:
        with busy(self._view, "Writing the notices…"):
            self._session.attempt(self._notify)

    def _notify(self) -> None:
        from demesne.campaign.reporting import write_notices
        from demesne.ui.dialogs.reports_out import reports_folder

        game = self._session.campaign.game
        if not (rounds := rounds_left(game)):
            raise Refusal("This turn's action rounds are over.")
        if stewarded := self._session.stewarded():  # Players may want to oppose these too.
            self._session.commit("Stewards' orders", partial(give_orders, regents=stewarded))
        folder = reports_folder(self._session) / f"notices for round {rounds[0].number}"
        if (written := write_notices(game, folder)).regents:
            wrote = f"Wrote notices for {counted(written.regents, 'regent')} in {folder}."
            self._session.say(" ".join([wrote, *written.first_warnings(2)]))
        else:
            self._session.say("No open action of the next round concerns another regent.")
