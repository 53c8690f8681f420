"""The names in a campaign's folder, and telling its own files from any others."""

import os
import re
from contextlib import suppress
from pathlib import Path

from demesne.model import Refusal
from demesne.store.database import HEADER_TABLE

DATABASE = "campaign.json"
LOCK = ".lock"
SIDE_FILES = "files"
BACKUPS = "backups"
SPARES = f"{BACKUPS}/{SIDE_FILES}"
LAST_SAVES = f"{BACKUPS}/last"
DIGEST = "[0-9a-f]{32}"

_VERSION = re.compile(r"(?!\.).*campaign.*\.json.*", re.IGNORECASE)
"""Sync programs add a computer's name, a number, a date or words in any language."""
_HEADER = re.compile(rb'"%b"\s*:\s*\{\s*"1"' % HEADER_TABLE.encode())
_SYSTEM_LITTER = {"thumbs.db", "desktop.ini", "icon\r"}


def conflicted_copies(folder: Path) -> list[Path]:
    """Other versions of the database, which a sync program leaves when two computers have changed it."""
    with suppress(OSError):
        named = (path for path in folder.iterdir() if path.name != DATABASE and _VERSION.fullmatch(path.name))
        copies = [path for path in named if "conflict" in path.name.lower() or _is_database(path)]
        # Where case does not matter, the database itself may be listed under another spelling.
        return sorted(path for path in copies if path.is_file() and not _is_same(path, folder / DATABASE))
    return []


def is_own_file(path: Path) -> bool:
    """Whether some campaign keeps a file there, or would on a system that ignores letter case."""
    for entry in (path, *path.parents):
        # Windows drops dots and spaces from the end of a name.
        name = entry.name.rstrip(". ").lower()
        is_reserved = name in (DATABASE, LOCK, SIDE_FILES, BACKUPS)
        if is_reserved and _holds_campaign(entry.parent):
            return True
    copies = conflicted_copies(path.parent) if _VERSION.fullmatch(path.name) else []
    return any(copy.name.lower() == path.name.lower() for copy in copies)


def require_outside_campaigns(target: Path) -> None:
    """A link may lead to a campaign's file, or be one."""
    for path in (Path(os.path.realpath(target)), Path(os.path.realpath(target.parent), target.name)):
        if is_own_file(path):
            raise Refusal(f"{target} is where a campaign keeps its own files. Choose another place.")


def is_empty(folder: Path) -> bool:
    """As it looks to its owner, who does not see what the system leaves there."""
    return all(path.name.startswith(".") or path.name.lower() in _SYSTEM_LITTER for path in folder.glob("*"))


def _holds_campaign(folder: Path) -> bool:
    """Even a damaged one."""
    with suppress(OSError):
        side_files = (path for place in (SIDE_FILES, SPARES) for path in (folder / place).glob("*.bin"))
        return any(re.fullmatch(DIGEST, path.stem) for path in side_files) or _is_database(folder / DATABASE)
    return False


def _is_database(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and bool(_HEADER.search(path.read_bytes()))
    return False


def _is_same(one: Path, other: Path) -> bool:
    return other.exists() and one.samefile(other)
