"""Demesne's own GeoJSON: ordinary features, and a `demesne` member for what has no shape."""

import re
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely import Polygon

from demesne.formats.maps.draft import Draft, tidy
from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.geo.coverage import Outline
from demesne.model import Place, Point, Refusal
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


def write_geojson(atlas: Atlas) -> bytes:
    """The map with north up, one feature a line. `read_map` reads it again unchanged."""
    member = msgspec.to_builtins(_Member(_VERSION, atlas.crossings, atlas.realms, atlas.places))
    if atlas.crossings:
        member["crossings"] = [
            {key: value for key, value in crossing.items() if value or key in ("one", "other")}
            for crossing in member["crossings"]
        ]
    features = b",\n".join(msgspec.json.encode(_feature(region)) for region in atlas.regions)
    return b'{"type":"FeatureCollection","%b":%b,"features":[\n%b\n]}\n' % (
        MEMBER.encode(),
        msgspec.json.encode(member),
        features,
    )


def _feature(region: Region) -> dict[str, Any]:
    properties: dict[str, object] = {"name": region.name}
    properties |= {
        key: int(value) if _WHOLE_NUMBER.fullmatch(value) else value for key, value in region.values.items()
    }
    if region.sea:
        properties["sea"] = True
    if region.label:
        properties |= {"label_x": float(region.label[0]), "label_y": 0.0 - float(region.label[1])}
    return {"type": "Feature", "properties": properties, "geometry": _geometry(region.outline)}


def _geometry(outline: Outline) -> dict[str, Any]:
    def rings(polygon: Polygon) -> list[Any]:
        flipped = [shapely.get_coordinates(ring) * (1, -1) + 0.0 for ring in shapely.get_rings(polygon)]
        return [(ring.astype(np.int64) if (ring % 1 == 0).all() else ring).tolist() for ring in flipped]

    if isinstance(outline, Polygon):
        return {"type": "Polygon", "coordinates": rings(outline)}
    return {"type": "MultiPolygon", "coordinates": [rings(part) for part in outline.geoms]}


def restore_member(member: Any, draft: Draft) -> None:
    if isinstance(member, dict) and isinstance(member.get("version"), int) and member["version"] > _VERSION:
        raise Refusal("It was saved by a newer version of Demesne.")
    try:
        saved = msgspec.convert(member, _Member)
    except msgspec.ValidationError as error:
        raise Refusal(f"Its `{MEMBER}` member is damaged: {error}.") from error
    draft.crossings, draft.realms, draft.places = saved.crossings, saved.realms, saved.places
    draft.tolerance = 0.0


def restore_region(properties: dict[str, Any], outline: Outline) -> Region:
    name = str(properties.get("name") or "")
    label: Point | None = None
    match properties.get("label_x"), properties.get("label_y"):
        case (int(x) | float(x), int(y) | float(y)):
            label = (float(x), 0.0 - y)
    values = {
        key: str(value)
        for key, value in properties.items()
        if key not in _OWN_PROPERTIES and value is not None
    }
    return Region(
        name if len(name) <= MAX_NAME else tidy(name), outline, bool(properties.get("sea")), values, label
    )
