"""Picking an order's target on the map, with every legal one tinted and the hovered one quoted."""

import time
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QPainter

from demesne.campaign.offers import hostile_provinces
from demesne.engine import Action, Quote, Spot
from demesne.engine.drafts import missing, next_target, quote_with_preludes, with_target
from demesne.model import Order
from demesne.render.colours import ACCENT
from demesne.render.modes import Colouring
from demesne.render.qt.icons import draw_icon
from demesne.render.qt.paths import faded
from demesne.ui.map.arrows import paint_arrow
from demesne.ui.map.pointer import Pointer
from demesne.ui.map.view import MapView
from demesne.ui.quotes import chance_text, quote_summary
from demesne.ui.session import Session
from demesne.ui.theme import map_style
from demesne.ui.tools.base import Tool
from demesne.ui.widgets import label

_SLICE_SECONDS = 0.006
"""How long to quote between two turns of the event loop."""
_POINTER_FIRST_MS = 15
_FIRST_BATCH = 16
_FIRST_TINT = 200
"""The tint spreads from the middle of the view: after this many quotes, and again whenever they double."""
_BANDS = (
    (1, "#4f9a4a", "Certain"),
    (0.7, "#a8cf72", "70% or better"),
    (0.4, "#f0d862", "40% or better"),
    (0, "#eda062", "Under 40%"),
)

_FAR = "#9a86d8", "Beyond one move"


