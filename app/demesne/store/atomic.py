"""Writing a file so that it is either whole or untouched."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_RETRY_DELAYS = (0.05, 0.1, 0.2, 0.4)


def write_atomically(
    path: Path, content: bytes, durable: bool = True, last_check: Callable[[], None] = lambda: None
) -> None:
    """`durable` waits for the disk. `last_check` may raise, as late as can be, to leave the old file."""
    draft = path.with_name(f".{path.name}.part")

    def replace() -> None:
        last_check()
        draft.replace(path)

    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                _sync(file.fileno())
        patiently(replace)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    if durable:
        _sync_folder(path.parent)


def patiently(work: Callable[[], T]) -> T:
    """A sync program or a virus scanner may hold a file for a moment."""
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            return work()
        time.sleep(delay)
    return work()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's cache. Network drives refuse this stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(path: Path) -> None:
    """The rename has happened either way, and Windows cannot open a folder."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
