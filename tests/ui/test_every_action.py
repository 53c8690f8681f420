"""Every action's form is opened by mouse and queued by keyboard."""

import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QCheckBox, QComboBox, QListWidget, QMenu

from demesne.campaign.offers import offers_at
from demesne.engine import Money, Ref, Spot
from demesne.engine.planning import quote_draft
from demesne.engine.troops import Troops
from demesne.engine.wording import write_order
from demesne.formats.order_line import read_order
from demesne.model import Refusal
from demesne.rules import RULESET_IDS
from demesne.ui.editors import NONE
from demesne.ui.tools.target import TargetTool
from demesne.ui.widgets import menu_text
from gm import RIGHT
from random_play import random_order
from rule_cases import Player, read_cases, split
from table import Table


class Collector(Player):
    """Notes the first order of each action that a rule case gives, with the world around it."""

    def __init__(self, ruleset, found, dependent):
        super().__init__(ruleset)
        self.found, self.dependent = found, dependent

    def order(self, lines):
        for regent, text in (split(line.partition("=>")[0]) for line in lines if "refused" not in line):
            with suppress(Refusal):
                draft = read_order(self.game, self.table.regent(regent).id, text)
                if draft.action not in self.found and not draft.is_conditional:
                    self.note(self.found, quote_draft(self.game, draft))
        before = self.world.orders.last_id
        super().order(lines)
        for order in self.world.orders:
            if order.id > before and order.action not in self.found and not order.is_conditional:
                with self.world.trial():
                    for later in (one for one in self.world.orders if one.id >= order.id):
                        self.world.remove(later)
                    self.note(self.dependent, quote_draft(self.game, replace(order, id=0)))

    def note(self, among, quoted):
        if quoted and quoted.quote.ok:
            rows = [row for name, table in self.world.tables.items() if name != "annals" for row in table]
            among.setdefault(quoted.order.action, (quoted.order, rows))


def situations(ruleset):
    """For each action, an order and a world in which it can be given: a rule case's, or else a random one."""
    found, dependent, seen, random = {}, {}, set(), Random(1)
    for case in read_cases():
        lines = [line for name, lines in case.sections if name == "Orders" for line in lines]
        openings = {
            tuple(re.findall(r"\b[a-z]+|(?<=: )\w+", line.partition("=>")[0])[:3])
            for line in lines
            if "refused" not in line
        }
        if ruleset in case.rulesets and not openings <= seen:
            seen |= openings
            Collector(ruleset, found, dependent).play(case)
    # An order that needs an earlier one in its mail serves only where none stands alone.
    found = dependent | found
    table = Collector(ruleset, found, dependent)
    for _, rows in list(found.values()):
        become(table.world, rows)
        for action in table.game.ruleset.actions:
            if action.id not in found:
                table.note(found, random_order(table.game, random, 1, action))
    return found


def become(world, rows):
    for name, table in world.tables.items():
        if name != "annals":
            world.clear(table)
    for row in rows:
        world.put(row)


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


def pick_targets(gm, order):
    """Click the order's provinces for as long as the map asks for one."""
    game, given = gm.window.session.game, order.args
    while isinstance(tool := gm.view.tool, TargetTool):
        gm.click(game.province_name(Ref.ids(given[tool.target])[0]))
        if menu := QApplication.activePopupWidget():
            gm.choose(next(entry.text() for entry in menu.actions() if entry.isEnabled()))
        assert gm.view.tool is not tool, gm.said()


def enter(gm, widget, param, value):
    """As a GM would put the value into the form's control for it."""
    game, boxes = gm.window.session.game, widget.findChildren(QAbstractSpinBox)
    if isinstance(param, Troops):
        for box in boxes:
            gm.set(box, len(set(box.property("units")) & set(value)))
    elif isinstance(param, Money):
        for box, resource in zip(boxes, game.ruleset.resources, strict=True):
            gm.set(box, value.get(resource.id, 0))
    elif isinstance(widget, QListWidget):
        for row in range(widget.count()):
            item = widget.item(row)
            if (item.checkState() == Qt.CheckState.Checked) != (item.data(Qt.ItemDataRole.UserRole) in value):
                QTest.keyClick(widget, Qt.Key.Key_Home)
                for key in (*[Qt.Key.Key_Down] * row, Qt.Key.Key_Space):
                    QTest.keyClick(widget, key)
    elif isinstance(widget, QComboBox):
        gm.set(widget, NONE if value is None else param.show(game, value))
    elif value is not None:
        gm.set(
            widget, value if isinstance(widget, QCheckBox | QAbstractSpinBox) else param.write(game, value)
        )


def fill_in(gm, order):
    panel, action = gm.panel, gm.window.session.game.action_of(order)
    for name, editor in panel.form.editors.items():
        value, shown = getattr(action, name), editor.read()
        if (value or shown) and shown != (list(value) if isinstance(value, tuple) else value):
            if not editor.widget.isVisible():
                gm.choose_from(panel.adding, editor.widget.accessibleName())
            enter(gm, editor.widget, action.params()[name], value)
    gm.fill(panel.extras, **{f"bid_{resource}": amount for resource, amount in order.bid.items()})
    if order.agent:
        gm.set(panel.extras.editors["agent"].widget, gm.window.session.game.title("characters", order.agent))


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_action_is_queued_by_mouse_and_keys(gm, ruleset):
    gm.open(Table(ruleset))
    session, given = gm.window.session, situations(ruleset)
    world, gm.settle = gm.world, QApplication.processEvents  # The map need not be painted between clicks.
    for action in session.game.ruleset.actions:
        order, rows = given[action.id]
        assert session.edit("Set out", lambda _, rows=rows: become(world, rows)), gm.said()
        session.act_for(order.regent)
        start(gm, action, order)
        pick_targets(gm, order)
        fill_in(gm, order)
        assert gm.panel.quote.ok, (write_order(session.game, order), gm.panel.quote.refusals)
        before = world.orders.last_id
        QTest.keyClick(gm.panel, Qt.Key.Key_Return)
        assert world.orders.last_id > before, action.id
