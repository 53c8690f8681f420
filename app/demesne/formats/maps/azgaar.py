"""The Full JSON export of Azgaar's Fantasy Map Generator."""

import re
from collections.abc import Container, Iterator
from typing import Any

import msgspec
import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString, Polygon

from demesne.formats.maps.azgaar_world import Cell, Land, Town, build, river
from demesne.formats.maps.draft import MAX_COORDINATE, Draft, tidy
from demesne.formats.maps.kinds import place_kind
from demesne.geo.atlas import Realm
from demesne.geo.courses import Road
from demesne.model import Place, Refusal
from demesne.model.entities import PlaceKind

MAX_CELLS = 200_000
SEA_LEVEL = 20
FULL_EXPORT = "In Azgaar's generator, choose Export, Export to JSON, Full."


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
    port: int | bool | None = 0
    burg: int | None = 0
    group: str | None = ""


Entries = list[_Entry | int | None]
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
    name: str | None = ""


class _Marker(Struct):
    i: int = 0
    type: str | None = ""
    x: float | None = None
    y: float | None = None
    hidden: bool | None = False


class _Route(Struct):
    group: str = ""
    name: str | None = ""
    points: list[list[float | None]] = []


class _Pack(Struct):
    cells: list[_Cell]
    vertices: list[_Vertex]
    features: Entries = []
    states: Entries = []
    provinces: Entries = []
    burgs: Entries = []
    rivers: list[_River] = []
    routes: list[_Route] = []
    markers: list[_Marker | None] = []


def read_full(document: dict[str, Any]) -> Draft:
    match document:
        case {"pack": {"cells": list(cells), "vertices": _}}:
            check_size(cells)
        case _:
            raise Refusal(f"This export of Azgaar's generator holds no shapes. {FULL_EXPORT}")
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
                water=cell.h < SEA_LEVEL,
                height=cell.h,
                biome=cell.biome,
                state=cell.state,
                province=cell.province,
                population=number(cell.pop),
                body=cell.f,
                on_road=(cell.road or 0) >= 5,
            )
            for cell, outline in zip(pack.cells, outlines, strict=True)
        ],
        provinces=names_of(pack.provinces),
        realms=realms_of(pack.states),
        lakes=names_of(pack.features),
    )
    land.towns = towns_of(pack.burgs, pack.provinces, range(len(outlines)))
    for town in land.towns:
        land.cells[town.cell].population += town.population
    land.markers = _places(pack.markers, document.get("notes"))
    middles = shapely.centroid(outlines)
    for each in pack.rivers:
        course = shapely.get_coordinates(middles[[cell for cell in each.cells if 0 <= cell < len(outlines)]])
        if len(course) >= 2:
            land.rivers.append(river(LineString(course), tidy(each.name or ""), number(each.discharge)))
    for route in pack.routes:
        points = [(number(point[0]), number(point[1])) for point in route.points if len(point) >= 2]
        if route.group == "roads" and len(points) >= 2:
            land.roads.append(Road(points, tidy(route.name or "")))
    draft = build(land)
    draft.note("Not read", _unread(document["pack"], pack))
    return draft


def towns_of(burgs: Entries, provinces: Entries, cells: Container[int]) -> list[Town]:
    seats = {province.burg for province in _living(provinces)}
    return [
        Town(
            name,
            burg.cell,
            (number(burg.x), number(burg.y)),
            number(burg.population),
            bool(burg.capital),
            _kind(burg),
            burg.i in seats,
        )
        for burg in _living(burgs)
        if burg.cell in cells and (name := tidy(burg.name or ""))
    ]


def _kind(burg: _Entry) -> PlaceKind:
    thousands = number(burg.population)
    by_size: PlaceKind = "city" if thousands >= 20 else "town" if thousands >= 2 else "village"
    return "city" if burg.capital else "port" if burg.port else place_kind(burg.group or "") or by_size


def _places(markers: list[_Marker | None], notes: Any) -> list[Place]:
    """A marker's name is in the note that has its number."""
    entries = [note for note in notes if isinstance(note, dict)] if isinstance(notes, list) else []
    names = {str(note.get("id")): tidy(str(note.get("name") or "")) for note in entries}
    places = []
    for marker in filter(None, markers):
        kind = place_kind(marker.type or "")
        name = names.get(f"marker{marker.i}") or kind.capitalize()
        if name and marker.x is not None and marker.type != "encounters":
            at = number(marker.x), number(marker.y)
            places.append(Place(name=name, at=at, kind=kind, secret=bool(marker.hidden)))
    return places


def _unread(members: dict[str, Any], pack: _Pack) -> list[str]:
    lists = [key for key in ("cultures", "religions", "zones") if members.get(key)]
    return [*lists, *sorted({tidy(route.group) for route in pack.routes} - {"roads", ""})]


def check_size(cells: list[Any]) -> None:
    if not 0 < len(cells) <= MAX_CELLS:
        raise Refusal(f"It has {len(cells):,} cells, and between 1 and {MAX_CELLS:,} can be read.")


def number(value: Any) -> float:
    """Old versions write numbers as strings, some with a unit after them."""
    found = re.match(r"-?\d{1,11}(\.\d+)?", str(value))
    return float(found[0]) if found else 0.0


def _living(entries: Entries) -> Iterator[_Entry]:
    return (entry for entry in entries if isinstance(entry, _Entry) and entry.i and not entry.removed)


def names_of(entries: Entries) -> dict[int, str]:
    return {entry.i: tidy(entry.name or "") for entry in _living(entries)}


def realms_of(states: Entries) -> dict[int, Realm]:
    realms: dict[int, Realm] = {}
    for state in _living(states):
        name = tidy(state.name or "") or f"State {state.i}"
        # Regents are known by name, so two states that share one would become one realm.
        if any(realm.name == name for realm in realms.values()):
            name = f"{name[:150]} {state.i}"
        colour = re.fullmatch("#[0-9a-fA-F]{6}", state.color or "")
        realms[state.i] = Realm(name, colour[0] if colour else "")
    return realms
