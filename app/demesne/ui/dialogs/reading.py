"""Pages to read and search, such as the manual."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from demesne.content import shipped
from demesne.ui.dialogs.base import Dialog
from demesne.ui.widgets import column, row

_FIRST_PAGES = (
    "first-turn",
    "the-desk",
    "drawing",
    "the-map",
    "importing-maps",
    "importing-tables",
    "plans-war-and-diplomacy",
    "playing-by-post",
    "the-players-page",
    "house-rules",
    "stewards-and-history",
)
_LAST_PAGES = ("releasing", "performance", "architecture")
_PICTURE_WIDTH = 720


class _Page(QTextBrowser):
    def loadResource(self, type: int, name: QUrl | str) -> object:
        if type != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(type, name)
        picture = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        width = min(round(_PICTURE_WIDTH * self.devicePixelRatio()), picture.width())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(max(width / _PICTURE_WIDTH, 1))
        return picture


class Reader(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Find; Enter goes to the next", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Find in the {name}")
        self.page = _Page()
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


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual")
        order = {stem: index for index, stem in enumerate(_FIRST_PAGES)}
        pages = sorted(
            shipped("docs").rglob("*.md"),
            key=lambda p: (
                order.get(p.stem, len(order)),
                p.stem in _LAST_PAGES,
                p.parent.name != "rules",
                p.stem,
            ),
        )
        contents, reader = QListWidget(), Reader("manual")
        contents.setAccessibleName("Contents")
        contents.setFixedWidth(220)
        contents.setWordWrap(True)
        contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents.addItems(
            [page.read_text("utf-8").partition("\n")[0].lstrip("# ").replace("`", "") for page in pages]
        )
        contents.currentRowChanged.connect(lambda at: reader.page.setSource(QUrl.fromLocalFile(pages[at])))
        contents.setCurrentRow(0)
        self.setLayout(row(contents, reader))
        self.resize(1040, 640)
        self.show()
