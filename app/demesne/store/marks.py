"""The mark by which an output is known for Demesne's own, and for unchanged since.

It is a checksum of the rest, put where no reader of the format shows it.
"""

import struct
import zlib

_NAME = b"Demesne"
_PNG = b"\x89PNG"
_PNG_END = 12
_PNG_TEXT = b"tEXtSoftware\0"
_ZIP = b"PK\x03\x04"
_BLANKS = str.maketrans("01", " \t")
_BITS = 16
"""A chat post has little room to spare."""


def marked(content: bytes) -> bytes:
    checksum = zlib.crc32(content)
    label = b"%b %08x" % (_NAME, checksum)
    if content.startswith(_PNG):
        chunk = _PNG_TEXT + label
        framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        return content[:-_PNG_END] + framed + content[-_PNG_END:]
    if content.startswith(_ZIP):
        # A zip ends with the length of its comment, and then the comment.
        return content[:-2] + struct.pack("<H", len(label)) + label
    # Blanks at the end mean nothing in any of the other formats, some of which have no comments.
    ending = b"\r\n" if content.endswith(b"\r\n") else b"\n"
    return content + f"{checksum % 2**_BITS:0{_BITS}b}".translate(_BLANKS).encode() + ending


def is_marked(content: bytes) -> bool:
    if content.startswith(_PNG):
        bare = content[: content.rfind(_PNG_TEXT) - 4] + content[-_PNG_END:]
    elif content.startswith(_ZIP):
        bare = content[: content.rfind(_NAME) - 2] + bytes(2)
    else:
        bare = content.removesuffix(b"\n").removesuffix(b"\r")[:-_BITS]
    return marked(bare) == content
