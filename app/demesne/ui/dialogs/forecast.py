"""How the queued turn may go for each regent."""

from PySide6.QtWidgets import QWidget

from demesne.campaign.forecasting import RUNS, Outlook, forecast
from demesne.engine.money import plain
from demesne.ui.dialogs.working import WorkingDialog
from demesne.ui.rows import Row, RowsView
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, label, row


class ForecastDialog(WorkingDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Forecast")
        self.table = RowsView("Forecast by regent", stretch=0)
        self.table.hint = "Playing the turn many times. This can take half a minute…"
        self.note = label(role="quiet")
        self.setLayout(
            column(
                self.table, self.progress, self.note, self.problem, row(None, button("Close", self.reject))
            )
        )
        self.resize(760, 560)
        self.open()
        self.work(forecast, RUNS, self.viewer, session.stewarded())

    def present(self, result: tuple[dict[int, Outlook], int]) -> None:
        (outlooks, runs), resources = result, self.game.ruleset.resources
        rows = []
        for regent in sorted(outlooks, key=lambda id: (-outlooks[id].unpaid_risk, self.game.regent_name(id))):
            treasury, risk = outlooks[regent]
            cells = [self.game.regent_name(regent)]
            for resource in resources:
                low, middle, high = (plain(round(amount, 1)) for amount in treasury[resource.id])
                cells += [middle, f"{low} to {high}" if low != high else ""]
            rows.append(Row([*cells, f"{risk:.0%}"], tone="problem" if risk else ""))
        headers = [text for resource in resources for text in (f"Likely {resource.unit}", "Range")]
        self.table.hint = "There are no regents."
        self.table.show_rows(["Regent", *headers, "Unpaid troops"], rows)
        self.note.setText(
            f"From {runs} runs with other dice than the real ones. Nine in ten end within the range."
        )
