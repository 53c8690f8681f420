"""GeoJSON: a province for each feature with an area, and rivers, roads and places from the rest."""

from collections.abc import Sequence
from typing import Any

from demesne.formats.maps import saved
from demesne.formats.maps.draft import Draft, check_count, tidy
from demesne.formats.maps.features import Feature, entries_of, parse_features
from demesne.formats.maps.landmarks import add_landmarks
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.projection import project
from demesne.formats.maps.properties import (
    FEW_PROPERTIES,
    Properties,
    cell,
    choose_fields,
    is_water_class,
    is_water_layer,
    keys_of,
    region_from,
    water_keys,
)
from demesne.formats.terrain import names_water
from demesne.geo.atlas import Region, Routine
from demesne.model.names import fold


def read(document: Any, options: MapOptions) -> Draft:
    entries = entries_of(document)
    check_count(sum(map(_has_area, entries)))
    features = parse_features(entries)
    members = document if isinstance(document, dict) else {}
    if saved.MEMBER in members:
        return _saved_map(features, members[saved.MEMBER], options)
    return draft_of(features, members.get("crs"), options)


def draft_of(features: list[Feature], crs: object, options: MapOptions) -> Draft:
    """Also for the formats that hold the same features in another form."""
    notes: list[str] = []
    projection = project(features, crs, notes)
    areas = [feature for feature in features if feature.polygons]
    rows = [feature.properties for feature in areas]
    fields = choose_fields(rows, options.fields) if rows else {}
    regions = [region_from(feature.properties, fields, feature.outline()) for feature in areas]
    draft = Draft(regions, notes=notes, projection=projection, properties=keys_of(rows), fields=fields)
    _note_properties(draft, rows, options)
    if "sea" not in fields:
        _guess_seas(draft, rows)
    if len(layers := {feature.layer for feature in areas}) > 1:
        for layer in layers:
            _fit_layer([pair for pair in zip(regions, areas, strict=True) if pair[1].layer == layer])
    unused = add_landmarks(draft, [feature for feature in features if not feature.polygons])
    _note_faults(draft, areas, unused)
    return draft


def _fit_layer(members: list[tuple[Region, Feature]]) -> None:
    """One of several layers may be all water, and may keep its names in a property of its own."""
    key = choose_fields([feature.properties for _, feature in members], {}).get("name", "")
    is_unnamed = not any(region.name for region, _ in members)
    for region, feature in members:
        region.name = cell(feature.properties.get(key)) if is_unnamed else region.name
        region.sea |= is_water_layer(feature.layer)


def _has_area(entry: Any) -> bool:
    match entry:
        case {"geometry": {"type": "Polygon" | "MultiPolygon" | "GeometryCollection"}}:
            return True
    return False


def _saved_map(features: list[Feature], member: Any, options: MapOptions) -> Draft:
    features = [feature for feature in features if feature.polygons or not feature.lines]
    draft = saved.restore(features, member)
    rows = [feature.properties for feature in features]
    draft.properties, draft.fields = keys_of(rows), (fields := choose_fields(rows, options.fields))
    if moved := {field: fields[field] for field in options.fields if fields[field] != field}:
        for region, row in zip(draft.regions, rows, strict=True):
            chosen = region_from(row, moved, region.outline)
            region.name = chosen.name if "name" in moved else region.name
            region.values = {key: text for key, text in region.values.items() if key not in moved}
            region.values |= chosen.values
    return draft


def _note_properties(draft: Draft, rows: Sequence[Properties], options: MapOptions) -> None:
    key = draft.fields.get("name", "name")
    if "name" not in options.fields and fold(key) != "name":
        draft.notes.append(Routine(f"Took the names from the property “{tidy(key)}”."))
    used = {*draft.fields.values(), *water_keys(rows)}
    draft.note("Properties not read", [tidy(key) for key in draft.properties if key not in used])


def _guess_seas(draft: Draft, rows: Sequence[Properties]) -> None:
    """Water by its class, or else by its name. Real-world data has land called Red Sea and Ocean."""
    keys = water_keys(rows)
    by_name = not keys and len(draft.properties) <= FEW_PROPERTIES
    seas = []
    for region, row in zip(draft.regions, rows, strict=True):
        is_named = by_name and "terrain" not in region.values and names_water(region.name)
        if not region.sea and (is_named or any(is_water_class(row.get(key)) for key in keys)):
            region.sea = True
            seas.append(region.name or "one unnamed")
    draft.note(f"Took for sea, going by {f'the property “{tidy(keys[0])}”' if keys else 'the name'}", seas)


def _note_faults(draft: Draft, areas: list[Feature], unused: list[Feature]) -> None:
    def title(feature: Feature) -> str:
        name = cell(feature.properties.get(draft.fields.get("name", "name")))
        where = f" of {feature.layer}" if feature.layer else ""
        return f"feature {feature.number}{where}" + (f" ({name})" if name else "")

    draft.note("Dropped positions that are not numbers", [title(each) for each in areas if each.damaged])
    draft.note("Mended rings with too few or too many brackets", [title(f) for f in areas if f.misnested])
    drawn = [title(feature) for feature in unused if feature.lines or feature.points]
    draft.note("Left out as a line or a point", drawn)
    shapeless = [title(feature) for feature in unused if not (feature.lines or feature.points)]
    draft.note("Left out for having no usable geometry", shapeless)
