"""Handing regents to stewards, and accepting, editing or rejecting what they propose."""

from collections.abc import Collection, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from demesne.engine import Game
from demesne.engine.planning import enqueue
from demesne.engine.stewards import TEMPERAMENTS, Proposal, idle_regents, propose_for
from demesne.model import Refusal
from demesne.model.names import counted, fold
from demesne.ui.dialogs.working import WorkingDialog
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, combo, label, row, tooltip

_TICKED = Qt.CheckState.Checked


class StewardsDialog(WorkingDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Stewards")
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Regents and their stewards' proposals")
        self.tree.setHeaderLabels(["Regent and orders", "Cost", "Odds", "Steward and reasons"])
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        for index, width in enumerate((440, 110, 50)):
            self.tree.setColumnWidth(index, width)
        shown = (regent for regent in self.game.world.regents if self.viewer in (None, regent.id))
        regents = sorted(shown, key=lambda regent: fold(regent.name))
        self.regents = {regent.id: QTreeWidgetItem(self.tree, [regent.name]) for regent in regents}
        bold = QFont(self.font())
        bold.setBold(True)
        for item in self.regents.values():
            item.setFont(0, bold)
        self.temperament = combo("Temperament", {name: name.title() for name in TEMPERAMENTS})
        controls = row(
            label("Steward", wrap=False),
            self.temperament,
            button(
                "Appoint to the selected",
                lambda: self._appoint(self._selected(), self.temperament.currentData()),
            ),
            button(
                "Appoint to all with no player",
                lambda: self._appoint(self._unplayed(), self.temperament.currentData()),
            ),
            button("Dismiss from the selected", lambda: self._appoint(self._selected(), "")),
            None,
        )
        self.ok = button("Queue the ticked orders", lambda: self._queue(self.regents), primary=True)
        self._revised: set[int] = set()
        """The regents among whose proposals the GM has rejected or reworded one."""
        self.tree.itemChanged.connect(self._note_revision)
        advice = label(
            "Stewards give these orders when you play the turn. Untick one, or double-click to reword it.",
            "quiet",
        )
        self.setLayout(
            column(
                controls,
                self.tree,
                self.progress,
                advice,
                self.problem,
                row(None, button("Close", self.reject), self.ok),
            )
        )
        self.resize(1040, 620)
        self.open()
        self._ask()

    def present(self, result: dict[int, list[Proposal]]) -> None:
        for regent, proposals in result.items():
            for _, text, price, chance, reason in proposals:
                item = QTreeWidgetItem(
                    self.regents[regent], [text, self.game.money(price), f"{chance:.0%}", reason]
                )
                item.setCheckState(0, _TICKED)
                item.setToolTip(0, tooltip(text, reason))
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            if not proposals:
                QTreeWidgetItem(self.regents[regent], ["", "", "", "Nothing is worth its cost this turn."])
        self._revised.clear()
        self.tree.expandAll()
        self.ok.setEnabled(any(result.values()))

    def reject(self) -> None:
        """Otherwise the stewards would give the orders that the GM has just turned down."""
        if self._revised:
            self._queue(sorted(self._revised))
        else:
            super().reject()

    def _note_revision(self, item: QTreeWidgetItem) -> None:
        self._revised.update(id for id, parent in self.regents.items() if item.parent() is parent)

    def _ask(self) -> None:
        self._revised.clear()
        idle, regents = set(idle_regents(self.game)), self.game.world.regents
        for id, item in self.regents.items():
            item.takeChildren()
            state = [
                regents[id].steward.title() or "No steward",
                f"played by {regents[id].player}" * bool(regents[id].player),
                "has orders" * (id not in idle),
            ]
            item.setText(3, ", ".join(filter(None, state)))
        self.ok.setEnabled(False)
        if stewarded := [id for id in self.regents if id in idle and regents[id].steward]:
            self.work(propose_for, stewarded)

    def _selected(self) -> list[int]:
        return [id for id, item in self.regents.items() if item.isSelected()]

    def _unplayed(self) -> list[int]:
        return [regent.id for regent in self.game.world.regents if not regent.player and not regent.steward]

    def _appoint(self, regents: list[int], temperament: str) -> None:
        def change(game: Game) -> None:
            for id in regents:
                game.world.update(game.world.regents[id], steward=temperament)

        self.problem.setText("" if regents else "No regent fits that. Select some in the list first.")
        if regents:
            self.job.cancel()
            self.session.edit("Appoint stewards", change)
            self._ask()

    def _ticked(self, regents: Collection[int]) -> Iterator[tuple[int, QTreeWidgetItem]]:
        for regent in regents:
            parent = self.regents[regent]
            children = (parent.child(index) for index in range(parent.childCount()))
            yield from ((regent, item) for item in children if item and item.checkState(0) == _TICKED)

    def _queue(self, regents: Collection[int]) -> None:
        """A steward works from what its regent knows, so the real game may still refuse an order."""
        from demesne.formats.order_line import read_order

        refused = []

        def change(game: Game) -> None:
            for regent, item in self._ticked(regents):
                try:
                    draft = read_order(game, regent, item.text(0))
                except Refusal as refusal:
                    raise Refusal(f"{item.text(0)}: {refusal}") from refusal
                if not (quote := enqueue(game, draft).quote).ok:
                    refused.append(f"{item.text(0)}: {quote.refusals[0]}")

        try:
            self.session.commit("Stewards' orders", change)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self._revised.clear()  # Closing again then gives up the changes.
            return
        shown = (id for id in regents if self.regents[id].childCount())
        self.session.consulted.update((self.game.turn, id) for id in shown)
        queued = counted(len(list(self._ticked(regents))) - len(refused), "order")
        self.session.say(
            " ".join([f"Queued {queued}.", *([f"{len(refused)} refused."] if refused else []), *refused[:3]])
        )
        self.accept()
