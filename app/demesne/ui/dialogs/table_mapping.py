"""The parts of the import dialog in which the GM corrects guesses: of columns, and of names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from demesne.engine import Game
from demesne.formats.tables.kinds import kinds_of
from demesne.formats.tables.layout import TITLE_LINES, Layout, map_columns
from demesne.formats.tables.secrecy import Secrecy
from demesne.ui.widgets import column, combo, fill_combo, label, row

_SAMPLE_ROWS = 30
_COLUMN_WIDTH = 124


class _CellChoice(QComboBox):
    def __init__(self, name: str, items: Mapping[object, str], current: object) -> None:
        super().__init__(maxVisibleItems=20)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        fill_combo(self, items, current)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the table, and must not change what it passes over."""
        event.ignore()


def _sheet(name: str) -> QTableWidget:
    table = QTableWidget()
    table.setAccessibleName(name)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
    table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.verticalHeader().setDefaultSectionSize(24)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return table


class ColumnMapper(QWidget):
    """A table's first rows, with what each column means above them."""

    changed = Signal(Layout)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._kinds = {kind.title: kind for kind in kinds_of(game)}
        self._shown: Layout | None = None
        self._editing: tuple[int, tuple[str, ...]] | None = None
        self.kind, self.header = combo("Kind of table"), combo("Line of headers", width=28)
        self.secret = QCheckBox("Secret")
        self.secret.setToolTip("Holdings and routes become secret, and notes go to the GM's note.")
        self.boxes: list[QComboBox] = []
        self.sample = _sheet("Columns")
        self.sample.horizontalHeader().setDefaultSectionSize(_COLUMN_WIDTH)
        choices = row(label("Holds", wrap=False), self.kind, label("Headers", wrap=False), self.header, None)
        choices.addWidget(self.secret)
        self.setLayout(arranged := column(choices, self.sample))
        arranged.setContentsMargins(0, 0, 0, 0)
        for box in (self.kind, self.header):
            box.currentIndexChanged.connect(self._guess_again)
        self.secret.clicked.connect(self._mark_secret)

    def show_layout(self, layout: Layout) -> None:
        if layout is self._shown:
            return
        self._shown = layout
        self.setEnabled(bool(layout.grid.lines))
        self.secret.setChecked(bool(layout.secrecy))
        kinds = {
            title: title.capitalize()
            for title, kind in self._kinds.items()
            if kind.in_rules or (layout.kind and layout.kind.title == title)
        }
        fill_combo(self.kind, {"": "Do not import", **kinds}, layout.kind.title if layout.kind else "")
        lines = {
            index: f"{layout.grid.line_noun.capitalize()} {number}: {', '.join(filter(None, cells))[:60]}"
            for index, (number, cells) in enumerate(layout.grid.lines[:TITLE_LINES])
        }
        fill_combo(self.header, lines, layout.header)
        body = layout.body[:_SAMPLE_ROWS]
        self.sample.setRowCount(0)
        self.sample.setColumnCount(len(layout.headers))
        self.sample.setRowCount(len(body) + 1)
        labels = [" ".join(text[:60].split()) for text in layout.headers]
        for index, text in enumerate(labels):
            self.sample.setColumnHidden(index, not text and not layout.sample(index))
            labels[index] += " (hidden)" * (index in layout.grid.hidden_columns)
        self.sample.setHorizontalHeaderLabels(labels)
        self.sample.setVerticalHeaderLabels(["Means", *(str(line.number) for line in body)])
        for at, line in enumerate(body, 1):
            for index, text in enumerate(line.cells[: len(layout.headers)]):
                self.sample.setItem(at, index, QTableWidgetItem(text[:200]))
        self._add_boxes(layout)

    def _add_boxes(self, layout: Layout) -> None:
        self.boxes, self._editing = [], None
        if layout.kind is None:
            return
        meanings: dict[object, str] = {"": "—"}
        for name, field in layout.kind.columns.items():
            meanings[name] = field.param.label + " *" * field.required
        for index, (header, name) in enumerate(zip(layout.headers, layout.columns, strict=True)):
            box = _CellChoice(f"Meaning of {header}", meanings, name)
            box.currentIndexChanged.connect(partial(self._choose, index))
            self.sample.setCellWidget(0, index, box)
            self.boxes.append(box)

    def _guess_again(self) -> None:
        assert self._shown
        grid, header = self._shown.grid, self.header.currentData()
        kind = self._kinds.get(self.kind.currentData())
        layout = map_columns(grid, header, kind) if kind else Layout(grid, header)
        self.show_layout(replace(layout, secrecy=self._shown.secrecy))
        self.changed.emit(self._shown)

    def _mark_secret(self, is_secret: bool) -> None:
        assert self._shown
        self._shown = replace(self._shown, secrecy=Secrecy.SECRET if is_secret else Secrecy.OPEN)
        self.changed.emit(self._shown)

    def _choose(self, index: int, _: int) -> None:
        """Take the meaning from any column that had it, and give it back if the GM was only passing by."""
        assert self._shown
        if self._editing is None or self._editing[0] != index:
            self._editing = index, self._shown.columns
        meaning = self.boxes[index].currentData()
        columns = ["" if name == meaning else name for name in self._editing[1]]
        columns[index] = meaning
        for box, name in zip(self.boxes, columns, strict=True):
            with QSignalBlocker(box):
                box.setCurrentIndex(box.findData(name))
        self._shown = replace(self._shown, columns=tuple(columns))
        self.changed.emit(self._shown)


class NameChooser(QWidget):
    """The names that found no one province, each with those that it may mean. None is chosen at first."""

    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.boxes: dict[str, QComboBox] = {}
        self._table = _sheet("Names in doubt")
        self._table.setColumnCount(2)
        self._table.setHorizontalHeaderLabels(["In the tables", "On the map"])
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.verticalHeader().hide()
        self.setLayout(arranged := column(self._table))
        arranged.setContentsMargins(0, 0, 0, 0)

    @property
    def meanings(self) -> dict[str, int]:
        return {name: box.currentData() for name, box in self.boxes.items() if box.currentData()}

    def offer(self, doubts: Mapping[str, Sequence[int]]) -> None:
        """Names that have been settled stay, so that the GM can think again."""
        for name, ids in doubts.items():
            if ids and name not in self.boxes:
                names: dict[object, str] = {id: self._game.province_name(id) for id in ids}
                unsettled = f"Leave out (did you mean {names[ids[0]]}?)"
                box = self.boxes[name] = _CellChoice(f"Meaning of {name}", {0: unsettled, **names}, 0)
                box.currentIndexChanged.connect(self.changed)
                self._table.setRowCount(len(self.boxes))
                self._table.setItem(len(self.boxes) - 1, 0, QTableWidgetItem(name))
                self._table.setCellWidget(len(self.boxes) - 1, 1, box)
