import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStatusBar

from demesne.model import Order
from demesne.ui.busy import BusyNotices
from demesne.ui.map import overlays
from table import Table


@pytest.fixture
def bar(qtbot):
    qtbot.addWidget(bar := QStatusBar())
    return bar


def said_during(bar, work, seconds=0):
    with work:
        time.sleep(seconds)
        return bar.currentMessage()


def test_work_that_was_slow_is_announced_the_next_time(bar):
    working = BusyNotices(bar, range(10))
    assert said_during(bar, working("Counting", "sheep"), seconds=0.06) == ""
    assert said_during(bar, working("Counting", "goats")) == ""
    assert said_during(bar, working("Counting", "sheep")) == "Counting…"
    assert bar.currentMessage() == ""


def test_untried_work_is_announced_on_a_large_map_and_a_failure_takes_the_notice_down(bar):
    with pytest.raises(ZeroDivisionError), BusyNotices(bar, range(5000))("Counting"):
        assert QApplication.overrideCursor().shape() == Qt.CursorShape.WaitCursor
        raise ZeroDivisionError
    assert (bar.currentMessage(), QApplication.overrideCursor()) == ("", None)


def test_orders_too_many_for_one_frame_are_all_drawn_in_the_end(gm, monkeypatch):
    monkeypatch.setattr(overlays, "SLICE_SECONDS", 0)
    drawn = []
    real = overlays.icon_symbol
    monkeypatch.setattr(overlays, "icon_symbol", lambda *args: drawn.append(1) or real(*args))
    table = Table()
    for province in list(table.world.provinces)[:3]:
        table.world.put(Order(regent=2, action="rule_province", args={"province": province.id}))
    gm.open(table)

    def badges_in_a_frame():
        drawn.clear()
        gm.view.repaint()
        return len(drawn)

    assert badges_in_a_frame() == 0
    gm.view.restyle("atlas", frozenset({"all_orders"}))
    gm.qtbot.waitUntil(lambda: badges_in_a_frame() == 3)
