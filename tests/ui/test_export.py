import zipfile

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QMessageBox

from demesne.model import Place
from table import Table


def export(gm, kind, name):
    gm.menu("File", "Export")
    dialog = gm.dialog
    assert isinstance(dialog, QFileDialog)
    gm.set(dialog.findChild(QComboBox, "fileTypeCombo"), kind)
    gm.set(dialog.findChild(QLineEdit, "fileNameEdit"), name)
    gm.press("&Save", dialog)


@pytest.mark.parametrize("name", ["kept", "St. Mary, turn 1"])
def test_export_adds_the_suffix_of_the_chosen_kind(gm, tmp_path, name):
    gm.open(Table())
    export(gm, "Whole campaign as a zip (*.zip)", tmp_path / name)
    assert zipfile.is_zipfile(tmp_path / f"{name}.zip")


def test_a_file_that_the_added_suffix_leads_to_is_not_replaced_unasked(gm, tmp_path):
    gm.open(Table())
    (tmp_path / "v1.2.zip").write_text("Older")
    answering = QTimer(interval=20)

    def answer():
        if box := gm.window.findChild(QMessageBox):
            answering.stop()
            box.button(QMessageBox.StandardButton.No).click()

    answering.timeout.connect(answer)
    answering.start()
    export(gm, "Whole campaign as a zip (*.zip)", tmp_path / "v1.2")
    assert (answering.isActive(), (tmp_path / "v1.2.zip").read_text()) == (False, "Older")


def test_a_picture_shows_what_everyone_knows_until_the_gm_chooses_otherwise(gm, tmp_path):
    table = Table()
    table.world.put(Place(name="The Barrow", at=(20.0, 20.0), secret=True))
    gm.open(table)
    export(gm, "Map drawing (*.svg)", tmp_path / "public")
    gm.press(gm.dialog.ok)
    assert gm.said().endswith("It shows what everyone knows.")
    gm.key(Qt.Key.Key_F4)
    export(gm, "Map drawing (*.svg)", tmp_path / "secret")
    assert gm.dialog.shows.currentText() == "What Wirt knows"
    gm.set(gm.dialog.shows, "Everything, secrets included")
    gm.press(gm.dialog.ok)
    pictures = ((tmp_path / f"{name}.svg").read_bytes() for name in ("public", "secret"))
    assert [b"The Barrow" in picture for picture in pictures] == [False, True]
