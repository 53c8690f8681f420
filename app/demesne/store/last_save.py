"""A second copy of the database as it was last saved, in case another program cuts it short or replaces it.

The copy also remembers the saves that led to it, which is how an older version is told from a newer.
"""

import io
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec

from demesne.store.atomic import write_atomically
from demesne.store.database import turn_of
from demesne.store.layout import DATABASE, LAST_SAVES, conflicted_copies

_MOST_REMEMBERED = 5_000
"""As many checksums as fit in a zip's comment."""


class LastSave(NamedTuple):
    saved: datetime
    checksum: int
    earlier: list[int]
    """The checksums of the saves before it, oldest first."""
    path: Path

    def read(self) -> bytes:
        """Nothing, if it is spoilt or gone."""
        with suppress(OSError, BadZipFile, EOFError), ZipFile(self.path) as archive:
            return archive.read(DATABASE)
        return b""


def keep_last_save(folder: Path, name: str, database: bytes, replaced: bytes) -> None:
    """Each opening has a name of its own, so that copying an older folder over this one spares it."""
    before, found = zlib.crc32(replaced), _last_saves(folder)
    earlier = [*_ancestors(found, before), before][-_MOST_REMEMBERED:]
    buffer, path = io.BytesIO(), folder / LAST_SAVES / f"{name}.zip"
    with ZipFile(buffer, "w") as archive:
        archive.writestr(DATABASE, database)
        archive.comment = msgspec.json.encode((datetime.now(), earlier))
    path.parent.mkdir(parents=True, exist_ok=True)
    # The database itself has waited for the disk.
    write_atomically(path, buffer.getvalue(), durable=False)
    for save in found:
        if save.path != path and save.checksum in (*earlier, zlib.crc32(database)):
            save.path.unlink()


def displaced_saves(folder: Path) -> list[LastSave]:
    """Those that the folder no longer holds, either as they were or with later work."""
    return _displaced(folder)[0]


def overtaken_saves(folder: Path) -> list[LastSave]:
    """Those whose place an older version has taken."""
    saves, database = _displaced(folder)
    turn, checksum = (turn_of(database), zlib.crc32(database)) if saves else (None, 0)
    return [
        save for save in saves if turn and (checksum in save.earlier or (turn_of(save.read()) or 0) > turn)
    ]


def _displaced(folder: Path) -> tuple[list[LastSave], bytes]:
    # The database is read second, so that a window which saves meanwhile cannot make it the older.
    if not (saves := _last_saves(folder)):
        return [], b""
    versions = []
    for path in (folder / DATABASE, *conflicted_copies(folder)):
        try:
            versions.append(path.read_bytes())
        except FileNotFoundError:
            versions.append(b"")
        except OSError:
            return [], b""
    held = {one for checksum in map(zlib.crc32, versions) for one in (checksum, *_ancestors(saves, checksum))}
    return [save for save in saves if save.checksum not in held], versions[0]


def _ancestors(saves: list[LastSave], checksum: int) -> list[int]:
    return next((save.earlier for save in saves if save.checksum == checksum), [])


def _last_saves(folder: Path) -> list[LastSave]:
    """Newest first."""
    found = []
    for path in (folder / LAST_SAVES).glob("*.zip"):
        with suppress(OSError, BadZipFile, KeyError, msgspec.MsgspecError), ZipFile(path) as archive:
            saved, earlier = msgspec.json.decode(archive.comment, type=tuple[datetime, list[int]])
            found.append(LastSave(saved.replace(tzinfo=None), archive.getinfo(DATABASE).CRC, earlier, path))
    return sorted(found, reverse=True)
