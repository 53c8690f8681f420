"""Deciding which of a picture's pixels belong together."""

from collections.abc import Collection
from typing import Any

import cc3d
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from demesne.formats.maps.draft import check_count
from demesne.geo.trace import Labels, grow

Mask = NDArray[np.bool_]
Colours = NDArray[np.int32]
"""Each as 0xRRGGBB, or `CLEAR`."""

CLEAR = 1 << 24
_SMALLEST_PATCH = 10
_SMALLEST_ENCLOSURE = 20


def colours_of(image: Image.Image) -> Colours:
    rgba = np.asarray(image).view(">u4")[..., 0]
    colours: Colours = (rgba >> 8).astype(np.int32)
    colours[rgba & 255 < 128] = CLEAR
    return colours


def on_paper(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def spread(values: NDArray[Any], reach: int, combine: np.ufunc = np.maximum) -> NDArray[Any]:
    """The greatest (or least) value within `reach` pixels of each, across and down."""
    result = values.copy()
    for lines in (result, result.T):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            lines[step:] = combine(lines[step:], lines[:-step])
            lines[:-step] = combine(lines[:-step], lines[step:])
            done += step
    return result


def interior(colours: Colours) -> Mask:
    """The pixels with nothing but their own colour around them."""
    inside: Mask = spread(colours, 1) == spread(colours, 1, np.minimum)
    return inside


def edges(paper: Image.Image, contrast: int) -> Mask:
    """The pixels beside a change of colour."""
    bands = (np.asarray(band) for band in paper.split())
    return np.asarray(
        np.logical_or.reduce([spread(band, 1) - spread(band, 1, np.minimum) > contrast for band in bands])
    )


def line_reach(paper: Image.Image) -> int:
    """Half the width of the widest mark that counts as a line."""
    return max(min(6, min(paper.size) // 20), max(paper.size) // 250, 1)


def thickness(lines: Mask) -> float:
    """The mean width of the lines: their area over the length of one side."""
    sides = np.count_nonzero(lines[1:] != lines[:-1]) + np.count_nonzero(lines[:, 1:] != lines[:, :-1])
    return float(2 * np.count_nonzero(lines) / max(int(sides), 1))


def ink(paper: Image.Image) -> Mask | None:
    """The lines between provinces, if lines are what divides them.

    A line is darker than what lies on both its sides, which stays true under uneven light.
    """
    reach = line_reach(paper)
    borders = edges(paper, 60)
    red, green, blue = (np.asarray(band) for band in paper.split())
    brightest, dimmest = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    # Black lines may be bolder than others. The second shade finds coloured lines on white,
    # and the third white lines on colour.
    for shade in (brightest, dimmest, 255 - dimmest):
        around = _without_strokes(shade, reach)
        lines: Mask = around - shade > np.maximum(around // 4, 24)
        if shade is brightest:
            lines |= (shade < 32) & (_without_strokes(shade, 3 * reach) > 200)
        if not lines.any() or (spread(lines, 2) & borders).sum() < 0.7 * borders.sum():
            continue
        tints = np.column_stack([red[lines], blue[lines]]).astype(np.int16) - green[lines][:, None]
        if np.median(np.abs(tints - np.median(tints, axis=0)).max(axis=1)) < 25:
            return lines
    return None


def _without_strokes(shade: NDArray[np.uint8], reach: int) -> NDArray[np.uint8]:
    """The shades with every dark stroke up to twice `reach` wide painted over."""
    return spread(spread(shade, reach), reach, np.minimum)


def soft_borders(paper: Image.Image) -> Mask:
    """Where the colour changes in a picture whose colours are not exact, such as a JPEG."""
    return edges(paper.filter(ImageFilter.BoxBlur(1)), 14)


def between(lines: Mask) -> Labels:
    """Number the areas that lines enclose. Specks and the lines go to the nearest area."""
    areas = cc3d.connected_components(~lines, connectivity=4, out_dtype=np.uint32)
    sizes = np.bincount(areas.ravel())
    kept = sizes >= max(_SMALLEST_ENCLOSURE, lines.size / 200_000)
    kept[0] = False
    return _numbered(areas, kept, np.ones_like(lines))


def by_colour(colours: Colours, listed: Collection[int]) -> Labels:
    """Number the colours that are listed or fill an area. Blended edges go to the nearest of those."""
    sizes = np.bincount(colours.ravel(), minlength=CLEAR + 1)
    solid = np.bincount(colours[interior(colours)], minlength=CLEAR + 1) > 0
    is_crisp = sizes[~solid].sum() < 0.002 * colours.size or not solid.any()
    least = min(_SMALLEST_PATCH, colours.size / 1000)
    kept = (solid | is_crisp) & (sizes >= least) & (sizes > 0)
    if listed:
        kept[0] = False
        kept[list(listed)] = sizes[list(listed)] > 0
    kept[CLEAR] = False
    check_count(int(kept.sum()))

    if not listed and (kept.sum() <= 16 or not is_crisp):
        patches = cc3d.connected_components(np.where(kept[colours], colours + 1, 0), connectivity=4)
        patch_sizes = np.bincount(patches.ravel())
        patch_sizes[0] = 0
        # A few colours, each used again and again, tell neighbours apart but do not name provinces.
        if (patch_sizes > 0.2 * patch_sizes.max()).sum() >= 2 * kept.sum():
            return _numbered(patches, patch_sizes >= max(least, 1), colours != CLEAR)
        colours = np.where((patch_sizes >= least)[patches] | (colours == CLEAR), colours, np.argmin(kept))
    return _numbered(colours, kept, colours != CLEAR)


def _numbered(keys: NDArray[Any], kept: Mask, painted: Mask) -> Labels:
    check_count(int(kept.sum()))
    numbers = np.cumsum(kept, dtype=np.int32) * kept
    labels = numbers[keys]
    return grow(labels, painted & (labels == 0), reach=max(30, max(keys.shape) // 50))
