import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from demesne.campaign import read_game
from demesne.engine.wording import write_order
from demesne.ui.dialogs.correct_order import CorrectionDialog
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


def correcting(gm, text):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    dialog.text.setPlainText(f"From: ann@example.org\n{text}")
    dialog.review()
    place = dialog.table.visualRect(dialog.table.model().index(1, 2)).center()
    QTest.mouseClick(dialog.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    gm.press(dialog.correct)
    return dialog, dialog.findChild(CorrectionDialog)


def queue(table):
    return [write_order(table.game, order) for order in table.world.orders]


def test_a_nickname_is_picked_in_a_filled_form_and_remembered(gm, table):
    dialog, form = correcting(gm, "Rule law in Homestead, 2 RP\nMuster 2 archers in homestead")
    assert form.action.currentText() == "Rule Holding"
    gm.fill(form.form, province="Alder")
    gm.set(form.lessons["Homestead"][0], True)
    gm.press(form.ok)
    gm.press(dialog.ok)
    assert queue(table) == ["Rule law in Alder, bid 2 RP", "Muster 2 archers in Alder"]
    gm.window.session.campaign.flush()
    assert read_game(gm.window.session.campaign.folder.path).world.settings.words == {"homestead": "Alder"}


def test_a_verb_is_taught_and_the_condition_is_kept(gm, table):
    dialog, form = correcting(
        gm, "If Duke declares war: scrounge 2 archers in Alder\nScrounge scouts in Alder"
    )
    assert form.text == "If Duke declares war on me: Muster 2 archers in Alder"
    gm.set(form.lessons["scrounge"][0], True)
    gm.press(form.ok)
    assert dialog.ok.text() == "Queue 2 orders"
    gm.choose_from(dialog.forgetting, "scrounge = muster")
    assert dialog.ok.text() == "Queue 1 order"


def test_a_negation_is_shown_and_cannot_be_taught(gm, table):
    _, form = correcting(gm, "Never rule law in Alder")
    assert "Not understood: “Never”" in [one.text() for one in form.findChildren(QLabel)]
    assert not form.lessons


def test_the_refused_part_of_a_line_stays_to_be_mended(gm, table):
    gm.menu("Orders", "Take in players' orders…")
    dialog = gm.dialog
    dialog.text.setPlainText("From: ann@example.org\nRule law in Alder and Birch")
    dialog.review()
    gm.press(dialog.ok)
    assert queue(table) == ["Rule law in Alder"]
    assert dialog.text.toPlainText().splitlines()[1:] == [
        "# Queued: Rule law in Alder and Birch",
        "Rule law in Birch",
    ]


def test_the_form_opens_on_the_name_that_a_misspelt_one_is_nearest(gm, table):
    _, form = correcting(gm, "Set taxes to light in Damsen")
    assert form.text == "Set tax to light in Damson"
