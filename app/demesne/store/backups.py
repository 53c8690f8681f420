"""Dated backups, and the other versions that a campaign can go back to."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import msgspec

from demesne.model import Blob, World
from demesne.store.archives import pack, prepare, read_archive
from demesne.store.atomic import write_atomically
from demesne.store.codec import read_header
from demesne.store.database import open_database, turn_of
from demesne.store.errors import Damaged, SaveFailed, Unreadable, cause
from demesne.store.folder import CampaignFolder
from demesne.store.last_save import displaced_saves, overtaken_saves
from demesne.store.layout import BACKUPS, conflicted_copies

_BACKUP_NAME = re.compile(r"(\d{8}-\d{6}-\d{6}) (.+)")
_STAMP = "%Y%m%d-%H%M%S-%f"
_NEWEST_KEPT = 10
_DAILY_FOR = timedelta(days=14)
BEFORE_IMPORT = "before an import"
BEFORE_REPLACING = "before replacing orders"
_LAST_SAVED = "when last saved"
_SET_ASIDE = "set aside in a conflict"
_BEFORE_RESTORE = "before a restore"
_KEPT_FOR_GOOD = (_SET_ASIDE, _BEFORE_RESTORE, "abandoned")
"""How the labels begin of those that hold work which no later version has."""
_GARBLED = (msgspec.MsgspecError, ValueError, LookupError, RecursionError)


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    label: str
    path: Path


def list_backups(folder: CampaignFolder) -> list[Backup]:
    """Newest first."""
    found = [Backup(save.saved, _LAST_SAVED, save.path) for save in displaced_saves(folder.path)]
    for path in (folder.path / BACKUPS).glob("*.zip"):
        if match := _BACKUP_NAME.fullmatch(path.stem):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(match[1], _STAMP), match[2], path))
    return sorted(found, reverse=True)


def list_copies(folder: CampaignFolder) -> list[Backup]:
    """The conflicted copies, which can be restored as a backup can."""
    found = []
    for path in conflicted_copies(folder.path):
        with suppress(OSError):
            found.append(Backup(datetime.fromtimestamp(path.stat().st_mtime), f'in "{path.name}"', path))
    return found


def describe_version(database: Path) -> str:
    """Enough for the GM to tell it from another."""
    with suppress(OSError):
        if turn := turn_of(database.read_bytes()):
            return (
                f"at turn {turn}, saved on {datetime.fromtimestamp(database.stat().st_mtime):%d %B at %H:%M}"
            )
    return "which cannot be read"


def back_up(folder: CampaignFolder, label: str, now: datetime | None = None) -> None:
    """Keep what the open folder last saved. Backups share the spares of closed turns, so those are mended."""
    assert folder.saved
    now = now or datetime.now()
    with _backing_up(folder):
        folder.require_no_conflict()
        folder.side_files.keep([folder.saved.map, *folder.saved.others])
        folder.side_files.keep_spares(folder.saved.others)
        _write(folder, label, now, folder.saved.database, [folder.saved.map])
    for backup in _superseded(list_backups(folder), now):
        # One that is held open goes another time.
        with suppress(OSError):
            backup.path.unlink()


def set_aside(folder: CampaignFolder, copy: Path) -> None:
    """Turn a conflicted copy into a backup."""
    with _backing_up(folder):
        _rescue(folder, _SET_ASIDE, copy.read_bytes())
        copy.unlink()


def set_aside_database(folder: CampaignFolder, label: str = _SET_ASIDE) -> None:
    """Keep the database that is on disk as a backup, after which it may be overwritten."""
    with _backing_up(folder):
        if database := folder.read_database():
            _rescue(folder, label, database)
            folder.replaceable = database


def recover_last_saves(folder: CampaignFolder) -> None:
    """In the locked folder, keep what was last saved if another program has put something else in its place.

    If that is older, the two are versions for the GM to choose between.
    """
    # One that cannot be moved just now is safe where it is.
    with suppress(OSError, Unreadable):
        for save in overtaken_saves(folder.path):
            if database := save.read():
                copy = folder.path / f"campaign (newer, saved {save.saved:%Y-%m-%d %H%M%S-%f}).json"
                write_atomically(copy, database)
                os.utime(copy, (save.saved.timestamp(),) * 2)
                save.path.unlink()
        _rescue_displaced(folder, "before another program changed it")


def restore(folder: CampaignFolder, backup: Backup) -> World:
    """Go back to a backup or a conflicted copy. What it replaces becomes a backup itself."""
    is_copy = backup.path.parent == folder.path
    with _backing_up(folder):
        database, side_files = (backup.path.read_bytes(), []) if is_copy else read_archive(backup.path)
    folder.lock()
    try:
        world = prepare(folder, backup.path.name, database, side_files)
        with _backing_up(folder):
            _rescue_displaced(folder, _BEFORE_RESTORE, but=backup.path)
        set_aside_database(folder, _SET_ASIDE if is_copy else _BEFORE_RESTORE)
        folder.replace_database(database)
        if is_copy:
            with suppress(OSError):
                backup.path.unlink()
    finally:
        folder.unlock()
    return world


@contextmanager
def _backing_up(folder: CampaignFolder) -> Iterator[None]:
    try:
        yield
    except (OSError, Unreadable) as error:
        raise SaveFailed(f"A backup could not be written in {folder.path}: {cause(error)}.") from error


def _rescue(folder: CampaignFolder, label: str, database: bytes) -> None:
    """Even one that is damaged, or whose map has yet to arrive, is worth keeping before it is replaced."""
    maps = []
    try:
        maps.append(Blob.of(folder.side_files.blob(read_header(open_database(database)).map).read()))
    except Unreadable:
        raise
    except (Damaged, *_GARBLED):
        pass
    _write(folder, label, datetime.now(), database, maps)


def _rescue_displaced(folder: CampaignFolder, label: str, but: Path | None = None) -> None:
    for save in displaced_saves(folder.path):
        if save.path != but and (database := save.read()):
            _rescue(folder, label, database)
            save.path.unlink()


def _write(folder: CampaignFolder, label: str, now: datetime, database: bytes, maps: list[Blob]) -> None:
    (folder.path / BACKUPS).mkdir(exist_ok=True)
    write_atomically(folder.path / BACKUPS / f"{now:{_STAMP}} {label}.zip", pack(database, maps))


def _superseded(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the newest few, the last of each recent day, and the last of each month."""
    periods, superseded, newer = set(), [], Counter[bool]()
    for backup in (b for b in backups if not b.label.startswith(_KEPT_FOR_GOOD)):
        # They are counted apart, so that an evening of imports does not crowd out the turns.
        is_frequent = backup.label in (BEFORE_IMPORT, BEFORE_REPLACING)
        period = f"{backup.taken:%Y%m%d}" if now - backup.taken < _DAILY_FOR else f"{backup.taken:%Y%m}"
        if newer[is_frequent] >= _NEWEST_KEPT and period in periods:
            superseded.append(backup)
        periods.add(period)
        newer[is_frequent] += 1
    return superseded
