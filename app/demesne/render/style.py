"""Styles are data: `styles/atlas.toml` has the colours and the table of layers, and the others amend it."""

import math
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import msgspec
import shapely
from shapely.geometry.base import BaseGeometry

from demesne.engine.figures import overlay
from demesne.model import Refusal
from demesne.model.names import fold, listed
from demesne.render.colours import lightness, mix
from demesne.render.surface import Part, Symbol

STYLES = {"atlas": "Atlas", "plain": "Plain", "print": "Print"}


class LayerStyle(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A zoom is the width of a typical province, in points."""

    name: str
    on: bool = True
    from_zoom: float = 0
    until_zoom: float = math.inf
    width: float = 1
    opacity: float = 1


class Relief(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How one kind of country is drawn. Sizes are in points, at a zoom of 100."""

    name: str
    words: tuple[str, ...]
    """The first kind with one of these in the terrain's id is taken."""
    symbols: tuple[str, ...]
    size: float
    spacing: float
    density: float = 1
    roughness: float = 0.12


class Style(msgspec.Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    colours: dict[str, str]
    layers: dict[str, LayerStyle]
    relief: tuple[Relief, ...]
    ground_tint: float
    """How much of a terrain's colour shows on the paper."""
    mode_tint: float
    """How much of a map mode's colours shows, other than the realms'."""
    in_grey: bool

    def __getitem__(self, colour: str) -> str:
        return self.colours[colour]

    def shows(self, layer: str, zoom: float) -> bool:
        row = self.layers[layer]
        return row.on and row.from_zoom <= zoom < row.until_zoom

    def tone(self, colour: str) -> str:
        """One of the game's own colours, as this style shows it."""
        return mix("#000000", "#ffffff", lightness(colour)) if self.in_grey else colour

    def wash(self, colour: str) -> str:
        return mix(self["land"], self.tone(colour), self.mode_tint)


@lru_cache(maxsize=64)
def load_style(id: str = "atlas", dark: bool = False, switched: frozenset[str] = frozenset()) -> Style:
    """`switched` are the layers that are on where the style has them off, or the other way round."""
    if (id := fold(id)) not in STYLES:
        raise Refusal(f'There is no style "{id}". Choose from {listed(STYLES, "or")}.')
    tree = overlay(_read("atlas"), _read(id))
    if (at_night := tree.pop("dark")) and dark and not tree["in_grey"]:
        tree = overlay(tree, at_night)
    layers = {
        name: {**row, "on": row.get("on", True) != (name in switched)} for name, row in tree["layers"].items()
    }
    return msgspec.convert({**tree, "layers": layers}, Style)


@lru_cache(maxsize=1024)
def symbol(style: Style, name: str) -> Symbol:
    """From `styles/symbols.toml`, in the style's colours."""
    return Symbol(tuple(_part(style, **part) for part in _read("symbols")[name]))


@lru_cache(maxsize=1024)
def icon_symbol(icon: str, ink: str, plate: str = "", rim: str = "") -> Symbol:
    disc = [Part(shapely.Point(0, 0).buffer(0.5, 6), plate, rim, 0.06)] if plate else []
    return Symbol((*disc, Part(icon, ink, width=0.78 if plate else 1)))


def _part(
    style: Style,
    shape: str = "",
    disc: tuple[float, ...] = (),
    fill: str = "",
    line: str = "",
    width: float = 0.05,
) -> Part:
    geometry: BaseGeometry
    if disc:
        geometry = shapely.Point(disc[:2]).buffer(disc[2], 4)
    else:
        points = [tuple(map(float, point.split())) for point in shape.split(",")]
        geometry = shapely.Polygon(points) if fill else shapely.LineString(points)
    return Part(geometry, fill and style[fill], line and style[line], width)


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("demesne.render").joinpath("styles", f"{name}.toml").read_text("utf-8"))
