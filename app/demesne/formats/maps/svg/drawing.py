"""The shapes, lines and lettering of an SVG drawing, as a browser would place and paint them."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely import Polygon
from svgelements import Matrix

from demesne.formats.maps.draft import MAX_PROVINCES, tidy
from demesne.formats.maps.svg import geometry
from demesne.formats.maps.svg.figures import Colour, FigureTable, Group, Lettering, Stroke, outlines_of
from demesne.formats.maps.svg.geometry import Frame, Line
from demesne.formats.maps.svg.lettering import joined, lines_of
from demesne.formats.maps.svg.lines import said_to_be
from demesne.formats.maps.svg.naming import Namer, attribute
from demesne.formats.maps.svg.styles import Style, Styles, keyword, opacity, solid_colour
from demesne.geo.coverage import Outline, polygonal
from demesne.model import Refusal

MAX_DRAWN = 4 * MAX_PROVINCES
MAX_VERTICES = 10_000_000
_SHAPES = ("path", "polygon", "polyline", "line", "rect", "circle", "ellipse")
_CONTAINERS = ("g", "a", "switch", "svg")


@dataclass(frozen=True)
class _Context:
    matrix: Matrix
    frame: Frame
    style: Style = field(default_factory=dict)
    groups: tuple[Group, ...] = ()
    opacity: float = 1
    displayed: bool = True
    clips: tuple[Outline, ...] = ()


class Drawing:
    def __init__(self, root: Element) -> None:
        self.figures: list[FigureTable] = []
        self.lettering: list[Lettering] = []
        self.strokes: list[Stroke] = []
        self.groups: list[Group] = []
        self.unreadable: list[str] = []
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._styles, self._namer = Styles(root), Namer(root)
        self._paths: dict[str, tuple[list[Line], bool]] = {}
        self._clips: dict[tuple[Element, str], Outline | None] = {}
        self._drawn = self._vertices = self._unnamed_groups = 0
        self._check_count(self._size(root, {}))
        style = self._styles.of(root, {})
        size = Frame(0, 0).point_in(style, "width", "height")
        width, height = (geometry.view_box(style) or [size.real, size.imag])[-2:]
        for child in root:
            self._visit(child, _Context(Matrix(), Frame(width, height), style))

    def _linked(self, element: Element) -> Element | None:
        return self._by_id.get(unquote(attribute(element, "href").strip().removeprefix("#")))

    def _referred_to(self, value: str) -> Element | None:
        found = re.match(r"""url\(\s*["']?[^#]*#([^"')]+)""", value)
        return self._by_id.get(unquote(found[1])) if found else None

    def _size(self, element: Element, known: dict[Element, int | None]) -> int:
        """How many elements this one stands for, with every `use` expanded."""
        if element not in known:
            known[element] = None
            target = self._linked(element) if element.tag == "use" else None
            parts = element if target is None else [target]
            known[element] = 1 + sum(self._size(part, known) for part in parts)
        if (size := known[element]) is None:
            raise Refusal(f"Its element “{tidy(element.get('id', ''))}” contains a copy of itself.")
        return size

    def _check_count(self, drawn: int) -> None:
        if drawn > MAX_DRAWN:
            raise Refusal(f"It draws more than the limit of {MAX_DRAWN:,} things.")
        if self._vertices > MAX_VERTICES:
            raise Refusal(f"It draws more than the limit of {MAX_VERTICES:,} points.")

    def _visit(self, element: Element, outer: _Context) -> None:
        if element.tag not in (*_SHAPES, *_CONTAINERS, "text", "use"):
            return
        self._drawn += 1
        self._check_count(self._drawn)
        try:
            self._draw(element, self._entered(element, outer))
        except geometry.MALFORMED:
            self.unreadable.append(tidy(element.get("id", "")) or f"a {element.tag}")

    def _draw(self, element: Element, context: _Context) -> None:
        if element.tag in _SHAPES:
            self._add_figure(element, context)
        elif element.tag == "text":
            self._add_lettering(element, context)
        elif element.tag == "use":
            self._use(element, context)
        else:
            self._visit_group(element, context)

    def _apart(self, element: Element, context: _Context) -> list[FigureTable]:
        """The figures of an element, which are not added to the drawing."""
        kept = self.figures, self.strokes, self.lettering, self.groups
        self.figures, self.strokes, self.lettering, self.groups = [], [], [], []
        try:
            self._draw(element, context)
            return self.figures
        finally:
            self.figures, self.strokes, self.lettering, self.groups = kept

    def _entered(self, element: Element, outer: _Context) -> _Context:
        style = self._styles.of(element, outer.style)
        context = replace(
            outer,
            style=style,
            opacity=outer.opacity * opacity(style, "opacity"),
            displayed=outer.displayed and keyword(style, "display") != "none",
        )
        if size := style.pop("font-size", ""):
            font_size = outer.frame.length(size, outer.frame.font_size) or outer.frame.font_size
            context = replace(context, frame=outer.frame._replace(font_size=font_size))
        if "transform" in style:
            context = replace(context, matrix=self._transform(element, context) * outer.matrix)
        for key in ("clip-path", "mask"):
            if (stencil := self._referred_to(style.get(key, ""))) is not None:
                clip = self._clip(stencil, context)
                context = context if clip is None else replace(context, clips=(*context.clips, clip))
        return context

    def _transform(self, element: Element, context: _Context) -> Matrix:
        if keyword(context.style, "transform-box") == "fill-box" and (
            figures := self._apart(element, replace(context, matrix=Matrix(), clips=()))
        ):
            left, top, right, bottom = shapely.total_bounds(outlines_of(figures)).tolist()
            return geometry.transform(context.style, Frame(right - left, bottom - top), complex(left, top))
        return geometry.transform(context.style, context.frame)

    def _clip(self, stencil: Element, context: _Context) -> Outline | None:
        """What a clipping path or a mask lets through, or None if that cannot be told from shapes."""
        key = stencil, str(context.matrix)
        units = stencil.get("clipPathUnits") or stencil.get("maskContentUnits")
        if key not in self._clips and units != "objectBoundingBox":
            self._clips[key] = None
            inner = self._entered(stencil, _Context(context.matrix, context.frame))
            by_brightness = stencil.tag == "mask" and keyword(inner.style, "mask-type") != "alpha"
            shown: Outline = Polygon()
            for is_dark, run in groupby(
                self._apart(stencil, inner), lambda figure: by_brightness and max(figure.fill or [255]) < 64
            ):
                area = shapely.union_all(outlines_of(run))
                shown = polygonal(shown.difference(area) if is_dark else shown.union(area))
            shapely.prepare(shown)
            self._clips[key] = None if shown.is_empty else shown
        return self._clips.get(key)

    def _visit_group(self, element: Element, context: _Context) -> None:
        if element.tag in ("svg", "symbol"):
            fit, frame = geometry.viewport(context.style, context.frame)
            context = replace(context, matrix=fit * context.matrix, frame=frame)
        naming = self._namer.naming(element)
        title = naming.name or tidy(attribute(element, "label") or element.get("id") or "")
        if not title:
            self._unnamed_groups += 1
            title = f"Group {self._unnamed_groups}"
        self.groups.append(Group(naming, title, attribute(element, "groupmode") == "layer"))
        inside = replace(context, groups=(*context.groups, self.groups[-1]))
        for child in [*filter(_is_offered, element)][:1] if element.tag == "switch" else element:
            self._visit(child, inside)

    def _use(self, element: Element, context: _Context) -> None:
        target = self._linked(element)
        if target is None:
            return
        shift = context.frame.point_in(context.style, "x", "y")
        context = replace(context, matrix=Matrix.translate(shift.real, shift.imag) * context.matrix)
        first, first_stroke = len(self.figures), len(self.strokes)
        naming = self._namer.naming_of_copy(element, target)
        if target.tag in ("symbol", *_CONTAINERS):
            inner = self._entered(target, context)
            inner.style.update(
                {key: context.style[key] for key in ("width", "height") if key in context.style}
            )
            group = len(self.groups)
            self._visit_group(target, inner)
            self.groups[group].naming, self.groups[group].is_copy = naming, True
        else:
            self._visit(target, context)
        if len(self.figures) == first + 1 and (naming.name or target.tag in _SHAPES):
            self.figures[first].naming = replace(
                naming, kinds=naming.kinds + self.figures[first].naming.kinds
            )
        if len(self.strokes) == first_stroke + 1:
            self.strokes[-1].naming = replace(naming, kinds=naming.kinds + self.strokes[-1].naming.kinds)

    def _lines(self, element: Element, context: _Context) -> list[Line]:
        if element.tag != "path":
            return [geometry.shape_line(element.tag, context.style, context.frame)]
        data = element.get("d", "")
        if data not in self._paths:
            self._paths[data] = geometry.path_lines(data)
        lines, is_whole = self._paths[data]
        if not is_whole:
            self.unreadable.append(tidy(element.get("id", "")) or "a path")
        return lines

    def _add_figure(self, element: Element, context: _Context) -> None:
        style, lines = context.style, self._lines(element, context)
        self._vertices += sum(len(line.points) for line in lines)
        is_filled = keyword(style, "fill") != "none"
        hidden = not context.displayed or keyword(style, "visibility") in ("hidden", "collapse")
        if not hidden and (stroke := self._stroke(element, lines, context)):
            # A river whose author forgot `fill: none` is still no province, but a filled shape may be one.
            is_way = "fill" not in style and said_to_be(stroke) in ("river", "road")
            if is_way or not is_filled or all(len(line.points) < 3 for line in lines):
                self.strokes.append(stroke)
                is_filled = False
        rings = [
            geometry.placed(line.points, context.matrix)
            for line in lines
            if len(line.points) >= 3 and (is_filled or line.ends_meet)
        ]
        even_odd = not is_filled or "evenodd" in (keyword(style, "fill-rule"), keyword(style, "clip-rule"))
        outline = geometry.filled_area(rings, even_odd)
        for clip in context.clips:
            outline = outline if clip.covers(outline) else polygonal(outline.intersection(clip))
        if not outline.is_empty:
            fill = None if hidden else self._paint(context, "fill")
            naming = self._namer.naming(element)
            self.figures.append(
                FigureTable(naming, outline, context.groups, element.tag, len(self.figures), fill, hidden)
            )

    def _stroke(self, element: Element, lines: list[Line], context: _Context) -> Stroke | None:
        opened = [line.points for line in lines if len(line.points) >= 2 and not line.ends_meet]
        if not opened or keyword(context.style, "stroke") in ("", "none", "transparent"):
            return None
        placed = (geometry.placed(points, context.matrix) for points in opened)
        return Stroke(
            self._namer.naming(element),
            [shapely.LineString(points.view(np.float64).reshape(-1, 2)) for points in placed],
            context.groups,
            element,
            self._paint(context, "stroke") or (0, 0, 0),
            is_dashed=any(geometry.numbers(context.style.get("stroke-dasharray", ""))),
            is_arrow="url" in keyword(context.style, "marker-end"),
        )

    def _paint(self, context: _Context, key: str) -> Colour | None:
        paint = context.style.get(key, "black")
        paints = [context.style.get("color", "black") if paint.lower() == "currentcolor" else paint]
        alpha = context.opacity * opacity(context.style, f"{key}-opacity")
        if (gradient := self._referred_to(paint)) is not None:
            # Inkscape keeps the stops in a gradient that this one links to.
            linked = self._linked(gradient)
            stops = gradient.findall("stop") or ([] if linked is None else linked.findall("stop"))
            styles = [self._styles.of(stop, {}) for stop in stops]
            paints = [style.get("stop-color", "black") for style in styles]
            alpha *= min((opacity(style, "stop-opacity") for style in styles), default=1)
        return solid_colour(paints, alpha)

    def _add_lettering(self, element: Element, context: _Context) -> None:
        if not (lines := lines_of(element)):
            return
        way = next(map(self._linked, element.iter("textPath")), None)
        if way is not None and (along := self._lines(way, context)):
            points = along[0].points
            middle = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
            size = context.frame.font_size
        else:
            span = next((each for each in element.iter("tspan") if not (element.text or "").strip()), element)
            inner = context if span is element else self._entered(span, context)
            x, y = (
                re.split(r"[\s,]", inner.style.get(key) or context.style.get(key, "0"))[0] for key in "xy"
            )
            # Letters are about half as wide as they are high, and only the middle of the text is wanted.
            side = {"middle": 0, "end": -1}.get(keyword(inner.style, "text-anchor"), 1)
            middle = inner.frame.point(x, y) + inner.frame.font_size * complex(
                side * len(lines[0]) / 4, -1 / 3
            )
            size = inner.frame.font_size
        spot, below = geometry.placed(np.array([middle, middle + size * 1j]), context.matrix).tolist()
        size = abs(below - spot)
        text = joined(lines)
        self.lettering.append(
            Lettering(text, (spot.real, spot.imag), context.groups, size, size * len(lines[0]) / 2, way)
        )


def _is_offered(choice: Element) -> bool:
    """Whether a browser set to English would take this child of a `switch`."""
    languages = re.findall(r"(?:^|,)\s*([a-z]+)", choice.get("systemLanguage", "en"))
    return "en" in languages and "requiredExtensions" not in choice.attrib and choice.tag != "foreignObject"
