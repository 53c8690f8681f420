import errno
import os
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLineEdit, QMessageBox

from demesne.campaign import read_game
from demesne.model.snapshot import past_world
from demesne.render.background import background_image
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
    for copy in gm.folder.rglob(f"{moment.tables.digest}.bin"):
        copy.write_bytes(b"")


needs_removal = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a folder that is in use")


def block_backups(folder):
    shutil.rmtree(folder / "backups")
    (folder / "backups").write_text("")


def test_a_failed_save_is_shown_at_once_and_the_work_can_go_elsewhere(gm, tmp_path, monkeypatch):
    gm.open(Table())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        gm.press("New regent")
        gm.save(name="Maud")
        gm.qtbot.waitUntil(gm.window.file_menu.unsaved.isVisible)
    assert len(read_game(gm.folder).world.regents) == 3
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    gm.press("Save elsewhere…")
    gm.qtbot.waitUntil(gm.window.file_menu.unsaved.isHidden)
    assert read_game(tmp_path / "Test").world.regents[4].name == "Maud"


@pytest.mark.parametrize("mishap", [pytest.param(shutil.rmtree, marks=needs_removal), block_backups])
def test_a_turn_that_cannot_be_kept_is_not_played_until_the_campaign_moves(gm, tmp_path, monkeypatch, mishap):
    gm.open(Table())
    mishap(gm.folder)
    gm.press("Resolve turn")
    gm.qtbot.waitUntil(gm.window.file_menu.unsaved.isVisible)
    assert gm.world.clock.turn == 1
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    gm.press("Save elsewhere…")
    gm.press("Resolve turn")
    gm.menu("File", "Close campaign")
    assert read_game(tmp_path / "Test").turn == 2


def test_trying_again_plays_the_turn_that_a_failed_backup_held_up(gm):
    gm.open(Table())
    block_backups(gm.folder)
    gm.press("New regent")
    gm.save(name="Maud")
    gm.press("Resolve turn")
    unsaved = gm.window.file_menu.unsaved
    assert unsaved.undone.text() == "Turn 1 has not been played."
    assert "backup" not in gm.said()
    gm.press("Try again")
    assert (unsaved.isVisible(), gm.world.clock.turn) == (True, 1)
    (gm.folder / "backups").unlink()
    gm.press("Try again")
    gm.qtbot.waitUntil(unsaved.isHidden)
    assert gm.world.clock.turn == 2


@needs_removal
def test_the_tables_can_be_exported_when_the_folder_has_vanished(gm, tmp_path):
    gm.open(Table())
    shutil.rmtree(gm.folder)
    gm.menu("File", "Export")
    gm.set(gm.dialog.findChild(QLineEdit), tmp_path / "rescued.xlsx")
    gm.press(gm.dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Save))
    gm.qtbot.waitUntil((tmp_path / "rescued.xlsx").exists)
    gm.folder.mkdir()  # Or closing the window would ask where to save.


@needs_removal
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
    assert gm.dialog.list.item(0).text().endswith("when last saved")
    gm.press(gm.dialog.ok)
    assert (gm.world.clock.turn, len(gm.world.provinces)) == (2, 10)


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
    assert "record of turn 1 cannot be read" in gm.window.file_menu.damage.fault.text()
    assert gm.window.turn_menu.time.slider.value() == 2
    gm.key(Qt.Key.Key_Escape)
    assert gm.window.file_menu.damage.isHidden()
    gm.press("New regent")
    gm.save(name="Maud")
    assert gm.world.regents[4].name == "Maud"


def test_a_lost_turn_offers_a_backup_and_is_whole_once_replayed(gm):
    reopen_after_a_turn(gm)
    empty(gm, gm.world.annals[1].close)
    gm.menu("Turn", "Earlier turns")
    gm.key(Qt.Key.Key_Left)
    gm.press("Restore a backup…")
    assert "before turn 1" in gm.dialog.list.currentItem().text()
    gm.press(gm.dialog.ok)
    gm.look()
    gm.key(Qt.Key.Key_F9)
    gm.menu("File", "Close campaign")
    assert len(past_world(read_game(gm.folder).world, 1).provinces) == 10


def test_a_lost_background_is_named_and_can_be_chosen_again(gm, tmp_path, monkeypatch):
    picture = QImage(30, 40, QImage.Format.Format_RGB32)
    picture.fill("red")
    picture.save(scan := str(tmp_path / "scan.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (scan, ""))
    gm.open(Table())
    gm.key(Qt.Key.Key_G)
    gm.press("Choose…")
    digest = gm.world.settings.background.picture.digest
    gm.menu("File", "Close campaign")
    for copy in gm.folder.rglob(f"{digest}.bin"):
        copy.write_bytes(b"")
    background_image.cache_clear()

    gm.desk.open_path(gm.folder)
    gm.look()
    assert "background picture cannot be read" in gm.window.file_menu.damage.fault.text()
    gm.press("Carry on")
    gm.key(Qt.Key.Key_G)
    gm.press("Remove")
    gm.press("Choose…")
    gm.menu("File", "Close campaign")
    assert read_game(gm.folder).world.settings.background.picture.read() == Path(scan).read_bytes()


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


def test_resolving_names_a_closed_turn_whose_copies_are_both_lost(gm):
    reopen_after_a_turn(gm)
    empty(gm, gm.world.annals[1].close)
    gm.key(Qt.Key.Key_F9)
    assert gm.said() == "Turn 2 is resolved. The campaign and its backups have lost the record of turn 1."
