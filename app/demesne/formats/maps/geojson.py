"""GeoJSON: a province for each feature with an area, and a place for each named point."""

from typing import Any

from demesne.formats.maps import saved
from demesne.formats.maps.draft import Draft, check_count
from demesne.formats.maps.features import Feature, entries_of, parse_features
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.projection import flip, project
from demesne.formats.maps.properties import cell, choose_fields, keys_of, region_from
from demesne.model import Place


def read(document: Any, options: MapOptions) -> Draft:
    entries = entries_of(document)
    check_count(sum(map(_has_area, entries)))
    features = parse_features(entries)
    members = document if isinstance(document, dict) else {}
    if saved.MEMBER in members:
        return _saved_map(features, members[saved.MEMBER], options)

    project(features, members.get("crs"))
    areas = [feature for feature in features if feature.polygons]
    rows = [feature.properties for feature in areas]
    fields = choose_fields(rows, options.fields) if rows else {}
    regions = [region_from(feature.properties, fields, feature.outline()) for feature in areas]
    draft = Draft(regions, properties=keys_of(rows), fields=fields)

    others = [feature for feature in features if not feature.polygons]
    place_key = choose_fields([feature.properties for feature in others if feature.points], {}).get(
        "name", ""
    )
    unused = []
    for feature in others:
        if feature.points and (name := cell(feature.properties.get(place_key))):
            x, y = feature.points[0].tolist()
            draft.places.append(Place(name=name, at=(x, y)))
        else:
            unused.append(feature)
    _note_faults(draft, areas, unused)
    return draft


def _has_area(entry: Any) -> bool:
    match entry:
        case {"geometry": {"type": "Polygon" | "MultiPolygon" | "GeometryCollection"}}:
            return True
    return False


def _saved_map(features: list[Feature], member: Any, options: MapOptions) -> Draft:
    flip(features)
    rows = [feature.properties for feature in features]
    # A feature that has lost its shape keeps its place, because crossings refer to features by index.
    regions = [saved.restore_region(feature.properties, feature.outline()) for feature in features]
    fields = choose_fields(rows, options.fields)
    draft = Draft(regions, properties=keys_of(rows), fields=fields)
    saved.restore_member(member, draft)
    if moved := {field: fields[field] for field in options.fields if fields[field] != field}:
        for region, row in zip(regions, rows, strict=True):
            chosen = region_from(row, moved, region.outline)
            region.name = chosen.name if "name" in moved else region.name
            region.values = {key: text for key, text in region.values.items() if key not in moved}
            region.values |= chosen.values
    return draft


def _note_faults(draft: Draft, areas: list[Feature], unused: list[Feature]) -> None:
    def title(feature: Feature) -> str:
        name = cell(feature.properties.get(draft.fields.get("name", "name")))
        return f"feature {feature.number}" + (f" ({name})" if name else "")

    draft.note("Dropped positions that are not numbers", [title(each) for each in areas if each.damaged])
    drawn = [title(feature) for feature in unused if feature.lines or feature.points]
    draft.note("Left out as a line or a point", drawn)
    shapeless = [title(feature) for feature in unused if not (feature.lines or feature.points)]
    draft.note("Left out for having no usable geometry", shapeless)
