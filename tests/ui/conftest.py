import platformdirs
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from demesne.ui.desk import Desk
from demesne.ui.launch import prepare_application
from gm import GM


@pytest.fixture(scope="session")
def themed(qapp):
    prepare_application()


@pytest.fixture
def desk(qtbot, themed, tmp_path, monkeypatch):
    for name in ("user_config_path", "user_documents_path", "user_log_path"):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(platformdirs, name, lambda *_, name=name, **__: tmp_path / name)
    desk = Desk()
    yield desk
    for widget in QApplication.topLevelWidgets():
        if widget is not desk.window:
            widget.close()
    if desk.window:
        desk.window.close()
        desk.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(qtbot, desk, tmp_path):
    """Someone at the window, with a mouse and a keyboard. `gm.open(Table())` starts."""
    return GM(qtbot, desk, tmp_path / "campaign")
