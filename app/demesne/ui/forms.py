"""A form, made of an editor for each parameter."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QWidget,
)

from demesne.engine import Flag, Game
from demesne.engine.params import Param
from demesne.model import Refusal
from demesne.ui.editors import Editor, Request, make_editor
from demesne.ui.widgets import combo, menu_text


class Form(QWidget):
    changed = Signal()

    def __init__(
        self,
        game: Game,
        params: Mapping[str, Param],
        values: Mapping[str, Any],
        optional: Callable[[str], bool],
        regent: int | None = None,
    ) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(4)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.editors: dict[str, Editor] = {}
        for name, param in params.items():

            def offered(param: Param = param) -> list[Any]:
                return param.offered(game, regent, {**values, **self.readable()})

            editor = make_editor(
                Request(game, param, values.get(name), optional(name), offered, self._edited)
            )
            editor.widget.setObjectName(name)
            editor.widget.setAccessibleName(param.label)
            self.rows.addRow("" if isinstance(param, Flag) else menu_text(param.label), editor.widget)
            self.editors[name] = editor

    def values(self) -> dict[str, Any]:
        return {name: editor.read() for name, editor in self.editors.items()}

    def fold(self, names: Iterable[str]) -> QComboBox:
        """Hide these rows, and give a list from which each can be added, with its place if it has one."""
        hidden = {name: self.editors[name].widget for name in names if name in self.editors}
        places = {name: f"{name}_in" for name in hidden if f"{name}_in" in hidden}
        terms = {name: one.accessibleName() for name, one in hidden.items() if name not in places.values()}
        box = combo("Add a term", {"": "Add a term…", **terms})

        def add(index: int) -> None:
            if widget := hidden.get(name := box.itemData(index)):
                for shown in {widget, hidden[places.get(name, name)]}:
                    self.rows.setRowVisible(shown, True)
                box.removeItem(index)
                box.setCurrentIndex(0)
                if isinstance(widget, QCheckBox):
                    widget.setChecked(True)
                widget.setFocus()

        for widget in hidden.values():
            self.rows.setRowVisible(widget, False)
        box.activated.connect(add)
        return box

    def readable(self) -> dict[str, Any]:
        found = {}
        for name, editor in self.editors.items():
            with suppress(Refusal):
                found[name] = editor.read()
        return {name: value for name, value in found.items() if value is not None}

    def _edited(self) -> None:
        for editor in self.editors.values():
            editor.reoffer()
        self.changed.emit()


def align_labels(*forms: Form) -> None:
    """Make forms that stand one above another read as one."""
    captions = [one for form in forms for one in form.findChildren(QLabel) if one.buddy()]
    widest = max((caption.sizeHint().width() for caption in captions), default=0)
    for caption in captions:
        caption.setMinimumWidth(widest)
