"""Letting one program at a time write to a campaign."""

import os
import sys
import weakref
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from demesne.model import Refusal
from demesne.store.layout import LOCK

_WAIT_SECONDS = 2


class FolderLock:
    """The system releases it when the process ends, however it ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = FileLock(folder / LOCK, thread_local=False)
        self._release_folder: Callable[[], object] = lambda: None

    def acquire(self) -> None:
        try:
            self._file.acquire(timeout=_WAIT_SECONDS)
            self._hold_folder()
        except OSError as error:
            self.release()
            if isinstance(error, Timeout | BlockingIOError):
                raise Refusal(
                    f"{self._folder.name} is locked: it is open in another window or command."
                ) from error
            raise Refusal(f"{self._folder} cannot be written to: {error.strerror}.") from error

    def release(self) -> None:
        self._release_folder()
        self._file.release(force=True)

    def _hold_folder(self) -> None:
        """Only Windows keeps a locked file from being deleted, so elsewhere the folder is locked too."""
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(self._folder, os.O_RDONLY)
            self._release_folder = weakref.finalize(self, os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise
            except OSError:
                pass  # Network drives lock files alone.
