"""SVG drawings: which of their shapes are provinces, and what they are called."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.formats.maps.draft import Draft, check_count
from demesne.formats.maps.markup import read_xml
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.svg_shapes import Drawing, Figure, Group
from demesne.geo.atlas import Region
from demesne.geo.coverage import polygonal
from demesne.geo.weld import piles, typical_width
from demesne.model import Point, Refusal
from demesne.model.names import counted, did_you_mean, fold

UNGROUPED = "(no group)"
_PROVINCES = re.compile(r"provin|region|territor|count(y|ies)|district")
_ORNAMENT = re.compile(
    r"\b(legend|key|label|text|compass|scale|frame|river|road|grid|title|background|bg|icon|marker)s?$"
)
_WATER = re.compile(r"^(seas?|oceans?|waters?|lakes?|sea zones?)$|\b(sea|ocean)( \d+)?$|^(sea|gulf) of ")


def read(path: Path, options: MapOptions) -> Draft:
    root = read_xml(path)
    if root.tag != "svg":
        raise Refusal(f"It is XML that starts with <{root.tag}>, not an SVG drawing.")
    drawing = Drawing(root)
    if not drawing.figures:
        raise Refusal("It has no closed shapes. If its borders are open lines, export it as a PNG picture.")
    figures = _with_parts_joined(drawing.figures)
    titles = _group_titles(figures)
    groups = defaultdict(list)
    for title, figure in zip(titles, figures, strict=True):
        groups[title].append(figure)

    chosen = _likely_groups(groups) if options.groups is None else options.groups
    for title in chosen:
        if title not in groups:
            raise Refusal(f"It has no group “{title}”.{did_you_mean(title, groups)}")
    if not chosen:
        raise Refusal("None of its groups is chosen as holding provinces.")
    shown = {id(figure) for title in chosen for figure in _visible(groups[title])}
    candidates = [figure for figure in figures if id(figure) in shown]
    check_count(len(candidates))
    provinces = _without_ornaments(candidates)
    _name_from_lettering(provinces, drawing.lettering)

    regions = [Region(figure.name, figure.outline, _is_water(figure)) for figure in provinces]
    draft = Draft(regions, groups=tuple(groups), chosen_groups=tuple(chosen))
    draft.note("Left out as unreadable", drawing.unreadable)
    draft.note("Left out these groups", [title for title in groups if title not in chosen])
    if ornaments := len(candidates) - len(provinces):
        draft.notes.append(f"Left out {counted(ornaments, 'shape')} drawn behind or upon the provinces.")
    return draft


def _outlines(figures: Sequence[Figure]) -> NDArray[np.object_]:
    return np.array([figure.outline for figure in figures], dtype=object)


def _visible(figures: list[Figure]) -> list[Figure]:
    return [figure for figure in figures if not figure.hidden] or figures


def _is_water(figure: Figure) -> bool:
    names = [figure.name, *(group.name for group in figure.groups[-1:])]
    return any(_WATER.search(fold(name)) for name in names)


def _side_by_side(outlines: NDArray[np.object_]) -> int:
    """How many of the outlines have a neighbour, as provinces do, and hold no other's middle."""
    step = len(outlines) // 100 + 1
    sample, tree = outlines[::step], shapely.STRtree(outlines)
    middles = shapely.STRtree(shapely.point_on_surface(outlines))
    near = tree.query(sample, predicate="dwithin", distance=typical_width(outlines) / 20)[0]
    held = middles.query(sample, predicate="contains")[0]
    neighbours, holding = (np.bincount(found, minlength=len(sample)) for found in (near, held))
    return step * int(((neighbours > 1) & (holding <= 1)).sum())


def _with_parts_joined(figures: list[Figure]) -> list[Figure]:
    """Make one figure of each named group that holds a mainland and its islands, or a fill and its stroke."""
    parts = defaultdict(list)
    for figure in figures:
        named = [group for group in figure.groups if group.name and not group.layer]
        if named:
            parts[named[-1]].append(figure)

    def is_one_province(members: list[Figure]) -> bool:
        if any(member.name for member in members) or len(members) > 200:
            return False
        areas = shapely.area(_outlines(members))
        return bool(areas.max() > 0.7 * areas.sum()) or not _side_by_side(_outlines(members))

    wholes = {group: members for group, members in parts.items() if is_one_province(members)}
    if len(wholes) + sum(bool(figure.name) for figure in figures) < 2:
        return figures
    replaced: dict[int, Figure | None] = {}
    for group, (first, *rest) in wholes.items():
        outline = polygonal(shapely.union_all(_outlines([first, *rest])))
        outer = first.groups[: first.groups.index(group)]
        replaced |= dict.fromkeys(map(id, rest))
        replaced[id(first)] = Figure(group.name, outline, outer, first.hidden, first.round)
    return [kept for figure in figures if (kept := replaced.get(id(figure), figure))]


