"""A site: its plots as pictures, beside the catalogue of what can be built on them."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLabel, QTreeWidget, QTreeWidgetItem, QWidget

from demesne.engine import Game, Quote
from demesne.engine.planning import committed, quote_drafts, withdraw
from demesne.engine.screens import Screens, Site, Tile, Ware
from demesne.model import Order, Refusal
from demesne.model.names import fold
from demesne.ui.quotes import quote_lines, quote_summary
from demesne.ui.screens.base import Screen, empty, queue_order
from demesne.ui.screens.plots import SHADES, PlotView
from demesne.ui.session import Session
from demesne.ui.theme import swatch
from demesne.ui.widgets import boxed, button, column, combo, fill_combo, label, row, scrolling, tooltip

_ADVICE = "Pick a row for its quote. Double-click it, or press Enter, to queue it."


class _WareItem(QTreeWidgetItem):
    def __init__(self, site: Site, ware: Ware) -> None:
        signed = {at: f"{cell:+}" if cell else "" for at, cell in enumerate(ware.cells) if at in site.bonuses}
        super().__init__([signed.get(at, str(cell)) for at, cell in enumerate(ware.cells)])
        self.ware, self.quote = ware, Quote()
        self.setSizeHint(0, QSize(0, 20))
        for at, cell in enumerate(ware.cells):
            if isinstance(cell, int):
                self.setTextAlignment(at, Qt.AlignmentFlag.AlignCenter)

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        assert isinstance(other, _WareItem)
        at = self.treeWidget().sortColumn()
        return self._key(at) < other._key(at)

    def _key(self, at: int) -> tuple[int, str]:
        cell = self.ware.cells[at]
        return (cell, "") if isinstance(cell, int) else (0, fold(cell))


class SiteScreen(Screen):
    def __init__(self, parent: QWidget, session: Session, screens: Screens, province: int) -> None:
        super().__init__(parent, session, screens.site_name, self.show_site)
        self._screens, self._province = screens, province
        self._site: Site | None = None
        self._sorted_by = 1
        self._chosen_order: Order | None = None
        self.which = combo(screens.site_name, width=18)
        self.which.currentIndexChanged.connect(lambda: self.show_site(self.which.currentData()))
        self.summary, self.funds = label(), label(role="heading", wrap=False)
        self.plots: list[PlotView] = []
        self._plots, self._key = column(), row()
        pictures = scrolling(boxed(column(self._plots, None)))
        pictures.setFixedWidth(478)
        self.catalogue = QTreeWidget()
        self.catalogue.setRootIsDecorated(False)
        self.catalogue.setAlternatingRowColors(True)
        self.catalogue.setSortingEnabled(True)
        self.catalogue.setAccessibleName("Catalogue")
        self.catalogue.header().sectionClicked.connect(self._sort)
        self.catalogue.itemSelectionChanged.connect(self._show_quote)
        self.catalogue.itemDoubleClicked.connect(self._queue)
        self.only_possible = QCheckBox("Only what can be ordered now")
        self.only_possible.toggled.connect(self.refresh)
        self.quoted = label()
        self.quoted.setFixedHeight(self.fontMetrics().height() * 3 + 4)
        self.quoted.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.ok = button("Queue it", self._queue, primary=True)
        self.take_back = button("Withdraw the order", self._withdraw)
        choosing = column(self.catalogue, self.quoted, row(self.only_possible, None, self.take_back, self.ok))
        body = row(column(pictures, self._key), choosing)
        body.setStretch(1, 1)
        heading = row(self.which, self.summary, self.funds)
        heading.setStretch(1, 1)
        closing = row(self.buttons, self.problem, button("Close", self.close))
        closing.setStretch(1, 1)
        self.setLayout(column(heading, body, closing))
        self.refresh()
        self.catalogue.setFocus()

    def show_site(self, province: int) -> None:
        self._province = province
        self.refresh()

    def refresh(self) -> None:
        game, sites = self.session.game, self._screens.sites(self.session.game)
        if self._province not in sites:
            self.close()
            return
        fill_combo(self.which, dict(sorted(sites.items(), key=lambda item: fold(item[1]))), self._province)
        before, site = self._site, self._screens.site(game, game.world.provinces[self._province])
        self._site = site
        self.summary.setText(site.summary)
        if not before or before.plots != site.plots:
            self._draw(site)
        if not before or before.catalogue != site.catalogue:
            self._list(site)
        self._quote(site)
        self._show_quote()
        self.offer(site.buttons)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._withdraw()
        else:
            super().keyPressEvent(event)

    def items(self) -> list[_WareItem]:
        every = map(self.catalogue.topLevelItem, range(self.catalogue.topLevelItemCount()))
        return [item for item in every if isinstance(item, _WareItem)]

    @property
    def _builder(self) -> int | None:
        """Nobody, in a view that is read-only."""
        return self._site.regent if self._site and self.session.is_live else None

    def _draw(self, site: Site) -> None:
        empty(self._plots)
        self.plots = [PlotView(plot) for plot in site.plots]
        for view in self.plots:
            view.picked.connect(self._pick_tile)
            view.opened.connect(lambda tile: self.open_form(tile.order or tile.opens))
            self._plots.addWidget(view)
        empty(self._key)
        for shade, text in zip(SHADES, site.key, strict=False):
            self._key.addWidget(QLabel(pixmap=swatch(shade).pixmap(12)))
            self._key.addWidget(label(text, wrap=False))
        self._key.addWidget(label("Dashed: ordered", "quiet", wrap=False), 1, Qt.AlignmentFlag.AlignRight)

    def _list(self, site: Site) -> None:
        is_first, header = not self.items(), self.catalogue.header()
        self.catalogue.clear()
        self.catalogue.setHeaderLabels(list(site.headers))
        self.catalogue.addTopLevelItems([_WareItem(site, ware) for ware in site.catalogue])
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        if is_first:
            self.catalogue.sortByColumn(self._sorted_by, Qt.SortOrder.AscendingOrder)

    def _sort(self, at: int) -> None:
        """The first click on a bonus puts the best at the top."""
        if at != self._sorted_by and self._site and self._site.bonuses.get(at, 0) > 0:
            self.catalogue.sortByColumn(at, Qt.SortOrder.DescendingOrder)
        self._sorted_by = at

    def _quote(self, site: Site) -> None:
        game, regent, items = self.session.game, self._builder, self.items()
        quotes = [Quote()] * len(items)
        self.funds.clear()
        if regent:
            quotes = [one.quote for one in quote_drafts(game, [_draft(regent, item.ware) for item in items])]
            held, ordered = game.world.regents[regent].treasury, committed(game, regent)
            self.funds.setText(game.money(held) + f", {game.money(ordered)} ordered" * bool(ordered))
        self.only_possible.setEnabled(bool(regent))
        for item, quote in zip(items, quotes, strict=True):
            item.quote = quote
            item.setHidden(self.only_possible.isChecked() and not quote.ok)
            for at in range(len(site.headers)):
                item.setData(
                    at, Qt.ItemDataRole.ForegroundRole, None if quote.ok else self.palette().placeholderText()
                )
                item.setToolTip(at, tooltip(item.ware.tip, *quote.refusals))

    def _chosen(self) -> _WareItem | None:
        return next((item for item in self.items() if item.isSelected()), None)

    def _show_quote(self) -> None:
        game, item, regent = self.session.game, self._chosen(), self._builder
        self._chosen_order = None
        self.take_back.hide()
        self.ok.setEnabled(bool(item and regent and item.quote.ok))
        if item is None:
            self.quoted.setText(_ADVICE if regent else "")
        elif regent and item.quote.ok:
            notes = " ".join(quote_lines(game, item.quote))
            self.quoted.setText(f"{item.text(0)}: {quote_summary(game, item.quote)}\n{notes}")
        else:
            self.quoted.setText("\n".join([f"{item.text(0)}: {item.ware.tip}.", *item.quote.refusals]))

    def _pick_tile(self, tile: Tile) -> None:
        self.catalogue.clearSelection()
        self.quoted.setText(f"{tile.name}{' (ordered)' * bool(tile.order)}: {tile.tip}.")
        self._chosen_order = tile.order if self._builder else None
        self.take_back.setVisible(bool(self._chosen_order))

    def _queue(self) -> None:
        if (item := self._chosen()) and (regent := self._builder):
            draft = _draft(regent, item.ware)
            if self._commit(f"Order: {item.text(0)}", lambda game: queue_order(self.session, game, draft)):
                self.session.ordered.emit()

    def _withdraw(self) -> None:
        if order := self._chosen_order:
            self._commit("Withdraw an order", lambda game: withdraw(game, order))

    def _commit(self, title: str, change: Callable[[Game], object]) -> bool:
        try:
            self.session.commit(title, change)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            return False
        self.session.act_for(self._builder)
        return True


def _draft(regent: int, ware: Ware) -> Order:
    return Order(regent=regent, action=ware.action, args=ware.args)
