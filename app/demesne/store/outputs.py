"""Writing the files that leave the program, none of which may land on a campaign's own or cost the GM one."""

import os
import shutil
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from demesne.model import Refusal
from demesne.store.atomic import write_atomically
from demesne.store.errors import cause
from demesne.store.layout import require_outside_campaigns

_SIGNATURE = b"Demesne"


def write_output(target: Path, content: bytes, durable: bool = True) -> list[str]:
    """Whole or not at all, and through a link if it is one. It says so if it keeps an earlier workbook."""
    require_outside_campaigns(target)
    try:
        if target.exists() and not target.is_file():
            raise Refusal(f"{target} cannot be written: it is a folder or a device.")
        path = Path(os.path.realpath(target))
        path.parent.mkdir(parents=True, exist_ok=True)
        is_workbook = path.suffix.lower() == ".xlsx"
        kept = _keep_earlier(path) if is_workbook else None
        try:
            write_atomically(path, _signed(content) if is_workbook else content, durable)
        except OSError:
            if kept:
                kept.unlink()
            raise
    except FileExistsError as error:
        raise Refusal(f"{error.filename} cannot be written in: it is not a folder.") from error
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {cause(error)}.") from error
    return (
        [f'The earlier {target.name} may hold work of yours, and is kept as "{kept.name}".'] if kept else []
    )


def _signed(workbook: bytes) -> bytes:
    """With its checksum as the zip's comment, which is its last field and follows its own length."""
    comment = b"%b %08x" % (_SIGNATURE, zlib.crc32(workbook))
    return workbook[:-2] + len(comment).to_bytes(2, "little") + comment


def _keep_earlier(path: Path) -> Path | None:
    """Copy a workbook that is the GM's own, or that they have changed, to a free name beside it."""
    earlier = path.read_bytes() if path.exists() else b""
    if not earlier or earlier == _signed(earlier[: earlier.rfind(_SIGNATURE) - 2] + bytes(2)):
        return None
    names = (f"{path.stem} (earlier{f' {number}' * (number > 1)}){path.suffix}" for number in count(1))
    kept = next(free for free in map(path.with_name, names) if not os.path.lexists(free))
    write_atomically(kept, earlier)
    with suppress(OSError):
        shutil.copystat(path, kept)
    return kept
