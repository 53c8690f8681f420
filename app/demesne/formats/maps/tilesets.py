"""The terrain that each tile of a Tiled map stands for."""

import colorsys
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from demesne.formats.maps.draft import Draft
from demesne.formats.maps.features import read_json
from demesne.formats.maps.images import open_image
from demesne.formats.maps.markup import number_in, read_xml
from demesne.formats.maps.terrain import SEA, terrain_in
from demesne.model import Refusal

_TAGS = {
    "layers": "layer",
    "tilesets": "tileset",
    "tiles": "tile",
    "properties": "property",
    "chunks": "chunk",
}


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

    def _terrain(self, gid: int) -> str:
        """By the tile's class, properties or file name, or failing those by its colour."""
        first = max((first for first in self._sets if first <= gid), default=None)
        if first is None:
            return ""
        tileset, folder = self._sets[first]
        tile = next(tileset.iterfind(f"tile[@id='{gid - first}']"), Element("tile"))
        words = [each.get("value", "") for each in tile.iter("property")]
        words += [tile.get("class", ""), tile.get("type", "")]
        words += [Path(image.get("source", "")).stem for image in tile.iter("image")]
        if terrain := next(filter(None, map(terrain_in, words)), ""):
            return terrain
        try:
            return self._by_colour(tileset, tile, gid - first, folder)
        except Refusal as refusal:
            self._note(str(refusal))
            return ""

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
        self._note("Terrain is guessed from the colours of tiles that have no class such as “forest”.")
        return _terrain_of_colour(*opaque.mean(axis=0) / 255)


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
