"""Long work in another process, where it cannot starve painting and can be cancelled."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from demesne.worker import run_and_send

_POLL_MS = 30


class Job(QObject):
    """One piece of work at a time: starting another cancels the last."""

    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[BaseProcess, Any] | None = None
        self._polling = QTimer(self, interval=_POLL_MS)
        self._polling.timeout.connect(self._poll)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        """`work` must be a module's own function, and its arguments and result must pickle."""
        self.cancel()
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=run_and_send, args=(sender, work, arguments), daemon=True)
        process.start()
        sender.close()
        self._running = process, receiver
        self._polling.start()

    def cancel(self) -> None:
        if self._running:
            process, receiver = self._running
            self._running = None
            self._polling.stop()
            process.kill()
            process.join()
            receiver.close()

    def _poll(self) -> None:
        try:
            # On Windows even asking raises once the worker has died.
            if not (self._running and self._running[1].poll()):
                return
            succeeded, result = self._running[1].recv()
        except (EOFError, OSError):
            succeeded, result = False, "The work stopped before it was done. It may have run out of memory."
        self.cancel()
        (self.finished if succeeded else self.failed).emit(result)
