"""A picture of who is at war, allied and sworn to whom."""

import math

import networkx
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from demesne.engine.agreements import agreements
from demesne.engine.game import Game
from demesne.render.arms import arms_of
from demesne.render.modes import pairs
from demesne.ui.session import Session
from demesne.ui.theme import symbol_icon

_TIES = {
    "war": ("At war", "#c2412d"),
    "alliance": ("Allied", "#4f9a62"),
    "fealty": ("Sworn to", "#7d62b8"),
    "other": ("Tribute, peace or other terms", "#8a8175"),
}
_ARMS, _ROOM_FOR_NAMES = 22, 170


class RelationsView(QWidget):
    """Regents stand in a ring, each beside those they are tied to. Those with no tie are left out."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Relations")
        self._session = session
        session.changed.connect(self.update)

    def ties(self) -> list[tuple[int, int, str]]:
        game = self._session.game
        ties = [
            (min(pair), max(pair), tie)
            for tie in ("war", "alliance")
            for pair in pairs(game, tie)
            if len(pair) == 2
        ]
        ties += [(regent.id, regent.liege, "fealty") for regent in game.world.regents if regent.liege]
        agreed = {frozenset(one.parties) for one in agreements(game) if one.status == "active"}
        others = agreed - {frozenset(tie[:2]) for tie in ties}
        return sorted([*ties, *((min(pair), max(pair), "other") for pair in others)])

    def places(self) -> dict[int, QPointF]:
        ring = list(networkx.dfs_preorder_nodes(networkx.Graph(tie[:2] for tie in self.ties())))
        across, down = self.width() / 2 - _ROOM_FOR_NAMES, self.height() / 2 - 40
        centre = QRectF(self.rect()).center()
        # Evenly down each side, so that names never lie over one another.
        rows, places = math.ceil(len(ring) / 2), {}
        for index, regent in enumerate(ring):
            side, row = (1, index) if index < rows else (-1, 2 * rows - 1 - index)
            height = (2 * row + 1) / rows - 1
            places[regent] = centre + QPointF(side * across * math.sqrt(1 - 0.8 * height**2), down * height)
        return places

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for regent, at in self.places().items():
            if (at - event.position()).manhattanLength() < _ARMS:
                self._session.act_for(regent)

    def paintEvent(self, event: QPaintEvent) -> None:
        game, places, centre = self._session.game, self.places(), QRectF(self.rect()).center()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not places:
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "Nobody is at war, allied or sworn."
                )
                return
            for one, other, tie in self.ties():
                path, middle = QPainterPath(places[one]), (places[one] + places[other]) / 2
                path.quadTo(middle + (centre - middle) * 0.45, places[other])
                _draw_tie(painter, path, tie)
            for index, (tie, (name, _)) in enumerate(_TIES.items()):
                path = QPainterPath(QPointF(12, 16 + 20 * index))
                path.lineTo(52, 16 + 20 * index)
                _draw_tie(painter, path, tie)
                painter.drawText(60, 21 + 20 * index, name)
            for regent, at in places.items():
                self._draw_regent(painter, game, regent, at, at.x() > centre.x())

    def _draw_regent(self, painter: QPainter, game: Game, regent: int, at: QPointF, is_right: bool) -> None:
        if arms := arms_of(game.world, regent):
            symbol_icon(arms).paint(
                painter, round(at.x() - _ARMS / 2), round(at.y() - _ARMS / 2), _ARMS, _ARMS
            )
        room, metrics = _ROOM_FOR_NAMES - _ARMS, self.fontMetrics()
        name = metrics.elidedText(game.regent_name(regent), Qt.TextElideMode.ElideRight, room)
        shift = _ARMS * 0.7 if is_right else -_ARMS * 0.7 - metrics.horizontalAdvance(name)
        painter.drawText(at + QPointF(shift, metrics.ascent() / 2 - 1), name)


def _draw_tie(painter: QPainter, path: QPainterPath, tie: str) -> None:
    """A war is dashed, and an oath has an arrowhead towards the liege, so colour is not needed."""
    colour = QColor(_TIES[tie][1])
    line = {"war": Qt.PenStyle.DashLine, "other": Qt.PenStyle.DotLine}.get(tie, Qt.PenStyle.SolidLine)
    painter.strokePath(path, QPen(colour, 2.5, line))
    if tie == "fealty":
        tip, head = path.pointAtPercent(0.65), QPainterPath()
        wings = (QLineF.fromPolar(13, path.angleAtPercent(0.65) + turn).p2() for turn in (155, -155))
        head.addPolygon([tip, *(tip + wing for wing in wings)])
        painter.fillPath(head, colour)