class TargetTool(Tool):
    def __init__(
        self, session: Session, view: MapView, draft: Order, chosen: Callable[[list[Order], QPoint], None]
    ) -> None:
        super().__init__(session, view)
        self._draft, self._chosen = draft, chosen
        self._action: type[Action] = self.session.game.actions[draft.action]
        self.target = next_target(self._action, draft.args) or ""
        self._takes_waypoints = "via" in self._action.params() and bool(draft.args)
        self._via: list[int] = []
        self._hostile = hostile_provinces(session.game, draft.regent) if self._action.on == "units" else set()
        self.quotes: dict[int, Quote | None] = {}
        self._waiting: list[int] = []
        self._batch = self._tint_at = 0
        self._working = QTimer(view)
        self._working.timeout.connect(self._quote_some)
        self.card = label()
        self.card.setParent(view)
        self.card.setProperty("floating", True)
        self.card.setMargin(6)
        self.card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        waypoints = " Shift+click adds a waypoint." * self._takes_waypoints
        what = self._action.params()[self.target].label
        self.hint = f'{self._action.name}: click a province for "{what}".{waypoints} Esc cancels.'

    def start(self) -> None:
        self.quotes.clear()
        layout, sight = self.view.map, self.view.viewport
        distances = np.hypot(*(layout.areas.bounds[:, :2] - (sight.x, sight.y)).T)
        self._waiting = layout.ids[np.argsort(distances)].tolist()
        self._batch, self._tint_at = _FIRST_BATCH, _FIRST_TINT
        self._working.start()
        # The first quotes search the whole map, and the rest look their ways up.
        with self.session.working("Finding the targets", self._action.id, self.target):
            self._quote_some()

    def stop(self) -> None:
        self._working.stop()
        self._working.deleteLater()
        self.card.hide()
        self.card.deleteLater()
        self.view.colour_by(None)

    def world_changed(self) -> None:
        self.view.use(None)

    def hover(self, pointer: Pointer) -> None:
        if self._waiting:
            self._working.start(_POINTER_FIRST_MS)
        quote = self._quote_for(pointer.province)
        self.card.setVisible(quote is not None)
        if quote is not None and pointer.province is not None:
            game = self.session.game
            summary = f": {quote_summary(game, quote)}" if quote.ok else ""
            self.card.setText(
                "\n".join([game.province_name(pointer.province) + summary, *quote.refusals, *quote.notes])
            )
            self.card.resize(280, self.card.heightForWidth(280))
            self.card.move(self._beside(pointer.screen, quote.path))

    def click(self, pointer: Pointer) -> None:
        army = self.view.army_at(pointer.screen)
        province = army.province if army else pointer.province
        if province is None:
            return
        if pointer.shift and self._takes_waypoints:
            self._via.append(province)
            self.start()
        else:
            # With nothing to act on yet, the form tells why, or finds that an earlier order will provide it.
            plain = replace(
                self._draft, args=with_target(self._action, self._draft.args, self.target, province)
            )
            self._chosen(self._drafts(province) or [plain], self.view.mapToGlobal(pointer.screen.toPoint()))

    def key(self, key: Qt.Key) -> bool:
        """Enter takes the selected province, which Ctrl+K can find without a pointer."""
        province = self.session.province
        if province is None or key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        at = self.view.map.anchor(province)
        self.view.pointer = Pointer(self.view.viewport.to_screen(at), at, province, 0)
        self.click(self.view.pointer)
        return True

    def right_click(self, pointer: Pointer) -> bool:
        self.view.use(None)
        return self.view.army_at(pointer.screen) is None

    def cancel(self) -> bool:
        if not self._via:
            return False
        self._via.pop()
        self.start()
        return True

    def paint(self, painter: QPainter) -> None:
        quote = self.quotes.get(self.view.pointer.province or 0) if self.view.pointer else None
        if quote and len(quote.path) > 1:
            paint_arrow(
                self.view,
                painter,
                quote.path,
                ACCENT if quote.ok else map_style()["danger"],
                dashed=not quote.ok,
            )
        for province in self._via:
            at = self.view.viewport.to_screen(self.view.map.anchor(province)) - QPointF(0, 11)
            draw_icon(painter, "map-marker", at, 26, faded(ACCENT, 1))

    def _beside(self, pointer: QPointF, way: Sequence[int]) -> QPoint:
        """The corner of the pointer where the card is in the window and covers the least of the route."""
        view, size = self.view, self.card.size()
        points = (
            view.viewport.places(view.map.steps(list(pairwise(way))).reshape(-1, 2)).tolist()
            if len(way) > 1
            else []
        )
        corners = product((34, -34 - size.width()), (30, -30 - size.height()))
        rects = [QRect(pointer.toPoint() + QPoint(*corner), size) for corner in corners]
        best = min(
            rects,
            key=lambda rect: (
                not view.rect().contains(rect),
                sum(rect.contains(int(x), int(y)) for x, y in points),
            ),
        )
        return QPoint(
            max(min(best.x(), view.width() - size.width()), 0),
            max(min(best.y(), view.height() - size.height()), 0),
        )

    def _drafts(self, province: int) -> list[Order]:
        draft, action = self._draft, self._action
        options: list[dict[str, Any]] = [with_target(action, draft.args, self.target, province)]
        if not draft.args and action.on == "province":
            options = list(action.offers(self.session.game, draft.regent, Spot(province)))
        via, rules = {"via": list(self._via)} if self._via else {}, self.session.game.ruleset
        if rules.invasion and action is rules.march and province in self._hostile:
            action = rules.invasion
        return [Order(regent=draft.regent, action=action.id, args={**args, **via}) for args in options]

    def _quote_for(self, province: int | None) -> Quote | None:
        if province is not None and province not in self.quotes:
            self._quote([province])
        return self.quotes.get(province or 0)

    def _quote(self, provinces: list[int]) -> None:
        """Each province gets its best offer."""
        drafts = [(id, d) for id in provinces for d in self._drafts(id) if not missing(self._action, d.args)]
        self.quotes |= dict.fromkeys(provinces)
        quoted = quote_with_preludes(self.session.game, [draft for _, draft in drafts])
        for (id, _), (_, quote) in zip(drafts, quoted, strict=True):
            best = self.quotes[id]
            if best is None or (quote.ok, quote.chance) > (best.ok, best.chance):
                self.quotes[id] = quote

    def _quote_some(self) -> None:
        self._working.setInterval(0)
        start, batch = time.perf_counter(), self._waiting[: self._batch]
        del self._waiting[: self._batch]
        self._quote(batch)
        is_quick = time.perf_counter() - start < _SLICE_SECONDS / 2
        self._batch = self._batch * 2 if is_quick else max(self._batch * 3 // 4, 2)
        if not self._waiting:
            self._working.stop()
        if not self._waiting or len(self.quotes) >= self._tint_at:
            self._tint_at *= 2
            self._tint()

    def _tint(self) -> None:
        game, legal = (
            self.session.game,
            {id: quote for id, quote in self.quotes.items() if quote and quote.ok},
        )
        if any(self.quotes.values()):
            fills = {
                id: _FAR[0]
                if q.is_far and q.chance == 1
                else next(colour for least, colour, _ in _BANDS if q.chance >= least)
                for id, q in legal.items()
            }
            legend = [
                (colour, name)
                for colour, name in (*(band[1:] for band in _BANDS), _FAR)
                if colour in fills.values()
            ]
            same_odds = (
                len({quote.chance for quote in legal.values()}) == 1
                and len({str(q.price) for q in legal.values()}) > 1
            )
            captions = dict.fromkeys(self.quotes, "") | {
                id: chance_text(q)
                if not same_odds and chance_text(q)
                else game.money(q.price) * bool(q.price)
                for id, q in legal.items()
            }
            self.view.colour_by(
                Colouring(
                    self._action.name,
                    fills,
                    legend or [("", "No legal target")],
                    captions,
                    shows_realms=True,
                    is_outlined=True,
                )
            )
