"""Small widgets, made so that a user's text is never taken for markup."""

from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from demesne.ui.theme import set_icon

Part = QWidget | QLayout | None
"""None stands for stretching space."""


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """Plain text. `role` is "heading", "quiet" or "problem"."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if role:
        made.setProperty(role, True)
    return made


def tooltip(*lines: str) -> str:
    return f"<qt>{'<br>'.join(escape(line) for line in lines)}</qt>" if any(lines) else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.setDefault(primary)
    made.clicked.connect(lambda: clicked())
    return made


def icon_button(icon: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton(autoRaise=True)
    set_icon(made, icon)
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: clicked())
    return made


def combo(name: str, items: Mapping[Any, str] | None = None, width: int = 12) -> QComboBox:
    made = QComboBox(maxVisibleItems=20, minimumContentsLength=width)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setAccessibleName(name)
    # Otherwise Qt measures every row whenever the box changes parent.
    made.view().setProperty("uniformItemSizes", True)
    fill_combo(made, items or {})
    return made


def fill_combo(box: QComboBox, items: Mapping[Any, str], current: object = None) -> None:
    """Without signalling a change. The choice stays if it is still there."""
    wanted = box.currentData() if current is None else current
    box.blockSignals(True)
    if [(box.itemData(row), box.itemText(row)) for row in range(box.count())] != list(items.items()):
        box.clear()
        for value, text in items.items():
            box.addItem(text, value)
    box.setCurrentIndex(list(items).index(wanted) if wanted in items else 0)
    box.blockSignals(False)


def working_bar() -> QProgressBar:
    """A thin bar that shows that something is being worked out."""
    made = QProgressBar(maximum=0, textVisible=False)
    made.setFixedHeight(6)
    made.setAccessibleName("Working")
    return made


def row(*parts: Part) -> QHBoxLayout:
    layout = QHBoxLayout()
    _add(layout, parts)
    return layout


def column(*parts: Part) -> QVBoxLayout:
    layout = QVBoxLayout()
    _add(layout, parts)
    return layout


def boxed(layout: QLayout, margin: int = 0) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def _add(layout: QBoxLayout, parts: tuple[Part, ...]) -> None:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


class ElidedLabel(QLabel):
    """One line that ends in "…" where it has no room, and then tells the rest when pointed at."""

    def __init__(self, role: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty(role, True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(tooltip(self.text() * (shown != self.text())))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)
