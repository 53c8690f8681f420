"""The ways to a ruleset's screens: the View menu, and a right-click or double-click on the map."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from demesne.engine import Spot
from demesne.engine.screens import Screens
from demesne.ui.commands import Commands
from demesne.ui.docks.details import RegentDock
from demesne.ui.map.view import MapView
from demesne.ui.menus.orders import OrdersMenu
from demesne.ui.screens.base import Screen
from demesne.ui.screens.board import BoardScreen
from demesne.ui.screens.site import SiteScreen
from demesne.ui.session import Session
from demesne.ui.theme import icon
from demesne.ui.tools.select import SelectTool
from demesne.ui.widgets import menu_text

S = TypeVar("S", bound=Screen)
_SITE_ICON = "home-group"


def add_screens(
    session: Session, view: MapView, commands: Commands, orders: OrdersMenu, dock: RegentDock
) -> None:
    if screens := session.game.ruleset.screens:
        menu = ScreensMenu(session, view, screens)
        commands.separate("View")
        commands.add("View", screens.board_name, menu.show_board, "Ctrl+Shift+K", "clipboard-text-outline")
        commands.add("View", screens.site_name, menu.show_nearest_site, "Ctrl+Shift+B", _SITE_ICON)
        dock.open_sheet = menu.show_board
        orders.spot_extras.append(menu.extend_spot_menu)
        if isinstance(view.resting_tool, SelectTool):
            view.resting_tool.open_site = menu.show_site


class ScreensMenu(QObject):
    def __init__(self, session: Session, view: MapView, screens: Screens) -> None:
        super().__init__(view)
        self._session, self._view, self._screens = session, view, screens

    def show_board(self) -> None:
        if self._session.regent is None:
            self._session.said.emit("Add a regent first, from the Edit menu.", True)
            return
        _raise(
            self._shown(BoardScreen) or BoardScreen(self._view, self._session, self._screens, self.show_site)
        )

    def show_site(self, province: int) -> bool:
        """Whether the province has one."""
        if province not in self._screens.sites(self._session.game):
            return False
        if screen := self._shown(SiteScreen):
            screen.show_site(province)
        _raise(screen or SiteScreen(self._view, self._session, self._screens, province))
        return True

    def show_nearest_site(self) -> None:
        """The selected one, or else the acting regent's, or else any."""
        session, world = self._session, self._session.game.world
        capital = regent.capital if (regent := world.regents.get(session.regent)) else None
        sites = sorted(
            self._screens.sites(session.game),
            key=lambda id: (
                id != session.province,
                id != capital,
                world.provinces[id].ruler != session.regent,
            ),
        )
        if sites:
            self.show_site(sites[0])
        else:
            session.said.emit(f"There is no {self._screens.site_name.lower()} yet.", True)

    def extend_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        if name := self._screens.sites(self._session.game).get(spot.province):
            entry = menu.addAction(
                icon(_SITE_ICON), menu_text(f"Open {name}"), partial(self.show_site, spot.province)
            )
            menu.insertAction(menu.actions()[1], entry)

    def _shown(self, kind: type[S]) -> S | None:
        return next((one for one in self._view.findChildren(kind) if one.isVisible()), None)


def _raise(screen: Screen) -> None:
    screen.show()
    screen.raise_()
    screen.activateWindow()
