from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from demesne.ui.dialogs.records import FormDialog
from gm import CTRL, LEFT, RIGHT
from table import Table

GOLD = ("actions", "create_holding", "cost", "gold")


def open_house_rules(gm):
    gm.open(Table())
    gm.menu("Rules", "House rules")
    gm.qtbot.waitUntil(gm.dialog.isActiveWindow)
    return gm.dialog, gm.dialog.house_rules


def retype(gm, page, path, text):
    gm.set(page.search, "create holding")
    point = page.tree.visualItemRect(page.items[path]).center()
    QTest.mouseClick(page.tree.viewport(), LEFT, pos=point)
    QTest.keyClick(page.tree, Qt.Key.Key_Return)
    editor = page.tree.focusWidget()
    gm.set(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    gm.settle()


def test_a_changed_cost_shows_in_the_reference_and_on_the_map(gm):
    dialog, page = open_house_rules(gm)
    retype(gm, page, GOLD, "7")
    assert [page.items[GOLD].text(column) for column in (1, 2)] == ["7", "1"]
    dialog.tabs.setCurrentWidget(dialog.reference)
    assert "Gold: 7" in dialog.reference.page.toPlainText()
    dialog.close()
    gm.click("Elm", RIGHT)
    _, entry = gm.entry("Holdings", "Create law holding")
    assert "7 GB" in entry.text()


def test_a_bad_figure_is_refused_by_name_and_undo_takes_back_a_good_one(gm):
    _, page = open_house_rules(gm)
    retype(gm, page, GOLD, "plenty")
    assert "Gold" in page.problem.text()
    assert gm.world.settings.house_rules == {}
    retype(gm, page, GOLD, "7")
    assert gm.world.settings.house_rules
    QTest.keyClick(page.tree, Qt.Key.Key_Z, CTRL)
    assert gm.world.settings.house_rules == {}


def test_an_action_of_the_gms_own_is_ordered_from_the_map_and_takes_effect(gm):
    dialog, page = open_house_rules(gm)
    gm.press("Add an action…", page)
    form = page.findChild(FormDialog)
    gm.fill(form.form, name="Settle", aimed_at="Any province", changes="Level", by=2)
    gm.press(form.ok)
    dialog.close()
    gm.order("Elm", "House rules", "Settle")
    gm.press("Queue order")
    gm.press("Resolve turn")
    assert gm.world.provinces[gm.id("Elm")].level == 4 + 2


def test_house_rules_go_out_to_a_file_and_come_back(gm, tmp_path, monkeypatch):
    for chooser in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_, **__: (str(tmp_path / "ours.toml"), ""))
    dialog, page = open_house_rules(gm)
    retype(gm, page, GOLD, "7")
    gm.press("Export…", dialog)
    gm.press("Reset all", dialog)
    assert not gm.world.settings.house_rules
    gm.press("Import…", dialog)
    assert page.items[GOLD].text(1) == "7"
    assert page.outcome.text() == f"Read {tmp_path / 'ours.toml'}."
