"""The lines and points among a GIS file's features, as rivers, roads and places."""

from collections import defaultdict
from collections.abc import Sequence

import shapely
from shapely import LineString

from demesne.formats.maps.draft import Draft
from demesne.formats.maps.features import Feature
from demesne.formats.maps.kinds import LineKind, line_kind, only_classes_a_line, place_kind, says_large, words
from demesne.formats.maps.properties import YES, cell, choose_fields, classes_of, is_secret, keys_of
from demesne.formats.maps.ways import Way
from demesne.model import Place
from demesne.model.entities import PlaceKind

_NO = ("", "false", "no", "n", "0")
_LABEL_LIMITS = {"span": (0, 1e12), "turn": (-90, 90), "bend": (-150, 150)}


def add_landmarks(draft: Draft, features: Sequence[Feature]) -> list[Feature]:
    """Returns the features that are none."""
    layers = defaultdict(list)
    for feature in features:
        layers[feature.layer, bool(feature.lines)].append(feature)
    land = shapely.STRtree([region.outline for region in draft.regions])
    unused, ways = [], []
    for (_, are_lines), members in layers.items():
        key = _name_key(members, are_lines)
        for feature in members:
            name = cell(feature.properties.get(key))
            lines = [line for line in map(LineString, feature.lines) if len(land.query(line))]
            if lines and (kind := _line_kind(feature, name)) in ("river", "road"):
                is_large = kind == "river" and any(map(says_large, (*_sizes(feature), feature.layer)))
                ways += [
                    Way(line, kind, "" if only_classes_a_line(name) else name, is_large) for line in lines
                ]
            elif feature.points and name:
                draft.places.append(_place(feature, name))
            else:
                unused.append(feature)
    draft.add_ways(ways)
    return sorted(unused, key=lambda feature: feature.number)


def _name_key(features: list[Feature], are_lines: bool) -> str:
    rows = [feature.properties for feature in features]
    if are_lines:  # Many have no name, and their class or colour must not pass for one.
        keys = [
            key
            for key in keys_of(rows)
            if any(word in words(key) for word in ("nam", "nom", "title", "label"))
        ]
        rows = [{key: row.get(key) for key in keys} for row in rows]
    return choose_fields(rows, {}).get("name", "")


def _flags(feature: Feature) -> list[str]:
    """The keys that class a feature by being set, as `waterway` and `port` do."""
    return [key for key, value in feature.properties.items() if cell(value).lower() not in _NO]


def _line_kind(feature: Feature, name: str) -> LineKind:
    flags = [key for key in _flags(feature) if words(key) in ("river", "waterway", "road", "highway")]
    said = map(line_kind, (*classes_of(feature.properties), *flags, feature.layer))
    return next(filter(None, said), None) or line_kind(name, is_name=True)


def _sizes(feature: Feature) -> list[str]:
    sizes = [cell(value) for key, value in feature.properties.items() if words(key) in ("size", "river")]
    return sizes or classes_of(feature.properties)


def _place(feature: Feature, name: str) -> Place:
    row = {words(key): value for key, value in feature.properties.items()}
    flags = [key for key, value in row.items() if cell(value).lower() in YES and " " not in key]
    kinds = map(place_kind, (*classes_of(feature.properties), *flags, feature.layer))
    kind: PlaceKind = next(filter(None, kinds), "")
    span, turn, bend = (
        float(value) if isinstance(value := row.get(key), int | float) and low <= value <= high else 0
        for key, (low, high) in _LABEL_LIMITS.items()
    )
    x, y = feature.points[0].tolist()
    return Place(
        name=name, at=(x, y), kind=kind, secret=is_secret(feature.properties), span=span, turn=turn, bend=bend
    )
