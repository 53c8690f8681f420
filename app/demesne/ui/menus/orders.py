"""Who is acting, the menu of actions, and the menu that a right-click opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from demesne.engine import Spot
from demesne.model import Entity, Regent
from demesne.model.names import fold
from demesne.render.arms import arms_of
from demesne.render.surface import Symbol
from demesne.ui.commands import Commands
from demesne.ui.dialogs.records import edit_entities, new_entity
from demesne.ui.dialogs.stewards import StewardsDialog
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.ordering import Ordering, popup_menu
from demesne.ui.purse import Purse
from demesne.ui.session import Session
from demesne.ui.theme import icon, set_icon, symbol_icon
from demesne.ui.widgets import combo, fill_combo, icon_button, label, menu_text


class OrdersMenu(QObject):
    def __init__(
        self, session: Session, view: MapView, commands: Commands, toolbar: QToolBar, ordering: Ordering
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._ordering = view, session, ordering
        self.spot_extras: list[Callable[[QMenu, Spot], None]] = []
        """Others' entries for the end of the right-click menu."""
        self.acting = combo("Acting for", width=18)
        self.acting.setPlaceholderText("No regents yet")
        self.acting.currentIndexChanged.connect(lambda: self._session.act_for(self.acting.currentData()))
        self.acting.view().installEventFilter(self)
        self.add_regent = icon_button(
            "account-plus-outline", "New regent", partial(new_entity, view, session, Regent)
        )
        self.purse = Purse(session)
        self.actions = commands.menus["Orders"].addMenu("Give an order")
        self.actions.aboutToShow.connect(self._fill_actions)
        self.give = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup, autoRaise=True)
        self.give.setText("Order")
        self.give.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.give.setMenu(self.actions)
        set_icon(self.give, "feather")
        for widget in (
            label(" Acting for ", wrap=False),
            self.acting,
            self.purse,
            self.add_regent,
            self.give,
        ):
            toolbar.addWidget(widget)
        toolbar.addSeparator()
        commands.add("Orders", "Stewards…", partial(StewardsDialog, view, session), "F5", "account-tie")
        commands.add("Orders", "Next regent", partial(self._cycle, 1), "Ctrl+]")
        commands.add("Orders", "Previous regent", partial(self._cycle, -1), "Ctrl+[")
        view.menu_wanted.connect(self._open_spot_menu)
        view.picture.ready.connect(self._colour_regents)
        session.changed.connect(self._follow_world)
        session.regent_changed.connect(self._list_regents)
        self._list_regents()

    def _fill_actions(self) -> None:
        for submenu in self.actions.findChildren(QMenu):
            submenu.deleteLater()
        self.actions.clear()
        self._ordering.fill_action_menu(self.actions)

    def _cycle(self, step: int) -> None:
        self.acting.setCurrentIndex((self.acting.currentIndex() + step) % max(self.acting.count(), 1))

    def _follow_world(self, tables: set[str]) -> None:
        if "regents" in tables:
            self._list_regents()

    def _list_regents(self) -> None:
        game = self._session.game
        regents = sorted(game.world.regents, key=lambda regent: fold(regent.name))
        fill_combo(
            self.acting, {regent.id: game.regent_name(regent.id) for regent in regents}, self._session.regent
        )
        self._rows = {regent.id: index for index, regent in enumerate(regents)}
        self._arms: dict[int, Symbol] = {}
        self._colour_regents()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._colour_regents(all_of_them=True)
        return False

    def _colour_regents(self, all_of_them: bool = False) -> None:
        """A thousand arms take a second to draw, so the others wait until the list is opened."""
        world = self._session.game.world
        for regent, row in self._rows.items():
            if not (all_of_them or regent == self._session.regent):
                continue
            if (arms := arms_of(world, regent)) and self._arms.get(regent) is not arms:
                self._arms[regent] = arms
                self.acting.setItemIcon(row, symbol_icon(arms))

    def _open_spot_menu(self, pointer: Pointer, at: QPoint) -> None:
        session, spot = self._session, self._view.spot_at(pointer)
        if spot is None:
            return
        game, world = session.game, session.game.world
        session.select(
            session.provinces if spot.province in session.provinces else [spot.province], spot.units
        )
        menu = popup_menu(self._view)
        place = " – ".join(game.province_name(id) for id in (spot.province, spot.across) if id)
        menu.addAction(
            menu_text(f"{game.regent_name(session.regent)} in {place}" if session.regent else place)
        ).setEnabled(False)
        with session.working("Working out what can be done here"):
            self._ordering.fill_spot_menu(menu, spot)
        if session.regent is None:
            menu.addAction(self.add_regent.icon(), "Add a regent, to give orders…", self.add_regent.click)
        menu.addSeparator()
        owner = world.units[spot.units[0]].regent if spot.units else world.provinces[spot.province].ruler
        if owner and owner != session.regent:
            menu.addAction(
                icon("account-switch-outline"),
                menu_text(f"Act for {game.regent_name(owner)}"),
                partial(session.act_for, owner),
            )
        subjects: list[Entity] = [world.units[id] for id in spot.units] or [
            world.provinces[id] for id in session.provinces
        ]
        text = f"Edit {'unit' if spot.units else 'province'}{'s' * (len(subjects) > 1)}…"
        menu.addAction(icon("pencil"), text, partial(edit_entities, self._view, session, subjects))
        for add in self.spot_extras:
            add(menu, spot)
        menu.popup(at)
