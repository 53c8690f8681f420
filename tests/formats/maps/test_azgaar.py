"""A map of six by four square cells: sea, two provinces and wild land, from west to east."""

from dataclasses import replace

import pytest
from shapely import LineString, box

from demesne.geo.atlas import Crossing, Realm
from demesne.model import Refusal

PROVINCE_OF_COLUMN = [0, 1, 1, 2, 2, 0]
CELLS = [(x, y) for y in range(4) for x in range(6)]


def full_export():
    cells = [
        {
            "v": [7 * y + x, 7 * y + x + 1, 7 * y + x + 8, 7 * y + x + 7],
            "h": [5, 25, 25, 72, 72, 25][x],
            "biome": [0, 6, 6, 4, 4, 1][x],
            "province": PROVINCE_OF_COLUMN[x],
            "state": min(PROVINCE_OF_COLUMN[x], 1),
            "pop": [0, 9, 9, 1, 1, 1][x],
        }
        for x, y in CELLS
    ]
    pack = {
        "cells": cells,
        "vertices": [{"p": [10 * x, 10 * y]} for y in range(5) for x in range(7)],
        "provinces": [0, {"i": 1, "name": "Ash"}, {"i": 2, "name": "Birch"}, {"i": 3, "removed": True}],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Orm", "color": "#aa0000"}],
        "burgs": [{}, {"i": 1, "name": "Tor", "cell": 4, "x": 45, "y": 5, "capital": 1}],
        "rivers": [{"cells": [2, 8, 14, 20, -1], "discharge": 900}],
        "routes": [
            {"group": "roads", "points": [[15, 15, 7], [45, 15, 10]]},
            {"group": "trails", "points": [[45, 15, 10], [55, 15, 11]]},
        ],
    }
    return {"info": {"mapName": "Orm"}, "pack": pack}


def collection(*pairs):
    return {"features": [{"properties": each, "geometry": shape.__geo_interface__} for shape, each in pairs]}


def cells_export(heights=(4, 4)):
    land = {"biome": 4, "state": 1, "type": "island"}
    return collection(
        *((box(x, 0, x + 1, 1), {**land, "height": h, "province": x + 1}) for x, h in enumerate(heights))
    )


def flags(crossings):
    return [replace(crossing, course=None, way=()) for crossing in crossings]


def test_the_full_export_gives_a_world(read):
    found = read("m.json", full_export())
    assert (found.names, found.seas) == (["Ash", "Birch", "Wilds 1", "Sea 1"], ["Sea 1"])
    assert found["Ash"].values == {"terrain": "forest", "ruler": "Orm", "level": "4"}
    assert found["Birch"].values == {"terrain": "mountains", "ruler": "Orm", "level": "1"}
    assert found["Wilds 1"].values == {"terrain": "desert", "level": "0"}
    assert found.atlas.realms == [Realm("Orm", "#aa0000", capital=1)]
    assert flags(found.atlas.crossings) == [Crossing(0, 1, river="large", bridge=True, road=True)]


def test_a_hatched_state_has_no_colour(read):
    export = full_export()
    export["pack"]["states"][1]["color"] = "url(#hatch7)"
    assert read("m.json", export).atlas.realms[0].colour == ""


def test_a_map_without_provinces_is_divided_by_state(read):
    export = full_export()
    export["pack"]["provinces"] = [0]
    land = [region for region in read("m.json", export).atlas.regions if not region.sea]
    assert len(land) > 2
    assert sum(region.outline.area for region in land if "ruler" in region.values) == 1600


