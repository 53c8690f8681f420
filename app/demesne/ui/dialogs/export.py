"""Choosing a file to export to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from demesne.campaign.exporting import (
    EXPORTS,
    PICTURES,
    PUBLIC,
    Audience,
    describe_export,
    export_file,
    format_of,
)
from demesne.render.handout import Handout
from demesne.store.archives import ARCHIVE_SUFFIXES
from demesne.ui.busy import busy
from demesne.ui.dialogs.handout import HandoutDialog
from demesne.ui.map.view import MapView
from demesne.ui.session import Session

_FILTERS = {f"{name} (*.{suffix})": suffix for suffix, name in EXPORTS.items()}


class Exporter(QObject):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._view, self._session = view, session
        self._suffix = ""

    def choose_file(self) -> None:
        self._ask(list(EXPORTS), self._export_to)

    def choose_workbook(self) -> None:
        self._ask(["xlsx"], self._export_to)

    def make_handout(self) -> None:
        def save(audience: Audience, handout: Handout, format: str) -> None:
            self._ask([format], partial(self._write, audience=audience, handout=handout))

        HandoutDialog(self._session, self._view, save)

    def _ask(self, formats: list[str], chosen: Callable[[Path], None]) -> None:
        folder, filters = (
            self._session.campaign.folder.path,
            (name for name, its in _FILTERS.items() if its in formats),
        )
        dialog = QFileDialog(self._view, "Export", str(folder.parent), ";;".join(filters))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

        def follow(suffix: str) -> None:
            # The dialog adds the suffix, so that it is the real file that it asks about replacing.
            self._suffix = suffix
            dialog.setDefaultSuffix(suffix)

        follow(formats[0])
        dialog.filterSelected.connect(lambda chosen: follow(_FILTERS[chosen]))
        # It would take whatever follows a dot for the suffix, and drop that when the kind is changed.
        dialog.selectFile(
            f"{folder.name}, turn {self._session.game.turn}" + f".{formats[0]}" * ("." in folder.name)
        )
        self._formats, self._chosen = formats, chosen
        dialog.fileSelected.connect(self._take, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _take(self, name: str) -> None:
        target = Path(name)
        if format_of(target) not in self._formats:
            target = Path(f"{name.rstrip('.')}.{self._suffix}")
            if target.exists() and not self._may_replace(target):
                return
        self._chosen(target)

    def _export_to(self, target: Path) -> None:
        session = self._session
        if (format := format_of(target)) in PICTURES:
            HandoutDialog(
                session,
                self._view,
                lambda audience, handout, _: self._write(target, audience, handout),
                format,
            )
        else:
            self._write(target, Audience(session.regent) if session.fogged else PUBLIC, Handout())

    def _may_replace(self, target: Path) -> bool:
        buttons = QMessageBox.StandardButton
        box = QMessageBox(QMessageBox.Icon.Warning, "Export", "", buttons.Yes | buttons.No, self._view)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{target.name} already exists. Replace it?")
        box.setDefaultButton(buttons.No)
        return box.exec() == buttons.Yes

    def _write(self, target: Path, audience: Audience, handout: Handout) -> None:
        session = self._session

        def write() -> None:
            with busy(self._view, f"Writing {target.name}…"):
                if target.suffix.lower() in ARCHIVE_SUFFIXES:
                    kept = export_file(session.campaign.game, target)
                else:
                    kept = export_file(session.unfogged, target, audience, handout, session.regent)
            session.say(
                " ".join([f"Wrote {target}.", describe_export(session.game, target, audience), *kept])
            )

        session.attempt(write)
