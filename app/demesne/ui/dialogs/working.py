"""A dialog whose content is worked out in the background from the saved campaign."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from demesne.campaign.campaign import on_saved
from demesne.model import Refusal
from demesne.ui.dialogs.base import Dialog
from demesne.ui.jobs import Job
from demesne.ui.session import Session
from demesne.ui.widgets import label, working_bar


class WorkingDialog(Dialog):
    """Closing it cancels the work."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title)
        self.session, self.game = session, session.campaign.game
        self.viewer = session.regent if session.fogged else None
        """Under View as, the regent whose knowledge it must keep to."""
        self.problem = label(role="problem")
        self.progress = working_bar()
        self.progress.hide()
        self.job = Job(self)
        self.job.finished.connect(self._finish)
        self.job.failed.connect(self._fail)
        self.finished.connect(self.job.cancel)

    def work(self, function: Callable[..., object], *arguments: object) -> None:
        """The function is given the game first."""
        try:
            self.session.campaign.flush()
        except Refusal as failure:
            self._fail(str(failure))
            return
        self.progress.show()
        self.job.start(on_saved, self.session.campaign.folder.path, function, *arguments)

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def _finish(self, result: object) -> None:
        self.progress.hide()
        self.present(result)

    def _fail(self, problem: str) -> None:
        self.progress.hide()
        self.problem.setText(problem)
