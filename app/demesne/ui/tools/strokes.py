"""Tools that take a line, by clicks or freehand: draw, split and redraw."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from demesne.geo import drawing, reshaping
from demesne.geo.patch import Patch
from demesne.model import Point, Refusal
from demesne.ui.map.pointer import Pointer
from demesne.ui.tools.lines import LineTool
from demesne.ui.tools.patching import PatchTool


class StrokeTool(LineTool, PatchTool):
    def result(self, points: list[Point]) -> Patch:
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> None:
        if self.points:
            self.try_out(lambda: self.result([*self.points, pointer.at]))

    def take(self, points: list[Point]) -> None:
        self.apply(lambda: self.result(points))


class DrawTool(StrokeTool):
    name = "Draw a province"
    icon = "draw"
    shortcut = "D"
    hint = "Drag freehand, or click corners and end with a double-click. Overshoot: neighbours clip it."
    closes = True

    def options(self) -> QWidget:
        return self.sea_option()

    def result(self, points: list[Point]) -> Patch:
        return drawing.draw(self.coverage, points, self.reach, () if self.makes_sea else self.seas())


class SplitTool(StrokeTool):
    name = "Split provinces"
    icon = "content-cut"
    shortcut = "S"
    hint = "Draw a line right across one or many provinces: drag, or click and end with a double-click."

    def result(self, points: list[Point]) -> Patch:
        """A line that overshoots the coast is not meant for the sea, unless it cuts nothing else."""
        with suppress(Refusal):
            return drawing.split(self.coverage, points, self.reach, spared=self.seas())
        return drawing.split(self.coverage, points, self.reach)


class RedrawTool(StrokeTool):
    name = "Redraw a border"
    icon = "vector-curve"
    shortcut = "W"
    hint = "Draw from one point of a border or coast to another, and the stretch between follows your line."

    def result(self, points: list[Point]) -> Patch:
        return reshaping.redraw(self.coverage, points, self.reach)
