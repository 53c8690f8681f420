import numpy as np
import pytest
import shapely
from shapely import Polygon, box

from demesne.geo.coverage import touching_pairs, typical_width
from demesne.geo.generate import generate_world
from demesne.geo.trace import grow, trace
from demesne.geo.weld import weld
from demesne.model import Refusal

ROOK_PAIRS = {(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)}


def squares(margin):
    return [
        box(x, y, x + 100, y + 100).buffer(-margin, join_style="mitre")
        for y in (0, 100)
        for x in (0, 100, 200)
    ]


def test_a_sound_map_comes_back_as_it_is():
    welded = weld(squares(0))
    assert welded.outlines == squares(0)
    assert not welded.changed


@pytest.mark.parametrize("margin", [0.01, 1, 2, -0.01, -1, -2])
def test_gaps_and_overlaps_become_borders_but_corners_do_not(margin):
    outlines = weld(squares(margin)).outlines
    assert shapely.coverage_is_valid(outlines)
    assert touching_pairs(outlines) == ROOK_PAIRS
    assert not shapely.union_all(outlines).interiors


def test_the_tolerance_decides_what_is_a_strait():
    assert not touching_pairs(weld(squares(5)).outlines)
    assert touching_pairs(weld(squares(5), tolerance=0.15).outlines) == ROOK_PAIRS


def grid(columns, rows):
    """Squares 100 wide at these distances from the left and the top."""
    return [box(x, y, x + 100, y + 100) for y in rows for x in columns]


REALMS = grid(*[(0, 100.5, 210, 310.5)] * 2)
REALM_PAIRS = touching_pairs(grid(*[(0, 100, 200, 300)] * 2))
FRAME = box(-50, -50, 460, 460).difference(box(-0.5, -0.5, 411, 411))


def land_pairs(welded, count):
    assert shapely.coverage_is_valid(welded.outlines)
    return {pair for pair in touching_pairs(welded.outlines) if max(pair) < count}


@pytest.mark.parametrize("tolerance", [None, 0.1, 0.15, 0.4])
def test_a_thick_border_is_shared_among_those_beside_it(tolerance):
    welded = weld([*REALMS, FRAME], tolerance)
    assert land_pairs(welded, 16) == REALM_PAIRS
    assert welded.outlines[5].area == pytest.approx(105**2, rel=0.01)
    assert not shapely.union_all(welded.outlines).interiors
    assert not welded.gaps_left


def test_a_given_tolerance_alone_decides_and_what_is_left_is_known():
    welded = weld([*REALMS, FRAME], 0.05)
    assert welded.gaps_left.keys() == REALM_PAIRS - land_pairs(welded, 16)
    assert list(welded.gaps_left.values()) == pytest.approx([0.1425] * 8, abs=0.01)


def test_a_drawing_whose_borders_are_gaps_needs_no_frame():
    assert land_pairs(weld(REALMS, drawn=True), 16) == REALM_PAIRS
    assert land_pairs(weld(squares(5), drawn=True), 6) == ROOK_PAIRS


def test_an_open_channel_between_two_lands_is_a_strait():
    lands = grid((0, 100, 210, 310), (0, 100, 200, 300))
    assert land_pairs(weld(lands, drawn=True), 16) == touching_pairs(lands)


def test_a_sea_shows_in_straits_but_not_in_cracks():
    welded = weld([*REALMS, box(-200, -200, 600, 600)], drawn=True)
    assert len(land_pairs(welded, 16)) == 16
    assert land_pairs(welded, 16) < REALM_PAIRS
    assert welded.outlines[16].contains(shapely.Point(205, 205))


def test_capes_that_nearly_meet_and_a_lake_stay_open():
    isle = shapely.Point(352, 100).buffer(50)
    lake = shapely.Point(100, 100).buffer(9)
    welded = weld([*(square.difference(lake) for square in squares(0.1)), isle], drawn=True)
    assert touching_pairs(welded.outlines) == ROOK_PAIRS
    assert not shapely.contains_xy(welded.outlines, 100, 100).any()


