"""The tool at rest: it selects provinces and armies."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from demesne.engine import Spot
from demesne.ui.dialogs.records import edit_entities
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.tools.base import Tool


class SelectTool(Tool):
    name = "Select"
    icon = "cursor-default-outline"
    shortcut = "V"
    hint = "Right-click gives orders. Click selects, Shift+click adds, and a click on an army marches it."
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, session: Session, view: MapView, army_chosen: Callable[[Spot], None]) -> None:
        super().__init__(session, view)
        self._army_chosen = army_chosen
        self.open_site: Callable[[int], bool] = lambda province: False
        """Opens the province's own screen, if it has one."""

    def click(self, pointer: Pointer) -> None:
        chosen = self.session.provinces
        if army := self.view.army_at(pointer.screen):
            self.session.select([army.province], army.units)
            self._army_chosen(army)
        elif pointer.province is None:
            self.session.select(chosen if pointer.shift else [])
        elif pointer.shift:
            others = [id for id in chosen if id != pointer.province]
            self.session.select(others if pointer.province in chosen else [*others, pointer.province])
        else:
            self.session.select([pointer.province])

    def double_click(self, pointer: Pointer) -> None:
        if pointer.province is not None and not pointer.shift and not self.open_site(pointer.province):
            edit_entities(self.view, self.session, [self.session.game.world.provinces[pointer.province]])

    def stop(self) -> None:
        pass

    def cancel(self) -> bool:
        self.session.select([])
        return True
