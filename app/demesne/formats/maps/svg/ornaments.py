"""Shapes among the provinces that are none: the page's background, marks, swatches and waves."""

from collections import Counter

import numpy as np
import shapely

from demesne.formats.maps.svg.figures import FigureTable, outlines_of
from demesne.formats.maps.svg.layers import is_ornament, tiling
from demesne.formats.maps.svg.water import is_blue, said_to_be_water
from demesne.geo.coverage import typical_width
from demesne.geo.piles import piles


def without_ornaments(
    figures: list[FigureTable], captions: dict[FigureTable, str]
) -> tuple[list[FigureTable], set[FigureTable]]:
    """The provinces and seas, and which of them are a sea that the land is drawn upon."""
    areas = dict(zip(figures, shapely.area(outlines_of(figures)).tolist(), strict=True))
    pairs = [(figures[under], figures[over]) for under, over in piles(outlines_of(figures), deepest=30)]
    pairs = [(under, over) for under, over in pairs if areas[under] > 1.1 * areas[over]]
    waters = {figure for figure in figures if said_to_be_water(figure)}
    carried = Counter(under for under, over in pairs if over not in waters)
    most = max(2, 0.6 * (len(figures) - len(waters)))
    backdrops = {under for under, count in carried.items() if count >= most}
    oceans = {each for each in backdrops if each in waters or is_blue(each.fill)}
    waters |= oceans
    left_out = backdrops - oceans

    land = [figure for figure in figures if figure not in waters and figure not in backdrops] or figures
    mostly_named = sum(bool(figure.name) for figure in land) > len(land) / 2
    typical = typical_width(outlines_of(land)) ** 2
    for under, over in pairs:
        if under not in left_out and under not in waters and over not in oceans:
            is_small = areas[over] < (0.05 * typical if over in waters else 0.01 * areas[under])
            is_odd = mostly_named and over not in waters
            if over.is_round or (not over.name and (is_small or is_odd)):
                left_out.add(over)

    # Bands of depth and waves lie on the sea, and so do its zones, which lie side by side.
    afloat = {over for under, over in pairs if under in waters and (over in waters or is_blue(over.fill))}
    unnamed = [each for each in figures if each in afloat & waters and not each.name and each not in captions]
    if tiling(outlines_of(unnamed)) < 0.3:
        left_out |= set(unnamed)
    left_out |= _furniture(land, mostly_named)
    kept = [figure for figure in figures if figure not in left_out]
    return kept or figures, oceans - left_out


def _furniture(land: list[FigureTable], mostly_named: bool) -> set[FigureTable]:
    """Unnamed boxes and discs, such as a legend's, on a map whose provinces are neither."""
    plain = [figure for figure in land if figure.tag == "rect" or figure.is_round]
    unnamed = [figure for figure in plain if not figure.name or is_ornament(figure.name)]
    if not unnamed or len(plain) >= len(land) / 2:
        return set()
    others = outlines_of(figure for figure in land if figure.tag != "rect" and not figure.is_round)
    reach = typical_width(others) / 20
    meeting = shapely.STRtree(others).query(outlines_of(unnamed), predicate="dwithin", distance=reach)[0]
    is_apart = np.bincount(meeting, minlength=len(unnamed)) == 0
    return {figure for figure, apart in zip(unnamed, is_apart, strict=True) if apart or mostly_named}
