"""The rule reference, beside the house rules."""

from PySide6.QtWidgets import QTabWidget, QWidget

from demesne.reports.reference import reference_html
from demesne.ui.dialogs.base import Dialog
from demesne.ui.dialogs.house_rules import HouseRulesPage
from demesne.ui.dialogs.reading import Reader
from demesne.ui.session import Session
from demesne.ui.widgets import column


class RulesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, page: int) -> None:
        super().__init__(parent, "Rules")
        self._session = session
        self.reference, self.house_rules = Reader("rule reference"), HouseRulesPage(session)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.reference, "Reference")
        self.tabs.addTab(self.house_rules, "House rules")
        self.tabs.setCurrentIndex(page)
        self.tabs.currentChanged.connect(self._write_reference)
        self.setLayout(column(self.tabs))
        self.resize(900, 640)
        self.tabs.currentWidget().setFocus()
        self._write_reference()
        self.show()

    def _write_reference(self) -> None:
        if self.tabs.currentWidget() is self.reference:
            self.reference.page.setHtml(reference_html(self._session.game))
