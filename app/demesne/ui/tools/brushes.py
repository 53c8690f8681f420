"""Brushes: they gather provinces under a drag, and change them all in one step."""

import shapely
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from demesne.engine import Game
from demesne.engine.records import fields_of, revise
from demesne.geo.patch import Coverage
from demesne.model import Point, Province, Refusal
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import faded, geometry_path, pen
from demesne.ui.forms import Form
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool
from demesne.ui.widgets import boxed, combo, row

_PAINTABLE = ("terrain", "ruler", "level", "loyalty", "prosperity", "tax", "race", "goods", "sea")


class _ProvinceBrush(Tool):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.swept: list[int] = []
        self._last: Point | None = None

    def press(self, pointer: Pointer) -> bool:
        self._last = pointer.at
        self.swept = [pointer.province] if pointer.province else []
        return True

    def drag(self, pointer: Pointer) -> None:
        """A quick hand jumps over provinces, so the whole line since the last event counts."""
        if self._last and self._last != pointer.at:
            line, coverage = shapely.LineString([self._last, pointer.at]), Coverage(self.session.game.world)
            crossed = {
                id: line.project(coverage[id].intersection(line).centroid) for id in coverage.near(line)
            }
            for id in sorted(crossed, key=crossed.__getitem__):
                if [id] != self.swept[-1:]:
                    self.swept.append(id)
            self._last = pointer.at

    def release(self, pointer: Pointer) -> None:
        swept = self.swept
        if self.cancel():
            self.session.edit(self.name, lambda game: self.change(game, swept, pointer.shift))

    def change(self, game: Game, provinces: list[int], shift: bool) -> None:
        raise NotImplementedError

    def cancel(self) -> bool:
        was_sweeping, self.swept, self._last = bool(self.swept), [], None
        return was_sweeping


class PaintTool(_ProvinceBrush):
    name = "Paint provinces"
    icon = "brush"
    shortcut = "B"
    hint = "Choose a value, then click or drag across provinces. The middle button or the arrow keys pan."

    def options(self) -> QWidget:
        fields = fields_of(self.session.game, Province)
        self.field = combo(
            "What to paint", {name: fields[name].param.label for name in _PAINTABLE if name in fields}, 8
        )
        self.form: Form | None = None
        self._row = row(self.field)
        self.field.currentIndexChanged.connect(self._offer_values)
        self._offer_values()
        holder = boxed(self._row)
        holder.setFixedWidth(360)
        return holder

    def change(self, game: Game, provinces: list[int], shift: bool) -> None:
        values = self.form.values() if self.form else {}
        for province in (game.world.provinces[id] for id in set(provinces)):
            if "sea" in values or not province.sea:
                revise(game, province, values)

    def paint(self, painter: QPainter) -> None:
        for id in set(self.swept):
            painter.fillPath(
                geometry_path(self.session.game.world.shapes[id].outline, self.view.viewport),
                faded(ACCENT, 0.3),
            )

    def _offer_values(self) -> None:
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        field = fields_of(self.session.game, Province)[self.field.currentData()]
        value = self.session.regent if field.name == "ruler" else field.default
        self.form = Form(
            self.session.game, {field.name: field.param}, {field.name: value}, lambda name: name == "ruler"
        )
        if caption := self.form.rows.labelForField(self.form.editors[field.name].widget):
            caption.hide()
        self._row.addWidget(self.form, 1)
        self.view.mode_wanted.emit("political" if field.name == "ruler" else field.name)


class StraitTool(_ProvinceBrush):
    name = "Link by a strait or pass"
    icon = "link-variant"
    shortcut = "L"
    hint = "Drag between two provinces that do not touch. Do it again to part them."

    def change(self, game: Game, provinces: list[int], shift: bool) -> None:
        world, one, other = game.world, provinces[0], provinces[-1]
        if one == other or other in world.shapes[one].touching:
            raise Refusal("Drag between two provinces that do not touch.")
        if (border := world.border(one, other)).link:
            world.remove(border)
        else:
            world.set_border(one, other, link=True)

    def paint(self, painter: QPainter) -> None:
        if self.swept and self.view.pointer:
            painter.setPen(pen(ACCENT, 2, dashes=(2, 2)))
            painter.drawLine(
                self.view.viewport.to_screen(self.view.map.anchor(self.swept[0])), self.view.pointer.screen
            )
