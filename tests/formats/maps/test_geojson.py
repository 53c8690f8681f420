import json

import pytest
from shapely import MultiPolygon, Point, Polygon, box

from demesne.formats.maps import write_geojson
from demesne.geo.atlas import Atlas, Crossing, Realm, Region
from demesne.model import Place, Refusal


def feature(shape, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": getattr(shape, "__geo_interface__", shape),
    }


def collection(*features):
    return {"type": "FeatureCollection", "features": features}


def row(*properties):
    return collection(*(feature(box(x, 0, x + 1, 1), **each) for x, each in enumerate(properties)))


@pytest.mark.parametrize("key", ["name", "NAME_1", "nom", "shire"])
def test_the_name_is_found_under_any_key(read, key):
    rows = [
        {"code": f"X{n}", "country_name": "Orm", key: name} for n, name in enumerate(["Ash", "Élan", "Ash"])
    ]
    assert read("m.geojson", row(*rows, {})).names == ["Ash", "Élan", "Ash", "Province 4"]


def test_game_values_are_taken_only_when_plain(read):
    game = read(
        "m.json",
        row({"name": "Ash", "Ruler": "Wirt", "terrain": "Marsh", "level": 3.0}, {"terrain": "Ocean"}),
    )
    assert game["Ash"].values == {"ruler": "Wirt", "terrain": "swamp", "level": "3"}
    assert game.seas == ["Sea 2"]
    census = {"NAME": "Ash", "LEVEL": 2, "TYPE": "County", "POP": 9, "ISO": "A", "TAX": 4}
    assert read("m.json", row(census))["Ash"].values == {}


def test_the_user_chooses_properties(read):
    document = row({"name": "Ash", "old": "Esk", "lord": "Wirt", "terrain": "hills"})
    chosen = read("m.geojson", document, fields={"name": "OLD", "ruler": "lord", "terrain": ""})
    assert chosen["Esk"].values == {"ruler": "Wirt"}
    assert chosen.choices.properties == ("name", "old", "lord", "terrain")
    with pytest.raises(Refusal, match=r"m\.geojson.*“lrod”.*lord"):
        read("m.geojson", document, fields={"ruler": "lrod"})


def test_north_is_up_and_degrees_are_not_squashed(read):
    south, north = read(
        "m.geojson", collection(feature(box(0, 59, 2, 60)), feature(box(0, 60, 2, 61)))
    ).outlines
    left, top, right, bottom = north.bounds
    assert north.centroid.y < south.centroid.y
    assert right - left == pytest.approx(bottom - top)


@pytest.mark.parametrize(
    "middle", [MultiPolygon([box(178, 0, 180, 4), box(-180, 0, -178, 4)]), box(-178, 0, 178, 4)]
)
def test_a_map_runs_on_across_180_degrees(read, middle):
    found = read("m.geojson", collection(*map(feature, [box(174, 0, 178, 4), middle, box(-178, 0, -174, 4)])))
    assert found.pairs == {(0, 1), (1, 2)}
    assert [outline.area for outline in found.outlines] == pytest.approx([found.outlines[0].area] * 3)


@pytest.mark.parametrize("reach", [100, 170, 180])
def test_a_wide_band_passes_through_greenwich(read, reach):
    shapes = [box(-reach, 0, reach, 30), box(-reach, -30, 0, 0), box(0, -30, reach, 0)]
    found = read("m.geojson", collection(*map(feature, shapes)))
    assert found.pairs == {(0, 1), (0, 2), (1, 2)}
    assert found.outlines[0].area == pytest.approx(2 * found.outlines[1].area)


def test_an_edge_that_would_cut_through_other_lands_crosses_180_degrees(read):
    isle = Polygon([(179, 1), (-179, 1), (-179, 2), (179, 2)])
    found = read("m.geojson", collection(feature(isle), feature(box(0, 0, 2, 3))))
    assert found.outlines[0].area == pytest.approx(found.outlines[1].area / 3, rel=0.001)
    assert "cross 180 degrees" in found.notes


def test_rings_with_the_wrong_number_of_brackets_are_read(read):
    flat, deep = [[0, 0], [1, 0], [1, 1], [0, 1]], [[[[1, 0], [2, 0], [2, 1], [1, 1]]]]
    shapes = ({"type": "Polygon", "coordinates": rings} for rings in (flat, deep))
    found = read("m.geojson", collection(*map(feature, shapes)))
    assert found.pairs == {(0, 1)}
    assert "brackets: feature 1 and feature 2" in found.notes


