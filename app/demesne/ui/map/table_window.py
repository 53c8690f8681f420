"""A second window for the table or a stream: one regent's map and sheet, readable across a room."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from demesne.engine.game import Game
from demesne.engine.phases import phases_left
from demesne.engine.view import View
from demesne.model import Event
from demesne.model.names import fold
from demesne.render.layout import Layout
from demesne.render.modes import find_mode
from demesne.render.scene import Scene
from demesne.reports.happenings import Period
from demesne.reports.news import makes_headlines
from demesne.store.errors import Damaged
from demesne.ui.map.picture import SceneView
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.widgets import boxed, column, combo, fill_combo, label, row

_SHEET_WIDTH = 0.3
_LINES = 30
"""How many lines of its text the window's height holds."""
_MOST_FIGURES = 8
_MOST_NEWS = 4


def show_table_window(session: Session, view: MapView) -> None:
    """There is only one, so that it stays on the view that the GM chose for it."""
    window = view.findChild(TableWindow) or TableWindow(session, view)
    window.show()
    window.raise_()


class TableWindow(QWidget):
    """It follows where the GM looks, and shows only what the chosen regent, or everyone, knows."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view, Qt.WindowType.Window)
        self.setWindowTitle("The players' screen (F11 fills it) – Demesne")
        self._session, self._layout = session, Layout(session.game.world)
        self._view, self._bounds = view, view.viewport.bounds()
        self.map = SceneView(lambda _: self._bounds, self)
        self.whose = combo("Whose view")
        self.phase, self.sheet, self.roll, self.happening = label(), label(), label(), label()
        self._side = boxed(
            column(self.whose, self.phase, self.sheet, None, self.happening, self.roll), margin=16
        )
        for text in (self.phase, self.sheet, self.roll, self.happening):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.map, self._side)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        fill_combo(self.whose, self._viewers(), _the_party(session.campaign.game))
        self.whose.currentIndexChanged.connect(self._follow_world)
        session.changed.connect(self._follow_world)
        view.picture.ready.connect(self._follow_view)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        self.resize(1200, 700)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_world()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(round(self.width() * _SHEET_WIDTH))
        for text, is_bold in (
            (self.phase, True),
            (self.sheet, False),
            (self.happening, False),
            (self.roll, True),
        ):
            font = self.font()
            font.setPixelSize(max(self.height() // _LINES * 5 // 6, 12))
            font.setBold(is_bold)
            text.setFont(font)

    def _viewers(self) -> dict[int, str]:
        game = self._session.campaign.game
        regents = sorted(game.world.regents, key=lambda regent: (not regent.player, fold(regent.name)))
        return {0: "What everyone knows", **{regent.id: game.regent_name(regent.id) for regent in regents}}

    def _follow_world(self) -> None:
        if not self.isVisible():
            return
        fill_combo(self.whose, self._viewers())
        whole, viewer = self._session.unfogged, self.whose.currentData() or None
        game = View(whole, viewer if viewer in whole.world.regents else None)
        self._layout.follow(game.world)
        self.map.show_scene(
            Scene(game, self._layout, find_mode(game, "political").colour(game, game.viewer), map_style())
        )
        phase = phases_left(whole)[0].name if whole.world.clock.phase else "Orders are being given"
        self.phase.setText(f"{game.ruleset.calendar(game.turn)}\n{phase}")
        self.sheet.setText("\n".join(_figures(game)))
        events = list(game.world.log) or _last_turn(whole, game.viewer)
        rolled = next((event for event in reversed(events) if event.roll), None)
        self.roll.setText(f"{rolled.text}\nRolled {rolled.roll}" if rolled else "")
        if ruling := whole.world.clock.ruling:
            self._call_for_a_roll(game, ruling.question)
        talked_of = [event.text for event in events if event is not rolled and _is_talked_of(game, event)]
        self.happening.setText("\n\n".join(talked_of[-1 if game.viewer else -_MOST_NEWS :]))

    def _call_for_a_roll(self, game: View, question: str) -> None:
        """Its modifiers stay with the GM, as some may be secret, and so does what another regent attempts."""
        who, is_a_roll, what = question.partition(" rolls for: ")
        if is_a_roll:
            is_own = game.viewer and who == game.regent_name(game.viewer)
            deed = what.partition(". ")[0].partition(", note:")[0]
            self.roll.setText(f"{who} rolls for: {deed}." if is_own else f"{who} rolls.")

    def _follow_view(self) -> None:
        """Not to where an order is being given or a ruling waits, which may be a secret."""
        if self.isVisible() and not (self._view.covered or self._session.campaign.world.clock.ruling):
            self._bounds = self._view.viewport.bounds()
            self.map.show_scene(self.map.scene)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _the_party(game: Game) -> int:
    """Where all the players share one realm, the screen is theirs."""
    found = [regent for regent in game.world.regents if regent.player] or list(game.world.regents)
    return found[0].id if len(found) == 1 else 0


def _is_talked_of(game: View, event: Event) -> bool:
    return makes_headlines(game, event) or (event.success is not None and event.regent == game.viewer)


def _figures(game: View) -> Iterator[str]:
    if regent := game.world.regents.get(game.viewer):
        yield game.money(regent.treasury)
        if sheet := next(iter(game.ruleset.regent_sheets(game, regent)), None):
            yield f"\n{sheet.title}"
            yield from (": ".join(cells[:2]) for cells in sheet.rows[:_MOST_FIGURES])


def _last_turn(whole: Game, viewer: int | None) -> list[Event]:
    with suppress(Damaged):
        if last := Period.of(whole).last:
            return list(View(last, viewer).world.log)
    return []
