"""The campaign's window. It only assembles the map, the docks and the groups of commands."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QTabWidget, QToolBar

from demesne.campaign import Campaign
from demesne.model import Holding
from demesne.ui.busy import BusyNotices, busy
from demesne.ui.commands import Commands
from demesne.ui.docks.agenda import AgendaDock
from demesne.ui.docks.base import Dock
from demesne.ui.docks.details import ProvinceDock, RegentDock
from demesne.ui.docks.holdings import HoldingsDock
from demesne.ui.docks.log import LogDock
from demesne.ui.docks.queue import QueueDock
from demesne.ui.docks.treasury import TreasuryDock
from demesne.ui.map.overlays import OrderMarks, paint_selection
from demesne.ui.map.view import MapView
from demesne.ui.menus.edit import EditMenu
from demesne.ui.menus.file import FileMenu
from demesne.ui.menus.help import HelpMenu
from demesne.ui.menus.map import MapMenu
from demesne.ui.menus.orders import OrdersMenu
from demesne.ui.menus.post import PostMenu
from demesne.ui.menus.turn import TurnMenu
from demesne.ui.menus.view import ViewMenu
from demesne.ui.navigation import Navigation
from demesne.ui.ordering import Ordering
from demesne.ui.panels.base import Toast, ToolOptions
from demesne.ui.preferences import preferences
from demesne.ui.screens.menu import add_screens
from demesne.ui.session import Session
from demesne.ui.tools.select import SelectTool
from demesne.ui.tools.strokes import DrawTool
from demesne.ui.widgets import dropped_files, label

_DOCK_WIDTH = 400


class CampaignWindow(QMainWindow):
    def __init__(self, campaign: Campaign, desk: Navigation) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowTitle(f"{campaign.world.settings.name} – Demesne")
        self.session = session = Session(campaign, BusyNotices(self.statusBar(), campaign.world.provinces))
        self.view = view = MapView(session)
        self.setCentralWidget(view)
        self.ordering = Ordering(session, view)
        self.order_marks = OrderMarks(session, view)
        view.overlays += [lambda painter: paint_selection(session, view, painter), self.order_marks.paint]
        view.resting_tool = SelectTool(session, view, self.ordering.march)
        self.toast, self.tool_options = Toast(session, view), ToolOptions(session, view)
        self._hint = label(wrap=False)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._hint.setIndent(6)
        self.statusBar().addWidget(self._hint, 1)
        view.tool_changed.connect(lambda: self._hint.setText(view.tool.hint))
        self._add_docks()

        self.commands = commands = Commands(self, session.working)
        toolbar = self._add_toolbar("Main", Qt.ToolBarArea.TopToolBarArea)
        self.file_menu = FileMenu(session, view, commands, desk)
        self.edit_menu = EditMenu(session, view, commands, toolbar, self.ordering)
        self.edit_menu.undo.triggered.connect(self.toast.hide)
        self.orders_menu = OrdersMenu(session, view, commands, toolbar, self.ordering)
        self.view_menu = ViewMenu(session, view, commands, toolbar, self.docks)
        self.turn_menu = TurnMenu(session, view, commands, toolbar, lambda: _bring_up(self.log))
        self.turn_menu.resolved.connect(self.agenda.come_forward)
        for page, text in enumerate(("Rule reference", "House rules…")):
            commands.add("Rules", text, partial(self._show_rules, page))
        self.post_menu = PostMenu(session, view, commands)
        self.turn_menu.may_begin = self.post_menu.nothing_is_forgotten
        tools = self._add_toolbar("Map tools", Qt.ToolBarArea.LeftToolBarArea)
        self.map_menu = MapMenu(session, view, commands, tools)
        self.orders_menu.spot_extras.append(self.map_menu.extend_spot_menu)
        self.ordering.begun.connect(self.map_menu.check.hide)
        self.file_menu.imported.connect(self.map_menu.check.offer)
        self.map_menu.check.tables_wanted.connect(self.file_menu.import_tables)
        add_screens(session, view, commands, self.orders_menu, self.regent)
        self.help_menu = HelpMenu(session, view, commands)
        is_blank = not len(campaign.world.provinces)
        view.use(
            next(tool for tool in self.map_menu.tools if isinstance(tool, DrawTool)) if is_blank else None
        )

        self.resize(self.screen().availableSize() * 0.9)
        if not preferences().contains("geometry"):
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for restore, key in ((self.restoreGeometry, "geometry"), (self.restoreState, self._layout_key())):
            if isinstance(saved := preferences().value(key), QByteArray):
                restore(saved)
        view.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.is_playing or not self.file_menu.may_close():
            event.ignore()
            return
        self.view.use(None)
        self.log.replaying.stop()
        self.log.hide()  # It is for just after a turn.
        self.view.picture.stop()
        preferences().setValue("geometry", self.saveGeometry())
        preferences().setValue(self._layout_key(), self.saveState())
        self.session.campaign.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        if others := self.post_menu.take_messages(dropped_files(event)):
            self.file_menu.take_files(others)

    def _show_rules(self, page: int) -> None:
        with busy(self, "Gathering the rules…"):
            from demesne.ui.dialogs.rules import RulesDialog

            RulesDialog(self, self.session, page)

    def _add_toolbar(self, name: str, area: Qt.ToolBarArea) -> QToolBar:
        toolbar = QToolBar(name, movable=False, iconSize=QSize(20, 20))
        toolbar.setObjectName(name)
        self.addToolBar(area, toolbar)
        return toolbar

    def _layout_key(self) -> str:
        return f"desk/{self.session.game.ruleset.id}"

    def _add_docks(self) -> None:
        session = self.session
        self.holdings = HoldingsDock(session) if Holding in session.game.ruleset.fields else None
        self.province = ProvinceDock(session, self.ordering, lambda: _bring_up(self.holdings))
        self.regent, self.treasury = RegentDock(session, self.ordering), TreasuryDock(session)
        self.queue, self.log = QueueDock(session, self.ordering.amend), LogDock(session, self.view)
        self.agenda = AgendaDock(
            session, self.ordering, lambda text: self.post_menu.take_orders(text=text), self.treasury
        )
        self.ordering.begun.connect(self.queue.raise_)
        upper: list[Dock] = [dock for dock in (self.province, self.holdings, self.regent) if dock]
        self.docks = [*upper, self.treasury, self.queue, self.agenda, self.log]
        self.setDockOptions(self.dockOptions() | QMainWindow.DockOption.GroupedDragging)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        stacks: list[list[Dock]] = [upper, [self.treasury], [self.queue, self.agenda]]
        for first, *others in stacks:
            self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, first)
            for dock in others:
                self.tabifyDockWidget(first, dock)
            first.raise_()
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.log)
        self.log.hide()
        firsts = [stack[0] for stack in stacks]
        self.resizeDocks(firsts, [_DOCK_WIDTH] * 3, Qt.Orientation.Horizontal)
        self.resizeDocks(firsts, [320, 160, 220], Qt.Orientation.Vertical)


def _bring_up(dock: Dock | None) -> None:
    if dock:
        dock.show()
        dock.raise_()
