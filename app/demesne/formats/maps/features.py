"""The features of a GeoJSON file, however carelessly it was written."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon

from demesne.formats.maps.draft import MAX_COORDINATE
from demesne.formats.text import read_text
from demesne.geo.coverage import Outline
from demesne.model import Refusal

Line = NDArray[np.float64]
"""One row of x and y for each vertex."""

# JavaScript can cut an emoji in half, and half of one cannot be saved. The group matches what is sound.
_SURROGATES = re.compile(r"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w")


@dataclass
class Feature:
    number: int
    properties: dict[str, Any]
    polygons: list[list[Line]] = field(default_factory=list)
    """The rings of each, its shell first."""
    lines: list[Line] = field(default_factory=list)
    points: list[Line] = field(default_factory=list)
    damaged: bool = False
    misnested: bool = False
    multipart: bool = False
    layer: str = ""

    def outline(self) -> Outline:
        parts = [Polygon(shell, holes) for shell, *holes in self.polygons]
        return parts[0] if len(parts) == 1 and not self.multipart else MultiPolygon(parts)


def read_json(path: Path) -> Any:
    text = read_text(path)
    try:
        return json.loads(_SURROGATES.sub(lambda found: found[1] or "?", text))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"{path.name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from error
    except ValueError as error:
        raise Refusal(f"{path.name} is not valid JSON: a number in it is far too long.") from error


def entries_of(document: Any) -> list[Any]:
    """The features, still unparsed, of a collection, a lone feature or a bare geometry."""
    match document:
        case {"features": list(entries)} | list(entries):
            return entries
        case {"type": "Feature"}:
            return [document]
        case {"type": "GeometryCollection", "geometries": list(geometries)}:
            return [{"geometry": geometry} for geometry in geometries]
        case {"coordinates": _}:
            return [{"geometry": document}]
    raise Refusal("It is JSON, but neither GeoJSON nor an export of Azgaar's generator or Tiled.")


def parse_features(entries: list[Any], layer: str = "") -> list[Feature]:
    features = []
    for number, entry in enumerate(entries, 1):
        members = entry if isinstance(entry, dict) else {}
        properties = members.get("properties")
        feature = Feature(number, properties if isinstance(properties, dict) else {}, layer=layer)
        if not feature.properties and "id" in members:
            feature.properties = {"id": members["id"]}
        _add_geometry(feature, members.get("geometry"))
        features.append(feature)
    return features


def _add_geometry(feature: Feature, geometry: Any) -> None:
    match geometry:
        case {"type": "GeometryCollection", "geometries": list(members)}:
            for member in members:
                _add_geometry(feature, member)
        case {"type": "MultiPolygon" | "MultiLineString" | "MultiPoint" as kind, "coordinates": list(parts)}:
            feature.multipart = True
            for part in parts:
                _add_geometry(feature, {"type": kind.removeprefix("Multi"), "coordinates": part})
        case {"type": "Polygon", "coordinates": [[int() | float(), *_], *_] as ring}:
            feature.misnested = True
            _add_geometry(feature, {"type": "Polygon", "coordinates": [ring]})
        case {"type": "Polygon", "coordinates": [[[list(), *_], *_], *_] as parts}:
            feature.misnested = True
            _add_geometry(feature, {"type": "MultiPolygon", "coordinates": parts})
        case {"type": "Polygon", "coordinates": [_, *_] as rings}:
            shell, *holes = (_line(feature, ring) for ring in rings)
            if len(shell) >= 3:
                feature.polygons.append([shell, *(hole for hole in holes if len(hole) >= 3)])
        case {"type": "LineString", "coordinates": positions}:
            if len(line := _line(feature, positions)) >= 2:
                feature.lines.append(line)
        case {"type": "Point", "coordinates": position}:
            feature.points.extend(_line(feature, [position]))


def _line(feature: Feature, positions: Any) -> Line:
    """The positions that are pairs of numbers. Any other marks the feature as damaged."""
    try:
        line = np.array(positions, dtype=float)[:, (0, 1)]
    except (TypeError, ValueError, IndexError, OverflowError):
        line = np.empty(0)
    if line.ndim != 2:
        pairs = [_pair(position) for position in positions] if isinstance(positions, list) else []
        line = np.array(pairs).reshape(-1, 2)
    if np.abs(line).max(initial=0) < MAX_COORDINATE:
        return line
    feature.damaged = True
    sound: Line = line[(np.abs(line) < MAX_COORDINATE).all(axis=1)]
    return sound


def _pair(position: Any) -> tuple[float, float]:
    match position:
        case [int(x) | float(x), int(y) | float(y), *_] if max(abs(x), abs(y)) < MAX_COORDINATE:
            return float(x), float(y)
    return np.nan, np.nan
