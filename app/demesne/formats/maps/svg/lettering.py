"""The text of a drawing, and the provinces that it is written on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import shapely

from demesne.formats.maps.draft import tidy
from demesne.formats.maps.svg.figures import FigureTable, Lettering, outlines_of
from demesne.formats.maps.svg.geometry import numbers
from demesne.formats.maps.svg.naming import attribute, words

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


def captions(figures: list[FigureTable], lettering: list[Lettering]) -> dict[FigureTable, str]:
    """For each figure that has writing on it, the text most likely to be its name."""
    if not lettering:
        return {}
    spots = shapely.points([each.middle for each in lettering])
    holders: dict[int, FigureTable] = {}
    for index, spot in shapely.STRtree(spots).query(outlines_of(figures), predicate="contains").T.tolist():
        if spot not in holders or figures[index].outline.area < holders[spot].outline.area:
            holders[spot] = figures[index]
    written = defaultdict(list)
    for spot, figure in holders.items():
        written[figure].append(lettering[spot])

    def caption(figure: FigureTable) -> str:
        middle = figure.outline.centroid

        def unlikeliness(each: Lettering) -> tuple[bool, bool, float]:
            names_another = any(_OTHER_LABELS.search(words(group.title)) for group in each.groups[-2:])
            return not each.text[0].isalpha(), names_another, middle.distance(shapely.Point(each.middle))

        return min(written[figure], key=unlikeliness).text

    return {figure: caption(figure) for figure in written}
