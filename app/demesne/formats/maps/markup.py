"""Reading XML and packed files without letting a small file swell past the limits."""

import zlib
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from demesne.formats.text import MAX_FILE_BYTES, read_bytes
from demesne.model import Refusal

MAX_ELEMENTS = 1_000_000
_LONGEST_ENTITY = 1000
GZIP_MAGIC = b"\x1f\x8b"


def unpack(packed: bytes, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a gzip or zlib stream."""
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
    try:
        content = stream.decompress(packed, limit + 1)
    except zlib.error as error:
        raise Refusal("Its packed data is damaged.") from error
    if len(content) > limit:
        raise Refusal(f"It unpacks to more than the limit of {limit >> 20} MB.")
    if not stream.eof:
        raise Refusal("Its packed data is cut short.")
    return content


def read_xml(path: Path) -> Element:
    """The root of a file that may be gzipped. Tags lose their prefixes, and attributes keep theirs."""
    content = read_bytes(path)
    if content.startswith(GZIP_MAGIC):
        content = unpack(content)
    if content.count(b"<") > 2 * MAX_ELEMENTS:
        raise Refusal(f"{path.name} has more than the limit of {MAX_ELEMENTS:,} XML elements.")

    # Illustrator declares short entities, so they cannot simply be forbidden.
    def check_entity(name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) > _LONGEST_ENTITY:
            raise Refusal(f"{path.name} declares the XML entity “{name}”, which is nested, long or external.")
        if len(value) * content.count(b"&") > MAX_FILE_BYTES:
            raise Refusal(f"{path.name} has XML entities that could swell past {MAX_FILE_BYTES >> 20} MB.")

    tree = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.EntityDeclHandler = check_entity
    parser.StartElementHandler = lambda tag, attributes: tree.start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: tree.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(content.lstrip(b" \r\n\t"), True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Refusal(f"{path.name} is not well-formed XML: {error}.") from error
    return tree.close()


def number_in(element: Element, attribute: str, default: float = 0, limit: float = 2**32) -> float:
    text = element.get(attribute, default)
    with suppress(ValueError):
        if abs(number := float(text)) <= limit:
            return number
    raise Refusal(
        f"The {attribute} of a <{element.tag}> is “{str(text)[:40]}”, which is not a usable number."
    )
