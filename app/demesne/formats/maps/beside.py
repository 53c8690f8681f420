"""Finding the files that lie beside a map, whatever the case of their names."""

import re
from pathlib import Path


def files_in(folder: Path, pattern: str) -> list[Path]:
    """The files whose whole name matches a regular expression, in order."""
    matches = re.compile(pattern, re.IGNORECASE).fullmatch
    return sorted(path for path in folder.glob("*") if matches(path.name) and path.is_file())


def file_in(folder: Path, name: str) -> Path | None:
    return next(iter(files_in(folder, re.escape(name))), None)
