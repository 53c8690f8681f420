"""From a click to a queued order: the menus of offers, picking targets, and the order form."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from demesne.campaign.offers import Offer, offers_at
from demesne.engine import Action, Spot
from demesne.engine.drafts import answers_to, next_target
from demesne.engine.params import Param
from demesne.engine.troops import Troops
from demesne.engine.wording import write_order
from demesne.model import Order, Refusal
from demesne.ui.map.view import MapView
from demesne.ui.panels.order import OrderPanel
from demesne.ui.quotes import quote_lines, quote_summary
from demesne.ui.session import Session
from demesne.ui.theme import icon
from demesne.ui.tools.target import TargetTool
from demesne.ui.widgets import menu_text, tooltip

_FLAT_UP_TO = 4
"""An action with more entries than this gets a submenu."""
_REASON_WIDTH = 330


def popup_menu(view: MapView) -> QMenu:
    menu = QMenu(view, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def _is_open(offer: Offer) -> bool:
    return offer.quote is None or offer.quote.ok or bool(offer.quote.suggestions)


def _is_troops(param: Param) -> bool:
    return isinstance(param, Troops) and not param.with_ships


class Ordering(QObject):
    begun = Signal()

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, session

    @property
    def panel(self) -> OrderPanel | None:
        return next((panel for panel in self._view.findChildren(OrderPanel) if panel.isVisible()), None)

    def choose(self, action: type[Action]) -> None:
        """Start from an action, with the selected army if it takes one."""
        session = self._session
        if session.regent is None:
            session.said.emit("Add a regent first, from the Edit menu.", True)
            return
        units = action.refs("units")[:1] if action.on == "units" and session.units else []
        spot = Spot(session.provinces[0], units=session.units) if units else None
        args = next(iter(action.offers(session.game, session.regent, spot)), {})
        self.begin(Order(regent=session.regent, action=action.id, args=args))

    def march(self, army: Spot) -> None:
        game, unit = self._session.game, self._session.game.world.units[army.units[0]]
        if not self._session.is_live:
            return
        self._session.act_for(unit.regent)
        marches = [
            game.actions[march.id] for march in (game.ruleset.march,) if march and march.id in game.actions
        ]
        voyages = [one for one in game.actions.values() if not any(map(_is_troops, one.params().values()))]
        with self._session.working("Finding the ways", unit.ship):
            offers = offers_at(game, unit.regent, army, voyages if unit.ship else marches)
        moves = [
            offer
            for offer in offers
            if offer.action.on == "units" and next_target(offer.action, offer.draft.args)
        ]
        if move := next((offer for offer in moves if offer.quote is None or not unit.ship), None):
            self.begin(move.draft)

    def begin(self, draft: Order) -> None:
        """Ask for what the draft lacks: provinces on the map, and the rest in the form."""
        if not self._session.attempt(partial(self._require_possible, draft)):
            return
        if self.panel:
            self.panel.dismiss()
        self.begun.emit()
        action = self._session.game.actions[draft.action]
        needs_units = action.on == "units" and not draft.args
        if next_target(action, draft.args) and not needs_units:
            self._view.use(TargetTool(self._session, self._view, draft, self._target_chosen))
            self._view.setFocus()
        else:
            self._view.use(None)
            with self._session.working(action.name):
                OrderPanel(self._session, self._view, draft)

    def amend(self, order: Order) -> None:
        self._session.act_for(order.regent)
        self.begin(replace(order, slots=()))

    def offer_answers(self, regent: int, effect: int) -> QMenu | None:
        """A menu of the orders that answer an offer or a trouble, if there are any."""
        game = self._session.game
        if not (answers := list(answers_to(game, regent, effect))):
            return None
        menu = popup_menu(self._view)
        for answer in answers:
            menu.addAction(menu_text(write_order(game, answer)), partial(self.begin, answer))
        menu.popup(QCursor.pos())
        return menu

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        """What the acting regent can do there. What the clicked army or border allows comes first."""
        game, regent = self._session.game, self._session.regent
        if regent is None or not self._session.is_live:
            return
        groups = defaultdict(list)
        for offer in offers_at(game, regent, spot, game.actions.values()):
            is_direct = offer.action.on == "border" or (
                offer.action.on == "units"
                and offer.action.group == getattr(game.ruleset.march, "group", None)
            )
            groups["" if is_direct and _is_open(offer) else offer.action.group].append(offer)
        self._add_offers(menu, groups.pop("", []))
        menu.addSeparator()
        for title, offers in groups.items():
            submenu = menu.addMenu(menu_text(title))
            submenu.setToolTipsVisible(True)
            self._add_offers(submenu, offers)

    def fill_action_menu(self, menu: QMenu) -> None:
        submenus: dict[str, QMenu] = {}
        for action in self._session.game.actions.values():
            if action.group not in submenus:
                submenus[action.group] = menu.addMenu(menu_text(action.group))
                submenus[action.group].setToolTipsVisible(True)
            entry = submenus[action.group].addAction(
                icon(action.icon), f"{menu_text(action.name)}…", partial(self.choose, action)
            )
            entry.setToolTip(tooltip(action.help))

    def _require_possible(self, draft: Order) -> None:
        self._session.require_live()
        if draft.action not in self._session.game.actions:
            raise Refusal("This action is switched off in the house rules.")

    def _target_chosen(self, drafts: list[Order], at: QPoint) -> None:
        if len(drafts) == 1:
            self.begin(drafts[0])
            return
        game, pointer = self._session.game, self._view.pointer
        if pointer and pointer.province:
            menu = popup_menu(self._view)
            for offer in offers_at(
                game, drafts[0].regent, Spot(pointer.province), [game.actions[drafts[0].action]]
            ):
                self._add_offer(menu, offer)
            menu.popup(at)

    def _add_offers(self, menu: QMenu, offers: Iterable[Offer]) -> None:
        by_action = defaultdict(list)
        for offer in offers:
            by_action[offer.action].append(offer)
        for action, entries in by_action.items():
            holder = (
                menu.addMenu(icon(action.icon), menu_text(action.name))
                if len(entries) > _FLAT_UP_TO
                else menu
            )
            holder.setToolTipsVisible(True)
            for offer in entries:
                self._add_offer(holder, offer)

    def _add_offer(self, menu: QMenu, offer: Offer) -> None:
        game, quote = self._session.game, offer.quote
        text = menu_text(offer.label)
        if quote and quote.ok:
            text += f"\t{quote_summary(game, quote)}"
        elif quote:
            reason = menu.fontMetrics().elidedText(
                quote.refusals[0], Qt.TextElideMode.ElideRight, _REASON_WIDTH
            )
            text += f"  —  {menu_text(reason)}"
        entry = menu.addAction(icon(offer.action.icon), text, partial(self.begin, offer.draft))
        entry.setEnabled(_is_open(offer))
        entry.setToolTip(
            tooltip(*((*quote.refusals, *quote_lines(game, quote)) if quote else ()), offer.action.help)
        )
