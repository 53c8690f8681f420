"""Charts of how the regents have fared, and each province's chronicle."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from demesne.campaign.history import History, history
from demesne.model.names import fold
from demesne.render.colours import mix, regent_colours
from demesne.render.qt.paths import pen
from demesne.ui.dialogs.working import WorkingDialog
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.widgets import boxed, column, combo, row

_Align = Qt.AlignmentFlag
_AT_FIRST = 6
_NAME_WIDTH = 150


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart")
        self.setMinimumWidth(520)
        self.lines: dict[str, dict[int, float]] = {}
        self.colours: dict[str, str] = {}
        self.hint = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, plot = map_style()["ink"], QRectF(self.rect()).adjusted(48, 14, -_NAME_WIDTH, -40)
        turns = sorted({turn for line in self.lines.values() for turn in line})
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not turns:
                painter.drawText(self.rect(), _Align.AlignCenter, self.hint)
                return
            step = _round_step(max(value for line in self.lines.values() for value in line.values()) / 5)

            def at(turn: int, value: float) -> QPointF:
                across = (turn - turns[0]) / max(turns[-1] - turns[0], 1)
                return QPointF(
                    plot.left() + across * plot.width(), plot.bottom() - value / (5 * step) * plot.height()
                )

            for value in range(0, 5 * step + 1, step):
                y = at(turns[0], value).y()
                painter.setPen(pen(ink, alpha=0.15))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                painter.setPen(pen(ink))
                painter.drawText(
                    QRectF(0, y - 9, 42, 18), _Align.AlignRight | _Align.AlignVCenter, str(value)
                )
            for turn in turns[:: _round_step(len(turns) / 12)]:
                painter.drawText(
                    QRectF(at(turn, 0) + QPointF(-20, 4), QSizeF(40, 16)), _Align.AlignCenter, str(turn)
                )
            painter.drawText(plot.adjusted(0, 0, 0, 38), _Align.AlignHCenter | _Align.AlignBottom, "Turn")
            self._paint_lines(painter, at, plot.right() + 8)

    def _paint_lines(self, painter: QPainter, at: Callable[[int, float], QPointF], names_from: float) -> None:
        """Each is named at its end, highest first, with names pushed down clear of each other."""
        free = 0.0
        for name, line in sorted(self.lines.items(), key=lambda item: -item[1][max(item[1])]):
            points = QPolygonF([at(turn, value) for turn, value in line.items()])
            painter.setPen(pen(mix(self.colours[name], map_style()["ink"], 0.2), 2))
            painter.drawPolyline(points)
            painter.drawEllipse(points.last(), 2, 2)
            free = max(free + 15, points.last().y() + 4)
            painter.drawText(
                QPointF(names_from, free),
                self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH - 10),
            )


class HistoryDialog(WorkingDialog):
    def __init__(self, parent: QWidget, session: Session, chronicle_first: bool = False) -> None:
        super().__init__(parent, session, "History")
        self._history, world = History({}, {}), self.game.world
        unit = self.game.ruleset.resources[0].unit
        self.measure = combo(
            "Measure",
            {"treasury": f"Treasury ({unit})", "income": f"Income ({unit})", "power": "Power (levels held)"},
        )
        self.regents, self.chart = QListWidget(), Chart()
        self.chart.colours = {
            self.game.regent_name(id): colour for id, colour in regent_colours(world).items()
        }
        self.regents.setAccessibleName("Regents to chart")
        self.regents.setFixedWidth(220)
        self._ids = [
            regent.id
            for regent in sorted(world.regents, key=lambda r: (r.id != session.regent, fold(r.name)))
        ]
        for index, id in enumerate(self._ids):
            state = Qt.CheckState.Checked if index < _AT_FIRST else Qt.CheckState.Unchecked
            QListWidgetItem(self.game.regent_name(id), self.regents).setCheckState(state)
        provinces = sorted(world.provinces, key=lambda province: fold(province.name))
        self.province = combo(
            "Province", {province.id: self.game.province_name(province.id) for province in provinces}
        )
        self.province.setCurrentIndex(max(self.province.findData(session.province), 0))
        self.chronicle = RowsView("Chronicle", stretch=2)
        self.chart.hint = self.chronicle.hint = "Reading the earlier turns…"
        charts = row(column(self.measure, self.regents), self.chart)
        charts.setStretch(1, 1)
        self.tabs = QTabWidget()
        self.tabs.addTab(boxed(charts, 8), "Regents")
        self.tabs.addTab(boxed(column(self.province, self.chronicle), 8), "Chronicle of a province")
        self.tabs.setCurrentIndex(chronicle_first)
        self.setLayout(column(self.tabs, self.progress, self.problem))
        self.resize(980, 580)
        for signal in (
            self.measure.currentIndexChanged,
            self.regents.itemChanged,
            self.province.currentIndexChanged,
        ):
            signal.connect(self._refresh)
        self.open()
        self.work(history, self.viewer)

    def present(self, result: History) -> None:
        self._history = result
        self.chart.hint = "Tick a regent." if result.standings else "Charts appear once a turn is resolved."
        self.chronicle.hint = "Nothing has happened here in the turns resolved so far."
        self.chronicle.viewport().update()
        self._refresh()

    def _refresh(self) -> None:
        standings, chronicles = self._history
        ticked = [
            id
            for at, id in enumerate(self._ids)
            if self.regents.item(at).checkState() == Qt.CheckState.Checked
        ]
        values = {
            id: {
                turn: getattr(then, self.measure.currentData())
                for turn, then in standings.get(id, {}).items()
            }
            for id in ticked
        }
        known = {
            id: {turn: value for turn, value in line.items() if value is not None}
            for id, line in values.items()
        }
        self.chart.lines = {self.game.regent_name(id): line for id, line in known.items() if line}
        self.chart.update()
        entries = chronicles.get(self.province.currentData(), [])
        rows = [
            Row([str(turn), self.game.regent_name(e.regent) if e.regent else "", e.text], tip=e.details)
            for turn, e in entries
        ]
        self.chronicle.show_rows(("Turn", "Regent", "What happened"), rows)


def _round_step(least: float) -> int:
    return next(step for zeros in range(12) for digit in "125" if (step := int(digit + "0" * zeros)) >= least)
