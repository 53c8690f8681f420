"""Coats of arms: a regent's colour, with an ordinary or a charge on it."""

from functools import cache, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from demesne.model import Regent, World
from demesne.render.colours import lightness, mix, regent_colours
from demesne.render.surface import Part, Symbol

METALS = {"silver": "#f7f3e6", "gold": "#f2cd5c", "black": "#2a231d"}
CHARGES = {
    "tower": "chess-rook",
    "star": "star",
    "crown": "crown",
    "lily": "fleur-de-lis",
    "sun": "white-balance-sunny",
    "moon": "moon-waning-crescent",
    "horse": "chess-knight",
    "key": "key",
    "tree": "pine-tree",
    "anchor": "anchor",
    "sword": "sword",
    "rose": "flower",
}
_BANDS = {
    "cross": ("0 -1, 0 1", "-1 -0.1, 1 -0.1"),
    "saltire": ("-1 -1.2, 1 1", "1 -1.2, -1 1"),
    "chevron": ("-0.6 0.45, 0 -0.15, 0.6 0.45",),
    "bend": ("-1 -1.2, 1 1",),
    "fess": ("-1 -0.06, 1 -0.06",),
    "pale": ("0 -1, 0 1",),
    "bars": ("-1 -0.28, 1 -0.28", "-1 0.14, 1 0.14"),
    "chief": ("-1 -0.42, 1 -0.42", "-1 -0.3, 1 -0.3"),
    "pall": ("-0.6 -0.7, 0 -0.05, 0.6 -0.7", "0 -0.05, 0 1"),
}
_FIELDS = {
    "quarters": "0 -1, 0 1, 1 1, 1 -0.05, -1 -0.05, -1 -1, 0 -1",
    "half": "0 -1, 1 -1, 1 1, 0 1, 0 -1",
    "pile": "-0.3 -0.6, 0.3 -0.6, 0 0.36, -0.3 -0.6",
    "lozenge": "0 -0.42, 0.27 -0.04, 0 0.34, -0.27 -0.04, 0 -0.42",
}
DEVICES = (*_BANDS, *_FIELDS, *CHARGES)


def blazon(regent: Regent, colour: str) -> tuple[str, str]:
    """The metal and the device that the regent has chosen, or else ones that follow from their id."""
    metal, _, device = regent.arms.partition(" ")
    if metal in METALS and device in DEVICES:
        return metal, device
    metal = "black" if lightness(colour) > 0.66 else ("silver", "gold")[regent.id % 2]
    return metal, DEVICES[(regent.id - 1) * 7 % len(DEVICES)]


def arms_of(world: World, regent: int | None) -> Symbol | None:
    if (owner := world.regents.get(regent)) is None:
        return None
    colour = regent_colours(world)[owner.id]
    return shield(colour, *blazon(owner, colour))


@lru_cache(maxsize=4096)
def shield(colour: str, metal: str = "", device: str = "", in_grey: bool = False) -> Symbol:
    """With no device it is blank, for an owner who is not known."""
    parts = [Part(_outline(), colour)]
    if device:
        tincture = ("#000000" if metal == "black" else "#ffffff") if in_grey else METALS[metal]
        parts.append(Part(CHARGES.get(device) or _ordinary(device), tincture, width=0.68))
    return Symbol((*parts, Part(_outline(), line=mix(colour, "#1c1c1c", 0.8), width=0.07)))


@cache
def _outline() -> BaseGeometry:
    flank = [(0.43, -0.5), (0.43, 0), (0.4, 0.15), (0.32, 0.3), (0.19, 0.43)]
    return shapely.Polygon([*flank, (0, 0.54), *((-x, y) for x, y in reversed(flank))])


@cache
def _ordinary(device: str) -> BaseGeometry:
    if device in _FIELDS:
        return shapely.make_valid(shapely.from_wkt(f"POLYGON(({_FIELDS[device]}))")) & _outline()
    bands = (
        shapely.from_wkt(f"LINESTRING({line})").buffer(0.105, join_style="mitre") for line in _BANDS[device]
    )
    return shapely.union_all(list(bands)) & _outline()
