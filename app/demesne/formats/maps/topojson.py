"""TopoJSON: GeoJSON whose shapes are put together from shared arcs."""

from typing import Any

import numpy as np

from demesne.formats.maps.draft import Draft, tidy
from demesne.formats.maps.features import Line
from demesne.formats.maps.gis_layers import read_layers
from demesne.formats.maps.options import MapOptions
from demesne.model import Refusal

MAX_VERTICES = 10_000_000
_DEPTHS = {"LineString": 0, "MultiLineString": 1, "Polygon": 1, "MultiPolygon": 2}
"""How many lists lie around each list of arcs."""


def read(document: dict[str, Any], options: MapOptions) -> Draft:
    if not isinstance(objects := document.get("objects"), dict) or not objects:
        raise Refusal("It is TopoJSON without any objects.")
    try:
        topology = _Topology(document)
        layers = {tidy(title): topology.features(member) for title, member in objects.items()}
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
        raise Refusal("It is TopoJSON whose arcs or transform are damaged. Export it again.") from error
    return read_layers(layers, document.get("crs"), options)


class _Topology:
    def __init__(self, document: dict[str, Any]) -> None:
        transform = document.get("transform")
        self._scale, self._shift = (
            _positions([transform["scale"], transform["translate"]])
            if transform
            else _positions([[1, 1], [0, 0]])
        )
        # Quantised arcs hold the steps from each position to the next.
        self._arcs = [
            self._placed(_positions(arc).cumsum(axis=0) if transform else _positions(arc))
            for arc in document.get("arcs", [])
        ]
        self._vertices = 0

    def features(self, member: dict[str, Any]) -> list[dict[str, Any]]:
        members = member["geometries"] if member.get("type") == "GeometryCollection" else [member]
        return [{**each, "geometry": self._geometry(each)} for each in members if each]

    def _geometry(self, member: dict[str, Any]) -> dict[str, Any] | None:
        match kind := member.get("type"):
            case "GeometryCollection":
                return {"type": kind, "geometries": [*map(self._geometry, member["geometries"])]}
            case "Point" | "MultiPoint":
                positions = [member["coordinates"]] if kind == "Point" else member["coordinates"]
                return {"type": "MultiPoint", "coordinates": self._placed(_positions(positions)).tolist()}
            case str() if kind in _DEPTHS:
                return {"type": kind, "coordinates": self._lines(member["arcs"], _DEPTHS[kind])}
        return None

    def _lines(self, arcs: list[Any], depth: int) -> Any:
        if depth:
            return [self._lines(part, depth - 1) for part in arcs]
        pieces = [self._arcs[index] if index >= 0 else self._arcs[~index][::-1] for index in arcs]
        self._vertices += sum(map(len, pieces))
        if self._vertices > MAX_VERTICES:
            raise Refusal(f"It draws more than the limit of {MAX_VERTICES:,} points.")
        return np.concatenate([pieces[0], *(piece[1:] for piece in pieces[1:])]).tolist() if pieces else []

    def _placed(self, positions: Line) -> Line:
        placed: Line = positions * self._scale + self._shift
        return placed


def _positions(rows: list[Any]) -> Line:
    return np.array([row[:2] for row in rows], dtype=float).reshape(len(rows), 2)
