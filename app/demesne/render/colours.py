"""Mixing colours, and giving each regent one of their own."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from demesne.model import World

ACCENT = "#1f5fd0"
_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
# Normal sight, then protanopia and deuteranopia by the figures of Machado, Oliveira and Fernandes (2009).
_SIGHTS = np.array(
    [
        np.eye(3),
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
        [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    ]
)
_PAPER = np.array([0.96, 0.91, 0.78])
_ENOUGH = 0.13
"""A difference in Oklab beyond which two neighbours gain nothing."""


@lru_cache(maxsize=16384)
def mix(one: str, other: str, share: float) -> str:
    """`one`, with that share of `other`."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def pastel(colour: str) -> str:
    """As bright as its hue can be, since a wash of a dark ink would only look like dirt."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - (max(channels) - one) * 200 / max(*channels, 1)) for one in channels).hex()


def argb(colour: str) -> int:
    return 0xFF000000 | int(colour[1:], 16)


def regent_colours(world: World) -> dict[int, str]:
    """Each regent's own colour, or else the one that `settle_colours` would give them now."""
    return world.memo("regent colours", lambda: _choose(world))


def settle_colours(world: World) -> None:
    """A regent who is on the map keeps the colour that suits their neighbours now, whoever comes later."""
    present = [regent for regent in world.regents.by("colour", "") if _seen_in(world, regent.id)]
    colours = regent_colours(world) if present else {}
    for regent in present:
        world.update(regent, colour=colours[regent.id])


def _seen_in(world: World, regent: int) -> list[int]:
    """Secret holdings do not count, or a colour could give one away."""
    held = (holding.province for holding in world.holdings.by("regent", regent) if not holding.secret)
    return [*(province.id for province in world.provinces.by("ruler", regent)), *held]


def _choose(world: World) -> dict[int, str]:
    colours = {regent.id: regent.colour.lower() for regent in world.regents if regent.colour}
    if len(colours) == len(world.regents):
        return colours
    names, seen = _palette()
    met, used = _meetings(world), set(colours.values())
    away = cache(lambda colour: np.linalg.norm(seen - _as_seen(_channels([colour])), axis=2))
    nearest = np.full(len(names), _ENOUGH * 2)
    for colour in used:
        nearest = np.minimum(nearest, away(colour)[0])
    for id in sorted(
        world.regents.ids - colours.keys(), key=lambda id: (not world.provinces.by("ruler", id), id)
    ):
        apart = np.full(len(names), _ENOUGH)
        for other in met[id] & colours.keys():
            apart = np.minimum(apart, away(colours[other]).min(0))
        colour = best = names[int((np.where(nearest > 0, 1, 0) + 2 * apart + nearest).argmax())]
        while colour in used:  # There are more regents than colours that the eye tells apart.
            colour = f"#{int(colour[1:], 16) + 1:06x}"
        colours[id], nearest = colour, np.minimum(nearest, away(best)[0])
        used.add(colour)
    return colours


def _meetings(world: World) -> defaultdict[int, set[int]]:
    """Who meets whom in a province, or at a border."""
    present, met = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for regent in world.regents:
        for province in _seen_in(world, regent.id):
            present[province].add(regent.id)
    for province, regents in present.items():
        for id in regents:
            met[id] |= regents
        if (ruler := world.provinces[province].ruler) and (shape := world.shapes.get(province)):
            met[ruler].update(world.provinces[id].ruler or 0 for id in shape.touching)
    return met


@cache
def _palette() -> tuple[list[str], NDArray[np.float64]]:
    """Inks that show on paper and on the dark theme, without the blues of the sea."""
    names = ["#" + bytes(rgb).hex() for rgb in product(range(30, 240, 19), repeat=3)]
    seen = _as_seen(_channels(names))
    light, green_red, blue_yellow = seen[0].T
    chroma, hue = np.hypot(green_red, blue_yellow), np.degrees(np.arctan2(blue_yellow, green_red)) % 360
    fits = (light > 0.42) & (light < 0.76) & (chroma > 0.075) & (chroma < 0.15) & ((hue < 160) | (hue > 272))
    order = np.flatnonzero(fits)[np.argsort(np.abs(hue[fits] - 25) + 200 * np.abs(light[fits] - 0.56))]
    return [names[index] for index in order], seen[:, order]


def _channels(colours: list[str]) -> NDArray[np.float64]:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.float64) / 255.0


def _as_seen(channels: NDArray[np.float64]) -> NDArray[np.float64]:
    """In Oklab, for each of the sights; and last as a realm's wash on paper, on the same scale."""
    brightest = channels.max(1, keepdims=True).clip(0.01)
    washed = _PAPER * 0.75 + (1 - (brightest - channels) / brightest * 0.78) * 0.25
    linear = np.array([*(channels**2.2 @ _SIGHTS.transpose(0, 2, 1)).clip(0), washed**2.2])
    return np.asarray(np.cbrt(linear @ _TO_CONES.T) @ _TO_OKLAB.T * np.array([1, 1, 1, 3])[:, None, None])
