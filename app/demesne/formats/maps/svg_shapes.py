"""The closed shapes and the lettering of an SVG drawing, in the coordinates of its page."""

import math
import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

import numpy as np
import svgelements
from numpy.typing import NDArray
from shapely import Polygon

from demesne.formats.maps.draft import MAX_COORDINATE, MAX_PROVINCES, tidy
from demesne.geo.coverage import Outline, polygonal
from demesne.geo.weld import repaired
from demesne.model import Point, Refusal

MAX_DRAWN = 4 * MAX_PROVINCES
MAX_VERTICES = 10_000_000
_SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse")
_INHERITED = ("fill", "visibility", "font-size", "text-anchor")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_AUTOMATIC_ID = re.compile(
    r"(path|poly(gon|line)|lwpolyline|rect(angle)?|circle|ellipse|g|group|layer|use|symbol|svg(id)?|shape|"
    r"vector|xmlid|)[\d\W_]*",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Group:
    name: str
    """What its author called it, or nothing."""
    title: str
    """What to call it in a list of groups."""
    layer: bool


@dataclass
class Figure:
    name: str
    outline: Outline
    groups: tuple[Group, ...]
    """From the outermost inwards."""
    hidden: bool = False
    round: bool = False


@dataclass(frozen=True)
class _Context:
    matrix: svgelements.Matrix
    style: dict[str, str] = field(default_factory=dict)
    groups: tuple[Group, ...] = ()


class Drawing:
    def __init__(self, root: Element) -> None:
        self.figures: list[Figure] = []
        self.lettering: list[tuple[str, Point]] = []
        self.unreadable: list[str] = []
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._classes = _class_styles(root)
        box = _numbers(root.get("viewBox", ""))
        self._page = box[2:4] if len(box) == 4 else [_length(root, "width"), _length(root, "height")]
        self._vertices = self._unnamed_groups = 0
        if self._size(root, {}) > MAX_DRAWN:
            raise Refusal(f"It draws more than the limit of {MAX_DRAWN:,} things.")
        context = self._entered(root, _Context(svgelements.Matrix()))
        for child in root:
            self._visit(child, context)

    def _target(self, use: Element) -> Element | None:
        return self._by_id.get((use.get("href") or use.get("xlink:href") or "").removeprefix("#"))

    def _size(self, element: Element, known: dict[Element, int | None]) -> int:
        """How many elements this one stands for, with every `use` expanded."""
        if element not in known:
            known[element] = None
            target = self._target(element) if element.tag == "use" else None
            parts = element if target is None else [target]
            known[element] = 1 + sum(self._size(part, known) for part in parts)
        if (size := known[element]) is None:
            raise Refusal(f"Its element “{tidy(element.get('id', ''))}” contains a copy of itself.")
        return size

    def _visit(self, element: Element, outer: _Context) -> None:
        if self._vertices > MAX_VERTICES:
            raise Refusal(f"It draws more than the limit of {MAX_VERTICES:,} points.")
        try:
            context = self._entered(element, outer)
            if element.tag in _SHAPES:
                self._add_figure(element, context)
            elif element.tag == "text":
                self._add_lettering(element, context)
            elif element.tag == "use":
                self._use(element, context)
            elif element.tag in ("g", "a", "switch", "svg"):
                self._visit_group(element, context)
        except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError):
            # The library reports malformed path data and transforms with any of these.
            self.unreadable.append(tidy(element.get("id", "")) or f"a {element.tag}")

    def _entered(self, element: Element, outer: _Context) -> _Context:
        own = dict(element.attrib)
        for name in element.get("class", "").split():
            own |= self._classes.get(name, {})
        own |= _declarations(element.get("style", ""))
        style = outer.style | {key: own[key] for key in _INHERITED if key in own}
        if own.get("display") == "none":
            style["display"] = "none"
        matrix = outer.matrix
        if "transform" in element.attrib:
            matrix = svgelements.Matrix(element.get("transform")) * matrix
        return _Context(matrix, style, outer.groups)

    def _visit_group(self, element: Element, context: _Context) -> None:
        if element.tag == "svg":
            context = replace(context, matrix=_viewport(element, element) * context.matrix)
        name = name_of(element)
        title = name or tidy(element.get("inkscape:label") or element.get("id") or "")
        if not title:
            self._unnamed_groups += 1
            title = f"Group {self._unnamed_groups}"
        group = Group(name, title, element.get("inkscape:groupmode") == "layer")
        for child in element:
            self._visit(child, replace(context, groups=(*context.groups, group)))

    def _use(self, element: Element, context: _Context) -> None:
        target = self._target(element)
        if target is None:
            return
        context = replace(context, matrix=_viewport(element, target) * context.matrix)
        first = len(self.figures)
        name = name_of(element) or name_of(target)
        if target.tag == "symbol":
            context = replace(context, groups=(*context.groups, Group(name, name, layer=False)))
        for child in target if target.tag == "symbol" else [target]:
            self._visit(child, context)
        if name and len(self.figures) == first + 1:
            self.figures[first].name = name

    def _add_figure(self, element: Element, context: _Context) -> None:
        filled = context.style.get("fill") != "none"
        rings = []
        for points, closed in self._lines(element):
            self._vertices += len(points)
            if len(points) >= 3 and (closed or filled or _ends_meet(points)):
                rings.append(repaired(Polygon(_placed(points, context.matrix))))
        outline = _even_odd(rings)
        if not outline.is_empty:
            hidden = context.style.get("display") == "none" or context.style.get("visibility") == "hidden"
            is_round = element.tag in ("circle", "ellipse")
            self.figures.append(Figure(name_of(element), outline, context.groups, hidden, is_round))

    def _lines(self, element: Element) -> list[tuple[NDArray[np.complex128], bool]]:
        """Each line that the element draws, and whether it is closed."""
        if element.tag == "path":
            return _subpaths(element.get("d", ""))
        if element.tag in ("polygon", "polyline"):
            numbers = np.array(_numbers(element.get("points", "")))
            return [(numbers[:-1:2] + 1j * numbers[1::2], element.tag == "polygon")]
        if element.tag == "rect":
            x, y = _length(element, "x"), _length(element, "y")
            width, height = (
                _length(element, "width", self._page[0]),
                _length(element, "height", self._page[1]),
            )
            return [(complex(x, y) + np.array([0, width, complex(width, height), 1j * height]), True)]
        angles = np.linspace(0, math.tau, 32, endpoint=False)
        rx, ry = (_length(element, key) or _length(element, "r") for key in ("rx", "ry"))
        centre = complex(_length(element, "cx"), _length(element, "cy"))
        return [(centre + rx * np.cos(angles) + 1j * ry * np.sin(angles), True)]

    def _add_lettering(self, element: Element, context: _Context) -> None:
        lines = [line.strip() for line in element.itertext() if line.strip()]
        anchor = next((each for each in element.iter() if "x" in each.attrib), element)
        if not lines or element.find("textPath") is not None:
            return
        x, y = ((_numbers(anchor.get(key, "")) or [0])[0] for key in "xy")
        size = (_numbers(context.style.get("font-size", "")) or [12])[0]
        # Letters are about half as wide as they are high, and only the middle of the text is wanted.
        side = {"middle": 0, "end": -1}.get(context.style.get("text-anchor", ""), 1)
        middle = complex(x + side * len(lines[0]) * size / 4, y - size / 3)
        ((x, y),) = _placed(np.array([middle]), context.matrix).tolist()
        self.lettering.append((tidy(" ".join(lines)), (x, y)))


