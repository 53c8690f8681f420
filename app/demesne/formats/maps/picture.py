"""Pictures of maps: a colour for each province, or lines between them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageFilter

from demesne.formats.maps import coloured_lines, pixels
from demesne.formats.maps.draft import Draft
from demesne.formats.maps.images import open_image
from demesne.formats.maps.legend import apply_legend, find_legend
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.pixels import Colours, Mask
from demesne.geo.atlas import Crossing, Region, Routine, provinces_and_seas
from demesne.geo.corners import with_corners_closed
from demesne.geo.coverage import Outline, polygonal, touching_pairs
from demesne.geo.trace import Labels, trace
from demesne.model import Refusal
from demesne.model.names import counted

_MOST_PIXELS = 40_000_000
"""A larger picture is traced at a fraction of its size."""


def read(path: Path, options: MapOptions) -> Draft:
    image = open_image(path)
    shrink = math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS))
    size = (math.ceil(image.width / shrink), math.ceil(image.height / shrink))
    sampled = image.resize(size, Image.Resampling.NEAREST).convert("RGBA")
    colours = pixels.colours_of(sampled)
    draft = Draft([], seamless=True)
    if getattr(image, "is_animated", False):
        draft.notes.append("Read only its first page or frame.")
    legend = find_legend(path, options.names, colours, draft)
    listed = legend.table.entries.keys()

    paper = pixels.on_paper(sampled) if shrink == 1 or listed else _shrunk(image, shrink)
    lines = None if listed else _dividing_lines(paper, colours)
    if lines is None:
        labels, rivers = _by_colour(paper, colours, listed)
    else:
        labels, rivers = _by_lines(paper, colours, lines, options.tolerance, draft)
    if labels.max() < 2:
        raise Refusal(
            "It shows no provinces. Give each a colour of its own, or draw closed lines round them."
        )

    outlines = trace(labels, int(labels.max()))
    fills = _fills(labels, colours)
    if lines is not None:
        _absorb_lettering(outlines, fills, draft)
        outlines = with_corners_closed(outlines, pixels.thickness(lines))
    stretch = (image.width / size[0], image.height / size[1])
    scaled = shapely.transform(outlines, lambda points: points * stretch)
    draft.regions = [Region("", outline) for outline in scaled]
    apply_legend(legend, draft, labels, fills)
    _add_rivers(draft, labels, rivers)
    _put_in_order(draft, fills, listed)
    if not listed:
        how = "by their colours" if lines is None else "between its lines"
        found = provinces_and_seas(region.sea for region in draft.regions)
        draft.notes.append(Routine(f"Found {found} {how}; specks went to their neighbours."))
    return draft


def _by_colour(paper: Image.Image, colours: Colours, listed: Collection[int]) -> tuple[Labels, Mask]:
    """The regions, and the pixels of rivers. A colour that the table lists is never a river's."""
    unlisted = ~np.isin(colours, list(listed), kind="table") if listed else np.ones(colours.shape, dtype=bool)
    rivers = unlisted & coloured_lines.find(paper, None)[0] if unlisted.any() else unlisted
    labels = pixels.by_colour(colours, listed)
    if rivers.any():
        labels = _renumbered(coloured_lines.drain(labels, rivers))
        # A narrow stretch of a blue province is no river.
        rivers &= ~np.isin(colours, _fills(labels, colours), kind="table")
    return labels, rivers


def _by_lines(
    paper: Image.Image, colours: Colours, lines: Mask, tolerance: float | None, draft: Draft
) -> tuple[Labels, Mask]:
    rivers, coloured = coloured_lines.find(paper, lines)
    if not coloured.any():
        return _enclosed(lines, tolerance), rivers
    labels = _enclosed(lines | pixels.spread(coloured, 1), tolerance)
    labels, joins = coloured_lines.rejoin(labels, coloured, _fills(labels, colours))
    if joins:
        draft.notes.append(f"Joined {counted(joins, 'pair')} of areas that only a coloured line divides.")
    return _renumbered(labels), rivers


def _renumbered(labels: Labels) -> Labels:
    """Without the numbers that no pixel has."""
    used = np.bincount(labels.ravel()) > 0
    used[0] = False
    return labels if used[1:].all() else np.cumsum(used, dtype=np.int32)[labels]


def _shrunk(image: Image.Image, factor: int) -> Image.Image:
    """The picture made smaller, keeping the darkest pixel of each block so that thin lines survive."""
    strips = []
    for top in range(0, image.height, 256 * factor):
        strip = image.crop((0, top, image.width, min(top + 256 * factor, image.height)))
        rgb = np.asarray(pixels.on_paper(strip.convert("RGBA")))
        rgb = np.pad(rgb, [(0, -rgb.shape[0] % factor), (0, -rgb.shape[1] % factor), (0, 0)], mode="edge")
        for _axis in range(2):
            rgb = np.minimum.reduce([rgb[start::factor] for start in range(factor)]).swapaxes(0, 1)
        strips.append(rgb)
    return Image.fromarray(np.concatenate(strips))


