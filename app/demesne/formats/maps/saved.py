"""Demesne's own GeoJSON: ordinary features, and a `demesne` member for what has no shape."""

import re
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely import Polygon

from demesne.formats.maps import antimeridian
from demesne.formats.maps.draft import MAX_COORDINATE, Draft, tidy
from demesne.formats.maps.features import Feature
from demesne.formats.maps.projection import PLANE, from_plane, lay_out, to_plane
from demesne.formats.maps.saved_lines import ways_of
from demesne.formats.maps.ways import Way
from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.geo.coverage import Outline
from demesne.model import Course, Place, Projection, Refusal
from demesne.model.entities import MAX_NAME

MEMBER = "demesne"
_VERSION = 1
_OWN_PROPERTIES = ("name", "sea", "label_x", "label_y")
_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,8}")


class _Member(msgspec.Struct, omit_defaults=True):
    version: int
    crossings: list[Crossing] = []
    realms: list[Realm] = []
    places: list[Place] = []
    projection: Projection | None = None
    west: float | None = None
    """Where the map begins, if it has been cut at 180 degrees."""
    rivers: list[Course] = []


def write_geojson(atlas: Atlas) -> bytes:
    """The map where it was in a GIS, or with north up, one feature a line. `read_map` reads it unchanged."""
    projection = atlas.projection or PLANE
    outlines = shapely.transform(
        np.array([region.outline for region in atlas.regions], dtype=object),
        lambda points: from_plane(points, projection),
    )
    west = None
    if projection.wrapped and len(outlines):
        left, _, right, _ = shapely.total_bounds(outlines).tolist()
        # A map that goes more than once round the world could not be joined again.
        if right - left < 360:
            west, outlines = (left + right) / 2 - 180, np.array([*map(antimeridian.cut, outlines)])

    member = msgspec.to_builtins(
        _Member(_VERSION, atlas.crossings, atlas.realms, atlas.places, atlas.projection, west, atlas.rivers)
    )
    if atlas.crossings:
        member["crossings"] = [
            {key: value for key, value in crossing.items() if value or type(value) is int}
            for crossing in member["crossings"]
        ]
    crs = {"crs": {"type": "name", "properties": {"name": projection.crs}}} if projection.crs else {}
    head = msgspec.json.encode({"type": "FeatureCollection", **crs, MEMBER: member})
    areas = [
        _feature(region, outline, projection) for region, outline in zip(atlas.regions, outlines, strict=True)
    ]
    lines = [_line_feature(way, projection, is_cut=west is not None) for way in ways_of(atlas)]
    features = b",\n".join(map(msgspec.json.encode, [*areas, *lines]))
    return b'%b,"features":[\n%b\n]}\n' % (head.removesuffix(b"}"), features)


def _feature(region: Region, outline: Outline, projection: Projection) -> dict[str, Any]:
    properties: dict[str, object] = {"name": region.name}
    properties |= {
        key: int(value) if _WHOLE_NUMBER.fullmatch(value) else value for key, value in region.values.items()
    }
    if region.sea:
        properties["sea"] = True
    if region.label:
        properties["label_x"], properties["label_y"] = from_plane(np.array(region.label), projection).tolist()
    return {"type": "Feature", "properties": properties, "geometry": _geometry(outline)}


def _line_feature(way: Way, projection: Projection, is_cut: bool) -> dict[str, Any]:
    """For a GIS, and for reading back if it drops the member."""
    properties = {"name": way.name, "kind": way.kind}
    if way.kind == "river":
        properties["size"] = "large" if way.is_large else "moderate"
    line = shapely.transform(way.line, lambda points: from_plane(points, projection))
    parts = antimeridian.cut_line(line) if is_cut else [line]
    geometry = parts[0] if len(parts) == 1 else shapely.MultiLineString(parts)
    return {"type": "Feature", "properties": properties, "geometry": geometry.__geo_interface__}


def _geometry(outline: Outline) -> dict[str, Any]:
    def rings(polygon: Polygon) -> list[Any]:
        lines = map(shapely.get_coordinates, shapely.get_rings(polygon))
        return [(ring.astype(np.int64) if (ring % 1 == 0).all() else ring).tolist() for ring in lines]

    if isinstance(outline, Polygon):
        return {"type": "Polygon", "coordinates": rings(outline)}
    return {"type": "MultiPolygon", "coordinates": [rings(part) for part in outline.geoms]}


def restore(features: list[Feature], member: Any) -> Draft:
    saved = _checked(member)
    projection = saved.projection or PLANE
    if saved.west is not None:
        antimeridian.move_east(features, saved.west)
    lay_out(features, projection)
    # A feature that has lost its shape keeps its place, because crossings refer to features by index.
    regions = [_region(feature, projection) for feature in features]
    for region in regions if saved.west is not None else ():
        region.outline = antimeridian.uncut(region.outline)
    return Draft(
        regions,
        saved.crossings,
        saved.realms,
        saved.places,
        projection=saved.projection,
        rivers=saved.rivers,
        tolerance=0.0,
    )


def _checked(member: Any) -> _Member:
    if isinstance(member, dict) and isinstance(member.get("version"), int) and member["version"] > _VERSION:
        raise Refusal("It was saved by a newer version of Demesne.")
    try:
        saved = msgspec.convert(member, _Member)
    except msgspec.ValidationError as error:
        raise Refusal(f"Its `{MEMBER}` member is damaged: {error}.") from error
    projection = saved.projection or PLANE
    if not all(0.1 < scale < 1000 for scale in projection.scale) or not 0 <= (projection.decimals or 0) < 20:
        raise Refusal(f"Its `{MEMBER}` member is damaged: the projection is impossible.")
    if any(not 0 <= each.course < len(saved.rivers) for each in saved.crossings if each.course is not None):
        raise Refusal(f"Its `{MEMBER}` member is damaged: a border lies on a river that it lacks.")
    lines = (*(river.points for river in saved.rivers), *(crossing.way for crossing in saved.crossings))
    if not (np.abs([point for line in lines for point in line]) < MAX_COORDINATE).all():
        raise Refusal(f"Its `{MEMBER}` member is damaged: a river or road is not made of numbers.")
    return saved


def _region(feature: Feature, projection: Projection) -> Region:
    properties = feature.properties
    name = str(properties.get("name") or "")
    region = Region(name if len(name) <= MAX_NAME else tidy(name), feature.outline())
    region.sea = bool(properties.get("sea"))
    region.values = {
        key: str(value)
        for key, value in properties.items()
        if key not in _OWN_PROPERTIES and value is not None
    }
    match properties.get("label_x"), properties.get("label_y"):
        case (int(x) | float(x), int(y) | float(y)) if max(abs(x), abs(y)) < MAX_COORDINATE:
            across, down = to_plane(np.array([x, y], dtype=float), projection).tolist()
            region.label = (across, down)
    return region
