"""Drives the window as a GM would: by mouse and key events, and by what is on the screen."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QMenu,
    QTabBar,
)

from demesne.campaign import Campaign
from demesne.engine.naming import find

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEY, SHIFT, CTRL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))


class GM:
    def __init__(self, qtbot, desk, folder):
        self.qtbot, self.desk, self.folder = qtbot, desk, folder

    @property
    def window(self):
        return self.desk.window

    @property
    def view(self):
        return self.window.view

    @property
    def world(self):
        return self.window.session.campaign.world

    @property
    def panel(self):
        return self.window.ordering.panel

    @property
    def dialog(self):
        return [d for d in QApplication.topLevelWidgets() if isinstance(d, QDialog) and d.isVisible()][-1]

    def open(self, table):
        self.desk.show_campaign(Campaign.create(self.folder, table.game))
        self.look()

    def look(self):
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.settle()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        if hasattr(self.window, "view"):
            self.view.redraw()

    def id(self, name, table="provinces"):
        return find(self.world, table, name)

    def at(self, where):
        """The screen point of a map point, of a province (clear of its markers) or of a border."""
        if isinstance(where, QPoint):
            return where
        if isinstance(where, str):
            return self.view.viewport.to_screen(self.view.map.anchor(self.id(where))).toPoint() + QPoint(
                0, 10
            )
        if isinstance(where[0], str):
            where = self.view.map.crossing(*map(self.id, where))
        return self.view.viewport.to_screen(where).toPoint()

    def army(self, unit):
        left, top, right, bottom = next(rect for rect, spot in self.view.armies if unit in spot.units)
        return QPoint(round((left + right) / 2), round((top + bottom) / 2))

    def hover(self, where):
        QTest.mouseMove(self.view, self.at(where) + QPoint(1, 0))
        QTest.mouseMove(self.view, self.at(where))

    def click(self, where, button=LEFT, keys=NO_KEY):
        self.hover(where)
        QTest.mouseClick(self.view, button, keys, self.at(where))
        self.settle()

    def drag(self, *points, keys=NO_KEY):
        self.hover(points[0])
        QTest.mousePress(self.view, LEFT, keys, self.at(points[0]))
        screen = [self.at(point) for point in points]
        for start, end in pairwise(screen):
            for step in range(1, 9):
                QTest.mouseMove(self.view, start + (end - start) * step / 8)
        QTest.mouseRelease(self.view, LEFT, keys, screen[-1])
        self.settle()

    def key(self, key, keys=NO_KEY):
        if not QApplication.activeModalWidget() and not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        QTest.keyClick(QApplication.focusWidget() or self.window, key, keys)
        self.settle()

    def press(self, button, within=None):
        """A button, or the one with this text or accessible name."""
        if isinstance(button, str):
            buttons = (within or self.window).findChildren(QAbstractButton)
            button = next(b for b in buttons if b.isVisible() and button in (b.text(), b.accessibleName()))
        QTest.mouseClick(button, LEFT)
        self.settle()

    def entry(self, *path):
        """Click down the open menu's submenus, and return the last menu with the entry that starts so."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for text in path:
            texts = [action.text() for action in menu.actions()]
            action = next((a for a in menu.actions() if a.text().startswith(text)), None)
            assert action, f"{text} is not among {texts}"
            # On PySide6 6.8, QAction.menu() hands the menu over to be deleted.
            if submenu := next((m for m in menu.findChildren(QMenu) if m.menuAction() == action), None):
                QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
                self.qtbot.waitUntil(submenu.isVisible)
                menu = submenu
        return menu, action

    def choose(self, *path):
        menu, action = self.entry(*path)
        assert action.isEnabled(), action.text()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def menu(self, title, *path):
        bar = self.window.menuBar()
        QTest.mouseClick(
            bar, LEFT, pos=bar.actionGeometry(self.window.commands.menus[title].menuAction()).center()
        )
        self.choose(*path)

    def order(self, where, *path):
        self.click(where, RIGHT)
        self.choose(*path)

    def set(self, widget, value):
        if isinstance(widget, QCheckBox):
            if widget.isChecked() != value:
                QTest.mouseClick(widget, LEFT, pos=QPoint(6, widget.height() // 2))
        elif isinstance(widget, QComboBox) and not widget.isEditable():
            assert widget.findText(value) >= 0, value
            QTest.keyClick(widget, Qt.Key.Key_Home)
            for _ in range(widget.findText(value)):
                QTest.keyClick(widget, Qt.Key.Key_Down)
        else:
            QTest.keyClick(widget, Qt.Key.Key_A, CTRL)
            QTest.keyClicks(widget, str(value))
            if isinstance(widget, QAbstractSpinBox):
                widget.interpretText()
            if isinstance(widget, QComboBox):
                widget.completer().popup().hide()
        self.settle()

    def choose_from(self, box, text):
        """Open the list, and take that entry without passing over the others."""
        QTest.keyClick(box, Qt.Key.Key_Space)
        for _ in range(box.findText(text)):
            QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def fill(self, form, **values):
        for name, value in values.items():
            self.set((form.editors.get(name) or form.editors[name.replace("_", " ")]).widget, value)

    def save(self, **values):
        """Fill in the open record form and save it."""
        dialog = self.dialog
        self.fill(dialog.form, **values)
        self.press(dialog.ok)

    def act_for(self, name):
        self.set(self.window.orders_menu.acting, name)

    def rows(self, dock):
        """Bring a dock to the front and read it."""
        for bar in self.window.findChildren(QTabBar):
            for index in range(bar.count()):
                if bar.isVisible() and bar.tabText(index) == dock.windowTitle():
                    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()
        return [" | ".join(row.cells) for row in dock.view.source.rows]

    def pick(self, dock, text, twice=False):
        index = next(at for at, row in enumerate(self.rows(dock)) if text in row)
        dock.view.scrollTo(dock.view.source.index(index, 0))
        self.settle()
        point = dock.view.visualRect(dock.view.source.index(index, 0)).center()
        QTest.mouseClick(dock.view.viewport(), LEFT, pos=point)
        if twice:
            QTest.mouseDClick(dock.view.viewport(), LEFT, pos=point)
        self.settle()

    def said(self):
        toast = self.window.toast
        return toast.message.text() + toast.problem.text() if toast.isVisible() else ""