def _dividing_lines(paper: Image.Image, colours: Colours) -> Mask | None:
    """What divides the provinces, or None if each has an exact colour and nothing lies between them."""
    is_scan = len(np.unique(colours[::20])) > 64 and np.mean(colours[:, 1:] != colours[:, :-1]) > 0.25
    lines = pixels.ink(paper.filter(ImageFilter.GaussianBlur(0.8)) if is_scan else paper)
    if lines is None:
        if _is_exact(colours):
            return None
        lines = pixels.soft_borders(paper)
    elif is_scan:
        # Scanned lines have pinholes.
        lines = pixels.spread(lines, 1)
    if lines.mean() > 0.6:
        raise Refusal("It has too few plain areas to be provinces. Is it a photograph or a painted map?")
    return lines


def _is_exact(colours: Colours) -> bool:
    """Whether colours change in one step, without the blur and noise of smoothing, scanning or JPEG."""
    rows = colours[:: len(colours) // 300 + 1]
    changes = rows[:, 1:] != rows[:, :-1]
    return len(np.unique(rows)) <= 64 or (changes[:, 1:] & changes[:, :-1]).sum() <= 0.3 * changes.sum()


def _enclosed(lines: Mask, tolerance: float | None) -> Labels:
    """The areas between the lines, once breaks up to `tolerance` of an area's width are closed."""
    labels = pixels.between(lines)
    if tolerance and labels.any():
        sizes = np.bincount(labels.ravel())[1:]
        width = math.sqrt(np.median(sizes[sizes > sizes.mean() / 20]))
        labels = pixels.between(pixels.spread(lines, round(tolerance * width / 2)))
    return labels


def _absorb_lettering(outlines: list[Outline], fills: list[int], draft: Draft) -> None:
    """Tiny enclaves in province after province are the insides of letters. In one sea they are islands."""
    neighbours = defaultdict(set)
    for one, other in touching_pairs(outlines):
        neighbours[one].add(other)
        neighbours[other].add(one)
    areas = shapely.area(outlines)
    enclaves = defaultdict(list)
    for index, others in neighbours.items():
        host = max(others, key=areas.__getitem__)
        if areas[index] < 0.03 * areas[host] and all(
            areas[other] < 0.03 * areas[host] for other in others - {host}
        ):
            enclaves[host].append(index)
    letters = sum(map(len, enclaves.values()))
    if len(enclaves) < max(3, 0.3 * (len(outlines) - letters)):
        return
    usual = np.median(np.delete(areas, [index for indexes in enclaves.values() for index in indexes]))

    def is_island(index: int, host: int) -> bool:
        """The inside of a letter is tiny beside any province, and shows the colour that it is written on."""
        shades = zip(*((fills[at] & 0xFFFFFF).to_bytes(3) for at in (index, host)), strict=True)
        stands_out = max(abs(one - other) for one, other in shades) > 30 and areas[index] > 100
        return bool(areas[host] > 2 * usual and (stands_out or areas[index] > 0.1 * usual))

    for host, enclosed in enclaves.items():
        indexes = [index for index in enclosed if not is_island(index, host)]
        letters -= len(enclosed) - len(indexes)
        outlines[host] = polygonal(shapely.union_all([outlines[index] for index in (host, *indexes)]))
        for index in indexes:
            outlines[index] = shapely.Polygon()
    draft.notes.append(f"Took {counted(letters, 'small enclosed area')} for lettering.")


def _fills(labels: Labels, colours: Colours) -> list[int]:
    """The commonest colour of each region."""
    starts = np.ones(labels.size, dtype=bool)
    flat_labels, flat_colours = labels.ravel(), colours.ravel()
    starts[1:] = (flat_labels[1:] != flat_labels[:-1]) | (flat_colours[1:] != flat_colours[:-1])
    pairs, pair_of_run = np.unique(
        flat_labels[starts].astype(np.int64) << 32 | flat_colours[starts], return_inverse=True
    )
    sizes = np.bincount(pair_of_run, weights=np.diff(np.flatnonzero(starts), append=labels.size))
    fills = np.zeros(labels.max() + 1, dtype=np.int64)
    rising = pairs[np.argsort(sizes)]
    fills[rising >> 32] = rising & 0xFFFFFFFF
    return list(fills[1:].tolist())


def _add_rivers(draft: Draft, labels: Labels, rivers: Mask) -> None:
    pairs = sorted((one - 1, other - 1) for one, other in coloured_lines.borders_along(labels, rivers)[1])
    if pairs:
        pairs = sorted(touching_pairs([region.outline for region in draft.regions]).intersection(pairs))
    ends = ([draft.regions[index] for index in pair] for pair in pairs)
    inland = [pair for pair, both in zip(pairs, ends, strict=True) if all(map(_is_land, both))]
    draft.crossings += [Crossing(*pair, river="moderate") for pair in inland]
    if inland:
        draft.notes.append(f"Took blue lines for rivers along {counted(len(inland), 'border')}.")


def _is_land(region: Region) -> bool:
    return not region.sea and not region.outline.is_empty


def _put_in_order(draft: Draft, fills: list[int], listed: Iterable[int]) -> None:
    """As the table lists them, and then from the top. Regions that were absorbed go."""
    rows = {colour: row for row, colour in enumerate(listed)}
    order = sorted(
        (index for index, region in enumerate(draft.regions) if not region.outline.is_empty),
        key=lambda index: (rows.get(fills[index], len(rows)), draft.regions[index].outline.bounds[1::-1]),
    )
    moved = {old: new for new, old in enumerate(order)}
    draft.regions = [draft.regions[index] for index in order]
    for crossing in draft.crossings:
        crossing.one, crossing.other = sorted((moved[crossing.one], moved[crossing.other]))
