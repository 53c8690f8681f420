"""Tiled's hex maps, as .tmx or as JSON."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from demesne.formats.maps.draft import Draft, check_count, tidy
from demesne.formats.maps.hex_grid import HexGrid
from demesne.formats.maps.markup import number_in, read_xml, unpack
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.tilesets import Terrain, Tilesets, as_element
from demesne.model import Refusal

_WITHOUT_FLIPS = 0x0FFFFFFF
_LAYERS = ("layer", "group", "objectgroup", "imagelayer")


def read(path: Path, _options: MapOptions) -> Draft:
    return _read(read_xml(path), path.parent)


def read_document(document: Any, path: Path) -> Draft:
    return _read(as_element("map", document), path.parent)


def _read(root: Element, folder: Path) -> Draft:
    if root.get("orientation") != "hexagonal":
        found = tidy(root.get("orientation", "not given"))
        raise Refusal(f"Only Tiled's hexagonal maps can be read, and this one's orientation is {found}.")
    draft = Draft([], seamless=True)
    tilesets = Tilesets(root, folder, draft)
    terrains: dict[tuple[int, int], Terrain] = {}
    for layer in _shown_layers(root, draft):
        for row, column, gid in _tiles(layer):
            over, under = tilesets.terrain(gid), terrains.get((row, column), Terrain(""))
            # The colour of a ship or a road says less than the name of the ground beneath it.
            terrains[row, column] = max(over, under, key=lambda each: (each.named, bool(each.kind)))
            check_count(len(terrains))
    # An infinite map can reach above and to the left of its origin.
    top, left = (min(numbers) for numbers in zip((0, 0), *terrains, strict=True))
    grid = HexGrid(root.get("staggeraxis") == "x", root.get("staggerindex") != "even", first=(left, top))
    draft.regions = [grid.region(column, row, each.kind) for (row, column), each in sorted(terrains.items())]
    return draft


def _shown_layers(root: Element, draft: Draft) -> list[Element]:
    """The layers of tiles that Tiled shows, from the bottom up. The rest are named in the notes."""
    shown: list[Element] = []
    hidden: list[str] = []
    others: list[str] = []

    def gather(parent: Element) -> None:
        for layer in (child for child in parent if child.tag in _LAYERS):
            name = f"“{tidy(layer.get('name', ''))}”"
            if layer.get("visible", "").lower() in ("0", "false") or not number_in(layer, "opacity", 1):
                hidden.append(name)
            elif layer.tag == "group":
                gather(layer)
            elif layer.tag == "layer":
                shown.append(layer)
            else:
                others.append(name)

    gather(root)
    draft.note("Hidden layers, not read", hidden)
    draft.note("Layers of objects or pictures, not read", others)
    return shown


def _tiles(layer: Element) -> Iterator[tuple[int, int, int]]:
    """The row, column and global id of each tile in a layer."""
    data = next(layer.iterfind("data"), layer)
    for block in data.findall("chunk") or [data]:
        frame = layer if block is data else block
        left, top, width, height = (int(number_in(frame, key)) for key in ("x", "y", "width", "height"))
        try:
            gids = _decoded(block, data.get("encoding", ""), data.get("compression", "")) & _WITHOUT_FLIPS
        except (ValueError, OverflowError) as error:
            raise Refusal(f"The tiles of layer “{tidy(layer.get('name', ''))}” are damaged.") from error
        if len(gids) != width * height or width < 0:
            raise Refusal(
                f"Layer “{tidy(layer.get('name', ''))}” has {len(gids)} tiles for {width}×{height}."
            )
        check_count(int(np.count_nonzero(gids)))
        for index in np.flatnonzero(gids).tolist():
            yield top + index // width, left + index % width, int(gids[index])


def _decoded(block: Element, encoding: str, compression: str) -> NDArray[np.uint32]:
    if encoding != "base64":
        numbers = [tile.get("gid", "0") for tile in block.iterfind("tile")]
        return np.array(numbers or (block.text or "").replace(",", " ").split(), dtype=np.uint32)
    if compression not in ("", "zlib", "gzip"):
        raise Refusal(
            f"It is packed with {tidy(compression)}. In Map Properties, choose CSV or zlib instead."
        )
    content = base64.b64decode(block.text or "")
    return np.frombuffer(unpack(content) if compression else content, dtype="<u4")
