"""What the tools that change outlines share, and the simplest of them."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from demesne.campaign.map_editing import apply_patch
from demesne.engine import Game
from demesne.geo import drawing
from demesne.geo.patch import Coverage, Patch
from demesne.model import Refusal
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import faded, geometry_path, pen
from demesne.ui.map.pointer import REACH, Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool


class PatchTool(Tool):
    """A tool whose result is a change to the outlines."""

    makes_sea = False

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.preview: Patch | None = None

    @property
    def coverage(self) -> Coverage:
        return Coverage(self.session.game.world)

    @property
    def reach(self) -> float:
        return REACH / self.view.viewport.scale

    def try_out(self, make: Callable[[], Patch]) -> None:
        self.preview = None
        with suppress(Refusal):
            self.preview = make()

    def apply(self, make: Callable[[], Patch]) -> None:
        def change(game: Game) -> None:
            added[:], notes[:] = apply_patch(game, make(), self.makes_sea)

        self.preview, session, added, notes = None, self.session, list[int](), list[str]()
        if session.edit(self.name, change):
            if added:
                session.select(added[-1:])
            if notes or added:
                session.say(
                    " ".join(notes[:4]) or f"{session.game.province_name(added[0])} is drawn. F2 renames it."
                )

    def world_changed(self) -> None:
        self.preview = None

    def paint(self, painter: QPainter) -> None:
        if self.preview:
            shapes = self.session.game.world.shapes
            changed = [new for id, new in self.preview.changed.items() if new is not shapes[id].outline]
            for outline in [outline for outline, _ in self.preview.added] or changed:
                path = geometry_path(outline, self.view.viewport)
                painter.fillPath(path, faded(ACCENT, 0.18))
                painter.strokePath(path, pen(ACCENT, 1.5))

    def sea_option(self) -> QWidget:
        box = QCheckBox("Make it sea or a lake")
        box.setChecked(self.makes_sea)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.toggled.connect(lambda on: setattr(self, "makes_sea", on))
        return box


class FillTool(PatchTool):
    name = "Fill a gap"
    icon = "format-color-fill"
    shortcut = "F"
    hint = "Click in a gap that provinces enclose, and it becomes a province."

    def options(self) -> QWidget:
        return self.sea_option()

    def start(self) -> None:
        with self.session.working("Finding the gaps", self.session.game.world.shapes.revision):
            drawing.enclosed_gaps(self.coverage)

    def world_changed(self) -> None:
        super().world_changed()
        self.start()

    def hover(self, pointer: Pointer) -> None:
        self.try_out(lambda: drawing.fill_gap(self.coverage, pointer.at))

    def click(self, pointer: Pointer) -> None:
        self.apply(lambda: drawing.fill_gap(self.coverage, pointer.at))
