"""A map that came from a GIS goes back to where it was."""

import json

import pytest
import shapely
from shapely import MultiPolygon, Polygon, box
from shapely.geometry import shape

from demesne.campaign import Campaign, read_game
from demesne.campaign.founding import found, to_atlas
from demesne.campaign.map_editing import merge, replace_map
from demesne.formats.maps import read_map, write_geojson

GRID = "urn:ogc:def:crs:EPSG::27700"
MAPS = {
    "degrees": [box(2.12345, 48.5, 3, 49.25), box(3, 48.5, 4.7, 49.25), box(4.7, 48.5, 5, 49.25)],
    "pacific": [
        box(174, -20, 178.1, -16),
        MultiPolygon([box(178.1, -20, 180, -16), box(-180, -20, -178.3, -16)]),
        box(-178.3, -20, -174, -16),
    ],
    "eastern longitudes": [box(x, 0, x + 10, 5) for x in (170, 180, 190)],
    "grid": [box(x, 200_000, x + 1000.5, 201_000) for x in (400_000, 401_000.5, 402_001)],
}


def atlas_of(folder, kind):
    features = [
        {"properties": {"name": name}, "geometry": outline.__geo_interface__}
        for name, outline in zip(("Ash", "Birch", "Cedar"), MAPS[kind], strict=True)
    ]
    crs = {"type": "name", "properties": {"name": GRID}} if kind == "grid" else None
    return read_back(folder, json.dumps({"crs": crs, "features": features}).encode())


def read_back(folder, content):
    (folder / "map.geojson").write_bytes(content)
    return read_map(folder / "map.geojson")[0]


def outlines_in(content):
    return [shape(feature["geometry"]) for feature in json.loads(content)["features"]]


@pytest.mark.parametrize("kind", MAPS)
def test_an_edited_and_reopened_map_exports_to_where_it_was(tmp_path, kind):
    game, _ = found("Test", "classic", 1, atlas_of(tmp_path, kind))
    with Campaign.create(tmp_path / "campaign", game) as campaign, campaign.edit("Merge") as game:
        merge(game, [1, 2])
    atlas = to_atlas(read_game(tmp_path / "campaign"))
    content = write_geojson(atlas)
    ash, birch, cedar = MAPS[kind]
    assert shapely.equals(outlines_in(content), [ash | birch, cedar]).all()
    assert (GRID in str(json.loads(content).get("crs"))) == (kind == "grid")

    again = read_back(tmp_path, content)
    assert (again.projection, again.notes) == (atlas.projection, [])
    assert all(new.outline.equals(old.outline) for new, old in zip(again.regions, atlas.regions, strict=True))


def test_an_export_in_degrees_imports_again_unchanged(tmp_path):
    atlas = atlas_of(tmp_path, "degrees")
    atlas.regions[0].label = (200.0, -5400.5)
    assert read_back(tmp_path, write_geojson(atlas)) == atlas


def test_a_slanting_border_across_180_degrees_still_joins_its_provinces(tmp_path):
    atlas = atlas_of(tmp_path, "pacific")
    left, top, right, bottom = atlas.regions[1].outline.bounds
    del atlas.regions[2]
    for region, corner in zip(atlas.regions, ((left, bottom), (right, top)), strict=True):
        region.outline = Polygon([(left, top), corner, (right, bottom)])
    again = read_back(tmp_path, write_geojson(atlas))
    assert again.notes == []
    for new, old in zip(again.regions, atlas.regions, strict=True):
        assert new.outline.hausdorff_distance(old.outline) < 1e-5


def test_replacing_the_map_replaces_its_projection(tmp_path):
    game, _ = found("Test", "classic", 1, atlas_of(tmp_path, "grid"))
    replace_map(game, atlas_of(tmp_path, "degrees"))
    assert shapely.equals(outlines_in(write_geojson(to_atlas(game))), MAPS["degrees"]).all()