@pytest.mark.parametrize("written", [int, str])
def test_cells_take_rivers_routes_and_names_from_the_files_beside_them(read, save, written):
    def properties(x):
        numbers = {"height": 4, "biome": 4 * bool(x), "state": bool(x), "province": PROVINCE_OF_COLUMN[x]}
        return {key: written(int(number)) for key, number in numbers.items()}

    cells = collection(*((box(x, y, x + 1, y + 1), properties(x)) for x, y in CELLS))
    save("Orm Rivers 2031-01-02.geojson", collection((LineString([(2.8, 0), (2.8, 4)]), {"discharge": 40})))
    save("Orm Routes 2031-01-03.geojson", collection((LineString([(4, 1), (5.5, 1)]), {"group": "roads"})))
    found = read("Orm Cells 2031-01-01.geojson", cells)
    assert found.names[:2] == ["Province 1", "Province 2"]
    assert flags(found.atlas.crossings) == [Crossing(0, 1, river="moderate"), Crossing(1, 2, road=True)]

    states = '[{"i":0,"diplomacy":[]},{"i":1,"name":"Orm"}]'
    save("Orm 2031.map", f'1.99|\n{states}\n[0,{{"i":1,"burg":0,"name":"Ash"}},{{"i":2,"name":"Birch"}}]')
    assert read("Orm Cells 2031-01-01.geojson", cells)["Birch"].values["ruler"] == "Orm"


def test_an_export_without_shapes_says_which_to_make(read):
    export = full_export()
    del export["pack"]["cells"]
    with pytest.raises(Refusal, match="Export to JSON, Full"):
        read("m.json", export)


@pytest.mark.parametrize("exponent", [1.5, 1.73, 1.8, 2, 2.2])
@pytest.mark.parametrize(("unit", "per_metre"), [("metres", 1), ("feet", 3.281), ("fathoms", 0.5468)])
def test_mountains_stand_in_any_unit_and_exponent(read, unit, per_metre, exponent):
    heights = [round((height - 18) ** exponent * per_metre) for height in (25, 49, 50, 68, 82)]
    found = read("Orm Cells.geojson", cells_export(heights))
    terrains = [region.values["terrain"] for region in found.atlas.regions]
    assert terrains == ["plains", "plains", "hills", "mountains", "high mountains"]
    assert f"in {unit}, with a height exponent of {exponent}." in found.notes


def test_cells_with_flat_rings_are_read_and_cells_without_any_are_refused(read):
    cells = cells_export()
    for cell in cells["features"]:
        cell["geometry"]["coordinates"] = cell["geometry"]["coordinates"][0]
    assert read("Orm Cells.geojson", cells).pairs == {(0, 1)}
    for cell in cells["features"]:
        cell["geometry"] = None
    with pytest.raises(Refusal, match="None of its cells has an outline"):
        read("Orm Cells.geojson", cells)


def test_every_file_beside_the_cells_is_accounted_for(read, save):
    for day, scale in ((1, 1), (2, 1), (3, 300)):
        road = LineString([(0.5 * scale, 0.5 * scale), (1.5 * scale, 0.5 * scale)])
        save(f"Orm Routes {day}.geojson", collection((road, {"group": "roads"})))
    save("Orm Markers.geojson", "{}")
    save("Orm.map", "1.99|")
    found = read("Orm Cells.geojson", cells_export())
    assert flags(found.atlas.crossings) == [Crossing(0, 1, road=True)]
    assert "Passed over Orm Routes 3.geojson. Its lines lie outside the cells." in found.notes
    assert "Took the roads from Orm Routes 2.geojson. Passed over Orm Routes 1.geojson." in found.notes
    assert "Passed over Orm.map" in found.notes
    assert "Not read: Orm Markers.geojson" in found.notes


def test_burgs_and_markers_become_seats_and_places_of_their_kind(read):
    export = full_export()
    pack = export["pack"]
    pack["provinces"][1]["burg"] = 2
    pack["burgs"] += [
        {"i": 2, "name": "Ash", "cell": 7, "x": 14, "y": 16, "population": 1},
        {"i": 3, "name": "Quay", "cell": 13, "x": 10, "y": 25, "population": 9, "port": 1},
    ]
    pack["markers"] = [{"i": 4, "type": "ruins", "x": 33, "y": 33}]
    export["notes"] = [{"id": "marker4", "name": "Old Hall"}]
    pack["rivers"][0]["name"], pack["routes"][0]["name"] = "Wend", "Salt Way"
    found = read("m.json", export)
    assert (found["Ash"].label, found["Birch"].label) == ((14, 16), (45, 5))
    assert {place.name: place.kind for place in found.atlas.places} == {
        "Tor": "city",
        "Quay": "port",
        "Old Hall": "ruin",
    }
    assert (found.atlas.rivers[0].name, found.atlas.crossings[0].road_name) == ("Wend", "Salt Way")
