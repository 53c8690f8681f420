"""Forms in which the GM creates, corrects or deletes any entity or lasting effect."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import fields
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from demesne.campaign.corrections import correct
from demesne.engine import ActiveEffect, Game, Ruleset, Text
from demesne.engine.params import Field, Param
from demesne.engine.records import create, fields_of, value_of
from demesne.model import Character, Effect, Entity, Province, Refusal, Regent
from demesne.model.names import counted
from demesne.ui.dialogs.base import Dialog
from demesne.ui.editors import Arms, Colour
from demesne.ui.forms import Form
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row, scrolling

Save = Callable[[Game, dict[str, Any]], object]


class FormDialog(Dialog):
    """Stays open, with the reason, if saving is refused."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        form: Form,
        save: Save,
        delete: Callable[[Game], object] | None = None,
        reason: QLineEdit | None = None,
    ) -> None:
        super().__init__(parent, title)
        self.form, self.reason, self._session = form, reason, session
        self.problem = label(role="problem")
        self.problem.hide()
        self.ok = button(
            "Save", lambda: self._commit(title, lambda game: save(game, form.values())), primary=True
        )
        deleting = (
            [button("Delete", lambda: self._commit(title.replace("Edit", "Delete", 1), delete))]
            if delete
            else []
        )
        self.setLayout(
            column(
                scrolling(form),
                *([reason] if reason else []),
                self.problem,
                row(*deleting, None, button("Cancel", self.reject), self.ok),
            )
        )
        self.resize(420, min(form.sizeHint().height() + 84 + 36 * bool(reason), 660))
        if form.editors:
            next(iter(form.editors.values())).widget.setFocus()
        try:
            session.require_live()
        except Refusal as refusal:
            self._complain(refusal)
            self.ok.setEnabled(False)
        self.open()

    def _complain(self, refusal: Refusal) -> None:
        self.problem.setText(str(refusal))
        self.problem.show()

    def _commit(self, title: str, change: Callable[[Game], object]) -> None:
        try:
            self._session.commit(title, change)
        except Refusal as refusal:
            self._complain(refusal)
        else:
            self.accept()


def new_entity(parent: QWidget, session: Session, kind: type[Entity], /, **values: Any) -> FormDialog:
    game, declared = session.game, fields_of(session.game, kind)
    defaults = {field.name: field.default for field in fields(kind) if isinstance(field.default, int)}
    defaults |= {name: field.default for name, field in declared.items() if field.default is not None}
    given = {"regent": session.regent, "province": session.province, "start": session.province, **values}
    form = _entity_form(session, kind, {**defaults, **given})

    def save(game: Game, entered: dict[str, Any]) -> None:
        _require_filled(game, kind, entered)
        created.append(create(game, kind, {**values, **entered}))

    created: list[Entity] = []
    dialog = FormDialog(parent, session, f"New {noun(game.ruleset, kind)}", form, save)
    if kind is Regent:
        dialog.accepted.connect(lambda: session.act_for(created[-1].id))
        dialog.accepted.connect(lambda: session.say("To give them land, press B and paint the ruler."))
    return dialog


def reason_box() -> QLineEdit:
    box = QLineEdit(placeholderText="Reason, for the ledger and the player's report", maxLength=200)
    box.setAccessibleName("Reason")
    return box


