"""The large files beside the database, which are named by their content."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from demesne.model import Blob
from demesne.store.atomic import write_atomically
from demesne.store.errors import Damaged

SIDE_FILES = "files"
BACKUPS = "backups"
SPARES = f"{BACKUPS}/{SIDE_FILES}"

_DIGEST = re.compile("[0-9a-f]{32}")


class SideFiles:
    def __init__(self, home: Path) -> None:
        self.successor: SideFiles | None = None
        """Where the campaign has moved to. What was opened here is found there if this folder goes."""
        self._home = home
        self._sound: set[str] = set()
        """Those in use and not found damaged. Any other that a commit needs is written afresh."""

    def path(self, digest: str, place: str = SIDE_FILES) -> Path:
        return self._home / place / f"{digest}.bin"

    def blob(self, digest: str) -> Blob:
        """It is read when it is needed."""
        if not _DIGEST.fullmatch(digest):
            raise Damaged(f'"{digest}" cannot be the name of its map or of another of its files')
        self._sound.add(digest)
        return Blob(digest, partial(self.read, digest))

    def read(self, digest: str) -> bytes:
        try:
            return self._read_copy(digest, SIDE_FILES)
        except Damaged:
            self._sound.discard(digest)
            with suppress(Damaged):
                return self._read_copy(digest, SPARES)
            if self.successor:
                return self.successor.read(digest)
            raise

    def digests(self, place: str) -> set[str]:
        return {path.stem for path in (self._home / place).glob("*.bin") if _DIGEST.fullmatch(path.stem)}

    def write(self, blobs: Iterable[Blob]) -> None:
        self._sound.update(self._write(blobs, SIDE_FILES, self.digests(SIDE_FILES) & self._sound))

    def keep_spares(self, blobs: list[Blob]) -> None:
        """The campaign is saved without them, and the next commit tries again."""
        with suppress(OSError):
            if blobs:
                (self._home / BACKUPS).mkdir(exist_ok=True)
                self._write(blobs, SPARES, self.digests(SPARES))

    def _write(self, blobs: Iterable[Blob], place: str, present: set[str]) -> list[str]:
        (self._home / place).mkdir(exist_ok=True)
        written = []
        for blob in {blob for blob in blobs if blob.digest not in present}:
            # An old record that is lost already must not keep new work from being saved.
            with suppress(Damaged):
                write_atomically(self.path(blob.digest, place), blob.read())
                written.append(blob.digest)
        return written

    def _read_copy(self, digest: str, place: str) -> bytes:
        name, path = f"{place}/{digest}.bin", self.path(digest, place)
        try:
            if not path.is_file():
                raise Damaged(f"{name} is missing.")
            content = path.read_bytes()
        except OSError as error:
            raise Damaged(f"{name} cannot be read ({error.strerror}).") from error
        if Blob.of(content).digest != digest:
            raise Damaged(f"{name} has been altered.")
        return content
