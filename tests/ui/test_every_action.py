"""Every action's form is opened by mouse and queued by keyboard."""

from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from demesne.campaign.offers import offers_at
from demesne.engine import Spot
from demesne.engine.wording import write_order
from demesne.rules import RULESET_IDS
from demesne.ui.widgets import menu_text
from gm import RIGHT
from random_play import played_game, random_order


def legal_order(game, action, random):
    drafts = (random_order(game, random, regent.id, action) for regent in game.world.regents)
    return next((quoted.order for quoted in drafts if quoted), None)


def path_to(menu, text):
    """The titles that lead down to the first enabled entry that starts so."""
    for entry in menu.actions():
        submenu = next((m for m in menu.findChildren(QMenu) if m.menuAction() == entry), None)
        if submenu and (rest := path_to(submenu, text)):
            return [entry.text(), *rest]
        if not submenu and entry.isEnabled() and entry.text().split("\t")[0] == text:
            return [entry.text()]
    return []


def start(gm, action, order):
    """From the map, if its menu offers the action at the order's place, and else from the Order menu."""
    game = gm.window.session.game
    if order and action.on == "province" and (place := game.action_of(order).where(game)):
        offers = offers_at(game, order.regent, Spot(place), [action])
        gm.click(game.province_name(place), RIGHT)
        menu = QApplication.activePopupWidget()
        if path := next(filter(None, (path_to(menu, menu_text(offer.label)) for offer in offers)), None):
            return gm.choose(*path)
        menu.close()
    return gm.menu("Orders", "Give an order", menu_text(action.group), f"{menu_text(action.name)}…")


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_action_opens_and_a_legal_one_is_queued(gm, ruleset):
    """Where the clicks leave something to choose, the form is filled from an order that the rules allow."""
    game, random = played_game(ruleset), Random(1)
    gm.open(SimpleNamespace(game=game))
    window, game, queued = gm.window, gm.window.session.game, 0
    gm.settle = QApplication.processEvents  # The map need not be painted between clicks.
    for action in game.actions.values():
        if order := legal_order(game, action, random):
            window.session.act_for(order.regent)
        start(gm, action, order)
        assert gm.panel or gm.view.tool is not gm.view.resting_tool, action.id
        if order and not (gm.panel and gm.panel.quote.ok):
            window.ordering.begin(order)
        if gm.panel and gm.panel.quote.ok:
            before = len(game.world.orders)
            QTest.keyClick(gm.panel, Qt.Key.Key_Return)
            assert len(game.world.orders) > before, action.id
            window.session.campaign.undo()
            queued += 1
        else:
            assert not order, (write_order(game, order), gm.panel and gm.panel.quote.refusals)
            gm.key(Qt.Key.Key_Escape)
    assert queued > len(game.actions) / 3
