import networkx as nx
import pytest
import shapely

from demesne.campaign.founding import found
from demesne.geo.coverage import touching_pairs
from demesne.geo.generate import generate_world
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
