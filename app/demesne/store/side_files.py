"""The large files beside the database, which are named by their content."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from demesne.model import Blob
from demesne.store.atomic import write_atomically
from demesne.store.errors import Damaged, Unreadable
from demesne.store.layout import BACKUPS, DIGEST, SIDE_FILES, SPARES


class SideFiles:
    def __init__(self, home: Path) -> None:
        self.fallback: SideFiles | None = None
        """Where to look for what is not here, such as the folder that the campaign has moved to."""
        self.lost: set[Blob] = set()
        """Those that were to be kept, and of which no sound copy was found."""
        self._home = home
        self._sound: dict[Path, tuple[int, ...]] = {}
        """How each file looked to the system when its content was last known to be right."""

    def path(self, digest: str, place: str = SIDE_FILES) -> Path:
        return self._home / place / f"{digest}.bin"

    def blob(self, digest: str) -> Blob:
        """It is read when it is needed."""
        if not re.fullmatch(DIGEST, digest):
            raise Damaged(f'"{digest}" cannot be the name of its map or of another of its files')
        return Blob(digest, partial(self.read, digest))

    def read(self, digest: str) -> bytes:
        try:
            return self._read_copy(digest, SIDE_FILES)
        except Damaged:
            try:
                return self._read_copy(digest, SPARES)
            except Damaged as fault:
                if self.fallback:
                    return self.fallback.read(digest)
                if isinstance(fault, Unreadable):
                    raise
            raise

    def keep(self, blobs: Iterable[Blob], place: str = SIDE_FILES) -> None:
        """Write those that are missing or altered there, from memory or from their other copy."""
        (self._home / place).mkdir(exist_ok=True)
        for blob in set(blobs):
            if not self._is_sound(blob.digest, place):
                try:
                    content = blob.read()
                except Unreadable:
                    raise
                except Damaged:
                    # An old record that is lost already must not keep new work from being saved.
                    self.lost.add(blob)
                    continue
                write_atomically(path := self.path(blob.digest, place), content)
                self._sound[path] = _appearance(path)
            self.lost.discard(blob)

    def keep_spares(self, blobs: list[Blob]) -> None:
        if blobs:
            (self._home / BACKUPS).mkdir(exist_ok=True)
            self.keep(blobs, SPARES)

    def _is_sound(self, digest: str, place: str) -> bool:
        path = self.path(digest, place)
        with suppress(OSError):
            if self._sound.get(path) == _appearance(path):
                return True
        try:
            self._read_copy(digest, place)
        except Damaged as fault:
            # One that another program is holding could not be replaced either.
            return isinstance(fault, Unreadable)
        return True

    def _read_copy(self, digest: str, place: str) -> bytes:
        name, path = f"{place}/{digest}.bin", self.path(digest, place)
        self._sound.pop(path, None)
        try:
            if not path.is_file():
                raise Damaged(f"{name} is missing.")
            appearance, content = _appearance(path), path.read_bytes()
        except OSError as error:
            raise Unreadable(f"{name} cannot be read ({error.strerror}).") from error
        if Blob.of(content).digest != digest:
            raise Damaged(f"{name} has been altered.")
        self._sound[path] = appearance
        return content


def _appearance(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
