"""Writing the files that leave the program, none of which may land on a campaign's own."""

import os
from pathlib import Path

from demesne.model import Refusal
from demesne.store.atomic import write_atomically
from demesne.store.errors import cause
from demesne.store.layout import require_outside_campaigns


def write_output(target: Path, content: bytes, durable: bool = True) -> None:
    """Whole or not at all, and through a link if it is one."""
    require_outside_campaigns(target)
    try:
        if target.exists() and not target.is_file():
            raise Refusal(f"{target} cannot be written: it is a folder or a device.")
        path = Path(os.path.realpath(target))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, durable)
    except FileExistsError as error:
        raise Refusal(f"{error.filename} cannot be written in: it is not a folder.") from error
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {cause(error)}.") from error
