"""Worldographer's .wxx hex maps."""

from pathlib import Path
from xml.etree.ElementTree import Element

import shapely

from demesne.formats.maps.draft import MAX_COORDINATE, Draft, check_count, tidy
from demesne.formats.maps.hex_grid import HexGrid
from demesne.formats.maps.kinds import place_kind
from demesne.formats.maps.markup import number_in, read_xml
from demesne.formats.maps.options import MapOptions
from demesne.formats.terrain import terrain_in
from demesne.model import Place, Refusal
from demesne.model.names import counted

_HEX_SIZE = 300
"""Features are placed as if each hex were this wide and this high."""
_UNREAD = {
    "drawn shapes such as rivers and roads": "shapes/shape",
    "terrain on further layers": "extraTerrain/*/terrainAndLocation",
    "notes": "notes/note",
    "world information": "informations/information",
}


def read(path: Path, _options: MapOptions) -> Draft:
    root = read_xml(path)
    # Despite its name, a tilerow is a column.
    columns = [(column.text or "").strip().splitlines() for column in root.iterfind("tiles/tilerow")]
    if not columns:
        raise Refusal("It has no tiles, so it is not a Worldographer map.")
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise Refusal("It is not a map of hexes in columns or rows.")
    check_count(sum(map(len, columns)))

    words = root.findtext("terrainmap", "").strip().split("\t")
    kinds = dict(zip(words[1::2], words[::2], strict=False))
    terrains = {number: terrain_in(kind) for number, kind in kinds.items()}
    grid = HexGrid(in_columns=root.get("hexOrientation") == "COLUMNS")
    draft = Draft([], seamless=True)
    for column, tiles in enumerate(columns):
        for row, tile in enumerate(tiles):
            draft.regions.append(grid.region(column, row, terrains.get(tile.partition("\t")[0], "")))
    unknown = [tidy(kind) for number, kind in kinds.items() if not terrains[number] and kind != "Blank"]
    draft.note("These terrains have no counterpart", unknown)
    _add_places(root, grid, draft)
    draft.note("Not read", [what for what, tags in _UNREAD.items() if root.find(tags) is not None])
    return draft


def _add_places(root: Element, grid: HexGrid, draft: Draft) -> None:
    """Make a place of each label. A feature's label names its hex too, unless it is the GM's secret."""
    hexes = shapely.STRtree([region.outline for region in draft.regions])
    hidden = [each.get("name", "") for each in root.iterfind("maplayer") if each.get("isVisible") == "false"]
    draft.note("Hidden layers, whose features and labels are not read", [f"“{tidy(n)}”" for n in hidden])
    unlabelled = 0
    for marker in (*root.iterfind("features/feature"), *root.iterfind("labels/label")):
        name, location = tidy("".join(marker.itertext())), marker.find("location")
        if any(part.get("mapLayer") in hidden for part in marker.iter()):
            continue
        if not name or location is None:
            unlabelled += 1
            continue
        x, y = (number_in(location, key, limit=MAX_COORDINATE) / _HEX_SIZE for key in "xy")
        at = grid.point(4 * x, 2 * y) if grid.in_columns else grid.point(4 * y, 2 * x)
        secret = any(part.get("isGMOnly") == "true" for part in marker.iter())
        kind = place_kind(marker.get("type", "").rpartition("/")[2]) if marker.tag == "feature" else ""
        draft.places.append(Place(name=name, at=at, kind=kind, secret=secret))
        if marker.tag == "feature" and not secret:
            for index in hexes.query(shapely.Point(at), predicate="within"):
                draft.regions[index].name = name
    if unlabelled:
        draft.notes.append(f"Left out {counted(unlabelled, 'feature')} without a label.")
