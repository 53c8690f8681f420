"""The exports of Azgaar's Fantasy Map Generator: Full JSON, and GeoJSON of cells, rivers and routes."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString, Polygon

from demesne.formats.maps.azgaar_world import Cell, Land, Town, build
from demesne.formats.maps.draft import MAX_COORDINATE, Draft, tidy
from demesne.formats.maps.features import Feature, entries_of, parse_features, read_json
from demesne.formats.maps.projection import flip
from demesne.formats.maps.properties import cell as text_of
from demesne.formats.text import read_bytes
from demesne.geo.atlas import Realm
from demesne.model import Refusal

MAX_CELLS = 200_000
_SEA_LEVEL = 20
_FULL_EXPORT = "In Azgaar's generator, choose Export, Export to JSON, Full."


class _Entry(Struct):
    """A state, province, burg or lake."""

    i: int = 0
    name: str | None = ""
    removed: bool | None = False
    color: str | None = ""
    capital: int | bool | None = 0
    cell: int = 0
    x: float = 0
    y: float = 0
    population: float | None = 0


_Entries = list[_Entry | int | None]
"""The first is a placeholder, which may be a bare 0."""


class _Cell(Struct):
    v: list[int]
    h: float
    f: int = 0
    biome: int = 0
    state: int = 0
    province: int = 0
    pop: float | None = 0
    road: float | None = 0


class _Vertex(Struct):
    p: tuple[float, float]


class _River(Struct):
    cells: list[int] = []
    discharge: float | None = 0


class _Route(Struct):
    group: str = ""
    points: list[list[float | None]] = []


class _Pack(Struct):
    cells: list[_Cell]
    vertices: list[_Vertex]
    features: _Entries = []
    states: _Entries = []
    provinces: _Entries = []
    burgs: _Entries = []
    rivers: list[_River] = []
    routes: list[_Route] = []


def read_full(document: dict[str, Any]) -> Draft:
    match document:
        case {"pack": {"cells": list(cells), "vertices": _}}:
            _check_size(cells)
        case _:
            raise Refusal(f"This export of Azgaar's generator holds no shapes. {_FULL_EXPORT}")
    try:
        pack = msgspec.convert(document["pack"], _Pack, strict=False)
        corners = np.array([vertex.p for vertex in pack.vertices]).reshape(-1, 2)
        if not (np.abs(corners) < MAX_COORDINATE).all():
            raise Refusal("Some of its vertices are not numbers.")
        outlines = [Polygon(corners[cell.v] if len(cell.v) >= 3 else None) for cell in pack.cells]
    except (msgspec.ValidationError, IndexError, OverflowError) as error:
        raise Refusal(f"Its `pack` is damaged: {error}.") from error

    land = Land(
        [
            Cell(
                outline,
                water=cell.h < _SEA_LEVEL,
                height=cell.h,
                biome=cell.biome,
                state=cell.state,
                province=cell.province,
                population=_number(cell.pop),
                body=cell.f,
                on_road=(cell.road or 0) >= 5,
            )
            for cell, outline in zip(pack.cells, outlines, strict=True)
        ],
        provinces=_names(pack.provinces),
        realms=_realms(pack.states),
        lakes=_names(pack.features),
    )
    for burg in _living(pack.burgs):
        if 0 <= burg.cell < len(outlines) and (name := tidy(burg.name or "")):
            land.cells[burg.cell].population += _number(burg.population)
            at = (_number(burg.x), _number(burg.y))
            land.towns.append(Town(name, burg.cell, at, _number(burg.population), bool(burg.capital)))
    middles = shapely.centroid(outlines)
    for river in pack.rivers:
        course = shapely.get_coordinates(middles[[cell for cell in river.cells if 0 <= cell < len(outlines)]])
        if len(course) >= 2:
            land.rivers.append((LineString(course), _number(river.discharge)))
    for route in pack.routes:
        points = [(_number(point[0]), _number(point[1])) for point in route.points if len(point) >= 2]
        if route.group == "roads" and len(points) >= 2:
            land.roads.append(LineString(points))
    return build(land)


def read_cells(document: dict[str, Any], path: Path) -> Draft:
    _check_size(document["features"])
    features = [feature for feature in _features(document) if feature.polygons]
    heights = [_number(feature.properties.get("height")) for feature in features]
    lowest = min((height for f, height in zip(features, heights, strict=True) if not _is_water(f)), default=4)
    land = Land(
        [
            Cell(
                feature.outline(),
                water=_is_water(feature),
                height=_relative_height(height, lowest),
                biome=int(_number(feature.properties.get("biome"))),
                state=int(_number(feature.properties.get("state"))),
                province=int(_number(feature.properties.get("province"))),
                population=_number(feature.properties.get("population")),
            )
            for feature, height in zip(features, heights, strict=True)
        ]
    )
    land.provinces = {cell.province: f"Province {cell.province}" for cell in land.cells if cell.province}
    land.realms = {cell.state: Realm(f"State {cell.state}") for cell in land.cells if cell.state}
    notes = []
    if not _name_from_save(land, path):
        notes.append(f"This export holds no names. For those, make another. {_FULL_EXPORT}")
    for river in _lines_beside(path, "rivers", notes):
        land.rivers.append((LineString(river.lines[0]), _number(river.properties.get("discharge"))))
    for route in _lines_beside(path, "routes", notes):
        if any(text_of(route.properties.get(key)).startswith("road") for key in ("group", "type", "id")):
            land.roads.append(LineString(route.lines[0]))
    draft = build(land)
    draft.notes += notes
    return draft


def _check_size(cells: list[Any]) -> None:
    if not 0 < len(cells) <= MAX_CELLS:
        raise Refusal(f"It has {len(cells):,} cells, and between 1 and {MAX_CELLS:,} can be read.")


def _number(value: Any) -> float:
    """Old versions write numbers as strings, some with a unit after them."""
    found = re.match(r"-?\d{1,11}(\.\d+)?", str(value))
    return float(found[0]) if found else 0.0


def _living(entries: _Entries) -> Iterator[_Entry]:
    return (entry for entry in entries if isinstance(entry, _Entry) and entry.i and not entry.removed)


def _names(entries: _Entries) -> dict[int, str]:
    return {entry.i: tidy(entry.name or "") for entry in _living(entries)}


def _realms(states: _Entries) -> dict[int, Realm]:
    realms: dict[int, Realm] = {}
    for state in _living(states):
        name = tidy(state.name or "") or f"State {state.i}"
        # Regents are known by name, so two states that share one would become one realm.
        if any(realm.name == name for realm in realms.values()):
            name = f"{name[:150]} {state.i}"
        colour = re.fullmatch("#[0-9a-fA-F]{6}", state.color or "")
        realms[state.i] = Realm(name, colour[0] if colour else "")
    return realms


def _features(document: Any) -> list[Feature]:
    # Its degrees are the generator's pixels, scaled alike both ways, so they need no projection.
    features = parse_features(entries_of(document))
    flip(features)
    return features


def _is_water(feature: Feature) -> bool:
    kind = feature.properties.get("type")
    return kind in ("ocean", "lake") if kind else not _number(feature.properties.get("biome"))


def _relative_height(height: float, lowest: float) -> float:
    """A height in metres or feet on the generator's own scale, where the lowest land is 20."""
    metres = max(height, 0) / (3.281 if lowest > 10 else 1)
    return 18 + math.pow(metres, 1 / (1.8 if lowest in (3, 11) else 2))


