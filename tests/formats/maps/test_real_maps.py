"""Other people's maps, which are not part of the project. These skip when they are absent."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")


def test_virginia_has_exactly_the_published_neighbours(read_file):
    found = read_file(SAMPLES / "admin/virginia.geojson", fields={"name": "POLY_ID"})
    lines = (SAMPLES / "admin/virginia_rook.gal").read_text().splitlines()[1:]
    published = {
        frozenset((head.split()[0], other))
        for head, others in zip(lines[::2], lines[1::2], strict=True)
        for other in others.split()
    }
    assert {frozenset(found.names[index] for index in pair) for pair in found.pairs} == published


@pytest.mark.parametrize(
    ("name", "provinces", "pairs"),
    [("fr_regions_2015", 22, 43), ("ne_110m_us_states", 51, 109), ("ne_110m_countries", 177, 313)],
)
def test_administrative_maps(read_file, name, provinces, pairs):
    found = read_file(SAMPLES / f"admin/{name}.geojson")
    assert (len(found.names), len(found.pairs)) == (provinces, pairs)
    assert "Check the map" not in found.notes


def test_sturlungs_shapes_alone_give_nearly_all_753_connections(read_file):
    crossings = read_file(SAMPLES / "triplea/sturlungs/polygons.txt").atlas.crossings
    assert sum(crossing.link for crossing in crossings) <= 7
    assert sum(crossing.blocked for crossing in crossings) <= 7


def test_the_fjords_of_an_outline_picture_are_not_rivers(read_file):
    found = read_file(SAMPLES / "triplea/sturlungs/map.png")
    assert len(found.names) <= 298
    assert found.atlas.crossings == []


def test_cerilia_has_its_provinces_and_none_of_its_ornaments(read_file):
    found = read_file(SAMPLES / "birthright/cerilia.svg")
    assert len(set(found.names)) == len(found.names) == 928
    assert len(found.pairs) == pytest.approx(2221, abs=5)
    assert "Check the map" not in found.notes
