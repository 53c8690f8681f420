"""Small soft pictures, enlarged as they are drawn: paper tinted and shaded by terrain, and shallows."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from demesne.render.chart import Chart
from demesne.render.colours import mix
from demesne.render.noise import scatter
from demesne.render.sight import Bounds
from demesne.render.style import Relief, Style
from demesne.render.surface import Texture

_FINEST = 20
"""Pixels to a typical province."""
_MOST_PIXELS = 600_000
_SHADING = 2.2


def relief_of(style: Style, terrain: str) -> Relief | None:
    return next((kind for kind in style.relief if any(word in terrain for word in kind.words)), None)


def ground_texture(chart: Chart) -> Texture:
    style, (terrain, bounds, pixels) = chart.style, _terrain_raster(chart)
    tints = [
        mix(style["land"], style.tone(c), style.ground_tint) if c else style["land"]
        for c in chart.terrains.values()
    ]
    palette = np.array([list(bytes.fromhex(tint[1:])) for tint in (style["land"], *tints)], np.uint8)
    paper = Image.fromarray(palette[terrain]).filter(ImageFilter.GaussianBlur(pixels * 0.11))
    kinds = (relief_of(style, id) for id in chart.terrains)
    roughness = np.array([0, *(255 * (kind.roughness if kind else 0.07) for kind in kinds)], np.uint8)
    height = _blurred(roughness[terrain], pixels * 0.16) * _ridges(chart, bounds, paper.size)
    slope = np.zeros_like(height)
    slope[1:-1, 1:-1] = height[2:, 2:] - height[:-2, :-2]  # Lit from the north-west.
    light = 1 + (slope * (_SHADING * pixels / 100)).clip(-0.2, 0.08)
    return Texture(
        Image.fromarray((np.asarray(paper) * light[..., None]).clip(0, 255).astype(np.uint8)), bounds
    )


def shallows_texture(chart: Chart) -> Texture:
    terrain, bounds, pixels = _terrain_raster(chart)
    land = ((terrain > 0) * 255).astype(np.uint8)
    nearness = (_blurred(land, pixels * 0.1) * 0.9 + _blurred(land, pixels * 0.38) * 0.9).clip(0, 1)
    deep, shallow = (Image.new("RGB", land.shape[::-1], chart.style[name]) for name in ("sea", "shallows"))
    return Texture(Image.composite(shallow, deep, Image.fromarray((nearness * 255).astype(np.uint8))), bounds)


def _blurred(values: NDArray[np.uint8], radius: float) -> NDArray[np.float32]:
    return np.asarray(
        Image.fromarray(values).filter(ImageFilter.GaussianBlur(radius)), np.float32
    ) / np.float32(255)


def _ridges(chart: Chart, bounds: Bounds, size: tuple[int, int]) -> NDArray[np.float32]:
    heights = np.full(size[::-1], 0.35, np.float32)
    for seed, (waves, weight) in enumerate(((2.3, 0.5), (4.7, 0.22), (9.1, 0.09))):
        left, top, right, bottom = (edge / chart.unit * waves for edge in bounds)
        columns, rows = (
            np.arange(math.floor(left), right + 1).astype(int),
            np.arange(math.floor(top), bottom + 1).astype(int),
        )
        lattice = Image.fromarray(scatter(columns[None], rows[:, None], seed).astype(np.float32))
        box = left - columns[0], top - rows[0], right - columns[0], bottom - rows[0]
        heights += weight * (
            1 - np.abs(2 * np.asarray(lattice.resize(size, Image.Resampling.BICUBIC, box)) - 1)
        )
    return heights


def _terrain_raster(chart: Chart) -> tuple[NDArray[np.uint8], Bounds, float]:
    """Each pixel's terrain, counted from 1; the bounds that they cover; and the pixels to a province."""

    def draw() -> tuple[NDArray[np.uint8], Bounds, float]:
        layout, unit = chart.layout, chart.unit
        extent = np.array(layout.extent()) / unit
        corner, opposite = np.floor(extent[:2]) - 1, np.ceil(extent[2:]) + 1
        pixels = min(_FINEST, math.sqrt(_MOST_PIXELS / (opposite - corner).prod()))
        pixels = math.floor(pixels) or pixels
        width, height = np.maximum((opposite - corner) * pixels, 3).astype(int).tolist()
        image, land = Image.new("L", (width, height)), np.flatnonzero(chart.is_land[layout.ids])
        parts, owners = shapely.get_parts(layout.areas.geometries[land], return_index=True)
        parts = shapely.simplify(shapely.get_exterior_ring(parts), unit / pixels / 2, preserve_topology=False)
        points, ring = shapely.get_coordinates(parts, return_index=True)
        flat = ((points / unit - corner) * pixels - 0.5).ravel().tolist()
        cuts = (2 * np.searchsorted(ring, np.arange(len(parts) + 1))).tolist()
        pen, terrains = ImageDraw.Draw(image), (chart.terrain[layout.ids[land[owners]]] + 1).tolist()
        for index in np.argsort(-layout.sizes[land[owners]]).tolist():  # Enclaves last.
            if cuts[index + 1] - cuts[index] >= 4:
                pen.polygon(flat[cuts[index] : cuts[index + 1]], min(terrains[index], 255))
        left, top, right, bottom = (np.r_[corner, opposite] * unit).tolist()
        return np.asarray(image), (left, top, right, bottom), pixels

    return chart.layout.keep("terrain raster", (chart.land_sources, chart.terrain.tobytes()), draw)
