"""Importing files or pasted rows: map the columns, see what would change, and take it in one step."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QTabWidget, QWidget

from demesne.campaign.campaign import on_saved
from demesne.campaign.importing import Reading, read_files, rehearse_import
from demesne.formats.tables import TABLE_SUFFIXES, ImportReport
from demesne.formats.tables.grids import Grid, split_text
from demesne.formats.tables.layout import Layout, guess_layout
from demesne.formats.tables.leftovers import without_leftovers
from demesne.formats.tables.report import HOW_ASSUMED
from demesne.formats.tables.splitting import split_tables
from demesne.model import Refusal
from demesne.model.names import counted
from demesne.store.backups import BEFORE_IMPORT
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.table_mapping import ColumnMapper, NameChooser
from demesne.ui.jobs import Job
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, combo, dropped_files, label, row, working_bar

_ENCODINGS = {
    "": "Automatic",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
    "mac_roman": "Older Mac",
}
_CHOOSING_PAUSE_MS = 250


class ImportTablesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, paths: Sequence[Path] = ()) -> None:
        super().__init__(parent, "Import tables")
        self.setAcceptDrops(True)
        self._session, self._game = session, session.campaign.game
        self._paths: list[Path] = []
        self._layouts: list[Layout] = []
        self._pasted: list[list[Grid]] = []
        self._unread: list[str] = []
        self._report: ImportReport | None = None
        self._reading, self._rehearsing = Job(self), Job(self)
        self._pausing = QTimer(self, singleShot=True, interval=_CHOOSING_PAUSE_MS)

        self.encoding = combo("Encoding", _ENCODINGS, width=16)
        self.tables = RowsView("Tables", stretch=0, sortable=False)
        self.tables.hint = "Add or drop CSV, Excel or OpenDocument files, or paste rows with their headers."
        self.mapper, self.names = ColumnMapper(self._game), NameChooser(self._game)
        self.changes, self.warnings = RowsView("Changes", stretch=2), RowsView("Warnings", 0, sortable=False)
        self.assumed = RowsView("Assumed", stretch=0)
        self.tabs, self.progress = QTabWidget(), working_bar()
        self.summary, self.problem = label(), label(role="problem")
        self.ok = button("Import", self._import, primary=True)
        self._arrange()

        self._reading.finished.connect(self._take_grids)
        self._rehearsing.finished.connect(self._show_rehearsal)
        for job in (self._reading, self._rehearsing):
            job.failed.connect(self._show_outcome)
        self._pausing.timeout.connect(self._rehearse)
        self.encoding.currentIndexChanged.connect(lambda: self.add_files([]))
        self.tables.selectionModel().selectionChanged.connect(self._show_table)
        self.mapper.changed.connect(self._take_layout)
        self.names.changed.connect(self._edited)
        self.finished.connect(self._stop)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self.paste)
        self.mapper.hide()
        self._show_outcome("")
        self.open()
        self.add_files(paths)

    def add_files(self, paths: Sequence[Path]) -> None:
        self._paths = list(dict.fromkeys([*self._paths, *paths]))
        if self._paths:
            self._edited()
            self._reading.start(read_files, self._paths, self.encoding.currentData() or None)

    def paste(self) -> None:
        name = f"Pasted rows {len(self._pasted) + 1}" if self._pasted else "Pasted rows"
        try:
            grid = split_text(name, QGuiApplication.clipboard().text())
            if not grid.lines:
                raise Refusal("The clipboard holds no rows. Copy them, with their headers, and paste again.")
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
        else:
            self._pasted.append(split_tables(self._game, grid))
            self._layouts += [guess_layout(self._game, part) for part in self._pasted[-1]]
            self._list_tables(len(self._layouts) - 1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files(dropped_files(event))

    def _arrange(self) -> None:
        assumptions = QWidget()
        assumptions.setLayout(column(label(HOW_ASSUMED), self.assumed))
        for page in (self.changes, self.warnings, self.names, assumptions):
            self.tabs.addTab(page, "")
        sources = row(button("Add files…", self._choose_files), button("Paste rows", self.paste), None)
        for widget in (label("Encoding", wrap=False), self.encoding):
            sources.addWidget(widget)
        ending = row(self.summary, button("Cancel", self.reject), self.ok)
        ending.setStretch(0, 1)
        mapping = row(self.tables, self.mapper)
        mapping.setStretch(0, 1)
        mapping.setStretch(1, 3)
        whole = column(sources, mapping, self.tabs, self.progress, self.problem, ending)
        whole.setStretch(1, 1)
        whole.setStretch(2, 1)
        self.setLayout(whole)
        self.resize(1100, 640)

    def _choose_files(self) -> None:
        patterns = f"Tables ({' '.join(f'*{suffix}' for suffix in TABLE_SUFFIXES)} *.txt);;All files (*)"
        if names := QFileDialog.getOpenFileNames(self, "Import tables", filter=patterns)[0]:
            self.add_files([Path(name) for name in names])

    def _take_grids(self, result: tuple[list[Grid], list[str]]) -> None:
        """A table that reads as it did before keeps the GM's corrections."""
        grids, self._unread = result
        before = {layout.grid.title: layout for layout in self._layouts}
        self._layouts = [layout for layout in self._layouts if any(layout.grid in p for p in self._pasted)]
        for grid in [part for whole in grids for part in split_tables(self._game, whole)]:
            known = before.get(grid.title)
            self._layouts.append(
                known if known and known.grid.lines == grid.lines else guess_layout(self._game, grid)
            )
        self._layouts = [
            layout if layout is before.get(layout.grid.title) else sifted
            for layout, sifted in zip(self._layouts, without_leftovers(self._layouts), strict=True)
        ]
        titles = [layout.grid.title for layout in self._layouts]
        self._list_tables(next((at for at, title in enumerate(titles) if title not in before), 0))

    def _take_layout(self, layout: Layout) -> None:
        index = [known.grid for known in self._layouts].index(layout.grid)
        self._layouts[index] = layout
        self._list_tables(index)

    def _list_tables(self, current: int) -> None:
        rows = [
            Row(
                (layout.grid.title, _holds(layout)),
                tone="" if not layout.problem() else "problem" if layout.kind else "quiet",
                tip=[layout.problem() or layout.grid.title, *layout.grid.unread],
            )
            for layout in self._layouts
        ]
        self.tables.show_rows(("Table", "Holds"), rows)
        self.tables.selectRow(current)
        self.mapper.setVisible(bool(rows))
        self._show_table()
        self._edited()

    def _show_table(self) -> None:
        if chosen := self.tables.selectionModel().selectedRows():
            self.mapper.show_layout(self._layouts[chosen[0].row()])

    def _edited(self) -> None:
        self._rehearsing.cancel()
        self._report = None
        self.ok.setEnabled(False)
        self.summary.setText("Working out what would change…")
        self.progress.show()
        self._pausing.start()

    def _rehearse(self) -> None:
        if self._reading.is_running:
            return
        readings = [
            Reading(
                one.grid,
                one.header,
                one.kind.title if one.kind else "",
                one.columns,
                one.secrecy,
                one.superseded_by,
            )
            for one in self._layouts
        ]
        try:
            if not any(reading.kind for reading in readings):
                raise Refusal("Say what a table holds, under Holds." if self._layouts else "")
            self._session.campaign.flush()
        except Refusal as refusal:
            self._show_outcome(str(refusal))
        else:
            folder = self._session.campaign.folder.path
            self._rehearsing.start(on_saved, folder, rehearse_import, readings, self.names.meanings)

    def _show_rehearsal(self, result: tuple[ImportReport, list[tuple[str, ...]]]) -> None:
        self._report, changes = result
        self.names.offer(self._report.doubts)
        self._show_outcome("", changes)

    def _show_outcome(self, problem: str, changes: Sequence[tuple[str, ...]] = ()) -> None:
        report = self._report or ImportReport("")
        self.progress.hide()
        self.problem.setText("\n".join(filter(None, [*self._unread, problem])))
        self.problem.setVisible(bool(self.problem.text()))
        warnings = f" See the {counted(len(report.warnings), 'warning')}." * bool(report.warnings)
        self.summary.setText(report.summary and f"Preview: {report.summary}{warnings}")
        self.changes.show_rows(("Change", "Kind", "Details"), [Row(cells) for cells in changes])
        self.warnings.show_rows(("",), [Row((text,)) for text in report.warnings])
        self.tabs.setTabText(0, "Changes")
        self.tabs.setTabText(1, f"Warnings ({len(report.warnings)})")
        self.tabs.setTabText(2, f"Names to settle ({len(self.names.boxes) - len(self.names.meanings)})")
        self.tabs.setTabVisible(2, bool(self.names.boxes))
        headers, *assumed = report.assumed_table()
        self.assumed.show_rows(headers, [Row(cells) for cells in assumed])
        self.tabs.setTabText(3, f"Assumed ({len(assumed)})")
        self.tabs.setTabVisible(3, bool(assumed))
        self.ok.setEnabled(bool(report.changes.changes))

    def _import(self) -> None:
        """The dialog is modal, so the campaign is still the one that the changes were worked out for."""
        report = self._report
        assert report
        try:
            self._session.commit(
                "Import tables", lambda game: game.world.apply(report.changes), BEFORE_IMPORT
            )
        except Refusal as refusal:
            self._report = None
            self._show_outcome(str(refusal))
        else:
            self._session.say(report.summary)
            self.accept()

    def _stop(self) -> None:
        self._pausing.stop()
        self._reading.cancel()
        self._rehearsing.cancel()


def _holds(layout: Layout) -> str:
    if layout.kind is None:
        return "Hidden" if layout.grid.hidden else "Old copy" if layout.superseded_by else "Not imported"
    return layout.kind.title.capitalize() + ", secret" * bool(layout.secrecy)
