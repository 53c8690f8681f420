"""From a drawing's figures to provinces and seas with names."""

import re
from pathlib import Path

from demesne.formats.maps.draft import Draft, check_count, remark
from demesne.formats.maps.kinds import words
from demesne.formats.maps.markup import read_xml
from demesne.formats.maps.options import MapOptions
from demesne.formats.maps.svg.drawing import Drawing
from demesne.formats.maps.svg.figures import FigureTable
from demesne.formats.maps.svg.layers import Layers, is_ornament
from demesne.formats.maps.svg.lettering import captions
from demesne.formats.maps.svg.lines import ways_in
from demesne.formats.maps.svg.naming import attribute, names_a_copy
from demesne.formats.maps.svg.ornaments import without_ornaments
from demesne.formats.maps.svg.parts import with_coasts_joined, with_parts_joined
from demesne.formats.maps.svg.water import Waters
from demesne.geo.atlas import Region, Routine
from demesne.model import Refusal
from demesne.model.names import counted

_SEA_LANES = re.compile(
    r"\b((sea|ship|water) ?(route|lane|link|connection)s?|lanes|shipping|ferry|ferries|ports|harbou?rs)\b"
)


def read(path: Path, options: MapOptions) -> Draft:
    root = read_xml(path)
    if root.tag != "svg":
        raise Refusal(f"It is XML that starts with <{root.tag}>, not an SVG drawing.")
    drawing = Drawing(root)
    if not drawing.figures:
        raise Refusal("It has no closed shapes. If its borders are open lines, export it as a PNG picture.")
    stroked = {stroke.element for stroke in drawing.strokes}
    lettering = [text for text in drawing.lettering if text.follows not in stroked]
    figures = with_parts_joined(drawing.figures, kept_apart=options.groups or ())
    layers = Layers(figures)
    chosen = layers.likely(lettering) if options.groups is None else layers.named(options.groups)
    picked = [figure for title in chosen for figure in layers.figures[title]]
    candidates = with_coasts_joined(sorted(picked, key=lambda figure: figure.order))
    check_count(len(candidates))
    provinces, oceans = without_ornaments(candidates, captions(candidates, lettering))
    written = captions([figure for figure in provinces if figure not in oceans], lettering, beside_too=True)
    others = ({*figures} - {*picked}) | ({*candidates} - {*provinces}) | oceans
    waters = Waters(provinces, oceans, sorted(others, key=lambda figure: figure.order), written)

    regions = [
        Region(_name(figure, written.get(figure, ""), layers), waters.outline(figure), figure in waters)
        for figure in provinces
    ]
    draft = Draft(regions, drawn=True, groups=tuple(layers.figures), chosen_groups=tuple(chosen))
    names = {region.name for region in regions}
    unused = [text for text in drawing.lettering if text.follows in stroked or text.text not in names]
    draft.add_ways(ways_in(drawing.strokes, regions, unused))
    draft.has_sea_lanes = any(
        _SEA_LANES.search(words(f"{each.get('id', '')} {each.get('class', '')} {attribute(each, 'label')}"))
        for each in root.iter()
        if len(each) or each.tag != "g"
    )
    draft.note("Left out, wholly or in part, as unreadable", list(dict.fromkeys(drawing.unreadable)))
    if left_out := [title for title in layers.figures if title not in chosen]:
        used = {*provinces}
        titles = [title for title in chosen if used.intersection(layers.figures[title])]
        draft.notes += map(Routine, remark("Read these groups", titles))
        draft.note("Left out these groups", left_out)
    if ornaments := len(candidates) - len(provinces):
        draft.notes.append(
            f"Left out {counted(ornaments, 'shape')} drawn behind, upon or beside the provinces."
        )
    if waters.by_look:
        draft.notes.append(
            f"Took {counted(len(waters.by_look), 'shape')} for water by the drawing's colours."
        )
    return draft


def _name(figure: FigureTable, caption: str, layers: Layers) -> str:
    """Its own, else what is written on it, else that of a group in which it is alone, else its code."""
    alone_in = [each.naming.name for each in figure.groups[-1:] if layers.figures.get(each.title) == [figure]]
    own = "" if caption and names_a_copy(figure.name) else figure.name
    name = next(filter(None, (own, caption, *alone_in, figure.naming.code)), "")
    return "" if figure.tag == "rect" and is_ornament(name) else name
