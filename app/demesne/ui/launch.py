"""Starting the application."""

import logging
import sys
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Thread
from types import TracebackType

import platformdirs
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from demesne.content import shipped
from demesne.model import Refusal
from demesne.ui.desk import Desk
from demesne.ui.theme import apply_theme

_SETTLED_MS = 1500


class _FileOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._desk.open_path(Path(event.file()))
        return False


def _arguments() -> list[str]:
    """macOS sends any argument that Qt has not been given again, as a file to open."""
    return sys.argv if sys.platform == "darwin" else sys.argv[:1]


def prepare_application() -> QApplication:
    application = QApplication.instance() or QApplication(_arguments())
    assert isinstance(application, QApplication)
    application.setApplicationName("Demesne")
    application.setDesktopFileName("demesne")
    application.setWindowIcon(QIcon(str(shipped("assets") / "icon.svg")))
    apply_theme()
    return application


def run_window(campaign: Path | None) -> int:
    application, desk = prepare_application(), Desk()
    sys.excepthook = report_exception
    if sys.platform == "darwin":
        application.installEventFilter(_FileOpener(desk, application))
    if campaign:
        desk.open_path(campaign)
    else:
        desk.show_start()
    QTimer.singleShot(_SETTLED_MS, settle_in)
    return application.exec()


def settle_in() -> None:
    """For once the first screen is up, when short pauses matter more than a quick start."""
    # Painting lets go of the interpreter at every call to NumPy, and would then wait long for a save.
    sys.setswitchinterval(0.0005)
    # Only searches need it, so it loads while the GM takes in the map.
    Thread(target=import_module, args=["networkx"], daemon=True).start()


def report_exception(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The change that raised it has been taken back, so the campaign is whole."""
    if isinstance(error, KeyboardInterrupt):
        QApplication.closeAllWindows()
        return
    log = platformdirs.user_log_path("Demesne", appauthor=False, ensure_exists=True) / "errors.log"
    handler = RotatingFileHandler(log, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    handler.emit(logging.makeLogRecord({"msg": "Unexpected error", "exc_info": (kind, error, trace)}))
    handler.close()
    if not isinstance(QApplication.activeModalWidget(), QMessageBox):
        cause = str(error) if isinstance(error, Refusal) else f"Something unexpected went wrong: {error!r}"
        box = QMessageBox(QMessageBox.Icon.Warning, "Demesne", "", parent=QApplication.activeWindow())
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{cause}\n\nThe campaign is as it was before. The details are in {log}.")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
