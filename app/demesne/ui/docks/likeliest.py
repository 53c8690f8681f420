"""Buttons for the orders that the acting regent is likeliest to give in the selected province."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from demesne.campaign.offers import Offer, offers_at
from demesne.engine.action import Spot
from demesne.engine.drafts import answers_to
from demesne.ui.ordering import Ordering
from demesne.ui.quotes import quote_summary
from demesne.ui.session import Session
from demesne.ui.theme import icon
from demesne.ui.widgets import button, tooltip

_COLUMNS, _MOST = 2, 4
_NARROWEST, _ICON_AND_MARGINS = 354, 38


class LikeliestOrders(QWidget):
    def __init__(self, session: Session, ordering: Ordering) -> None:
        super().__init__()
        self._session, self._ordering, self._grid = session, ordering, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)

    def refresh(self) -> None:
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        room = max(self.width(), _NARROWEST) // _COLUMNS - _ICON_AND_MARGINS
        for index, offer in enumerate(self._offers()):
            text = (
                offer.label
                if self.fontMetrics().horizontalAdvance(offer.label) <= room
                else offer.action.name
            )
            made = button(
                self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room),
                partial(self._ordering.begin, offer.draft),
            )
            made.setIcon(icon(offer.action.icon))
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            made.setProperty("compact", True)
            if offer.quote:
                made.setToolTip(tooltip(offer.label, quote_summary(self._session.game, offer.quote)))
            self._grid.addWidget(made, *divmod(index, _COLUMNS))

    def _offers(self) -> list[Offer]:
        """One of each action, in the ruleset's order, with answers to trouble first.

        What costs nothing tends to give something up, so it is left to the right-click menu.
        """
        session, game = self._session, self._session.game
        if not (session.is_live and session.regent and len(session.provinces) == 1):
            return []
        found: list[Offer] = []
        actions = [action for action in game.actions.values() if action.on == "province"]
        here = game.world.effects.by("province", session.provinces[0])
        answers = {order.action for effect in here for order in answers_to(game, session.regent, effect.id)}
        for action in sorted(actions, key=lambda action: action.id not in answers):
            offers = offers_at(game, session.regent, Spot(session.provinces[0]), [action])
            quoted = [
                (one.quote.chance, one) for one in offers if one.quote and one.quote.ok and one.quote.price
            ]
            if quoted:
                found.append(max(quoted, key=lambda pair: pair[0])[1])
            if len(found) == _MOST:
                break
        return found