def _group_titles(figures: list[Figure]) -> list[str]:
    """The group to list each figure under: its innermost named one, or else its outermost."""
    sizes = Counter(group for figure in figures for group in figure.groups)

    def title(groups: tuple[Group, ...]) -> str:
        named = [group for group in groups if group.layer or (group.name and sizes[group] > 1)]
        telling = [group for group in groups if 1 < sizes[group] < len(figures)]
        return next((group.title for group in (*named[-1:], *telling, *groups) if group.title), UNGROUPED)

    return [title(figure.groups) for figure in figures]


def _likely_groups(groups: dict[str, list[Figure]]) -> tuple[str, ...]:
    """The group that looks most like provinces, and every other that lies beside it and not on it."""
    outlines = {title: _outlines(_visible(figures)) for title, figures in groups.items()}

    def is_ornament(title: str) -> bool:
        return bool(_ORNAMENT.search(fold(title))) or all(figure.hidden for figure in groups[title])

    def merit(title: str) -> tuple[bool, float]:
        named = sum(bool(figure.name) for figure in groups[title]) / len(groups[title])
        hint = 10 if _PROVINCES.search(fold(title)) else 1
        breadth = typical_width(outlines[title]) ** 0.5
        return not is_ornament(title), (_side_by_side(outlines[title]) + 0.1) * breadth * (1 + named) * hint

    titles = [title for title in groups for _ in outlines[title]]
    upon: dict[str, Counter[str]] = defaultdict(Counter)
    for under, over in piles(np.concatenate(list(outlines.values())), deepest=50):
        upon[titles[under]][titles[over]] += 1
        upon[titles[over]][titles[under]] += 1

    best, *others = sorted(groups, key=merit, reverse=True)
    chosen = {best}
    for title in others:
        overlaps = sum(count for other, count in upon[title].items() if other in chosen)
        is_sea = all(map(_is_water, groups[title]))
        if not is_ornament(title) and (is_sea or overlaps <= 0.3 * len(outlines[title])):
            chosen.add(title)
    return tuple(title for title in groups if title in chosen)


def _without_ornaments(figures: list[Figure]) -> list[Figure]:
    """Leave out the page's background, and the dots and icons that lie on provinces."""
    outlines = _outlines(figures)
    areas = shapely.area(outlines)
    pairs = [(under, over) for under, over in piles(outlines) if areas[under] > 1.1 * areas[over]]
    carried = Counter(under for under, _ in pairs)
    left_out = {
        under
        for under, count in carried.items()
        if count >= max(2, 0.6 * len(figures)) and not _is_water(figures[under])
    }
    mostly_named = sum(bool(figure.name) for figure in figures) > len(figures) / 2
    for under, over in pairs:
        small = areas[over] < 0.01 * areas[under]
        is_mark = figures[over].round or (not figures[over].name and (small or mostly_named))
        if is_mark and under not in left_out and not _is_water(figures[under]):
            left_out.add(over)
    return [figure for index, figure in enumerate(figures) if index not in left_out]


def _name_from_lettering(figures: list[Figure], lettering: list[tuple[str, Point]]) -> None:
    """Give each unnamed figure the text that lies nearest to its middle."""
    tree = shapely.STRtree(_outlines(figures))
    written = defaultdict(list)
    for text, at in lettering:
        spot = shapely.Point(at)
        if holders := tree.query(spot, predicate="within").tolist():
            index = min(holders, key=lambda holder: figures[holder].outline.area)
            written[index].append(
                (not text[:1].isalpha(), spot.distance(figures[index].outline.centroid), text)
            )
    for index, texts in written.items():
        figures[index].name = figures[index].name or min(texts)[-1]