@pytest.mark.parametrize(
    ("properties", "seas"),
    [
        ({"name": "Mere", "type": "Lake"}, ["Mere"]),
        ({"name": "Mere", "province_type": "deep_ocean"}, ["Mere"]),
        ({"name": "Mere", "water": "lake"}, ["Mere"]),
        ({"name": "Grey Sea"}, ["Grey Sea"]),
        ({"name": "Grey Sea", "sea": False}, []),
        ({"name": "Wells-on-Sea"}, []),
        ({"name": "Red Sea", **dict.fromkeys("abcde", 1)}, []),
    ],
)
def test_water_is_known_by_class_or_name(read, properties, seas):
    assert read("m.geojson", row({"name": "Ash"}, properties)).seas == seas


def test_guesses_and_unread_properties_are_named(read):
    assert read("m.geojson", row({"shire": "Ash", "pop": 4}, {"shire": "Grey Sea"})).atlas.notes[1:] == [
        "Took the names from the property “shire”.",
        "Properties not read: pop.",
        "Took for sea, going by the name: Grey Sea.",
    ]


def test_a_point_marked_secret_is_a_secret_place(read):
    points = [feature(Point(0.5, 0.5), name=name, gm_only=name == "Lair") for name in ("Lair", "Ford")]
    places = read("m.geojson", collection(feature(box(0, 0, 1, 1)), *points)).atlas.places
    assert [(place.name, place.secret) for place in places] == [("Lair", True), ("Ford", False)]


def test_faulty_features_are_mended_or_named(read):
    ring = [[0, 0, 9], [1, 0], [None, None], [1, 1], [0, 1]]
    found = read(
        "m.geojson",
        collection(
            None,
            feature(None, name="Ghost"),
            feature({"type": "Polygon", "coordinates": [ring]}, name="Ash"),
            feature({"type": "Point", "coordinates": [0.5, 0.5]}, name="Ashby"),
        ),
    )
    assert found.names == ["Ash"]
    assert "feature 1 and feature 2 (Ghost)" in found.notes
    assert "not numbers: feature 3 (Ash)" in found.notes
    assert [place.name for place in found.atlas.places] == ["Ashby"]


def test_a_saved_map_is_read_again_unchanged(read):
    isle = box(5.1, 1 / 3, 6, 0.7)
    atlas = Atlas(
        [
            Region("Ash  “x”", box(0, 0, 4, 2), values={"level": "3", "goods": "007"}, label=(1.5, 0.25)),
            Region("Ash  “x”", MultiPolygon([box(0, 2, 4, 3), isle]), values={"terrain": "Light Wood"}),
            Region("Deep", box(4, 0, 8, 2).difference(isle), sea=True),
        ],
        [Crossing(0, 1, river="large", bridge=True), Crossing(0, 2, blocked=True)],
        [Realm("Wirt", "#102030", capital=0), Realm("Bensien")],
        [Place(name="Ford", at=(1.0, 2.0), note="Shallow", secret=True)],
    )
    content = write_geojson(atlas)
    assert read("m.geojson", content).atlas == atlas
    assert [4, -2] in json.loads(content)["features"][0]["geometry"]["coordinates"][0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("m.geojson", "", "empty"),
        ("m.geojson", '{\n"type": }', "line 2"),
        ("m.geojson", "[" * 100_000, "nested"),
        ("m.geojson", '{"a": ' + "9" * 5000 + "}", "not valid JSON"),
        ("m.json", {"type": "Topology"}, "TopoJSON"),
        ("m.json", collection(), "no closed shapes"),
        ("m.json", collection(*[{"geometry": {"type": "Polygon"}}] * 50_001), "limit is 50,000"),
        ("m.json", {"demesne": {"version": 2}, "features": []}, "newer version"),
        ("m.map", "1.99|File can be loaded in", "Export to JSON, Full"),
        ("old.map", '1.22|Saved|2020-1-1\nmi|4\n<svg id="map"></svg>', "Export to JSON, Full"),
        ("default.map", "sea_starts = { 2 }", "picture of provinces"),
        ("m.docx", "PK", "Demesne reads GeoJSON"),
        ("m.png", "not one", "not a picture"),
        ("m.txt", "Dear players", "Line 1"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        read(name, content)


def test_content_outweighs_a_wrong_extension(read):
    assert read("m.txt", row({"name": "Ash"})).names == ["Ash"]


def test_half_an_emoji_does_not_spoil_a_name(read):
    assert read("m.json", row({"name": "Ash \ud83c \U0001f3f0 \\ud83c"})).names == [
        "Ash ? \U0001f3f0 \\ud83c"
    ]


@pytest.mark.parametrize(
    ("name", "encoding"), [("甲番糕辩", "utf-8"), ("Élan", "utf-16"), ("Élan", "cp1252")]
)
def test_names_survive_their_encoding(read, name, encoding):
    text = json.dumps(row({"name": name}, {"name": "Ash"}), ensure_ascii=False, indent=1)
    assert read("m.json", text.encode(encoding)).names == [name, "Ash"]
