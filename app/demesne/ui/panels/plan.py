"""The part of the order form that makes an order conditional, a fallback, or a standing one."""

from textwrap import shorten
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from demesne.engine.conditions import followers
from demesne.engine.game import Game
from demesne.engine.params import Choice, Flag, Param
from demesne.engine.planning import queued
from demesne.engine.wording import order_phrases
from demesne.model import Order
from demesne.ui.forms import Form, align_labels
from demesne.ui.widgets import column

_LONGEST = 44


class PlanForm(QWidget):
    changed = Signal()

    def __init__(self, game: Game, given: Order) -> None:
        super().__init__()
        self._game, self._given = game, given
        self._kinds = {kind.id: kind for kind in game.ruleset.conditions}
        conditions = {"": "None", **{id: f"If {kind.name}" for id, kind in self._kinds.items()}}
        params: dict[str, Param] = {"condition": Choice.of("Condition", conditions)}
        if branches := self._branches():
            params["branch"] = Choice("Depends on", lambda _: {"": ("No other order",), **branches})
        params["repeats"] = Flag("Every turn")
        values = {
            "condition": given.condition.get("kind", ""),
            "branch": f"{given.branch} {given.follows}" if given.branch else "",
            "repeats": given.repeats,
        }
        self.form, self.details = (
            Form(game, params, values, lambda name: False),
            Form(game, {}, {}, lambda name: False),
        )
        self._shown = ""
        self._rows = column(self.form, self.details)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._rows)
        self.form.changed.connect(self._follow)
        self._follow()

    def values(self) -> dict[str, Any]:
        """The order's own fields."""
        chosen, condition = self.form.values(), {}
        if kind := self._kinds.get(chosen["condition"]):
            args = {name: value for name, value in self.details.values().items() if value is not None}
            unless = args.pop("unless")
            condition = kind.from_args(args).stored(unless)
        branch, _, follows = chosen.get("branch", "").partition(" ")
        return {
            "condition": condition,
            "branch": branch,
            "follows": int(follows or 0),
            "repeats": chosen["repeats"],
        }

    def _branches(self) -> dict[str, tuple[str]]:
        game, given, found = self._game, self._given, {}
        barred = {given.id, *(one.id for one in followers(game, given))} if given.id else set()
        for lead in (order for order in reversed(queued(game, given.regent)) if order.id not in barred):
            text = shorten(order_phrases(game, lead)[0], _LONGEST, placeholder="…")
            if lead.is_conditional:
                found[f"otherwise {lead.id}"] = (f"Instead of: {text}",)
            found[f"if_fails {lead.id}"] = (f"If this fails: {text}",)
            found[f"if_succeeds {lead.id}"] = (f"If this succeeds: {text}",)
        return found

    def _follow(self) -> None:
        if (id := self.form.values()["condition"]) != self._shown:
            self._shown, kind, stored = id, self._kinds.get(id), self._given.condition
            params = {**kind.params(), "unless": Flag("Only if that is not so")} if kind else {}
            defaults = kind.defaults() if kind else {}
            given = {**stored["args"], "unless": stored.get("unless")} if stored.get("kind") == id else {}
            self.details.hide()
            self.details.deleteLater()
            self.details = Form(
                self._game,
                params,
                defaults | given,
                lambda name: defaults.get(name, ...) is None,
                self._given.regent,
            )
            self.details.changed.connect(self.changed)
            self._rows.addWidget(self.details)
            align_labels(self.form, self.details)
        self.changed.emit()
