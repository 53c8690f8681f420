import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QAbstractSpinBox, QColorDialog, QComboBox, QScrollArea, QTextBrowser, QWidget

from gm import CTRL
from table import Table


def test_a_regents_colour_is_chosen_and_given_back(gm):
    gm.open(Table())
    gm.menu("Edit", "Edit the acting regent")
    form = gm.dialog
    gm.press("Choose…", form)
    picker = form.findChild(QColorDialog)
    picker.setCurrentColor(QColor("#336699"))
    picker.accept()
    gm.press(form.ok)
    assert gm.world.regents[gm.id("Wirt", "regents")].colour == "#336699"
    gm.menu("Edit", "Edit the acting regent")
    gm.press("Automatic", gm.dialog)
    gm.save()
    assert gm.world.regents[gm.id("Wirt", "regents")].colour == ""


def test_the_order_form_grows_to_show_its_refusals_and_esc_closes_it_from_the_map(gm):
    table = Table()
    table.province("Cedar", terrain="hills")
    table.border("Alder", "Birch", river="moderate")
    table.hold("Wirt", "guild", "Alder", 2)
    gm.open(table)
    gm.order("Alder", "Trade", "Trade Route")
    gm.click("Cedar")
    assert gm.panel.suggestions.count() == 2
    assert gm.panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    gm.click("Gorse")
    gm.key(Qt.Key.Key_Escape)
    assert gm.panel is None


def test_an_order_between_two_provinces_is_given_by_keys_alone(gm):
    def find(name):
        gm.key(Qt.Key.Key_K, CTRL)
        gm.set(gm.dialog.query, name)
        gm.key(Qt.Key.Key_Return)

    table = Table()
    table.province("Alder", ruler="Wirt")
    gm.open(table)
    find("Build Road")
    for province in ("Alder", "Birch"):
        find(province)
        gm.key(Qt.Key.Key_Return)
    gm.key(Qt.Key.Key_Return)
    assert any("Build road from Alder to Birch" in row for row in gm.rows(gm.window.queue))


@pytest.mark.parametrize(
    "path",
    [
        ("File", "New campaign"),
        ("File", "Import tables"),
        ("Edit", "New regent"),
        ("Edit", "Find"),
        ("Orders", "Stewards"),
        ("Rules", "House rules"),
        ("Help", "Manual"),
    ],
    ids=lambda path: path[1],
)
def test_every_control_that_tab_reaches_has_a_name(gm, path):
    gm.open(Table())
    gm.menu(*path)
    nameless = [
        widget
        for widget in gm.window.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and not isinstance(widget.parent(), QAbstractSpinBox | QComboBox)
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]
    assert [(type(widget).__name__, type(widget.parent()).__name__) for widget in nameless] == []


def test_the_manual_opens_from_the_first_screen(gm):
    gm.desk.show_start()
    gm.press("Read the manual")
    assert "Resolve turn" in gm.dialog.findChild(QTextBrowser).toPlainText()
