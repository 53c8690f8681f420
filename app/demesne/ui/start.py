"""The first screen."""

from collections.abc import Callable

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QListWidget, QWidget

from demesne.campaign.samples import samples
from demesne.rules import load_ruleset
from demesne.ui.dialogs.reading import Manual
from demesne.ui.navigation import Navigation
from demesne.ui.preferences import recent_campaigns
from demesne.ui.theme import set_icon
from demesne.ui.widgets import button, column, combo, dropped_files, label, row, tooltip


class StartWindow(QWidget):
    def __init__(self, desk: Navigation) -> None:
        super().__init__(acceptDrops=True)
        self.setWindowTitle("Demesne")
        self._desk = desk
        crest = QLabel(pixmap=QApplication.windowIcon().pixmap(84))
        name = label("Demesne", wrap=False)
        name.setStyleSheet("font: 34px Georgia, serif")
        tagline = label("A campaign manager for games of realms and regents", "quiet", wrap=False)

        recipes, recent = samples(), recent_campaigns()
        self.sample = combo(
            "Sample's rules", {i: f"{load_ruleset(s.ruleset).name} rules" for i, s in enumerate(recipes)}, 16
        )
        self.try_sample = _large(
            "Try a sample campaign", "play", lambda: desk.open_sample(recipes[self.sample.currentIndex()])
        )
        self.new = _large("New campaign…", "plus", desk.new_campaign)
        self.open = _large("Open a campaign…", "folder-open-outline", desk.choose_campaign)
        self.manual = _large("Read the manual", "book-open-variant", lambda: Manual(self))
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent campaigns")
        for index, path in enumerate(recent):
            self.recent.addItem(path.name)
            self.recent.item(index).setToolTip(tooltip(str(path)))
        for signal in (self.recent.clicked, self.recent.activated):
            signal.connect(lambda index: desk.open_path(recent[index.row()]) if self.isVisible() else None)
        self.problem = label(role="problem")

        hint = label("Or drop a map, a campaign's folder or its zip here.", "quiet")
        choices = column(self.try_sample, self.sample, self.new, self.open, self.manual, hint, None)
        shelf = column(
            label("Recent campaigns" if recent else "Campaigns that you open are listed here", wrap=False),
            self.recent,
        )
        layout = column(
            row(crest, column(None, name, tagline, None), None), row(choices, shelf), self.problem
        )
        layout.setContentsMargins(28, 22, 28, 16)
        layout.setSpacing(12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(660, 430)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._desk.open_path(dropped_files(event)[0])


def _large(text: str, icon: str, clicked: Callable[[], object]) -> QWidget:
    made = button(text, clicked)
    set_icon(made, icon)
    made.setMinimumSize(240, 40)
    return made
