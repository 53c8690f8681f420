"""A campaign in a zip file."""

import io
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from demesne.model import Blob, Refusal, World
from demesne.model.names import listed
from demesne.store.codec import Codec, Snapshot
from demesne.store.errors import Damaged, SaveFailed, Unreadable, cause
from demesne.store.folder import CampaignFolder, Save
from demesne.store.layout import BACKUPS, DATABASE, DIGEST, SIDE_FILES
from demesne.store.side_files import SideFiles

ARCHIVE_SUFFIXES = (".zip", ".demesne")
MAX_UNPACKED_BYTES = 2 * 1024**3

_SIDE_FILE = rf"({BACKUPS}/)?{SIDE_FILES}/{DIGEST}\.bin"


def pack_campaign(world: World) -> bytes:
    """From memory, as far as can be. It raises if a closed turn or the picture cannot be read."""
    save = Save.of(Snapshot.of(world), Codec())
    return pack(save.database, [save.map, *save.others])


def unpack_campaign(archive: Path, folder: CampaignFolder) -> World:
    database, side_files = read_archive(archive)
    # A backup's closed turns lie beside it.
    folder.side_files.fallback = SideFiles(archive.parent)
    with folder.creating():
        world = prepare(folder, archive.name, database, side_files)
        folder.replace_database(database)
    folder.unlock()
    return world


def pack(database: bytes, side_files: Iterable[Blob]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        # In one piece, since beside a busy thread each further piece waits its turn for the interpreter.
        archive.writestr(DATABASE, database, ZIP_DEFLATED, compresslevel=1)
        for blob in dict.fromkeys(side_files):
            # Side files are packed already, or are coordinates that hardly shrink.
            archive.writestr(f"{SIDE_FILES}/{blob.digest}.bin", blob.read(), ZIP_STORED)
    return buffer.getvalue()


def read_archive(path: Path) -> tuple[bytes, list[Blob]]:
    """The database and side files. No name in the zip becomes a path, so nothing can land astray."""
    try:
        with ZipFile(path) as archive:
            members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
            root = _root(path, members)
            wanted = [members[name] for name in members if re.fullmatch(re.escape(root) + _SIDE_FILE, name)]
            database = members[root + DATABASE]
            if sum(member.file_size for member in (database, *wanted)) > MAX_UNPACKED_BYTES:
                raise Refusal(f"{path.name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
            return archive.read(database), [Blob.of(archive.read(member)) for member in wanted]
    except (OSError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refusal(f"{path.name} cannot be unpacked: {cause(error)}.") from error


def prepare(folder: CampaignFolder, source: str, database: bytes, side_files: list[Blob]) -> World:
    """Write the side files that this database needs in the locked folder, and raise unless it then loads."""
    try:
        folder.side_files.keep(side_files)
        world, save = folder.decode(database)
        folder.side_files.keep([save.map, *save.others])
    except (OSError, Unreadable) as error:
        raise SaveFailed(f"The campaign could not be written in {folder.path}: {cause(error)}.") from error
    except Damaged as fault:
        raise Refusal(f"{source} is not a whole campaign: {cause(fault)}.") from fault
    return world


def _root(path: Path, names: Iterable[str]) -> str:
    """What comes before the campaign's names, in a zip that was made of its folder."""
    roots = [name.removesuffix(DATABASE) for name in names if name.rpartition("/")[2] == DATABASE]
    if not roots:
        raise Refusal(f"{path.name} is not a campaign: it has no {DATABASE}.")
    depth = min(root.count("/") for root in roots)
    if len(roots := [root for root in roots if root.count("/") == depth]) > 1:
        folders = listed(root.rstrip("/") for root in roots[:5])
        raise Refusal(f"{path.name} holds several campaigns, such as {folders}. Unzip it and open one.")
    return roots[0]
