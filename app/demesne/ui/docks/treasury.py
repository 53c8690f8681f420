"""The Treasury dock: the acting regent's outlook for this turn, and each turn's ledger."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from demesne.engine import Game, total
from demesne.engine.accounts import still_to_come
from demesne.engine.money import change, plain, times
from demesne.engine.planning import committed
from demesne.model import Amounts, Regent
from demesne.ui.dialogs.records import edit_entities
from demesne.ui.docks.base import Dock
from demesne.ui.rows import Row
from demesne.ui.session import Session
from demesne.ui.widgets import combo, fill_combo

_OUTLOOK = 0


class TreasuryDock(Dock):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Treasury", stretch=0)
        self.view.hint = "The acting regent's accounts appear here."
        self.page = combo("Which accounts", width=16)
        self.page.currentIndexChanged.connect(self.invalidate)
        self.arrange(self.page, self.filter_box())

    def refresh(self) -> None:
        game = self.session.game
        turns = {turn: f"Ledger, turn {turn}" for turn in self.session.turns()}
        fill_combo(self.page, {_OUTLOOK: "Outlook", **turns})
        regent, turn = game.world.regents.get(self.session.regent), self.page.currentData()
        rows = (
            []
            if regent is None
            else self._outlook(game, regent)
            if turn == _OUTLOOK
            else self._ledger(regent, turn)
        )
        self.view.show_rows(("", *(resource.unit for resource in game.ruleset.resources)), list(rows))

    def open_row(self, row: Row) -> None:
        game = self.session.game
        if regent := game.world.regents.get(self.session.regent):
            resource = game.ruleset.resources[max(self.view.currentIndex().column() - 1, 0)]
            edit_entities(self, self.session, [regent], resource.id)

    def _outlook(self, game: Game, regent: Regent) -> Iterator[Row]:
        yield self._row("Balance", regent.treasury, tone="heading")
        due = times(committed(game, regent.id), -1)
        if due:
            yield self._row("Committed by queued orders", due)
            yield self._row("Left to spend", total(regent.treasury, due), tone="heading")
        estimates = sorted(still_to_come(game, regent), key=lambda estimate: estimate.amount < 0)
        by_source: defaultdict[str, Amounts] = defaultdict(dict)
        for source, resource, amount in estimates:
            by_source[source] = total(by_source[source], {resource: round(amount, 1)})
        expected = [(source, amounts) for source, amounts in by_source.items() if amounts]
        outcome = total(regent.treasury, due, *(amounts for _, amounts in expected))
        short = any(amount < 0 for amount in outcome.values())
        yield self._row("Expected after this turn", outcome, tone="problem" if short else "heading")
        yield from (self._row(source, amounts) for source, amounts in expected)

    def _ledger(self, regent: Regent, turn: int) -> Iterator[Row]:
        lines = self.session.records(turn).ledger.by("regent", regent.id)
        for reason, same in groupby(lines, lambda line: line.reason):
            parts = [{line.resource: line.amount} for line in same]
            is_one_payment = len(set().union(*parts)) == len(parts)
            yield from (self._row(reason, part) for part in ([total(*parts)] if is_one_payment else parts))
        yield self._row("Balance", total(*({line.resource: line.amount} for line in lines)), tone="heading")

    def _row(self, text: str, amounts: Amounts, tone: str = "") -> Row:
        cell, resources = plain if tone else change, self.session.game.ruleset.resources
        return Row([text, *(cell(amounts.get(resource.id, Decimal())) for resource in resources)], tone=tone)
