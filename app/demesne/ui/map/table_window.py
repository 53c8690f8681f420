"""A second window with the public map, for the table or a stream."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from demesne.engine.fog import known_game
from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.render.viewport import Viewport
from demesne.ui.map.view import MapView
from demesne.ui.theme import map_style


class TableWindow(QWidget):
    """It follows where the GM looks, and shows only what everyone knows."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Public map (F11 fills the screen) – Demesne")
        self._view, self._layout = view, Layout(view.session.game.world)
        self.scene: Scene | None = None
        view.session.changed.connect(self._forget)
        view.picture.ready.connect(self.update)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        self.resize(960, 600)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            game = known_game(self._view.session.game, None)
            self._layout.follow(game.world)
            self.scene = Scene(
                game, self._layout, find_mode(game, "political").colour(game, None), map_style()
            )
        with QPainter(self) as painter:
            self.scene.paint(
                painter, Viewport.fitting(self._view.viewport.bounds(), self.width(), self.height(), margin=0)
            )

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _forget(self) -> None:
        self.scene = None
        self.update()
