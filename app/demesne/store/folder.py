"""The campaign's folder: making it, loading, and commits that one rename completes."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec
from shapely.errors import ShapelyError

from demesne.model import Blob, Refusal, World
from demesne.store.atomic import patiently, write_atomically
from demesne.store.codec import Codec, Snapshot, read_header
from demesne.store.database import open_database, upgrade
from demesne.store.errors import Conflict, Damaged, SaveFailed, Unreadable, cause
from demesne.store.last_save import displaced_saves, keep_last_save
from demesne.store.layout import (
    BACKUPS,
    DATABASE,
    LAST_SAVES,
    LOCK,
    SIDE_FILES,
    SPARES,
    conflicted_copies,
    is_empty,
    require_outside_campaigns,
)
from demesne.store.lock import FolderLock
from demesne.store.side_files import SideFiles


class Save(NamedTuple):
    """One version of the campaign, as it is stored."""

    database: bytes
    map: Blob
    others: list[Blob]

    @classmethod
    def of(cls, snapshot: Snapshot, codec: Codec) -> "Save":
        tables, map_file, others = codec.encode(snapshot)
        return cls(msgspec.json.encode(tables), map_file, others)


class CampaignFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = self.path / DATABASE
        self.side_files = SideFiles(self.path)
        self.migrated = False
        """Whether what was loaded is in an older format on disk."""
        self.saved: Save | None = None
        """What was last loaded or committed."""
        self._opened = f"{datetime.now():%Y-%m-%d %H%M%S-%f}"
        self.own_copy = self.path / f"campaign (conflicted copy {self._opened}).json"
        """Where work goes for as long as another program's version has the database's place."""
        self.replaceable = b""
        """The only database that a commit may overwrite."""
        self._codec = Codec()
        self._lock = FolderLock(self.path)
        self._opening_map = ""
        self._drawn_maps: list[str] = []

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Make the folder, which must be new or empty, and lock it. If the block raises, nothing is left."""
        self.require_vacant()
        made = list(takewhile(lambda path: not path.exists(), (self.path, *self.path.parents)))
        is_ours = False
        try:
            with self._saving("created"):
                self.path.mkdir(parents=True, exist_ok=True)
            self.lock()
            # Another program may have had the lock first.
            self.require_vacant()
            is_ours = True
            yield
        except BaseException:
            self.unlock()
            self._unmake(made, is_ours)
            raise

    def require_vacant(self) -> None:
        require_outside_campaigns(self.path)
        with self._saving("created"):
            if self.path.is_file() or not is_empty(self.path):
                raise Refusal(f"{self.path} already exists. Choose a new or empty folder.")

    def require_campaign(self) -> None:
        with self._reading():
            has_side_files = (self.path / SIDE_FILES).is_dir() or any((self.path / BACKUPS).glob("*.zip"))
            if not (self.database.is_file() or has_side_files):
                raise Refusal(f"{self.path} is not a campaign: it has no {DATABASE}.")

    def lock(self) -> None:
        for name in (LOCK, SIDE_FILES, BACKUPS, SPARES, LAST_SAVES):
            if (self.path / name).is_symlink():
                raise Refusal(f"{self.path / name} is a link that leads out of the campaign.")
        self._lock.acquire()

    def unlock(self) -> None:
        self._lock.release()

    def load(self) -> World:
        """Read the campaign. It needs no lock and writes nothing."""
        self.require_campaign()
        try:
            with self._reading():
                if (content := self.read_database()) is None:
                    raise Damaged("it cannot be read, because it is missing")
                world, self.saved = self.decode(content)
        except Damaged as fault:
            raise self.damaged(str(fault)) from fault
        self.replaceable, self._opening_map = content, self.saved.map.digest
        return world

    def decode(self, content: bytes) -> tuple[World, Save]:
        """Take this for the database, with the folder's side files. Damage is raised as its bare cause."""
        others: list[Blob] = []

        def side_file(digest: str) -> Blob:
            if digest == map_file.digest:
                return map_file
            others.append(self.side_files.blob(digest))
            return others[-1]

        try:
            database = open_database(content)
            self.migrated = upgrade(database)
            stored_map = self.side_files.blob(read_header(database).map)
            packed_map = stored_map.read()
            map_file = Blob(stored_map.digest, lambda: packed_map)
            world = self._codec.decode(database, side_file)
        except (msgspec.MsgspecError, ValueError, RecursionError, ShapelyError) as error:
            raise Damaged(str(error)) from error
        return world, Save(content, map_file, others)

    def read_database(self) -> bytes | None:
        try:
            return patiently(self.database.read_bytes)
        except FileNotFoundError:
            return None

    def damaged(self, fault: str) -> Damaged:
        has_backup = any((self.path / BACKUPS).glob("*.zip")) or displaced_saves(self.path)
        advice = " A backup can be restored." if has_backup else ""
        for copy in conflicted_copies(self.path):
            advice += f' The other version in "{copy.name}" can be restored.'
        return Damaged(f"{self.database} is damaged: {fault.rstrip('.')}. It has been left as it is.{advice}")

    def commit(self, snapshot: Snapshot) -> None:
        """Side files first and the database last, so that its rename commits everything."""
        save = Save.of(snapshot, self._codec)
        with self._saving():
            self.side_files.keep([save.map, *save.others])
        self.replace_database(save.database)
        self.saved = save
        # The campaign is saved without them, and the next commit or backup tries again.
        with suppress(OSError, Unreadable):
            self.side_files.keep_spares(save.others)
        with suppress(OSError):
            self.own_copy.unlink()
        self._retire_maps(save.map.digest)

    def replace_database(self, content: bytes) -> None:
        with self._saving():
            write_atomically(self.database, content, last_check=self.require_no_conflict)
        # The campaign is saved without it.
        with suppress(OSError):
            keep_last_save(self.path, self._opened, content, self.replaceable)
        self.replaceable = content

    def commit_own_copy(self, snapshot: Snapshot) -> None:
        """After a commit that met a Conflict, and so has written the side files."""
        with self._saving():
            write_atomically(self.own_copy, Save.of(snapshot, self._codec).database)

    def has_conflict(self) -> bool:
        """A database that has vanished or been emptied holds nobody's work."""
        return self.read_database() not in (None, b"", self.replaceable)

    def require_no_conflict(self) -> None:
        if self.has_conflict():
            raise Conflict(
                f"{self.database} has been changed by another program, such as a sync tool, since it was "
                "opened here. It has been left as it is."
            )

    def is_as_saved(self) -> bool:
        """Whether another program would load what this one last saved. A spoilt map is written again."""
        with suppress(OSError):
            if self.saved and self.read_database() == self.saved.database:
                self.side_files.keep([self.saved.map])
                return True
        return False

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """A file that the system withholds is not damaged, and no backup is needed."""
        advice = "Try again once no other program is using it, and you have the right to read it."
        try:
            yield
        except OSError as error:
            raise Refusal(f"{self.database} cannot be read just now: {error.strerror}. {advice}") from error
        except Unreadable as fault:
            raise Refusal(f"In {self.path}, {fault} {advice}") from fault

    @contextmanager
    def _saving(self, done: str = "saved") -> Iterator[None]:
        try:
            yield
        except (OSError, Unreadable) as error:
            raise SaveFailed(f"The campaign could not be {done} in {self.path}: {cause(error)}.") from error

    def _unmake(self, folders: list[Path], is_ours: bool) -> None:
        for name in (SIDE_FILES, BACKUPS) if is_ours else ():
            shutil.rmtree(self.path / name, ignore_errors=True)
        for name in (DATABASE, LOCK) if is_ours else ():
            with suppress(OSError):
                (self.path / name).unlink()
        for folder in folders:
            with suppress(OSError):
                folder.rmdir()

    def _retire_maps(self, current: str) -> None:
        """Delete the maps drawn on the way to this one.

        The last stays, for a command that is reading the campaign just now. So does the one that the
        campaign was opened with, which a version on another computer may be using.
        """
        self._opening_map = self._opening_map or current
        if current != self._opening_map:
            self._drawn_maps = [*(digest for digest in self._drawn_maps if digest != current), current]
        while len(self._drawn_maps) > 2 and not conflicted_copies(self.path):
            with suppress(OSError):
                self.side_files.path(self._drawn_maps.pop(0)).unlink()
