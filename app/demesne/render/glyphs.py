"""What an SVG needs of the fonts, which its reader may lack: icons' outlines, and the letters used."""

import io
import logging
import string
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from fonticon_mdi6 import MDI6
from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from demesne.render.typeface import FAMILY, font_file

logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on harmless quirks of the icon font.


@cache
def icon_outline(name: str, width: float) -> str:
    """Path data for a square of that width, centred on the origin."""
    font = _icon_font()
    glyphs, scale = font.getGlyphSet(), width / font["head"].unitsPerEm
    glyph = glyphs[font.getBestCmap()[ord(getattr(MDI6, name.replace("-", "_"))[-1])]]
    glyph.draw(bounds := BoundsPen(glyphs))
    left, bottom, right, top = bounds.bounds
    path = SVGPathPen(glyphs, lambda value: f"{value:.0f}")
    glyph.draw(
        TransformPen(path, (scale, 0, 0, -scale, -scale * (left + right) / 2, scale * (top + bottom) / 2))
    )
    return str(path.getCommands())


def font_faces(letters: Iterable[str]) -> str:
    """CSS that embeds the typeface. It always has the plain alphabet, so that many pages can share it."""
    wanted = "".join(sorted({*letters, *string.ascii_letters, *string.digits, *" '’-,.?×*…"}))
    return "".join(
        f"@font-face{{font-family:'{FAMILY}';font-style:{style};"
        f"src:url(data:font/woff;base64,{_woff(wanted, style)})}}"
        for style in ("normal", "italic")
    )


@lru_cache(maxsize=8)
def _woff(letters: str, style: str) -> str:
    font, content = TTFont(font_file(style == "italic"), recalcTimestamp=False), io.BytesIO()
    dropped = ["fvar", "gvar", "avar", "HVAR", "MVAR", "STAT", "GSUB", "GPOS", "GDEF", "DSIG"]
    for table in set(dropped).intersection(font.keys()):  # The subsetter would parse them first.
        del font[table]
    cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 1, 2, 13, 14]))
    cutter.populate(text=letters)
    cutter.subset(font)
    font.flavor = "woff"
    font.save(content)
    return b64encode(content.getvalue()).decode()


@cache
def _icon_font() -> Any:
    return TTFont(MDI6.__font_file__, lazy=True)
