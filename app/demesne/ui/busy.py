"""A notice for work that must hold the window, because it changes or reads the open campaign."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QWidget

from demesne.ui.widgets import column, label

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of the whole that is behind it."""


@contextmanager
def busy(widget: QWidget, text: str, after: float = 0) -> Iterator[Progress]:
    """With `after`, it appears at the first progress reported that many seconds in."""
    notice, caption, bar = QFrame(widget.window()), label(text), QProgressBar(textVisible=False)
    notice.setProperty("floating", True)
    notice.setLayout(column(caption, bar))
    notice.resize(320, notice.sizeHint().height())
    notice.move(widget.window().rect().center() - notice.rect().center())
    start = time.monotonic()

    def report(doing: str, share: float) -> None:
        if time.monotonic() - start >= after:
            caption.setText(doing)
            bar.setValue(round(share * 100))
            bar.setVisible(bool(share))
            notice.show()
            notice.repaint()

    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        report(text, 0)
        yield report
    finally:
        QApplication.restoreOverrideCursor()
        notice.hide()
        notice.deleteLater()
