"""Writing a file so that it is either whole or untouched."""

import os
import time
from contextlib import suppress
from pathlib import Path

# A sync program or a virus scanner may hold a file for a moment.
_RETRY_DELAYS = (0.05, 0.1, 0.2, 0.4)


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    # The rename has happened either way, and Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(draft: Path, path: Path) -> None:
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(delay)
    draft.replace(path)
