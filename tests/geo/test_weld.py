import numpy as np
import pytest
import shapely
from shapely import Polygon, box

from demesne.geo.coverage import touching_pairs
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