@pytest.mark.parametrize(("seed", "margin"), [(1, 0.5), (2, 2), (3, 4), (4, 6)])
def test_irregular_provinces_drawn_apart_regain_their_neighbours_and_no_others(seed, margin):
    jitter = np.random.default_rng(seed).uniform(15, 85, (36, 2))
    towns = shapely.multipoints(np.mgrid[:6, :6].reshape(2, -1).T * 100 + jitter)
    cells = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(towns)), box(0, 0, 600, 600))
    true = touching_pairs(cells)
    long = {(one, other) for one, other in true if cells[one].intersection(cells[other]).length > 35}
    assert long <= land_pairs(weld(shapely.buffer(cells, -margin), drawn=True), 36) <= true


def test_shapes_simplified_one_by_one_regain_their_neighbours():
    outlines = np.array([region.outline for region in generate_world(60, 1).regions])
    width, true = typical_width(outlines), touching_pairs(outlines)
    long = {pair for pair in true if shapely.intersection(*outlines[list(pair)]).length > width / 4}
    assert long <= land_pairs(weld(shapely.simplify(outlines, width / 50), drawn=True), len(outlines)) <= true


def test_a_city_state_smaller_than_the_tolerance_survives():
    city = box(50, 50, 50.5, 50.5)
    assert weld([*squares(1), city]).outlines[-1].area == 0.25


def test_a_t_junction_gets_its_vertex():
    outlines = weld([box(0, 0, 2, 1), box(0, 1, 1, 2), box(1, 1, 2, 2)]).outlines
    assert touching_pairs(outlines) == {(0, 1), (0, 2), (1, 2)}


def test_an_island_is_cut_out_of_the_sea_it_lies_on():
    sea, island = weld([box(0, 0, 10, 10), box(4, 4, 6, 6)]).outlines
    assert (sea.area, island.area) == (96, 4)


def test_copies_and_backdrops_are_left_out():
    welded = weld([box(0, 0, 300, 200), *squares(0), box(0, 0, 100, 101)])
    assert (welded.backdrops, welded.duplicates) == ([0], [7])
    assert [outline.area for outline in welded.outlines] == [0, *[10_000] * 6, 0]


def test_a_bow_tie_keeps_both_halves():
    welded = weld([Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])])
    assert (welded.repaired, welded.outlines[0].area) == ([0], 2)


def test_an_islet_smaller_than_the_tolerance_survives():
    assert weld([*squares(1), box(400, 0, 400.5, 0.5)]).outlines[-1].area == 0.25


@pytest.mark.parametrize(
    "shapes",
    [
        [box(x, 0, x + 900, 900) for x in range(200)],
        [strip for x in range(0, 900, 9) for strip in (box(x, 0, x + 3, 900), box(0, x, 900, x + 3))],
    ],
)
def test_a_pile_is_refused(shapes):
    with pytest.raises(Refusal, match="piled"):
        weld(shapes)


@pytest.mark.parametrize("seed", range(8))
def test_tracing_keeps_exactly_the_contacts_between_pixels(seed):
    random = np.random.default_rng(seed)
    seeds = (random.integers(1, 40, (30, 30)) * (random.random((30, 30)) < 0.1 * (seed + 1))).astype(np.int32)
    labels = grow(seeds, seeds == 0, reach=2)
    outlines = trace(labels, 39)
    sides = [(labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])]
    contacts = {tuple(sorted(pair)) for a, b in sides for pair in zip(a.flat, b.flat, strict=True)}
    assert shapely.is_valid(outlines).all()
    assert shapely.coverage_is_valid(outlines)
    assert touching_pairs(outlines) == {(one - 1, other - 1) for one, other in contacts if 0 < one < other}


def test_tracing_straightens_stairs_and_keeps_true_corners():
    y, x = np.mgrid[:60, :200]
    upper, lower = trace(np.where(y < 10 + x / 5, 1, 2).astype(np.int32), 2)
    assert upper.intersection(lower).length == pytest.approx(np.hypot(200, 40), rel=0.005)
    assert upper.union(lower).equals(box(0, 0, 200, 60))
