"""Panels that float over the map, so that the map stays in sight while the GM decides."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QLayout, QStyle, QWidget

from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.widgets import label, row

_MARGIN = 8
_TOAST_MS = 5000


class Panel(QFrame):
    def __init__(self, session: Session, view: MapView, corner: Qt.AlignmentFlag, width: int = 0) -> None:
        super().__init__(view)
        self.setProperty("floating", True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.session, self.view, self._corner, self._width = session, view, corner, width
        self.hide()
        view.resized.connect(self.place)

    def arrange(self, layout: QLayout) -> None:
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)

    def wanted_height(self, width: int) -> int:
        return self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()

    def area(self) -> QRect:
        return self.view.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def place(self) -> None:
        area = self.area()
        width = min(self._width or self.sizeHint().width(), area.width())
        size = QSize(width, min(self.wanted_height(width), area.height()))
        self.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, self._corner, size, area))

    def pop_up(self) -> None:
        self.show()
        self.place()
        self.raise_()
        self._make_room()

    def hideEvent(self, event: QHideEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """Some panels keep clear of others."""
        for panel in self.view.findChildren(Panel):
            if panel is not self and panel.isVisible():
                panel.place()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return super().event(event)

    # The map underneath must not get the events that the panel's own widgets pass over.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()


class PassingPanel(Panel):
    """One that Esc closes."""

    def leave(self) -> None:
        self.hide()
        self.view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()


class Toast(Panel):
    """A passing message."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(
            session, view, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter, width=520
        )
        self.message, self.problem = label(), label(role="problem")
        self.arrange(row(self.message, self.problem))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._hiding = QTimer(self, singleShot=True)
        self._hiding.timeout.connect(self.hide)
        session.said.connect(self._say)
        view.resized.connect(self.place, Qt.ConnectionType.QueuedConnection)  # Once the others have moved.

    def area(self) -> QRect:
        """Clear of the legend, and of the panels that reach down into the right-hand corner."""
        area = super().area().adjusted(self.view.legend_width() + _MARGIN, 0, 0, 0)
        corner = area.bottomRight() - QPoint(0, 30)
        for panel in self.view.findChildren(Panel):
            if panel is not self and panel.isVisible() and panel.geometry().contains(corner):
                area.setRight(panel.x() - _MARGIN)
        return area

    def _say(self, text: str, is_problem: bool) -> None:
        for shown, wanted in ((self.message, not is_problem), (self.problem, is_problem)):
            shown.setText(text if wanted else "")
            shown.setVisible(wanted)
        self.pop_up()
        self._hiding.start(_TOAST_MS + 40 * len(text))


class ToolOptions(Panel):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session, view, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self._row = row()
        self._options: QWidget | None = None
        self.arrange(self._row)
        view.tool_changed.connect(self._follow)

    def _follow(self) -> None:
        if self._options:
            self._row.removeWidget(self._options)
            self._options.hide()
            self._options.deleteLater()
        self._options = self.view.tool.options()
        self.hide()
        if self._options:
            self._row.addWidget(self._options)
            self.pop_up()
