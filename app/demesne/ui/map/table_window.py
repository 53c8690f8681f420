"""A second window with the public map, for the table or a stream."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from demesne.engine import View
from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.ui.map.picture import SceneView
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.theme import map_style


class TableWindow(SceneView):
    """It follows where the GM looks, and shows only what everyone knows."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(lambda _: view.viewport.bounds(), view)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Public map (F11 fills the screen) – Demesne")
        self._session, self._layout = session, Layout(session.game.world)
        session.changed.connect(self._follow_world)
        view.picture.ready.connect(self._follow_view)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        self._follow_world()
        self.resize(960, 600)
        self.show()

    def _follow_world(self) -> None:
        game = View(self._session.unfogged, None)
        self._layout.follow(game.world)
        self.show_scene(
            Scene(game, self._layout, find_mode(game, "political").colour(game, None), map_style())
        )

    def _follow_view(self) -> None:
        self.show_scene(self.scene)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
