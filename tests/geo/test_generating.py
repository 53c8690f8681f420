import networkx as nx
import pytest
import shapely

from demesne.campaign.founding import found
from demesne.geo.coverage import touching_pairs
from demesne.geo.generate import SHAPES, Recipe, generate_world
from demesne.geo.hexes import hex_grid
from demesne.model import Refusal
from demesne.routes import adjacency
from demesne.rules import RULESET_IDS


@pytest.mark.parametrize(("provinces", "seed"), [(2, 0), (7, 1), (40, 2), (40, 3)])
def test_a_world_is_a_connected_coverage_whose_rivers_reach_the_sea(provinces, seed):
    atlas = generate_world(provinces, seed)
    outlines = [region.outline for region in atlas.regions]
    assert shapely.coverage_is_valid(outlines)
    assert sum(not region.sea for region in atlas.regions) == provinces
    assert len({region.name for region in atlas.regions}) == len(atlas.regions)
    assert nx.is_connected(
        adjacency(found("Test", "classic", seed, atlas)[0].world).subgraph(range(1, provinces + 1))
    )
    rivers = [outlines[c.one].intersection(outlines[c.other]) for c in atlas.crossings if c.river]
    sea = shapely.union_all(outlines[provinces:])
    assert rivers or provinces < 10
    assert all(
        system.intersects(sea)
        for system in shapely.get_parts(shapely.union_all(shapely.buffer(rivers, 0.01)))
    )


def test_a_seed_always_gives_the_same_world():
    assert generate_world(12, 5) == generate_world(12, 5) != generate_world(12, 6)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_generated_world_is_legal(ruleset):
    game, notes = found("Test", ruleset, 4, generate_world(25, 4), populated=True)
    assert (notes, list(game.ruleset.breaches(game))) == ([], [])
    assert len(game.world.regents) >= 2


@pytest.mark.parametrize("pointy", [False, True])
def test_hexes_are_numbered_and_share_their_edges(pointy):
    regions = hex_grid(5, 4, pointy).regions
    assert (regions[0].name, regions[-1].name) == ("0101", "0504")
    assert len(touching_pairs([region.outline for region in regions])) == 3 * 20 - 2 * (5 + 4) + 1
    left, top, right, bottom = regions[0].outline.bounds
    assert (bottom - top > right - left) == pointy


def test_sizes_past_the_limit_are_refused():
    for make in (lambda: hex_grid(10**6, 10**6), lambda: generate_world(10**9, 1), lambda: hex_grid(0, 3)):
        with pytest.raises(Refusal):
            make()


@pytest.mark.parametrize(
    ("shape", "names"), list(zip(SHAPES, ("english", "norse", "latin", "celtic"), strict=True))
)
def test_a_recipe_is_followed(shape, names):
    atlas = generate_world(60, 3, Recipe(shape, "cold", 5, names))
    land = [region for region in atlas.regions if not region.sea]
    whole = shapely.get_parts(shapely.coverage_union_all([region.outline for region in land]))
    terrains = {region.values["terrain"] for region in land}
    assert (len(atlas.realms), "tundra" in terrains, "desert" in terrains) == (5, True, False)
    assert (max(shapely.area(whole)) < shapely.area(whole).sum() / 2) == (shape == "islands")
    assert all(region.outline.contains(shapely.Point(region.label)) for region in land if region.label)


def test_mountains_form_ranges_rivers_rise_near_them_and_roads_join_the_capitals():
    atlas = generate_world(120, 8)
    outlines = [region.outline for region in atlas.regions]
    peaks = {at for at, one in enumerate(atlas.regions) if "mountains" in one.values.get("terrain", "")}
    ranges = nx.connected_components(nx.Graph(touching_pairs(outlines)).subgraph(peaks))
    assert sum(len(range) for range in ranges if len(range) > 2) >= 0.7 * len(peaks) > 0
    range = shapely.union_all([outlines[at] for at in peaks])
    assert range.distance(shapely.Point(atlas.rivers[0].points[0])) < 50
    roads = nx.Graph((one.one, one.other) for one in atlas.crossings if one.road or one.link)
    assert nx.node_connected_component(roads, atlas.realms[0].capital) >= {
        one.capital for one in atlas.realms
    }
    assert not any(one.road and one.river and not one.bridge for one in atlas.crossings)
