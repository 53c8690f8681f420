"""Light and dark, for the widgets and their icons."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from demesne.render.qt.icons import draw_icon
from demesne.render.qt.surface import paint_symbol
from demesne.render.style import Style, load_style
from demesne.render.surface import Symbol
from demesne.ui.preferences import preferences

_Role = QPalette.ColorRole
_COLOURS = {
    (_Role.Window, _Role.Button): ("#f1ede4", "#2a2a2d"),
    (_Role.Base, _Role.ToolTipBase): ("#fdfcf8", "#1e1e21"),
    (_Role.AlternateBase,): ("#f5f2ea", "#252528"),
    (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText): ("#29231c", "#e8e4da"),
    (_Role.PlaceholderText,): ("#736b5e", "#a09b90"),
    (_Role.Highlight, _Role.Accent): ("#2f6690", "#3d7fb3"),
    (_Role.Link,): ("#1f5c8a", "#8cc4f0"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (_Role.Mid,): ("#c4bdae", "#4a4a4f"),
}
_DISABLED = "#85817a"
_STYLE_SHEET = """
QFrame[floating=true] { background: palette(window); border: 1px solid palette(mid); border-radius: 6px; }
QPushButton[primary=true], QToolButton[primary=true] {
    background: palette(highlight); color: palette(highlighted-text); font-weight: bold;
    border: none; border-radius: 4px; padding: 5px 12px;
}
QPushButton[primary=true]:disabled, QToolButton[primary=true]:disabled {
    background: palette(mid); color: palette(placeholder-text); font-weight: normal;
}
QPushButton[compact=true] { padding: 3px 6px; text-align: left; }
QLabel[heading=true] { font-size: 15px; font-weight: bold; }
QLabel[quiet=true] { color: palette(placeholder-text); }
QLabel[problem=true] { color: %s; }
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {
    width: 12px; height: 12px; background: palette(base); border: 1px solid palette(placeholder-text);
}
QToolButton:checked { background: palette(mid); border: 1px solid palette(highlight); border-radius: 3px; }
QToolBar { border: none; spacing: 2px; padding: 2px; }
"""


def is_dark() -> bool:
    choice = preferences().value("theme", "system")
    if choice == "system":
        return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return bool(choice == "dark")


def map_style() -> Style:
    """For the colours of what is drawn over any map."""
    return load_style(dark=shows_dark())


def shows_dark() -> bool:
    return QApplication.palette().window().color().lightness() < 128


def apply_theme() -> None:
    application, dark = QApplication.instance(), is_dark()
    assert isinstance(application, QApplication)
    palette = QPalette(QColor(_COLOURS[_Role.Window, _Role.Button][dark]))
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED))
    application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(_STYLE_SHEET % map_style()["danger"])
    for window in application.topLevelWidgets():
        holders: list[QAction | QAbstractButton] = [*window.findChildren(QAction)]
        holders += window.findChildren(QAbstractButton)
        for holder in holders:
            if name := holder.property("icon name"):
                holder.setIcon(icon(name))


def icon(name: str) -> QIcon:
    return _icon(name, QApplication.palette().text().color().name())


@cache
def _icon(name: str, ink: str) -> QIcon:
    """Drawn at the sizes of menus and toolbars, plain and doubled, so that none is blurred by scaling."""
    made = QIcon()
    for size in (16, 20, 32, 40):
        for mode, colour in ((QIcon.Mode.Normal, ink), (QIcon.Mode.Disabled, _DISABLED)):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_icon(painter, name, QPointF(size / 2, size / 2), size, QColor(colour))
            made.addPixmap(pixmap, mode)
    return made


@cache
def swatch(colour: str) -> QIcon:
    square = QPixmap(32, 32)
    square.fill(QColor(colour))
    return QIcon(square)


@lru_cache(maxsize=2048)
def symbol_icon(symbol: Symbol) -> QIcon:
    made = QIcon()
    for size in (16, 32):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_symbol(painter, symbol, size / 2, size * 0.48, size * 0.9)
        made.addPixmap(pixmap)
    return made


def set_icon(holder: QAction | QAbstractButton, name: str) -> None:
    """An icon that follows the theme."""
    holder.setProperty("icon name", name)
    holder.setIcon(icon(name))