def _beside(path: Path, word: str, pattern: str) -> list[Path]:
    """Files of the same map, the latest first. Their names differ after the map's: `Mones Rivers 2024-…`."""
    title = re.split("(?i)cells", path.stem)[0].lower().rstrip(" _-")
    start = re.compile(rf"{re.escape(title)}[ _-]*{word}", re.IGNORECASE)
    return sorted((file for file in path.parent.glob(pattern) if start.match(file.name)), reverse=True)


def _lines_beside(path: Path, word: str, notes: list[str]) -> list[Feature]:
    for file in _beside(path, word, "*json")[:1]:
        try:
            return [feature for feature in _features(read_json(file)) if feature.lines]
        except Refusal as refusal:
            notes.append(f"Left out the {word} of {file.name}. {refusal}")
    return []


def _name_from_save(land: Land, path: Path) -> bool:
    """Take names and colours from the saved .map, which has a line of JSON for each kind of thing."""
    for file in _beside(path, r"(\d|\.map)", "*.map")[:1]:
        with suppress(Refusal, msgspec.DecodeError, UnicodeError):
            lines = read_bytes(file).splitlines()
            states, provinces = _line_with(lines, b'"diplomacy":'), _line_with(lines, b'"burg":')
            if _names(provinces).keys() >= land.provinces.keys():
                land.provinces, land.realms = _names(provinces), _realms(states)
                return True
    return False


def _line_with(lines: list[bytes], key: bytes) -> _Entries:
    found = (line for line in lines if line.startswith(b"[") and key in line)
    return msgspec.json.decode(next(found, b""), type=_Entries)
