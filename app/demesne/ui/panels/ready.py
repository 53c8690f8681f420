"""The list of what would stop a first turn, with a button for each."""

from collections.abc import Callable
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from demesne.campaign.checking import Finding
from demesne.engine.game import Game
from demesne.engine.params import Ref
from demesne.model import Refusal
from demesne.ui.busy import busy
from demesne.ui.forms import Form
from demesne.ui.map.view import MapView
from demesne.ui.panels.base import PassingPanel
from demesne.ui.session import Session
from demesne.ui.widgets import boxed, button, column, icon_button, label, row, scrolling

_MOST_ALIKE, _MOST_CHOICES = 4, 20


class ReadyPanel(PassingPanel):
    tables_wanted = Signal()

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight, width=440)
        self.findings: list[Finding] = []
        self._area, self.done = scrolling(QWidget()), QPlainTextEdit(readOnly=True)
        self.done.setAccessibleName("What was done")
        self.done.setFixedHeight(110)
        self.all = button("Mend all", lambda: self._mend("Mend all", self._everything), primary=True)
        heading = row(
            label("Ready to play?", "heading"), None, self.all, icon_button("close", "Close", self.leave)
        )
        self.arrange(column(heading, self._area, self.done))
        session.changed.connect(self._refresh)

    def offer(self) -> None:
        """After a map or tables have come in, if anything is amiss."""
        from demesne.campaign.readiness import obstacles

        if any(finding.remedy for finding in obstacles(self.session.unfogged)):
            self.pop_up()

    def pop_up(self) -> None:
        self.done.hide()
        super().pop_up()
        self._refresh()
        self.setFocus()

    def _refresh(self) -> None:
        if self.isHidden():
            return
        from demesne.campaign.readiness import obstacles

        with self.session.working("Checking the campaign"):
            self.findings = obstacles(self.session.game)
        rows = (
            column()
            if self.findings
            else column(label("Yes. Give orders, or ask the stewards with F5, and resolve the turn."))
        )
        if self.findings and not len(self.session.game.world.regents):
            tables = button("Import tables…", self.tables_wanted.emit)
            rows.addLayout(
                line := row(label("If you have tables of regents and holdings, start there."), tables)
            )
            line.setStretch(0, 1)
        for _, group in groupby(self.findings, lambda finding: finding.remedy):
            alike = list(group)
            if alike[0].place:
                for finding in alike[:_MOST_CHOICES]:
                    rows.addLayout(self._choice(finding))
                continue
            for finding in alike[:_MOST_ALIKE]:
                rows.addLayout(self._row(finding.text, finding.province, [finding]))
            if rest := alike[_MOST_ALIKE:]:
                rows.addLayout(self._row(f"And {len(rest)} more like these.", None, rest))
        if shown := self._area.takeWidget():
            shown.deleteLater()  # One of its buttons may be what led here.
        self._area.setWidget(listing := boxed(rows))
        self._area.setFixedHeight(min(listing.heightForWidth(400) + 6, self.area().height() - 190))
        self.all.setVisible(sum(bool(finding.mend) for finding in self.findings) > 1)
        self.place()

    def _row(self, text: str, province: int | None, findings: list[Finding]) -> QHBoxLayout:
        def mend(game: Game) -> list[str]:
            return [note for finding in findings if finding.mend for note in finding.mend(game)]

        line = row(label(text))
        line.setStretch(0, 1)
        if province:
            line.addWidget(icon_button("crosshairs-gps", "Show it", lambda: self.session.go_to(province)))
        if remedy := findings[0].remedy:
            line.addWidget(button(remedy, lambda: self._mend(remedy, mend)))
        return line

    def _choice(self, finding: Finding) -> QVBoxLayout:
        def place(province: int | None) -> None:
            self._mend(
                finding.remedy, lambda game: list(finding.place(game, province)) if finding.place else []
            )

        def match() -> None:
            if (province := form.values()["province"]) is None:
                raise Refusal("Choose its province. If the map lacks it, draw it or split it off first.")
            place(province)

        params = {"province": Ref("It is", "provinces")}
        form = Form(self.session.game, params, {"province": finding.province}, lambda name: True)
        choices = row(
            form,
            button(finding.remedy, lambda: self.session.attempt(match)),
            button("Leave out", lambda: place(None)),
        )
        choices.setStretch(0, 1)
        return column(label(finding.text), choices)

    def _everything(self, game: Game) -> list[str]:
        from demesne.campaign.readiness import mend_all

        return mend_all(game)

    def _mend(self, name: str, mend: Callable[[Game], list[str]]) -> None:
        notes: list[str] = []
        with busy(self, f"{name}…", after=0.2):
            if self.session.edit(name, lambda game: notes.extend(mend(game))):
                self.done.setPlainText("\n".join(notes))
                self.done.show()
