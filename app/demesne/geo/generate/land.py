"""The land of an atlas, as the generator's steps measure it."""

from collections import defaultdict

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from demesne.geo.arcs import arcs
from demesne.geo.atlas import Atlas
from demesne.geo.coverage import typical_width
from demesne.geo.generate.landforms import Graph
from demesne.geo.seats import middles
from demesne.geo.warp import Points


class Land:
    """Its provinces are numbered from 0. `indexes` says which region of the atlas each is."""

    def __init__(self, atlas: Atlas) -> None:
        self.indexes = [index for index, region in enumerate(atlas.regions) if not region.sea]
        self.regions = [atlas.regions[index] for index in self.indexes]
        self.outlines = np.array([region.outline for region in self.regions], dtype=object)
        self.width, self.centres = typical_width(self.outlines), middles(self.outlines)
        self.areas = shapely.STRtree(self.outlines)
        self.graph: Graph = nx.empty_graph(len(self.regions))
        self.shores, self.borders = (
            defaultdict[int, list[BaseGeometry]](list),
            defaultdict[tuple[int, int], list[BaseGeometry]](list),
        )
        for line, one, other in zip(*arcs(list(self.outlines)), strict=True):
            (self.shores[int(one)] if other < 0 else self.borders[int(one), int(other)]).append(line)
        self.graph.add_edges_from(sorted(self.borders))
        self._coast = shapely.STRtree([line for lines in self.shores.values() for line in lines])

    def distances(self, lines: shapely.STRtree, points: Points) -> Points:
        """To the nearest of the lines, in provinces' widths."""
        found = lines.query_nearest(shapely.points(points), return_distance=True, all_matches=False)[1]
        return np.asarray(found / self.width) if len(found) else np.full(len(points), 99.0)

    def depth(self, points: Points) -> Points:
        """How far inland they lie. It is below 0 at sea."""
        sign = np.full(len(points), -1)
        sign[self.areas.query(shapely.points(points), "intersects")[0]] = 1
        return np.asarray(self.distances(self._coast, points) * sign)
