"""The terrain that each tile of a Tiled map stands for."""

import colorsys
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from demesne.formats.maps.draft import Draft
from demesne.formats.maps.features import read_json
from demesne.formats.maps.images import open_image
from demesne.formats.maps.markup import number_in, read_xml
from demesne.formats.terrain import SEA, terrain_in
from demesne.model import Refusal

_TAGS = {
    "layers": "layer",
    "tilesets": "tileset",
    "tiles": "tile",
    "properties": "property",
    "chunks": "chunk",
    "wangsets": "wangset",
    "colors": "wangcolor",
    "wangtiles": "wangtile",
}
_GUESSED = "Terrain is guessed from the colours of tiles that have no class such as “forest”."


class Terrain(NamedTuple):
    kind: str
    named: bool = False
    """By the tileset, and not guessed from a colour."""


def as_element(tag: str, members: Any) -> Element:
    """Tiled's JSON in the form of its XML, so that one reader serves both."""
    element = Element(tag)
    for key, value in members.items() if isinstance(members, dict) else ():
        if key in _TAGS and isinstance(value, list):
            element.extend([as_element(_TAGS[key], each) for each in value])
        elif key == "data":
            element.text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        elif key == "image":
            element.append(Element("image", source=str(value)))
        else:
            element.set(key, str(value))
    if tag == "layer" and element.get("type") in ("group", "objectgroup", "imagelayer"):
        element.tag = element.attrib["type"]
    return element


class Tilesets:
    def __init__(self, root: Element, folder: Path, draft: Draft) -> None:
        self._draft = draft
        self._open = cache(open_image)
        self.terrain = cache(self._terrain)
        self._sets = {
            int(number_in(tileset, "firstgid", 1)): self._loaded(tileset, folder)
            for tileset in root.iterfind("tileset")
        }

    def _note(self, text: str) -> None:
        if text not in self._draft.notes:
            self._draft.notes.append(text)

    def _beside(self, folder: Path, element: Element) -> Path:
        path = folder / element.get("source", "")[:255]
        if not path.is_file():
            raise Refusal(f"{path.name} is missing, so its tiles give no terrain.")
        return path

    def _loaded(self, tileset: Element, folder: Path) -> tuple[Element, Path]:
        if "source" not in tileset.attrib:
            return tileset, folder
        try:
            path = self._beside(folder, tileset)
            is_xml = path.suffix.lower() in (".tsx", ".xml")
            return read_xml(path) if is_xml else as_element("tileset", read_json(path)), path.parent
        except Refusal as refusal:
            self._note(str(refusal))
            return tileset, folder

    def _terrain(self, gid: int) -> Terrain:
        """By what the tile is called, or failing that by its colour."""
        first = max((first for first in self._sets if first <= gid), default=None)
        if first is None:
            self._note("Some tiles belong to no tileset, and give no terrain.")
            return Terrain("")
        tileset, folder = self._sets[first]
        tile = next(tileset.iterfind(f"tile[@id='{gid - first}']"), Element("tile"))
        if kind := next(filter(None, map(terrain_in, _names(tileset, tile, gid - first))), ""):
            return Terrain(kind, named=True)
        try:
            kind = self._by_colour(tileset, tile, gid - first, folder)
        except Refusal as refusal:
            self._note(str(refusal))
        else:
            self._note(_GUESSED if kind else "Tiles with no picture and no known class give no terrain.")
        return Terrain(kind)

    def _by_colour(self, tileset: Element, tile: Element, number: int, folder: Path) -> str:
        if (source := tile.find("image")) is not None:
            picture = self._open(self._beside(folder, source))
        elif (source := tileset.find("image")) is not None:
            sheet = self._open(self._beside(folder, source))
            width, height, margin, spacing = (
                int(np.clip(number_in(tileset, key), 0, max(sheet.size)))
                for key in ("tilewidth", "tileheight", "margin", "spacing")
            )
            across = max(1, (sheet.width - margin + spacing) // max(1, width + spacing))
            row, column = divmod(number, across)
            left, top = margin + column * (width + spacing), margin + row * (height + spacing)
            if top >= sheet.height:
                return ""
            picture = sheet.crop((left, top, left + width, top + height))
        else:
            return ""
        pixels = np.asarray(picture.convert("RGBA")).reshape(-1, 4)
        opaque = pixels[pixels[:, 3] > 127, :3]
        if not len(opaque):
            return ""
        return _terrain_of_colour(*opaque.mean(axis=0) / 255)


def _names(tileset: Element, tile: Element, number: int) -> Iterator[str]:
    """Whatever may name a tile's terrain, the surest first."""
    properties = [(each.get("name", ""), each.get("value", "")) for each in tile.iter("property")]
    yield from (value for name, value in properties if "terrain" in name.lower())
    yield from (tile.get("class", ""), tile.get("type", ""))
    yield from (name if value.lower() == "true" else value for name, value in properties)
    for terrains in tileset.iter("wangset"):
        names = {str(at): each.get("name", "") for at, each in enumerate(terrains.iter("wangcolor"), 1)}
        for sides in terrains.iterfind(f"wangtile[@tileid='{number}']"):
            counts = Counter(re.findall(r"\d+", sides.get("wangid", "")))
            yield from (names.get(colour, "") for colour, _ in counts.most_common())
    yield from (Path(image.get("source", "")).stem for image in tile.iter("image"))


def _terrain_of_colour(red: float, green: float, blue: float) -> str:
    turn, saturation, brightness = colorsys.rgb_to_hsv(red, green, blue)
    hue = turn * 360
    if saturation < 0.15:
        return "glacier" if brightness > 0.85 else "mountains"
    if 170 <= hue < 260:
        return SEA
    if 65 <= hue < 170:
        return "plains" if brightness > 0.55 else "forest"
    return "desert" if brightness > 0.75 else "hills"
