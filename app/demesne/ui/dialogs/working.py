"""A dialog whose content is worked out in the background from the saved campaign."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from demesne.model import Refusal
from demesne.ui.jobs import Job
from demesne.ui.session import Session
from demesne.ui.widgets import label


class WorkingDialog(QDialog):
    """Closing it cancels the work."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.session, self.game = session, session.campaign.game
        self.problem = label(role="problem")
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.progress.setFixedHeight(6)
        self.progress.hide()
        self.job = Job(self)
        self.job.finished.connect(self._finish)
        self.job.failed.connect(self._fail)
        self.finished.connect(self.job.cancel)

    def work(self, function: Callable[..., object], *arguments: object) -> None:
        """The function is given the campaign's folder first."""
        try:
            self.session.campaign.flush()
        except Refusal as failure:
            self._fail(str(failure))
            return
        self.progress.show()
        self.job.start(function, self.session.campaign.folder.path, *arguments)

    def present(self, result: Any) -> None:
        raise NotImplementedError

    def _finish(self, result: object) -> None:
        self.progress.hide()
        self.present(result)

    def _fail(self, problem: str) -> None:
        self.progress.hide()
        self.problem.setText(problem)
