"""Provinces that are drawn as several shapes: a mainland and its islands, or a fill and its stroke."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

import shapely

from demesne.formats.maps.kinds import words
from demesne.formats.maps.svg.figures import FigureTable, Group, outlines_of
from demesne.formats.maps.svg.layers import names_a_layer, tiling
from demesne.formats.maps.svg.water import said_to_be_water
from demesne.geo.coverage import polygonal


def with_parts_joined(figures: list[FigureTable], kept_apart: Collection[str]) -> list[FigureTable]:
    """Make one figure of each group that is a province, unless its title is in `kept_apart`."""
    members: dict[Group, list[FigureTable]] = defaultdict(list)
    for figure in figures:
        for group in figure.groups:
            members[group].append(figure)
    apart = set(map(words, kept_apart))
    named_in = Counter(figure.groups for figure in figures if figure.name)

    def is_whole(group: Group, parts: list[FigureTable]) -> bool:
        outer = parts[0].groups[: parts[0].groups.index(group)]
        among_provinces = named_in[outer] >= 4 * len(parts) and not names_a_layer(group.title)
        return words(group.title) not in apart and _is_one_province(group, parts, among_provinces)

    wholes = {
        group for group, parts in members.items() if len(parts) < len(figures) and is_whole(group, parts)
    }
    # A group around several provinces is a realm, even if they lie apart.
    within: dict[Group, set[Group]] = defaultdict(set)
    for figure in figures:
        chain = [group for group in figure.groups if group in wholes]
        for outer, inner in pairwise(chain):
            within[outer].add(inner)
    wholes -= {outer for outer, inner in within.items() if len(inner) > 1 and not outer.naming.is_label}
    if len(wholes) + sum(bool(figure.name) for figure in figures) < 2:
        return figures

    joined = []
    for figure in figures:
        whole = next((group for group in figure.groups if group in wholes), None)
        if whole is None:
            joined.append(figure)
        elif figure is members[whole][0]:
            joined.append(_joined(whole, members[whole]))
    return joined


def with_coasts_joined(figures: list[FigureTable]) -> list[FigureTable]:
    """Diplomacy maps draw a province's separate coasts as shapes of their own, such as `spa/nc`."""
    whole = {figure.name: figure for figure in figures if figure.name}
    joined = {figure: figure for figure in figures}
    for figure in figures:
        if coast := re.fullmatch(r"(\w{3})[/ -][nsew]c", figure.name, re.IGNORECASE):
            main = whole.setdefault(coast[1], figure)
            outline = polygonal(joined[main].outline.union(joined.pop(figure).outline))
            joined[main] = replace(main, naming=replace(main.naming, name=coast[1]), outline=outline)
    return list(joined.values())


def _is_one_province(group: Group, parts: list[FigureTable], among_provinces: bool) -> bool:
    naming = group.naming
    if group.is_layer or not (naming.name or naming.code):
        return False
    if names_a_layer(group.title) and not group.is_copy:
        return False
    namings = [part.naming for part in parts]
    namings += [inner.naming for part in parts for inner in part.groups[part.groups.index(group) + 1 :]]
    # Under a title, ids such as "Corsica" name a province's parts.
    if any(each.is_label or (each.name and not naming.is_label) for each in namings):
        return False
    if len(parts) > 1 and sum(bool(part.naming.code) for part in parts) == len(parts):
        return False
    outlines = outlines_of(parts)
    areas = shapely.area(outlines)
    if areas.max() > 0.7 * areas.sum():
        return True
    return not all(part.is_round for part in parts) and (among_provinces or tiling(outlines) < 0.2)


def _joined(group: Group, parts: list[FigureTable]) -> FigureTable:
    parts = [part for part in parts if not part.hidden] or parts
    # A ring round a small country only helps the eye to find it.
    parts = [part for part in parts if not part.is_round] or parts
    outline = polygonal(shapely.union_all(outlines_of(parts))) if parts[1:] else parts[0].outline
    # A province may hold its own strait or lake, and a sea its islets.
    dry = [part for part in parts if not said_to_be_water(part)]
    is_land = shapely.area(outlines_of(dry)).sum() > 0.2 * outline.area
    main = max(dry if is_land else parts, key=lambda part: (part.fill is not None, part.outline.area))
    depth = main.groups.index(group)
    kinds = (*main.naming.kinds, *(kind for inner in main.groups[depth:] for kind in inner.naming.kinds))
    return replace(
        main, naming=replace(group.naming, kinds=kinds), outline=outline, groups=main.groups[:depth]
    )
