"""Pictures of maps: a colour for each province, or lines between them."""

import colorsys
import math
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import networkx as nx
import numpy as np
import shapely
from PIL import Image, ImageFilter

from demesne.formats.maps import pixels
from demesne.formats.maps.colour_table import Entry, read_colour_table, tables_beside
from demesne.formats.maps.draft import Draft
from demesne.formats.maps.images import open_image
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.pixels import Colours, Mask
from demesne.formats.maps.terrain import set_terrain
from demesne.geo.atlas import Region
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
    draft.colour_table, table = _table_for(path, options.names, colours)

    paper = pixels.on_paper(sampled) if shrink == 1 or table else _shrunk(image, shrink)
    lines = None if table else _dividing_lines(paper, colours)
    labels = pixels.by_colour(colours, table) if lines is None else _enclosed(lines, options.tolerance)
    count = int(labels.max())
    if count < 2:
        raise Refusal(
            "It shows no provinces. Give each a colour of its own, or draw closed lines round them."
        )

    outlines = trace(labels, count)
    if lines is not None:
        _absorb_lettering(outlines, draft)
    stretch = (image.width / size[0], image.height / size[1])
    scaled = shapely.transform(outlines, lambda points: points * stretch)
    draft.regions = [Region("", outline) for outline in scaled]
    fills = _fills(labels, colours, count)
    if table:
        _apply_table(draft, fills, table, unused=len(table.keys() - set(fills)))
    else:
        _guess_seas(draft, labels, fills)
        regions = [region for region in draft.regions if not region.outline.is_empty]
        draft.regions = sorted(regions, key=lambda region: region.outline.bounds[1::-1])
        how = "by their colours" if lines is None else "between its lines"
        draft.notes.append(
            f"Found {counted(len(regions), 'province')} {how}; specks went to their neighbours."
        )
    return draft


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


def _table_for(picture: Path, named: Path | None, colours: Colours) -> tuple[Path | None, dict[int, Entry]]:
    """The table that the user named, or else one beside the picture that lists most of its colours."""
    sample = colours.ravel()[:: colours.size // 100_000 + 1]
    if named:
        table = read_colour_table(named)
        if not np.isin(sample, list(table)).any():
            raise Refusal(f"It has none of the colours that {named.name} lists.")
        return named, table
    for path in tables_beside(picture):
        with suppress(Refusal):
            table = read_colour_table(path)
            listed = np.isin(sample, list(table))
            if listed.mean() > 0.5 and len(np.unique(sample[listed])) > len(table) / 10:
                return path, table
    return None, {}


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


def _absorb_lettering(outlines: list[Outline], draft: Draft) -> None:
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
    for host, indexes in enclaves.items():
        outlines[host] = polygonal(shapely.union_all([outlines[index] for index in (host, *indexes)]))
        for index in indexes:
            outlines[index] = shapely.Polygon()
    draft.notes.append(f"Took {counted(letters, 'small enclosed area')} for lettering.")


def _fills(labels: Labels, colours: Colours, count: int) -> list[int]:
    """The commonest colour of each region."""
    starts = np.ones(labels.size, dtype=bool)
    flat_labels, flat_colours = labels.ravel(), colours.ravel()
    starts[1:] = (flat_labels[1:] != flat_labels[:-1]) | (flat_colours[1:] != flat_colours[:-1])
    pairs, pair_of_run = np.unique(
        flat_labels[starts].astype(np.int64) << 32 | flat_colours[starts], return_inverse=True
    )
    sizes = np.bincount(pair_of_run, weights=np.diff(np.flatnonzero(starts), append=labels.size))
    fills = np.zeros(count + 1, dtype=np.int64)
    rising = pairs[np.argsort(sizes)]
    fills[rising >> 32] = rising & 0xFFFFFFFF
    return list(fills[1:].tolist())


def _apply_table(draft: Draft, fills: list[int], table: dict[int, Entry], unused: int) -> None:
    for region, fill in zip(draft.regions, fills, strict=True):
        entry = table.get(fill, Entry())
        region.name, region.values = entry.name, dict(entry.values)
        set_terrain(region, entry.terrain)
    rows = {colour: row for row, colour in enumerate(table)}
    order = sorted(range(len(fills)), key=lambda index: rows.get(fills[index], len(rows)))
    draft.regions = [draft.regions[index] for index in order]
    draft.note(
        "Kept unnamed, as the table lacks their colour", [f"#{f:06x}" for f in fills if f not in table]
    )
    if unused:
        draft.notes.append(f"The picture lacks {counted(unused, 'colour')} that the table lists.")


def _guess_seas(draft: Draft, labels: Labels, fills: list[int]) -> None:
    """Mark as sea what surrounds the map, and the blue that reaches in from a mostly blue edge."""
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    shares = np.bincount(rim, minlength=len(fills) + 1)[1:] / len(rim)
    seas = {int(shares.argmax())} if shares.max() > 0.9 and len(fills) > 2 else set()
    hues = {index: hue for index, fill in enumerate(fills) if 160 <= (hue := _hue(fill)) <= 250}
    if shares[list(hues)].sum() > 0.4 and not seas and len(hues) < len(fills):
        seas = {index for index in hues if shares[index]}
        blue = {index for index, hue in hues.items() if any(abs(hue - hues[sea]) < 10 for sea in seas)}
        pairs = touching_pairs([region.outline for region in draft.regions])
        waters = nx.Graph([pair for pair in pairs if blue.issuperset(pair)])
        seas = seas.union(*(body for body in nx.connected_components(waters) if body & seas))
    for index in seas:
        draft.regions[index].sea = True
    if seas:
        draft.notes.append(
            f"Took {counted(len(seas), 'area')} for sea, for being blue or surrounding the rest."
        )


def _hue(colour: int) -> float:
    """In degrees, or 0 for a grey."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(colour & 0xFFFFFF).to_bytes(3))
    return hue * 360 if saturation > 0.15 else 0
