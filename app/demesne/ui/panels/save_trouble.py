"""What the GM can do when the campaign's folder will not take a save, or has lost a file."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from demesne.model import Refusal
from demesne.store import Conflict
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import Panel, PassingPanel
from demesne.ui.session import Retry, Session
from demesne.ui.widgets import button, column, label, row

_TOP = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter
_WIDTH = 520


class UnsavedPanel(Panel):
    """It stays until a save succeeds. Work that was held up is on offer until the campaign changes."""

    def __init__(self, session: Session, view: MapView, save_elsewhere: Callable[[], object]) -> None:
        super().__init__(session, view, _TOP, _WIDTH)
        self.failure, self.undone = label(role="problem"), label()
        self._retry: Retry | None = None
        choices = row(
            None, button("Try again", self._try_again), button("Save elsewhere…", save_elsewhere, True)
        )
        assurance = label("Your work is safe for as long as this window is open.")
        self.arrange(column(self.failure, self.undone, assurance, choices))
        self._offer(None)
        session.saved.connect(self._follow_save)
        session.held_up.connect(self._hold_up)
        session.campaign.listeners.append(lambda _: self._offer(None))

    def _follow_save(self, failure: Refusal | None) -> None:
        if isinstance(failure, Conflict):
            self._offer(None)
            self.hide()
        elif failure:
            self.failure.setText(str(failure))
            self.pop_up()
        elif self._retry is None:
            self.hide()

    def _hold_up(self, failure: Refusal, retry: Retry) -> None:
        self._offer(retry)
        self._follow_save(failure)

    def _offer(self, retry: Retry | None) -> None:
        self._retry = retry
        self.undone.setText(retry.undone if retry else "")
        self.undone.setVisible(retry is not None)

    def _try_again(self) -> None:
        if retry := self._retry:
            self._offer(None)
            self.hide()
            retry.again()
        else:
            self.session.campaign.save()


class DamagePanel(PassingPanel):
    def __init__(self, session: Session, view: MapView, restore_backup: Callable[[], object]) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignCenter, _WIDTH)
        self.fault = label(role="problem")
        choices = row(None, button("Restore a backup…", restore_backup), button("Carry on", self.leave, True))
        self.arrange(column(self.fault, choices))
        session.damaged.connect(self._report)

    def _report(self, fault: str) -> None:
        self.fault.setText(fault)
        self.pop_up()
        self.setFocus()
