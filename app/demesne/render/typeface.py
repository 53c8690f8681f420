"""The map's typeface, which is the same on every system, and the room that words take in it."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import fontpkg_eb_garamond

from demesne.render.sight import Bounds
from demesne.render.surface import Face

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FAMILY: str = fontpkg_eb_garamond.FAMILY
BASELINE = 0.28
"""How far below the middle of its line a text stands, as a share of its size."""
_MEASURED_AT = 1000
_LAST_UNJOINED = "\u052f"
"""Latin, Greek and Cyrillic end here."""


def font_file(italic: bool) -> Path:
    return Path(fontpkg_eb_garamond.ROOT, "files", f"EBGaramond{'-Italic' * italic}[wght].ttf")


def can_be_spaced(text: str) -> bool:
    """Whether its letters may be set one by one. In other scripts they join, or run from the right."""
    return all(letter <= _LAST_UNJOINED and not unicodedata.combining(letter) for letter in text)


@cache
def advance(letter: str, italic: bool = False) -> float:
    """As a share of the size. Another font stands in for other scripts, and is given ample room."""
    if letter > _LAST_UNJOINED and letter.isalpha():
        return 1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.62
    return _font(italic).getlength(letter) / _MEASURED_AT


@lru_cache(maxsize=40_000)
def _length(text: str, italic: bool) -> float:
    return sum(advance(letter, italic) for letter in text)


def width_of(text: str, face: Face) -> float:
    return _length(text, face.italic) * face.size + face.spacing * (len(text) - 1)


def text_rect(x: float, y: float, text: str, face: Face) -> Bounds:
    across, down = width_of(text, face) / 2 + 1.5, face.size * 0.47
    return x - across, y - down, x + across, y + down


def shortened(text: str, face: Face, width: float) -> str:
    if width_of(text, face) <= width:
        return text
    fitting = (text[:end] + "…" for end in range(min(len(text), 200), 0, -1))
    return next((short for short in fitting if width_of(short, face) <= width), "…")


def in_two(text: str) -> list[str]:
    """Broken at the space or hyphen nearest its middle, if it has one."""
    breaks = [index + 1 for index, letter in enumerate(text[:-1]) if letter in " -"]
    cut = min(breaks, key=lambda index: abs(index - len(text) / 2), default=0)
    return [text[:cut].strip(), text[cut:]] if cut else [text]


@cache
def _font(italic: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(font_file(italic), _MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)
