"""A tour of the window that times how long each command or gesture holds it with no notice showing."""

import time
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from demesne.engine import house_rules
from demesne.ui.busy import Notice
from demesne.ui.tools.ways import BorderTool

# These leave the campaign, or wait in a file dialog of the system's.
LEFT_OUT = {"Open", "Close campaign", "Export", "Save elsewhere", "Quit"}
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
QUIET_SECONDS = 0.4


class Stopwatch:
    """The longest stretch between two turns of the event loop, leaving out any under a notice."""

    def __init__(self, window):
        self.longest, self._since, self._notices = 0, None, 0
        Notice.showEvent = lambda *_: self._count_notices(1)
        Notice.hideEvent = lambda *_: self._count_notices(-1)
        window.statusBar().messageChanged.connect(lambda text: self._count_notices(1 if text else -1))

    def _count_notices(self, more):
        self._notices += more
        self._lap(running=not self._notices)

    def _lap(self, running):
        now = time.perf_counter()
        self.longest = max(self.longest, now - (self._since or now))
        self._since = now if running else None

    def time(self, work):
        """Of the work, and of all that it sets off until the window is quiet again."""
        self.longest, self._since = 0, time.perf_counter()
        work()
        last_busy = began = time.perf_counter()
        while (start := time.perf_counter()) < min(last_busy + QUIET_SECONDS, began + 4):
            self._lap(running=True)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._lap(running=False)
            last_busy = time.perf_counter() if time.perf_counter() > start + 0.004 else last_busy
            time.sleep(0.001)
        return self.longest


def drag(view, start, end):
    QTest.mousePress(view, LEFT, pos=start)
    for step in range(1, 5):
        QTest.mouseMove(view, start + (end - start) * step / 4)
    QTest.mouseRelease(view, LEFT, pos=end)


def gestures(window):
    view, session, world = window.view, window.session, window.session.campaign.world
    home = world.provinces.by("ruler", session.regent)[0].id

    def at(province):
        return view.viewport.to_screen(view.map.anchor(province)).toPoint() + QPoint(0, 10)

    yield "Click a province", lambda: QTest.mouseClick(view, LEFT, pos=at(home))
    yield "Right-click it", lambda: QTest.mouseClick(view, RIGHT, pos=at(home))
    yield "Zoom in to it", lambda: session.go_to(home)
    for dock in window.docks:
        yield f"Show the {dock.windowTitle()} dock", dock.raise_
    for action in ("rule_holding", "build_road", "move_troops"):
        yield f"Begin {action}", partial(window.ordering.choose, session.game.actions[action])
        yield f"Aim {action}", lambda: QTest.mouseClick(view, LEFT, pos=at(home))
        yield "Cancel it", lambda: QTest.keyClick(window.ordering.panel or view, Qt.Key.Key_Escape)
    yield "List everyone's orders", lambda: (window.queue.raise_(), window.queue.scope.setCurrentIndex(1))
    yield "List one regent's orders", lambda: window.queue.scope.setCurrentIndex(0)
    for tool in list(window.map_menu.tools)[1:]:
        yield f"Take up {tool.name}", partial(view.use, tool)
        middle = at(home) + QPoint(0, 60 * isinstance(tool, BorderTool))
        yield f"Hover with {tool.name}", partial(QTest.mouseMove, view, middle + QPoint(5, 5))
        yield f"Use {tool.name}", partial(drag, view, middle - QPoint(70, 0), middle + QPoint(70, 20))
    yield "Select again", lambda: (view.use(None), session.select([home]), view.fit())
    figure = {"terrain": {"hills": {"move": 5}}}
    yield "Change a house rule", lambda: session.edit("Rule", lambda game: house_rules.adopt(game, figure))
    for command in window.commands.all:
        if command.objectName() not in LEFT_OUT and command not in window.map_menu.tools.values():
            yield command.objectName(), command.trigger
            if command.isCheckable():
                yield f"{command.objectName()}, off again", command.trigger
    yield "Slide to an earlier turn", lambda: window.turn_menu.time.slider.setValue(1)
    yield "Return to the present", window.turn_menu.time.leave
    yield "Undo", window.edit_menu.undo.trigger


def tour(window):
    """Each step's name, with its longest stall in seconds."""
    stopwatch = Stopwatch(window)
    stopwatch.time(window.view.fit)
    for name, gesture in gestures(window):
        yield name, stopwatch.time(gesture)
        for widget in QApplication.topLevelWidgets():
            if widget.isVisible() and (isinstance(widget, QDialog) or widget.parent()):
                widget.close()
