"""A large campaign to measure: 54 vertices and six holdings a province, and three orders a regent."""

from decimal import Decimal

import numpy as np
import shapely

from demesne.campaign.founding import found
from demesne.engine.planning import enqueue
from demesne.geo.atlas import Atlas, Region
from demesne.geo.warp import warp
from demesne.geo.weld import weld
from demesne.model import Holding, Order, Unit

PROVINCES_PER_REGENT = 10


def build_continent(count):
    random, side = np.random.default_rng(9), count**0.5 * 100
    sites = shapely.points(random.uniform(0, side, (count, 2)))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(sites), ordered=True))
    cells = shapely.set_precision(shapely.clip_by_rect(cells, 0, 0, side, side), 2**-8)
    bend = warp(random, 160, 50, strength=0.15)
    cells = shapely.transform(
        shapely.segmentize(cells, 8), lambda points: bend(np.round(points + 1e-4 * np.pi, 3))
    )
    cells = weld(cells, tolerance=0).outlines
    seats = shapely.STRtree(sites[: count // PROVINCES_PER_REGENT]).nearest(sites)
    terrains = random.choice(["plains", "hills", "forest", "swamp"], count)
    regions = [
        Region(
            f"Shire {index}", cell, values={"level": "5", "terrain": str(terrain), "ruler": f"Earl {seat}"}
        )
        for index, (cell, terrain, seat) in enumerate(zip(cells, terrains, seats, strict=True))
    ]
    game, _ = found("Continent", "classic", 1, Atlas(regions))
    world = game.world
    for province in world.provinces:
        rival = province.ruler % len(world.regents) + 1
        for type in ("law", "guild", "temple"):
            world.put(Holding(province=province.id, regent=province.ruler, type=type, level=2))
            world.put(Holding(province=province.id, regent=rival, type=type, level=1))
        if province.id % 2:
            world.put(Unit(regent=province.ruler, province=province.id, type="infantry"))
    for regent in world.regents:
        game.receive(regent.id, {"gold": Decimal(190), "regency": Decimal(50)}, "Endowment")
        home = {"province": world.provinces.by("ruler", regent.id)[0].id}
        rival = regent.id % len(world.regents) + 1
        for action, args in (
            ("rule_holding", {"type": "law"}),
            ("rule_holding", {"type": "guild"}),
            ("contest_holding", {"type": "temple", "owner": rival}),
        ):
            assert enqueue(game, Order(regent=regent.id, action=action, args=home | args)).quote.ok
    return game
