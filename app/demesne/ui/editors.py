"""A widget for each kind of parameter."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QCompleter,
    QDoubleSpinBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from demesne.engine import Amount, Choice, Flag, Game, Money, Number, Ref, Text
from demesne.engine.money import total
from demesne.engine.params import Param
from demesne.engine.troops import ARMY, Troops
from demesne.model import Refusal
from demesne.model.names import fold
from demesne.render.arms import DEVICES, METALS, shield
from demesne.ui.theme import swatch, symbol_icon
from demesne.ui.widgets import boxed, button, column, combo, fill_combo, label, menu_text, row

NONE = "—"
_TYPED_FROM = 25
"""A list this long can be typed into."""
_TYPED_PAST = 1000
_NARROWEST_SUM = 64


class Colour(Text):
    """As "#rrggbb", or empty to leave it to the map."""


class Arms(Text):
    """A metal and a device, or empty to leave them to the map."""


@dataclass(frozen=True)
class Request:
    game: Game
    param: Param
    value: Any
    optional: bool
    offered: Callable[[], list[Any]]
    changed: Callable[[], None]


@dataclass(frozen=True)
class Editor:
    widget: QWidget
    read: Callable[[], Any]
    """Raises Refusal if what was typed means nothing."""
    reoffer: Callable[[], None] = lambda: None


def make_editor(request: Request) -> Editor:
    match request.param:
        case Troops():
            return _troops(request)
        case Ref(many=True, table="provinces", among=None):
            return _typed(request)
        case Ref(many=True):
            return _checklist(request)
        case Ref() | Choice():
            return _picker(request)
        case Amount():
            return _number(request, request.param)
        case Money():
            return _money(request)
        case Flag():
            box = QCheckBox(menu_text(request.param.label))
            box.setChecked(bool(request.value))
            box.toggled.connect(lambda: request.changed())
            return Editor(box, box.isChecked)
        case Arms():
            return _arms(request)
        case Colour():
            return _colour(request)
        case Text(long=True):
            area = QPlainTextEdit(request.value or "", tabChangesFocus=True)
            area.setFixedHeight(58)
            area.textChanged.connect(request.changed)
            return Editor(area, area.toPlainText)
    return _typed(request)


def _picker(request: Request) -> Editor:
    game, param, box = request.game, request.param, combo(request.param.label, width=8)
    typed = getattr(param, "open", False)

    def fill(current: Any) -> None:
        values = request.offered()
        if current is not None and current not in values and (not box.count() or not values):
            values.append(current)
        items = {value: param.show(game, value) for value in values}
        if isinstance(param, Ref) and param.table in ("provinces", "regents"):
            items = dict(sorted(items.items(), key=lambda item: fold(item[1])))
        fill_combo(box, {None: NONE, **items} if request.optional else items, current)

    def read() -> Any:
        text = box.currentText()
        if text == box.itemText(box.currentIndex()):
            return box.currentData()
        return None if request.optional and text.strip() in ("", NONE) else param.parse(game, text)

    fill(request.value)
    if typed or box.count() >= _TYPED_FROM:
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if line := box.lineEdit():  # Of a long name, the start tells most.
            line.setCursorPosition(0)
            box.activated.connect(lambda: line.setCursorPosition(0))
        if completer := box.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
    box.currentTextChanged.connect(lambda: request.changed())
    follows = param.among is not None and not box.isEditable()
    return Editor(box, read, lambda: fill(box.currentData()) if follows else None)


def _checklist(request: Request) -> Editor:
    box, given, ids = QListWidget(), Ref.ids(request.value), list[int]()

    def read() -> list[int]:
        return [id for at, id in enumerate(ids) if box.item(at).checkState() == Qt.CheckState.Checked]

    def fill(chosen: Sequence[int]) -> None:
        if (offered := list(dict.fromkeys([*given, *request.offered()]))) != ids:
            with QSignalBlocker(box):
                box.clear()
                ids[:] = offered
                for id in ids:
                    item = QListWidgetItem(request.param.show(request.game, id), box)
                    item.setData(Qt.ItemDataRole.UserRole, id)
                    item.setCheckState(Qt.CheckState.Checked if id in chosen else Qt.CheckState.Unchecked)
        box.setFixedHeight(min(max(len(ids), 1), 4) * max(box.sizeHintForRow(0), 18) + 6)

    fill(given)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    box.itemChanged.connect(lambda: request.changed())
    return Editor(box, read, lambda: fill(read()))


def _troops(request: Request) -> Editor:
    """How many of each kind, where the chosen ones stand; or anywhere, if none is chosen yet."""
    game, chosen = request.game, set(Ref.ids(request.value))
    units = [
        unit
        for id in dict.fromkeys([*sorted(chosen), *request.offered()])
        if (unit := game.world.units.get(id))
    ]
    places, groups = {unit.province for unit in units if unit.id in chosen}, defaultdict(list)
    for unit in sorted(units, key=lambda unit: (unit.province, unit.id not in chosen, -unit.strength)):
        if unit.province in places or not places:
            army = f" of {name}" if (name := unit.traits.get(ARMY)) else ""
            place = "" if len(places) == 1 else f" in {game.province_name(unit.province)}"
            groups[unit.province, f"{game.type_name(unit)}{army}{place}"].append(unit.id)
    rows, boxes = column(), []
    for (_, text), ids in groups.items():
        box = QSpinBox(maximum=len(ids), value=len(chosen.intersection(ids)), suffix=f" of {len(ids)}")
        box.setAccessibleName(text)
        box.setProperty("units", ids)
        box.valueChanged.connect(lambda: request.changed())
        rows.addLayout(line := row(box, label(text)))
        line.setStretch(1, 1)
        boxes.append((box, ids))
    return Editor(boxed(rows), lambda: sorted(id for box, ids in boxes for id in ids[: box.value()]))


def _typed(request: Request) -> Editor:
    game, param = request.game, request.param
    line = QLineEdit(param.write(game, request.value) if request.value else "")
    line.textChanged.connect(lambda: request.changed())
    if isinstance(param, Ref):
        line.setPlaceholderText("Names, with commas between")
        return Editor(
            line, lambda: list(Ref.ids(param.parse(game, line.text()))) if line.text().strip() else []
        )
    return Editor(line, lambda: param.parse(game, line.text()))


def _colour(request: Request) -> Editor:
    def show(colour: str) -> None:
        choose.setProperty("colour", colour)
        choose.setText("Change…" if colour else "Choose…")
        choose.setIcon(swatch(colour) if colour else QIcon())
        automatic.setEnabled(bool(colour))

    def ask() -> None:
        dialog = QColorDialog(QColor(choose.property("colour") or "#b5392b"), choose)
        dialog.colorSelected.connect(lambda colour: show(colour.name()))
        dialog.open()

    choose, automatic = button("", ask), button("Automatic", lambda: show(""))
    show(request.value or "")
    return Editor(boxed(row(choose, automatic)), lambda: choose.property("colour"))


def _arms(request: Request) -> Editor:
    metal, _, device = (request.value or "").partition(" ")
    metals = combo("Metal", {name: name.capitalize() for name in METALS}, 6)
    devices = combo("Device", {"": "Automatic", **{name: name.capitalize() for name in DEVICES}}, 9)

    def show() -> None:
        metals.setEnabled(bool(devices.currentData()))
        for index, name in enumerate(DEVICES, 1):
            devices.setItemIcon(index, symbol_icon(shield("#8a8175", metals.currentData(), name)))

    for box, value in ((metals, metal), (devices, device)):
        box.setCurrentIndex(max(box.findData(value), 0))
        box.currentIndexChanged.connect(show)
    show()
    return Editor(
        boxed(row(devices, metals)),
        lambda: devices.currentData() and f"{metals.currentData()} {devices.currentData()}",
    )


class _Spinner(QDoubleSpinBox):
    """It lets a number out of bounds be typed, to be refused. Qt would put another in its place."""

    def __init__(self, low: float, high: float) -> None:
        super().__init__(minimum=min(low, 0), maximum=high * 10 + 9 if high < _TYPED_PAST else high)
        self._low, self._high = low, high

    def stepBy(self, steps: int) -> None:
        super().stepBy(max(min(steps, int(self._high - self.value())), int(self._low - self.value())))

    def valueFromText(self, text: str) -> float:
        """Percentile dice show 100 as 00."""
        return 100 if (text.strip(), self._high) == ("00", 100) else super().valueFromText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit() and self.text() == NONE:
            self.selectAll()
        super().keyPressEvent(event)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").rstrip(self.locale().decimalPoint()) if self.decimals() else text


def _number(request: Request, param: Amount) -> Editor:
    box, whole = _Spinner(param.low - request.optional, param.high), isinstance(param, Number)
    box.setDecimals(0 if whole else 3)
    if request.optional:
        box.setMinimum(param.low - 1)
        box.setSpecialValueText(NONE)
    default = box.minimum() if request.optional else max(param.low, 0)
    box.setValue(default if request.value is None else float(request.value))
    box.valueChanged.connect(lambda: request.changed())

    def read() -> Decimal | int | None:
        if box.value() < param.low:
            if request.optional:
                return None
            raise Refusal(f"{param.label or 'The number'} is at least {param.low}.")
        if box.value() > param.high:
            raise Refusal(f"{param.label or 'The number'} is at most {param.high}.")
        return int(box.value()) if whole else Decimal(f"{box.value():.3f}".rstrip("0").rstrip("."))

    return Editor(box, read)


def _money(request: Request) -> Editor:
    boxes = {}
    for resource in request.game.ruleset.resources:
        amount = replace(request, value=(request.value or {}).get(resource.id), optional=False)
        boxes[resource.id] = editor = _number(amount, Amount(resource.name))
        editor.widget.setProperty("suffix", f" {resource.unit}")
        editor.widget.setMinimumWidth(_NARROWEST_SUM)  # Left alone, it keeps room for its highest value.
        editor.widget.setAccessibleName(f"{request.param.label} in {resource.unit}")
    holder = boxed(row(*(editor.widget for editor in boxes.values())))
    return Editor(holder, lambda: total({id: editor.read() for id, editor in boxes.items()}))
