"""Reading a user's file."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from demesne.model import Refusal

MAX_FILE_BYTES = 200 * 1024 * 1024
_GIBBERISH = 0.2


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise Refusal(f"{path.name} is larger than the limit of {limit >> 20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode_text(read_bytes(path), path.name, encoding)


def decode_text(content: bytes, name: str, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, unless another encoding is named."""
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise Refusal(f"{name} cannot be read as {encoding}: {error}.") from error
    # Left to itself, the library misreads short Western European files and UTF-8 that mixes scripts.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    # Its own first choice can turn a lone "€" in UTF-8 into three letters.
    best = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if best is None or (best.encoding == "cp1252" and best.chaos >= _GIBBERISH and not content.isascii()):
        raise Refusal(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Name its encoding.")
    return str(best)
