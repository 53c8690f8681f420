import errno
import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from demesne.campaign import read_game
from demesne.ui.launch import report_exception
from gm import CTRL
from table import Table


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_save_is_shown_at_once_and_the_work_can_go_elsewhere(gm, tmp_path, monkeypatch):
    gm.open(Table())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        gm.press("New regent")
        gm.save(name="Maud")
        gm.qtbot.waitUntil(gm.window.file_menu.banner.isVisible)
    assert len(read_game(gm.folder).world.regents) == 3
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    gm.press("Save elsewhere…")
    gm.qtbot.waitUntil(gm.window.file_menu.banner.isHidden)
    assert read_game(tmp_path / "Test").world.regents[4].name == "Maud"


def test_a_damaged_campaign_offers_its_backup(gm):
    gm.open(Table())
    gm.key(Qt.Key.Key_F9)
    gm.menu("File", "Close campaign")
    (gm.folder / "campaign.json").write_text("")
    gm.desk.open_path(gm.folder)
    assert gm.dialog.list.item(0).text().endswith("before turn 1")
    gm.press(gm.dialog.ok)
    assert (gm.world.clock.turn, len(gm.world.provinces)) == (1, 10)


def test_an_unexpected_error_is_logged_and_shown(gm, tmp_path):
    gm.open(Table())
    report_exception(KeyError, KeyError("<b>odd</b>"), None)
    assert "<b>odd</b>" in gm.dialog.text()
    assert gm.dialog.textFormat() == Qt.TextFormat.PlainText
    assert "KeyError" in (tmp_path / "user_log_path" / "errors.log").read_text()


def test_the_log_says_so_when_an_earlier_turn_cannot_be_read(gm):
    gm.open(Table())
    gm.key(Qt.Key.Key_F9)
    gm.menu("File", "Close campaign")
    gm.desk.open_path(gm.folder)
    gm.look()
    gm.key(Qt.Key.Key_F9)
    gm.window.session.campaign.flush()
    record = gm.window.session.campaign.folder.side_path(gm.world.annals[1].close.tables.digest)
    record.write_bytes(b"")
    gm.key(Qt.Key.Key_Z, CTRL)
    assert "record cannot be read" in str(gm.rows(gm.window.log))
