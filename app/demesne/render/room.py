"""What is taken on the screen, so that no label or marker is drawn over another."""

from collections import defaultdict
from collections.abc import Iterable

from demesne.render.sight import Bounds

_CELL = 48


def around(x: float, y: float, width: float, height: float | None = None) -> Bounds:
    across, down = width / 2, (height or width) / 2
    return x - across, y - down, x + across, y + down


class Room:
    def __init__(self, beneath: "Room | None" = None) -> None:
        """It starts with what is taken `beneath`, and leaves that as it is."""
        self.taken: list[Bounds] = []
        self._beneath = beneath
        self._cells: defaultdict[tuple[int, int], list[Bounds]] = defaultdict(list)

    def without(self, rects: Iterable[Bounds]) -> "Room":
        """One that starts with what is taken here, but for these."""
        rest = Room(self._beneath)
        rest._cells = self._cells.copy()
        for rect in rects:
            for cell in _under(rect):
                rest._cells[cell] = [other for other in rest._cells[cell] if other is not rect]
        return Room(rest)

    def is_free(self, rect: Bounds) -> bool:
        left, top, right, bottom = rect
        for cell in _under(rect):
            for other in self._cells.get(cell, ()):
                if left < other[2] and right > other[0] and top < other[3] and bottom > other[1]:
                    return False
        return self._beneath is None or self._beneath.is_free(rect)

    def claim(self, *rects: Bounds) -> bool:
        """All of them, or none."""
        if not all(map(self.is_free, rects)):
            return False
        self.taken += rects
        for rect in rects:
            for cell in _under(rect):
                self._cells[cell].append(rect)
        return True


def _under(rect: Bounds) -> list[tuple[int, int]]:
    columns = range(int(rect[0] // _CELL), int(rect[2] // _CELL) + 1)
    return [
        (column, row) for row in range(int(rect[1] // _CELL), int(rect[3] // _CELL) + 1) for column in columns
    ]
