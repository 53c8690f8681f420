"""Telling apart the kinds of map that are saved as JSON."""

from pathlib import Path

from demesne.formats.maps import geojson
from demesne.formats.maps.draft import Draft
from demesne.formats.maps.features import read_json
from demesne.formats.maps.options import MapOptions


def read(path: Path, options: MapOptions) -> Draft:
    document = read_json(path)
    match document:
        case {"pack": _} | {"info": {"mapName": _}}:
            from demesne.formats.maps import azgaar

            return azgaar.read_full(document)
        case {"features": list(entries)} if any(map(_is_azgaar_cell, entries[:10])):
            from demesne.formats.maps import azgaar_cells

            return azgaar_cells.read(document, path)
        case {"type": "Topology"}:
            from demesne.formats.maps import topojson

            return topojson.read(document, options)
        case {"orientation": _, "layers": _}:
            from demesne.formats.maps import tiled

            return tiled.read_document(document, path)
    return geojson.read(document, options)


def _is_azgaar_cell(entry: object) -> bool:
    match entry:
        case {"properties": {"biome": _, "state": _, "province": _, "height": _}}:
            return True
    return False
