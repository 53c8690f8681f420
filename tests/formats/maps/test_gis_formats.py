"""One map in three formats: Åsh with a hole, Box with an island, a river, a road and a fort."""

import json
import shutil

import pytest
import shapefile
import shapely
from shapely import LineString, Point, box
from typer.testing import CliRunner

from demesne.campaign import read_game
from demesne.cli.setting_up import app
from demesne.formats.maps import write_geojson
from demesne.model import Place, Refusal

LAYERS = {
    "shires": [
        (box(0, 0, 10, 10) - box(1, 1, 2, 2), {"name": "Åsh"}),
        (box(10, 0, 20, 10) | box(22, 0, 24, 2), {"name": "Box"}),
    ],
    "rivers": [(LineString([(11, 0), (11, 8)]), {"name": "Wend"})],
    "roads": [(LineString([(5, 5), (10, 7), (15, 5)]), {"name": "Salt Way"})],
    "forts": [(Point(4, 4), {"name": "Tor"})],
}
DEGREES = 'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]]'
GRID = f'PROJCS["Grid",{DEGREES},PARAMETER["False_Easting",4000.0],AUTHORITY["EPSG","27700"]]'


def geojson():
    return {
        "features": [
            {"properties": row | ({} if shape.area else {"type": title}), "geometry": shape.__geo_interface__}
            for title, members in LAYERS.items()
            for shape, row in members
        ]
    }


def topology(layers=LAYERS, quantised=False):
    arcs = []

    def packed(point):
        return [2 * (point[0] + 3), 4 * (point[1] - 1)] if quantised else list(point)

    def arc(points):
        points = [*map(packed, points)]
        steps = [[x - a, y - b] for (a, b), (x, y) in zip([(0, 0), *points], points, strict=False)]
        arcs.append(steps if quantised else points)
        return len(arcs) - 1

    def indexes(nested):
        if isinstance(nested[0][0], float):
            return [arc(nested[:2]), ~arc(nested[:0:-1])] if nested[2:] else [arc(nested)]
        return [*map(indexes, nested)]

    def member(shape, row):
        found = shape.__geo_interface__["coordinates"]
        body = {"arcs": indexes(found)} if shape.length else {"coordinates": packed(found)}
        return {"type": shape.geom_type, "properties": row, **body}

    objects = {
        title: {"type": "GeometryCollection", "geometries": [member(*each) for each in members]}
        for title, members in layers.items()
    }
    transform = {"transform": {"scale": [0.5, 0.25], "translate": [-3, 1]}} if quantised else {}
    return {"type": "Topology", "objects": objects, "arcs": arcs, **transform}


@pytest.fixture
def folder(tmp_path):
    for title, members in LAYERS.items():
        with shapefile.Writer(tmp_path / "gis" / title, encoding="cp1252") as writer:
            writer.field("name", "C")
            for shape, row in members:
                writer.shape(json.loads(shapely.to_geojson(shape)))
                writer.record(**row)
        (tmp_path / "gis" / f"{title}.cpg").unlink(missing_ok=True)
    return tmp_path / "gis"


def summary(found):
    atlas = found.atlas
    return found.names, [*shapely.normalize(found.outlines)], atlas.crossings, atlas.rivers, atlas.places


def test_lines_and_points_become_rivers_roads_and_places(read):
    atlas = read("m.geojson", geojson()).atlas
    [river], [crossing], [place] = atlas.rivers, atlas.crossings, atlas.places
    assert (river.name, river.points[-1][1], place.kind) == ("Wend", 0, "castle")
    assert (crossing.course, crossing.bridge, crossing.road_name) == (0, True, "Salt Way")


@pytest.mark.parametrize("quantised", [False, True])
def test_topojson_gives_the_same_map(read, quantised):
    assert summary(read("m.topojson", topology(quantised=quantised))) == summary(read("m.json", geojson()))


def test_the_finest_object_is_taken_unless_another_is_chosen(read):
    layers = {"land": [(box(0, 0, 20, 10), {"name": "Orm"})], **LAYERS}
    document = topology(layers | {"seas": [(box(0, 10, 20, 20), {"title": "Deeps"})]})
    found = read("m.json", document)
    assert (found.names, found.seas) == (["Åsh", "Box", "Deeps"], ["Deeps"])
    assert read("m.json", document, groups=("Land",)).names == ["Orm"]
    with pytest.raises(Refusal, match="Its groups are land, shires and seas"):
        read("m.json", document, groups=("towns",))


