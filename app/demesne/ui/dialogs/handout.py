"""Setting out a map to hand round or to print, with a live preview."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from demesne.campaign.exporting import PUBLIC, Audience, lay_out
from demesne.model import Refusal
from demesne.model.names import listed
from demesne.render.handout import PAPERS, Handout
from demesne.render.layout import Layout
from demesne.render.modes import map_modes
from demesne.render.qt.paths import pen
from demesne.render.qt.pictures import MAX_SIDE, page_image
from demesne.render.sight import Bounds
from demesne.render.style import STYLES, load_style
from demesne.ui.busy import busy
from demesne.ui.dialogs.base import Dialog
from demesne.ui.map.view import MapView
from demesne.ui.panels.layers import LayerList
from demesne.ui.preferences import remember
from demesne.ui.session import Session
from demesne.ui.widgets import boxed, button, column, combo, label, row

_PAUSE_MS = 200
_POSTERS = {
    (1, 1): "One sheet",
    (2, 1): "2 sheets across",
    (2, 2): "2 × 2 sheets",
    (3, 2): "3 × 2 sheets",
    (3, 3): "3 × 3 sheets",
    (4, 4): "4 × 4 sheets",
}
_ONLY_IN_THE_WINDOW = ("orders", "all_orders")


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the handout")
        self.setMinimumSize(480, 360)
        self.image, self.sheets = QImage(), (1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        area = QRectF(QPointF(), self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        area.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self.image)
            painter.setPen(pen("#000000", 1, 0.7, dashes=(6, 6)))
            across, down = self.sheets
            for x in (int(area.left() + area.width() * cut / across) for cut in range(1, across)):
                painter.drawLine(x, int(area.top()), x, int(area.bottom()))
            for y in (int(area.top() + area.height() * cut / down) for cut in range(1, down)):
                painter.drawLine(int(area.left()), y, int(area.right()), y)


class HandoutDialog(Dialog):
    """`format` is that of a file that has been chosen already, if any has."""

    def __init__(
        self,
        session: Session,
        view: MapView,
        write: Callable[[Audience, Handout, str], None],
        format: str = "",
    ) -> None:
        super().__init__(view, "Map handout")
        self._session, self._view, self._layout = session, view, Layout(session.unfogged.world)
        self._switched, game = view.switched - {"adjacency"}, session.game
        regents = sorted(game.world.regents, key=lambda regent: regent.name.casefold())
        self._audiences = [PUBLIC, Audience(secrets=True), *(Audience(regent.id) for regent in regents)]
        names = (audience.describe(game) for audience in self._audiences)
        self.shows = combo("Show", {at: name[0].upper() + name[1:] for at, name in enumerate(names)}, 24)
        self.shows.setCurrentIndex(
            self._audiences.index(Audience(session.regent) if session.fogged else PUBLIC)
        )
        self.mode = combo("Colour by", {mode.id: mode.name for mode in map_modes(game)})
        self.mode.setCurrentIndex(max(self.mode.findData(view.mode), 0))
        self.styles = combo("Style", STYLES)
        self.styles.setCurrentIndex(self.styles.findData(view.style_id))
        self.region = combo("Region", {name: name for name in self._regions()})
        self.title = QLineEdit(game.world.settings.name, placeholderText="None")
        self.compass, self.legend, self.scale = QCheckBox("Compass"), QCheckBox("Legend"), QCheckBox("Scale")
        self.compass.setChecked(True)
        self.legend.setChecked(True)
        self.distance, self.unit = (
            QSpinBox(minimum=1, maximum=99_999, value=30),
            QLineEdit("miles", maxLength=20),
        )
        self.format = combo("File", {"pdf": "PDF, to print", "png": "PNG picture", "svg": "SVG drawing"})
        self.format.setCurrentIndex(max(self.format.findData(format), 0))
        self.paper = combo("Paper", {"": "The shape of the map", **{name: name for name in PAPERS}})
        self.paper.setCurrentIndex(int(not format))
        self.poster = combo("Poster", dict(enumerate(_POSTERS.values())))
        self.pixels = QSpinBox(minimum=100, maximum=MAX_SIDE, value=Handout.width, singleStep=400)
        self.layers, self.preview, self.problem = LayerList(self._switch), Preview(), label(role="problem")
        self.scale_note = label(role="quiet")
        self._pausing = QTimer(self, singleShot=True)
        self._pausing.timeout.connect(self._draw)
        self.ok = button("Export" if format else "Save…", self.accept, primary=True)
        self.accepted.connect(lambda: write(self.audience, self.handout, self.format.currentData()))
        remember("handout", self.accepted, compass=self.compass, legend=self.legend, scale=self.scale)
        remember("scale", self.accepted, distance=self.distance, unit=self.unit, pixels=self.pixels)
        if not format:
            remember("paper", self.accepted, format=self.format, paper=self.paper, poster=self.poster)
        self._arrange(is_chosen=bool(format))
        self._follow()
        self.resize(1120, 660)
        self.open()

    @property
    def audience(self) -> Audience:
        return self._audiences[self.shows.currentIndex()]

    @property
    def handout(self) -> Handout:
        is_poster = self.format.currentData() == "pdf" and self.paper.currentData()
        return Handout(
            self.mode.currentData(),
            self.styles.currentData(),
            self._switched,
            self._regions()[self.region.currentData()],
            self.title.text(),
            self.compass.isChecked(),
            self.legend.isChecked(),
            self.distance.value() * self.scale.isChecked(),
            self.unit.text(),
            self.pixels.value(),
            self.paper.currentData(),
            list(_POSTERS)[self.poster.currentIndex() if is_poster else 0],
        )

    def _arrange(self, is_chosen: bool) -> None:
        self._form, self._measure = QFormLayout(), boxed(row(self.distance, self.unit))
        for box in (self.shows, self.mode, self.styles, self.region, self.format, self.paper, self.poster):
            self._form.addRow(box.accessibleName(), box)
            box.currentIndexChanged.connect(self._follow)
        self._form.addRow("Width in pixels", self.pixels)
        self._form.addRow("Title", self.title)
        self._form.addRow(row(self.compass, self.legend, self.scale))
        self._form.addRow("Across a province", self._measure)
        self._form.setRowVisible(self.format, not is_chosen)
        for signal in (
            self.title.textChanged,
            self.unit.textChanged,
            self.distance.valueChanged,
            self.pixels.valueChanged,
        ):
            signal.connect(self._follow)
        for tick in (self.compass, self.legend, self.scale):
            tick.toggled.connect(self._follow)
        choices = boxed(column(self._form, self.layers))
        choices.setFixedWidth(350)
        buttons = row(self.scale_note, self.problem, button("Cancel", self.reject), self.ok)
        buttons.setStretch(0, 1)
        self.setLayout(column(row(choices, self.preview), buttons))
        self.preview.setSizePolicy(self.layers.sizePolicy())

    def _regions(self) -> dict[str, Bounds | None]:
        session, layout = self._session, self._view.map
        regions: dict[str, Bounds | None] = {
            "The whole map": None,
            "What the window shows": self._view.viewport.bounds(),
        }
        realm = (
            [province.id for province in session.game.world.provinces.by("ruler", session.regent)]
            if session.regent
            else []
        )
        for name, provinces in (
            ("The selected provinces", list(session.provinces)),
            ("The acting regent's realm", realm),
        ):
            if provinces:
                (left, top, right, bottom), margin = layout.extent(provinces), layout.typical_size / 2
                regions[name] = left - margin, top - margin, right + margin, bottom + margin
        return regions

    def _switch(self, layer: str) -> None:
        self._switched ^= {layer}
        self._follow()

    def _follow(self) -> None:
        format = self.format.currentData()
        self._form.setRowVisible(self.pixels, format == "png")
        self._form.setRowVisible(self.poster, format == "pdf" and bool(self.paper.currentData()))
        self._form.setRowVisible(self._measure, self.scale.isChecked())
        style = load_style(self.styles.currentData(), switched=self._switched)
        layers = {id: layer for id, layer in style.layers.items() if id not in _ONLY_IN_THE_WINDOW}
        self.layers.show_layers(replace(style, layers=layers), [])
        self._pausing.start(_PAUSE_MS)

    def _draw(self) -> None:
        session, handout = self._session, self.handout
        try:
            with busy(self, "Drawing the preview…"):
                page = lay_out(session.unfogged, self.audience, handout, session.regent, self._layout)
                fitting = min(
                    self.preview.width(), self.preview.height() * page.sight.width / page.sight.height
                )
                self.preview.image = page_image(page, round(fitting * max(self.devicePixelRatioF(), 1.5)))
            self.problem.setText("")
            lacking = listed(name.lower() for name in page.too_small()[:4])
            self.scale_note.setText(
                lacking
                and f"No room at this size for {lacking}. Choose a smaller region, larger paper or a poster."
            )
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        self.preview.sheets = handout.sheets
        self.preview.update()
