"""Moving seats, and adding, shaping and naming places, labels, rivers and roads."""

import cmath
import math
from typing import Literal, NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from demesne.campaign import ways
from demesne.engine.game import Game
from demesne.engine.records import PLACE_KINDS
from demesne.geo.curves import label_arc
from demesne.geo.warp import Points
from demesne.model import Place, Point, Province, Refusal
from demesne.model.entities import LABEL_KINDS
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import pen
from demesne.ui.dialogs.records import edit_entities, new_entity
from demesne.ui.dialogs.ways import edit_river, edit_road
from demesne.ui.map.pointer import REACH, Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool
from demesne.ui.widgets import boxed, combo, label, row


class _Grip(NamedTuple):
    """`part` is "" for the whole thing, or else the handle of a label."""

    thing: Place | Province
    at: Point
    part: Literal["", "end", "bend"] = ""


class LabelTool(Tool):
    name = "Places, names and seats"
    icon = "map-marker-plus-outline"
    shortcut = "N"
    hint = "Click to add a place or a name, or to edit one, a river or a road. Drag a town or a handle."

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self._held: _Grip | None = None
        self._to: Point | None = None

    def options(self) -> QWidget:
        self.kind = combo("What to add", PLACE_KINDS, 16)
        return boxed(row(label("Add", wrap=False), self.kind))

    def press(self, pointer: Pointer) -> bool:
        self._held = self._under(pointer)
        return self._held is not None

    def drag(self, pointer: Pointer) -> None:
        if self._held and (self._to or math.dist(pointer.at, self._held.at) > pointer.reach):
            self._to = pointer.at

    def release(self, pointer: Pointer) -> None:
        held, to = self._held, self._to
        self.cancel()
        if held and to:
            self.session.edit(f"Move {held.thing.name}", lambda game: self._move(game, held, to))
        elif held:
            edit_entities(self.view, self.session, [held.thing])

    def click(self, pointer: Pointer) -> None:
        world, spot, near = self.session.game.world, shapely.Point(pointer.at), pointer.reach * 0.6
        roads = [border for border in world.borders_of(pointer.province or 0) if border.road]
        if river := next(
            (one for one in world.rivers if shapely.LineString(one.points).dwithin(spot, near)), None
        ):
            edit_river(self.view, self.session, river)
        elif road := next(
            (one for one in roads if self.view.map.way([one.low, one.high]).dwithin(spot, near)), None
        ):
            edit_road(self.view, self.session, ways.whole_road(world, road))
        else:
            span = 24 * pointer.reach if self.kind.currentData() in LABEL_KINDS else 0
            new_entity(self.view, self.session, Place, at=pointer.at, span=span, kind=self.kind.currentData())

    def cancel(self) -> bool:
        was_holding, self._held, self._to = self._held is not None, None, None
        return was_holding

    def paint(self, painter: QPainter) -> None:
        screen, held = self.view.viewport.to_screen, self._held
        for place in self.session.game.world.places:
            if place.kind in LABEL_KINDS:
                place = self._shaped(held, self._to) if held and self._to and held.thing == place else place
                painter.setPen(pen(ACCENT, 1, dashes=(3, 3)))
                painter.drawPolyline([screen(point) for point in self._arc(place).tolist()])
                painter.setPen(pen(ACCENT, 8))
                painter.drawPoints([screen(grip.at) for grip in self._grips(place)])
        if grip := held or (self.view.pointer and self._under(self.view.pointer)):
            painter.setPen(pen(ACCENT, 2))
            painter.drawEllipse(screen(self._to or grip.at), REACH, REACH)

    def _arc(self, place: Place) -> Points:
        return label_arc(place, self.view.scene.chart.unit)

    def _grips(self, place: Place) -> list[_Grip]:
        if place.kind not in LABEL_KINDS:
            return [_Grip(place, place.at)]
        first, *_, last = map(tuple, self._arc(place).tolist())
        return [_Grip(place, place.at), _Grip(place, last, "end"), _Grip(place, first, "bend")]

    def _under(self, pointer: Pointer) -> _Grip | None:
        world = self.session.game.world
        grips = [grip for place in world.places for grip in self._grips(place)]
        if pointer.province:
            grips.append(_Grip(world.provinces[pointer.province], self.view.map.anchor(pointer.province)))
        near = (grip for grip in grips if math.dist(grip.at, pointer.at) < pointer.reach * 1.7)
        return min(near, key=lambda grip: math.dist(grip.at, pointer.at), default=None)

    def _shaped(self, grip: _Grip, to: Point) -> Place:
        """Its right end sizes and turns it, and its left end curves it."""
        place = grip.thing
        assert isinstance(place, Place)
        arm = complex(*to) - complex(*place.at)
        if grip.part == "end":
            turn = (math.degrees(cmath.phase(arm)) - place.bend / 4 + 90) % 180 - 90
            return replace(place, span=2 * abs(arm) / np.sinc(place.bend / 720).item(), turn=round(turn))
        if grip.part == "bend":
            bend = -4 * math.degrees(cmath.phase(-arm / cmath.rect(1, math.radians(place.turn))))
            return replace(place, bend=round(min(max(bend, -150), 150)))
        return replace(place, at=to)

    def _move(self, game: Game, grip: _Grip, to: Point) -> None:
        if isinstance(grip.thing, Place):
            game.world.put(self._shaped(grip, to))
        elif shapely.contains_xy(game.world.shapes[grip.thing.id].outline, *to):
            game.world.update(grip.thing, label=to)
            if notes := ways.reflow(game.world, [grip.thing.id]):
                self.session.say(" ".join(["The town has crossed a river.", *notes]))
        else:
            raise Refusal(f"Roads and armies meet at the town, so it stays inside {grip.thing.name}.")
