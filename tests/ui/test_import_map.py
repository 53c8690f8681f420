from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from drawings import NAMES, six, square, svg


def toggle(gm, source, group):
    (item,) = source.groups.findItems(group, Qt.MatchFlag.MatchExactly)
    row = source.groups.visualItemRect(item)
    QTest.mouseClick(source.groups.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(10, row.center().y()))
    gm.qtbot.waitUntil(source.progress.isHidden, timeout=30_000)


def test_a_doubtful_map_says_what_to_try_and_another_group_mends_it(gm, monkeypatch, tmp_path):
    drawing = tmp_path / "m.svg"
    drawing.write_text(svg(f'<g id="Shires" display="none">{six()}</g><g id="Frame">{square(400)}</g>'))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (str(drawing), ""))
    gm.desk.show_start()
    gm.press("New campaign…")
    wizard, source = gm.dialog, gm.dialog.map
    gm.set(source.source, "Import a file")
    gm.press("Choose…", wizard)
    gm.qtbot.waitUntil(wizard.ok.isEnabled, timeout=30_000)
    assert source.notes.toPlainText().startswith("6 provinces.")

    toggle(gm, source, "Frame")
    toggle(gm, source, "Shires")
    assert source.notes.toPlainText().splitlines()[1].startswith("Check the map: it has only one province.")

    toggle(gm, source, "Shires")
    toggle(gm, source, "Frame")
    gm.press(wizard.ok)
    assert [province.name for province in gm.world.provinces] == NAMES