@pytest.mark.parametrize("form", ["plain", "capitals", "no index", "code page", "zip"])
def test_shapefiles_give_the_same_map(read, read_file, folder, form):
    path = folder / "shires.shp"
    if form == "capitals":
        for file in list(folder.iterdir()):
            file.rename(file.with_suffix(file.suffix.upper()))
        path = folder / "shires.SHP"
    elif form == "no index":
        (folder / "shires.shx").unlink()
    elif form == "code page":
        (folder / "shires.cpg").write_text("ANSI 1252\r\n")
        (folder / "shires.prj").write_text(DEGREES)
    elif form == "zip":
        (folder / "._shires.shp").write_bytes(b"\0\5\26\7")
        path = folder.parent / shutil.make_archive(str(folder), "zip", folder.parent, "gis")
    assert summary(read_file(path)) == summary(read("m.geojson", geojson()))


def test_without_its_table_a_shapefile_has_numbered_provinces(read_file, folder):
    (folder / "shires.dbf").unlink()
    found = read_file(folder / "shires.shp")
    assert found.names == ["Province 1", "Province 2"] and "shires.dbf is missing" in found.notes


def test_a_deleted_row_takes_its_shape_with_it(read_file, folder):
    table = folder / "shires.dbf"
    table.write_bytes(table.read_bytes().replace(b" \xc5sh", b"*\xc5sh"))
    found = read_file(folder / "shires.shp")
    assert found.names == ["Box"] and found.outlines[0].geom_type == "MultiPolygon"


def test_projected_coordinates_are_a_plane_and_a_layer_in_degrees_is_passed_over(read_file, folder):
    (folder / "shires.prj").write_text(GRID)
    (folder / "rivers.prj").write_text(DEGREES)
    found = read_file(folder / "shires.shp")
    assert (found["Åsh"].outline.bounds, found.atlas.rivers) == ((0, -10, 10, 0), [])
    assert found.atlas.projection.crs.endswith("27700") and "different coordinate systems" in found.notes


@pytest.mark.parametrize(
    ("chosen", "cut", "message"),
    [
        ("shires.shp", "shires.shp", "cut short"),
        ("shires.shp", "shires.dbf", "shires.dbf"),
        ("rivers.shp", "roads.shp", "lines or points"),
        ("shires.dbf", "roads.shp", "Choose the .shp"),
    ],
)
def test_a_wrong_or_damaged_file_is_named(read_file, folder, chosen, cut, message):
    (folder / cut).write_bytes((folder / cut).read_bytes()[:-70])
    with pytest.raises(Refusal, match=message):
        read_file(folder / chosen)


def test_an_export_keeps_rivers_roads_and_labels_and_shows_lines_to_a_gis(read):
    atlas = read("m.geojson", geojson()).atlas
    atlas.places.append(Place(name="Fells", at=(1, -2), kind="range", span=40, turn=-20, bend=30))
    atlas.notes = []
    content = write_geojson(atlas)
    assert read("again.geojson", content).atlas == atlas

    document = json.loads(content)
    assert document["features"][2]["geometry"] == {"type": "LineString", "coordinates": [[11, 8], [11, 0]]}
    del document["demesne"]
    plain = read("plain.geojson", document).atlas
    assert (plain.rivers, plain.crossings[0].road_name) == (atlas.rivers, "Salt Way")


def test_a_border_on_a_missing_river_is_refused(read):
    document = json.loads(write_geojson(read("m.geojson", geojson()).atlas))
    document["demesne"]["rivers"] = []
    with pytest.raises(Refusal, match="a river that it lacks"):
        read("m.geojson", document)


def test_new_and_remap_add_the_same_seas(folder, tmp_path):
    campaign, chosen = str(tmp_path / "campaign"), [str(folder / "shires.shp"), "--add-seas"]
    assert CliRunner().invoke(app, ["new", campaign, "--rules", "classic", "--map", *chosen]).exit_code == 0
    seas = [province for province in read_game(tmp_path / "campaign").world.provinces if province.sea]
    assert seas
    assert (
        f"{len(seas) + 2} provinces kept, 0 new"
        in CliRunner().invoke(app, ["remap", campaign, *chosen]).stdout
    )
