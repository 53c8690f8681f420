"""Notices for work that must hold the window, because it changes or reads the open campaign."""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sized
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QStatusBar, QWidget

from demesne.ui.widgets import column, label

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of the whole that is behind it."""

_NOTICEABLE_SECONDS = 0.03
_REPAINT_SECONDS = 0.1
_LARGE_MAP = 500


class Notice(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._caption, self._bar = label(), QProgressBar(textVisible=False)
        self.setProperty("floating", True)
        self.setLayout(column(self._caption, self._bar))
        self.setFixedWidth(320)

    def tell(self, doing: str, share: float) -> None:
        self._caption.setText(doing)
        self._bar.setValue(round(share * 100))
        self._bar.setVisible(bool(share))
        self.adjustSize()
        self.move(self.window().rect().center() - self.rect().center())
        self.show()
        self.repaint()


@contextmanager
def busy(widget: QWidget, text: str, after: float = 0, repaints: bool = False) -> Iterator[Progress]:
    """With `after`, it appears at the first progress reported that many seconds in.

    With `repaints`, the window goes on painting and answering the system; clicks and keys wait.
    """
    notice, due = Notice(widget.window()), time.monotonic() + after

    def report(doing: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            notice.tell(doing, share)
            if repaints:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                due = time.monotonic() + _REPAINT_SECONDS

    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        report(text, 0)
        yield report
    finally:
        QApplication.restoreOverrideCursor()
        notice.hide()
        notice.deleteLater()


class BusyNotices:
    """Words in the status bar for work that is instant on a small map and may not be on a large one.

    They must show before the work starts, so it goes by how long the same work took last time.
    """

    def __init__(self, bar: QStatusBar, provinces: Sized) -> None:
        self._bar, self._provinces = bar, provinces
        self._took: dict[Hashable, float] = {}

    @contextmanager
    def __call__(self, text: str, *variant: Hashable) -> Iterator[None]:
        """`variant` tells apart work that has the same words but not the same size."""
        untried = math.inf if len(self._provinces) >= _LARGE_MAP else 0
        tells = self._took.get((text, variant), untried) > _NOTICEABLE_SECONDS
        if tells := tells and not self._bar.currentMessage():
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            self._bar.showMessage(f"{text}…")
            self._bar.repaint()
        start = time.monotonic()
        try:
            yield
        finally:
            self._took[text, variant] = time.monotonic() - start
            if tells:
                self._bar.clearMessage()
                QApplication.restoreOverrideCursor()
