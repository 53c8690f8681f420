"""Which provinces a page shows. A large map is cut into regions, and neighbours share the drawing of one."""

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from demesne.render.layout import Indexes, Layout

MOST_PROVINCES = 1500
"""On a larger map a regent's page has only their part of it, so that it can be mailed."""
_CORES_TO_A_MAP = 5
_REGION_TO_CORE = 1.8


class Regions:
    """Each is a core, which no other shares, with a margin around it."""

    def __init__(self, layout: Layout) -> None:
        self._ids, bounds = layout.ids, layout.areas.bounds
        self._middles = (bounds[:, :2] + bounds[:, 2:]) / 2
        self.index = {id: index for index, id in enumerate(self._ids.tolist())}
        """Where each province is in the layout."""
        self.whole = tuple(sorted(self.index))
        self._cores = list(self._halved(np.arange(len(self._ids)))) if len(self._ids) > MOST_PROVINCES else []
        self._core_of = {id: at for at, core in enumerate(self._cores) for id in self._ids[core].tolist()}
        self._regions: dict[int, tuple[int, ...]] = {}

    def number(self, domain: Collection[int]) -> int | None:
        """Of the core that has most of the domain; None if the map is shown whole."""
        counts = Counter(self._core_of[id] for id in sorted(domain) if id in self._core_of)
        return counts.most_common(1)[0][0] if counts else 0 if self._cores else None

    def around(self, domain: Collection[int]) -> tuple[int, ...]:
        if (number := self.number(domain)) is None:
            return self.whole
        if number not in self._regions:
            core = self._middles[self._cores[number]]
            outside = np.maximum(core.min(0) - self._middles, self._middles - core.max(0)).max(1)
            nearest = np.argsort(outside, kind="stable")[: int(len(core) * _REGION_TO_CORE)]
            self._regions[number] = tuple(sorted(self._ids[nearest].tolist()))
        return self._regions[number]

    def closest(self, domain: Collection[int], among: Collection[int], most: int) -> set[int]:
        """The domain, and that many provinces in all."""
        if len(among) <= most or not domain:
            return set(among)
        indexes = np.array([self.index[id] for id in among])
        points, own = (self._middles[at] @ (1, 1j) for at in (indexes, [self.index[id] for id in domain]))
        distances = np.abs(points[:, None] - own[:: 1 + len(own) // most]).min(1)
        return {*domain, *self._ids[indexes[np.argsort(distances, kind="stable")[:most]]].tolist()}

    def _halved(self, indexes: Indexes) -> Iterator[Indexes]:
        if len(indexes) <= max(MOST_PROVINCES // _CORES_TO_A_MAP, 1):
            yield indexes
            return
        middles = self._middles[indexes]
        along = np.argsort(middles[:, np.ptp(middles, axis=0).argmax()], kind="stable")
        for half in np.array_split(indexes[along], 2):
            yield from self._halved(half)
