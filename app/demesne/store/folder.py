"""The campaign's folder: its lock, loading, and commits that one rename completes."""

from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from shapely.errors import ShapelyError

from demesne.model import Refusal, World
from demesne.store.codec import Codec, Snapshot, read_header
from demesne.store.database import AtomicStorage, open_database, upgrade
from demesne.store.errors import Damaged, SaveFailed
from demesne.store.side_files import BACKUPS, SIDE_FILES, SPARES, SideFiles

DATABASE = "campaign.json"

_LOCK = ".lock"
_LOCK_WAIT_SECONDS = 2


class CampaignFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = self.path / DATABASE
        self.side_files = SideFiles(self.path)
        self.migrated = False
        """Whether what was loaded is in an older format on disk."""
        self._codec = Codec()
        self._lock = FileLock(self.path / _LOCK, thread_local=False)
        self._maps: list[str] = []

    def create(self) -> None:
        """Make the folder and lock it. It must be new or empty."""
        try:
            self.require_vacant()
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveFailed(f"{self.path} cannot be created: {error.strerror}.") from error
        self.lock()

    def require_vacant(self) -> None:
        if self.path.is_file() or any(self.path.glob("*")):
            raise Refusal(f"{self.path} already exists. Choose a new or empty folder.")

    def require_campaign(self) -> None:
        if not (self.database.is_file() or (self.path / SIDE_FILES).is_dir()):
            raise Refusal(f"{self.path} is not a campaign: it has no {DATABASE}.")

    def lock(self) -> None:
        """The system releases the lock when the process ends, however it ends."""
        for name in (_LOCK, SIDE_FILES, BACKUPS, SPARES):
            if (self.path / name).is_symlink():
                raise Refusal(f"{self.path / name} is a link that leads out of the campaign.")
        try:
            self._lock.acquire(timeout=_LOCK_WAIT_SECONDS)
        except Timeout as error:
            raise Refusal(f"{self.path.name} is locked: it is open in another window or command.") from error
        except OSError as error:
            raise Refusal(f"{self.path} cannot be written to: {error.strerror}.") from error

    def unlock(self) -> None:
        self._lock.release(force=True)

    def load(self) -> World:
        """Read the campaign. It needs no lock and writes nothing."""
        self.require_campaign()
        try:
            database = open_database(self.database)
            self.migrated = upgrade(database)
            self._maps = [read_header(database).map]
            return self._codec.decode(database, self.side_files.blob)
        except OSError as error:
            raise self.damaged(f"it cannot be read ({error.strerror})") from error
        except (Damaged, msgspec.MsgspecError, ValueError, RecursionError, ShapelyError) as error:
            raise self.damaged(str(error)) from error

    def damaged(self, fault: str) -> Damaged:
        advice = " A backup can be restored." if any((self.path / BACKUPS).glob("*.zip")) else ""
        return Damaged(f"{self.database} is damaged: {fault.rstrip('.')}. It has been left as it is.{advice}")

    def commit(self, snapshot: Snapshot) -> None:
        """Side files first and the database last, so that its rename commits everything."""
        tables, map_file, others = self._codec.encode(snapshot)
        try:
            self.side_files.write([map_file, *others])
            storage = AtomicStorage(self.database)
            storage.write(tables)
            storage.commit()
        except OSError as error:
            raise SaveFailed(f"The campaign could not be saved in {self.path}: {error.strerror}.") from error
        self.side_files.keep_spares(others)
        self._retire_maps(map_file.digest)

    def _retire_maps(self, current: str) -> None:
        """The map before this one stays, for a command that is reading the campaign just now."""
        self._maps = [*(digest for digest in self._maps if digest != current), current]
        while len(self._maps) > 2:
            with suppress(OSError):
                self.side_files.path(self._maps.pop(0)).unlink()
