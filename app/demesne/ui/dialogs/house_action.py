"""The form in which the GM declares an action of their own, or changes one."""

import re
from functools import partial
from statistics import mode
from typing import Any, get_args

from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from demesne.engine import Choice, Flag, Game, Money, Number, Text
from demesne.engine.figures import HOUSE_ACTIONS, Aim
from demesne.engine.house_actions import SUBJECTS, bids_in_rules, changeable, checks_of
from demesne.engine.house_rules import adopt
from demesne.engine.params import Param
from demesne.model import Refusal
from demesne.model.names import fold
from demesne.ui.dialogs.records import FormDialog
from demesne.ui.forms import Form
from demesne.ui.session import Session

_NEW = {"target": 10, "by": 1, "takes_bids": True}
_OPTIONAL = ("other_target", "most_a_turn")
_ON_FAILURE = ("failure_loses", "failure_changes")


def edit_house_action(parent: QWidget, session: Session, key: str = "") -> FormDialog:
    """Without a key, a new one."""
    game, values = session.game, dict[str, Any](_NEW)
    values["kind"] = mode(action.kind for action in game.ruleset.actions if action.kind != "free")
    if terms := game.figures[HOUSE_ACTIONS].get(key):
        values = asdict(terms) | {
            "other_target": terms.target if terms.target and terms.check in game.ruleset.checks else None,
            "most_a_turn": terms.most_a_turn or None,
            "takes_bids": bool(terms.bids),
        }
    form = Form(game, _params(game), values, lambda name: name in _OPTIONAL, regent=-1)
    dialog = FormDialog(
        parent, session, "Edit an action" if key else "Add an action", form, partial(_save, key)
    )

    def show_what_applies() -> None:
        unused = _unused(game, form.values())
        for name, editor in form.editors.items():
            form.rows.setRowVisible(editor.widget, name not in unused)

    form.changed.connect(show_what_applies)
    show_what_applies()
    dialog.resize(480, dialog.height())
    return dialog


def _params(game: Game) -> dict[str, Param]:
    aims = [aim for aim in get_args(Aim) if SUBJECTS[aim] in game.ruleset.fields]
    numbers = {"": "Nothing"} | {name: text for aim in aims for name, text in changeable(game, aim).items()}

    def number(label: str) -> Choice:
        return Choice.of(
            label, numbers, among=lambda g, _, args: ["", *changeable(g, args.get("aimed_at", "nothing"))]
        )

    return {
        "name": Text("Name"),
        "help": Text("What it is"),
        "kind": Choice.of("Kind of action", {a.kind: a.kind.title() for a in game.ruleset.actions}),
        "aimed_at": Choice.of("Aimed at", {aim: aim.capitalize() for aim in aims}),
        "cost": Money("Cost"),
        "most_a_turn": Number("Most in a turn", 1, 99),
        "check": Choice.of("Check", checks_of(game)),
        "target": Number("Target", 0, 100),
        "other_target": Number("Target, if not the usual", 1, 999),
        "modifier": Number("Modifier", -99, 99),
        "takes_bids": Flag("It takes bids"),
        "gain": Money("Success gains"),
        "changes": number("Success changes"),
        "by": Number("By, up or down", -99, 99),
        "failure_loses": Money("Failure loses"),
        "failure_changes": number("Failure changes"),
        "failure_by": Number("By, up or down", -99, 99),
        "ruling": Flag("The GM rules on it"),
    }


def _unused(game: Game, values: dict[str, Any]) -> set[str]:
    """The rows that the other choices leave without a meaning."""
    is_rolled, own = values["check"] != "none", game.ruleset.checks.get(values["check"])
    has_target, can_fail = bool(own and own.has_target), is_rolled or values["ruling"]
    used = {
        "target": is_rolled and not has_target,
        "other_target": has_target,
        "modifier": is_rolled,
        "takes_bids": is_rolled and bids_in_rules(game),
        "by": values["changes"],
        **dict.fromkeys(_ON_FAILURE, can_fail),
        "failure_by": can_fail and values["failure_changes"],
    }
    return {name for name, is_used in used.items() if not is_used}


def _save(key: str, game: Game, values: dict[str, Any]) -> None:
    existing = game.figures[HOUSE_ACTIONS]
    old, new_key = existing.get(key), "house_" + "_".join(re.findall(r"\w+", fold(values["name"])))
    is_taken = any(fold(one.name) == fold(values["name"]) for id, one in existing.items() if id != key)
    if new_key == "house_" or is_taken or (not old and new_key in existing):
        raise Refusal("The action needs a name of its own.")
    unused = _unused(game, values)
    terms = {name: value for name, value in values.items() if name not in unused and value is not None}
    if "other_target" in terms:
        terms["target"] = terms.pop("other_target")
    if terms.pop("takes_bids", False):
        terms["bids"] = (old and old.bids) or bids_in_rules(game)
    if old and not old.enabled:
        terms["enabled"] = False
    rules = game.world.settings.house_rules
    adopt(game, {**rules, HOUSE_ACTIONS.key: {**rules.get(HOUSE_ACTIONS.key, {}), key or new_key: terms}})
