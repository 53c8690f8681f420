"""The text of a drawing, and the provinces that it is written on."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from xml.etree.ElementTree import Element

import shapely

from demesne.formats.maps.draft import tidy
from demesne.formats.maps.kinds import line_kind, words
from demesne.formats.maps.svg.figures import FigureTable, Lettering, outlines_of
from demesne.formats.maps.svg.geometry import numbers
from demesne.formats.maps.svg.naming import attribute
from demesne.formats.maps.svg.water import is_blue, said_to_be_water
from demesne.formats.terrain import names_water

_OTHER_LABELS = re.compile(r"\b(burg|town|cit(y|ies)|capital|river|realm|state|legend|scale|title|unit)s?\b")


def lines_of(text: Element) -> list[str]:
    """A text's lines. Spans that only restyle or kern letters belong to one word."""
    lines, baseline = [""], numbers(text.get("y", "0"))[:1]
    for span, piece in _pieces(text):
        if span is not None:
            y = numbers(span.get("y", ""))[:1] or baseline
            drops = "x" in span.attrib and any(numbers(span.get("dy", "")))
            if y != baseline or drops or attribute(span, "role") == "line":
                lines.append("")
            elif lines[-1][-1:].islower() and piece[:1].isupper():
                lines[-1] += " "
            baseline = y
        lines[-1] += piece
    return [tidy(line) for line in lines if line.strip()]


def _pieces(element: Element) -> Iterator[tuple[Element | None, str]]:
    """Each run of characters, and the span that it opens."""
    yield element, element.text or ""
    for child in element:
        if child.tag in ("tspan", "textPath", "a"):
            yield from _pieces(child)
        yield None, child.tail or ""


def captions(
    figures: list[FigureTable], lettering: list[Lettering], beside_too: bool = False
) -> dict[FigureTable, str]:
    """For each figure that has writing on it, or just beside it, the text most likely to be its name."""
    if not lettering:
        return {}
    spots = shapely.points([each.middle for each in lettering])
    holders: dict[int, FigureTable] = {}
    for index, spot in shapely.STRtree(spots).query(outlines_of(figures), predicate="contains").T.tolist():
        if spot not in holders or figures[index].outline.area < holders[spot].outline.area:
            holders[spot] = figures[index]
    written: dict[FigureTable | None, list[Lettering]] = defaultdict(list)
    for spot, each in enumerate(lettering):
        written[holders.get(spot)].append(each)
    written = {figure: _unstacked(texts) for figure, texts in written.items()}
    if beside_too:
        _give_to_islands(figures, written, median(each.size for each in lettering))
    return {figure: _likeliest(figure, texts).text for figure, texts in written.items() if figure and texts}


def _likeliest(figure: FigureTable, texts: list[Lettering]) -> Lettering:
    middle = figure.outline.centroid

    def unlikeliness(each: Lettering) -> tuple[bool, bool, float]:
        return not each.text[0].isalpha(), _names_another(each), middle.distance(shapely.Point(each.middle))

    return min(texts, key=unlikeliness)


def _names_another(text: Lettering) -> bool:
    if line_kind(text.text, is_name=True) in ("river", "road"):
        return True
    return any(_OTHER_LABELS.search(words(group.title)) for group in text.groups[-2:])


def _unstacked(texts: list[Lettering]) -> list[Lettering]:
    """A name may be set as one text for each of its lines, which then follow each other in the file."""
    stacks: list[list[Lettering]] = []
    for text in texts:
        if stacks and _is_next_line(stacks[-1][-1], text):
            stacks[-1].append(text)
        elif stacks and _is_next_line(text, stacks[-1][0]):
            stacks[-1].insert(0, text)
        else:
            stacks.append([text])
    return [replace(stack[0], text=joined([each.text for each in stack])) for stack in stacks]


def _is_next_line(upper: Lettering, lower: Lettering) -> bool:
    across, down = (lower.middle[axis] - upper.middle[axis] for axis in (0, 1))
    alike = upper.groups == lower.groups and math.isclose(upper.size, lower.size, rel_tol=0.02)
    worded = all(each.text[0].isalpha() and not re.search(r"\d", each.text) for each in (upper, lower))
    stacked = 0.7 * upper.size < down < 1.6 * upper.size and abs(across) < max(upper.width, lower.width) / 2
    return alike and worded and stacked and upper.text != lower.text


def joined(lines: list[str]) -> str:
    return tidy(re.sub(r"(?<=\w-) ", "", " ".join(lines)))


def _give_to_islands(
    figures: list[FigureTable], written: dict[FigureTable | None, list[Lettering]], usual_size: float
) -> None:
    """A shape with no writing on it takes the name that stands beside it, on the page or on water."""
    bare = [figure for figure in figures if figure not in written]
    tree, offers = shapely.STRtree(outlines_of(bare)), []
    for holder, texts in written.items():
        if holder and not said_to_be_water(holder) and not is_blue(holder.fill):
            continue
        for text in texts:
            is_name = text.text[0].isalpha() and not names_water(text.text) and not _names_another(text)
            if not is_name or not 0 < text.size < 1.5 * usual_size:
                continue
            (x, y), across, down = text.middle, text.width / 2, text.size / 2
            box = shapely.box(x - across, y - down, x + across, y + down)
            for index in tree.query_nearest(box, max_distance=1.5 * text.size, all_matches=False):
                island = bare[index]
                if not holder or (
                    island.outline.area < holder.outline.area / 4 and island.fill != holder.fill
                ):
                    offers.append((box.distance(island.outline), island, holder, text))
    for _, island, holder, text in sorted(offers, key=lambda offer: offer[0]):
        if island not in written:
            written[island] = [text]
            written[holder].remove(text)
