import errno
import os
import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox

from demesne.campaign import read_game
from demesne.ui.launch import report_exception
from gm import CTRL
from table import Table


def full_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def reopen_after_a_turn(gm):
    """Leaves the closed turn on disk alone."""
    gm.open(Table())
    gm.key(Qt.Key.Key_F9)
    gm.menu("File", "Close campaign")
    gm.desk.open_path(gm.folder)
    gm.look()


def empty(gm, moment):
    gm.window.session.campaign.folder.side_path(moment.tables.digest).write_bytes(b"")


def block_backups(folder):
    (folder / "backups").write_text("")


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


@pytest.mark.parametrize("mishap", [shutil.rmtree, block_backups])
def test_a_turn_that_cannot_be_kept_is_not_played_until_the_campaign_moves(gm, tmp_path, monkeypatch, mishap):
    gm.open(Table())
    mishap(gm.folder)
    gm.press("Resolve turn")
    gm.qtbot.waitUntil(gm.window.file_menu.banner.isVisible)
    assert gm.world.clock.turn == 1
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    gm.press("Save elsewhere…")
    gm.press("Resolve turn")
    gm.menu("File", "Close campaign")
    assert read_game(tmp_path / "Test").turn == 2


def test_closing_offers_another_place_when_the_folder_has_vanished(gm, tmp_path, monkeypatch):
    gm.open(Table())
    shutil.rmtree(gm.folder)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    answering = QTimer(interval=20)

    def answer():
        if box := gm.window.findChild(QMessageBox):
            answering.stop()
            gm.press(box.button(QMessageBox.StandardButton.Save))

    answering.timeout.connect(answer)
    answering.start()
    gm.menu("File", "Close campaign")
    assert len(read_game(tmp_path / "Test").world.provinces) == 10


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
    reopen_after_a_turn(gm)
    gm.key(Qt.Key.Key_F9)
    gm.window.session.campaign.flush()
    empty(gm, gm.world.annals[1].close)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert "record of turn 1 cannot be read" in str(gm.rows(gm.window.log))
    assert "is resolved" not in gm.said()


def test_the_slider_stays_in_the_present_when_an_earlier_turn_cannot_be_read(gm):
    reopen_after_a_turn(gm)
    empty(gm, gm.world.annals[1].close)
    gm.menu("Turn", "Earlier turns")
    gm.key(Qt.Key.Key_Left)
    assert "record of turn 1 cannot be read" in gm.said()
    assert gm.window.turn_menu.time.slider.value() == 2
    gm.press("New regent")
    gm.save(name="Maud")
    assert gm.world.regents[4].name == "Maud"


def test_the_end_of_a_turn_is_shown_though_its_start_cannot_be_read(gm):
    reopen_after_a_turn(gm)
    empty(gm, gm.world.annals[1].opening)
    gm.menu("Turn", "Earlier turns")
    gm.key(Qt.Key.Key_Left)
    assert gm.window.turn_menu.time.caption.text() == "The end of turn 1."


def test_the_charts_name_the_turn_that_cannot_be_read(gm):
    reopen_after_a_turn(gm)
    empty(gm, gm.world.annals[1].close)
    gm.menu("Turn", "Charts of the regents")
    gm.qtbot.waitUntil(lambda: "record of turn 1 cannot be read" in gm.dialog.problem.text(), timeout=30_000)
