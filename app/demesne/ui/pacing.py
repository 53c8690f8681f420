"""Keeping the interpreter's own housekeeping from holding up the window."""

import gc
import sys
from importlib import import_module
from threading import Thread

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor

from demesne.ui.desk import Desk
from demesne.ui.window import CampaignWindow

_THREAD_TURN_SECONDS = 0.0005
"""Painting lets go of the interpreter at every call to NumPy, and then waits this long for a save."""
_SHORT_SWEEPS_ONLY = (15_000, 1, 2**30)
_SWEEPS_BEFORE_A_FULL_ONE = 40
_RESTING_MS = 10_000


class FullSweeps(QObject):
    """Sweeping a continent for garbage takes half a second, so it waits for a still mouse and says so."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk, self._mouse = desk, QCursor.pos()
        self.timer = QTimer(self, interval=_RESTING_MS)
        self.timer.timeout.connect(self._sweep_if_due)
        self.timer.start()

    def _sweep_if_due(self) -> None:
        before, self._mouse = self._mouse, QCursor.pos()
        if before == self._mouse and gc.get_count()[2] >= _SWEEPS_BEFORE_A_FULL_ONE:
            _sweep(self._desk, generation=2)


def settle_in(desk: Desk, application: QObject) -> None:
    """For once the first screen is up, when short pauses matter more than a quick start."""
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    _sweep(desk, generation=1)
    gc.set_threshold(*_SHORT_SWEEPS_ONLY)
    FullSweeps(desk, application)
    Thread(target=_import_ahead, daemon=True).start()


def _sweep(desk: Desk, generation: int) -> None:
    if isinstance(desk.window, CampaignWindow):
        with desk.window.session.working("Freeing memory", generation):
            gc.collect(generation)
    else:
        gc.collect(generation)


def _import_ahead() -> None:
    """Only searches and drawing need these, so they load while the GM takes in the map."""
    for name in ("networkx", "numpy.ma"):
        import_module(name)
