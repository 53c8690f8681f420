"""What the tools that change outlines share, and the simplest of them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from demesne.campaign.map_editing import apply_patch
from demesne.geo import drawing
from demesne.geo.patch import Patch
from demesne.model import Background, Refusal
from demesne.render.background import background_image, require_background
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import faded, geometry_path, pen
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.reshaping import Reshaping
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool

if TYPE_CHECKING:
    from demesne.geo.flood import Scan


class PatchTool(Tool):
    """A tool whose result is a change to the outlines."""

    makes_sea = False

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view)
        self.preview: Patch | None = None

    def try_out(self, make: Callable[[], Patch]) -> None:
        self.preview = None
        with suppress(Refusal):
            self.preview = make()

    def apply(self, make: Callable[[], Patch]) -> None:
        def offer() -> None:
            patch = make()
            change = partial(apply_patch, patch=patch, sea=self.makes_sea)
            self.view.reshaping.emit(Reshaping(self.name, change, any(source for _, source in patch.added)))

        self.preview = None
        self.session.attempt(offer)

    def seas(self) -> set[int]:
        return {province.id for province in self.session.game.world.provinces.by("sea", True)}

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
    name = "Fill a gap or an outline"
    icon = "format-color-fill"
    shortcut = "F"
    hint = "Click in a gap that provinces enclose, or inside an outline on the background picture."
    _scan: "tuple[Background, Scan] | None" = None

    def options(self) -> QWidget:
        return self.sea_option()

    def start(self) -> None:
        with self.session.working("Finding the gaps", self.session.game.world.shapes.revision):
            drawing.enclosed_gaps(self.coverage)

    def world_changed(self) -> None:
        super().world_changed()
        self.start()

    def hover(self, pointer: Pointer) -> None:
        if self.session.game.world.settings.background is None:
            self.try_out(lambda: drawing.fill_gap(self.coverage, pointer.at))

    def click(self, pointer: Pointer) -> None:
        self.apply(lambda: self._filled(pointer))

    def _filled(self, pointer: Pointer) -> Patch:
        """On a picture, its outline; and where it has none, any gap between provinces."""
        background, yielding = (
            self.session.game.world.settings.background,
            () if self.makes_sea else self.seas(),
        )
        if background is None or (pointer.province and pointer.province not in yielding):
            return drawing.fill_gap(self.coverage, pointer.at)
        try:
            with self.session.working("Tracing the picture", background.picture):
                outline = self._scan_of(background).outline_at(pointer.at)
        except Refusal:
            with suppress(Refusal):
                return drawing.fill_gap(self.coverage, pointer.at)
            raise
        return drawing.draw(self.coverage, outline, background.width / 400, yielding)

    def _scan_of(self, background: Background) -> "Scan":
        from demesne.geo.flood import Scan

        if self._scan is None or self._scan[0] != background:
            require_background(self.session.game.world)
            if (image := background_image(background.picture)) is None:
                raise Refusal("The background is not a picture that can be traced.")
            self._scan = background, Scan(image, background.corner, background.width)
        return self._scan[1]
