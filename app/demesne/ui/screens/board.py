"""The acting regent's sheet: figures in large type, over listings."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from demesne.engine.screens import Gauge, Listing, Screens
from demesne.ui.rows import Row, RowsView
from demesne.ui.screens.base import Screen, empty
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row


class _ListingView(QWidget):
    def __init__(self, listing: Listing, screen: Screen) -> None:
        super().__init__()
        self.listing, self.title = listing, label(role="heading", wrap=False)
        self.view = RowsView(listing.title, stretch=listing.stretch, sortable=False)
        self.view.hint = "None"
        self.view.opened.connect(partial(self._open, screen))
        self.setLayout(layout := column(self.title, self.view))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)

    def show_listing(self, listing: Listing) -> None:
        self.listing = listing
        self.title.setText(listing.title)
        self.view.show_rows(
            listing.headers, [Row(line.cells, tone="problem" * line.is_trouble) for line in listing.lines]
        )

    def _open(self, screen: Screen, opened: Row) -> None:
        at = next(at for at, one in enumerate(self.view.source.rows) if one is opened)
        screen.open_form(self.listing.lines[at].opens)


class BoardScreen(Screen):
    def __init__(
        self, parent: QWidget, session: Session, screens: Screens, show_site: Callable[[int], object]
    ) -> None:
        super().__init__(parent, session, screens.board_name, show_site)
        self._describe = screens.board
        self.heading = label(role="heading", wrap=False)
        self.gauges, self._columns = row(), row()
        self.listings: list[_ListingView] = []
        hint = label("Double-click a row to open it.", "quiet", wrap=False)
        closing = row(self.buttons, self.problem, None, hint, button("Close", self.close))
        self.setLayout(layout := column(self.heading, self.gauges, self._columns, closing))
        layout.setStretch(2, 1)
        self.refresh()

    def refresh(self) -> None:
        game = self.session.game
        if (regent := game.world.regents.get(self.session.regent)) is None:
            self.close()
            return
        board = self._describe(game, regent)
        self.heading.setText(
            " – ".join(filter(None, (regent.name, regent.realm))) + f" · {game.ruleset.calendar(game.turn)}"
        )
        empty(self.gauges)
        for gauge in board.gauges:
            self.gauges.addWidget(_gauge(gauge), 1)
        if not self.listings:
            self._arrange(board.columns)
        for view, listing in zip(self.listings, (one for its in board.columns for one in its), strict=True):
            view.show_listing(listing)
        self.offer(board.buttons)

    def _arrange(self, columns: Sequence[Sequence[Listing]]) -> None:
        for listings in columns:
            views = [_ListingView(listing, self) for listing in listings]
            stack = column()
            for at, view in enumerate(views):
                stack.addWidget(view, 1 if at else 3)
            self._columns.addLayout(stack, max(len(one.headers) for one in listings))
            self.listings += views


def _gauge(gauge: Gauge) -> QWidget:
    value = label(gauge.value, "problem" * gauge.is_trouble, wrap=False)
    value.setStyleSheet("font-size: 26px; font-weight: bold")
    texts = [label(gauge.label, wrap=False), value, label(gauge.note, "quiet", wrap=False)]
    frame = QFrame()
    frame.setProperty("floating", True)
    frame.setAccessibleName(f"{gauge.label} {gauge.value}")
    frame.setLayout(layout := column(*texts))
    layout.setSpacing(0)
    layout.setContentsMargins(6, 5, 6, 5)
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame
