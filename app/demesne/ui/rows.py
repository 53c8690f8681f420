"""A table of plain rows that sorts, filters and wraps its text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from demesne.model import Entity
from demesne.model.names import fold
from demesne.render.surface import Symbol
from demesne.ui.theme import map_style, symbol_icon
from demesne.ui.widgets import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_LEADING_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_WIDEST_SIDE_COLUMN = 128
_SWATCH = 18


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    entity: Entity | None = None
    province: int | None = None
    tone: str = ""
    """One of "heading", "quiet" and "problem", or nothing."""
    tip: Sequence[str] = ()
    arms: Symbol | None = None
    """A swatch before the first cell."""
    about: Any = None
    """Whatever else its table needs when it is clicked, such as the name of a field."""


class RowsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headers: Sequence[str] = ()
        self.rows: list[Row] = []
        self._all: Sequence[Row] = ()
        self._filter = ""
        self._sorting: tuple[int, bool] | None = None

    def show(self, headers: Sequence[str], rows: Sequence[Row]) -> None:
        self.headers, self._all = headers, rows
        self._arrange()

    def filter(self, text: str) -> None:
        self._filter = fold(text)
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order == Qt.SortOrder.DescendingOrder) if column >= 0 else None
        self._arrange()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.headers[section] if wanted and section < len(self.headers) else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if role == _Role.DisplayRole:
            return _cell(row, column)
        if role == _Role.ToolTipRole:
            return tooltip(*row.tip) or None
        if role == _Role.DecorationRole and row.arms and not column:
            return symbol_icon(row.arms)
        if role == _Role.ForegroundRole and row.tone in ("quiet", "problem"):
            quiet = QApplication.palette().placeholderText().color()
            return QColor(map_style()["danger"]) if row.tone == "problem" else quiet
        if role == _Role.FontRole and row.tone == "heading":
            font = QFont()
            font.setBold(True)
            return font
        return None

    def _arrange(self) -> None:
        self.beginResetModel()
        self.rows = list(self._all)
        if self._filter:
            self.rows = [row for row in self.rows if self._filter in fold(" ".join([*row.cells, *row.tip]))]
        if self._sorting:
            column, descending = self._sorting
            self.rows = [row for row in self.rows if row.tone != "heading"]
            self.rows.sort(key=lambda row: _sort_key(_cell(row, column)), reverse=descending)
        self.endResetModel()


class RowsView(QTableView):
    picked = Signal(Row)
    opened = Signal(Row)
    delete_pressed = Signal()

    def __init__(self, name: str, stretch: int, sortable: bool = True) -> None:
        super().__init__(showGrid=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.hint = ""
        """Shown while there are no rows."""
        self.source = RowsModel()
        self._stretch = stretch
        self.setModel(self.source)
        self.setIconSize(QSize(10, 10))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(20)
        self.verticalHeader().setDefaultSectionSize(22)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(60)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)
        self._fitting = QTimer(self, singleShot=True)
        self._fitting.timeout.connect(self._fit_rows)
        self.source.modelReset.connect(self._fit_columns)
        self.verticalScrollBar().valueChanged.connect(lambda: self._fitting.start())
        self.clicked.connect(lambda index: self.picked.emit(self.source.rows[index.row()]))
        self.doubleClicked.connect(lambda index: self.opened.emit(self.source.rows[index.row()]))

    @property
    def current(self) -> Row | None:
        chosen = self.selectionModel().selectedRows()
        return self.source.rows[chosen[0].row()] if chosen else None

    def show_rows(self, headers: Sequence[str], rows: Sequence[Row]) -> None:
        """The selection follows its entity."""
        if (headers, rows) == (self.source.headers, self.source.rows):
            return
        before, scrolled = self.current, self.verticalScrollBar().value()
        self.horizontalHeader().setVisible(any(headers) and bool(rows))
        self.source.show(headers, rows)
        self.verticalScrollBar().setValue(scrolled)
        if before and (entity := before.entity):
            self.select_first(lambda row: type(row.entity) is type(entity) and row.entity.id == entity.id)

    def show_end(self) -> None:
        for index in range(len(self.source.rows))[-20:]:
            self._fit_row(index)
        self.scrollToBottom()

    def show_first(self, wanted: Callable[[Row], bool]) -> None:
        self.select_first(wanted)
        first = self.currentIndex() if self.current else self.source.index(0, 0)
        self.scrollTo(first, QTableView.ScrollHint.PositionAtTop)

    def select_first(self, wanted: Callable[[Row], bool]) -> None:
        """Unless the selected row is wanted already."""
        if not (self.current and wanted(self.current)):
            self.clearSelection()
            if (
                index := next((at for at, row in enumerate(self.source.rows) if wanted(row)), None)
            ) is not None:
                self.selectRow(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current:
            self.opened.emit(self.current)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        elif event.key() == Qt.Key.Key_Space and self.current:
            self.picked.emit(self.current)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fitting.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.source.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.hint)

    def _fit_columns(self) -> None:
        header = self.horizontalHeader()
        self.clearSpans()
        for index, row in enumerate(self.source.rows):
            if len(row.cells) == 1 < header.count():
                self.setSpan(index, 0, 1, header.count())
        for column in range(header.count()):
            stretches = column == self._stretch % header.count()
            header.setSectionResizeMode(
                column, QHeaderView.ResizeMode.Stretch if stretches else QHeaderView.ResizeMode.Fixed
            )
            texts = [_cell(row, column) for row in self.source.rows[:300] if len(row.cells) > 1]
            swatch = _SWATCH * (not column and any(row.arms for row in self.source.rows[:300]))
            widest = max(map(self.fontMetrics().horizontalAdvance, {self.source.headers[column], *texts}))
            header.resizeSection(column, min(widest + swatch + 16, _WIDEST_SIDE_COLUMN))
        self._fitting.start()

    def _fit_rows(self) -> None:
        """Only those in sight: measuring thousands of wrapped rows would stall the window."""
        index = max(self.rowAt(0), 0)
        while index < len(self.source.rows) and self.rowViewportPosition(index) < self.viewport().height():
            self._fit_row(index)
            index += 1

    def _fit_row(self, index: int) -> None:
        cells = self.source.rows[index].cells
        widths = [self.viewport().width()] if len(cells) == 1 else [*map(self.columnWidth, range(len(cells)))]
        widths[0] -= _SWATCH * bool(self.source.rows[index].arms)
        heights = [
            self.fontMetrics().boundingRect(0, 0, width - 12, 9999, Qt.TextFlag.TextWordWrap, text).height()
            for text, width in zip(cells, widths, strict=True)
        ]
        self.setRowHeight(index, max(heights) + 7)


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _sort_key(text: str) -> tuple[float, str]:
    number = _LEADING_NUMBER.match(text)
    return float(number[0]) if number else float("inf"), fold(text)
