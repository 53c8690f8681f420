"""Azgaar's GeoJSON of cells, with the rivers, routes and saved map that lie beside it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from demesne.formats.maps.azgaar import (
    FULL_EXPORT,
    SEA_LEVEL,
    Entries,
    check_size,
    names_of,
    number,
    realms_of,
    towns_of,
)
from demesne.formats.maps.azgaar_world import Cell, Land, build, river
from demesne.formats.maps.beside import files_in
from demesne.formats.maps.draft import Draft
from demesne.formats.maps.features import Feature, entries_of, parse_features, read_json
from demesne.formats.maps.projection import lay_out
from demesne.formats.maps.properties import cell as text_of
from demesne.formats.maps.ways import points_of
from demesne.formats.text import read_bytes
from demesne.geo.atlas import Realm, Routine
from demesne.geo.courses import Road
from demesne.model import Refusal
from demesne.model.names import counted

_PER_METRE = {"metres": 1.0, "feet": 3.281, "fathoms": 0.5468}
_USUAL_EXPONENTS = (2.0, 1.8)
_EXPONENTS = (*_USUAL_EXPONENTS, *np.arange(10, 31) / 10, *np.arange(100, 301) / 100)
"""The likeliest first."""
_FOOT = 18
"""The generator writes land of height h, from 20 to 100, as (h - 18) ** exponent metres."""


def read(document: dict[str, Any], path: Path) -> Draft:
    check_size(document["features"])
    features = _features(document)
    cells = [feature for feature in features if feature.polygons]
    if not cells:
        raise Refusal(f"None of its cells has an outline. {FULL_EXPORT}")
    notes: list[str] = []
    if shapeless := len(features) - len(cells):
        notes.append(f"Left out {counted(shapeless, 'cell')} without an outline.")
    land = Land([_cell(feature) for feature in cells])
    _rescale_heights(land.cells, notes)
    land.provinces = {cell.province: f"Province {cell.province}" for cell in land.cells if cell.province}
    land.realms = {cell.state: Realm(f"State {cell.state}") for cell in land.cells if cell.state}

    # The names of one map's files differ after the map's own: `Orm Rivers 2024-…`.
    title = re.escape(re.split("(?i)cells", path.stem)[0].rstrip(" _-")) + "[ _-]*"
    ids = {int(number(cell.properties["id"])): at for at, cell in enumerate(cells) if "id" in cell.properties}
    beside = partial(files_in, path.parent)
    if not _take_latest(beside(rf"{title}(\d.*)?\.map"), "names", partial(_add_names, land, ids), notes):
        notes.append(f"This export holds no names. For those, make another. {FULL_EXPORT}")
    _take_latest(beside(f"{title}rivers.*json"), "rivers", partial(_add_rivers, land), notes)
    _take_latest(beside(f"{title}routes.*json"), "roads", partial(_add_roads, land), notes)
    draft = build(land)
    draft.notes += notes
    draft.note("Not read", [file.name for file in beside(f"{title}(markers|zones|burgs).*(json|csv)")])
    return draft


def _features(document: Any) -> list[Feature]:
    # Its degrees are the generator's pixels, scaled alike both ways, so they need no projection.
    features = parse_features(entries_of(document))
    lay_out(features)
    return features


def _cell(feature: Feature) -> Cell:
    height, biome, state, province, population = (
        number(feature.properties.get(key)) for key in ("height", "biome", "state", "province", "population")
    )
    kind = feature.properties.get("type")
    water = kind in ("ocean", "lake") if kind else not biome
    return Cell(feature.outline(), water, height, int(biome), int(state), int(province), population)


def _rescale_heights(cells: list[Cell], notes: list[str]) -> None:
    """Put heights back on the generator's scale. The file names neither their unit nor their exponent."""
    dry = np.unique([cell.height for cell in cells if not cell.water])
    depths = np.unique([cell.height for cell in cells if cell.water])
    if not len(dry) or (len(depths) and 0 < depths[-1] < SEA_LEVEL <= dry[0] and dry[-1] <= 100):
        return

    def fit(scale: tuple[float, str]) -> float:
        exponent, unit = scale
        shallows = np.arange(1, SEA_LEVEL)
        soundings = _among(depths, (shallows - SEA_LEVEL) / shallows * 50 * _PER_METRE[unit])
        summits = _among(dry, np.arange(SEA_LEVEL - _FOOT, 101 - _FOOT) ** exponent * _PER_METRE[unit])
        return summits + soundings / 100

    # Some exponent fits any one height.
    exponent, unit = max(product(_EXPONENTS if len(dry) > 1 else _USUAL_EXPONENTS, _PER_METRE), key=fit)
    if fit((exponent, unit)) < 0.8:
        exponent, unit = 2, "feet" if dry[-1] > 9000 else "metres"
    notes.append(f"Took its heights to be in {unit}, with a height exponent of {exponent:g}.")
    for cell in cells:
        cell.height = round(_FOOT + (max(cell.height, 0) / _PER_METRE[unit]) ** (1 / exponent))


