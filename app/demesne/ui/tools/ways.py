"""Drawing rivers and roads, and putting bridges and barriers on borders."""

from typing import ClassVar

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from demesne.campaign import ways
from demesne.engine.game import Game
from demesne.geo.following import follow_borders
from demesne.model import Point, Refusal
from demesne.model.entities import MAX_NAME
from demesne.model.names import counted
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.lines import LineTool
from demesne.ui.widgets import boxed, combo, row


class _WayTool(LineTool):
    """With Shift held, it takes away."""

    noun: ClassVar[str]

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.erases = False

    def change(self, game: Game, points: list[Point]) -> str:
        raise NotImplementedError

    def name_box(self) -> QLineEdit:
        self.called = QLineEdit(placeholderText=f"The next {self.noun}'s name", maxLength=MAX_NAME)
        self.called.setAccessibleName(f"Name of the {self.noun}")
        self.called.setMinimumWidth(170)
        return self.called

    def press(self, pointer: Pointer) -> bool:
        self.erases = pointer.shift
        return super().press(pointer)

    def take(self, points: list[Point]) -> None:
        said: list[str] = []
        if self.session.edit(self.name, lambda game: said.append(self.change(game, points))):
            self.session.say(said[0])


class RiverTool(_WayTool):
    name = "Draw a river"
    noun = "river"
    icon = "waves"
    shortcut = "R"
    hint = "Drag along borders or across country, or click bends and double-click. Shift+click erases one."

    def options(self) -> QWidget:
        self.size = combo("Size of the river", {"moderate": "River", "large": "Large river"})
        return boxed(row(self.name_box(), self.size))

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if self.erases and self.points:
            self.finish()

    def change(self, game: Game, points: list[Point]) -> str:
        if self.erases:
            return ways.erase_rivers(game, points, self.reach)
        said = ways.draw_river(game, points, self.reach, self.size.currentData(), self.called.text().strip())
        self.called.clear()
        return said


class RoadTool(_WayTool):
    name = "Draw a road"
    noun = "road"
    icon = "road-variant"
    shortcut = "O"
    hint = "Drag from town to town, or click its bends and double-click. Hold Shift to take a road away."

    def options(self) -> QWidget:
        self.bridged = QCheckBox("Bridge its rivers")
        self.bridged.setChecked(True)
        return boxed(row(self.name_box(), self.bridged))

    def change(self, game: Game, points: list[Point]) -> str:
        if self.erases:
            return ways.erase_roads(game, points)
        said = ways.draw_road(game, points, self.called.text().strip(), self.bridged.isChecked())
        self.called.clear()
        return said


class BorderTool(_WayTool):
    name = "Bridges and barriers"
    icon = "bridge"
    shortcut = "I"
    hint = "Click a border, or drag along several. Hold Shift to take it away."

    def options(self) -> QWidget:
        self.feature = combo("What to put on the border", {"bridge": "Bridge", "blocked": "Impassable"})
        return self.feature

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if self.points:
            self.finish()

    def change(self, game: Game, points: list[Point]) -> str:
        if (followed := follow_borders(self.coverage, points, self.reach)) is None:
            raise Refusal("Click a border between provinces of land, or drag along several.")
        feature = self.feature.currentData()
        for pair in followed.borders:
            if feature == "bridge" and not self.erases and not game.world.border(*pair).river:
                raise Refusal("A bridge needs a river between the two provinces.")
            game.world.set_border(*pair, **{feature: not self.erases})
        borders = counted(len(followed.borders), "border")
        return f"{self.feature.currentText()}: {'taken from' if self.erases else 'put on'} {borders}."