def name_of(element: Element) -> str:
    """What the author called an element. Ids that the drawing program made up do not count."""
    labels = [element.get(key) for key in ("inkscape:label", "data-name", "name", "title", "aria-label")]
    for label in (
        element.findtext("title"),
        *labels,
        element.get("serif:id"),
        _spelled(element.get("id", "")),
    ):
        if (name := tidy(label or "")) and not _AUTOMATIC_ID.fullmatch(name):
            return name
    return ""


def _spelled(id: str) -> str:
    """An id as a name: Illustrator escapes punctuation, and numbers the ids that repeat."""
    text = re.sub(r"_x([0-9A-F]{2,4})_", lambda found: chr(int(found[1], 16)), id)
    text = re.sub(r"(?<=.)_\d+_$", "", text)
    return re.sub(r"_s(?=_|$)", "'s", text).replace("_", " ")


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _length(element: Element, key: str, whole: float = 0) -> float:
    length = svgelements.Length(element.get(key, "0")).value(ppi=96, relative_length=whole)
    return float(length) if isinstance(length, int | float) else 0.0


def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.split(";"))
    return {key.strip(): value.strip() for key, _, value in pairs}


def _class_styles(root: Element) -> dict[str, dict[str, str]]:
    styles: dict[str, dict[str, str]] = {}
    for rule in "".join(sheet.text or "" for sheet in root.iter("style")).split("}"):
        selectors, _, body = rule.partition("{")
        for name in re.findall(r"\.([\w-]+)\s*(?=,|$)", selectors):
            styles.setdefault(name, {}).update(_declarations(body))
    return styles


