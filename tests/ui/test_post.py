import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from demesne.engine.wording import write_order
from table import Table


@pytest.fixture
def table(gm):
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", 1)
    table.hold("Bensien", "guild", "Alder", 1)
    table.regent("Wirt", email="ann@example.org")
    table.regent("Duke", player="Cy")
    gm.open(table)
    return table


def queue(table):
    return [(order.regent, write_order(table.game, order)) for order in table.world.orders]


def test_dropped_mail_is_reviewed_mended_and_queued_as_one_step(gm, table, tmp_path):
    (tmp_path / "a.eml").write_text("From: ann@example.org\n\nHi,\nRule law in Aldr\nRule province Alder\n")
    (tmp_path / "b.txt").write_text("Rule guild in Alder")
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("a.eml", "b.txt")])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, buttons, keys))
    dialog = gm.dialog
    assert [shown.tone for shown in dialog.table.source.rows] == [
        *("quiet", "quiet", "quiet", "problem", ""),
        *("quiet", "problem"),
    ]
    assert (dialog.awaited.text(), queue(table)) == ("No orders yet from Duke.", [])

    dialog.table.selectRow(3)
    assert dialog.fixes.currentText() == "Read as: Rule law in Alder"
    gm.press(dialog.fix)
    assert dialog.fixes.currentText() == "From here on, for Duke"
    gm.set(dialog.fixes, "From here on, for Bensien")
    gm.press(dialog.fix)
    gm.press(dialog.ok)
    assert queue(table) == [(1, "Rule law in Alder"), (1, "Rule province Alder"), (2, "Rule guild in Alder")]
    assert not dialog.isVisible()
    gm.window.session.campaign.undo()
    assert queue(table) == []


