"""A map in several layers, as TopoJSON and shapefiles hold it, and which of them are its provinces."""

from collections.abc import Mapping, Sequence
from typing import Any

import shapely

from demesne.formats.maps import geojson
from demesne.formats.maps.draft import Draft, check_count
from demesne.formats.maps.features import Feature, parse_features
from demesne.formats.maps.kinds import words
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.properties import is_water_layer
from demesne.model import Refusal
from demesne.model.names import did_you_mean, listed


def read_layers(layers: Mapping[str, list[Any]], crs: object, options: MapOptions) -> Draft:
    """Each layer is a list of GeoJSON features. The lines and points of all are read."""
    parsed = {title: parse_features(entries, title) for title, entries in layers.items()}
    areas = {title: [each for each in features if each.polygons] for title, features in parsed.items()}
    areas = {title: features for title, features in areas.items() if features}
    chosen = _likely(areas) if options.groups is None else _named(options.groups, list(areas))
    check_count(sum(len(areas[title]) for title in chosen))
    features = [each for title in parsed for each in parsed[title] if title in chosen or not each.polygons]
    draft = geojson.draft_of(features, crs, options)
    if len(areas) > 1 or options.groups:
        draft.groups, draft.chosen_groups = tuple(areas), tuple(title for title in areas if title in chosen)
    draft.note("Left out these groups", [title for title in areas if title not in chosen])
    return draft


def _named(names: Sequence[str], titles: list[str]) -> set[str]:
    if not names:
        raise Refusal("None of its groups is chosen as holding provinces.")
    chosen = set()
    for name in names:
        if not (found := {name} & {*titles} or {title for title in titles if words(title) == words(name)}):
            offer = f" Its groups are {listed(titles[:60])}." if titles else ""
            raise Refusal(f"It has no group “{name}” with shapes in it.{did_you_mean(name, titles)}{offer}")
        chosen |= found
    return chosen


def _likely(areas: Mapping[str, list[Feature]]) -> set[str]:
    """The finest division of the land, whatever lies beside it, and the water."""
    chosen = {title for title in areas if is_water_layer(title)}
    taken: list[shapely.Geometry] = []
    for title in sorted(
        areas.keys() - chosen, key=lambda one: ("provin" not in words(one), -len(areas[one]), one)
    ):
        outlines = [feature.outline() for feature in areas[title]]
        sample = shapely.point_on_surface(shapely.make_valid(outlines[:: len(outlines) // 50 + 1]))
        covered = shapely.STRtree(taken).query(sample, "within")[0]
        covering = shapely.STRtree(outlines).query(
            shapely.centroid(taken[:: len(taken) // 50 + 1]), "within"
        )[0]
        if len(set(covered)) <= 0.2 * len(sample) and len(set(covering)) <= 0.2 * min(len(taken), 50):
            chosen.add(title)
            taken += outlines
    return chosen
