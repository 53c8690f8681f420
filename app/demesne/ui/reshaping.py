"""Changing provinces from the window: saying first what would be lost, and sharing out what is cut."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from demesne.campaign.checking import over_the_cap
from demesne.campaign.losses import foreseen_losses
from demesne.campaign.map_editing import Patched
from demesne.engine.game import Game
from demesne.ui.map.view import MapView
from demesne.ui.panels.map_edits import LossPanel
from demesne.ui.panels.sharing import SharingPanel
from demesne.ui.session import Session


class Reshaping(NamedTuple):
    label: str
    change: Callable[[Game], Patched]
    may_lose: bool = True
    losses: Sequence[str] = ()
    """Those that trying it would not show."""
    question: str = ""


class Reshaper:
    def __init__(self, session: Session, view: MapView, show_faults: Callable[[], None]) -> None:
        self._session, self._show_faults = session, show_faults
        self.asking, self.sharing = LossPanel(session, view), SharingPanel(session, view)

    def offer(self, reshaping: Reshaping) -> None:
        def run() -> None:
            self._session.require_live()
            with self._session.working(reshaping.label):
                tried = foreseen_losses(self._session.game, reshaping.change) if reshaping.may_lose else []
            if losses := [*tried, *reshaping.losses]:
                question = reshaping.question or f"{reshaping.label}?"
                self.asking.ask(question, reshaping.label.split()[0], losses, lambda: self._make(reshaping))
            else:
                self._make(reshaping)

        self._session.attempt(run)

    def _make(self, reshaping: Reshaping) -> None:
        session, done = self._session, list[Patched]()
        if session.edit(reshaping.label, lambda game: done.append(reshaping.change(game))):
            added, notes, splits = done[0]
            if added:
                session.select(added[-1:])
            if notes or added:
                session.say(
                    " ".join(notes[:6]) or f"{session.game.province_name(added[0])} is drawn. F2 renames it."
                )
            self.sharing.offer(splits)
            if not splits and any(one.province in session.provinces for one in over_the_cap(session.game)):
                self._show_faults()
