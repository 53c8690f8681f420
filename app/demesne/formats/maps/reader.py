"""Choosing the reader for a file. Each is imported when needed, so that the program starts fast."""

import re
from importlib import import_module
from pathlib import Path

import numpy as np
from shapely.errors import ShapelyError

from demesne.formats.maps.doubts import doubts
from demesne.formats.maps.draft import Draft, finish
from demesne.formats.maps.options import MapChoices, MapOptions
from demesne.geo.atlas import Atlas
from demesne.geo.seas import fill_with_seas
from demesne.model import Refusal

PICTURE_SUFFIXES = (".png", ".bmp", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".tga")
_SUFFIXES = {
    "json_files": (".geojson", ".json", ".topojson", ".tmj"),
    "shapefiles": (".shp", ".zip"),
    "svg": (".svg", ".svgz"),
    "picture": PICTURE_SUFFIXES,
    "triplea": (".txt",),
    "tiled": (".tmx",),
    "worldographer": (".wxx",),
}
_BEGINNINGS = {
    "json_files": rb"\A(\xef\xbb\xbf)?\s*\{",
    "picture": rb"\A(\x89PNG|\xff\xd8\xff|GIF8[79]a)",
    "shapefiles": rb"\A\x00\x00\x27\x0a",
    "svg": rb"<svg[\s>]",
    "tiled": rb"<map [^>]*orientation=",
}
_AZGAAR_SAVE = rb"\A(\xef\xbb\xbf)?\d+\.\d[\w.]*\|"
"""Its version comes first, and a drawing that is no use follows."""
_ADVICE = {
    (".map", ".gz"): "A saved map of Azgaar's generator holds no shapes. "
    "Open it there and choose Export, Export to JSON, Full.",
    (".dbf", ".shx", ".prj", ".cpg"): "Choose the .shp file beside it, and it will be read too.",
    (".gpkg", ".kml", ".kmz"): "Convert it to GeoJSON, for example with QGIS.",
    (".ai", ".eps", ".pdf"): "Save it as SVG or PNG.",
    (".hxm",): "Open it in Worldographer and save it as a .wxx file.",
}

MAP_PATTERNS = tuple(f"*{suffix}" for suffixes in _SUFFIXES.values() for suffix in suffixes)


def read_map(path: Path, options: MapOptions = MapOptions()) -> tuple[Atlas, MapChoices]:  # noqa: B008
    """The map in a file, welded into a coverage, and the choices that the file offers."""
    try:
        if options.tolerance is not None and not 0 <= options.tolerance <= 1:
            raise Refusal(f"The welding tolerance is {options.tolerance}, and must lie between 0 and 1.")
        with np.errstate(all="ignore"):
            draft: Draft = import_module(f"{__package__}.{_kind_of(path)}").read(path, options)
            if options.groups and not draft.groups:
                raise Refusal(
                    "Only a drawing has groups to choose from, or TopoJSON, or a zip of shapefiles."
                )
            atlas, tolerance = finish(draft, options.tolerance)
            if options.add_seas:
                fill_with_seas(atlas)
            atlas.notes[:0] = doubts(atlas, draft)
    except Refusal as refusal:
        if path.name in str(refusal):
            raise
        raise Refusal(f"{path.name} cannot be used as a map. {refusal}") from refusal
    except RecursionError as error:
        raise Refusal(f"{path.name} is nested too deeply to be a map.") from error
    except MemoryError as error:
        raise Refusal(f"{path.name} needs more memory than this computer has free.") from error
    except ShapelyError as error:
        raise Refusal(f"{path.name} has shapes that cannot be repaired: {error}.") from error
    chosen = MapOptions(draft.fields, draft.chosen_groups, draft.colour_table, tolerance, options.add_seas)
    return atlas, MapChoices(draft.properties, draft.groups, chosen)


def _kind_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            beginning = file.read(4096)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    if not beginning:
        raise Refusal("It is empty.")
    if path.name.lower() == "default.map":
        raise Refusal("Choose the picture of provinces beside it, and it will be read too.")
    suffix = path.suffix.lower()
    if re.match(_AZGAAR_SAVE, beginning):
        suffix, beginning = ".map", b""
    if suffix == ".zip" and beginning.startswith(b"PK"):
        beginning = b""  # What it holds may show through.
    by_content = (kind for kind, pattern in _BEGINNINGS.items() if re.search(pattern, beginning))
    by_suffix = (kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes)
    if kind := next(by_content, None) or next(by_suffix, None):
        return kind
    advice = next((text for suffixes, text in _ADVICE.items() if suffix in suffixes), None)
    raise Refusal(
        advice
        or "Demesne reads GeoJSON, TopoJSON, shapefiles, Azgaar's exports, SVG, pictures, "
        "TripleA's polygons.txt, and Tiled and Worldographer hex maps."
    )
