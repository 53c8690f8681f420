"""Map modes, zoom, the theme, the docks, and whose eyes the map is seen through."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDockWidget, QToolBar

from demesne.render.modes import map_modes
from demesne.ui.commands import Commands
from demesne.ui.map.pointer import PointerHandler
from demesne.ui.map.table_window import show_table_window
from demesne.ui.map.view import MapView
from demesne.ui.panels.layers import LayersPanel
from demesne.ui.preferences import preferences
from demesne.ui.session import Session
from demesne.ui.theme import apply_theme, is_dark
from demesne.ui.widgets import combo, fill_combo, label

_Key = QKeySequence.StandardKey
_ZOOM_STEP = 1.5


class ViewMenu(QObject):
    def __init__(
        self,
        session: Session,
        view: MapView,
        commands: Commands,
        toolbar: QToolBar,
        docks: Sequence[QDockWidget],
    ) -> None:
        super().__init__(view)
        self._session = session
        self._view, session = view, session
        self._lent: tuple[PointerHandler, str] | None = None
        self.mode = combo("Map mode", width=14)
        self.mode.currentIndexChanged.connect(self._show_mode)
        toolbar.addWidget(label(" Map ", wrap=False))
        toolbar.addWidget(self.mode)
        for number, mode in enumerate(map_modes(session.game), 1):
            commands.add(
                "View",
                f"{mode.name} map",
                partial(self._choose_mode, mode.id),
                str(number) if number < 10 else "",
            )
        commands.separate("View")
        commands.add("View", "Zoom in", partial(view.zoom, _ZOOM_STEP), _Key.ZoomIn, "magnify-plus-outline")
        commands.add(
            "View", "Zoom out", partial(view.zoom, 1 / _ZOOM_STEP), _Key.ZoomOut, "magnify-minus-outline"
        )
        toolbar.addAction(commands.add("View", "Whole map", view.fit, "Ctrl+0", "fit-to-screen-outline"))
        commands.separate("View")
        self.fog = commands.toggle(
            "View",
            "View as the acting regent",
            lambda on: session.look(on, session.past_turn),
            "F4",
            "eye-outline",
        )
        toolbar.addAction(self.fog)
        commands.add(
            "View", "Players' screen", partial(show_table_window, session, view), icon="monitor-share"
        )
        self.layers = LayersPanel(session, view)
        self.layers_shown = commands.toggle(
            "View", "Layers and key", self.layers.setVisible, "Ctrl+Shift+L", "layers-outline"
        )
        self.layers.left.connect(lambda: self.layers_shown.setChecked(False))
        toolbar.addAction(self.layers_shown)
        commands.toggle("View", "Legend", self._show_legend).setChecked(True)
        commands.add("View", "Adjacency graph", self._switch_adjacency, "Ctrl+G")
        commands.toggle("View", "Dark theme", self._darken).setChecked(is_dark())
        commands.menus["View"].addMenu("Docks").addActions([dock.toggleViewAction() for dock in docks])
        view.mode_wanted.connect(self._lend_mode)
        view.tool_changed.connect(self._take_mode_back)
        session.changed.connect(self._list_modes)
        self._list_modes()

    def _list_modes(self) -> None:
        fill_combo(self.mode, {mode.id: mode.name for mode in map_modes(self._session.game)})

    def _choose_mode(self, id: str) -> None:
        if (index := self.mode.findData(id)) >= 0:
            self.mode.setCurrentIndex(index)

    def _lend_mode(self, id: str) -> None:
        """A brush shows what it paints, for as long as it is in hand."""
        self._lent = self._view.tool, self._lent[1] if self._lent else self._view.mode
        self._choose_mode(id)

    def _take_mode_back(self) -> None:
        if self._lent and self._lent[0] is not self._view.tool:
            self._choose_mode(self._lent[1])
            self._lent = None

    def _show_mode(self) -> None:
        self._view.mode = self.mode.currentData()
        self._view.recolour()

    def _show_legend(self, shown: bool) -> None:
        self._view.show_legend = shown
        self._view.update()

    def _switch_adjacency(self) -> None:
        self._view.restyle(self._view.style_id, self._view.switched ^ {"adjacency"})

    def _darken(self, dark: bool) -> None:
        preferences().setValue("theme", "dark" if dark else "light")
        apply_theme()
        self._view.recolour()
