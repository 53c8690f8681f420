"""Shapes that lie on each other: copies, backdrops, and islands on their sea."""

from collections import defaultdict
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray

from demesne.geo.coverage import Outline, polygonal, typical_width
from demesne.geo.gaps import WIDEST_BORDER
from demesne.model import Refusal


def find_piles(shapes: NDArray[np.object_]) -> tuple[list[int], dict[int, list[int]]]:
    """The copies, and for each other shape the smaller ones that lie on it."""
    areas = shapely.area(shapes)
    duplicates: set[int] = set()
    lying_on = defaultdict(list)
    for under, over in piles(shapes):
        if (areas[under], over) < (areas[over], under) or under in duplicates or over in duplicates:
            continue
        shared = shapes[under].intersection(shapes[over]).area
        if shared > 0.9 * areas[under]:
            duplicates.add(max(under, over))
        elif shared > 0.5 * areas[over]:
            lying_on[under].append(over)
    return sorted(duplicates), {
        under: [over for over in overs if over not in duplicates]
        for under, overs in lying_on.items()
        if under not in duplicates
    }


def find_backdrops(shapes: NDArray[np.object_], lying_on: dict[int, list[int]]) -> list[int]:
    """The shapes that others cover, but for scraps and the lines between them."""

    def is_covered(shape: Outline, overs: NDArray[np.object_]) -> bool:
        if shapely.area(overs).sum() < 0.6 * shape.area:
            return False
        rest = shape.difference(shapely.union_all(overs))
        is_thin = 2 * rest.area < 0.75 * WIDEST_BORDER * typical_width(overs) * rest.length
        return bool(rest.area < 0.1 * shape.area or (is_thin and len(overs) > 3))

    return [
        under for under, overs in lying_on.items() if overs[1:] and is_covered(shapes[under], shapes[overs])
    ]


def cut_out(shapes: NDArray[np.object_], lying_on: dict[int, list[int]]) -> None:
    uncut = shapes.copy()
    for under, overs in lying_on.items():
        if not uncut[under].is_empty:
            shapes[under] = polygonal(uncut[under].difference(shapely.union_all(uncut[overs])))


def piles(shapes: NDArray[np.object_], deepest: int = 8) -> list[tuple[int, int]]:
    """Pairs of a shape and another whose middle lies in it."""
    return related_pairs(shapes, shapely.point_on_surface(shapes), "contains", deepest)


def related_pairs(
    shapes: NDArray[np.object_],
    others: NDArray[np.object_],
    relation: Literal["contains", "intersects"],
    most: int,
) -> list[tuple[int, int]]:
    """Refuses early if shapes average over `most` partners, because welding those would take hours."""
    tree = shapely.STRtree(others)
    pairs: list[tuple[int, int]] = []
    for start in range(0, len(shapes), 64):
        found = tree.query(shapes[start : start + 64], predicate=relation).T.tolist()
        pairs += [(start + one, other) for one, other in found if start + one != other]
        if len(pairs) > most * len(shapes) + 1000:
            raise Refusal("Its shapes are piled on each other, where provinces lie side by side.")
    return pairs
