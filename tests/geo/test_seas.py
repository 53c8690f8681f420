from collections import Counter

import networkx as nx
import pytest
import shapely
from shapely import box

from demesne.campaign.founding import found, to_atlas
from demesne.campaign.seas import add_seas
from demesne.geo.atlas import Atlas, Region
from demesne.geo.coverage import touching_pairs
from demesne.geo.hexes import hex_grid
from demesne.geo.seas import fill_with_seas, plan_seas
from demesne.model import Projection


def squares(size, without=()):
    spots = [(x, y) for x in range(size) for y in range(size) if (x, y) not in without]
    return [Region(f"{'BCDFGHKLMNPR'[x]}a{'bcdfghklmnpr'[y]}", box(x, y, x + 1, y + 1)) for x, y in spots]


def filled(regions, **more):
    atlas = Atlas(list(regions), **more)
    fill_with_seas(atlas)
    outlines = [region.outline for region in atlas.regions]
    assert shapely.is_valid(outlines).all() and shapely.coverage_is_valid(outlines)
    assert len({region.name for region in atlas.regions}) == len(outlines)
    for old, new in zip(regions, atlas.regions, strict=False):
        assert old.name == new.name
        assert old.sea or old.outline.hausdorff_distance(new.outline) < 1e-9
    assert plan_seas(atlas.regions, atlas.projection).added == []
    return atlas.regions, nx.Graph(touching_pairs(outlines))


def test_every_coast_has_one_to_three_seas_and_ships_reach_the_island():
    land = [*squares(8), Region("Skerry", box(20, 3, 20.5, 3.5))]
    regions, graph = filled(land)
    seas = range(len(land), len(regions))
    counts = Counter(shore for sea in seas for shore in graph[sea] if shore < len(land))
    assert len(counts) == 28 + 1 and max(counts.values()) <= 3
    assert nx.is_connected(graph.subgraph(seas))
    assert any("Skerry" in regions[sea].name for sea in graph[64])


def test_a_lake_needs_some_size():
    land = squares(7, without=[(3, 3)])
    land[8].outline -= box(1.4, 1.4, 1.6, 1.6)
    regions, _ = filled(land)
    [lake] = [region for region in regions if region.sea and box(0, 0, 7, 7).contains(region.outline)]
    assert lake.name.startswith("Lake ") and lake.outline.equals(box(3, 3, 4, 4))


def test_a_crack_brings_no_sea_inland():
    land = [Region("Ash", box(0, 0, 1, 3)), Region("Box", box(1.01, 0, 2, 3))]
    cap = shapely.Polygon([(0, 3), (1, 3), (1.01, 3), (2, 3), (2, 4), (0, 4)])
    regions, _ = filled([*land, Region("Cap", cap)])
    assert not any(shapely.contains_xy(region.outline, 1.005, 2) for region in regions)


def with_backdrop():
    land = squares(6)
    coast = shapely.coverage_union_all([region.outline for region in land])
    return [*land, Region("Grey Sea", box(-4, -4, 10, 10) - coast, sea=True)]


def test_a_backdrop_is_divided_and_nothing_is_added_around_it():
    regions, _ = filled(with_backdrop())
    areas = [region.outline.area for region in regions if region.sea]
    assert sum(areas) == pytest.approx(14 * 14 - 36) and max(areas) < 40


def test_a_sea_of_usual_size_is_kept_and_its_name_is_not_used_again():
    regions, _ = filled([Region("Ash", box(0, 0, 1, 1)), Region("Ash Sea", box(1, 0, 2, 1), sea=True)])
    assert regions[1].outline.equals(box(1, 0, 2, 1)) and len(regions) > 2


def test_seas_beside_numbered_provinces_are_not_named_by_number():
    regions, _ = filled(hex_grid(6, 5, False).regions)
    assert regions[30:] and not any(letter.isdigit() for sea in regions[30:] for letter in sea.name)


def test_seas_end_at_the_pole():
    regions, _ = filled(
        [Region("Ice", box(0, -89, 20, -60))], projection=Projection(scale=(1, 1), decimals=4)
    )
    assert shapely.total_bounds([region.outline for region in regions])[1] >= -90


@pytest.mark.parametrize("regions", [squares(5), with_backdrop()])
def test_a_running_game_gets_the_same_seas(regions):
    game, _ = found("Test", "classic", 1, Atlas(regions))
    assert "sea zones" in add_seas(game)[0]
    expected, graph = filled(regions)
    assert [(one.name, one.sea) for one in to_atlas(game).regions] == [
        (one.name, one.sea) for one in expected
    ]
    assert all({id - 1 for id in shape.touching} == {*graph[shape.id - 1]} for shape in game.world.shapes)
    assert add_seas(game) == ["The map has no open water left to add seas to."]
