"""A file name for each regent that is safe, and differs from the others, on every system."""

import re
import unicodedata
from collections.abc import Iterable

from demesne.model import Regent

_LONGEST = 100
"""In bytes."""
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)", re.IGNORECASE)


def file_stems(regents: Iterable[Regent]) -> dict[int, str]:
    """The name itself where it can be; a later namesake's is followed by their id."""
    stems, taken = {}, set()
    for regent in regents:
        stem = safe_stem(regent.name) or "Regent"
        while (key := unicodedata.normalize("NFKC", stem.upper().casefold())) in taken:
            stem += f" ({regent.id})"
        taken.add(key)
        stems[regent.id] = stem
    return stems


def safe_stem(name: str) -> str:
    """The name as every system allows it in a path; empty if nothing of it is left."""
    visible = "".join(
        letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", name)
    )
    stem = _FORBIDDEN.sub("_", " ".join(visible.split())).encode()[:_LONGEST].decode(errors="ignore")
    stem = stem.lstrip(". -").rstrip(". ")
    return f"_{stem}" if _DEVICE.match(stem) else stem
