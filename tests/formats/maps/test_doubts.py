import pytest
import shapely

from drawings import six, square, svg


def geojson(*outlines):
    shapes = map(shapely.geometry.mapping, outlines)
    features = [{"type": "Feature", "properties": {}, "geometry": shape} for shape in shapes]
    return {"type": "FeatureCollection", "features": features}


def test_a_sound_map_raises_none(read):
    assert read("m.svg", svg(six())).notes == ""


def test_one_province_names_the_other_groups(read):
    body = f'<g id="Provinces">{six()}</g><g id="Frame">{square(0)}</g><g id="Key">{square(400)}</g>'
    first = read("m.svg", svg(body), groups=("Key",)).atlas.notes[0]
    assert first.startswith("Check the map: it has only one province.")
    assert "--group or “Provinces in”: Provinces and Frame." in first


def test_isolated_provinces_are_named_in_any_format(read):
    found = read("m.geojson", geojson(*(shapely.box(x, 0, x + 100, 100) for x in (0, 300, 600))))
    assert "3 of its 3 provinces have no neighbour (Province 1, Province 2 and Province 3)" in found.notes


def test_the_tolerance_that_is_advised_closes_the_gaps(read):
    apart = geojson(*(shapely.box(x, y, x + 100, y + 100) for x in (200, 310) for y in (200, 310)))
    assert "keeps 4 pairs of provinces apart" in (notes := read("m.geojson", apart).notes)
    assert "--tolerance 0.15 or “Weld gaps to” 15 %" in notes
    found = read("m.geojson", apart, tolerance=0.15)
    assert len(found.pairs) == 4
    assert "Check the map" not in found.notes


@pytest.mark.parametrize(("water", "is_doubted"), [("", True), ('class="water"', False)])
def test_sea_lanes_call_for_a_sea(read, water, is_doubted):
    body = six(Elm=water) + '<g id="searoutes"><path fill="none" d="M0 0L90 90"/></g>'
    assert ("no sea for ships" in read("m.svg", svg(body)).notes) == is_doubted
