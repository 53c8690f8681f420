"""Choosing a file to export and, for a picture, whose view it shows."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QFormLayout, QMessageBox, QSpinBox, QWidget

from demesne.campaign.exporting import (
    EXPORTS,
    PICTURE_WIDTH,
    PICTURES,
    PUBLIC,
    Audience,
    describe_export,
    export_file,
    format_of,
)
from demesne.render.pictures import MAX_SIDE
from demesne.store.archives import ARCHIVE_SUFFIXES
from demesne.ui.busy import busy
from demesne.ui.dialogs.base import Dialog
from demesne.ui.map.view import MapView
from demesne.ui.session import Session
from demesne.ui.widgets import button, column, combo, row

_FILTERS = {f"{name} (*.{suffix})": suffix for suffix, name in EXPORTS.items()}


class Exporter(QObject):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, session
        self._suffix = ""

    def choose_file(self) -> None:
        folder = self._session.campaign.folder.path
        dialog = QFileDialog(self._view, "Export", str(folder.parent), ";;".join(_FILTERS))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

        def follow(suffix: str) -> None:
            # The dialog adds the suffix, so that it is the real file that it asks about replacing.
            self._suffix = suffix
            dialog.setDefaultSuffix(suffix)

        follow("png")
        dialog.filterSelected.connect(lambda chosen: follow(_FILTERS[chosen]))
        # It would take whatever follows a dot for the suffix, and drop that when the kind is changed.
        dialog.selectFile(f"{folder.name}, turn {self._session.game.turn}" + ".png" * ("." in folder.name))
        dialog.fileSelected.connect(self._export_to, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _export_to(self, name: str) -> None:
        session, target = self._session, Path(name)
        if format_of(target) not in EXPORTS:
            target = Path(f"{name.rstrip('.')}.{self._suffix}")
            if target.exists() and not self._may_replace(target):
                return
        viewed = Audience(session.regent) if session.fogged else PUBLIC
        if format_of(target) in PICTURES:
            PictureDialog(self._view, session, target, viewed, self._write)
        else:
            self._write(target, viewed, PICTURE_WIDTH)

    def _may_replace(self, target: Path) -> bool:
        buttons = QMessageBox.StandardButton
        box = QMessageBox(QMessageBox.Icon.Warning, "Export", "", buttons.Yes | buttons.No, self._view)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{target.name} already exists. Replace it?")
        box.setDefaultButton(buttons.No)
        return box.exec() == buttons.Yes

    def _write(self, target: Path, audience: Audience, width: int) -> None:
        session = self._session

        def write() -> None:
            with busy(self._view, f"Writing {target.name}…"):
                if target.suffix.lower() in ARCHIVE_SUFFIXES:
                    kept = export_file(session.campaign.game, target)
                else:
                    kept = export_file(
                        session.unfogged, target, audience, self._view.mode, width, session.regent
                    )
            session.say(
                " ".join([f"Wrote {target}.", describe_export(session.game, target, audience), *kept])
            )

        session.attempt(write)


class PictureDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        target: Path,
        offered: Audience,
        write: Callable[[Path, Audience, int], None],
    ) -> None:
        super().__init__(parent, "Export a picture")
        game = session.game
        regents = sorted(game.world.regents, key=lambda regent: regent.name.casefold())
        audiences = [PUBLIC, Audience(secrets=True), *(Audience(regent.id) for regent in regents)]
        names = (audience.describe(game) for audience in audiences)
        self.shows = combo("Show", {at: name[0].upper() + name[1:] for at, name in enumerate(names)}, 28)
        self.shows.setCurrentIndex(audiences.index(offered))
        self.pixels = QSpinBox(minimum=100, maximum=MAX_SIDE, value=PICTURE_WIDTH, singleStep=400)
        form = QFormLayout()
        form.addRow("Show", self.shows)
        form.addRow("Width in pixels", self.pixels)
        form.setRowVisible(self.pixels, format_of(target) == "png")
        self.ok = button("Export", self.accept, primary=True)
        self.accepted.connect(
            lambda: write(target, audiences[self.shows.currentIndex()], self.pixels.value())
        )
        self.setLayout(column(form, row(None, button("Cancel", self.reject), self.ok)))
        self.open()
