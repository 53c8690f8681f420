"""The map's tools, and the commands that act on the selected provinces."""

from collections.abc import Sequence
from functools import partial

import shapely
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar

from demesne.campaign import map_editing
from demesne.campaign.map_editing import Patched
from demesne.campaign.merging import border_losses, deletion_losses
from demesne.campaign.ways import whole_road
from demesne.engine import Game, Spot
from demesne.geo.drawing import subdivide
from demesne.geo.patch import Coverage
from demesne.model.names import counted
from demesne.ui.commands import Commands
from demesne.ui.dialogs.ways import edit_river, edit_road
from demesne.ui.map.pointer import PointerHandler
from demesne.ui.map.view import MapView
from demesne.ui.panels.map_edits import NameEditor, SubdividePanel
from demesne.ui.panels.ready import ReadyPanel
from demesne.ui.reshaping import Reshaper, Reshaping
from demesne.ui.session import Session
from demesne.ui.theme import icon
from demesne.ui.tools.background import BackgroundTool
from demesne.ui.tools.base import Tool
from demesne.ui.tools.brushes import PaintTool, StraitTool
from demesne.ui.tools.names import LabelTool
from demesne.ui.tools.patching import FillTool
from demesne.ui.tools.reshape import ReshapeTool, TextureTool
from demesne.ui.tools.strokes import DrawTool, RedrawTool, SplitTool
from demesne.ui.tools.ways import BorderTool, RiverTool, RoadTool
from demesne.ui.widgets import menu_text

_TOOL_GROUPS: tuple[tuple[type[Tool], ...], ...] = (
    (DrawTool, FillTool, SplitTool),
    (ReshapeTool, RedrawTool, TextureTool),
    (PaintTool, RiverTool, RoadTool, BorderTool, StraitTool),
    (LabelTool, BackgroundTool),
)


class MapMenu(QObject):
    def __init__(self, session: Session, view: MapView, commands: Commands, toolbar: QToolBar) -> None:
        super().__init__(view)
        self._view, self._session = view, session
        self.tools: dict[PointerHandler, QAction] = {}
        groups: list[list[PointerHandler]] = [[view.resting_tool]]
        groups += [[kind(session, view) for kind in kinds] for kinds in _TOOL_GROUPS]
        for group in groups:
            for tool in group:
                self.tools[tool] = commands.add(
                    "Map", tool.name, partial(self.take_up, tool), tool.shortcut, tool.icon
                )
                self.tools[tool].setCheckable(True)
                toolbar.addAction(self.tools[tool])
            toolbar.addSeparator()
        commands.separate("Map")
        self.subdividing, self.check = (
            SubdividePanel(session, view, self._subdivide),
            ReadyPanel(session, view),
        )
        self.reshaper = Reshaper(session, view, self.check.pop_up)
        view.reshaping.connect(self.reshaper.offer)
        merge = commands.add("Map", "Merge the selection", self._merge, "M", "vector-union")
        cut = commands.add("Map", "Subdivide the selection…", self._ask_how_many, "U", "puzzle-outline")
        rename = commands.add("Map", "Rename the province", self._rename, "F2", "rename-box")
        delete = commands.add(
            "Map",
            "Delete the selection",
            self._delete,
            "Del",
            "delete-outline",
        )
        view.backspace_pressed.connect(delete.trigger)  # A Mac's delete key.
        # Elsewhere the Delete key belongs to the dock that has the focus.
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        view.addAction(delete)
        self._on_selection = [rename, merge, cut, delete]
        commands.separate("Map")
        commands.add("Map", "Import a changed map…", self._import_map)
        toolbar.addActions(
            [merge, cut, commands.add("Map", "Ready to play?", self.check.pop_up, icon="map-check-outline")]
        )
        view.tool_changed.connect(self._follow_tool)

    def take_up(self, tool: PointerHandler) -> None:
        self._view.use(tool)
        self._view.setFocus()

    def extend_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        session = self._session
        submenu = menu.addMenu(icon("map-outline"), "Change the map")
        submenu.addActions(self._on_selection)
        world = session.game.world
        outline = world.shapes[spot.province].outline
        for river in (one for one in world.rivers if outline.intersects(shapely.LineString(one.points))):
            text = menu_text(f"Edit {river.name or 'the river'}…")
            submenu.addAction(icon("waves"), text, partial(edit_river, self._view, session, river))
        for name, leg in {one.road_name: one for one in world.borders_of(spot.province) if one.road}.items():
            text = menu_text(f"Edit {name or 'the road'}…")
            submenu.addAction(
                icon("road-variant"), text, partial(edit_road, self._view, session, whole_road(world, leg))
            )
        if regent := session.game.world.regents.get(session.regent):

            def move_capital(game: Game) -> None:
                game.world.update(regent, capital=spot.province)

            text = menu_text(f"Make it {regent.name}'s capital")
            submenu.addAction(icon("crown"), text, partial(session.edit, "Move the capital", move_capital))

    def _import_map(self) -> None:
        from demesne.ui.dialogs.replace_map import ReplaceMapDialog

        ReplaceMapDialog(self._view, self._session)

    def _follow_tool(self) -> None:
        for tool, action in self.tools.items():
            action.setChecked(tool is self._view.tool)

    def _selected(self) -> Sequence[int]:
        if not self._session.provinces:
            self._session.said.emit("Select a province first.", True)
        return self._session.provinces

    def _merge(self) -> None:
        game = self._session.game
        if chosen := self._selected():
            self.reshaper.offer(
                Reshaping(
                    "Merge",
                    lambda game: Patched([], map_editing.merge(game, chosen), []),
                    losses=border_losses(game, chosen),
                    question=f"Merge into {game.province_name(chosen[0])}?",
                )
            )

    def _delete(self) -> None:
        game = self._session.game
        if chosen := self._selected():
            what = counted(len(chosen), "province") if chosen[1:] else game.province_name(chosen[0])
            self.reshaper.offer(
                Reshaping(
                    "Delete",
                    lambda game: Patched([], map_editing.delete(game, chosen), []),
                    losses=deletion_losses(game, chosen),
                    question=f"Delete {what}?",
                )
            )

    def _ask_how_many(self) -> None:
        self.subdividing.pop_up()
        self.subdividing.count.setFocus()
        self.subdividing.count.selectAll()

    def _subdivide(self, count: int) -> None:
        def cut_each(game: Game) -> Patched:
            seed = game.world.settings.seed + game.world.provinces.last_id
            cuts = [
                map_editing.apply_patch(game, subdivide(Coverage(game.world), id, count, seed))
                for id in chosen
            ]
            notes = [f"{game.province_name(id)} is cut into {count}." for id in chosen]
            return Patched([], notes, [split for cut in cuts for split in cut.splits])

        self._view.setFocus()
        if chosen := self._selected():
            self.reshaper.offer(Reshaping("Subdivide", cut_each))

    def _rename(self) -> None:
        if self._session.province is None:
            self._session.say("Select a province first.")
        else:
            self._view.bring_into_view([self._session.province], zoom_in=False)
            NameEditor(self._session, self._view, self._session.province)
