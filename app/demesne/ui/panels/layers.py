"""The layers panel: it switches each layer of the map, and is the key to their symbols."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from demesne.render.key import SAMPLE_WIDTH, Entry, key_of
from demesne.render.qt.surface import PainterSurface
from demesne.render.qt.viewport import Viewport
from demesne.render.style import STYLES, Style
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, combo, fill_combo, icon_button, label, row

_SAMPLE = QSize(SAMPLE_WIDTH + 4, 20)
_LAYER = Qt.ItemDataRole.UserRole


class LayerList(QTreeWidget):
    """The uppermost layer first, each with its part of the key."""

    def __init__(self, switch: Callable[[str], None]) -> None:
        super().__init__()
        self.setAccessibleName("Layers")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setIndentation(14)
        self.setIconSize(_SAMPLE)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.itemChanged.connect(
            lambda item: switch(item.data(0, _LAYER)), Qt.ConnectionType.QueuedConnection
        )
        self._shown: object = None

    def show_layers(self, style: Style, key: list[Entry]) -> None:
        with QSignalBlocker(self):
            if (shown := (style.colours, [(entry.layer, entry.meaning) for entry in key])) != self._shown:
                self._shown = shown
                self._fill(style, key)
            for item in map(self.topLevelItem, range(self.topLevelItemCount())):
                if item:
                    is_on = style.layers[item.data(0, _LAYER)].on
                    item.setCheckState(0, Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)

    def _fill(self, style: Style, key: list[Entry]) -> None:
        self.clear()
        for id, layer in reversed(style.layers.items()):
            item = QTreeWidgetItem(self, [layer.name])
            item.setData(0, _LAYER, id)
            for entry in (entry for entry in key if entry.layer == id):
                child = QTreeWidgetItem(item, [entry.meaning])
                child.setIcon(0, self._sample(style, entry))
                child.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.expandAll()

    def _sample(self, style: Style, entry: Entry) -> QIcon:
        pixmap = QPixmap(_SAMPLE * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(QColor(style["land"]))
        width, height = _SAMPLE.width(), _SAMPLE.height()
        with QPainter(pixmap) as painter:
            entry.draw(
                PainterSurface(painter, Viewport.from_corner(0, 0, 1, width, height)), width / 2, height / 2
            )
        return QIcon(pixmap)


class LayersPanel(PassingPanel):
    left = Signal()

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft, width=330)
        self.styles = combo("Style", STYLES, 7)
        self.styles.currentIndexChanged.connect(
            lambda: view.restyle(self.styles.currentData(), view.switched)
        )
        self.layers = LayerList(lambda layer: view.restyle(view.style_id, view.switched ^ {layer}))
        reset = button("Reset", lambda: view.restyle(view.style_id, frozenset()))
        heading = row(
            label("Layers", "heading", wrap=False),
            None,
            self.styles,
            reset,
            icon_button("close", "Close", self.leave),
        )
        self.arrange(column(heading, self.layers, label("Closer up, more of them show.", "quiet")))
        view.picture.ready.connect(self._follow)
        view.restyled.connect(self._follow)

    def wanted_height(self, width: int) -> int:
        return self.view.height()

    def leave(self) -> None:
        super().leave()
        self.left.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.place()
        self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            fill_combo(self.styles, STYLES, self.view.style_id)
            self.layers.show_layers(self.view.look, key_of(self.view.scene))