def test_refused_lines_stay_and_queued_ones_are_not_queued_twice(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    dialog.text.setPlainText("Wirt:\nRule law in Alder\nRule temple in Alder")
    gm.qtbot.waitUntil(dialog.ok.isEnabled)
    gm.press(dialog.ok)
    assert dialog.isVisible()
    assert not dialog.ok.isEnabled()
    dialog.text.setPlainText(dialog.text.toPlainText().replace("temple in", "province"))
    gm.qtbot.waitUntil(dialog.ok.isEnabled)
    gm.press(dialog.ok)
    assert queue(table) == [(1, "Rule law in Alder"), (1, "Rule province Alder")]


def paste(gm, text, html=""):
    copied = QMimeData()
    copied.setText(text)
    if html:
        copied.setHtml(html)
    QApplication.clipboard().setMimeData(copied)
    QTest.keyClick(gm.dialog.text, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QApplication.clipboard().clear()


def test_what_is_left_in_the_intake_stays_for_its_turn_and_no_longer(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    paste(gm, "Duke:\nRule temple in Aldr")
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    gm.menu("Orders", "Take in players' orders…")
    assert [shown.tone for shown in dialog.table.source.rows] == ["problem"]
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    gm.window.session.campaign.resolve()
    gm.menu("Orders", "Take in players' orders…")
    assert (dialog.text.toPlainText(), dialog.table.source.rows) == ("", [])
    QTest.keyClick(dialog.text, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert dialog.text.toPlainText() == "Duke:\nRule temple in Aldr"


def test_what_is_left_in_the_intake_is_there_when_the_campaign_is_opened_again(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    paste(gm, "Duke:\nRule temple in Aldr")
    QTest.keyClick(gm.dialog, Qt.Key.Key_Escape)
    gm.desk.show_start()
    gm.desk.open_path(gm.folder)
    gm.look()
    gm.menu("Orders", "Take in players' orders…")
    assert gm.dialog.text.toPlainText() == "Duke:\nRule temple in Aldr"


def test_valid_orders_that_were_pasted_and_not_queued_are_shown_once_before_the_turn(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    paste(gm, "Wirt:\nRule law in Alder")
    gm.press("Close", gm.dialog)
    gm.menu("Turn", "Resolve the turn")
    assert gm.world.clock.turn == 1 and "not queued" in gm.dialog.problem.text()
    gm.press("Close", gm.dialog)
    gm.menu("Turn", "Resolve the turn")
    assert gm.world.clock.turn == 2


def test_a_letter_of_several_lines_is_queued_once_while_another_line_is_mended(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    paste(gm, 'Wirt:\nLetter to Duke: "Friend,\n\nDeclare war on Bensien"\nRule law in Aldr')
    gm.qtbot.waitUntil(dialog.ok.isEnabled)
    gm.press(dialog.ok)
    assert [order.action for order in table.world.orders] == ["letter"]
    assert not dialog.ok.isEnabled()


def test_a_paste_keeps_its_striking_and_its_limit(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    paste(gm, "\n" * 100_001)
    assert (dialog.text.toPlainText(), "100,000 lines" in dialog.problem.text()) == ("", True)
    html = "Wirt:<br>Rule law in Alder<br><s>Rule province Alder</s>"
    paste(gm, "Wirt:\nRule law in Alder\nRule province Alder", html)
    gm.qtbot.waitUntil(dialog.ok.isEnabled)
    gm.press(dialog.ok)
    assert queue(table) == [(1, "Rule law in Alder")]


def test_the_gm_can_accept_what_one_player_sends_for_another(gm, table, tmp_path):
    (tmp_path / "a.eml").write_text("From: ann@example.org\n\nBensien:\nRound 2:\nRule guild in Alder\n")
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    dialog.add_files([tmp_path / "a.eml"])
    assert not dialog.ok.isEnabled()
    dialog.table.selectRow(2)
    gm.press(dialog.fix)
    gm.press(dialog.ok)
    assert [(order.regent, order.round) for order in table.world.orders] == [(2, 2)]


def test_the_gm_accepts_orders_that_are_held_back_and_a_mail_counts_once(gm, table, tmp_path):
    (tmp_path / "a.eml").write_text(
        "From: ann@example.org\n\nRule law in Alder\nIf he attacks:\nRule province Alder"
    )
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    dialog.add_files([tmp_path / "a.eml"])
    gm.press(dialog.ok)
    assert queue(table) == [(1, "Rule law in Alder")]
    dialog.table.selectRow(4)
    assert dialog.fixes.currentText() == "Accept this order"
    gm.press(dialog.fix)
    gm.press(dialog.ok)
    assert queue(table) == [(1, "Rule law in Alder"), (1, "Rule province Alder")]

    dialog.text.clear()
    dialog.add_files([tmp_path / "a.eml"])
    assert "already been taken in" in dialog.table.source.rows[2].cells[2]
    assert not dialog.ok.isEnabled()
    dialog.table.selectRow(3)
    gm.set(dialog.fixes, "Leave it out, with the 1 order held back")
    gm.press(dialog.fix)
    assert "# If he attacks:\n# Rule province Alder" in dialog.text.toPlainText()


def test_notes_are_kept_and_reports_written(gm, table, tmp_path):
    gm.menu("Turn", "Write reports…")
    dialog = gm.dialog
    QTest.keyClicks(dialog.note, "To all.")
    dialog.readers.setCurrentRow(2)
    QTest.keyClicks(dialog.note, "To Wirt.")
    dialog.players_only.setChecked(True)
    gm.press(dialog.ok)
    gm.qtbot.waitUntil(dialog.ok.isEnabled, timeout=120_000)
    assert (
        "reports for 2 regents." in dialog.outcome.text()
        and "Duke has no valid email" in dialog.outcome.text()
    )
    folder = tmp_path / "campaign reports" / "turn 1" / "regents"
    assert {path.name for path in folder.iterdir()} == {"Wirt.html", "Wirt.eml", "Duke.html", "Duke.eml"}
    pages = [(folder / f"{name}.html").read_text("utf-8") for name in ("Wirt", "Duke")]
    assert [("To all." in page, "To Wirt." in page) for page in pages] == [(True, True), (True, False)]


def test_notices_are_written_for_those_concerned(gm, table, tmp_path):
    table.order("Bensien", "Rule guild in Alder")
    gm.menu("Orders", "Write notices of the next round")
    notice = tmp_path / "campaign reports" / "turn 1" / "notices for round 1" / "Wirt.txt"
    assert "Oppose Bensien's rule guild in Alder" in notice.read_text("utf-8")
