"""Pages to read and search: the rule reference beside the house rules, and the manual."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QTabWidget, QTextBrowser, QWidget

from demesne.reports.reference import reference_html
from demesne.ui.dialogs.house_rules import HouseRulesPage
from demesne.ui.session import Session
from demesne.ui.widgets import column


class Reader(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Find; Enter goes to the next", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Find in the {name}")
        self.page = QTextBrowser()
        self.page.setAccessibleName(name.capitalize())
        self.page.document().setDocumentMargin(14)
        self.setLayout(column(self.search, self.page))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._find_first)
        self.search.returnPressed.connect(self._find_next)

    def _find_next(self) -> None:
        if not self.page.find(self.search.text()):
            self._find_first()

    def _find_first(self) -> None:
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self.page.find(self.search.text())


class RulesDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, page: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Rules")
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
