"""Campaigns in zip files: dated backups, and whole campaigns to send elsewhere."""

import io
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from demesne.model import Refusal
from demesne.store.atomic import write_atomically
from demesne.store.codec import read_header
from demesne.store.database import open_database
from demesne.store.errors import Damaged, SaveFailed
from demesne.store.folder import DATABASE, CampaignFolder
from demesne.store.side_files import BACKUPS, SIDE_FILES, SPARES

ARCHIVE_SUFFIXES = (".zip", ".demesne")
MAX_UNPACKED_BYTES = 2 * 1024**3

_MEMBER = re.compile(rf"{re.escape(DATABASE)}|{SIDE_FILES}/[0-9a-f]{{32}}\.bin")
_BACKUP_NAME = re.compile(r"(\d{8}-\d{6}-\d{6}) (.+)")
_STAMP = "%Y%m%d-%H%M%S-%f"
_NEWEST_KEPT = 10
_DAILY_FOR = timedelta(days=14)


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    label: str
    path: Path


def list_backups(folder: CampaignFolder) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (folder.path / BACKUPS).glob("*.zip"):
        if match := _BACKUP_NAME.fullmatch(path.stem):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(match[1], _STAMP), match[2], path))
    return sorted(found, reverse=True)


def back_up(folder: CampaignFolder, label: str, now: datetime | None = None) -> None:
    """Keep the database and its map. Other side files are never deleted, so backups share them."""
    now, maps = now or datetime.now(), []
    try:
        # Even a damaged database is worth keeping before it is replaced.
        with suppress(msgspec.MsgspecError, ValueError, IndexError):
            maps.append(read_header(open_database(folder.database)).map)
        (folder.path / BACKUPS).mkdir(exist_ok=True)
        write_atomically(folder.path / BACKUPS / f"{now:{_STAMP}} {label}.zip", _pack(folder, maps))
        for backup in _superseded(list_backups(folder), now):
            backup.path.unlink()
    except OSError as error:
        raise SaveFailed(f"A backup could not be written in {folder.path}: {error.strerror}.") from error


def restore(folder: CampaignFolder, backup: Backup) -> None:
    """Go back to a backup. What it replaces becomes a backup itself."""
    members = _unpack(backup.path)
    folder.lock()
    try:
        if folder.database.exists():
            back_up(folder, "before a restore")
        _write_members(folder, members)
    finally:
        folder.unlock()


def pack_campaign(folder: CampaignFolder) -> bytes:
    try:
        return _pack(
            folder, sorted(folder.side_files.digests(SIDE_FILES) | folder.side_files.digests(SPARES))
        )
    except OSError as error:
        raise Refusal(f"A file in {folder.path} cannot be read: {error.strerror}.") from error


def unpack_campaign(archive: Path, folder: CampaignFolder) -> None:
    members = _unpack(archive)
    folder.create()
    try:
        _write_members(folder, members)
    finally:
        folder.unlock()


def _superseded(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the newest few, the last of each recent day, and the last of each month."""
    periods, superseded = set(), []
    for index, backup in enumerate(backups):
        period = f"{backup.taken:%Y%m%d}" if now - backup.taken < _DAILY_FOR else f"{backup.taken:%Y%m}"
        if index >= _NEWEST_KEPT and period in periods:
            superseded.append(backup)
        periods.add(period)
    return superseded


def _pack(folder: CampaignFolder, digests: list[str]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        # In one piece, since beside a busy thread each further piece waits its turn for the interpreter.
        archive.writestr(DATABASE, folder.database.read_bytes(), ZIP_DEFLATED, compresslevel=1)
        for digest in digests:
            try:
                content = folder.side_files.blob(digest).read()
            except Damaged as fault:
                # One that is lost is left out, but not one that another program may only be holding.
                if isinstance(fault.__cause__, OSError):
                    raise fault.__cause__ from None
            else:
                # Side files are packed already, or are coordinates that hardly shrink.
                archive.writestr(f"{SIDE_FILES}/{digest}.bin", content, ZIP_STORED)
    return buffer.getvalue()


def _unpack(path: Path) -> dict[str, bytes]:
    """Only the names that a campaign uses are read, so nothing can land outside its folder."""
    try:
        with ZipFile(path) as archive:
            members = [member for member in archive.infolist() if _MEMBER.fullmatch(member.filename)]
            if DATABASE not in {member.filename for member in members}:
                raise Refusal(f"{path.name} is not a campaign: it has no {DATABASE}.")
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise Refusal(f"{path.name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
            return {member.filename: archive.read(member) for member in members}
    except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refusal(f"{path.name} cannot be unpacked: {error}.") from error


def _write_members(folder: CampaignFolder, members: dict[str, bytes]) -> None:
    try:
        (folder.path / SIDE_FILES).mkdir(exist_ok=True)
        for name in sorted(members, key=lambda name: name == DATABASE):
            write_atomically(folder.path / name, members[name])
    except OSError as error:
        raise SaveFailed(f"The campaign could not be written in {folder.path}: {error.strerror}.") from error
