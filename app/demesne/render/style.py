"""The map's colours."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from demesne.model import World


@dataclass(frozen=True)
class Style:
    sea: str
    shallows: str
    sea_ink: str
    land: str
    unknown: str
    ink: str
    halo: str
    river: str
    road: str
    trade: str
    magic: str
    danger: str
    tint: float
    """How much of a colour shows over the bare land."""

    def wash(self, colour: str) -> str:
        return mix(self.land, colour, self.tint)


LIGHT = Style(
    sea="#b7d0da",
    shallows="#e3eff0",
    sea_ink="#4d7688",
    land="#f3ecd8",
    unknown="#cfcabd",
    ink="#33291f",
    halo="#faf6ea",
    river="#2f7fb8",
    road="#8a5a2b",
    trade="#d18700",
    magic="#8a3fd1",
    danger="#b3261e",
    tint=0.72,
)
DARK = Style(
    sea="#15222e",
    shallows="#2f4d61",
    sea_ink="#7ba3ba",
    land="#33322f",
    unknown="#1f1f20",
    ink="#efe7d4",
    halo="#1b1a18",
    river="#5db4f0",
    road="#d3a369",
    trade="#ffd23f",
    magic="#c792ff",
    danger="#ff7b72",
    tint=0.42,
)

ACCENT = "#1f5fd0"

# They differ in lightness and along blue-yellow, which every common colour blindness can tell apart.
REALM_COLOURS = ("#e8b45a", "#8fb4de", "#d4876f", "#a9d3b5", "#a48fc4", "#f0e38c", "#6fa79b", "#efbfcf")


@lru_cache(maxsize=4096)
def mix(one: str, other: str, share: float) -> str:
    """`one`, with that share of `other`."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def rulers(world: World) -> NDArray[np.int64]:
    """By the id of the province; 0 for none."""

    def gather() -> NDArray[np.int64]:
        found = np.zeros(world.provinces.last_id + 1, np.int64)
        found[[p.id for p in world.provinces]] = [p.ruler or 0 for p in world.provinces]
        return found

    return world.memo("rulers", [world.provinces], gather)


def regent_colours(world: World) -> dict[int, str]:
    """Each regent's own colour, or else one that no neighbouring realm has."""

    def choose() -> dict[int, str]:
        one, other = rulers(world)[world.memo("contacts", [world.shapes], lambda: _contacts(world))]
        neighbours = defaultdict(list)
        for pair in set((one << 32 | other)[one != other].tolist()):
            neighbours[pair >> 32].append(pair & 0xFFFFFFFF)
        colours = {regent.id: regent.colour for regent in world.regents if regent.colour}
        for regent in world.regents:
            taken = [colours.get(other) for other in neighbours[regent.id]]
            start = (regent.id - 1) % len(REALM_COLOURS)
            colours.setdefault(regent.id, min(REALM_COLOURS[start:] + REALM_COLOURS[:start], key=taken.count))
        return colours

    def recall() -> dict[int, str]:
        """Most changes to provinces and regents leave the realms and their colours alone."""
        realms = rulers(world).tobytes(), tuple((regent.id, regent.colour) for regent in world.regents)
        return world.memo(realms, [world.shapes], choose)

    return world.memo("regent colours", [world.provinces, world.regents, world.shapes], recall)


def _contacts(world: World) -> NDArray[np.intp]:
    touching = [shape.touching for shape in world.shapes]
    ids = np.repeat(np.array([shape.id for shape in world.shapes], np.intp), list(map(len, touching)))
    return np.stack([ids, np.fromiter(chain.from_iterable(touching), np.intp)])
