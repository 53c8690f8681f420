"""The acting regent's balance and actions left, for the toolbar."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel

from demesne.engine.money import plain
from demesne.engine.slots import Slots
from demesne.model.names import counted
from demesne.ui.dialogs.records import edit_entities
from demesne.ui.session import Session
from demesne.ui.widgets import tooltip


class Purse(QLabel):
    def __init__(self, session: Session) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, margin=4)
        self.setAccessibleName("Balance and actions left")
        self._session = session
        session.changed.connect(self._follow)
        session.regent_changed.connect(self._follow)
        self._follow()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        game = self._session.game
        if regent := game.world.regents.get(self._session.regent):
            edit_entities(self, self._session, [regent], game.ruleset.resources[0].id)

    def _follow(self) -> None:
        game = self._session.game
        if (regent := game.world.regents.get(self._session.regent)) is None:
            self.clear()
            return
        slots = Slots(game, regent.id, game.world.orders.by("regent", regent.id))
        left = {pool.name.lower(): slots.left_this_turn(pool) for pool in slots.pools.values() if pool.shown}
        funds = [f"{plain(game.funds(regent.id, one.id))} {one.unit}" for one in game.ruleset.resources]
        actions = [f"{counted(sum(left.values()), 'action')} left"] if left else []
        self.setText(" · ".join([*funds, *actions]))
        self.setToolTip(tooltip(*(counted(count, name) for name, count in left.items())))
