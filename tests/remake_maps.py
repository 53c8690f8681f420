"""Make the shipped maps afresh with the generator: `python tests/remake_maps.py`.

The samples' stories name their provinces and regents, so read `campaigns/*.toml` again afterwards.
"""

from pathlib import Path

import networkx as nx

from demesne.formats.maps import write_geojson
from demesne.geo.atlas import Realm
from demesne.geo.coverage import touching_pairs
from demesne.geo.generate import Recipe, generate_world
from demesne.geo.hexes import hex_grid


def wilds():
    """Two young kingdoms, with the wilderness between them."""
    atlas = hex_grid(16, 11, seed=6)
    graph = nx.Graph(touching_pairs([region.outline for region in atlas.regions]))
    for name, capital in (("Thornwatch", 47), ("Greyhollow", 114)):
        for at in list(nx.bfs_tree(graph, capital))[:12]:
            atlas.regions[at].values["ruler"] = name
        atlas.realms.append(Realm(name, capital=capital))
    return atlas


def main():
    for name, atlas in {
        "the-sundered-coast": generate_world(84, 11, Recipe(realms=8, names="english")),
        "four-crowns": generate_world(36, 7, Recipe("peninsula", realms=4, names="latin")),
        "the-cold-isles": generate_world(60, 2, Recipe("islands", "cold", names="norse")),
        "thornwatch-wilds": wilds(),
    }.items():
        Path(__file__).parents[1].joinpath("maps", f"{name}.geojson").write_bytes(write_geojson(atlas))


if __name__ == "__main__":
    main()