def _among(found: NDArray[np.float64], possible: NDArray[Any]) -> float:
    """The share of the heights found that the generator could have written."""
    return float(np.isin(found, np.floor(possible + 0.5)).sum() / max(len(found), 1))


def _take_latest(files: list[Path], what: str, take: Callable[[Path], None], notes: list[str]) -> bool:
    """Take the latest of the files that belongs to this map, and say what became of each."""
    taken = False
    for file in reversed(files):
        try:
            if taken:
                raise Refusal("A later one was read.")
            take(file)
        except Refusal as refusal:
            notes.append(f"Passed over {file.name}. {refusal}")
        else:
            notes.append(Routine(f"Took the {what} from {file.name}."))
            taken = True
    return taken


def _courses(land: Land, file: Path) -> list[tuple[LineString, dict[str, Any]]]:
    features = _features(read_json(file))
    courses = [(LineString(line), feature.properties) for feature in features for line in feature.lines]
    if not courses:
        raise Refusal("It holds no lines.")
    extent = shapely.box(*shapely.total_bounds([cell.outline for cell in land.cells]))
    if shapely.intersects(extent, [line for line, _ in courses]).mean() < 0.5:
        raise Refusal("Its lines lie outside the cells. Export both again from the same map.")
    return courses


def _add_rivers(land: Land, file: Path) -> None:
    land.rivers = [
        river(line, text_of(values.get("name")), number(values.get("discharge")))
        for line, values in _courses(land, file)
    ]


def _add_roads(land: Land, file: Path) -> None:
    land.roads = [
        Road(points_of(line), text_of(values.get("name")))
        for line, values in _courses(land, file)
        if any(text_of(values.get(key)).startswith("road") for key in ("group", "type", "id"))
    ]


def _add_names(land: Land, cells: dict[int, int], file: Path) -> None:
    """Take names, colours and towns from a saved map, which has a line of JSON for each kind of thing."""
    lines = [line for line in read_bytes(file).splitlines() if line.startswith(b"[")]
    try:
        states, provinces, burgs = (
            msgspec.json.decode(next((line for line in lines if key in line), b"[]"), type=Entries)
            for key in (b'"diplomacy":', b'"burg":', b'"citadel":')
        )
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("It is damaged.") from error
    if not states or not names_of(provinces).keys() >= land.provinces.keys():
        raise Refusal("It does not list these provinces.")
    land.provinces, land.realms = names_of(provinces), realms_of(states)
    # Its towns are placed in pixels, and the cells in degrees.
    for town in towns_of(burgs, provinces, cells):
        middle = land.cells[cells[town.cell]].outline.centroid
        land.towns.append(replace(town, cell=cells[town.cell], at=(middle.x, middle.y)))