def edit_entities(
    parent: QWidget, session: Session, entities: Sequence[Entity], focus: str = ""
) -> FormDialog:
    """With several, only the values that the GM changes are given to all."""
    game, first = session.game, entities[-1]
    if isinstance(first, Effect):
        return edit_effect(parent, session, ActiveEffect.of(game, first))
    kind = type(first)
    form = _entity_form(
        session, kind, {name: value_of(game, first, name) for name in editable_fields(game, kind)}
    )
    for name in ("name", "abbreviation"):
        if len(entities) > 1 and name in form.editors:
            form.rows.removeRow(form.editors.pop(name).widget)
    shown, reason = form.values(), reason_box()

    def save(game: Game, entered: dict[str, Any]) -> None:
        _require_filled(game, kind, entered)
        for entity in entities:
            correct(
                game,
                entity,
                {name: value for name, value in entered.items() if value != shown[name]},
                reason.text(),
            )

    def delete(game: Game) -> None:
        for entity in entities:
            game.world.remove(entity)

    what = noun(game.ruleset, kind)
    title = f"Edit {counted(len(entities), what) if len(entities) > 1 else what}"
    dialog = FormDialog(parent, session, title, form, save, None if kind is Province else delete, reason)
    if editor := form.editors.get(focus):
        editor.widget.setFocus(Qt.FocusReason.TabFocusReason)
    return dialog


def new_effect(parent: QWidget, session: Session, kind: type[ActiveEffect]) -> FormDialog:
    values = {**kind.defaults(), "regent": session.regent, "province": session.province}
    form = _effect_form(session, kind, values)
    return FormDialog(
        parent, session, f"New: {kind.name}", form, lambda game, entered: _save_effect(game, kind, entered)
    )


def edit_effect(parent: QWidget, session: Session, effect: ActiveEffect) -> FormDialog:
    form = _effect_form(session, type(effect), {name: getattr(effect, name) for name in effect.params()})

    def save(game: Game, entered: dict[str, Any]) -> None:
        _save_effect(game, type(effect), {**effect.to_args(), **entered})

    return FormDialog(parent, session, f"Edit: {effect.name}", form, save, effect.end)


def _save_effect(game: Game, kind: type[ActiveEffect], values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if value == [] and name not in kind.defaults():
            raise Refusal(f"{kind.params()[name].label} is needed.")
    effect = kind.from_args(values)
    effect.check(game)
    effect.save(game)


def _effect_form(session: Session, kind: type[ActiveEffect], values: Mapping[str, Any]) -> Form:
    params = {
        name: param
        for name, param in kind.params().items()
        if not param.hidden or (name not in kind.defaults() and kind.is_addable)
    }
    with session.working("Setting out the form", kind):
        return Form(session.game, params, values, lambda name: kind.defaults().get(name, ...) is None)


def editable_fields(game: Game, kind: type[Entity]) -> dict[str, Field]:
    colour = (
        {"colour": Field("colour", Colour("Colour")), "arms": Field("arms", Arms("Arms"))}
        if kind is Regent
        else {}
    )
    return {**_names(game, kind), **fields_of(game, kind), **colour}


def _names(game: Game, kind: type[Entity]) -> dict[str, Field]:
    if kind is not Regent:
        return {}
    others = {name: Field(name, Text(name.capitalize())) for name in ("realm", "abbreviation")}
    return {"name": fields_of(game, Regent)["name"], **others}


def _entity_form(session: Session, kind: type[Entity], values: Mapping[str, Any]) -> Form:
    declared = editable_fields(session.game, kind)
    params: dict[str, Param] = {name: field.param for name, field in declared.items()}
    with session.working("Setting out the form", kind):
        return Form(session.game, params, values, partial(is_optional, session.game, kind))


def is_optional(game: Game, kind: type[Entity], name: str) -> bool:
    own = {field.name: field.default for field in fields(kind)}
    return (own[name] if name in own else fields_of(game, kind)[name].default) is None


def _require_filled(game: Game, kind: type[Entity], entered: Mapping[str, Any]) -> None:
    for field in fields(kind):
        if field.required and entered.get(field.name, ...) in (None, ""):
            raise Refusal(f"{fields_of(game, kind)[field.name].param.label} is needed.")


def noun(ruleset: Ruleset, kind: type[Entity]) -> str:
    return (ruleset.servant if kind is Character else kind.__name__).lower()


def addable(ruleset: Ruleset) -> list[type[Entity]]:
    return [kind for kind in ruleset.fields if kind is not Province]