def _viewport(frame: Element, content: Element) -> svgelements.Matrix:
    """What fits a symbol's or an inner drawing's view box into the frame that shows it."""
    x, y, width, height = (_length(frame, key) for key in ("x", "y", "width", "height"))
    box = _numbers(content.get("viewBox", ""))
    if len(box) != 4 or min(box[2:]) <= 0:
        return svgelements.Matrix.translate(x, y)
    width, height = (
        width or _length(content, "width") or box[2],
        height or _length(content, "height") or box[3],
    )
    fit = content.get("preserveAspectRatio")
    return svgelements.Matrix(svgelements.Viewbox.viewbox_transform(x, y, width, height, *box, fit))


def _subpaths(data: str) -> list[tuple[NDArray[np.complex128], bool]]:
    lines: list[list[complex]] = []
    closed = set()
    for segment in svgelements.Path(data):
        if isinstance(segment, svgelements.Move):
            lines.append([complex(segment.end)])
        elif isinstance(segment, svgelements.Close):
            closed.add(len(lines) - 1)
            lines.append([complex(segment.end)])
        elif isinstance(segment, svgelements.Line):
            lines[-1].append(complex(segment.end))
        else:
            steps = np.linspace(0, 1, 17 if isinstance(segment, svgelements.Arc) else 7)[1:-1]
            lines[-1] += [*(complex(x, y) for x, y in segment.npoint(steps)), complex(segment.end)]
    return [(np.array(line), number in closed) for number, line in enumerate(lines)]


def _even_odd(rings: list[Outline]) -> Outline:
    """The area inside an odd number of the rings, so that one within another is a hole."""
    if len(rings) < 2:
        return rings[0] if rings else Polygon()
    half = len(rings) // 2
    return polygonal(_even_odd(rings[:half]).symmetric_difference(_even_odd(rings[half:])))


def _ends_meet(points: NDArray[np.complex128]) -> bool:
    return bool(abs(points[0] - points[-1]) <= 0.02 * np.abs(np.diff(points)).sum())


def _placed(points: NDArray[np.complex128], matrix: svgelements.Matrix) -> NDArray[np.float64]:
    x, y = points.real, points.imag
    a, b, c, d, e, f = (float(matrix[index]) for index in range(6))
    placed = np.column_stack([a * x + c * y + e, b * x + d * y + f])
    if not (np.abs(placed) < MAX_COORDINATE).all():
        raise ValueError("a coordinate is out of range")
    # Relative path data adds up to slightly different sums for the two sides of a border.
    return np.round(placed, 6)
