"""Playing a resolved turn on the map: armies move, battles flash, provinces change colour."""

from PySide6.QtCore import QObject, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter

from demesne.campaign.replay import Replay
from demesne.model import Event, Refusal
from demesne.render.arms import arms_of
from demesne.render.colours import ACCENT
from demesne.render.qt.paths import way_path
from demesne.render.qt.surface import PainterSurface
from demesne.render.surface import Stamp
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.view import MapView
from demesne.ui.session import Session

_STEP_MS = 1400
_FLASHES = 3
_FLASH_RADIUS = 46
_MARKER = 26


class Replaying(QObject):
    shown = Signal(int)
    """The id of the event that has come up."""
    ended = Signal()

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._replay: Replay | None = None
        self._steps: list[Event] = []
        self.event_shown: Event | None = None
        self.is_running = False
        self._count = 0
        self._motion = QVariantAnimation(self, duration=_STEP_MS, startValue=0.0, endValue=1.0)
        self._motion.valueChanged.connect(lambda: view.update())
        self._motion.finished.connect(self._arrive)
        view.overlays.append(self._paint)
        session.changed.connect(self._notice_edit)

    @property
    def is_on(self) -> bool:
        return self._replay is not None

    @property
    def progress(self) -> tuple[int, int]:
        """The step that is shown, and how many there are."""
        return self._count - len(self._steps), self._count

    def begin(self, turn: int, steps: list[Event]) -> None:
        if not steps:
            raise Refusal("None of these events can be shown on the map.")
        self._replay, self._steps = Replay(self._session.campaign.game, turn), steps[::-1]
        self._count = len(steps)
        self._session.stage(self._replay.game)

    def run(self, is_running: bool) -> None:
        self.is_running = is_running
        if is_running and self._motion.state() != QVariantAnimation.State.Running:
            self.advance()

    def advance(self) -> None:
        self._apply()
        if not self._steps:
            self.stop()
            return
        event = self.event_shown = self._steps.pop()
        if not event.way:
            self._apply()
        if places := self._places(event):
            self._view.bring_into_view(places, zoom_in=False)
        self.shown.emit(event.id)
        self._motion.stop()
        self._motion.start()

    def stop(self) -> None:
        if self._replay:
            self._replay, self.event_shown, self.is_running = None, None, False
            self._motion.stop()
            self._session.stage(None)
            self.ended.emit()

    def _notice_edit(self) -> None:
        """An edit or an undo brings the campaign back by itself."""
        if self._replay and self._session.unfogged is not self._replay.game:
            self.stop()

    def _arrive(self) -> None:
        if self.is_running:
            self.advance()
        else:
            self._apply()

    def _apply(self) -> None:
        if self._replay and self.event_shown and (tables := self._replay.advance_to(self.event_shown.id)):
            self._session.stage(self._replay.game, tables)

    def _places(self, event: Event) -> list[int]:
        return [id for id in event.way or [event.province] if id and id in self._session.game.world.shapes]

    def _paint(self, painter: QPainter) -> None:
        view, event, share = self._view, self.event_shown, float(self._motion.currentValue() or 0)
        if not event or not (places := self._places(event)):
            return
        colour = view.look["danger"] if event.winners else ACCENT
        if len(places) > 1:
            paint_arrow(view, painter, places, colour)
            at = way_path(view.map, places, view.viewport).pointAtPercent(share)
            if arms := arms_of(self._session.game.world, event.regent):
                PainterSurface(painter, view.viewport).stamp(Stamp(arms, at.x(), at.y(), _MARKER))
            return
        view.outline(painter, places[0], colour, 3)
        pulse = share * (_FLASHES if event.winners else 1) % 1
        glow = QColor(colour)
        glow.setAlphaF((1 - pulse) * 0.6)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        centre = QPointF(*view.viewport.place(view.map.anchor(places[0])))
        painter.drawEllipse(centre, pulse * _FLASH_RADIUS, pulse * _FLASH_RADIUS)
