"""Correcting an unclear line in a form that is filled with what was understood of it."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QVBoxLayout, QWidget

from demesne.engine import Flag, Game, Number, Ref, Text, amounts
from demesne.engine.params import Param
from demesne.engine.troops import Selected
from demesne.engine.wording import write_action
from demesne.formats.order_headings import Labels, split_labels
from demesne.formats.order_line import known_to, read_line
from demesne.formats.orders import write_with_round
from demesne.formats.plans import split_plan
from demesne.formats.reading.vocabulary import is_weighty, keys_of
from demesne.formats.readings import likeliest_action, understood
from demesne.model import Order, Refusal
from demesne.model.names import listed
from demesne.ui.forms import Form, align_labels
from demesne.ui.panels.plan import PlanForm
from demesne.ui.widgets import boxed, button, column, combo, fill_combo, label, row, scrolling

_UNFOLDED = 9
_VERB = ""
"""Stands for the action itself, among the parameters that a word can mean."""


class CorrectionDialog(QDialog):
    """Once it is accepted, `text` takes the line's place and `taught` holds the words to remember."""

    def __init__(self, parent: QWidget, game: Game, regent: int, line: str, labels: Labels) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Correct an order of {game.regent_name(regent)}")
        self._game, self._regent, self._labels = known_to(game, regent), regent, labels
        plan, self._deed = split_plan(self._game, regent, split_labels(line)[1])
        self._plan = {name: value for part in plan for name, value in part.items()}
        self.text, self.taught = "", dict[str, str]()
        actions = sorted(self._game.actions.values(), key=lambda action: action.name)
        self.action = combo("Action", {action.id: action.name for action in actions}, width=24)
        self.action.setStyleSheet("combobox-popup: 0")  # A list that scrolls, and does not fill the screen.
        self.action.setMaxVisibleItems(18)
        self.action.setCurrentIndex(self.action.findData(likeliest_action(self._game, regent, self._deed).id))
        self.action.currentIndexChanged.connect(self._fill)
        self._fields = QVBoxLayout()
        self.reading, self.problem = label(role="heading"), label(role="problem")
        self.ok = button("Use this reading", self.accept, primary=True)
        layout = column(
            label(f"“{line[:400]}”"),
            self.action,
            scrolling(boxed(column(self._fields, None))),
            self.reading,
            self.problem,
            row(None, button("Cancel", self.reject), self.ok),
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.resize(520, 560)
        self._fill()

    def _fill(self) -> None:
        game, action = self._game, self._game.actions[self.action.currentData()]
        partly = understood(game, self._regent, self._deed, action)
        self._each, self._unknown = (partly.values, partly.unknown) if partly else ([{}], {})
        first, defaults = self._each[0], action.defaults()
        # What a list gives differs from order to order, and is kept as it was read.
        self._listed = {
            name for one in self._each for name in {*one, *first} if one.get(name) != first.get(name)
        }
        params = {
            n: param for n, param in action.params().items() if not param.hidden and n not in self._listed
        }
        values = {**defaults, **first}
        self.form = Form(game, params, values, lambda name: defaults.get(name, ...) is None, self._regent)
        folded = [self.form.fold(n for n in defaults if n not in first)] if len(params) > _UNFOLDED else []
        self.extras = self._extras_form(first)
        self.plan = PlanForm(game, Order(regent=self._regent, action=action.id, **self._plan))
        align_labels(self.form, self.extras, self.plan.form)
        self.lessons: dict[str, tuple[QCheckBox, QComboBox]] = {
            words: (
                QCheckBox(f"Remember that “{words.replace('&', '&&')}” means"),
                combo(f"Meaning of {words}"),
            )
            for words in self._unknown
            if not is_weighty(words)
        }
        strays = listed(f"“{words}”" for words in self._unknown)
        notice = [label(f"Not understood: {strays}", "problem")] if strays else []
        lessons = [row(*lesson) for lesson in self.lessons.values()]
        if (item := self._fields.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        self._fields.addWidget(boxed(column(self.form, *folded, self.extras, self.plan, *notice, *lessons)))
        for form in (self.form, self.extras, self.plan):
            form.changed.connect(self._follow)
        for tick, meaning in self.lessons.values():
            tick.toggled.connect(self._follow)
            meaning.currentIndexChanged.connect(self._follow)
        self._follow()

    def _extras_form(self, said: dict[str, Any]) -> Form:
        game, action = self._game, self._game.actions[self.action.currentData()]
        bid, biddable = said.get("_bid") or said.get("_spent") or {}, game.terms(action).bids
        params: dict[str, Param] = {
            f"bid {r.id}": Number(f"Bid ({r.unit})")
            for r in game.ruleset.resources
            if r.id in (*biddable, *bid)
        }
        if agents := [one.id for one in game.world.characters.by("regent", self._regent)]:
            params["agent"] = Ref("Done by", "characters", among=lambda *_: agents)
        if game.ruleset.is_realm_action(action):
            params["realm"] = Flag("As part of a realm action")
        params["round"] = Number("Round", 1, 99)
        values: dict[str, Any] = {f"bid {resource}": int(amount) for resource, amount in bid.items()}
        values |= {name: said.get(f"_{name}") for name in ("agent", "realm")}
        values["round"] = said.get("_round") or said.get("_ordinal")
        return Form(game, params, values, lambda name: name in ("agent", "round"), self._regent)

    def _follow(self) -> None:
        try:
            orders = self._orders()
            lines = [write_with_round(self._game, order) for order in orders]
            for line in dict.fromkeys(lines):
                read_line(self._game, self._regent, line)
            self.text, problem = "\n".join(lines), ""
            self._offer_meanings(orders[0])
        except Refusal as refusal:
            self.text, problem = "", str(refusal)
        for shown, text in ((self.reading, self.text), (self.problem, problem)):
            shown.setText(text)
            shown.setVisible(bool(text))
        self.ok.setEnabled(bool(self.text))
        self.taught = {
            " ".join(keys_of(words)): meaning.currentText()
            for words, (tick, meaning) in self.lessons.items()
            if tick.isChecked() and meaning.currentText()
        }

    def _orders(self) -> list[Order]:
        action, extras = self._game.actions[self.action.currentData()], self.extras.values()
        chosen = {name: value for name, value in self.form.values().items() if value is not None}
        orders = []
        for said in self._each:
            args = chosen | {name: said[name] for name in self._listed & action.params().keys() & said.keys()}
            kept = [
                v for n, v in said.items() if isinstance(v, Selected) and list(v) == list(args.get(n, ()))
            ]
            order = Order(
                regent=self._regent,
                action=action.id,
                args=action.from_args(args).to_args(),
                troops=kept[0].selection if kept else None,
                bid=amounts(**{name[4:]: value for name, value in extras.items() if name.startswith("bid ")}),
                backing=said.get("_backing", ()),
                agent=extras.get("agent"),
                realm=bool(extras.get("realm")),
                round=extras["round"] or 0,
            )
            order = self._labels.applied(self._game, replace(order, **self.plan.values()))
            orders += [order] * (1 if "count" in action.params() else said.get("count", 1))
        return orders

    def _offer_meanings(self, order: Order) -> None:
        action = self._game.action_of(order)
        meanings = {_VERB: write_action(self._game, action).split()[0].lower()}
        for name, param in action.params().items():
            if (
                name in self.form.editors
                and (value := getattr(action, name))
                and not isinstance(param, Text | Number)
            ):
                meanings[name] = param.write(self._game, value)
        if order.agent:
            meanings["_agent"] = self._game.world.characters[order.agent].name
        for words, (_, box) in self.lessons.items():
            fill_combo(box, meanings, None if box.count() else self._unknown[words])
