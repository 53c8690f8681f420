"""The pointer on the map, and what the tool in hand can answer to."""

from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from demesne.model import Point

REACH = 9
"""How near, in screen points, the pointer must come to a handle or a border."""


@dataclass(frozen=True)
class Pointer:
    screen: QPointF
    at: Point
    province: int | None
    reach: float
    """`REACH` in map units."""
    shift: bool = False
    alt: bool = False


class PointerHandler:
    name: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    shortcut: ClassVar[str] = ""
    hint = ""
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    def options(self) -> QWidget | None:
        """Controls to show over the map while the tool is in hand."""
        return None

    def start(self) -> None:
        pass

    def stop(self) -> None:
        self.cancel()

    def press(self, pointer: Pointer) -> bool:
        """True takes the drag that follows; otherwise it pans the map."""
        return False

    def drag(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def click(self, pointer: Pointer) -> None:
        """A press that the tool did not take, released where it began."""

    def double_click(self, pointer: Pointer) -> None:
        if not self.press(pointer):
            self.click(pointer)
        else:
            self.release(pointer)

    def right_click(self, pointer: Pointer) -> bool:
        """True if the tool has dealt with it; otherwise the menu opens."""
        return False

    def hover(self, pointer: Pointer) -> None:
        pass

    def key(self, key: Qt.Key) -> bool:
        return False

    def cancel(self) -> bool:
        """Give up what is in progress, and say whether anything was."""
        return False

    def world_changed(self) -> None:
        pass

    def paint(self, painter: QPainter) -> None:
        pass
